import fc from "fast-check";
import { ROLES } from "../assert/judge/placeholders.js";
import { type Action, canPredict, GOODS, newWorld, type Player, predict, type World } from "./model.js";

export const ACTIONS_PER_GAME = 25;
const WEIGHTS = {
  open: 10,
  offer: 24,
  accept: 34,
  decline: 6,
  reset: 6,
  close: 6,
  move: 6,
  combat: 2,
  ignore: 2,
  load: 4,
};

const die = fc.noBias(fc.nat({ max: 9999 }));
const roll = fc.record({
  kind: fc.oneof(
    ...Object.entries(WEIGHTS).map(([kind, weight]) => ({
      weight,
      arbitrary: fc.constant(kind as keyof typeof WEIGHTS),
    })),
  ),
  who: die,
  what: die,
  isWild: die.map((value) => value % 6 === 0),
});
type Roll = typeof roll extends fc.Arbitrary<infer T> ? T : never;

const pick = <T>(choices: readonly T[], value: number, otherwise: T) => choices[value % choices.length] ?? otherwise;

/** Most rolls keep a trade going, so that games get somewhere. A wild one is by anyone, with anything. */
function actionOf({ players, owners, packed }: World, { kind, who, what, isWild }: Roll): Action {
  const traders = ROLES.filter((player) => players[player].partner);
  const by: Player = pick(isWild || traders.length === 0 ? ROLES : traders, who, "alice");
  const own = players[by];
  const item = pick(isWild ? GOODS : GOODS.filter((good) => owners[good] === by), what, "dagger");
  const open: Action = {
    by,
    does: "opensWith",
    other: pick(
      ROLES.filter((player) => player !== by),
      what,
      "bob",
    ),
  };
  if (traders.length === 0 && !isWild) {
    if (own.isInCombat) return { by, does: "leavesCombat" };
    return own.ignores ? { by, does: "ignoresRequests", on: false } : open;
  }
  const actions: Record<Roll["kind"], Action> = {
    open,
    offer: { by, does: "offers", item },
    accept: { by, does: "accepts" },
    decline: { by, does: "declines" },
    reset: { by, does: "resets" },
    close: { by, does: "closes" },
    move: { by: owners.pack, does: "moves", item: packed ?? item, intoPack: !packed },
    combat: { by, does: own.isInCombat ? "leavesCombat" : "entersCombat" },
    ignore: { by, does: "ignoresRequests", on: !own.ignores },
    load: { by, does: "isOverloaded", on: !own.isOverloaded },
  };
  return actions[kind];
}

export const randomActions = fc
  .array(roll, { minLength: ACTIONS_PER_GAME, maxLength: ACTIONS_PER_GAME })
  .map((rolls) => {
    let world = newWorld();
    return rolls.map((each): Action => {
      const rolled = actionOf(world, each);
      const action: Action = canPredict(world, rolled) ? rolled : { by: rolled.by, does: "accepts" };
      world = predict(world, action).world;
      return action;
    });
  });

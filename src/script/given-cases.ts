import type { Item } from "../assert/expect/item.js";
import { unitsIn } from "../assert/judge/ledger.js";
import { Occasion } from "../assert/judge/set-up.js";
import { teleport } from "../bot/commands.js";
import type { Balance } from "../holders/balance.js";
import { countOf } from "../holders/count.js";
import type { Holder } from "../holders/holder.js";
import { type Move, nobodyActs, type Thing } from "../moves/move.js";
import type { Place } from "../moves/row.js";
import type { MessageName } from "../protocol/server-messages.js";
import type { Bound } from "../record/ledger.js";
import { seatAt } from "../sandbox/land.js";
import type { Actor } from "./actor.js";
import { loginGivens } from "./given-logins.js";
import { Blocked, type Scene } from "./scene.js";
import { untilIdle } from "./settling.js";
import { corpsesIn, surveyOf } from "./stocktaking.js";

/** Each shows that a request was carried out. */
const EFFECTS: MessageName[] = [
  ...(["ContainId", "WieldItem", "MoveItem", "InventoryRemove", "SetStackSize"] as const),
  ...(["AddToTrade", "AcceptTrade", "CloseContainer", "LoggedOff", "VictimNotice"] as const),
];
/** A fork's command may answer from another thread, after the barrier. */
const COMMAND_SECONDS = 0.5;
const STEP_METRES = 0.2;

/** What the cases of the table of moves need besides the words of any scenario. */
export function caseGivens(scene: Scene<Actor>) {
  const { books } = scene;
  const balances = () => books.holders.filter(({ guid }) => guid === 0);
  const counted = (holders: Holder[]) =>
    scene.arrange("the balances are read", () => Promise.all(holders.map((each) => countOf(each, surveyOf(scene)))), [
      Occasion.race,
    ]);
  const paused = async (seconds: number) => void (await scene.race(nobodyActs(seconds), "over"));

  /** A server may bring the dead back far away, or so exactly onto the corpse that turning to it gives a heading of NaN. */
  async function besideTheirCorpses(): Promise<void> {
    const keepers = corpsesIn(scene).map(({ keeper }) => keeper);
    for (const { bot, role, seat } of scene.playing.filter(({ bot }) => keepers.includes(bot))) {
      const place = seatAt(scene.spot, seat, { north: seat === 0 ? -STEP_METRES : STEP_METRES });
      await scene.arrange(`${role} stands beside its corpse`, () => teleport(bot, place), [Occasion.race]);
    }
  }

  /** `orAStart`: one of two moves may cut the other short, so a move that has only begun will do. */
  async function watchForAnEffect(orAStart = false): Promise<() => Promise<boolean>> {
    const reading = async () => JSON.stringify(balances().length > 0 && (await counted(balances())));
    const before = await reading();
    await scene.endSetUp();
    const starts = scene.actors.map(({ bot }) => bot.lastBarrierEnd);
    const signs = orAStart ? [...EFFECTS, "Motion"] : EFFECTS;
    return async () =>
      scene.actors.some(({ bot }, seat) =>
        bot.received.slice(starts[seat]).some(({ message }) => signs.includes(message.name)),
      ) || (await reading()) !== before;
  }

  return {
    watchForAnEffect,
    paused,
    besideTheirCorpses,

    judgedByTheCountAlone(): void {
      books.isByCountAlone = true;
    },

    bound: (bound: Bound) => void books.bounds.push(bound),

    unitsWith: ({ bot }: Actor, classId: number) =>
      unitsIn(bot.view.belongings.filter((each) => each.classId === classId)),

    /** Each player's balance is counted from here on, and may not fall below what it was or zero. */
    async balanceOpened(kind: Balance): Promise<void> {
      if (books.holders.some((holder) => holder.kind === kind)) return;
      const holders = scene.actors.map(({ role, bot }) => ({
        role: `${role}'s ${kind.name}`,
        kind,
        guid: 0,
        keeper: bot,
      }));
      books.holders.push(...holders);
      const counts = await counted(holders);
      books.before.push(...counts);
      for (const { holder, objects } of counts) {
        for (const { classId } of objects)
          books.bounds.push({ rule: "overdraft", classId, holders: [holder], least: 0 });
      }
    },

    /** Makes a move of set-up that takes the items out of the main pack, and waits until they are where it leads. */
    async laidOut(move: Move, items: Item[], place: Place): Promise<void> {
      const by = move.parts[0]?.actor as Actor;
      const { objects } = by.bot.view;
      const stateOf = ({ guid }: Item) => {
        const { holder = 0, location } = objects.get(guid) ?? {};
        return [holder, location, objects.get(holder)?.holder].join();
      };
      const before = items.map(stateOf);
      const isSeenByAll = ({ guid }: Item) => scene.playing.every(({ bot }) => bot.view.objects.get(guid)?.isLoose);
      const isThere = (item: Item, index: number) =>
        stateOf(item) !== before[index] && (place !== "ground" || isSeenByAll(item));
      const first = books.conversions.length;
      await scene.race(move, "over");
      await scene.mustWork(by, move.title, () => items.every(isThere));
      for (const conversion of books.conversions.slice(first)) conversion.isCertain = true;
      if (typeof place === "object") await paused(COMMAND_SECONDS);
      await scene.arrange("the players race", () => untilIdle(scene, by), [Occasion.race]);
    },

    /** The corpse that the player has just left, once it is back on its feet. */
    async corpse(victim: Actor): Promise<Thing> {
      const own = () => corpsesIn(scene).findLast(({ keeper }) => keeper === victim.bot);
      await scene.mustWork(
        victim,
        `${victim.role} sees its corpse`,
        () => own() !== undefined && victim.bot.view.hasArrived,
      );
      await besideTheirCorpses();
      const { role, guid } = own() as Holder;
      return { role, guid };
    },

    /** ACE's save of a dropped item races with giving it a place. Where that went wrong, the case is played again. */
    async savedWithTheGround(): Promise<void> {
      const actors = scene.playing;
      await loginGivens(scene).saved(...actors);
      const placed = await scene.seats.server?.storedOnTheGround(scene.spot);
      const lying = scene.items.filter(({ guid }) => actors[0]?.bot.view.objects.get(guid)?.isLoose);
      if (!scene.isLive || lying.every(({ guid }) => placed?.includes(guid))) return;
      const reason = "a dropped item was stored with no place";
      scene.miss(reason);
      throw new Blocked(`It could not go on, since ${reason}.`);
    },
  };
}

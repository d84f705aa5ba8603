import { to } from "../assert/expect/lists.js";
import { ROLES } from "../assert/judge/placeholders.js";
import { Occasion } from "../assert/judge/set-up.js";
import { nobodyActs } from "../moves/move.js";
import type { Ledger } from "../record/ledger.js";
import type { Actor } from "./actor.js";
import { givenIn } from "./given.js";
import { removeFixtures } from "./given-fixtures.js";
import type { Scenario, Stage } from "./scenario.js";
import { Blocked, type Scene } from "./scene.js";
import { takeStock } from "./stocktaking.js";

/** Six of the server's ticks, for whatever a later ACE may defer without a sign. */
const GRACE_SECONDS = 0.1;

export interface Performance {
  ledger: Ledger;
  /** Why the scenario's own steps stopped early. */
  blocked?: Blocked;
}

/** Plays the scenario, and then the checks that end every scenario. */
export async function perform(scenario: Scenario, scene: Scene<Actor>): Promise<Performance> {
  const given = givenIn(scene);
  const seated = (seat: number) => {
    const actor = scene.actors[seat];
    if (!actor) throw new Error(`A scenario with ${ROLES[seat]} needs the option { players: ${seat + 1} }.`);
    return actor;
  };
  const stage: Stage = {
    alice: seated(0),
    get bob() {
      return seated(1);
    },
    get carol() {
      return seated(2);
    },
    given,
    testing(...claims) {
      const unlisted = claims.find((claim) => !scenario.claims.includes(claim));
      if (unlisted) throw new Error(`It tests ${unlisted}, which is not in the scenario's list of claims.`);
      scene.claims = claims;
    },
    step: (move, ...outcomes) => scene.step(move, ...outcomes),
  };
  for (const kind of scenario.balances ?? []) await given.balanceOpened(kind);
  const blocked = await scenario.body(stage).then(
    () => undefined,
    (error: unknown) => (error instanceof Blocked ? error : Promise.reject(error)),
  );
  scene.claims = undefined;
  const makesAMove = scene.steps.some(({ kind, rules }) => kind !== "set-up" || rules?.includes(Occasion.race));
  if (!makesAMove && !blocked) throw new Error("The scenario has no step, so it checks nothing.");

  await given.loggedInAgain();
  await scene.step({ ...nobodyActs(GRACE_SECONDS), title: "nothing more arrives" }, to(scene.listening));
  // Only a player who is in the world can be counted.
  const absent = scene.actors.filter(({ presence }) => presence === "gone" && scene.items.length > 0);
  for (const actor of absent) await given.reconnected(actor);
  await given.tradesClosed();
  await given.besideTheirCorpses();
  const ledger = await takeStock(
    scene,
    scene.items.filter(({ guid }) => guid !== 0 || !blocked),
  );
  await removeFixtures(scene, ledger);
  await scene.endSetUp();
  return { blocked, ledger };
}

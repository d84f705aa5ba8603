import { to } from "../assert/expect/lists.js";
import type { Testimony } from "../assert/judge/evidence.js";
import type { Actor } from "./actor.js";
import { hasStooped } from "./deferred.js";
import { givenIn } from "./given.js";
import { save } from "./given-logins.js";
import type { Scenario, Stage } from "./scenario.js";
import { Blocked, type Scene } from "./scene.js";
import { takeStock } from "./stocktaking.js";

/** Six of the server's ticks, for whatever a later ACE may defer without a sign. */
const GRACE_SECONDS = 0.1;

export interface Performance extends Pick<Testimony, "saved" | "holdings"> {
  /** Why the scenario's own steps stopped early. */
  blocked?: Blocked;
}

/** Plays the scenario, and then the checks that end every scenario. */
export async function perform(scenario: Scenario, scene: Scene<Actor>): Promise<Performance> {
  const given = givenIn(scene);
  const seated = (seat: number) => {
    const actor = scene.actors[seat];
    if (!actor) throw new Error("A scenario with carol needs the option { players: 3 }.");
    return actor;
  };
  const stage: Stage = {
    alice: seated(0),
    bob: seated(1),
    get carol() {
      return seated(2);
    },
    given,
    testing(...claims) {
      const unlisted = claims.find((claim) => !scenario.claims.includes(claim));
      if (unlisted) throw new Error(`It tests ${unlisted}, which is not in the scenario's list of claims.`);
      scene.claims = claims;
    },
    async step(move, ...outcomes) {
      const starts = new Map(scene.actors.map((actor) => [actor, actor.bot.received.length]));
      await scene.step(move, ...outcomes);
      // Whoever has bent down stays busy for a moment after the last message.
      for (const actor of scene.playing)
        if (hasStooped(actor.bot.received.slice(starts.get(actor)), actor.guid)) await given.idle(actor);
    },
  };
  const blocked = await scenario.body(stage).then(
    () => undefined,
    (error: unknown) => (error instanceof Blocked ? error : Promise.reject(error)),
  );
  scene.claims = undefined;
  const makesAMove = scene.steps.some(({ kind }) => kind !== "set-up");
  if (!makesAMove) throw new Error("The scenario has no step, so it checks nothing.");

  await given.loggedInAgain();
  await scene.step({ title: "nothing more arrives", parts: [], listensFor: GRACE_SECONDS }, to(scene.listening));
  await given.tradesClosed();
  const ledger = await takeStock(
    scene,
    scene.items.filter(({ guid }) => guid !== 0 || !blocked),
  );
  await given.fixturesRemoved();
  // The database is read once, when the whole run is over.
  const saved = scene.seats.isAudited && scene.items.length > 0 ? scene.playing : [];
  if (saved.length > 0) await scene.arrange("the players are saved", () => save(saved));
  await scene.endSetUp();
  return { blocked, saved: saved.map(({ role, guid }) => ({ role, guid })), holdings: ledger.after };
}

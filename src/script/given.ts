import type { Actor } from "./actor.js";
import { caseGivens } from "./given-cases.js";
import { fixtureGivens } from "./given-fixtures.js";
import { handOverGivens } from "./given-hand-overs.js";
import { itemGivens } from "./given-items.js";
import { limitGivens } from "./given-limits.js";
import { loginGivens } from "./given-logins.js";
import { playerGivens } from "./given-players.js";
import { raceGivens } from "./given-races.js";
import { tradeGivens } from "./given-trades.js";
import type { Scene } from "./scene.js";

/** Prepares for a step. A command that fails makes the scenario `not-run`, and a move that goes otherwise is a finding. */
export function givenIn(scene: Scene<Actor>) {
  return {
    ...itemGivens(scene),
    ...tradeGivens(scene),
    ...playerGivens(scene),
    ...loginGivens(scene),
    ...limitGivens(scene),
    ...raceGivens(scene),
    ...caseGivens(scene),
    ...fixtureGivens(scene),
    ...handOverGivens(scene),
  };
}

export type Given = ReturnType<typeof givenIn>;

import { fixtureGivens } from "./given-fixtures.js";
import { itemGivens } from "./given-items.js";
import { loginGivens } from "./given-logins.js";
import { playerGivens } from "./given-players.js";
import { tradeGivens } from "./given-trades.js";
import type { Scene } from "./scene.js";

/** Prepares for a step. A command that fails makes the scenario `not-run`, and a move that goes otherwise is a finding. */
export const givenIn = (scene: Scene) => ({
  ...itemGivens(scene),
  ...tradeGivens(scene),
  ...playerGivens(scene),
  ...loginGivens(scene),
  ...fixtureGivens(scene),
});

export type Given = ReturnType<typeof givenIn>;

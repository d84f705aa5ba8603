import { fixtureGivens } from "./given-fixtures.js";
import { itemGivens } from "./given-items.js";
import { playerGivens } from "./given-players.js";
import { tradeGivens } from "./given-trades.js";
import type { Scene } from "./scene.js";

/** Sets the stage. Whatever fails here makes the scenario `not-run`. */
export const givenIn = (scene: Scene) => ({
  ...itemGivens(scene),
  ...tradeGivens(scene),
  ...playerGivens(scene),
  ...fixtureGivens(scene),
});

export type Given = ReturnType<typeof givenIn>;

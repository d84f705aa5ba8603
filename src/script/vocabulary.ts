export * from "../assert/expected.js";
export type { Item, Kind, Named } from "../assert/item.js";
export { type Expected, inTurn, type Lists, to } from "../assert/lists.js";
export * from "../assert/sequences.js";
export { type Actor, guidZero, nobody, nothing, type Thing } from "./actor.js";
export type { Given } from "./given.js";
export { atOnce, duringTransfer, duringTurn, inOneTick, type Move, nobodyActs, patiently } from "./moves.js";
export { type Scenario, type ScenarioOptions, type Stage, scenario } from "./scenario.js";

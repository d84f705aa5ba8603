export * from "../assert/expect/belongings.js";
export * from "../assert/expect/expected.js";
export * from "../assert/expect/hand-overs.js";
export { type Item, type Kind, type Named, withContents } from "../assert/expect/item.js";
export { type Expected, inTurn, type Lists, to } from "../assert/expect/lists.js";
export * from "../assert/expect/sequences.js";
export type { PropertyValues } from "../bot/commands.js";
export {
  AmmoType,
  AppraisedInt,
  AppraisedText,
  ClassId,
  CombatStyle,
  EquipSlot,
  ItemType,
  Material,
  SkillId,
  SpellId,
} from "../protocol/numbers.js";
export type { Actor } from "./actor.js";
export type { Given } from "./given.js";
export {
  atOnce,
  duringTransfer,
  duringTurn,
  inOneTick,
  type Move,
  nobodyActs,
  noting,
  patiently,
  untilAnswered,
} from "./moves.js";
export { guidZero, nobody, nothing, type Thing } from "./player.js";
export { type Scenario, type ScenarioOptions, type Stage, scenario } from "./scenario.js";

export * from "../assert/expect/belongings.js";
export * from "../assert/expect/expected.js";
export * from "../assert/expect/hand-overs.js";
export { type Item, type Kind, type Named, total, withContents } from "../assert/expect/item.js";
export { type Expected, inTurn, type Lists, to } from "../assert/expect/lists.js";
export * from "../assert/expect/sequences.js";
export type { PropertyValues } from "../bot/commands.js";
export {
  guidZero,
  type Move,
  nobody,
  nobodyActs,
  nothing,
  noting,
  patiently,
  refusable,
  type Thing,
} from "../moves/move.js";
export { atOnce, duringTransfer, duringTurn, inOneTick } from "../moves/together.js";
export {
  AmmoType,
  AppraisedInt,
  AppraisedText,
  ClassId,
  CombatStyle,
  Dye,
  EquipSlot,
  ItemType,
  Material,
  SkillId,
  SpellId,
} from "../protocol/numbers.js";
export type { Actor } from "./actor.js";
export { type Scenario, type ScenarioOptions, type Stage, scenario } from "./scenario.js";

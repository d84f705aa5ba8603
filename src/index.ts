// The package's interface. docs/scenarios.md explains every name, and a test holds the two against each other.

export {
  delivered,
  destroyed,
  equipped,
  merged,
  moved,
  spent,
  splitInto,
  takenOff,
  unpacked,
} from "./assert/expect/belongings.js";
export {
  AcceptTrade,
  AddToTrade,
  Appraisal,
  Burden,
  Chat,
  ClearTradeAcceptance,
  CloseContainer,
  CloseTrade,
  Coins,
  Container,
  ContainId,
  CreateObject,
  DeclineTrade,
  DeleteObject,
  InventoryRemove,
  Message,
  RawEvent,
  RawMessage,
  RegisterTrade,
  ResetTrade,
  SaveFailed,
  SetStackSize,
  Sound,
  TradeFailure,
  Transient,
  Turn,
  UseDone,
  ViewContents,
  Walk,
  Wares,
  WeenieError,
  WeenieErrorWithText,
} from "./assert/expect/expected.js";
export {
  bought,
  dropped,
  gave,
  gaveAway,
  lookedInto,
  pickedUp,
  putAway,
  sold,
  takenOut,
  toAlice,
} from "./assert/expect/hand-overs.js";
export type { Item } from "./assert/expect/item.js";
export { type Expected, inTurn, type Lists, to } from "./assert/expect/lists.js";
export {
  accepted,
  acceptedAlone,
  changedStance,
  closed,
  closedByCombat,
  declined,
  notTradable,
  offered,
  opened,
  refused,
  reset,
  traded,
} from "./assert/expect/sequences.js";
export type { Bot } from "./bot/bot.js";
export { createCharacter, enterWorld } from "./bot/character.js";
export { command } from "./bot/commands.js";
export { LoginFailed, login } from "./bot/login.js";
export { burst } from "./cases/burst.js";
export { type Move, nobody, nobodyActs, nothing, noting, patiently, refusable } from "./moves/move.js";
export { atOnce, duringTransfer, duringTurn, inOneTick } from "./moves/together.js";
export { rawAction, rawMessage, request } from "./protocol/client-messages.js";
export { Heritage, ItemType } from "./protocol/numbers.js";
export type { Actor } from "./script/actor.js";
export { balance, move, type Scenario, type Stage, scenario } from "./script/scenario.js";

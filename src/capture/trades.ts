import { decodeRequest, isTradeRequest, nameOfRequest } from "../protocol/client-messages.js";
import { ErrorCode } from "../protocol/numbers.js";
import { decodeServerMessage, isTradeEvent, type ServerMessage } from "../protocol/server-messages.js";
import type { Session } from "./read.js";
import type { CapturedMessage } from "./stream.js";

/** These come before a trade opens or after it has closed. */
const TRADE_ERRORS: readonly number[] = [
  ErrorCode.IgnoringTrades,
  ErrorCode.TooFarToTrade,
  ErrorCode.AlreadyTrading,
  ErrorCode.TradeClosed,
  ErrorCode.NotAtPeace,
  ErrorCode.TradeComplete,
];
const NOTICES = ["Transient", "WeenieError", "WeenieErrorWithText"];

/** The item that a message brings, moves or takes away. */
function itemMovedBy({ name, body }: ServerMessage): number | undefined {
  if (name === "CreateObject" || name === "DeleteObject") return body.object;
  return name === "ContainId" || name === "InventoryRemove" || name === "SetStackSize" ? body.item : undefined;
}

/**
 * A session's trade messages and, while a trade is open, the server's notices and what became of the offered items.
 * With them come the names of the players and items that the session saw.
 */
export function tradesIn(session: Session): { messages: Iterable<CapturedMessage>; objectNames: Map<number, string> } {
  const objectNames = new Map<number, string>();
  // These are gathered first, since an item's description may come before or after its offer.
  const offered = new Set<number | undefined>();
  for (const { direction, bytes } of session.messages()) {
    const { name, body } = direction === "sent" ? decodeRequest(bytes) : decodeServerMessage(bytes);
    if (name === "CreateObject") objectNames.set(body.object, body.weenie.name);
    if (name === "AddToTrade") offered.add(body.item);
  }
  let isOpen = false;
  function isShown({ direction, bytes }: CapturedMessage): boolean {
    if (direction === "sent") return isTradeRequest(nameOfRequest(bytes));
    const message = decodeServerMessage(bytes);
    if (isTradeEvent(message.name)) {
      // A capture may begin in the middle of a trade, so any event of one shows that it is open.
      isOpen = message.name !== "CloseTrade";
      return true;
    }
    if (message.name === "WeenieError" && TRADE_ERRORS.includes(message.body.code)) return true;
    return isOpen && (NOTICES.includes(message.name) || offered.has(itemMovedBy(message)));
  }
  function* shown() {
    for (const message of session.messages()) if (isShown(message)) yield message;
  }
  return { messages: shown(), objectNames };
}

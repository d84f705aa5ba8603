import { nameOfRequest } from "../../protocol/client-messages.js";
import { Occasion } from "./set-up.js";

// What the judge reads from the bytes of a request.

/** Where the body of an action begins, and the text of a Talk. */
export const ACTION_BODY = 12;
const TALK_TEXT = 14;

/** The name under which the rules know a request. */
export function causeOf(sent: Buffer): string {
  const name = nameOfRequest(sent);
  if (name === "Drop" && sent.subarray(ACTION_BODY).every((byte) => byte === 0)) return Occasion.busyProbe;
  return (name === "Talk" && /^@[\w-]+/.exec(sent.toString("latin1", TALK_TEXT))?.[0]) || name;
}

/** Set-up gives these the values that any shop, chest, loot or grown character has, and marks what is the suite's. */
const ORDINARY =
  /UseRadius|IsSellable|Merchandise|(Buy|Sell)Price|RecallsDisabled|MaterialType|ItemWorkmanship|\bLevel|Bonded|^3100[1-3]$/;

export function settingIn(sent: Buffer): [property: string, value: string] | undefined {
  const text = causeOf(sent) === "@setproperty" ? sent.toString("latin1", TALK_TEXT) : "";
  const [, property, value = ""] = /^\S+ \w+\.(\w+) ?([\w.-]*)/.exec(text) ?? [];
  return property ? [property, value] : undefined;
}

/** The property that a request sets, if a player may be unable to bring that about. */
export function adminChangeIn(sent: Buffer): string | undefined {
  const [property] = settingIn(sent) ?? [];
  return property && !ORDINARY.test(property) ? property : undefined;
}

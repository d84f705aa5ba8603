import { type Message, parseMessage } from "../../record/message.js";
import { Closing, type List } from "../../record/results.js";
import { matches, resembles } from "../judge/compare.js";
import { isExact } from "../judge/placeholders.js";

// The steps that close a scenario expect nothing, so their pins are just the lines that they find, in any order.

export const MAYBE = "maybe ";
const PREFIX = /^(extra|maybe) /;

export const isClosing = ({ who }: Pick<List, "who">) => Object.hasOwn(Closing, who);

/** A list that counts items. Only a pin of its own step, in exact words, excuses a line of it. */
export const isCount = (list: Pick<List, "who">) => isClosing(list) && list.who !== "log";

export const withoutPrefix = (line: string) => line.replace(PREFIX, "");

/** It would excuse more than one breach. */
export function isWidened(line: string): boolean {
  const { fields } = parseMessage(withoutPrefix(line));
  const saysHowMuch = "item" in fields && ("by" in fields || "found" in fields);
  return !Object.values(fields).every(isExact) || (line.startsWith(MAYBE) && !saysHowMuch);
}

/**
 * Each pinned line takes its place beside the one that it fits. A `maybe` line is due only if it came, and need not
 * have every field. Where `mayLack` is set, no line is due unless it came.
 */
export function dueLines(pinned: readonly string[], list: List, mayLack = false): Message[] {
  const lines = pinned
    .filter((line) => !isCount(list) || !isWidened(line))
    .map((line) => ({ isMaybe: line.startsWith(MAYBE), message: parseMessage(withoutPrefix(line)) }));
  const came = list.received.flatMap(({ name, fields }) => {
    const place = lines.findIndex(({ isMaybe, message }) => (isMaybe ? resembles : matches)(message, { name, fields }));
    return place < 0 ? [] : lines.splice(place, 1).map(() => ({ name, fields }));
  });
  return [...came, ...lines.filter(({ isMaybe }) => !isMaybe && !mayLack).map(({ message }) => message)];
}

import { type Message, parseMessage, type Value } from "../../record/message.js";
import { plainTitle } from "../../record/results.js";
import { textOf } from "../expect/notation.js";
import { resembles } from "../judge/compare.js";
import { fits, isExact } from "../judge/placeholders.js";
import type { WrittenChange } from "./divergences.js";

/** One way in which a server differs in many steps: wherever such a message is expected, these come in its place. */
export interface Change {
  /** The title of the steps that it is limited to. */
  at?: string;
  /** Without it, the received messages may turn up at any point, and are never missed. */
  expected?: Message;
  received: Message[];
  /** The text that a message must have to be `expected`. */
  onlyText?: Value;
}

/** The value of a field that the received message lacks. */
export const UNSET = "unset";

export function parseChange({ at, expected: line, received }: WrittenChange): Change {
  const expected = line === undefined ? undefined : parseMessage(line);
  const text = expected?.fields.text;
  return { at, expected, received: received.map(parseMessage), onlyText: text && isExact(text) ? text : undefined };
}

export const writtenChange = ({ at, expected, received }: Change): WrittenChange => ({
  at,
  expected: expected && textOf(expected),
  received: received.map(textOf),
});

/** Ends a title whose remaining words may be any. */
export const AND_SO_ON = " *";

export function appliesAt({ at }: Change, title: string): boolean {
  if (at === undefined) return true;
  if (!at.endsWith(AND_SO_ON)) return fits(at, plainTitle(title));
  const opening = at.slice(0, -AND_SO_ON.length);
  return fits(opening, title.split(" ", opening.split(" ").length).join(" "));
}

/** The expected message keeps every field that the amendment does not name. */
export function amended({ name, fields }: Message, amendment: Message): Message {
  const kept = Object.entries({ ...fields, ...amendment.fields }).filter(([, value]) => value !== UNSET);
  return { name, fields: Object.fromEntries(kept) };
}

function inPlaceOf(expected: Message, received: readonly Message[]): Message[] {
  const heir = received.find(({ name }) => name === expected.name);
  return received.map((each) => (each === heir ? amended(expected, each) : each));
}

/** Gives the very same list where the change does not touch it. */
export function changed(list: Message[], { expected: pattern, received }: Change): Message[] {
  if (!pattern || !list.some((each) => resembles(pattern, each))) return list;
  return list.flatMap((each) => (resembles(pattern, each) ? inPlaceOf(each, received) : [each]));
}

export const tolerates = ({ expected, received }: Change, extra: Message) =>
  !expected && received.some((pattern) => resembles(pattern, extra));

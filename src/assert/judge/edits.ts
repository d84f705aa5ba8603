import { standardNameOf } from "../../protocol/message-names.js";
import type { Message } from "../../record/message.js";
import { wordOf } from "../expect/notation.js";
import { differingKeys, differingRows, type Row } from "./compare.js";
import { generalised, Level } from "./placeholders.js";

// Differences in words that leave out who and what they are about, so that one cause reads the same in every scenario.

/** A text or a named value says what kind of message it is. A guid or a number says only which one. */
export const tellsTheKind = (value: Message["fields"][string]) => typeof value === "string" && /["(]/.test(value);

function general({ fields }: Message, keys: readonly string[]): string[] {
  return keys.flatMap((key) => {
    const value = fields[key];
    if (value === undefined) return [];
    const isText = typeof value === "string" && value.startsWith('"');
    return [wordOf(key, generalised(value, isText ? Level.items : Level.numbers))];
  });
}

export const kindKeysOf = ({ name, fields }: Message) =>
  Object.keys(fields).filter((key) => name === "Logged" || key === "id" || tellsTheKind(fields[key] ?? ""));

/** For showing only. A standard message that has no layout gets its name in place of `Unknown`. */
export const shownNameOf = ({ name, fields }: Message) =>
  (name === "Unknown" && standardNameOf(String(fields.id))) || name;

const outline = (message: Message) => [shownNameOf(message), ...general(message, kindKeysOf(message))].join(" ");

export function editOf({ expected, received }: Row): string {
  if (!expected) return `extra ${received ? outline(received) : ""}`;
  if (!received) return `missing ${outline(expected)}`;
  const keys = differingKeys(expected, received);
  if (keys.length === 0) return `${shownNameOf(expected)}: out of turn`;
  const [from, to] = [general(expected, keys).join(" "), general(received, keys).join(" ")];
  return `${shownNameOf(expected)}: ${from === to ? `another ${keys.join(" ")}` : `${from || "nothing"} → ${to || "nothing"}`}`;
}

export function editsOf(lists: readonly { expected: readonly Message[]; received: readonly Message[] }[]): string[] {
  return [...new Set(lists.flatMap(({ expected, received }) => differingRows(expected, received).map(editOf)))];
}

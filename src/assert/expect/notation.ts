import type { Names } from "../../protocol/codec.js";
import { hex, nameOf } from "../../protocol/numbers.js";
import { type Fields, type Message, messageWith, type Value } from "../../record/message.js";

// How a message is shown, expected or received: `AddToTrade item=dagger side=Own(0x1) slot=0`.
// An expected value may name alternatives, as in `initiator=alice|bob`.

export const wordOf = (key: string, value: Value) => `${key}=${typeof value === "string" ? value : value.join("|")}`;

export const textOf = ({ name, fields }: Message) =>
  [name, ...Object.entries(fields).map(([key, value]) => wordOf(key, value))].join(" ");

export const lineOf = (name: string, fields?: Fields) => textOf(messageWith(name, fields));

/** Writes out the characters that would move a cursor, reorder a line or be illegal in XML. */
export const printable = (text: string) =>
  text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu, (character) =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );

export const quoted = (text: string) => printable(JSON.stringify(text));
export const signed = (value: number) => (value < 0 ? String(value) : `+${value}`);

export function named(names: Names, value: number): string {
  const name = nameOf(names, value);
  return name ? `${name}(${hex(value, 1)})` : hex(value, 1);
}

import { diffArrays } from "diff";
import type { Names } from "../protocol/codec.js";
import { hex, nameOf } from "../protocol/numbers.js";

// The one notation for a message, expected or received: `AddToTrade item=dagger side=Own(0x1) slot=0`.
// An expected value may name alternatives, as in `initiator=alice|bob`.

export type Fields = Record<string, string | number | undefined>;

export function lineOf(name: string, fields: Fields = {}): string {
  const present = Object.entries(fields).filter(([, value]) => value !== undefined);
  return [name, ...present.map(([key, value]) => `${key}=${value}`)].join(" ");
}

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

/** The message's name, and then each `key=value`. */
export const wordsOf = (line: string): string[] => line.match(/(?:[^\s"]|"(?:[^"\\]|\\.)*"?)+/g) ?? [];
export const nameIn = (line: string) => line.split(" ", 1)[0] ?? "";

function wordMatches(expected: string, received: string): boolean {
  if (expected === received) return true;
  if (expected.includes('"')) return false;
  const [key, values = ""] = expected.split("=");
  return values.split("|").some((value) => received === `${key}=${value}`);
}

export function lineMatches(expected: string, received: string): boolean {
  if (expected === received) return true;
  const [wanted, got] = [wordsOf(expected), wordsOf(received)];
  return wanted.length === got.length && wanted.every((word, index) => wordMatches(word, got[index] ?? ""));
}

export const listMatches = (expected: readonly string[], received: readonly string[]) =>
  expected.length === received.length && expected.every((line, index) => lineMatches(line, received[index] ?? ""));

export interface Word {
  text: string;
  differs: boolean;
}

/** Two lists side by side. A side is missing where a message has no counterpart. */
export interface Row {
  expected?: Word[];
  received?: Word[];
  /** The place of the received line in its list. */
  index?: number;
  differs: boolean;
}

function row(expected?: string, received?: string, index?: number): Row {
  const [wanted, got] = [wordsOf(expected ?? ""), wordsOf(received ?? "")];
  const mark = (words: string[], agrees: (word: string) => boolean) =>
    words.length === 0 ? undefined : words.map((text) => ({ text, differs: !agrees(text) }));
  return {
    expected: mark(wanted, (word) => got.some((other) => wordMatches(word, other))),
    received: mark(got, (word) => wanted.some((other) => wordMatches(other, word))),
    index,
    differs: expected === undefined || received === undefined || !lineMatches(expected, received),
  };
}

/** Pairs equal lines first, and then, between those, lines for the same kind of message. */
export function alignLists(expected: readonly string[], received: readonly string[]): Row[] {
  const rows: Row[] = [];
  let [left, right] = [0, 0];
  const take = (count: number, isWanted: boolean, isGot: boolean) => {
    for (let taken = 0; taken < count; taken++) {
      const wanted = isWanted ? expected[left++] : undefined;
      rows.push(isGot ? row(wanted, received[right], right++) : row(wanted));
    }
  };
  const pairByName = (leftEnd: number, rightEnd: number) => {
    const names = [expected.slice(left, leftEnd).map(nameIn), received.slice(right, rightEnd).map(nameIn)] as const;
    for (const { count, added, removed } of diffArrays(...names)) take(count, !added, !removed);
  };
  let [leftEnd, rightEnd] = [0, 0];
  for (const { count, added, removed } of diffArrays([...expected], [...received], { comparator: lineMatches })) {
    if (!added && !removed) {
      pairByName(leftEnd, rightEnd);
      take(count, true, true);
    }
    if (!added) leftEnd += count;
    if (!removed) rightEnd += count;
  }
  pairByName(leftEnd, rightEnd);
  return rows;
}

export const textOf = (words: readonly Word[] = []) => words.map(({ text }) => text).join(" ");

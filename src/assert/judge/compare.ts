import { diffArrays } from "diff";
import type { Message } from "../../record/message.js";
import { wordOf } from "../expect/notation.js";
import { fits } from "./placeholders.js";

function fieldAgrees(key: string, expected: Message, received: Message): boolean {
  const [wanted, got] = [expected.fields[key], received.fields[key]];
  return wanted !== undefined && got !== undefined && fits(wanted, got);
}

/** The message has every field of the pattern, and may have more. */
export const resembles = (pattern: Message, message: Message) =>
  pattern.name === message.name && Object.keys(pattern.fields).every((key) => fieldAgrees(key, pattern, message));

export const matches = (expected: Message, received: Message) =>
  resembles(expected, received) && Object.keys(expected.fields).length === Object.keys(received.fields).length;

export const listMatches = (expected: readonly Message[], received: readonly Message[]) =>
  expected.length === received.length && expected.every((each, index) => matches(each, received[index] as Message));

export const differingKeys = (expected: Message, received: Message) =>
  Object.keys({ ...expected.fields, ...received.fields }).filter((key) => !fieldAgrees(key, expected, received));

/** Two lists side by side. A side is missing where a message has no counterpart. */
export interface Row<Received extends Message = Message> {
  expected?: Message;
  received?: Received;
  differs: boolean;
}

/** Pairs equal messages first, and then, between those, messages of the same kind. */
export function alignLists<T extends Message>(expected: readonly Message[], received: readonly T[]): Row<T>[] {
  const rows: Row<T>[] = [];
  let [left, right] = [0, 0];
  const take = (count: number, isWanted: boolean, isGot: boolean) => {
    for (let taken = 0; taken < count; taken++) {
      const [wanted, got] = [isWanted ? expected[left++] : undefined, isGot ? received[right++] : undefined];
      rows.push({ expected: wanted, received: got, differs: !wanted || !got || !matches(wanted, got) });
    }
  };
  const pairByName = (leftEnd: number, rightEnd: number) => {
    const namesOf = (messages: readonly Message[]) => messages.map(({ name }) => name);
    const parts = diffArrays(namesOf(expected.slice(left, leftEnd)), namesOf(received.slice(right, rightEnd)));
    for (const { count, added, removed } of parts) take(count, !added, !removed);
  };
  let [leftEnd, rightEnd] = [0, 0];
  for (const { count, added, removed } of diffArrays<Message>([...expected], [...received], { comparator: matches })) {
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

export const differingRows = (expected: readonly Message[], received: readonly Message[]) =>
  listMatches(expected, received) ? [] : alignLists(expected, received).filter(({ differs }) => differs);

export interface Word {
  text: string;
  differs: boolean;
}

/** One side of a row in the notation, with what differs marked. */
export function wordsOf(row: Row, side: "expected" | "received"): Word[] | undefined {
  const message = row[side];
  if (!message) return undefined;
  const keys = row.expected && row.received && differingKeys(row.expected, row.received);
  const fields = Object.entries(message.fields).map(([key, value]) => ({
    text: wordOf(key, value),
    differs: keys?.includes(key) ?? row.differs,
  }));
  return [{ text: message.name, differs: !keys && row.differs }, ...fields];
}

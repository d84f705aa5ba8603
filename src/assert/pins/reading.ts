import { isTradeEvent } from "../../protocol/server-messages.js";
import type { Message } from "../../record/message.js";
import { Closing, judgedIn, type List, listName, type StepResult } from "../../record/results.js";
import { textOf } from "../expect/notation.js";
import { alignLists, differingRows, listMatches, matches } from "../judge/compare.js";
import { appliesAt, changed, tolerates } from "./changes.js";
import { dueFindings, editedList } from "./list-edits.js";
import type { ChangePin, StepPin } from "./pins.js";

/** One step as it reads under the pins: what each list should then hold, and whether it does. */
export interface Reading {
  lists: List[];
  /** The ids of the pins that it relies on. */
  ids: string[];
  /** The ids of the changes that were due and did not occur, where nothing else is amiss. */
  unseen: string[];
  agrees: boolean;
}

export const dueIn = ({ pinned, expected }: List) => pinned ?? expected;

function agreesWith(due: readonly Message[], list: List): boolean {
  const received = judgedIn(list);
  if (!list.isPartial) return listMatches(due, received);
  return differingRows(due, received).every((row) => !row.received);
}

/** Only as many messages are missing as came as zeros, and nothing else differs. */
export function isOnlyZeroed(list: List): boolean {
  const rows = differingRows(dueIn(list), judgedIn(list));
  return rows.length <= (list.zeroed ?? 0) && rows.every((row) => !row.received);
}

export function lacksATradeEvent({ lists }: Pick<StepResult, "lists">): boolean {
  const isAbsent = ({ name }: Message, list: List) =>
    isTradeEvent(name) && !list.received.some((each) => each.name === name);
  return lists.some((list) => !list.isPartial && list.expected.some((each) => isAbsent(each, list)));
}

function withChanges(start: Message[], list: List, changes: readonly ChangePin[], ids: string[]): Message[] {
  const received = judgedIn(list);
  let due = start;
  for (const change of changes) {
    const next = changed(due, change);
    if (next === due) continue;
    if (change.isOptional && differingRows(next, received).length >= differingRows(due, received).length) continue;
    due = next;
    ids.push(change.id);
  }
  if (listMatches(due, received) || changes.every(({ expected }) => expected)) return due;
  return alignLists(due, received).flatMap((row) => {
    if (row.expected || !row.received) return row.expected ?? [];
    const extra = row.received;
    const change = changes.find((each) => tolerates(each, extra));
    if (change) ids.push(change.id);
    return change ? { name: extra.name, fields: extra.fields } : [];
  });
}

function pinnedIn(list: List, pin: StepPin): Message[] | undefined {
  const [edits, whole] = [pin.edits[listName(list)], pin.received[listName(list)]];
  const lines = edits ?? whole?.map(textOf);
  if (lines && list.who in Closing && list.expected.length === 0) return dueFindings(lines, judgedIn(list));
  return edits ? editedList(list.expected, edits) : whole;
}

export function readStep(step: StepResult, pin: StepPin | undefined, allChanges: readonly ChangePin[]): Reading {
  const changes = allChanges.filter((change) => appliesAt(change, step.title));
  const silent = Object.keys({ ...pin?.received, ...pin?.edits })
    .filter((name) => !step.lists.some((list) => listName(list) === name))
    .map((name): List => {
      const [who = "", queue] = name.split(" ");
      return { who, queue: queue as List["queue"], expected: [], received: [] };
    });
  const ids = pin ? [pin.id] : [];
  const unseen: string[] = [];
  let hasOtherFault = false;
  const lists = [...step.lists, ...silent].map((list): List => {
    const pinned = pin && pinnedIn(list, pin);
    const start = pinned ?? list.expected;
    const used: string[] = [];
    // The user's own pin holds all that its server sends. A bundled one knows nothing of that server's changes.
    const due = pinned && !pin?.isBundled ? start : withChanges(start, list, changes, used);
    const isNew = !agreesWith(due, list);
    if (isNew && used.length > 0 && agreesWith(start, list)) unseen.push(...used);
    else hasOtherFault ||= isNew;
    ids.push(...used);
    const isAsExpected = due.length === list.expected.length && due.every((each, at) => each === list.expected[at]);
    return { ...list, pinned: isAsExpected ? undefined : due, isNew: isNew || undefined };
  });
  const agrees = !lists.some(({ isNew }) => isNew);
  return { lists, ids: [...new Set(ids)], unseen: hasOtherFault ? [] : [...new Set(unseen)], agrees };
}

/** The pin says no more than the scenario does. */
export const addsNothing = ({ lists }: Reading) =>
  lists.every(
    ({ expected, pinned = expected }) =>
      pinned.length === expected.length && expected.every((each, at) => matches(each, pinned[at] as Message)),
  );

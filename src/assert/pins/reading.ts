import { isTradeEvent } from "../../protocol/server-messages.js";
import { type Message, parseMessage } from "../../record/message.js";
import { judgedIn, type List, listName, type ScenarioResult, type StepResult } from "../../record/results.js";
import { alignLists, differingRows, listMatches } from "../judge/compare.js";
import { appliesAt, changed, tolerates } from "./changes.js";
import { dueLines, isClosing, isCount } from "./closing-lines.js";
import { editedList } from "./list-edits.js";
import type { ChangePin, Pin, Pins, StepPin } from "./pins.js";

/** One step as it reads under the pins: what each list should then hold, and whether it does. */
export interface Reading {
  lists: List[];
  /** The pins that it relies on. */
  used: Pin[];
  /** The changes that were due and did not occur, where nothing else is amiss. */
  unseen: Pin[];
  agrees: boolean;
}

export const dueIn = ({ pinned, expected }: List) => pinned ?? expected;

export const faultsIn = (lists: readonly List[]) =>
  lists.reduce((total, list) => total + differingRows(dueIn(list), judgedIn(list)).length, 0);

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

/** Leaves out the changes of a text that nothing makes due in the scenario, so that a long file costs its steps nothing. */
export function changesThatMayApply({ id, steps }: ScenarioResult, { changes, stepsIn }: Pins): ChangePin[] {
  if (changes.length === 0) return changes;
  const pinned = (stepsIn.get(id) ?? []).flatMap(({ written }) =>
    Object.values({ ...written.received, ...written.edits }).flat(),
  );
  const due = [...steps.flatMap(({ lists }) => lists.flatMap(({ expected }) => expected)), ...pinned.map(parseMessage)];
  const texts = new Set(due.map(({ fields }) => fields.text));
  return changes.filter(({ onlyText, received }) => {
    if (onlyText !== undefined && !texts.has(onlyText)) return false;
    for (const { fields } of received) texts.add(fields.text);
    return true;
  });
}

function withChanges(start: Message[], list: List, changes: readonly ChangePin[], used: Pin[]): Message[] {
  const received = judgedIn(list);
  let due = start;
  for (const change of changes) {
    const next = changed(due, change);
    if (next === due) continue;
    const mayLack = change.isOptional || change.sometimes;
    if (mayLack && differingRows(next, received).length >= differingRows(due, received).length) continue;
    due = next;
    used.push(change);
  }
  if (listMatches(due, received) || changes.every(({ expected }) => expected)) return due;
  return alignLists(due, received).flatMap((row) => {
    // Beside a pinned line of the log that did not come, a tolerated one is not that line in other words.
    const extra = row.differs && (!row.expected || isClosing(list)) ? row.received : undefined;
    const change = extra && changes.find((each) => tolerates(each, extra));
    if (change) used.push(change);
    return [row.expected ?? [], change ? { name: extra.name, fields: extra.fields } : []].flat();
  });
}

function pinnedIn(list: List, { written, isOptional }: StepPin): Message[] | undefined {
  const [edits, whole] = [written.edits?.[listName(list)], written.received?.[listName(list)]];
  const lines = edits ?? whole;
  if (lines && isClosing(list)) return dueLines(lines, list, isOptional);
  return edits ? editedList(list.expected, edits) : whole?.map(parseMessage);
}

export function readStep(step: StepResult, pin: StepPin | undefined, allChanges: readonly ChangePin[]): Reading {
  const silent = Object.keys({ ...pin?.written.received, ...pin?.written.edits })
    .filter((name) => !step.lists.some((list) => listName(list) === name))
    .map((name): List => {
      const [who = "", queue] = name.split(" ");
      return { who, queue: queue as List["queue"], expected: [], received: [] };
    });
  const changes = step.lists.length > 0 ? allChanges.filter((change) => appliesAt(change, step.title)) : [];
  const used: Pin[] = pin ? [pin] : [];
  const unseen: Pin[] = [];
  let hasOtherFault = false;
  const lists = [...step.lists, ...silent].map((list): List => {
    const pinned = pin && pinnedIn(list, pin);
    const start = pinned ?? list.expected;
    const applied: Pin[] = [];
    // The user's own pin holds all the messages that its server sends. A bundled one knows nothing of that server.
    const isFinal = isClosing(list) ? isCount(list) : pinned && !pin?.isBundled;
    const due = isFinal ? start : withChanges(start, list, changes, applied);
    const isNew = !agreesWith(due, list);
    if (isNew && applied.length > 0 && agreesWith(start, list)) unseen.push(...applied);
    else hasOtherFault ||= isNew;
    used.push(...applied);
    const isAsExpected = due.length === list.expected.length && due.every((each, at) => each === list.expected[at]);
    return { ...list, pinned: isAsExpected ? undefined : due, isNew: isNew || undefined };
  });
  return { lists, used, unseen: hasOtherFault ? [] : unseen, agrees: !lists.some(({ isNew }) => isNew) };
}

/** The pin makes nothing due that is not due without it. */
export const addsNothing = ({ lists }: Reading, plain: Reading) =>
  lists.every((list, index) => listMatches(dueIn(plain.lists[index] ?? { ...list, pinned: [] }), dueIn(list)));

import type { Message } from "../../record/message.js";
import { judgedIn, type List, plainTitle, type StepResult } from "../../record/results.js";
import { alignLists, differingKeys, differingRows } from "../judge/compare.js";
import { kindKeysOf } from "../judge/edits.js";
import { generalised, Level } from "../judge/placeholders.js";
import { AND_SO_ON, appliesAt, type Change, changed, tolerates, UNSET } from "./changes.js";
import { dueIn } from "./reading.js";

// Finds the shortest change that explains a difference. A guess must leave every list that agrees as it is.

/** One expected message, or none, and what came in its place. */
interface Swap {
  expected?: Message;
  received: Message[];
}

/** An extra message joins the expected one beside it. */
export function swapsIn(list: List): Swap[] {
  const swaps: (Swap & { differs: boolean })[] = [];
  const rows = alignLists(dueIn(list), judgedIn(list));
  let waiting: Message[] = [];
  for (const [index, { expected, received, differs }] of rows.entries()) {
    const last = swaps.at(-1);
    const next = rows.slice(index).find((row) => row.expected);
    const got = received ? [{ name: received.name, fields: received.fields }] : [];
    if (expected) {
      swaps.push({ expected, received: [...waiting, ...got], differs: differs || waiting.length > 0 });
      waiting = [];
    } else if (last && (last.differs || !next?.differs))
      Object.assign(last, { received: [...last.received, ...got], differs: true });
    else waiting.push(...got);
  }
  return [...swaps.filter(({ differs }) => differs), ...waiting.map((extra) => ({ received: [extra] }))];
}

const withFields = (message: Message, keys: readonly string[], level: number): Message => ({
  name: message.name,
  fields: Object.fromEntries(keys.map((key) => [key, generalised(message.fields[key] ?? UNSET, level)])),
});

const LEVELS = Object.values(Level);

function* guessesFor({ expected, received }: Swap, step: StepResult): Generator<Change> {
  const title = plainTitle(step.title);
  const playerAndVerb = generalised(title.split(" ", 2).join(" "), Level.players) + AND_SO_ON;
  const scopes = [
    undefined,
    playerAndVerb,
    ...[Level.numbers, Level.players].map((level) => generalised(title, level)),
  ];
  const heir = received.find(({ name }) => name === expected?.name);
  const changedKeys = expected && heir ? differingKeys(expected, heir) : [];
  const receivedAt = (level: number) =>
    received.map((each) => withFields(each, each === heir ? changedKeys : Object.keys(each.fields), level));
  if (!expected) {
    // Nothing says when such a message is due, so only that of a move is tied to the move.
    const at = step.kind === "set-up" || step.kind === "evidence" ? undefined : generalised(title, Level.players);
    for (const level of LEVELS) yield { at, received: receivedAt(level) };
    return;
  }
  const allKeys = Object.keys(expected.fields);
  const telling = allKeys.filter((key) => kindKeysOf(expected).includes(key) || changedKeys.includes(key));
  const patterns = [
    ...[Level.exact, Level.items, Level.numbers].map((level) => withFields(expected, telling, level)),
    ...[Level.numbers, Level.players].map((level) => withFields(expected, allKeys, level)),
  ];
  for (const at of scopes) {
    for (const pattern of patterns)
      for (const level of LEVELS) yield { at, expected: pattern, received: receivedAt(level) };
  }
}

const HITS_PER_MISS = 5;

const faultsIn = (due: readonly Message[], list: List) => differingRows(due, judgedIn(list)).length;

/**
 * The steps that the change mends, or nothing if it spoils one. It may miss in a list that differs anyway, since the
 * pin of that step then takes its place, but only where it is right far more often.
 */
function stepsMendedBy(change: Change, steps: readonly StepResult[]): StepResult[] {
  const mended = new Set<StepResult>();
  let misses = 0;
  for (const step of steps.filter(({ title }) => appliesAt(change, title))) {
    for (const list of step.lists) {
      const due = dueIn(list);
      if (!change.expected) {
        const extras = list.isNew ? differingRows(due, judgedIn(list)).filter((row) => !row.expected) : [];
        if (extras.some(({ received }) => received && tolerates(change, received))) mended.add(step);
        continue;
      }
      const next = changed(due, change);
      if (next === due || (list.isPartial && !list.isNew)) continue;
      if (!list.isNew) return [];
      if (faultsIn(next, list) < faultsIn(due, list)) mended.add(step);
      else misses++;
    }
  }
  return mended.size >= misses * HITS_PER_MISS ? [...mended] : [];
}

/** Of the changes that mend the most steps, the one that is guessed first: the widest in scope, and the most exact. */
export function bestChangeFor(swap: Swap, step: StepResult, steps: readonly StepResult[]) {
  const tried = new Set<string>();
  let best: { change: Change; mended: StepResult[] } | undefined;
  for (const change of guessesFor(swap, step)) {
    const key = JSON.stringify(change);
    if (tried.has(key)) continue;
    tried.add(key);
    const mended = stepsMendedBy(change, steps);
    if (mended.includes(step) && mended.length > (best?.mended.length ?? 0)) best = { change, mended };
  }
  // What has been seen once says nothing about other moves.
  const isLone = best?.mended.length === 1 && best.change.expected !== undefined;
  return best && isLone
    ? { ...best, change: { ...best.change, at: generalised(plainTitle(step.title), Level.players) } }
    : best;
}

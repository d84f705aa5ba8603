import type { Message } from "../../record/message.js";
import { judgedIn, type List, plainTitle, type StepResult } from "../../record/results.js";
import { alignLists, differingKeys, differingRows } from "../judge/compare.js";
import { editOf, kindKeysOf } from "../judge/edits.js";
import type { Place } from "../judge/findings.js";
import { generalised, Level } from "../judge/placeholders.js";
import { AND_SO_ON, appliesAt, type Change, changed, tolerates, UNSET } from "./changes.js";
import { isCount } from "./closing-lines.js";
import { dueIn, faultsIn } from "./reading.js";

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
    const isOfAMove = step.kind !== "set-up" && step.kind !== "evidence";
    for (const at of isOfAMove ? [generalised(title, Level.players), playerAndVerb] : [undefined])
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

/**
 * The steps that the change mends, or none if it spoils one. It may miss in a list that differs anyway, since the
 * pin of that step then takes its place, but only where it is right far more often.
 */
function stepsMendedBy(change: Change, steps: readonly StepResult[]): { mended: StepResult[]; gain: number } {
  const mended = new Set<StepResult>();
  let [misses, gain] = [0, 0];
  for (const step of steps) {
    const touched = step.lists.filter(
      (list) => !isCount(list) && (change.expected ? changed(dueIn(list), change) !== dueIn(list) : list.isNew),
    );
    if (touched.length === 0 || !appliesAt(change, step.title)) continue;
    for (const list of touched) {
      const due = dueIn(list);
      if (!change.expected) {
        const extras = differingRows(due, judgedIn(list)).filter((row) => !row.expected);
        if (extras.some(({ received }) => received && tolerates(change, received))) mended.add(step);
        continue;
      }
      const next = changed(due, change);
      if (list.isPartial && !list.isNew) continue;
      if (!list.isNew) return { mended: [], gain };
      const fewer = faultsIn([list]) - faultsIn([{ ...list, pinned: next }]);
      gain += fewer;
      if (fewer > 0) mended.add(step);
      else misses++;
    }
  }
  return {
    mended: mended.size >= misses * HITS_PER_MISS ? [...mended] : [],
    gain: change.expected ? gain : mended.size,
  };
}

/** Of the changes that leave the least amiss, the one that is guessed first: the widest in scope, and the most exact. */
export function bestChangeFor(swap: Swap, step: StepResult, steps: readonly StepResult[]) {
  const tried = new Set<string>();
  const { name } = swap.expected ?? swap.received[0] ?? {};
  const sideOf = (list: List) => (swap.expected ? dueIn(list) : list.received);
  const concerned = steps.filter(({ lists }) => lists.some((list) => sideOf(list).some((each) => each.name === name)));
  let best: { change: Change; mended: StepResult[]; gain: number } | undefined;
  for (const change of guessesFor(swap, step)) {
    const key = JSON.stringify(change);
    if (tried.has(key)) continue;
    tried.add(key);
    const { mended, gain } = stepsMendedBy(change, concerned);
    if (mended.includes(step) && gain > (best?.gain ?? 0)) best = { change, mended, gain };
  }
  // What has been seen once says nothing about other moves.
  const isLone = best?.mended.length === 1 && best.change.expected !== undefined;
  return best && isLone
    ? { ...best, change: { ...best.change, at: generalised(plainTitle(step.title), Level.players) } }
    : best;
}

const newListsIn = ({ step }: Place) => step.lists.filter(({ isNew }) => isNew);

/** Finds the changes of a run one by one, beginning with the one that mends the most steps. */
export class ChangeSearch {
  /** What each difference came to when it was last tried. That only falls as others are pinned. */
  private readonly worths = new Map<string, number>();

  constructor(private readonly fewestStepsFor: (change: Change, example: Place, isOfOneScenario: boolean) => number) {}

  next(examples: readonly Place[], places: readonly Place[]) {
    const steps = places.map(({ step }) => step);
    const scenarioOf = new Map(places.map(({ step, result }) => [step, result.id]));
    let best: { change: Change; example: Place; edits: string[]; key: string; mended: Set<StepResult> } | undefined;
    let highest = 0;
    // The step with the least amiss shows its cause most clearly.
    for (const example of examples.toSorted((a, b) => newListsIn(a).length - newListsIn(b).length)) {
      if (best?.mended.has(example.step)) continue;
      for (const swap of newListsIn(example).flatMap(swapsIn)) {
        const key = JSON.stringify([swap.expected, swap.received, plainTitle(example.step.title)]);
        if ((this.worths.get(key) ?? Infinity) <= highest) continue;
        const { change, mended = [] } = bestChangeFor(swap, example.step, steps) ?? {};
        // The rounds of one step count once.
        const count = new Set(mended.map((step) => `${scenarioOf.get(step)} ${step.title}`)).size;
        const isOfOneScenario = mended.every((step) => scenarioOf.get(step) === example.result.id);
        const fewest = change ? this.fewestStepsFor(change, example, isOfOneScenario) : Infinity;
        // A message is tolerated only where no exact change will do.
        const worth = change && count >= fewest ? (change.expected ? 1 + count : 1) : 0;
        this.worths.set(key, worth);
        if (!change || worth <= highest) continue;
        const edits = differingRows(swap.expected ? [swap.expected] : [], swap.received).map(editOf);
        [best, highest] = [{ change, example, edits, key, mended: new Set(mended) }, worth];
      }
    }
    if (best) this.worths.set(best.key, 0);
    return best;
  }
}

import { alignLists } from "../../assert/judge/compare.js";
import { shownNameOf } from "../../assert/judge/edits.js";
import { differingListsIn, dueAt } from "../../assert/judge/effects.js";
import type { Message } from "../../record/message.js";
import { type Heard, judgedIn, type List, type ScenarioResult, type StepResult } from "../../record/results.js";
import { labelOf, type Run, withOwnFindings } from "../../record/run.js";
import type { Entry } from "./wording.js";

// How every report names a step, and what it holds that step's messages against.

export interface Comparison extends Pick<List, "who" | "queue"> {
  expected: Message[];
  received: Heard[];
  /** `expected` comes from a divergence file, and not from the scenario. */
  isPinned?: boolean;
}

export const isPreparation = ({ kind }: StepResult) => kind === "given" || kind === "set-up";
export const differs = ({ outcome }: StepResult) => outcome === "new" || outcome === "known" || outcome === "stale";

const wordFor = (step: StepResult) => (isPreparation(step) ? step.kind : "step");
const numberOf = (step: StepResult, steps: readonly StepResult[]) =>
  steps.filter((each) => wordFor(each) === wordFor(step)).indexOf(step) + 1;

/** Such as "step 2" or "given". */
export const placeOf = (step: StepResult, steps: readonly StepResult[]) =>
  isPreparation(step) ? step.kind : `step ${numberOf(step, steps)}`;

/** Such as `open/registers-both:step-1`. */
export const addressOf = (step: StepResult, result: ScenarioResult) =>
  `${labelOf(result)}:${wordFor(step)}-${numberOf(step, result.steps)}`;

/** A standard message is shown by its name, although it is stored by its number. */
export const named = <T extends Message>(message: T): T =>
  message.name === "Unknown" ? { ...message, name: shownNameOf(message) } : message;

/** Nothing is missing from a list that was cut short. */
export function comparisonOf(list: List, step: StepResult): Comparison {
  const [due, received] = [dueAt(step, list), judgedIn(list)];
  const expected = list.isPartial
    ? alignLists(due, received).flatMap((row) => (row.received && row.expected) ?? [])
    : due;
  return { who: list.who, queue: list.queue, expected, received, isPinned: due === list.pinned };
}

export const differingListsOf = (step: StepResult) => differingListsIn(step).map((list) => comparisonOf(list, step));

/** A row that adds up would say that nothing is wrong. */
export const breachesOf = ({ breaches }: StepResult) => breaches?.filter(({ before, after }) => before !== after);

/** The ledger and the log show a fault after the move that caused it, so the last move before each of these steps counts too. */
export function withTheirMoves(chosen: readonly StepResult[], steps: readonly StepResult[]): StepResult[] {
  const moves = chosen.map((step) => steps.slice(0, steps.indexOf(step) + 1).findLast(({ sent }) => sent.length > 0));
  return steps.filter((step) => chosen.includes(step) || moves.includes(step));
}

export const outcomeNoteOf = ({ outcome, known }: StepResult) =>
  ({
    agrees: "",
    known: `known divergence ${known.join(", ")}`,
    new: "new divergence",
    stale: "no longer differs",
    unjudged: "not judged",
  })[outcome];

export const shortestOf = (results: readonly ScenarioResult[], lengthOf: (result: ScenarioResult) => number) =>
  results.toSorted((a, b) => lengthOf(a) - lengthOf(b))[0];

/** The scenario that shows a divergence in the fewest steps, those steps, and the ones to look at. */
export function showingOf({ id, claims }: Entry, run: Run) {
  const showing = withOwnFindings(run).filter(({ steps }) => steps.some(({ known }) => known.includes(id)));
  const lengthOf = ({ steps }: ScenarioResult) => steps.findLastIndex(({ known }) => known.includes(id)) + 1;
  // A change that is pinned for all scenarios also shows in those that are about something else.
  const aboutIt = showing.filter((result) => result.claims.some((claim) => claims.includes(claim)));
  const result = shortestOf(aboutIt.length > 0 ? aboutIt : showing, lengthOf);
  if (!result) return undefined;
  const steps = result.steps.slice(0, lengthOf(result));
  const chosen = steps.filter(({ known }) => known.includes(id));
  const others = showing.filter((each) => each.id !== result.id).map((each) => each.id);
  return { result, steps, detailed: withTheirMoves(chosen, steps), others: [...new Set(others)] };
}

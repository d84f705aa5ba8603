import { editsOf } from "../assert/judge/edits.js";
import type { ScenarioResult, StepResult } from "../record/results.js";
import { labelOf } from "../record/run.js";
import { addressOf, type Comparison, differingListsOf, isPreparation, placeOf } from "./steps.js";

/** One step of one scenario, with the lists that differ there. */
export interface Difference extends Pick<StepResult, "breaches" | "excerpts"> {
  scenario: string;
  claims: string[];
  step: string;
  /** Such as "step 2" or "given". */
  place: string;
  /** The step's address in the HTML report. */
  address?: string;
  lists: Comparison[];
  /** The scenario could not go on from here. */
  blocks?: boolean;
}

/** The edits that one place shows best, and every place that shows any of them. */
export interface Cause {
  edits: string[];
  scenarios: string[];
  /** Those of the scenarios that it keeps from being played to their end. */
  blocked: string[];
  places: Difference[];
  /** The place that shows the least besides. */
  example: Difference;
}

const lineCount = ({ lists }: Difference) => Math.max(...lists.map(({ received }) => received.length));
const scenariosOf = (places: readonly Difference[]) => [...new Set(places.map(({ scenario }) => scenario))];

/** The most widespread cause comes first. */
export function causesOf(differences: readonly Difference[]): Cause[] {
  const edits = new Map(differences.map((difference) => [difference, editsOf(difference.lists)]));
  const editCount = (difference: Difference) => Number(edits.get(difference)?.length);
  // A step names the claims that it tests, and a given does not.
  const isAGiven = ({ place }: Difference) => Number(!place.startsWith("step"));
  const isPlainer = (a: Difference, b: Difference) =>
    (editCount(a) - editCount(b) || isAGiven(a) - isAGiven(b) || lineCount(a) - lineCount(b)) < 0;
  const byExample = new Map<Difference, Pick<Cause, "edits" | "places" | "example">>();
  for (const edit of new Set([...edits.values()].flat())) {
    const places = differences.filter((difference) => edits.get(difference)?.includes(edit));
    const example = places.reduce((a, b) => (isPlainer(b, a) ? b : a));
    const cause = byExample.get(example) ?? { edits: [], places: [], example };
    byExample.set(example, {
      edits: [...cause.edits, edit],
      places: [...new Set([...cause.places, ...places])],
      example,
    });
  }
  return [...byExample.values()]
    .map((cause) => ({
      ...cause,
      scenarios: scenariosOf(cause.places),
      blocked: scenariosOf(cause.places.filter(({ blocks }) => blocks)),
    }))
    .sort((a, b) => b.scenarios.length - a.scenarios.length);
}

export const newDifferencesOf = (result: ScenarioResult): Difference[] =>
  result.steps
    .filter(({ outcome }) => outcome === "new")
    .map((step) => ({
      scenario: labelOf(result),
      claims: isPreparation(step) ? [] : result.claims,
      step: step.title,
      place: placeOf(step, result.steps),
      address: addressOf(step, result),
      lists: differingListsOf(step),
      breaches: step.breaches,
      excerpts: step.excerpts,
      blocks: step.blocks,
    }));

/** For a short account: a scenario's first difference is the one to read, and the later ones tend to follow from it. */
export const newCausesOf = (results: readonly ScenarioResult[]) =>
  causesOf(results.flatMap((result) => newDifferencesOf(result).slice(0, 1)));

export const everyNewCauseOf = (results: readonly ScenarioResult[]) => causesOf(results.flatMap(newDifferencesOf));

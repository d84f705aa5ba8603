import { type Blame, blameIn } from "../../assert/judge/blame.js";
import { type Finding, findingsIn, type Place } from "../../assert/judge/findings.js";
import { titleOf } from "../../assert/judge/titles.js";
import { doesHarm, type Harm } from "../../record/harm.js";
import type { ScenarioResult, StepResult } from "../../record/results.js";
import { labelOf } from "../../record/run.js";
import { addressOf, breachesOf, type Comparison, differingListsOf, placeOf } from "./steps.js";

/** One step of one scenario, with the lists that differ there. */
export interface Difference extends Pick<StepResult, "breaches" | "excerpts" | "blocks"> {
  scenario: string;
  step: string;
  /** Such as "step 2" or "given". */
  place: string;
  /** The step's address in the HTML report. */
  address: string;
  lists: Comparison[];
}

/** A finding, ready to be shown. */
export interface Cause extends Harm, Pick<Finding, "id" | "edits" | "changesTheOutcome"> {
  title: string;
  /** The claims that it breaks, or may. */
  claims: string[];
  scenarios: string[];
  /** Those of the scenarios that it keeps from being played to their end. */
  blocked: string[];
  places: Difference[];
  example: Difference;
  /** What leads up to it or follows from it, in all its scenarios. */
  folded: Difference[];
  /** The start of the earliest run that showed it. */
  firstSeen?: string;
}

const scenariosOf = (places: readonly Difference[]) => [...new Set(places.map(({ scenario }) => scenario))];

const differenceAt = ({ step, result }: Place): Difference => ({
  scenario: labelOf(result),
  step: step.title,
  place: placeOf(step, result.steps),
  address: addressOf(step, result),
  lists: differingListsOf(step),
  breaches: breachesOf(step),
  excerpts: step.excerpts,
  blocks: step.blocks,
});

function causeOf(finding: Finding, { broken, inDoubt }: Blame): Cause {
  const claims = broken.length > 0 ? broken : inDoubt;
  const { id, effect, trigger, adminChanges, edits, changesTheOutcome } = finding;
  const [places, folded] = [finding.places.map(differenceAt), finding.folded.map(differenceAt)];
  return {
    ...{ id, effect, trigger, adminChanges, edits, changesTheOutcome, claims, places, folded },
    title: titleOf(finding),
    scenarios: scenariosOf(places),
    // A harm was reached, whatever else the scenario could not play.
    blocked: doesHarm(finding) ? [] : scenariosOf(places.filter(({ blocks }) => blocks)),
    example: places[finding.places.indexOf(finding.example)] as Difference,
  };
}

/** Gives what turns a finding of these results into a cause. */
export function causesFor(results: readonly ScenarioResult[]): (finding: Finding) => Cause {
  const blameFor = blameIn(results);
  return (finding) => causeOf(finding, blameFor(finding.example.step, finding.example.result));
}

/** Worst first. */
export const newCausesOf = (results: readonly ScenarioResult[]) => findingsIn(results).map(causesFor(results));

/** The other steps of the example's scenario that belong to the cause. */
export const foldedWith = ({ folded, example }: Cause) =>
  folded.filter(({ scenario }) => scenario === example.scenario);

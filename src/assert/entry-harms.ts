import { type Harm, worstFirst, worstHarmOf } from "../record/harm.js";
import { plainTitle, type ScenarioResult, type StepResult } from "../record/results.js";
import { type Run, withOwnFindings } from "../record/run.js";
import { harmAt } from "./judge/effects.js";
import { groupedBy } from "./judge/findings.js";
import { byScenario, NO_PINS, type StepPin, stepPinsOf } from "./pins/pins.js";
import { dueIn, readStep } from "./pins/reading.js";

/** What the scenario would show if these pins came true. */
function harmsAsPinned(result: ScenarioResult, pins: readonly StepPin[]): Harm[] {
  const steps = result.steps.map((step, at): StepResult => {
    const title = plainTitle(step.title);
    const isLast = result.steps.findLastIndex((each) => plainTitle(each.title) === title) === at;
    const pin = isLast ? pins.find((each) => each.title === title) : undefined;
    if (!pin) return { ...step, outcome: "agrees" };
    const lists = readStep(step, pin, []).lists.map((list) => ({ ...list, received: dueIn(list) }));
    return { ...step, lists, outcome: "known" };
  });
  return steps.filter(({ outcome }) => outcome === "known").map((step) => harmAt(step, { ...result, steps }));
}

/**
 * The run's divergences with their effects and triggers, worst first. One that did not show is judged by what its pins
 * hold. One whose scenarios were not played has neither.
 */
export function divergencesWithHarms(run: Run, pins = NO_PINS): Run["divergences"] {
  const results = withOwnFindings(run);
  const sightings = results.flatMap((result) =>
    result.steps.flatMap((step) => step.known.map((id) => ({ id, step, result }))),
  );
  const [shown, pinned] = [groupedBy(sightings, ({ id }) => id), groupedBy(stepPinsOf(pins), ({ id }) => id)];
  const rounds = groupedBy(results, ({ id }) => id);
  const entries = run.divergences.map((entry) => {
    const places = [...byScenario(pinned.get(entry.id) ?? [])].flatMap(([id, pins]) =>
      (rounds.get(id) ?? []).slice(0, 1).map((result) => ({ result, pins })),
    );
    const asPinned = places.flatMap(({ result, pins }) => harmsAsPinned(result, pins));
    // A change that holds in every scenario also comes up at the steps of other entries, whose harm is not its own.
    const asShown = (shown.get(entry.id) ?? []).map(({ step, result }) =>
      harmAt(step.known[0] === entry.id ? step : { ...step, lists: [] }, result),
    );
    const pinnedIn = places.length > 0 ? places.map(({ result }) => result.id) : entry.pinnedIn;
    return { ...entry, pinnedIn, ...worstHarmOf(asShown.length > 0 ? asShown : asPinned) };
  });
  return entries.sort(worstFirst);
}

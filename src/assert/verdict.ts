import { isDeepStrictEqual } from "node:util";
import type { Divergence } from "./divergences.js";
import { differingLists, isNewDivergence, listName, type ScenarioResult, type StepRecord } from "./results.js";

/** What a step received in place of what it expects, as the divergence file holds it. */
export const receivedInstead = (step: StepRecord): Record<string, string[]> =>
  Object.fromEntries(differingLists(step).map((list) => [listName(list), list.received]));

type Judgement = Pick<ScenarioResult, "verdict" | "steps" | "divergences" | "stale">;

/** A pin explains a step only if the same lists differ, and in exactly the pinned way. */
export function judge(
  scenario: string,
  played: readonly StepRecord[],
  divergences: readonly Divergence[],
  isFinished: boolean,
): Judgement {
  const pins = divergences.flatMap(({ id, seen }) =>
    seen.filter((pin) => pin.scenario === scenario).map((pin) => ({ id, ...pin })),
  );
  const steps = played.map((step) => {
    const pin = pins.find(
      (each) => each.step === step.title && isDeepStrictEqual(each.received, receivedInstead(step)),
    );
    return { ...step, known: pin?.id };
  });
  const stale = pins
    .filter((pin) => {
      const step = steps.find(({ title }) => title === pin.step);
      return step ? differingLists(step).length === 0 : isFinished;
    })
    .map(({ id, step }) => ({ id, step }));
  const known = [...new Set(steps.flatMap((step) => step.known ?? []))];
  const outcome = { steps, divergences: known, stale };
  if (stale.length > 0 || steps.some(isNewDivergence)) return { verdict: "new-divergence", ...outcome };
  if (!isFinished) return { verdict: "not-run", ...outcome };
  return { verdict: known.length > 0 ? "known-divergence" : "conforms", ...outcome };
}

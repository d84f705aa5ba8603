import { isDeepStrictEqual } from "node:util";
import { isStrayTitle } from "../../record/format-1.js";
import { type List, listName, plainTitle, type StepResult } from "../../record/results.js";
import { listMatches } from "../judge/compare.js";
import { changed } from "./changes.js";
import { bestChangeFor, swapsIn } from "./generalise.js";
import type { ChangePin, StepPin } from "./pins.js";

// A format 1 file pins a server's change step by step, and only in the steps that were judged then. The same change
// shows in the checks added since, so it is worked out from those pins, and allowed there.

/** The step as the pinned server played it. */
function asPinned(pin: StepPin, step: StepResult | undefined): StepResult {
  const lists = Object.entries(pin.received).map(([name, received]): List => {
    const [who = "", queue] = name.split(" ");
    const expected = step?.lists.find((list) => listName(list) === name)?.expected ?? [];
    return { who, queue: queue as List["queue"], expected, received, isNew: !listMatches(expected, received) };
  });
  return { title: pin.step, kind: step?.kind ?? "set-up", sent: [], lists, outcome: "new", known: [] };
}

/** `stepsOf` gives a bundled scenario's steps with what they expect. */
export function changesBehind(
  own: readonly StepPin[],
  bundled: readonly StepPin[],
  stepsOf: (scenario: string) => StepResult[],
  oldScenarios: ReadonlySet<string>,
): ChangePin[] {
  const isStock = (pin: StepPin) =>
    bundled.some((each) => each.scenario === pin.scenario && isDeepStrictEqual(each.received, pin.received));
  const places = own
    .filter((pin) => !isStock(pin))
    .flatMap((pin) => {
      const namesakes = stepsOf(pin.scenario).filter(
        ({ title, kind }) => kind === "step" && plainTitle(title) === pin.step,
      );
      const candidates = (isStrayTitle(pin.step) ? [undefined] : namesakes).map((step) => asPinned(pin, step));
      const [closest] = candidates.sort((a, b) => a.lists.flatMap(swapsIn).length - b.lists.flatMap(swapsIn).length);
      return closest ? [{ id: pin.id, step: closest }] : [];
    });
  const steps = places.map(({ step }) => step);
  const changes: ChangePin[] = [];
  for (const { id, step } of places) {
    for (const swap of step.lists.flatMap(swapsIn)) {
      const { expected } = swap;
      const isKnown = expected && changes.some((change) => listMatches(changed([expected], change), swap.received));
      const change = isKnown
        ? undefined
        : (bestChangeFor(swap, step, steps) ?? bestChangeFor(swap, step, [step]))?.change;
      if (change) changes.push({ ...change, id, isBundled: false, isOptional: true, exceptStepsOf: oldScenarios });
    }
  }
  return changes;
}

import { plainTitle } from "../../record/results.js";
import { groupedBy } from "../judge/findings.js";
import { type Change, parseChange } from "./changes.js";
import type { Absence, Contents, Divergence, WrittenChange, WrittenStep } from "./divergences.js";

// The bundled divergence file and the user's own, as one set of pins.

interface Origin {
  id: string;
  isBundled: boolean;
  /** It is known to come and go, and a run says which it did. */
  sometimes?: boolean;
  /** It explains what it fits, and nothing is said where it does not occur. */
  isOptional?: boolean;
}

/** The lists of one step. It finds that step by its title and those lists, so an added step does not move it. */
export interface StepPin extends Origin {
  /** Without the number of a namesake. */
  title: string;
  written: WrittenStep;
}

export interface ChangePin extends Change, Origin {
  written?: WrittenChange;
  /** The steps of these scenarios are pinned one by one, so it applies only to their `given`s and set-up. */
  exceptStepsOf?: ReadonlySet<string>;
}

export type Pin = StepPin | ChangePin;

export interface Pins {
  entries: Divergence[];
  /** By scenario. */
  stepsIn: Map<string, StepPin[]>;
  changes: ChangePin[];
  /** The pins for a scenario that lacks a check, and so is not the scenario of that name today. */
  forStored?(): Pins;
}

export const NO_PINS: Pins = { entries: [], stepsIn: new Map(), changes: [] };

export const byScenario = (pins: readonly StepPin[]) => groupedBy(pins, ({ written }) => written.scenario);
export const stepPinsOf = ({ stepsIn }: Pins) => [...stepsIn.values()].flat();

export const hasPins = ({ seen, changes }: Divergence) => seen.length + changes.length > 0;

const covers = ({ scenario, step }: Absence, pin?: WrittenStep) =>
  (scenario === undefined || scenario === pin?.scenario) &&
  (step === undefined || plainTitle(step) === plainTitle(pin?.step ?? ""));

export function pinsOf(bundled: Contents, own?: Contents): Pins {
  const ownEntries = new Map(own?.divergences.map((entry) => [entry.id, entry]));
  const absences = groupedBy(own?.absent ?? [], ({ id }) => id);
  const absenceOf = (id: string, pin?: WrittenStep) => absences.get(id)?.findLast((each) => covers(each, pin));
  const isPresent = (id: string, pin?: WrittenStep) =>
    !absences.get(id)?.some((each) => covers(each, pin) && !each.sometimes);
  // An entry of the user's takes the place of its bundled namesake. With no pins, it only gives that one other words.
  const kept = bundled.divergences.flatMap((entry) => {
    const words = ownEntries.get(entry.id);
    if (words && hasPins(words)) return [];
    ownEntries.delete(entry.id);
    return isPresent(entry.id) ? { ...entry, ...words, seen: entry.seen, changes: entry.changes } : [];
  });
  const originOf = ({ id, sometimes }: Divergence, isBundled: boolean, pin?: WrittenStep): Origin => ({
    id,
    isBundled,
    sometimes: sometimes || pin?.sometimes || (isBundled && absenceOf(id, pin)?.sometimes) || undefined,
  });
  const stepsOf = (entries: Divergence[], isBundled: boolean) =>
    entries.flatMap((entry) =>
      entry.seen.map((written) => ({
        ...originOf(entry, isBundled, written),
        title: plainTitle(written.step),
        written,
      })),
    );
  const changesOf = (entries: Divergence[], isBundled: boolean) =>
    entries.flatMap((entry) =>
      entry.changes.map((written) => ({ ...originOf(entry, isBundled), ...parseChange(written), written })),
    );

  const added = [...ownEntries.values()];
  const ownSteps = stepsOf(added, false);
  const placeOf = ({ written, title }: StepPin) => `${written.scenario} ${title}`;
  const overridden = new Set(ownSteps.filter(({ sometimes }) => !sometimes).map(placeOf));
  const bundledSteps = stepsOf(kept, true).filter(
    (pin) => isPresent(pin.id, pin.written) && !overridden.has(placeOf(pin)),
  );
  return {
    entries: [...kept, ...added],
    stepsIn: byScenario([...ownSteps, ...bundledSteps]),
    changes: [...changesOf(kept, true), ...changesOf(added, false)],
  };
}

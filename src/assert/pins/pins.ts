import { type Message, parseMessage } from "../../record/message.js";
import { plainTitle } from "../../record/results.js";
import { type Change, parseChange } from "./changes.js";
import type { Divergence, DivergenceFile } from "./divergences.js";

// The bundled divergence file and the user's own, as one set of pins.

interface Origin {
  id: string;
  isBundled: boolean;
  /** It explains what it fits, and is not missed where it does not occur. */
  isOptional?: boolean;
}

/** The lists of one step. It finds that step by its title and those lists, so an added step does not move it. */
export interface StepPin extends Origin {
  scenario: string;
  step: string;
  received: Record<string, Message[]>;
  edits: Record<string, string[]>;
}

export interface ChangePin extends Change, Origin {
  /** The steps of these scenarios are pinned one by one, so it applies only to their `given`s and set-up. */
  exceptStepsOf?: ReadonlySet<string>;
}

export interface Pins {
  entries: Divergence[];
  steps: StepPin[];
  changes: ChangePin[];
}

export const NO_PINS: Pins = { entries: [], steps: [], changes: [] };

const stepPinsOf = ({ id, seen }: Divergence, origin: Omit<Origin, "id">): StepPin[] =>
  seen.map(({ scenario, step, received = {}, edits = {}, sometimes }) => ({
    id,
    ...origin,
    isOptional: sometimes,
    scenario,
    step: plainTitle(step),
    received: Object.fromEntries(Object.entries(received).map(([list, lines]) => [list, lines.map(parseMessage)])),
    edits,
  }));

const changePinsOf = ({ id, changes }: Divergence, origin: Omit<Origin, "id">): ChangePin[] =>
  changes.map((change) => ({ id, ...origin, ...parseChange(change) }));

export type Contents = Pick<DivergenceFile, "divergences" | "absent">;

export function pinsOf(bundled: Contents, own?: Contents): Pins {
  const { divergences: ownEntries = [], absent = [] } = own ?? {};
  const replaced = ownEntries.map(({ id }) => id);
  const isAbsent = (id: string, scenario?: string) =>
    absent.some((each) => each.id === id && (each.scenario === undefined || each.scenario === scenario));
  const kept = bundled.divergences.filter(({ id }) => !replaced.includes(id) && !isAbsent(id));
  const origin = { isBundled: true };
  const ownSteps = ownEntries.flatMap((entry) => stepPinsOf(entry, { isBundled: false }));
  const isOverridden = ({ scenario, step }: StepPin) =>
    ownSteps.some((pin) => !pin.isOptional && pin.scenario === scenario && pin.step === step);
  const bundledSteps = kept.flatMap((entry) => stepPinsOf(entry, origin));
  return {
    entries: [...kept, ...ownEntries],
    steps: [...ownSteps, ...bundledSteps.filter((pin) => !isAbsent(pin.id, pin.scenario) && !isOverridden(pin))],
    changes: [
      ...kept.flatMap((entry) => changePinsOf(entry, origin)),
      ...ownEntries.flatMap((entry) => changePinsOf(entry, { isBundled: false })),
    ],
  };
}

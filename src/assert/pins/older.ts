import { isDeepStrictEqual } from "node:util";
import { type Message, messageWith, parseMessage } from "../../record/message.js";
import { ANSWERS, isStack, kindOf, OLD_LINES, restated, unitsIn } from "../../record/older/counts.js";
import { isStrayTitle, rewritingOf } from "../../record/older/format-1.js";
import { Closing, type List, listName, plainTitle, type StepResult } from "../../record/results.js";
import { textOf } from "../expect/notation.js";
import { listMatches } from "../judge/compare.js";
import { changed } from "./changes.js";
import { DIVERGENCES_FORMAT, type DivergenceFile, type WrittenStep } from "./divergences.js";
import { bestChangeFor, swapsIn } from "./generalise.js";
import { EXTRA, MAYBE } from "./list-edits.js";
import { type ChangePin, type Contents, type Pins, pinsOf, type StepPin } from "./pins.js";

// All that is known of the divergence files of formats 1 and 2.

/** What the bundled file held in format 1. A user's file of that format is the whole truth about these. */
const FORMAT_1_IDS = ["D1", "D2", "D3", "D4", "B1", "B2", "B3", "B4"];

/** An old answer says what was found and not what was due, so the breach is one of those that end in that figure. */
function breachesEndingIn(answers: readonly Message[]): Message[] {
  const ending = (names: string[], item: unknown, found: number) =>
    Number.isNaN(found) ? [] : names.map((name) => messageWith(name, { item: String(item), found }));
  const owned = answers
    .filter(({ name }) => name === "Owned")
    .map((line) =>
      messageWith(line.name, { owners: 1, ...line.fields, stack: line.fields.stack?.toString().replace("unset", "0") }),
    );
  const stacks = owned.filter(isStack);
  const sums = new Map<string, number>();
  for (const line of stacks) {
    const kind = kindOf(String(line.fields.item));
    sums.set(kind, (sums.get(kind) ?? 0) + unitsIn(line));
  }
  for (const line of answers) if (line.name === "Purses") sums.set("coins", unitsIn(line));
  return [
    ...owned
      .filter((line) => !isStack(line))
      .flatMap((line) => ending([unitsIn(line) > 0 ? "Doubled" : "Lost"], line.fields.item, unitsIn(line))),
    ...[...sums].flatMap(([kind, found]) => ending(found > 0 ? ["Doubled", "Lost"] : ["Lost"], kind, found)),
    ...stacks.flatMap((line) => ending(["Altered"], line.fields.item, unitsIn(line))),
  ];
}

function countPins({ scenario, step, received, edits }: WrittenStep): WrittenStep[] | undefined {
  const lists = Object.entries({ ...received, ...edits });
  const linesIn = (isWanted: (name: string) => boolean) =>
    lists.flatMap(([name, lines]) =>
      isWanted(name) ? lines.map((line) => parseMessage(line.replace(EXTRA, ""))) : [],
    );
  const lines = linesIn(() => true).filter(({ name }) => OLD_LINES.includes(name));
  if (lines.length === 0 || step === Closing.log) return undefined;
  const all = (name: string) => lines.filter((line) => line.name === name).map((line) => restated(line));
  const ledger = [...breachesEndingIn(linesIn((name) => name === `${ANSWERS} asked`)), ...all("Units")];
  const found = { ledger, told: all("UntoldBurden"), database: all("Stored") };
  return (["ledger", "told", "database"] as const)
    .filter((who) => found[who].length > 0)
    .map((who) => {
      const lines = found[who].map((line) => (who === "ledger" ? MAYBE : EXTRA) + textOf(line));
      return { scenario, step: Closing[who], edits: { [`${who} asked`]: lines } };
    });
}

/** What the file says, in today's format. */
export function upgraded({ format, divergences, absent }: DivergenceFile): Contents {
  if (format === DIVERGENCES_FORMAT) return { divergences, absent };
  const isUnchecked = ({ scenario, step }: WrittenStep) =>
    format === 1 && (isStrayTitle(step) || rewritingOf(scenario, plainTitle(step)) !== undefined);
  const removed = format === 1 ? FORMAT_1_IDS.filter((id) => !divergences.some((entry) => entry.id === id)) : [];
  return {
    divergences: divergences.map((entry) => ({
      ...entry,
      seen: entry.seen.flatMap((pin) => countPins(pin) ?? (isUnchecked(pin) ? { ...pin, sometimes: true } : pin)),
    })),
    absent: [...absent, ...removed.map((id) => ({ id, scenario: undefined }))],
  };
}

export interface Release {
  /** The scenarios that a format 1 file can have known, the user's own among them. */
  oldScenarios(): ReadonlySet<string>;
  /** A bundled scenario's steps, with what they expect. */
  stepsOf(scenario: string): StepResult[];
}

/**
 * A format 1 file could not say that its server lacks a later bundled divergence. And it pins a server's change step by
 * step, only in the steps that were judged then, so the change is worked out and allowed in the checks added since.
 */
export function pinsWith(bundled: Contents, own: DivergenceFile | undefined, release: Release): Pins {
  const pins = pinsOf(bundled, own && upgraded(own));
  if (own?.format !== 1) return pins;
  const relaxed = <T extends StepPin | ChangePin>(pin: T): T => (pin.isBundled ? { ...pin, isOptional: true } : pin);
  const ownSteps = pins.steps.filter(({ isBundled }) => !isBundled);
  const implied = changesBehind(ownSteps, pinsOf(bundled).steps, release.stepsOf, release.oldScenarios());
  return { ...pins, steps: pins.steps.map(relaxed), changes: [...pins.changes.map(relaxed), ...implied] };
}

/** The step as the pinned server played it. */
function asPinned(pin: StepPin, step: StepResult | undefined): StepResult {
  const lists = Object.entries(pin.received).map(([name, received]): List => {
    const [who = "", queue] = name.split(" ");
    const expected = step?.lists.find((list) => listName(list) === name)?.expected ?? [];
    return { who, queue: queue as List["queue"], expected, received, isNew: !listMatches(expected, received) };
  });
  return { title: pin.step, kind: step?.kind ?? "set-up", sent: [], lists, outcome: "new", known: [] };
}

function changesBehind(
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

import { judgedIn, type List, listName, plainTitle, type StepResult } from "../../record/results.js";
import { WHOLE_RUN } from "../../record/run.js";
import { textOf } from "../expect/notation.js";
import { groupedBy, type Place } from "../judge/findings.js";
import { tolerates } from "../pins/changes.js";
import { isClosing, isCount, withoutPrefix } from "../pins/closing-lines.js";
import type { Divergence, WrittenStep } from "../pins/divergences.js";
import { listEdits } from "../pins/list-edits.js";
import type { ChangePin, StepPin } from "../pins/pins.js";
import { readStep } from "../pins/reading.js";
import type { Weighing } from "../pins/verdict.js";
import type { Entries } from "./entries.js";
import { keyOf, type Pinning } from "./pinning.js";

// Pins each step that no change explains. Where the rounds disagree, each thing that it did is pinned as `sometimes`.

/** One step of one round that needs a pin. */
interface Sighting extends Place {
  edits: Record<string, string[]>;
  /** The pin that it differs from. */
  against?: StepPin;
  /** The id of a change that holds elsewhere, and to which this step is an exception. */
  excepted?: string;
}

/** The user's pin of a step replaces any other, so it holds all that no change explains. */
function editsFor(step: StepResult, changes: readonly ChangePin[]): Record<string, string[]> {
  const linesOf = (list: List) => {
    if (!isClosing(list)) return listEdits(list.expected, judgedIn(list));
    return list.received.filter((line) => isCount(list) || !changes.some((each) => tolerates(each, line))).map(textOf);
  };
  const lists = readStep(step, undefined, changes).lists.filter(({ isNew }) => isNew);
  return Object.fromEntries(lists.map((list) => [listName(list), linesOf(list)]));
}

/** A run that is not whole says nothing against the lines of the run's own that it did not show. */
function joined(edits: Record<string, string[]>, { written, isOptional }: StepPin): Record<string, string[]> {
  if (!isOptional || written.scenario !== WHOLE_RUN) return edits;
  const earlier = (name: string) => (written.edits?.[name] ?? written.received?.[name] ?? []).map(withoutPrefix);
  const entries = Object.entries(edits).map(([name, lines]) => [
    name,
    [...earlier(name).filter((line) => !lines.includes(line)), ...lines],
  ]);
  return Object.fromEntries(entries);
}

function sightingsIn({ result, pinAt }: Weighing, changes: readonly ChangePin[]): Sighting[] {
  return result.steps
    .filter(({ lists }) => lists.some(({ isNew }) => isNew))
    .map((step) => {
      const [against, edits] = [pinAt.get(step), editsFor(step, changes)];
      const excepted = step.outcome === "stale" ? result.stale.find((each) => each.step === step.title)?.id : undefined;
      return { result, step, against, excepted, edits: against ? joined(edits, against) : edits };
    });
}

function entryFor(sighting: Sighting, entries: Entries, { pins }: Pinning): Divergence | undefined {
  const { against, excepted, result, step } = sighting;
  const owner = entries.own(against?.isBundled === false ? against.id : excepted);
  if (owner) entries.updated(owner.id, result.id);
  const entry = owner ?? entries.at(sighting);
  // Less harm than stock ACE does needs no accepting, but it is still that defect.
  const lessened = against?.isBundled && step.lists.some(isCount) && pins.entries.find(({ id }) => id === against.id);
  if (lessened && entry?.reason === "" && entry.kind === "fork")
    Object.assign(entry, { kind: lessened.kind, title: `In part, as ${lessened.id}: ${lessened.title}` });
  return entry;
}

/** `held` are the steps to leave red, and `unproven` the entries with a change that may well be gone. */
export function pinSteps(
  pinning: Pinning,
  entries: Entries,
  held: ReadonlySet<string>,
  unproven: ReadonlySet<string>,
): void {
  const outdated = new Set<WrittenStep | undefined>();
  for (const [scenario, rounds] of pinning.rounds) {
    const pins = pinning.pins.stepsIn.get(scenario) ?? [];
    const steady = pins.filter(({ isBundled, sometimes }) => !isBundled && !sometimes).map(({ written }) => written);
    const sightings = rounds
      .flatMap((round) => sightingsIn(round, pinning.pins.changes))
      .filter((each) => !held.has(keyOf(each)) && !unproven.has(each.excepted ?? ""));
    for (const [title, ofStep] of groupedBy(sightings, ({ step }) => step.title)) {
      const isUnjudged = (step: StepResult) => step.title === title && step.outcome === "unjudged";
      const isInEveryRound = ofStep.length === rounds.filter(({ result }) => !result.steps.some(isUnjudged)).length;
      if (isInEveryRound) for (const { against } of ofStep) outdated.add(against?.written);
      const variants = [...new Map(ofStep.map((each) => [JSON.stringify(each.edits), each])).values()];
      const comesAndGoes = pins.some((pin) => pin.sometimes && pin.title === plainTitle(title));
      const sometimes = comesAndGoes || !isInEveryRound || variants.length > 1;
      // A pin of that title may stand for a namesake by now.
      const isTaken = (step: string) => !sometimes && steady.some((pin) => pin.step === step && !outdated.has(pin));
      let step = title;
      for (let twin = 2; isTaken(step); twin++) step = `${plainTitle(title)} (${twin})`;
      for (const sighting of variants) {
        const pin = { scenario, step, edits: sighting.edits, ...(sometimes && { sometimes }) };
        entryFor(sighting, entries, pinning)?.seen.push(pin);
        if (!sometimes) steady.push(pin);
      }
    }
  }
  for (const entry of pinning.own.divergences) entry.seen = entry.seen.filter((pin) => !outdated.has(pin));
  pinning.judgeAgain();
}

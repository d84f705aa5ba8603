import { doesHarm } from "../../record/harm.js";
import { judgedIn, type List, listName, plainTitle, type StepResult } from "../../record/results.js";
import { type Run, WHOLE_RUN } from "../../record/run.js";
import { textOf } from "../expect/notation.js";
import { blameIn } from "../judge/blame.js";
import { editOf } from "../judge/edits.js";
import { harmAt, rowsAt } from "../judge/effects.js";
import { type Finding, groupedBy, type Place } from "../judge/findings.js";
import { titleOf } from "../judge/titles.js";
import { type Change, tolerates, writtenChange } from "./changes.js";
import { isClosing, isCount, withoutPrefix } from "./closing-lines.js";
import type { Contents, Divergence, WrittenStep } from "./divergences.js";
import { ChangeSearch } from "./generalise.js";
import { listEdits } from "./list-edits.js";
import { isRed, keyOf, Pinning, type PinOptions, tellingPlaces } from "./pinning.js";
import type { ChangePin, StepPin } from "./pins.js";
import {
  removeChanges,
  removeIdleChanges,
  removeStalePins,
  removeWidenedChanges,
  restoreAbsent,
  type Withdrawn,
  withdrawWrongChanges,
} from "./prune.js";
import { readStep } from "./reading.js";

// Works out what a user's divergence file has to hold for a run to be green, harm aside.

/** One entry for each finding, made when the first of its pins is. */
class Entries {
  private readonly findingsAt: Map<string, { finding: Finding }[]>;
  private readonly made = new Map<Finding, Divergence>();
  private readonly byId: Map<string, Divergence>;
  private readonly blame: ReturnType<typeof blameIn>;
  private number = 1;

  constructor(
    private readonly pinning: Pinning,
    findings: readonly Finding[],
  ) {
    const places = findings.flatMap((finding) =>
      [...finding.places, ...finding.folded].map((place) => ({ place, finding })),
    );
    this.findingsAt = groupedBy(places, ({ place }) => keyOf(place));
    this.byId = new Map(pinning.own.divergences.map((entry) => [entry.id, entry]));
    this.blame = blameIn(pinning.results);
  }

  own(id: string | undefined): Divergence | undefined {
    return this.byId.get(id ?? "");
  }

  /** A step may show several findings. `edits` are those that are about to be pinned. */
  at(place: Place, edits = rowsAt(place.step).map(editOf)): Divergence | undefined {
    const findings = this.findingsAt.get(keyOf(place))?.map(({ finding }) => finding) ?? [];
    const finding = findings.find((each) => each.edits.some((edit) => edits.includes(edit))) ?? findings[0];
    if (finding && !this.made.has(finding)) this.made.set(finding, this.entryFor(finding));
    return finding && this.made.get(finding);
  }

  private entryFor(finding: Finding): Divergence {
    const { own, options } = this.pinning;
    const isTaken = (id: string) => this.byId.has(id) || options.bundled.divergences.some((entry) => entry.id === id);
    while (isTaken(`P${this.number}`)) this.number++;
    const { step, result } = finding.example;
    const entry: Divergence = {
      ...{ id: `P${this.number}`, title: titleOf(finding), kind: doesHarm(finding) ? "defect" : "fork" },
      ...{ claims: this.blame(step, result).broken, reason: "", source: "", seen: [], changes: [] },
    };
    own.divergences.push(entry);
    this.byId.set(entry.id, entry);
    return entry;
  }
}

const CHECK_THE_REASON = "now differs in another way. Check that the reason still holds.";

/** In fewer steps than this, a difference is pinned step by step. Set-up has no lasting step to pin it to. */
const fewestStepsFor = ({ expected }: Change, { kind }: StepResult) => (expected ? 2 : kind === "set-up" ? 1 : 4);

/** Pins what shows in many steps as a change, and gives the withdrawn changes that none has replaced. */
function addChanges(
  pinning: Pinning,
  entries: Entries,
  held: ReadonlySet<string>,
  withdrawn: Withdrawn[],
): Withdrawn[] {
  const unreplaced = [...withdrawn];
  const replacedBy = ({ expected }: Change) =>
    unreplaced.find(({ written }) => expected && written.expected === textOf(expected));
  const harmful = pinning.results.flatMap((result) =>
    result.steps
      .filter((step) => step.outcome === "new" && doesHarm(harmAt(step, result)))
      .map((step) => keyOf({ result, step })),
  );
  // Harm is pinned where it was seen, and nowhere else, even when it is accepted.
  const exempt = new Set([...held, ...harmful]);
  const isExample = (place: Place) =>
    place.step.outcome === "new" &&
    place.result.id !== WHOLE_RUN &&
    !exempt.has(keyOf(place)) &&
    !place.step.lists.some(isCount);
  const search = new ChangeSearch((change, { step }) => (replacedBy(change) ? 1 : fewestStepsFor(change, step)));
  for (;;) {
    const places = pinning.results.flatMap(tellingPlaces);
    const found = search.next(places.filter(isExample), places);
    if (!found) return unreplaced;
    const { change, example, edits } = found;
    const pins = { ...pinning.pins, changes: [...pinning.pins.changes, { ...change, id: "", isBundled: false }] };
    const red = pinning.results.filter(({ steps }) => steps.some(isRed)).map(({ id }) => id);
    const weighings = pinning.tried(pins, red);
    const earlier = replacedBy(change);
    const entry = pinning.mendedIn(weighings).some((place) => exempt.has(keyOf(place)))
      ? undefined
      : (earlier?.entry ?? entries.at(example, edits));
    if (!entry) continue;
    entry.changes.push(writtenChange(change));
    pinning.adopt(pins, weighings);
    if (!earlier) continue;
    unreplaced.splice(unreplaced.indexOf(earlier), 1);
    pinning.report.push(`updated  ${entry.id}: ${earlier.written.expected} ${CHECK_THE_REASON}`);
  }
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

/** Pins each step that still differs. Where the rounds disagree, each thing that it did is pinned as `sometimes`. */
function pinSteps(pinning: Pinning, entries: Entries, held: ReadonlySet<string>, unproven: ReadonlySet<string>): void {
  const { pins } = pinning;
  const outdated = new Set<WrittenStep>();
  for (const [scenario, rounds] of pinning.rounds) {
    const ownPins = pins.stepsIn.get(scenario)?.filter(({ isBundled }) => !isBundled) ?? [];
    const titles = new Set(ownPins.filter(({ sometimes }) => !sometimes).map(({ written }) => written.step));
    const sightings = rounds.flatMap(({ result, pinAt }) =>
      result.steps.flatMap((step) => {
        // A change that holds elsewhere, and not here, gets this step as its exception.
        const isExcepted = step.outcome === "stale" && step.lists.some(({ isNew }) => isNew);
        const wrong = isExcepted ? result.stale.find((each) => each.step === step.title)?.id : undefined;
        const isDue = (step.outcome === "new" || (wrong && !unproven.has(wrong))) && !held.has(keyOf({ result, step }));
        return isDue ? [{ result, step, wrong, old: pinAt.get(step), edits: editsFor(step, pins.changes) }] : [];
      }),
    );
    for (const [title, ofStep] of groupedBy(sightings, ({ step }) => step.title)) {
      const variants = [...groupedBy(ofStep, ({ edits }) => JSON.stringify(edits)).values()].flatMap((each) =>
        each.slice(0, 1),
      );
      const judgedRounds = rounds.filter(
        ({ result }) => !result.steps.some((step) => step.title === title && step.outcome === "unjudged"),
      );
      const isInEveryRound = ofStep.length === judgedRounds.length;
      const comesAndGoes = pins.stepsIn.get(scenario)?.some((pin) => pin.sometimes && pin.title === plainTitle(title));
      const sometimes = comesAndGoes || !isInEveryRound || variants.length > 1;
      for (const { result, step, wrong, old: heldAgainst, edits } of variants) {
        const old = heldAgainst?.isBundled ? undefined : heldAgainst;
        const owner = entries.own(old?.id ?? wrong);
        const entry = owner ?? entries.at({ result, step });
        if (old && isInEveryRound) {
          outdated.add(old.written);
          titles.delete(old.written.step);
        }
        // Less harm than stock ACE does needs no accepting, but it is still that defect.
        const lessened = step.lists.some(isCount) && pins.entries.find(({ id }) => id === heldAgainst?.id);
        if (lessened && entry?.reason === "" && entry.kind === "fork")
          Object.assign(entry, { kind: lessened.kind, title: `In part, as ${lessened.id}: ${lessened.title}` });
        if (owner) pinning.report.push(`updated  ${owner.id}: ${scenario} ${CHECK_THE_REASON}`);
        // With no list left to pin, the step is as the scenario expects, and the pin that it was held against is stale.
        if (Object.keys(edits).length === 0) continue;
        let free = title;
        for (let twin = 2; !sometimes && titles.has(free); twin++) free = `${plainTitle(title)} (${twin})`;
        if (!sometimes) titles.add(free);
        entry?.seen.push({
          scenario,
          step: free,
          edits: old ? joined(edits, old) : edits,
          ...(sometimes && { sometimes }),
        });
      }
    }
  }
  for (const entry of pinning.own.divergences) entry.seen = entry.seen.filter((pin) => !outdated.has(pin));
  pinning.judgeAgain();
}

/** Gives what the user's file should hold, what that changes, and the findings that it leaves red. */
export function pinRun(run: Run, contents: Contents, options: PinOptions) {
  const { divergences, absent } = contents;
  const pinning = new Pinning(run, structuredClone({ divergences, absent }), options);
  const known = new Set(pinning.own.divergences.flatMap(({ changes }) => changes));
  restoreAbsent(pinning, pinning.findings().held);
  removeStalePins(pinning);
  const withdrawn = withdrawWrongChanges(pinning);
  const { all, refused, held } = pinning.findings();
  const entries = new Entries(pinning, all);
  const unproven = removeChanges(pinning, addChanges(pinning, entries, held, withdrawn));
  pinSteps(pinning, entries, held, unproven);
  // Taking out the user's pin of a step may have uncovered a bundled one.
  removeStalePins(pinning);
  removeIdleChanges(pinning, known);
  removeWidenedChanges(pinning);

  const earlier = new Set(divergences.map(({ id }) => id));
  const added = pinning.own.divergences.filter(({ id }) => !earlier.has(id));
  const stale = new Set(pinning.results.flatMap((result) => result.stale.map(({ id }) => id)));
  const kept = [...stale].filter((id) => pinning.doubt && !unproven.has(id));
  const isChanged = added.length > 0 || pinning.report.some((line) => !line.startsWith("kept"));
  const report = [
    ...pinning.report,
    ...kept.map((id) => `kept     ${id} did not occur, but ${pinning.doubt}`),
    ...added.map(({ id, title }) => `added    ${id}: ${title}`),
  ];
  return { contents: pinning.own, report: [...new Set(report)], refused, isChanged, isRed: !pinning.isGreen };
}

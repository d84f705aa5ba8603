import { doesHarm } from "../../record/harm.js";
import type { StepResult } from "../../record/results.js";
import { type Run, WHOLE_RUN } from "../../record/run.js";
import { textOf } from "../expect/notation.js";
import { harmAt } from "../judge/effects.js";
import type { Finding, Place } from "../judge/findings.js";
import { type Change, writtenChange } from "../pins/changes.js";
import { isCount } from "../pins/closing-lines.js";
import type { Contents } from "../pins/divergences.js";
import { ChangeSearch } from "../pins/generalise.js";
import { Entries } from "./entries.js";
import { pinSteps } from "./pin-steps.js";
import { isRed, keyOf, Pinning, type PinOptions, tellingPlaces } from "./pinning.js";
import {
  removeChanges,
  removeIdleChanges,
  removeStalePins,
  removeWidenedChanges,
  restoreAbsent,
  type Withdrawn,
  withdrawWrongChanges,
} from "./prune.js";

// Works out what a user's divergence file has to hold for a run to be green, harm aside.

/** In fewer steps than this, a difference is pinned step by step. Set-up has no lasting step to pin it to. */
function fewestStepsFor({ expected }: Change, { kind }: StepResult, isOfOneScenario: boolean): number {
  if (expected) return isOfOneScenario ? 4 : 2;
  return kind === "set-up" ? 1 : 4;
}

/** Pins what shows in many steps as a change, and gives the withdrawn changes that none has replaced. */
function addChanges(
  pinning: Pinning,
  entries: Entries,
  findings: readonly Finding[],
  withdrawn: Withdrawn[],
): Withdrawn[] {
  const unreplaced = [...withdrawn];
  const replacedBy = ({ expected }: Change) =>
    unreplaced.find(({ written }) => expected && written.expected === textOf(expected));
  // Harm is pinned where it was seen, and nowhere else, even when it is accepted.
  const ofHarm = findings.filter(doesHarm).flatMap(({ places, folded }) => [...places, ...folded]);
  const exempt = new Set(ofHarm.map(keyOf));
  const harmful = new Set(ofHarm.filter(({ step, result }) => doesHarm(harmAt(step, result))).map(keyOf));
  const isExample = (place: Place) =>
    place.step.outcome === "new" &&
    place.result.id !== WHOLE_RUN &&
    !exempt.has(keyOf(place)) &&
    !place.step.lists.some(isCount);
  const search = new ChangeSearch((change, { step }, isOfOneScenario) =>
    replacedBy(change) ? 1 : fewestStepsFor(change, step, isOfOneScenario),
  );
  for (;;) {
    const places = pinning.results.flatMap(tellingPlaces);
    const found = search.next(places.filter(isExample), places);
    if (!found) return unreplaced;
    const { change, example, edits } = found;
    const pins = { ...pinning.pins, changes: [...pinning.pins.changes, { ...change, id: "", isBundled: false }] };
    const red = pinning.results.filter(({ steps }) => steps.some(isRed)).map(({ id }) => id);
    const weighings = pinning.tried(pins, red);
    const earlier = replacedBy(change);
    const entry = pinning.mendedIn(weighings).some((place) => harmful.has(keyOf(place)))
      ? undefined
      : (earlier?.entry ?? entries.at(example, edits));
    if (!entry) continue;
    entry.changes.push(writtenChange(change));
    pinning.adopt(pins, weighings);
    if (!earlier) continue;
    unreplaced.splice(unreplaced.indexOf(earlier), 1);
    entries.updated(entry.id, earlier.written.expected);
  }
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
  const unproven = removeChanges(pinning, addChanges(pinning, entries, all, withdrawn));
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

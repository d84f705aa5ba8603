import type { List } from "../../record/results.js";
import { textOf } from "../expect/notation.js";
import { groupedBy, type Place } from "../judge/findings.js";
import { appliesAt, type Change, changed, parseChange } from "../pins/changes.js";
import { countLineIn } from "../pins/check.js";
import type { Absence, Divergence, WrittenChange } from "../pins/divergences.js";
import { hasPins, type StepPin } from "../pins/pins.js";
import { faultsIn } from "../pins/reading.js";
import { isWholeRun } from "../pins/verdict.js";
import { isRed, keyOf, type Pinning, tellingPlaces } from "./pinning.js";

// What `pin` takes out of a file, and the evidence that it needs for that.

/** A bundled divergence that was marked as absent, and has come back. */
export function restoreAbsent(pinning: Pinning, held: ReadonlySet<string>): void {
  const { own, options } = pinning;
  for (const [id, absences] of groupedBy(own.absent, (absence) => absence.id)) {
    const { seen = [], changes = [] } = options.bundled.divergences.find((entry) => entry.id === id) ?? {};
    const scenarios = changes.length > 0 ? [...pinning.rounds.keys()] : seen.map(({ scenario }) => scenario);
    const differs = (scenario: string) => pinning.rounds.get(scenario)?.some(({ result }) => result.steps.some(isRed));
    if (!scenarios.some(differs)) continue;
    const before = own.absent;
    own.absent = before.filter((each) => !absences.includes(each) || each.sometimes);
    const pins = pinning.pinsNow();
    const mended = pinning.mendedIn(pinning.tried(pins, scenarios));
    const isBack = ({ scenario, sometimes }: Absence) =>
      !sometimes && mended.some(({ result }) => (scenario ?? result.id) === result.id);
    const back = mended.some((place) => held.has(keyOf(place))) ? [] : absences.filter(isBack);
    own.absent = before.filter((each) => !back.includes(each));
    if (back.length === 0) continue;
    pinning.report.push(`updated  ${id} occurs again`);
    pinning.judgeAgain();
  }
}

/** Says it in the fewest words that the run bears out: of the divergence, of a scenario, or of a step. */
function markAbsent(pinning: Pinning, id: string, missed: readonly StepPin[]): void {
  const { own, options, rounds, run } = pinning;
  const shows = (scenario: string) =>
    rounds.get(scenario)?.some(({ pinAt }) => [...pinAt.values()].some((pin) => pin.id === id));
  const places =
    options.bundled.divergences.find((entry) => entry.id === id)?.seen.map(({ scenario }) => scenario) ?? [];
  if (!places.some(shows) && (isWholeRun(run) || places.every((scenario) => rounds.has(scenario)))) {
    own.absent.push({ id });
    pinning.report.push(`absent   ${id} does not occur on this server`);
    return;
  }
  for (const [scenario, pins] of groupedBy(missed, ({ written }) => written.scenario)) {
    own.absent.push(
      ...(shows(scenario) ? pins.map(({ title }) => ({ id, scenario, step: title })) : [{ id, scenario }]),
    );
    pinning.report.push(`absent   ${id} does not occur in ${scenario}`);
  }
}

export function removeStalePins(pinning: Pinning): void {
  const { own, report, doubt } = pinning;
  if (pinning.results.every(({ stale }) => stale.length === 0)) return;
  const gone: StepPin[] = [];
  for (const [scenario, rounds] of pinning.rounds) {
    const shown = new Set(rounds.flatMap(({ pinAt }) => [...pinAt.values()].map(({ written }) => written)));
    for (const pin of new Map(rounds.flatMap(({ missed }) => missed.map((each) => [each.written, each]))).values()) {
      const { id, title, written, isBundled } = pin;
      if (shown.has(written)) {
        if (isBundled) own.absent.push({ id, scenario, step: title, sometimes: true });
        else written.sometimes = true;
        report.push(`updated  ${id}: ${scenario} differs at "${title}" only sometimes`);
      } else if (isBundled || !doubt) gone.push(pin);
    }
  }
  const [bundled, removed] = [gone.filter(({ isBundled }) => isBundled), gone.filter(({ isBundled }) => !isBundled)];
  for (const [id, pins] of groupedBy(bundled, (pin) => pin.id)) markAbsent(pinning, id, pins);
  for (const { id, title, written } of removed)
    report.push(`removed  ${id}: ${written.scenario} no longer differs at "${title}"`);
  const written = new Set(removed.map((pin) => pin.written));
  for (const entry of own.divergences) entry.seen = entry.seen.filter((pin) => !written.has(pin));
  removeEmptied(pinning, new Set(removed.map(({ id }) => id)));
}

function removeEmptied(pinning: Pinning, ids: ReadonlySet<string>): void {
  const { own, options } = pinning;
  const emptied = new Set(own.divergences.filter((entry) => ids.has(entry.id) && !hasPins(entry)).map(({ id }) => id));
  own.divergences = own.divergences.filter(({ id }) => !emptied.has(id));
  // The bundled entry that one replaced would apply again.
  own.absent.push(...options.bundled.divergences.filter(({ id }) => emptied.has(id)).map(({ id }) => ({ id })));
  pinning.judgeAgain();
}

export interface Withdrawn {
  entry: Divergence;
  written: WrittenChange;
}

const listsTouchedBy = (change: Change, { step }: Pick<Place, "step">) =>
  step.lists.filter(({ expected }) => changed(expected, change) !== expected && appliesAt(change, step.title));

/** Takes out each change that the run shows to be wrong, and nowhere to be right. Another may take its place. */
export function withdrawWrongChanges(pinning: Pinning): Withdrawn[] {
  const places = pinning.results.flatMap(tellingPlaces);
  const red = places.filter(({ step }) => isRed(step));
  const isWrong = (change: Change) => {
    const fits = (list: List) =>
      faultsIn([{ ...list, pinned: changed(list.expected, change) }]) < faultsIn([{ ...list, pinned: undefined }]);
    const isMissed = red.some((place) => listsTouchedBy(change, place).some(({ isNew }) => isNew));
    return isMissed && !places.some((place) => listsTouchedBy(change, place).some(fits));
  };
  const withdrawn = pinning.own.divergences.flatMap((entry) => {
    const wrong = entry.sometimes ? [] : entry.changes.filter((each) => isWrong(parseChange(each)));
    entry.changes = entry.changes.filter((each) => !wrong.includes(each));
    return wrong.map((written) => ({ entry, written }));
  });
  if (withdrawn.length > 0) pinning.judgeAgain();
  return withdrawn;
}

/** A change covers every scenario in which its message is due, so it goes only if all of those were played. */
export function removeChanges(pinning: Pinning, withdrawn: readonly Withdrawn[]): Set<string> {
  const { run, options, report } = pinning;
  const kept = new Set<string>();
  const isSkippedByTheFile = ({ skip }: (typeof run.scenarios)[number]) => skip === "asked" && !run.settings.skip;
  const settled = new Set([...pinning.rounds.keys(), ...run.scenarios.filter(isSkippedByTheFile).map(({ id }) => id)]);
  const unplayed = pinning.doubt || withdrawn.length === 0 ? [] : options.suite().filter(({ id }) => !settled.has(id));
  for (const { entry, written } of withdrawn) {
    const change = parseChange(written);
    const lacking = unplayed.find(({ steps }) => steps.some((step) => listsTouchedBy(change, { step }).length > 0));
    const doubt = pinning.doubt ?? (lacking && `it also covers ${lacking.id}, which this run did not play`);
    const what = `${entry.id}: ${change.expected && textOf(change.expected)}`;
    report.push(
      doubt
        ? `kept     ${what} did not differ in that way, but ${doubt}`
        : `removed  ${what} no longer differs in that way`,
    );
    if (!doubt) continue;
    entry.changes.push(written);
    kept.add(entry.id);
  }
  removeEmptied(pinning, new Set(withdrawn.map(({ entry }) => entry.id)));
  return kept;
}

/** A new change is idle if each list that it mends came to be pinned step by step as well. */
export function removeIdleChanges(pinning: Pinning, earlier: ReadonlySet<WrittenChange>): void {
  const relied = new Set(
    [...pinning.rounds.values()].flat().flatMap((each) => each.relied.map(({ written }) => written)),
  );
  const isIdle = (change: WrittenChange) => !earlier.has(change) && !relied.has(change);
  // One that took the place of the user's own stays, or that entry could go on the evidence of any run.
  const entries = pinning.own.divergences.filter(({ reason, changes }) => reason === "" && changes.some(isIdle));
  for (const entry of entries) entry.changes = entry.changes.filter((change) => !isIdle(change));
  if (entries.length > 0) removeEmptied(pinning, new Set(entries.map(({ id }) => id)));
}

/** They excuse nothing. They go once a whole run is green without them. */
export function removeWidenedChanges(pinning: Pinning): void {
  if (pinning.doubt || !isWholeRun(pinning.run) || !pinning.isGreen) return;
  const entries = pinning.own.divergences.filter(({ changes }) => changes.some(countLineIn));
  for (const entry of entries) {
    for (const line of entry.changes.flatMap((each) => countLineIn(each) ?? []))
      pinning.report.push(`removed  ${entry.id}: "${line}" excused nothing`);
    entry.changes = entry.changes.filter((each) => !countLineIn(each));
  }
  if (entries.length > 0) removeEmptied(pinning, new Set(entries.map(({ id }) => id)));
}

import { existsSync, lstatSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { editOf } from "../assert/judge/edits.js";
import { rowsAt } from "../assert/judge/effects.js";
import { groupedBy } from "../assert/judge/findings.js";
import { UserError } from "../errors.js";
import { earlierRunIn } from "../record/earlier-run.js";
import { type ScenarioResult, wasPlayed } from "../record/results.js";
import { labelOf, RUN_FILE, type Run, WHOLE_RUN, withOwnFindings } from "../record/run.js";
import { removeFrom } from "../record/run-files.js";
import { SavedRun } from "../record/saved-run.js";

export interface Baseline {
  /** Each scenario as the latest run to play it had it. All else is the latest of those runs. */
  run?: Run;
  path?: string;
  /** The scenarios that were played by the latest run to get to them. */
  playedLastTime: Set<string>;
}

/** A folder that is damaged, or is no run, is passed over. */
function readable<T>(read: () => T): T[] {
  try {
    return [read()];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** The latest first. */
export const runsIn = (history: string) =>
  (existsSync(history) ? readdirSync(history) : [])
    .flatMap((name) => readable(() => SavedRun.open(join(history, name))))
    .sort((a, b) => Date.parse(b.run.startedAt) - Date.parse(a.run.startedAt));

export function baselineIn(runs: readonly SavedRun[], ids: readonly string[]): Baseline {
  const byId = new Map(runs.map((saved) => [saved, groupedBy(saved.run.scenarios, ({ id }) => id)]));
  const baseline: Baseline = { playedLastTime: new Set() };
  for (const id of ids) {
    const roundsIn = (saved: SavedRun) =>
      byId
        .get(saved)
        ?.get(id)
        ?.filter(({ verdict }) => verdict !== "not-run") ?? [];
    if (
      runs
        .map(roundsIn)
        .find((rounds) => rounds.length > 0)
        ?.some(wasPlayed)
    )
      baseline.playedLastTime.add(id);
    for (const saved of runs) {
      const results = roundsIn(saved)
        .filter(wasPlayed)
        .flatMap((summary) => readable(() => saved.result(summary)));
      if (results.length === 0) continue;
      const { scenarios = [], startedAt = "0" } = baseline.run ?? {};
      const isLatest = !baseline.run || Date.parse(saved.run.startedAt) > Date.parse(startedAt);
      baseline.run = { ...(isLatest ? saved.run : (baseline.run as Run)), scenarios: [...scenarios, ...results] };
      if (isLatest) baseline.path = saved.path;
      break;
    }
  }
  return baseline;
}

const newEditsIn = ({ steps }: ScenarioResult) =>
  new Set(steps.filter(({ outcome }) => outcome === "new").flatMap((step) => rowsAt(step).map(editOf)));

/** Each run carries these dates forward, so they outlast the runs that are deleted. */
export function firstSeenIn(run: Run, earlier: readonly SavedRun[]): NonNullable<Run["firstSeen"]> {
  const sightings = withOwnFindings(run).flatMap((result) =>
    [...newEditsIn(result)].map((edit) => ({ scenario: labelOf(result), edit, at: run.startedAt })),
  );
  const byScenario = groupedBy(sightings, ({ scenario }) => scenario);
  const stepsIn = (saved: SavedRun) => [
    ...saved.run.scenarios
      .filter((each) => each.verdict === "new-divergence" && byScenario.has(labelOf(each)))
      .flatMap((each) => readable(() => saved.result(each))),
    ...(byScenario.has(WHOLE_RUN) ? withOwnFindings({ ...saved.run, scenarios: [] }) : []),
  ];
  const datesIn = (saved: SavedRun) =>
    saved.run.firstSeen ??
    stepsIn(saved).flatMap((result) =>
      [...newEditsIn(result)].map((edit) => ({ scenario: labelOf(result), edit, at: saved.run.startedAt })),
    );
  for (const { scenario, edit, at } of earlier.flatMap(datesIn)) {
    const sighting = byScenario.get(scenario)?.find((each) => each.edit === edit);
    if (sighting && Date.parse(at) < Date.parse(sighting.at)) sighting.at = at;
  }
  return sightings;
}

/** The name that the suite gives a run's folder. A run that the user has renamed, zipped or linked is the user's. */
const NIGHTLY = /^\d{4}-\d\d-\d\dT\d{6}Z(-\d+)?$/;

/** Deletes the files that the older runs wrote, and returns the folders that stay because they hold others. */
export function keepLatest(history: string, count: number, tonight: string): string[] {
  const nightly = runsIn(history).filter(({ path }) => NIGHTLY.test(basename(path)) && lstatSync(path).isDirectory());
  return nightly
    .filter(({ path }) => basename(path) !== basename(tonight))
    .slice(count - 1)
    .flatMap(({ path, run }) => {
      earlierRunIn(path, run)?.remove();
      removeFrom(history, [`${basename(path)}/${RUN_FILE}`]);
      return existsSync(path) ? [path] : [];
    });
}

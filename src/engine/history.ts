import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.js";
import { wasPlayed } from "../record/results.js";
import type { Run } from "../record/run.js";
import { SavedRun } from "../record/saved-run.js";

export interface Baseline {
  /** Each scenario as the latest run to play it had it. All else is the latest of those runs. */
  run?: Run;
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

export function baselineIn(history: string, ids: readonly string[]): Baseline {
  const runs = (existsSync(history) ? readdirSync(history) : [])
    .flatMap((name) => readable(() => SavedRun.open(join(history, name))))
    .sort((a, b) => Date.parse(b.run.startedAt) - Date.parse(a.run.startedAt));
  const baseline: Baseline = { playedLastTime: new Set() };
  for (const id of ids) {
    const roundsIn = ({ run }: SavedRun) =>
      run.scenarios.filter((each) => each.id === id && each.verdict !== "not-run");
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
      break;
    }
  }
  return baseline;
}

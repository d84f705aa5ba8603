import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { expectationsFor, loadScenarios, select } from "../src/cli/selection.js";
import { playSuite } from "../src/engine/suite.js";
import type { ScenarioResult } from "../src/record/results.js";
import type { Run } from "../src/record/run.js";
import { SavedRun } from "../src/record/saved-run.js";
import { compareRuns } from "../src/report/diff/compare.js";
import { DIFF_FORMATS } from "../src/report/diff/formats.js";
import { listed, seconds } from "../src/report/facts/wording.js";
import type { Scenario } from "../src/script/scenario.js";
import { runSuite } from "./child-run.js";
import { startRelay } from "./relay.js";
import { report } from "./tool.js";

// Conditions that must change no verdict.

export interface Soak {
  build: string;
  /** A new place for a run folder. */
  folder(): string;
  /** An undisturbed run, which every other is compared with. */
  baseline(): Promise<Run>;
}

const [CALM_RUNS, BUSY_RUNS] = [20, 10];
export const WEATHER = { share: 0.05, latencyMs: 100, seed: 1 };

export async function playBuild({ build, folder }: Pick<Soak, "build" | "folder">): Promise<Run> {
  const out = folder();
  await runSuite(out, ["--build", build]);
  return SavedRun.open(out).whole();
}

/** A defect that is pinned as coming and going may do either. */
const verdictOf = (result?: ScenarioResult) =>
  result?.verdict === "conforms" && result.notThisTime ? "known-divergence" : result?.verdict;

/** Says what differs, if anything does. What a running server skips is left out. */
export function isAlike(baseline: Run, run: Run): boolean {
  const others = run.scenarios.filter(
    (result) =>
      result.verdict !== "skipped" &&
      verdictOf(result) !== verdictOf(baseline.scenarios.find(({ id }) => id === result.id)),
  );
  const diff = compareRuns(baseline, run);
  if (others.length === 0 && diff.answer === "same" && run.complete) return true;
  console.log(
    [run.problem ?? "", listed(others.map(({ id, verdict }) => `${id}: ${verdict}`)), DIFF_FORMATS.text(diff)].join(
      "\n",
    ),
  );
  return false;
}

const retriesIn = (runs: Run[]) => runs.flatMap(({ scenarios }) => scenarios.flatMap(({ retries }) => retries)).length;

async function inARow(soak: Soak, count: number, what: string): Promise<void> {
  const baseline = await soak.baseline();
  const runs: Run[] = [];
  for (let played = 0; played < count; played++) runs.push(await playBuild(soak));
  const alike = runs.filter((run) => isAlike(baseline, run)).length;
  const slowest = seconds(Math.max(...runs.map(({ ms }) => ms)));
  report(alike === count, `${what}: ${alike} of ${count} alike, ${retriesIn(runs)} retries, slowest ${slowest}`);
}

/** These have less than half a second for two round trips, so with latency they rightly end as not run. */
const racesTheClock = ({ crashes, case: generated }: Scenario) => crashes || (generated?.moves.length ?? 0) > 1;

async function throughARelay(soak: Soak, what: string, weather: typeof WEATHER, isWanted: (each: Scenario) => unknown) {
  const whole = await soak.baseline();
  const all = await loadScenarios();
  const { pins } = expectationsFor(all);
  const scenarios = select(all, [], {}, pins).filter(isWanted);
  let relay: Awaited<ReturnType<typeof startRelay>> | undefined;
  const via = async ({ port }: { port: number }) => {
    relay = await startRelay(port, weather);
    return relay.port;
  };
  const { run } = await playSuite({
    choice: { kind: "build", build: soak.build, via },
    scenarios,
    pins,
    out: soak.folder(),
    signal: new AbortController().signal,
  });
  relay?.close();
  const { datagrams, lost, doubled, delayed } = relay?.counts ?? {};
  const counts = `of ${datagrams} datagrams, ${lost} lost, ${doubled} doubled, ${delayed} delayed`;
  const played = `${scenarios.length} scenarios, ${retriesIn([run])} retries, ${seconds(run.ms)}`;
  report(isAlike(whole, run), `${what} (${counts}): ${played}`);
}

export const CONDITIONS = {
  calm: (soak: Soak) => inARow(soak, CALM_RUNS, "runs in a row"),

  async busy(soak: Soak): Promise<void> {
    await soak.baseline();
    const spin = "const parent = process.ppid; while (process.ppid === parent);";
    const burners = Array.from({ length: availableParallelism() }, () => spawn(process.execPath, ["-e", spin]));
    await inARow(soak, BUSY_RUNS, "runs with every core kept busy");
    for (const burner of burners) burner.kill();
  },

  async relay(soak: Soak): Promise<void> {
    await throughARelay(soak, "bad network", WEATHER, (each) => !racesTheClock(each));
    await throughARelay(soak, "pairs and kills on a bad network", { ...WEATHER, latencyMs: 0 }, racesTheClock);
  },

  async twins(soak: Soak): Promise<void> {
    const baseline = await soak.baseline();
    const runs = await Promise.all([playBuild(soak), playBuild(soak)]);
    report(
      runs.every((run) => isAlike(baseline, run)),
      `two runs at once: ${runs.map(({ ms }) => seconds(ms)).join(" and ")}`,
    );
  },
};

import type { Divergence } from "../assert/divergences.js";
import { type ScenarioResult, scenarioResult } from "../assert/results.js";
import { messageOf } from "../errors.js";
import { SUITE_VERSION } from "../files.js";
import { runJobs } from "../harness/runner.js";
import type { Scenario } from "../harness/scenario.js";
import type { Target } from "../harness/target.js";
import { NOT_REACHED, RUN_FORMAT, type Run } from "../report/run.js";
import { RunFolder } from "../report/run-folder.js";
import { nameOf, openTarget, type TargetChoice } from "./target-choice.js";

export interface SuitePlan {
  choice: TargetChoice;
  scenarios: readonly Scenario[];
  divergences: readonly Divergence[];
  out: string;
  signal: AbortSignal;
  settings?: Run["settings"];
  repeat?: number;
  concurrency?: number;
  onStart?(target: Target): void;
  onResult?(result: ScenarioResult, done: number, total: number): void;
}

/** Opens the target, plays the scenarios and fills the run folder. What ends the run early becomes its `problem`. */
export async function playSuite(plan: SuitePlan): Promise<Run> {
  const { choice, divergences, signal, concurrency, repeat = 1 } = plan;
  const startedAt = performance.now();
  const jobs = Array.from({ length: repeat }, (_, index) =>
    plan.scenarios.map((scenario) => ({ scenario, round: index + 1 })),
  ).flat();
  const run: Run = {
    format: RUN_FORMAT,
    complete: false,
    suiteVersion: SUITE_VERSION,
    startedAt: new Date().toISOString(),
    ms: 0,
    target: { kind: choice.kind, name: nameOf(choice) },
    settings: plan.settings ?? {},
    divergences: divergences.map(({ seen: _, ...entry }) => entry),
    scenarios: jobs.map(({ scenario: { id, claims }, round }) =>
      scenarioResult.parse({ id, claims, round, ms: 0, verdict: "not-run", reason: NOT_REACHED }),
    ),
  };
  const folder = new RunFolder(plan.out, run);
  let target: Target | undefined;
  let serverLog: string | undefined;
  let done = 0;
  try {
    target = await openTarget(choice, signal);
    run.target = target.info;
    plan.onStart?.(target);
    run.problem = await runJobs(target, jobs, {
      divergences,
      concurrency,
      signal,
      onOutcome(outcome) {
        folder.add(outcome);
        plan.onResult?.(outcome.result, ++done, jobs.length);
      },
    });
    serverLog = target.serverLog?.();
  } catch (error) {
    run.problem = messageOf(error);
  }
  await target?.close().catch((error) => {
    run.problem ??= messageOf(error);
  });
  run.complete = run.problem === undefined;
  run.ms = Math.round(performance.now() - startedAt);
  folder.finish(serverLog);
  return run;
}

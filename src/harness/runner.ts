import pLimit from "p-limit";
import type { Divergence } from "../assert/divergences.js";
import { messageOf } from "../errors.js";
import { type Outcome, play } from "./play.js";
import { QUICK_SECONDS, type Scenario } from "./scenario.js";
import type { Target } from "./target.js";

export interface Job {
  scenario: Scenario;
  round: number;
}

export interface RunnerOptions {
  divergences: readonly Divergence[];
  concurrency?: number;
  signal: AbortSignal;
  onOutcome(outcome: Outcome): void;
}

/** Plays the jobs, and returns why it stopped early, if it did. Those that were cut short report nothing. */
export async function runJobs(target: Target, jobs: readonly Job[], options: RunnerOptions) {
  const { divergences, concurrency = Infinity, onOutcome } = options;
  const stop = new AbortController();
  const signal = AbortSignal.any([options.signal, stop.signal]);
  const limit = pLimit(Math.min(concurrency, target.capacity));
  const run = ({ scenario, round }: Job) =>
    limit(async () => {
      if (signal.aborted) return;
      const outcome = await play(scenario, target, { divergences, round, signal });
      if (outcome.lost) stop.abort(outcome.lost);
      if (!signal.aborted || outcome.result.verdict !== "not-run") onOutcome(outcome);
    }).catch((error) => stop.abort(error));

  // The longest timers start first, so that all the rest is played while they run.
  const untimed = jobs.filter(({ scenario }) => !scenario.isTimed).sort((a, b) => b.scenario.waits - a.scenario.waits);
  const waiting = untimed.filter(({ scenario }) => scenario.waits > QUICK_SECONDS).map(run);
  await Promise.all(untimed.filter(({ scenario }) => scenario.waits <= QUICK_SECONDS).map(run));
  await Promise.all([...waiting, ...jobs.filter(({ scenario }) => scenario.isTimed).map(run)]);
  return signal.aborted ? messageOf(signal.reason) : undefined;
}

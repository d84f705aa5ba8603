import pLimit from "p-limit";
import type { Pins } from "../assert/pins/pins.js";
import { messageOf } from "../errors.js";
import { QUICK_SECONDS, type Scenario } from "../script/scenario.js";
import type { Target } from "../targets/target.js";
import { type Played, play } from "./play.js";

export interface Job {
  scenario: Scenario;
  round: number;
}

export interface RunnerOptions {
  pins: Pins;
  concurrency?: number;
  signal: AbortSignal;
  onPlayed(played: Played): void;
}

/** Plays the jobs, and returns why it stopped early, if it did. Those that were cut short report nothing. */
export async function runJobs(target: Target, jobs: readonly Job[], options: RunnerOptions) {
  const { pins, concurrency = Infinity, onPlayed } = options;
  const stop = new AbortController();
  const signal = AbortSignal.any([options.signal, stop.signal]);
  const limit = pLimit(Math.min(concurrency, target.capacity));
  const run = ({ scenario, round }: Job) =>
    limit(async () => {
      if (signal.aborted) return;
      const played = await play(scenario, target, { pins, round, signal });
      if (played.lost) stop.abort(played.lost);
      if (!signal.aborted || played.result.verdict !== "not-run") onPlayed(played);
    }).catch((error) => stop.abort(error));
  const start = (isDue: (scenario: Scenario) => boolean | undefined) =>
    jobs
      .filter(({ scenario }) => isDue(scenario))
      .sort((a, b) => b.scenario.waits - a.scenario.waits)
      .map(run);

  // A kill waits for all that is being played, and ACE's periodic saves would hide what it is to show. So the scenarios
  // with a kill come first, on a new server. The rest begin with the last kill, longest timers first.
  const crashing = start(({ crashes }) => crashes);
  const lastKill = crashing.length <= limit.concurrency ? (target.nextKill?.() ?? []) : [];
  await Promise.race([Promise.all(crashing), lastKill].flat());
  const isOrdinary = ({ isTimed, crashes }: Scenario) => !isTimed && !crashes;
  const long = start((each) => isOrdinary(each) && each.waits > QUICK_SECONDS);
  await Promise.all(start((each) => isOrdinary(each) && each.waits <= QUICK_SECONDS));
  await Promise.all([...long, ...crashing, ...start(({ isTimed, crashes }) => isTimed && !crashes)]);
  return signal.aborted ? messageOf(signal.reason) : undefined;
}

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
  onBegun?(job: Job): void;
  onPlayed(played: Played): void;
}

/** ACE saves each landblock and each player every five minutes, which would hide what a kill is to show. */
const KILL_WITHIN_MS = 60_000;

/** Plays the jobs, and returns why it stopped early, if it did. Those that were cut short report nothing. */
export async function runJobs(target: Target, jobs: readonly Job[], options: RunnerOptions) {
  const { pins, concurrency = Infinity, onPlayed } = options;
  const stop = new AbortController();
  const signal = AbortSignal.any([options.signal, stop.signal]);
  const limit = pLimit(Math.min(concurrency, target.capacity));
  const rush = new Set<Promise<Played>>();
  const run = async (job: Job) => {
    const { scenario, round } = job;
    if (signal.aborted) return;
    options.onBegun?.(job);
    const calm = scenario.isTimed ? Promise.allSettled(rush) : undefined;
    const playing = play(scenario, target, { pins, round, signal, calm });
    if (!scenario.crashes && scenario.waits <= QUICK_SECONDS) rush.add(playing);
    const played = await playing.finally(() => rush.delete(playing));
    if (played.lost) stop.abort(played.lost);
    if (!signal.aborted || played.result.verdict !== "not-run") onPlayed(played);
  };
  const start = (isDue: (scenario: Scenario) => boolean | undefined, enqueue: (job: Job) => Promise<void>) =>
    jobs
      .filter(({ scenario }) => isDue(scenario))
      .sort((a, b) => b.scenario.waits - a.scenario.waits)
      .map((job) => enqueue(job).catch((error) => stop.abort(error)));

  const crashing = start(
    ({ crashes }) => crashes,
    (job) => limit(run, job),
  );
  const theKill = crashing.length <= limit.concurrency ? (target.nextKill?.() ?? []) : [];
  const lastKill = Promise.race([Promise.all(crashing), theKill].flat());
  // A kill waits for all that is being played. So the others play before it only if they have room and end in time.
  const hasRoom = crashing.length <= limit.concurrency / 2;
  let deadline = hasRoom ? performance.now() + KILL_WITHIN_MS : 0;
  void lastKill.then(() => (deadline = Infinity));
  async function aroundTheKill(job: Job): Promise<void> {
    const isInTime = () => performance.now() + job.scenario.waits * 1000 <= deadline;
    const wasPlayed = await limit(() => isInTime() && run(job).then(() => true));
    if (!wasPlayed) await lastKill.then(() => limit(run, job));
  }
  await Promise.all([
    ...crashing,
    ...start(({ isTimed, crashes }) => !isTimed && !crashes, aroundTheKill),
    ...start(({ isTimed, crashes }) => isTimed && !crashes, aroundTheKill),
  ]);
  return signal.aborted ? messageOf(signal.reason) : undefined;
}

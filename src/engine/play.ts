import { accountFor } from "../assert/judge/account.js";
import type { Pins } from "../assert/pins/pins.js";
import { type Judgement, judge, ZEROED } from "../assert/pins/verdict.js";
import { NoAnswer } from "../bot/bot.js";
import { NoSuchWeenie } from "../bot/commands.js";
import { ServerLost } from "../bot/link.js";
import { messageOf } from "../errors.js";
import type { PlayRecord } from "../record/record.js";
import { type ScenarioResult, scenarioResult } from "../record/results.js";
import { Actor } from "../script/actor.js";
import { type Performance, perform } from "../script/perform.js";
import type { Scenario } from "../script/scenario.js";
import { Scene } from "../script/scene.js";
import { recordOf } from "../script/scene-record.js";
import { NotRecorded } from "../targets/replay.js";
import { Disturbed, type Seats, Skipped, type Target, type Traces } from "../targets/target.js";
import { placeIn } from "./user-scenarios.js";

const MAX_ATTEMPTS = 8;

export interface PlayOptions {
  pins: Pins;
  round?: number;
  signal?: AbortSignal;
  /** The players take their seats at once, and wait for this before they begin. */
  calm?: Promise<unknown>;
}

export interface Played {
  result: ScenarioResult;
  record?: PlayRecord;
  /** For the log, which is read when the run is over. */
  traces?: Traces;
  /** Set when no other scenario would fare better. */
  lost?: ServerLost;
}

export const unplayed = (
  { id, claims, case: generated }: Scenario,
  round: number,
  ending: NonNullable<ScenarioResult["ending"]>,
): ScenarioResult => {
  const verdict = ending.skip ? "skipped" : "not-run";
  return scenarioResult.parse({
    id,
    claims,
    ...(generated && { case: generated }),
    round,
    ms: 0,
    verdict,
    ending,
    ...ending,
  });
};

function endingOf(problem: unknown, { file }: Scenario): NonNullable<ScenarioResult["ending"]> {
  const reason = messageOf(problem);
  if (problem instanceof Skipped) return { reason, skip: problem.kind };
  if (problem instanceof NoSuchWeenie) return { reason, skip: "missing-weenie" };
  const isTheTargets = [NoAnswer, ServerLost, NotRecorded].some((kind) => problem instanceof kind);
  if (isTheTargets || !file) return { reason };
  return { reason: `A mistake in the scenario, at ${placeIn(file, problem)}: ${reason}` };
}

async function attempt(scenario: Scenario, target: Pick<Target, "seat">, options: PlayOptions, traces: Traces) {
  const { pins, round = 1, signal } = options;
  let seats: Seats;
  try {
    seats = await target.seat(scenario);
  } catch (error) {
    const played: Played = { result: unplayed(scenario, round, endingOf(error, { ...scenario, file: undefined })) };
    return { played: { ...played, lost: error instanceof ServerLost ? error : undefined } };
  }
  const scene = new Scene(seats, (...place) => new Actor(...place), signal);
  await options.calm;
  const startedAt = performance.now();
  let shown: Performance | undefined;
  let problem: unknown;
  try {
    shown = await perform(scenario, scene);
  } catch (error) {
    problem = error ?? "The scenario threw nothing but a failure.";
  }
  const ms = Math.round(performance.now() - startedAt);
  const record = recordOf(scene, shown?.ledger);
  for (const { view, received } of seats.bots) {
    traces.names.push(view.name);
    traces.players.push(view.guid);
    for (const { message } of received) if (message.name === "CreateObject") traces.objects.push(message.body.object);
  }
  let lost = problem instanceof ServerLost && !seats.isServerThere?.() ? problem : undefined;
  await seats.release(shown !== undefined && !shown.blocked).catch((error: unknown) => {
    lost ??= new ServerLost(messageOf(error));
  });

  const { steps, descriptions } = accountFor(record);
  const sawZeroed = record.players.some(({ transcript }) => transcript.some(({ name }) => name === "Zeroed"));
  const ending = shown
    ? shown.blocked && { reason: shown.blocked.message }
    : endingOf(problem, signal?.aborted ? { ...scenario, file: undefined } : scenario);
  const base = {
    ...unplayed(scenario, round, { reason: "" }),
    ms,
    steps,
    descriptions,
    ending,
    notes: sawZeroed ? [ZEROED] : [],
  };
  const { doubt, ...result }: Judgement = judge(base, pins);
  // Set-up that waits for a broadcast cannot tell that it came as zeros.
  const mayBeZeroed = sawZeroed && problem instanceof NoAnswer && result.verdict === "not-run";
  const played: Played = { result, record, traces, lost };
  const disturbance = problem instanceof Disturbed && result.verdict === "skipped" ? problem.message : undefined;
  // A reworded text must not keep a race from being played at its moment.
  const missed = result.effect === "says" ? result.steps.find((step) => step.missed)?.missed : undefined;
  return {
    played,
    retry: scene.isLive ? (doubt ?? missed ?? disturbance ?? (mayBeZeroed ? ZEROED : undefined)) : undefined,
  };
}

/** An attempt that missed its moment is made again, but never one that has shown harm. No new divergence is dropped. */
export async function play(
  scenario: Scenario,
  target: Pick<Target, "seat" | "stored" | "storedInBrief">,
  options: PlayOptions,
): Promise<Played> {
  const stored = target.stored?.get(scenario.id)?.() ?? target.storedInBrief?.(scenario.id);
  if (stored) {
    const { doubt: _, ...result } = judge({ ...stored, round: options.round ?? 1 }, options.pins);
    return { result };
  }
  const retries: string[] = [];
  const traces: Traces = { id: scenario.id, names: [], players: [], objects: [] };
  let differing: Played | undefined;
  for (;;) {
    const { played, retry } = await attempt(scenario, target, options, traces);
    played.result.retries = retries;
    if (played.result.verdict === "new-divergence") differing = played;
    if (!retry || played.lost || retries.length + 1 === MAX_ATTEMPTS)
      return { ...(differing ?? played), lost: played.lost };
    retries.push(retry);
  }
}

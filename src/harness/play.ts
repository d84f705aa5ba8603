import type { Divergence } from "../assert/divergences.js";
import type { ScenarioResult } from "../assert/results.js";
import { to } from "../assert/sequences.js";
import { judge } from "../assert/verdict.js";
import { NoAnswer } from "../bot/bot.js";
import { NoSuchWeenie } from "../bot/commands.js";
import { ServerLost } from "../bot/link.js";
import { messageOf } from "../errors.js";
import { type Played, transcriptOf } from "../report/transcript.js";
import { givenIn } from "./given.js";
import { takeCensus } from "./questions.js";
import type { Scenario, Stage } from "./scenario.js";
import { Scene, ZEROED } from "./scene.js";
import { type Cast, Missed, Skipped, type Target } from "./target.js";

const MAX_ATTEMPTS = 8;
/** Six of the server's ticks, for whatever a later ACE may defer without a sign. */
const GRACE_SECONDS = 0.1;

export interface PlayOptions {
  divergences: readonly Divergence[];
  round?: number;
  signal?: AbortSignal;
}

export interface Outcome extends Played {
  /** Set when no other scenario would fare better. */
  lost?: ServerLost;
}

async function act(scenario: Scenario, scene: Scene): Promise<void> {
  const given = givenIn(scene);
  const seated = (seat: number) => {
    const actor = scene.actors[seat];
    if (!actor) throw new Error("A scenario with carol needs the option { players: 3 }.");
    return actor;
  };
  const stage: Stage = {
    alice: seated(0),
    bob: seated(1),
    get carol() {
      return seated(2);
    },
    given,
    step: (move, expected) => scene.step(move, expected),
  };
  await scenario.body(stage);
  if (!scene.steps.some(({ isJudged }) => isJudged)) throw new Error("The scenario has no step, so it checks nothing.");

  await given.loggedInAgain();
  await scene.step({ title: "nothing more arrives", parts: [], lasts: GRACE_SECONDS }, to(scene.actors));
  await given.tradesClosed();
  await takeCensus(scene);
  await given.fixturesRemoved();
  await scene.settle();
}

async function attempt(
  scenario: Scenario,
  target: Pick<Target, "cast">,
  { divergences, round = 1, signal }: PlayOptions,
) {
  let cast: Cast | undefined;
  let scene: Scene | undefined;
  let problem: unknown;
  let startedAt: number | undefined;
  try {
    cast = await target.cast(scenario);
    startedAt = performance.now();
    scene = new Scene(cast, signal);
    await act(scenario, scene);
  } catch (error) {
    problem = error ?? "The scenario threw nothing but a failure.";
  }
  const ms = startedAt === undefined ? 0 : Math.round(performance.now() - startedAt);
  const sawZeroed = cast?.bots.some((bot) => bot.since(0, "Zeroed").length > 0);
  if (sawZeroed && problem instanceof NoAnswer) problem = new Missed(ZEROED);
  const judgement = judge(scenario.id, scene?.steps ?? [], divergences, problem === undefined);
  const isSkipped = judgement.verdict === "not-run" && (problem instanceof Skipped || problem instanceof NoSuchWeenie);
  const result: ScenarioResult = {
    id: scenario.id,
    claims: scenario.claims,
    ms,
    round,
    ...judgement,
    verdict: isSkipped ? "skipped" : judgement.verdict,
    reason: problem === undefined ? undefined : messageOf(problem),
    retries: [],
    notes: sawZeroed ? [ZEROED] : [],
    descriptions: scene?.describer.firstDescriptions ?? [],
  };
  const captures = cast?.captures() ?? [];
  const players = (scene?.actors ?? []).map(({ role, bot, seat }) => ({
    role,
    transcript: transcriptOf(bot),
    capture: captures[seat],
  }));
  const outcome: Outcome = { result, players, start: scene && { spot: scene.spot, views: scene.start } };
  if (problem instanceof ServerLost) outcome.lost = problem;
  try {
    await cast?.release(problem === undefined);
  } catch (error) {
    outcome.lost ??= new ServerLost(messageOf(error));
  }
  const isLive = cast?.bots.every(({ link }) => link.isLive);
  return { outcome, isWorthRetrying: problem instanceof Missed && isLive && result.verdict === "not-run" };
}

/** An attempt that missed its moment is made again, but never one that has shown a new divergence. */
export async function play(scenario: Scenario, target: Pick<Target, "cast">, options: PlayOptions): Promise<Outcome> {
  const retries: string[] = [];
  for (;;) {
    const { outcome, isWorthRetrying } = await attempt(scenario, target, options);
    outcome.result.retries = retries;
    if (!isWorthRetrying || outcome.lost || retries.length + 1 === MAX_ATTEMPTS) return outcome;
    retries.push(String(outcome.result.reason));
  }
}

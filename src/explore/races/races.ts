import pLimit from "p-limit";
import { rowsAt } from "../../assert/judge/effects.js";
import { logStep } from "../../assert/judge/evidence.js";
import type { Pins } from "../../assert/pins/pins.js";
import { judgeFindings } from "../../assert/pins/verdict.js";
import { burst, ownRows } from "../../cases/burst.js";
import { play } from "../../engine/play.js";
import { TABLE } from "../../moves/table.js";
import type { ScenarioResult } from "../../record/results.js";
import { errorsIn } from "../../sandbox/log.js";
import type { Target } from "../../targets/target.js";
import type { ExploreOptions } from "../explore.js";
import { type Line, scenarioOf, sourceOf } from "../phrases.js";
import { shrink } from "../shrink.js";
import { type Act, gameAt, gamesWithAKill, type Venue } from "./games.js";
import { Steering } from "./steering.js";

const REPLAYS = 8;
const PROGRESS_EVERY = 2000;

export interface RaceOptions extends ExploreOptions {
  pins: Pins;
}

interface Finding {
  game: Act[];
  result: ScenarioResult;
}

export interface Races {
  actions: number;
  /** Why games could not be played. */
  problems: string[];
  /** The errors in the sandbox's log. */
  logged: string[];
  finding?: Finding & { source: string; replays: number; repeats: number };
}

const burstsIn = (game: readonly Act[]) =>
  [...new Set(game.map((act) => act.burst))].map((number) => game.filter((act) => act.burst === number));

export function linesOf(game: readonly Act[]): Line[] {
  return burstsIn(game).map((acts) => {
    const [moves, options] = [acts.map(({ move }) => move), acts[0]?.options];
    const listed = moves.map((move) => `    ${JSON.stringify(move)},\n`).join("");
    const source = `burst({ alice, bob, given }, [\n${listed}  ], ${JSON.stringify(options)})`;
    return { phrase: { source, imports: ["burst"], value: (stage) => burst(stage, moves, options) } };
  });
}

export const optionsOf = (game: readonly Act[]) => ({
  racesAStoop: true,
  crashes: game.some(({ options }) => options.kill) || undefined,
});

/** The name of the first line that is new, such as `Doubled`. */
const symptomOf = ({ steps }: ScenarioResult) =>
  steps
    .filter(({ outcome }) => outcome === "new")
    .flatMap(rowsAt)
    .map(({ expected, received }) => (received ?? expected)?.name)[0];

async function playRaces(target: Target, options: RaceOptions): Promise<Races> {
  const { seed, signal, say, pins, concurrency = Infinity } = options;
  const id = `explored/race-${seed}`;
  const table = [...TABLE, ...ownRows];
  const venue: Venue = { table, steering: new Steering(table, pins), isSandbox: target.info.kind === "build" };
  const kills = gamesWithAKill(options.actions, venue);
  say(`Races begin, ${kills || "none"} of them with a kill.`);
  const limit = pLimit(Math.min(concurrency, target.capacity));
  const races: Races = { actions: 0, problems: [], logged: [] };

  async function trial(game: Act[]): Promise<ScenarioResult> {
    signal.throwIfAborted();
    // A game that was printed earlier may be pinned under this very id.
    const scenario = scenarioOf(id, optionsOf(game), linesOf(game));
    const { result, lost } = await play(scenario, target, { pins: { ...pins, stepsIn: new Map() }, signal });
    if (lost) throw lost;
    return result;
  }

  const findings: Finding[] = [];
  async function search(game: Act[], index: number): Promise<void> {
    if (findings.length > 0) return;
    const result = await trial(game);
    if (result.verdict === "not-run" || result.verdict === "skipped") {
      races.problems.push(String(result.reason));
      return;
    }
    if (result.verdict === "new-divergence" && findings.push({ game, result }) === 1)
      say(`Game ${index + 1} shows something new.`);
    races.actions += game.length;
    if (races.actions % PROGRESS_EVERY < game.length) say(`${races.actions} actions played`);
  }
  const searches: Promise<void>[] = [];
  for (let [index, left] = [0, options.actions]; left > 0 && findings.length === 0; index++) {
    if (index === kills) await Promise.all(searches.splice(0));
    const game = gameAt(seed, index, left, venue, index < kills || undefined);
    left -= game.length;
    if (game.length > 0) searches.push(limit(search, game, index));
    else if (index >= kills) break;
  }
  await Promise.all(searches);
  const log = logStep({ logged: errorsIn(target.readLog?.() ?? "").errors, stored: [] });
  races.logged = judgeFindings([log], pins)[0]?.outcome === "new" ? (log.excerpts ?? []) : [];

  const [first] = findings.sort((a, b) => a.game.length - b.game.length);
  if (!first) return races;
  say(`Shrinking a game of ${first.game.length} actions.`);
  const [symptom, shown] = [symptomOf(first.result), new Map([[first.game, first]])];
  async function fails(game: Act[]): Promise<Act[] | undefined> {
    const result = await limit(trial, game);
    if (symptomOf(result) !== symptom) return undefined;
    shown.set(game, { game, result });
    return game;
  }
  // Each burst has objects of its own, so most often one of them alone will do.
  const [alone] = (await Promise.all(burstsIn(first.game).map(fails))).filter((game) => game !== undefined);
  const game = await shrink(alone ?? first.game, fails, { isThorough: false });
  const repeats = (await Promise.all(Array.from({ length: REPLAYS }, () => fails(game)))).filter(Boolean).length;
  const source = sourceOf(id, optionsOf(game), linesOf(game));
  return { ...races, finding: { ...(shown.get(game) ?? first), source, replays: REPLAYS, repeats } };
}

/** Whatever ends the search also calls off the games that are still waiting. */
export function exploreRaces(target: Target, options: RaceOptions): Promise<Races> {
  const over = new AbortController();
  const signal = AbortSignal.any([options.signal, over.signal]);
  return playRaces(target, { ...options, signal }).finally(() => over.abort());
}

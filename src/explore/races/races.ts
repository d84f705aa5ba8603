import pLimit from "p-limit";
import { rowsAt } from "../../assert/judge/effects.js";
import { logStep } from "../../assert/judge/evidence.js";
import type { Pins } from "../../assert/pins/pins.js";
import { judgeFindings } from "../../assert/pins/verdict.js";
import { type BurstMove, burst, ownRows } from "../../cases/burst.js";
import { play } from "../../engine/play.js";
import { TABLE } from "../../moves/table.js";
import type { ScenarioResult } from "../../record/results.js";
import { errorsIn } from "../../sandbox/log.js";
import type { Target } from "../../targets/target.js";
import type { ExploreOptions } from "../explore.js";
import { type Line, scenarioOf, sourceOf } from "../phrases.js";
import { shrink } from "../shrink.js";
import { type Game, gameAt, gamesWithAKill, type Venue } from "./games.js";
import { Steering } from "./steering.js";

const REPLAYS = 8;
const PROGRESS_EVERY = 2000;

export interface RaceOptions extends ExploreOptions {
  pins: Pins;
}

interface Finding {
  game: Game;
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

export function linesOf({ moves, options }: Game): Line[] {
  const listed = moves.map((move) => `    ${JSON.stringify(move)},\n`).join("");
  const source = `burst({ alice, bob, given }, [\n${listed}  ], ${JSON.stringify(options)})`;
  return [{ phrase: { source, imports: ["burst"], value: (stage) => burst(stage, moves, options) } }];
}

export const optionsOf = ({ options }: Game) => ({ racesAStoop: true, crashes: options.kill });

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

  async function trial(game: Game): Promise<ScenarioResult> {
    signal.throwIfAborted();
    // A game that was printed earlier may be pinned under this very id.
    const scenario = scenarioOf(id, optionsOf(game), linesOf(game));
    const { result, lost } = await play(scenario, target, { pins: { ...pins, stepsIn: new Map() }, signal });
    if (lost) throw lost;
    return result;
  }

  const findings: Finding[] = [];
  async function search(game: Game, index: number): Promise<void> {
    const result = await trial(game);
    if (result.verdict === "not-run" || result.verdict === "skipped") {
      races.problems.push(String(result.reason));
      return;
    }
    if (result.verdict === "new-divergence" && findings.push({ game, result }) === 1)
      say(`Game ${index + 1} shows something new.`);
    races.actions += game.moves.length;
    if (races.actions % PROGRESS_EVERY < game.moves.length) say(`${races.actions} actions played`);
  }
  let [next, left] = [0, options.actions];
  /** Each game is drawn when it has a seat, so the first ones need not wait for the last. */
  async function searchUpTo(end: number): Promise<void> {
    while (next < end && left > 0 && findings.length === 0) {
      const index = next++;
      const game = gameAt(seed, index, left, venue, index < kills || undefined);
      // Pins can leave a game no move, and the search must still end.
      left -= Math.max(1, game.moves.length);
      if (game.moves.length > 0) await search(game, index);
    }
  }
  for (const end of [kills, Infinity])
    await Promise.all(Array.from({ length: limit.concurrency }, () => searchUpTo(end)));
  const log = logStep({ logged: errorsIn(target.readLog?.() ?? "").errors, stored: [] });
  races.logged = judgeFindings([log], pins)[0]?.outcome === "new" ? (log.excerpts ?? []) : [];

  const [first] = findings.sort((a, b) => a.game.moves.length - b.game.moves.length);
  if (!first) return races;
  say(`Shrinking a game of ${first.game.moves.length} actions.`);
  const [symptom, shown] = [symptomOf(first.result), new Map([[first.game.moves, first]])];
  let needed = first.game.options;
  const fails = async (moves: BurstMove[], options = needed) => {
    const game = { moves, options };
    const result = await limit(trial, game);
    if (symptomOf(result) !== symptom) return undefined;
    shown.set(moves, { game, result });
    return moves;
  };
  // A finding that kept a kill for no reason would say that it takes a crash.
  for (const name of ["kill", "oneSlot"] as const) {
    const fewer = { ...needed, [name]: undefined };
    if (needed[name] && (await fails(first.game.moves, fewer))) needed = fewer;
  }
  const moves = await shrink(first.game.moves, fails);
  const repeats = (await Promise.all(Array.from({ length: REPLAYS }, () => fails(moves)))).filter(Boolean).length;
  const { game, result } = shown.get(moves) ?? first;
  const source = sourceOf(id, optionsOf(game), linesOf(game));
  return { ...races, finding: { game, result, source, replays: REPLAYS, repeats } };
}

/** Whatever ends the search also calls off the games that are still waiting. */
export function exploreRaces(target: Target, options: RaceOptions): Promise<Races> {
  const over = new AbortController();
  const signal = AbortSignal.any([options.signal, over.signal]);
  return playRaces(target, { ...options, signal }).finally(() => over.abort());
}

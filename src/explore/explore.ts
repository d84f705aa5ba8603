import fc from "fast-check";
import pLimit from "p-limit";
import { NO_PINS } from "../assert/pins/pins.js";
import { play } from "../engine/play.js";
import { UserError } from "../errors.js";
import type { ScenarioResult } from "../record/results.js";
import type { Target } from "../targets/target.js";
import { type Action, gameOf } from "./model.js";
import { scenarioOf, sourceOf } from "./phrases.js";
import { ACTIONS_PER_GAME, randomActions } from "./random-actions.js";
import { GAME_OPTIONS, linesOf } from "./script.js";
import { shrink } from "./shrink.js";

const GAMES_AT_ONCE = 32;

export interface ExploreOptions {
  seed: number;
  actions: number;
  concurrency?: number;
  signal: AbortSignal;
  say(line: string): void;
}

export interface Exploration {
  /** How many actions went as predicted. */
  agreed: number;
  /** Why games could not be played. */
  problems: string[];
  disagreement?: { actions: number; result: ScenarioResult; source: string };
}

/** The actions up to the first step that went wrong. */
function upToDisagreement(actions: Action[], { steps }: ScenarioResult): Action[] {
  const played = steps
    .slice(0, steps.findIndex(({ outcome }) => outcome === "new") + 1)
    .filter(({ sent }) => sent.length > 0).length;
  const stepping = actions.flatMap(({ does }, index) => (does === "isOverloaded" ? [] : [index]));
  return played < stepping.length ? actions.slice(0, Number(stepping[Math.max(played, 1) - 1]) + 1) : actions;
}

export async function explore(target: Target, options: ExploreOptions): Promise<Exploration> {
  const { seed, signal, say, concurrency = GAMES_AT_ONCE } = options;
  const id = `explored/seed-${seed}`;
  const limit = pLimit(Math.min(concurrency, target.capacity));
  const results = new WeakMap<Action[], ScenarioResult>();
  const exploration: Exploration = { agreed: 0, problems: [] };

  async function trial(wanted: Action[], until = signal): Promise<{ result: ScenarioResult; failing?: Action[] }> {
    signal.throwIfAborted();
    const game = gameOf(wanted);
    const { result, lost } = await play(scenarioOf(id, GAME_OPTIONS, linesOf(game)), target, {
      pins: NO_PINS,
      signal: until,
    });
    if (lost) throw lost;
    if (result.verdict === "skipped") throw new UserError(`This target cannot be explored: ${result.reason}.`);
    if (result.verdict !== "new-divergence") return { result };
    const failing = upToDisagreement(
      game.turns.map(({ action }) => action),
      result,
    );
    results.set(failing, result);
    return { result, failing };
  }

  const games = fc.sample(randomActions, {
    seed,
    numRuns: Math.ceil(options.actions / ACTIONS_PER_GAME),
    unbiased: true,
  });
  const search = new AbortController();
  const until = AbortSignal.any([signal, search.signal]);
  const found: Action[][] = [];
  const searches = games.map((actions) =>
    limit(async () => {
      if (search.signal.aborted) return;
      const { result, failing } = await trial(actions, until);
      if (failing) {
        found.push(failing);
        search.abort();
      } else if (result.verdict === "conforms") {
        exploration.agreed += actions.length;
        if (exploration.agreed % 500 === 0) say(`${exploration.agreed} actions as predicted`);
      } else if (!until.aborted) exploration.problems.push(String(result.reason));
    }),
  );
  try {
    await Promise.all(searches);
    const [first] = found.sort((a, b) => a.length - b.length);
    if (!first) return exploration;
    say(`A game disagrees after ${first.length} actions. Shrinking it.`);
    const shortest = await shrink(first, (actions) => limit(async () => (await trial(actions)).failing));
    const result = results.get(shortest) as ScenarioResult;
    return {
      ...exploration,
      disagreement: { actions: shortest.length, result, source: sourceOf(id, GAME_OPTIONS, linesOf(gameOf(shortest))) },
    };
  } finally {
    search.abort();
    limit.clearQueue();
  }
}

import type { Player } from "../model.js";
import type { Trial } from "../shrink.js";
import type { Deed, Good, Verb } from "./games.js";

/** Most faults come of a few moves in a row. An excerpt holds this share of a game's actions, and then a larger one. */
const SHARES = [1 / 5, 1 / 2];
const SHORTEST = 5;
const STARTS_PER_EXCERPT = 3;
const EMPTY_HANDED: Verb[] = ["opensWith", "accepts", "declines", "resets", "closes", "logsOut"];

/** These actions, the last opening before them, and of the deal only what they take hold of. */
function excerptOf(game: Deed[], acts: Deed[], from: number, length: number): Deed[] {
  const opening = acts.slice(0, from).findLast((deed) => deed.is === "act" && deed.does === "opensWith");
  const kept = [opening, ...acts.slice(from, from + length)].filter((deed) => deed?.is === "act");
  const handling = kept.filter(({ does }) => !EMPTY_HANDED.includes(does));
  const isNeeded = (owner: Player, good: Good) =>
    handling.some((act) => act.by === owner && (act.good === good || (act.does === "packs" && good === "pack")));
  return game.filter((deed) =>
    deed.is === "act" ? kept.includes(deed) : deed.is !== "deal" || isNeeded(deed.to, deed.good),
  );
}

/** Leaving out one line at a time takes a trial for each, so a long game is first cut down to a stretch that fails. */
export async function failingExcerpt(game: Deed[], fails: Trial<Deed>): Promise<Deed[]> {
  const acts = game.filter(({ is }) => is === "act");
  for (const share of SHARES) {
    const length = Math.max(Math.ceil(acts.length * share), Math.min(acts.length, SHORTEST));
    const stride = Math.ceil(length / STARTS_PER_EXCERPT);
    const starts = [...acts.keys()].filter((from) => from % stride === 0 && from + length < acts.length + stride);
    const results = await Promise.all(starts.map((from) => fails(excerptOf(game, acts, from, length))));
    const [shortest] = results.flatMap((each) => (each ? [each] : [])).sort((a, b) => a.length - b.length);
    if (shortest) return shortest;
  }
  return game;
}

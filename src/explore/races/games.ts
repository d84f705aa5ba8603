import fc from "fast-check";
import type { BurstMove, BurstOptions } from "../../cases/burst.js";
import { isStack, portionsOf, subjectsFor } from "../../cases/case.js";
import { OPEN_TO_BOTH } from "../../cases/pairs.js";
import { nameOfPlace, type Row } from "../../moves/row.js";
import type { Steering } from "./steering.js";

// Random games for races: bursts of moves from the table. Nothing here knows what the server will make of them.

/** One line of a game. Any of them can be left out, and what remains is still a game. */
export interface Act {
  /** Acts with the same number are made together. */
  burst: number;
  options: BurstOptions;
  move: BurstMove;
}

export interface Venue {
  table: readonly Row[];
  steering: Steering;
  isSandbox: boolean;
}

/** A kill makes all games wait for one another, so those with one come together, and are short. */
const BLOCK = { withKill: 64, without: 448 };
const ACTIONS = { withKill: 3, without: 60 };
const LONGEST_BURST = 12;
/** The count has to try every way in which these can have gone. */
const MOST_CONVERSIONS = 3;
const [TRIES_PER_ACT, ROLLS] = [12, 5000];

export const hasKill = (index: number, { isSandbox }: Pick<Venue, "isSandbox">) =>
  isSandbox && index % (BLOCK.withKill + BLOCK.without) < BLOCK.withKill;

function diceFor(seed: number, index: number) {
  const die = fc.noBias(fc.nat());
  const [ownSeed] = fc.sample(die, { seed, numRuns: 1 });
  const rolls = fc.sample(die, { seed: Number(ownSeed) ^ index, numRuns: ROLLS });
  let used = 0;
  const below = (limit: number) => Number(rolls[used++ % ROLLS]) % limit;
  return { below, oneIn: (n: number) => below(n) === 0, pick: <T>(all: readonly T[]) => all[below(all.length)] as T };
}

/** The same seed, place and venue give the same game, of at most so many actions. */
export function gameAt(seed: number, index: number, most: number, venue: Venue): Act[] {
  const { below, oneIn, pick } = diceFor(seed, index);
  const { table, steering, isSandbox } = venue;
  const kill = hasKill(index, venue) || undefined;
  const rows = table.filter((row) => (isSandbox || !row.needsTheSandbox) && !(kill && steering.failsAtAKill(row)));
  const subjects = rows.flatMap((row) => subjectsFor([row], rows));
  const length = Math.min(most, kill ? ACTIONS.withKill : ACTIONS.without);
  const game: Act[] = [];
  let conversions = 0;
  for (let burst = 0; game.length < length && burst < (kill ? 1 : length) && subjects.length > 0; burst++) {
    const options: BurstOptions = { oneSlot: oneIn(5) || undefined, kill };
    // A player has one container open at a time, so only the first object may lie in the world.
    const own = [pick(subjects), pick(subjects.filter(({ place }) => place === "pack"))];
    const earlier: { row: Row; move: BurstMove }[] = [];
    const size = Math.min(length - game.length, 3 + below(LONGEST_BURST - 2));
    for (let tries = 0; earlier.length < size && tries < size * TRIES_PER_ACT; tries++) {
      const [{ good, place }, row] = [pick(own), pick(rows)];
      const portion = pick(portionsOf(row, good));
      const by = OPEN_TO_BOTH.includes(place) && oneIn(3) ? "bob" : undefined;
      const move: BurstMove = {
        move: row.id,
        of: good,
        from: nameOfPlace(place),
        by,
        part: portion === "part" || undefined,
        atOnce: oneIn(2) || undefined,
      };
      const cost =
        row.converts || row.fills === "own" || place === "shop" ? (isStack(good) ? MOST_CONVERSIONS - 1 : 1) : 0;
      const fits =
        portion && row.from.includes(place) && row.takes.includes(good) && conversions + cost <= MOST_CONVERSIONS;
      const isUnprovable = !isSandbox && move.part && row.to === "ground";
      const hasLeft = earlier.some((each) => each.row.touchesAll);
      if (!fits || isUnprovable || hasLeft || steering.avoids(earlier, { row, move }, options)) continue;
      earlier.push({ row, move });
      conversions += cost;
    }
    game.push(...earlier.map(({ move }) => ({ burst, options, move })));
  }
  return game;
}

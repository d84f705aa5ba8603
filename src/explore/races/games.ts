import fc from "fast-check";
import type { BurstMove, BurstOptions } from "../../cases/burst.js";
import { type CaseMove, isStack, portionsOf, subjectsFor } from "../../cases/case.js";
import { OPEN_TO_BOTH } from "../../cases/pairs.js";
import { nameOfPlace, type Row } from "../../moves/row.js";
import type { Steering } from "./steering.js";

// Random games for races: bursts of moves from the table. Nothing here knows what the server will make of them.

/** One burst, on characters of its own: what a burst leaves behind would lead the next into known defects. */
export interface Game {
  /** Any of them can be left out, and what remains is still a game. */
  moves: BurstMove[];
  options: BurstOptions;
}

export interface Venue {
  table: readonly Row[];
  steering: Steering;
  isSandbox: boolean;
}

/** A kill waits for every game in play, so those with one come first, and are short. */
const WITH_A_KILL = { atOnce: 64, actions: 4, roundEvery: 20_000 };
const [SHORTEST_BURST, LONGEST_BURST] = [3, 24];
/** The count has to try every way in which these can have gone. */
const MOST_CONVERSIONS = 3;
const [TRIES_PER_MOVE, ROLLS] = [12, 1200];

/** Each round follows a start of ACE, so none of its periodic saves falls between a move and the kill. */
export const gamesWithAKill = (actions: number, { isSandbox }: Venue) =>
  isSandbox ? WITH_A_KILL.atOnce * Math.ceil(actions / WITH_A_KILL.roundEvery) : 0;

function diceFor(seed: number, index: number) {
  const die = fc.noBias(fc.nat());
  const [ownSeed] = fc.sample(die, { seed, numRuns: 1 });
  const rolls = fc.sample(die, { seed: Number(ownSeed) ^ index, numRuns: ROLLS });
  let used = 0;
  const below = (limit: number) => Number(rolls[used++ % ROLLS]) % limit;
  return { below, oneIn: (n: number) => below(n) === 0, pick: <T>(all: readonly T[]) => all[below(all.length)] as T };
}

/** The same seed, place and venue give the same game, of at most so many actions. */
export function gameAt(seed: number, index: number, most: number, venue: Venue, kill?: true): Game {
  const { below, oneIn, pick } = diceFor(seed, index);
  const { table, steering, isSandbox } = venue;
  const rows = table.filter((row) => isSandbox || !row.needsTheSandbox);
  const subjects = rows.flatMap((row) => subjectsFor([row], rows));
  const options: BurstOptions = { oneSlot: oneIn(5) || undefined, kill };
  const first = pick(subjects);
  // A player has one container open at a time, so only the first object may lie in the world.
  const own = [first, pick(subjects.filter(({ good, place }) => place === "pack" && good !== first.good))];
  const size = Math.min(most, kill ? WITH_A_KILL.actions : SHORTEST_BURST + below(LONGEST_BURST - SHORTEST_BURST + 1));
  const moves: CaseMove[] = [];
  let conversions = 0;
  for (let tries = 0; moves.length < size && tries < size * TRIES_PER_MOVE; tries++) {
    const subject = pick(own);
    const { good, place } = subject;
    const row = pick(rows.filter(({ from, takes }) => from.includes(place) && takes.includes(good)));
    // Nothing can follow a death or a logout.
    if (row.touchesAll && moves.length < size - 1) continue;
    const portion = pick(portionsOf(row, good));
    const move = { row, subject, portion, byBob: OPEN_TO_BOTH.includes(place) && oneIn(3) };
    const cost =
      row.converts || row.fills === "own" || place === "shop" ? (isStack(good) ? MOST_CONVERSIONS - 1 : 1) : 0;
    const isUnprovable = !isSandbox && portion === "part" && row.to === "ground";
    if (conversions + cost > MOST_CONVERSIONS || isUnprovable || steering.avoids([...moves, move], options)) continue;
    moves.push(move);
    conversions += cost;
  }
  const written = ({ row, subject, portion, byBob }: CaseMove): BurstMove => ({
    move: row.id,
    of: subject.good,
    from: nameOfPlace(subject.place),
    by: byBob ? "bob" : undefined,
    part: portion === "part" || undefined,
    atOnce: oneIn(2) || undefined,
  });
  return { moves: moves.map(written), options };
}

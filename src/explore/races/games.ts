import fc from "fast-check";
import { ROLES } from "../../assert/judge/placeholders.js";
import type { Until as Headway } from "../../moves/move.js";
import type { Player } from "../model.js";

// Random games for races. Nothing here knows what the server will make of them.

export const STACKS = ["coins", "arrows"] as const;
const KINDS = [...STACKS, "dagger", "pack"] as const;
export type Good = (typeof KINDS)[number];

export interface Act {
  by: Player;
  does: Verb;
  other: Player;
  good: Good;
  /** Which of several such items. */
  place: number;
  /** How much of a stack, where only a part is meant. */
  amount: number;
  headway: Headway;
}

/** One line of a game. Any of them can be left out, and what remains is still a game. */
export type Deed =
  | { is: "deal"; to: Player; good: Good; count: number }
  | { is: "squeeze"; who: Player; spare: number }
  | ({ is: "act" } & Act)
  /** With a player, the kill follows at once on that player's accept. */
  | { is: "kill"; after?: Player }
  /** These two must be able to open a trade when all is over. */
  | { is: "reopen"; by: Player; other: Player };

/** What may come between the moves of a trade, and how often. */
const MEDDLING = {
  splits: 6,
  merges: 3,
  mergesPart: 1,
  gives: 2,
  givesPart: 2,
  packs: 2,
  unpacks: 1,
  drops: 2,
  dropsPart: 1,
  picksUp: 3,
  picksUpPart: 1,
  mergesFromTheGround: 1,
  opensWith: 1,
  offers: 2,
  accepts: 2,
  declines: 1,
  resets: 1,
  closes: 1,
  logsOut: 1,
};
export type Verb = keyof typeof MEDDLING;
const VERBS = Object.keys(MEDDLING) as Verb[];
const ON_STACKS = /splits|merges|Part/;

/** A kill makes all games wait for one another, so those with one come together, and are short. */
const BLOCK = { withKill: 32, without: 224 };
const ACTIONS = { withKill: 12, without: 60 };
const DEALT: Record<Good, number> = { coins: 1000, arrows: 100, dagger: 1, pack: 1 };
/** More than the longest game uses. */
const ROLLS = 1200;

export interface Venue {
  players: 2 | 3;
  canKill: boolean;
  /** Elsewhere, a part that is split to the ground cannot be told from what a stranger has dropped. */
  isPrivate: boolean;
}

export const hasKill = (index: number, { canKill }: Venue) =>
  canKill && index % (BLOCK.withKill + BLOCK.without) < BLOCK.withKill;

/** How many actions each game has, so that they come to this total. */
export function lengthsOf(total: number, venue: Venue): number[] {
  const lengths: number[] = [];
  for (let left = total; left > 0; left -= Number(lengths.at(-1))) {
    lengths.push(Math.min(left, hasKill(lengths.length, venue) ? ACTIONS.withKill : ACTIONS.without));
  }
  return lengths;
}

function diceFor(seed: number, index: number) {
  const die = fc.noBias(fc.nat());
  const [ownSeed] = fc.sample(die, { seed, numRuns: 1 });
  const rolls = fc.sample(die, { seed: Number(ownSeed) ^ index, numRuns: ROLLS });
  let used = 0;
  const below = (limit: number) => Number(rolls[used++ % ROLLS]) % limit;
  return { below, oneIn: (n: number) => below(n) === 0, pick: <T>(all: readonly T[]) => all[below(all.length)] as T };
}
type Dice = ReturnType<typeof diceFor>;

/** Two players set out to trade again and again, while anyone meddles. */
function actsOf({ below, oneIn, pick }: Dice, players: Player[], length: number, isPrivate: boolean): Act[] {
  // Each game has only some kinds of meddling, so that one fault does not hide the others.
  const repertoire = VERBS.filter((verb) => oneIn(2) && (isPrivate || verb !== "dropsPart")).flatMap((verb) =>
    Array<Verb>(MEDDLING[verb]).fill(verb),
  );
  const acts: Act[] = [];
  let present = players;
  const besides = (player: Player) => pick(players.filter((each) => each !== player));
  function act(by: Player, does: Verb, headway: Headway, other = besides(by)): void {
    if (!present.includes(by)) return;
    const goods = ON_STACKS.test(does) ? STACKS : KINDS.filter((good) => good !== "pack" || /offers|gives/.test(does));
    const dropped = acts.filter((each) => /drops/.test(each.does) && goods.some((good) => good === each.good));
    const isFromTheGround = /picksUp|Ground/.test(does);
    if (isFromTheGround && dropped.length === 0) return;
    const good = isFromTheGround ? pick(dropped).good : pick(goods);
    acts.push({ by, does, other, good, place: below(3), amount: 1 + below(9), headway });
    if (does === "logsOut") present = present.filter((each) => each !== by);
  }
  function meddle(traders: Player[], most: number): void {
    for (let left = below(most + 1); left > 0 && repertoire.length > 0; left--) {
      const does = pick(repertoire);
      // A logout lasts for the rest of the game, so it comes late, and somebody stays.
      if (does === "logsOut" && (acts.length < length / 2 || present.length === 1)) continue;
      act(pick(oneIn(4) ? players : traders), does, pick(["sent", "sent", "handled", "over"]));
    }
  }
  while (acts.length < length) {
    const asker = pick(present);
    const traders = [asker, besides(asker)];
    meddle(traders, 1);
    act(asker, "opensWith", oneIn(6) ? "sent" : "over", traders[1]);
    for (let trades = 1 + below(3); trades > 0; trades--) {
      meddle(traders, 2);
      for (let offers = 1 + below(3); offers > 0; offers--) act(pick(traders), "offers", pick(["sent", "handled"]));
      meddle(traders, 1);
      const [first, second] = (oneIn(2) ? traders : traders.toReversed()) as [Player, Player];
      act(first, "accepts", "handled");
      act(second, "accepts", oneIn(4) ? "sent" : "handled");
      meddle(traders, 3);
      const last = acts.at(-1);
      if (last && !oneIn(4)) last.headway = "over";
    }
    if (!oneIn(6)) act(pick(traders), "closes", "handled");
  }
  return acts.slice(0, length);
}

/** The same seed, place and venue give the same game. */
export function gameAt(seed: number, index: number, length: number, venue: Venue): Deed[] {
  const dice = diceFor(seed, index);
  const { below, oneIn, pick } = dice;
  const players = ROLES.slice(0, venue.players);
  const deals = players.flatMap((to) =>
    [...KINDS, pick(STACKS)]
      .filter((good) => good !== "pack" || !oneIn(3))
      .map((good): Deed => ({ is: "deal", to, good, count: DEALT[good] })),
  );
  const squeezes = (oneIn(2) ? players : []).map((who): Deed => ({ is: "squeeze", who, spare: below(3) }));
  const acts = actsOf(dice, players, length, venue.isPrivate);
  const kills: Deed[] = [];
  if (hasKill(index, venue)) {
    // Some kills are aimed at a transfer: the last two actions give way to the accepts of those who last opened.
    const open = acts.slice(0, -2).findLast(({ does }) => does === "opensWith");
    const isAimed = open && oneIn(3) && !acts.some(({ does }) => does === "logsOut");
    if (isAimed) acts.splice(-2, 2, { ...open, does: "accepts", headway: "handled" });
    kills.push(isAimed ? { is: "kill", after: open.other } : { is: "kill" });
  }
  const reopens = players.slice(1).map((by): Deed => ({ is: "reopen", by, other: "alice" }));
  return [...deals, ...squeezes, ...acts.map((act): Deed => ({ is: "act", ...act })), ...kills, ...reopens];
}

export const actionsIn = (game: readonly Deed[]) =>
  game.filter((deed) => deed.is === "act" || (deed.is === "kill" && deed.after)).length;

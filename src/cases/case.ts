import type { Kind } from "../assert/expect/item.js";
import { nameOfPlace, type Place, type Row, type Window, windowsOf } from "../moves/row.js";
import type { Rule } from "../moves/rules.js";

/** An object of a case, and where it lies at the start. */
export interface Subject {
  good: Kind;
  place: Place;
  /** Bob's, in place of alice's. */
  isBobs?: boolean;
}

export interface CaseMove {
  row: Row;
  subject: Subject;
  byBob?: boolean;
  portion?: "whole" | "part";
  /** In place of the portion: the amount to ask for, given the size of the object. */
  amount?(size: number): number;
  /** The request names the object, or its player, where it should name another. */
  namesTwice?: boolean;
}

/** The first player faces the right way already. The second move shares the packet, or comes while a gift is in flight. */
export const WITHOUT_A_TURN = ["no-turn", "flight"] as const;

/** A layout of objects, and the moves on them. */
export interface Case {
  id: string;
  moves: readonly [CaseMove, ...CaseMove[]];
  /** Where the second move falls: in the packet of the first, or in one of its windows. By default, after it. */
  moment?: "same-packet" | Window | (typeof WITHOUT_A_TURN)[number];
  /** What the first move's receiver has room for. */
  room?: "one slot" | "one slot and a side pack" | "no slot" | "no burden";
  /** So many copies of the object, each worth 2^30 coins. */
  dearCopies?: number;
  rule?: Rule;
  endsInAKill?: boolean;
  /** ACE may rightly refuse all of it. */
  mayBeRefused?: boolean;
}

const STACKS: Kind[] = ["coins", "arrows", "apple", "axes", "darts"];
export const isStack = (good: Kind) => STACKS.includes(good);
/** A part is over half its stack. */
export const partOf = (size: number) => Math.ceil(size * 0.6);

export const turns = ({ row, subject }: CaseMove) => windowsOf(row, subject.place).includes("turn");

export const nameOfSubject = ({ good, place }: Subject) => `${good}-${nameOfPlace(place)}`;

/** The move that brings an object to a place. It starts in the main pack, which needs none. */
export const routeTo = (place: Place, table: readonly Row[]) =>
  table.find(({ to, from }) => to === place && from.some((each) => each === "pack" || each === "side-pack"));

/** A shop destroys a stack, a corpse has no coins, and only some things can be wielded. */
export function canLie(good: Kind, place: Place, table: readonly Row[]): boolean {
  if (place === "pack") return true;
  return (routeTo(place, table)?.takes.includes(good) ?? false) && !(place === "shop" && isStack(good));
}

export const portionsOf = ({ portions = ["whole"] }: Row, good: Kind) =>
  portions.filter((portion) => portion === "whole" || isStack(good));

/** For each place that the rows all take an object from: one stack, and a single thing where that can fare otherwise. */
export function subjectsFor(rows: readonly Row[], table: readonly Row[]): Subject[] {
  const [{ from = [], takes = [] } = {}] = rows;
  return from
    .filter((place) => rows.every((row) => row.from.includes(place) || (row.touchesAll && row !== rows[0])))
    .flatMap((place) => {
      const goods = takes.filter((good) => canLie(good, place, table) && rows.every((row) => row.takes.includes(good)));
      const [stack, single] = [goods.find(isStack), goods.find((good) => !isStack(good))];
      const both = rows.some(({ converts }) => converts) ? [stack, single] : [stack ?? single];
      return both.flatMap((good) => (good ? { good, place } : []));
    });
}

export const needsBob = ({ moves }: Case) => moves.some(({ byBob, row }) => byBob || row.to === "other" || row.file);

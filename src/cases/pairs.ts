import { type Place, type Row, slotOf, windowsOf } from "../moves/row.js";
import { type Case, type CaseMove, nameOfSubject, portionsOf, type Subject, subjectsFor, turns } from "./case.js";

// Each move that takes time, against each request that touches the same object or the same free slot.

/** Both players can reach what lies here. A chest or a corpse serves one at a time. */
export const OPEN_TO_BOTH: Place[] = ["ground", "dropped-pack", "shop"];

/** Adds as few as it can of the candidates to those chosen, such that each thing that any of them shows is still shown. */
function covering<T>(candidates: readonly T[], shownBy: (each: T) => string[], chosen: readonly T[] = []): T[] {
  const shown = candidates.map(shownBy);
  const missing = new Set(shown.flat());
  const kept = new Set<T>();
  const keep = (candidate: T) => {
    kept.add(candidate);
    for (const each of shownBy(candidate)) missing.delete(each);
  };
  chosen.forEach(keep);
  while (missing.size > 0) {
    const gains = shown.map((own) => own.filter((each) => missing.has(each)).length);
    keep(candidates[gains.indexOf(Math.max(...gains))] as T);
  }
  return candidates.filter((each) => kept.has(each));
}

/** Two players share no packet, and a player who has left sends nothing more. */
function momentsFor({ row, subject }: CaseMove, byBob?: boolean): NonNullable<Case["moment"]>[] {
  const windows = windowsOf(row, subject.place);
  return windows.length === 0 ? [] : byBob ? [...windows] : ["same-packet", ...windows];
}

const idOf = (first: CaseMove, second: CaseMove, ...rest: string[]) =>
  `pair/${first.row.id}/${second.byBob ? "bob-" : ""}${second.row.id}/${rest.join("-")}`;

/**
 * The rules that thin a pair out. The first place and moment are played with every choice of portions. Each other place
 * and each other moment is played once, and a second move that takes only a part gives way there.
 */
function thinned(all: readonly Case[]): Case[] {
  const [plainest] = all;
  const subjectOf = ({ moves }: Case) => moves[0].subject;
  const portionsIn = ({ moves }: Case) => moves.map(({ portion }) => portion).join(" ");
  const takesAPart = ({ moves }: Case) => Number(moves[1]?.portion === "part");
  const wholeFirst = all.toSorted((a, b) => takesAPart(a) - takesAPart(b));
  const anywhere = covering(wholeFirst, (each) => {
    const isPlain = subjectOf(each) === plainest?.moves[0].subject && each.moment === plainest.moment;
    return [nameOfSubject(subjectOf(each)), String(each.moment), ...(isPlain ? [portionsIn(each)] : [])];
  });
  // A worn object is in no container, which ACE's checks rely on. So every portion and moment is played there too.
  const whenWorn = (each: Case) => (subjectOf(each).place === "worn" ? [portionsIn(each), String(each.moment)] : []);
  return covering(wholeFirst, whenWorn, anywhere);
}

/** A turn outlasts most other moves, so one that takes time also meets the first with no turn, to end in the other order. */
function withNoTurn(plan: Case): Case[] {
  const [first, second] = plan.moves;
  const takesTime = second && windowsOf(second.row, second.subject.place).length > 0;
  if (plan.moment !== "same-packet" || !turns(first) || !takesTime) return [];
  return [{ ...plan, id: `${plan.id.replace(/-same-packet$/, "")}-no-turn`, moment: "no-turn" }];
}

/** A worn gift is with nobody for half a second. Only what takes its slot, or one of its players, can meet it there. */
function inFlight(one: Row, other: Row, table: readonly Row[]): Case[] {
  const subject = subjectsFor([one], table).find(({ place }) => place === "worn");
  const first = subject && { row: one, subject, portion: "whole" as const };
  if (!first || one.to !== "other" || !turns(first)) return [];
  const leaving = (other.touchesAll ? [false, true] : []).map((byBob) => ({ row: other, subject, byBob }));
  const filler = slotOf(other) ? filling(other, table, slotOf(other) === "own") : [];
  const meeting = (second: CaseMove, room?: "one slot"): Case => {
    const id = idOf(first, second, room ? "one-slot" : nameOfSubject(subject), "flight");
    return { id, moves: [first, second], moment: "flight", room };
  };
  return [...leaving.map((second) => meeting(second)), ...filler.map((second) => meeting(second, "one slot"))];
}

function onOneObject(one: Row, other: Row, byBob: boolean, table: readonly Row[]): Case[] {
  const isInReach = ({ place }: Subject) =>
    other.touchesAll ? !byBob || one.to === "other" : !byBob || OPEN_TO_BOTH.includes(place);
  const all = subjectsFor([one, other], table)
    .filter(isInReach)
    .flatMap((subject) =>
      portionsOf(one, subject.good).flatMap((firstPortion) =>
        portionsOf(other, subject.good).flatMap((portion) => {
          const first = { row: one, subject, portion: firstPortion };
          const second = { row: other, subject, portion, byBob };
          return momentsFor(first, byBob).map((moment): Case => {
            const id = idOf(first, second, nameOfSubject(subject), firstPortion, portion, moment);
            return { id, moves: [first, second], moment };
          });
        }),
      ),
    );
  return thinned(all);
}

/** The plainest way to make the move need a new slot: with one unit of a stack, where it takes a part. */
function filling(row: Row, table: readonly Row[], isBobs: boolean): CaseMove[] {
  const [subject] = subjectsFor([row], table);
  if (!subject) return [];
  const portion = portionsOf(row, subject.good).at(-1);
  return [
    { row, subject: { ...subject, isBobs }, byBob: isBobs, portion, amount: portion === "part" ? () => 1 : undefined },
  ];
}

/** The receiver has one slot left, and two objects are on their way to it. */
function forOneSlot(one: Row, other: Row, table: readonly Row[]): Case[] {
  const [firstSlot, secondSlot] = [slotOf(one), slotOf(other)];
  if (!firstSlot || !secondSlot) return [];
  const byBob = firstSlot !== secondSlot;
  return filling(one, table, false).flatMap((first) =>
    filling(other, table, byBob).flatMap((second) => {
      // A player has one container open at a time, and a death would take the other object along.
      const opened = [first, second].filter(({ subject }) => !["pack", "ground"].includes(String(subject.place)));
      const [moment] =
        opened.length > 1 && opened.some(({ subject }) => subject.place !== "chest") ? [] : momentsFor(first, byBob);
      return moment ? { id: idOf(first, second, "one-slot"), moves: [first, second], moment, room: "one slot" } : [];
    }),
  );
}

export const pairsOf = (table: readonly Row[]): Case[] =>
  table
    .flatMap((one) =>
      table.flatMap((other) => [
        ...onOneObject(one, other, false, table),
        ...onOneObject(one, other, true, table),
        ...forOneSlot(one, other, table),
        ...inFlight(one, other, table),
      ]),
    )
    .flatMap((plan) => [plan, ...withNoTurn(plan)]);

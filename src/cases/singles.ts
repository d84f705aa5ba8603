import { isCarried, type Row, slotOf, strayPlacesOf } from "../moves/row.js";
import { RULES } from "../moves/rules.js";
import { type Case, type CaseMove, isStack, nameOfSubject, partOf, portionsOf, subjectsFor } from "./case.js";

// The cases of one move: at its edges, against each rule, and before a kill.

const AMOUNTS: Record<string, (size: number) => number> = {
  "one-too-many": (size) => size + 1,
  all: (size) => size,
  zero: () => 0,
  one: () => 1,
  negative: (size) => -size,
  "just-below-2-31": () => 2 ** 31 - 1,
  "past-2-31": (size) => 2 ** 31 + size,
  "past-2-32": (size) => 2 ** 32 + Math.ceil(size / 2),
};
/** Whether an amount is in range is checked apart from where the object lies, but whether it is there to take is not. */
const AMOUNTS_FOR_EVERY_PLACE = 1;

/** The move from each place, whole and in part. With `weighs`, on something that has a burden. */
function everyWay(row: Row, table: readonly Row[], weighs = false): CaseMove[] {
  const takes = weighs && row.takes.length > 1 ? row.takes.filter((good) => good !== "coins") : row.takes;
  return subjectsFor([{ ...row, takes }], table).flatMap((subject) =>
    portionsOf(row, subject.good).map((portion) => ({ row, subject, portion })),
  );
}

const idOf = (group: string, { row, subject }: CaseMove, ...rest: (string | undefined)[]) =>
  `${group}/${row.id}/${[nameOfSubject(subject), ...rest].join("-")}`;

function edgesOf(row: Row, table: readonly Row[]): Case[] {
  const edge = (move: CaseMove, what: string, more?: Partial<Case>): Case => ({
    id: idOf("edge", move, what),
    moves: [move],
    mayBeRefused: true,
    ...more,
  });
  const ways = everyWay(row, table);
  const [plain] = ways;
  if (!plain) return [];
  const withAmount = ways.filter(({ portion }) => (row.hasAmount ? true : portion === "part"));
  const amounts = withAmount.flatMap((move, index) =>
    Object.entries(AMOUNTS)
      .slice(0, index === 0 ? undefined : AMOUNTS_FOR_EVERY_PLACE)
      .map(([name, amount]) => edge({ ...move, amount }, name)),
  );
  const namesAnother = row.takesSeveral || row.to === "other" || row.needs?.length;
  const twice = ways.filter(({ subject }) => namesAnother && subject.place === plain.subject.place);
  const dear = ways.filter(({ subject }) => row.takesSeveral && !isStack(subject.good)).slice(0, 1);
  const needsRoom = slotOf(row) !== undefined || row.to === "chest";
  return [
    { id: `edge/${row.id}/alone`, moves: [plain] },
    ...(row.converts ? ways.slice(1) : []).map((move) => edge(move, "alone", { mayBeRefused: false })),
    ...amounts,
    ...(isCarried(row.to) ? subjectsFor([{ ...row, from: strayPlacesOf(row) }], table) : []).map((subject) =>
      edge({ row, subject, portion: "whole" }, "unpaid"),
    ),
    ...twice.map((move) => edge({ ...move, namesTwice: true }, `${move.portion}-named-twice`)),
    // What one container would refuse as a duplicate, a second may take.
    ...(row.takesSeveral && slotOf(row) ? twice : []).map((move) =>
      edge({ ...move, namesTwice: true }, "named-twice-with-a-side-pack", { room: "one slot and a side pack" }),
    ),
    ...dear.flatMap((move) => [
      edge(move, "total-of-2-31", { dearCopies: 2 }),
      edge(move, "total-of-2-32", { dearCopies: 4 }),
    ]),
    ...(needsRoom ? ways : []).map((move) => edge(move, `${move.portion}-no-slot`, { room: "no slot" })),
    ...(slotOf(row) || row.to === "worn" ? everyWay(row, table, true) : []).map((move) =>
      edge(move, `${move.portion}-no-burden`, { room: "no burden" }),
    ),
  ];
}

const routesOf = (row: Row, table: readonly Row[]): Case[] =>
  RULES.flatMap((rule) =>
    everyWay(row, table, true)
      .filter(({ subject }) => rule.forbids(subject.place, row.to))
      .map((move) => ({ id: idOf(`route/${rule.id}`, move, move.portion), moves: [move], rule, mayBeRefused: true })),
  );

const killsOf = (row: Row, table: readonly Row[]): Case[] =>
  [...everyWay(row, table), ...(row.treatsCoinsApart ? everyWay(row, table, true) : [])].map((move) => ({
    id: idOf("kill", move, move.portion),
    moves: [move],
    endsInAKill: true,
  }));

/**
 * A move that takes a part changes two stacks. What follows has one of them saved before the kill: the rest is given away
 * if the player has both, and otherwise the player logs out.
 */
function killsAfterAPart(row: Row, table: readonly Row[]): Case[] {
  const ways = everyWay(row, table).filter(({ portion }) => portion === "part");
  const hasBoth = ({ subject }: CaseMove) => isCarried(subject.place) && isCarried(row.to);
  const followers = { give: ways.find(hasBoth), "log-out": ways.find((move) => !hasBoth(move)) };
  return Object.entries(followers).flatMap(([id, move]) => {
    const next = table.find((each) => each.id === id);
    if (!move || !next) return [];
    const rest = { row: next, subject: move.subject, amount: (size: number) => size - partOf(size) };
    return { id: idOf("kill", move, "part-then", id), moves: [move, rest], endsInAKill: true };
  });
}

export const singlesOf = (table: readonly Row[]): Case[] =>
  [edgesOf, routesOf, killsOf, killsAfterAPart].flatMap((casesOf) => table.flatMap((row) => casesOf(row, table)));

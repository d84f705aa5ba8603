import type { Kind } from "../assert/expect/item.js";
import { nameOfPlace, type Row } from "../moves/row.js";
import { TABLE } from "../moves/table.js";
import { atOnce } from "../moves/together.js";
import type { Stage } from "../script/scenario.js";
import type { CaseMove, Subject } from "./case.js";
import { Layout } from "./layout.js";
import { finish, limitRoom } from "./play-case.js";

/** One move of the table, on an object that alice lays out. Moves with the same kind and place share their object. */
export interface BurstMove {
  move: string;
  of: Kind;
  from: string;
  by?: "bob";
  part?: true;
  /** It shares the packet of the move before it. */
  atOnce?: true;
}

export interface BurstOptions {
  /** The receiver of the first move has one free slot. */
  oneSlot?: boolean;
  /** The players are saved before it, and ACE is killed after it. Needs the scenario's option `crashes`. */
  kill?: boolean;
}

/** The rows that users' files have added, for the scenarios that name them. */
export const ownRows: Row[] = [];

/** Makes any number of the table's moves without waiting for any, and then lets all come to rest. */
export async function burst(
  stage: Pick<Stage, "alice" | "bob" | "given">,
  moves: BurstMove[],
  { oneSlot, kill }: BurstOptions = {},
) {
  const { given } = stage;
  const table = [...TABLE, ...ownRows];
  const subjects = new Map<string, Subject>();
  const [first, ...rest] = moves.map(({ move, of: good, from, by, part }): CaseMove => {
    const row = table.find(({ id }) => id === move);
    const place = table.flatMap((each) => each.from).find((each) => nameOfPlace(each) === from);
    if (!row || !place) throw new Error(`The table of moves has no ${row ? `place ${from}` : `move ${move}`}.`);
    const subject = subjects.get(`${good} ${from}`) ?? { good, place };
    subjects.set(`${good} ${from}`, subject);
    return { row, subject, byBob: by === "bob", portion: part ? "part" : "whole" };
  });
  if (!first) return;
  const plan = { id: "", moves: [first, ...rest] as const, room: oneSlot ? ("one slot" as const) : undefined };
  const layout = new Layout(stage, plan, table);
  given.judgedByTheCountAlone();
  await layout.layOut();
  await limitRoom(stage, plan, layout);
  if (kill) await given.savedWithTheGround();
  await given.countedByClass();
  await layout.pause(plan.moves);
  const packets: ReturnType<Row["play"]>[][] = [];
  for (const [index, move] of plan.moves.entries()) {
    if (!moves[index]?.atOnce || packets.length === 0) packets.push([]);
    packets.at(-1)?.push(move.row.play(layout.settingOf(move)));
  }
  for (const packet of packets) await given.race(atOnce(...packet));
  await finish(stage, plan, layout);
  if (kill) await given.crash();
}

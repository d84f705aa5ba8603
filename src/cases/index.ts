import { UserError } from "../errors.js";
import type { Row } from "../moves/row.js";
import { TABLE } from "../moves/table.js";
import type { Scenario } from "../script/scenario.js";
import { subjectsFor } from "./case.js";
import { pairsOf } from "./pairs.js";
import { scenarioOf } from "./play-case.js";
import { singlesOf } from "./singles.js";

export const plansOf = (table: readonly Row[]) => [...singlesOf(table), ...pairsOf(table)];

/** Every case of the table of moves, with a fork's own rows added to it. */
export function casesWith(own: readonly Row[] = []): Scenario[] {
  const table = [...TABLE, ...own];
  const idle = own.find((row) => subjectsFor([row], table).length === 0);
  if (idle) {
    const why =
      "nothing that it takes can lie where it takes it from. A balance needs a move that leads there from the pack";
    throw new UserError(`${idle.file}: the move ${idle.id} has no case, since ${why}.`);
  }
  return plansOf(table).map((plan) => scenarioOf(plan, table));
}

import type { Row } from "../moves/row.js";
import { TABLE } from "../moves/table.js";
import type { Scenario } from "../script/scenario.js";
import { pairsOf } from "./pairs.js";
import { scenarioOf } from "./play-case.js";
import { singlesOf } from "./singles.js";

/** Every case of the table of moves, with a fork's own rows added to it. */
export function casesWith(own: readonly Row[] = []): Scenario[] {
  const table = [...TABLE, ...own];
  return [...singlesOf(table), ...pairsOf(table)].map((plan) => scenarioOf(plan, table));
}

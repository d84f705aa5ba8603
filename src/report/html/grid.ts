import { type ScenarioSummary, worstOf } from "../../record/results.js";
import type { Run } from "../../record/run.js";
import { counted } from "../facts/wording.js";
import { type Content, markup } from "../markup.js";
import { badge, hashOf, link } from "./parts.js";

const BOUNDS =
  "The bounds are two moves, two players and one world thread. A row is the first move, and a column what is played " +
  "against it. A kill comes when its move is over and ACE has worked off its queue of saves. Houses are left out.";
const NOT_ALL = "This run holds only some of the cases. --exhaustive plays them all.";

/** The cases of one move alone stand in columns of their own, after the moves. */
const ALONE: Record<string, string> = { edge: "its edges", route: "the rules", kill: "a kill" };

const columnOf = ({ id, case: { moves = [] } = { moves: [] } }: ScenarioSummary) =>
  ALONE[id.split("/", 1)[0] ?? ""] ?? moves[1] ?? "";

/** Moves against moves, with each cell in the colour of its worst case. */
export function gridOf({ scenarios, settings }: Run): Content {
  const cases = scenarios.filter((each) => each.case && each.round === 1);
  if (cases.length === 0) return undefined;
  const cells = new Map<string, { name: string; cases: ScenarioSummary[] }>();
  const addressOf = (row: string, column: string) => `grid:${row}:${column.replaceAll(" ", "-")}`;
  for (const each of cases) {
    const [row = "", column] = [each.case?.moves[0], columnOf(each)];
    const cell = cells.get(addressOf(row, column)) ?? { name: `${row} against ${column}`, cases: [] };
    cells.set(addressOf(row, column), cell);
    cell.cases.push(each);
  }
  const rows = [...new Set(cases.map((each) => each.case?.moves[0] ?? ""))];
  const used = new Set(cases.map(columnOf));
  const columns = [
    ...new Set([...rows, ...used].filter((each) => !Object.values(ALONE).includes(each))),
    ...Object.values(ALONE),
  ].filter((each) => used.has(each));
  const toneOf = (own: ScenarioSummary[]) => worstOf(own.map(({ verdict }) => verdict)) ?? "none";
  function cellAt(row: string, column: string): Content {
    const { name, cases: own = [] } = cells.get(addressOf(row, column)) ?? {};
    if (own.length === 0) return markup`<td></td>`;
    const differing = own.filter(({ verdict }) => verdict !== "conforms").length;
    const label = `${name}: ${counted(own.length, "case")}, ${toneOf(own)}`;
    return markup`<td class="${toneOf(own)}"><a href="${hashOf(addressOf(row, column))}" title="${label}" aria-label="${label}">${differing > 0 && `${differing}/`}${own.length}</a></td>`;
  }
  const lists = [...cells].map(
    ([address, { name, cases: own }]) =>
      markup`<li id="${address}" tabindex="-1"><b>${name}</b>${own.map(({ id, verdict, divergences }) => markup`<p>${badge(verdict, divergences.join(", ") || verdict)} ${link(id)}</p>`)}</li>`,
  );
  return markup`<h2 id="grid">Moves against moves</h2><p class="quiet">${counted(cases.length, "case")}. ${BOUNDS} ${!settings.exhaustive && NOT_ALL} A cell gives how many of its cases differ, and how many it has.</p>
<div class="grid" tabindex="0"><table><thead><tr><td></td>${columns.map((column) => markup`<th scope="col"><span>${column}</span></th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr><th scope="row">${row}</th>${columns.map((column) => cellAt(row, column))}</tr>`)}</tbody></table></div><ul class="cells">${lists}</ul>`;
}

import { alignLists, type Row, wordsOf } from "../../assert/compare.js";
import type { Heard, List, StepResult } from "../../record/results.js";
import { isPreparation } from "../causes.js";
import { type Markup, markup } from "../markup.js";
import { messageCell } from "./parts.js";

/** The server stands between the first player and the others. */
function lanesOf(steps: readonly StepResult[]): string[] {
  const hasCarol = steps.some(({ sent, lists }) => [...sent, ...lists].some(({ who }) => who === "carol"));
  return ["alice", "server", "bob", ...(hasCarol ? ["carol"] : [])];
}

function arrow(lanes: string[], from: string, to: string, label: string, look: string): Markup {
  const [start, end] = [lanes.indexOf(from), lanes.indexOf(to)];
  if (start === end || start < 0 || end < 0) return markup`<td class="lanes"></td>`;
  const place = `--from:${Math.min(start, end)};--span:${Math.abs(start - end)}`;
  return markup`<td class="lanes"><span class="arrow ${end > start ? "right" : "left"} ${look}" style="${place}" role="img" aria-label="${from} to ${to}: ${label}">${label}</span></td>`;
}

function messageRow(lanes: string[], { who, queue }: List, row: Row<Heard>, isJudged: boolean): Markup {
  const name = (row.received ?? row.expected)?.name ?? "";
  const bytes = row.received?.bytes;
  const dump = bytes && markup`<code class="bytes">${bytes.replace(/.{8}(?=.)/g, "$& ")}</code>`;
  const drawn = arrow(lanes, "server", who, name, row.received ? queue : "missing");
  const expected = isJudged ? messageCell(wordsOf(row, "expected")) : markup`<td></td>`;
  return markup`<tr class="${row.differs && "differs"}">${drawn}${expected}${messageCell(wordsOf(row, "received"), dump)}</tr>`;
}

function stepRows(lanes: string[], step: StepResult, number: number): Markup {
  const { title, sent, lists, outcome } = step;
  const [isJudged, known] = [!isPreparation(step) || outcome === "new", step.known.join(", ")];
  const tone = !isJudged ? "setup" : known ? "known-divergence" : outcome === "new" ? "new-divergence" : "";
  const requests = sent.flatMap(({ who, requests }) =>
    requests.map((name) => markup`<tr>${arrow(lanes, who, "server", name, "request")}<td colspan="2"></td></tr>`),
  );
  const messages = lists.flatMap((list) =>
    alignLists(isJudged ? list.expected : list.received, list.received).map((row) =>
      messageRow(lanes, list, row, isJudged),
    ),
  );
  const silence =
    isJudged &&
    lists.length === 0 &&
    markup`<tr><td class="lanes"></td>${messageCell(undefined)}${messageCell(undefined)}</tr>`;
  return markup`<tbody class="${tone}"><tr><th colspan="3" scope="rowgroup">${isJudged ? `Step ${number}` : "Given"}: ${title}
${known && markup`<span class="badge">known: ${known}</span>`}</th></tr>${requests}${messages}${silence}</tbody>`;
}

/** A sequence diagram, with what was expected and what was received beside each arrow. */
export function diagramOf(steps: readonly StepResult[]): Markup {
  const lanes = lanesOf(steps);
  let number = 0;
  return markup`<p class="switches"><label><input type="checkbox" class="show-bytes"> Raw bytes</label>
<label><input type="checkbox" class="show-setup"> Set-up</label>
<span class="quiet">Solid arrows: UI queue. Dashed: world queue. Order counts within one player's queue.</span></p>
<div class="wide"><table class="diagram" style="--lanes:${lanes.length}"><thead><tr>
<th><span class="names">${lanes.map((lane) => markup`<span>${lane}</span>`)}</span></th><th>expected</th><th>received</th></tr></thead>
${steps.map((step) => stepRows(lanes, step, isPreparation(step) ? number : ++number))}</table></div>`;
}

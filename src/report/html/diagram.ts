import { alignLists, type Row } from "../../assert/judge/compare.js";
import { ROLES } from "../../assert/judge/placeholders.js";
import type { Heard, List, ScenarioResult, StepResult } from "../../record/results.js";
import {
  addressOf,
  breachesOf,
  comparisonOf,
  differs,
  isPreparation,
  named,
  outcomeNoteOf,
  placeOf,
  withTheirMoves,
} from "../facts/steps.js";
import type { SentRequest, Wire } from "../facts/wire.js";
import { type Content, type Markup, markup } from "../markup.js";
import { findingsOf, link, rowLines } from "./parts.js";
import type { Store } from "./store.js";

const TONES = { agrees: "", known: "known-divergence", new: "new-divergence", stale: "fixed", unjudged: "" };

/** A message with bytes opens on its table. */
const withBytes = (layout: number | undefined, lines: Content) =>
  layout === undefined
    ? markup`<div>${lines}</div>`
    : markup`<details data-bytes="${layout}"><summary>${lines}</summary></details>`;

/** The style sheet draws the arrow from the row's classes, since a page holds thousands. */
function rowOf(who: string, direction: "from" | "to", name: string, looks: unknown[], message: Markup): Markup {
  const isPlayer = ROLES.some((role) => role === who);
  const classes = ["row", isPlayer && `${direction} ${who}`, ...looks].filter(Boolean).join(" ");
  const ends = isPlayer ? markup`<i>${name}</i><b>${direction} ${who}</b>` : markup`<b>${who}</b>`;
  return markup`<div class="${classes}">${ends}${message}</div>`;
}

/** A sequence diagram of one scenario, with each message beside its arrow. */
export class Diagram {
  constructor(
    private readonly result: ScenarioResult,
    private readonly wire: Wire,
    private readonly store: Store,
  ) {}

  draw(): Markup {
    const { steps } = this.result;
    const hasCarol = steps.some(({ sent, lists }) => [...sent, ...lists].some(({ who }) => who === "carol"));
    const lanes = ["alice", "server", "bob", ...(hasCarol ? ["carol"] : [])];
    const telling = withTheirMoves(steps.filter(differs), steps);
    return markup`<div class="diagram" style="--lanes:${lanes.length}">
<div class="head"><span class="names">${lanes.map((lane) => markup`<span>${lane}</span>`)}</span>
<label><input type="checkbox" name="bytes"> Show all bytes</label></div>
${steps.map((step) => this.step(step, !isPreparation(step) || telling.includes(step)))}</div>`;
  }

  /** Every title is on show. Only the messages of preparation that went as expected are folded. */
  private step(step: StepResult, isOpen: boolean): Markup {
    const { title, outcome, known, lists, kind } = step;
    const address = addressOf(step, this.result);
    const note = outcome === "known" ? ["known: ", known.map((id) => [link(id), " "])] : outcomeNoteOf(step);
    const heading = markup`${link(address, placeOf(step, this.result.steps))} ${title}${note && markup` <span class="badge">${note}</span>`}`;
    const rows = [
      ...this.wire.requestsOf(step).map((request) => this.request(request)),
      ...lists.flatMap((list) => this.list(list, step)),
    ];
    const look = ["step", isPreparation(step) && "given", TONES[outcome]].filter(Boolean).join(" ");
    if (rows.length === 0) return markup`<div class="${look}" id="${address}"><p>${heading}</p></div>`;
    const silence = kind === "step" && lists.length === 0 && markup`<p class="absent">Nobody receives anything.</p>`;
    return markup`<details class="${look}" id="${address}"${isOpen && markup` open`}><summary>${heading}</summary>
${rows}${silence}${findingsOf({ ...step, breaches: breachesOf(step) })}</details>`;
  }

  private request({ who, name, bytes }: SentRequest): Markup {
    const layout = bytes && this.store.addLayout(this.wire.layoutOf(bytes, "sent"));
    return rowOf(who, "from", name, [], withBytes(layout, name));
  }

  private list(list: List, step: StepResult): Markup[] {
    const { expected, received, isPinned } = comparisonOf(list, step);
    const isCompared = differs(step) || (step.outcome === "unjudged" && !step.lacksExpectation);
    const compared = isCompared ? alignLists(expected, received) : [];
    // What a set-up rule accounts for stands where it arrived, among the messages that were compared.
    const rows = list.received.flatMap((message): Row<Heard>[] => {
      const count = compared.findIndex((row) => row.received === message) + 1;
      return count > 0 ? compared.splice(0, count) : [{ received: message, differs: false }];
    });
    return [...rows, ...compared].map((row) => {
      const bytes = row.received?.bytes;
      const layout = bytes
        ? this.store.addLayout(this.wire.layoutOf(Buffer.from(bytes, "hex"), "received"))
        : undefined;
      const looks = [
        list.queue !== "ui" && list.queue,
        row.differs && "differs",
        !row.received && "missing",
        row.received?.rule && "ruled",
      ];
      const lines = rowLines(row, [isPinned ? "pinned" : "expected", "received"]);
      return rowOf(
        list.who,
        "to",
        named((row.received ?? row.expected) as Heard).name,
        looks,
        withBytes(layout, lines),
      );
    });
  }
}

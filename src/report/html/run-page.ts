import { ExitCode, exitCodeOf } from "../../assert/exit-code.js";
import { CLAIMS, type Claim } from "../../claims/catalogue.js";
import type { ScenarioResult } from "../../record/results.js";
import { labelOf, type Run, WHOLE_RUN, withOwnFindings } from "../../record/run.js";
import type { SavedRun } from "../../record/saved-run.js";
import { claimResultOf, IN_DOUBT, STANDINGS } from "../claim-results.js";
import {
  counted,
  coverageOf,
  headlineOf,
  installationOf,
  NO_LONGER_DIFFERS,
  remarksOf,
  seconds,
  tallyOf,
  targetLineOf,
  VERDICT_NAMES,
  verdictNameOf,
} from "../findings.js";
import { type Markup, markup } from "../markup.js";
import { Wire } from "../wire.js";
import { claimList, commandsFor, knownCards, newCards } from "./cards.js";
import { Diagram } from "./diagram.js";
import { Layouts } from "./layouts.js";
import { link, listOf, page, verdictBanner } from "./parts.js";

const LEGEND =
  "Solid arrows are on the UI queue and dashed ones on the world queue. Order counts only within one player's queue. " +
  "A grey message is covered by a set-up rule, and its fields are not compared. Open a message to see its bytes.";

const badge = (tone: string, text: string) => markup`<span class="badge ${tone}">${text}</span>`;

function whatIsNew(run: Run, folder: string): Markup {
  const cards = newCards(run, folder);
  const remarks = remarksOf(run)
    .filter(({ heading }) => heading !== NO_LONGER_DIFFERS)
    .map(
      ({ heading, text, scenarios }) =>
        markup`<li><b>${heading}:</b> <span class="text">${text}</span> ${listOf(
          counted(scenarios.length, "scenario"),
          scenarios.map((label) => link(label)),
        )}</li>`,
    );
  const calm =
    exitCodeOf(run) === ExitCode.AsExpected &&
    "Nothing. Every message was as expected, or as a known divergence pins it.";
  const sinceLastRun =
    run.history === "different" && "The server differs from the last run. diff.html, in this folder, shows how.";
  return markup`<h2 id="new">What is new</h2>${[calm, sinceLastRun].map((text) => text && markup`<p>${text}</p>`)}
${cards}${remarks.length > 0 && markup`<ul class="remarks">${remarks}</ul>`}`;
}

/** What the filter finds a scenario by: ids, and the names of messages and of their codes. */
function wordsOf(result: ScenarioResult): string {
  const { claims, divergences, stale, steps } = result;
  const messages = steps.flatMap(({ lists }) => lists.flatMap(({ expected, received }) => [...expected, ...received]));
  const names = [
    ...steps.flatMap(({ sent }) => sent.flatMap(({ requests }) => requests)),
    ...messages.flatMap(({ name, fields }) => [
      name,
      /^\w+(?=\()/.exec(String(fields.code ?? fields.reason))?.[0] ?? name,
    ]),
  ];
  return [...new Set([labelOf(result), ...claims, ...divergences, ...stale.map(({ id }) => id), ...names])].join(" ");
}

function scenarioSection(result: ScenarioResult, run: Run, saved: SavedRun, layouts: Layouts): Markup {
  const { id, verdict, claims, divergences, reason, steps, ms, retries, stale } = result;
  const label = labelOf(result);
  const remarks = [
    id === WHOLE_RUN ? "What the server's log and database hold that belongs to no scenario." : [],
    reason ?? [],
    stale.map(({ id }) => `${id} is pinned here, and did not occur.`),
    retries.map((why) => `Tried again: ${why}`),
  ].flat();
  const diagram = steps.length > 0 && new Diagram(result, new Wire(result, saved.record(result)), layouts).draw();
  return markup`<details class="scenario" id="${label}" data-verdict="${verdict}" data-words="${wordsOf(result)}">
<summary>${badge(verdict, verdictNameOf(result))} <b>${label}</b> <span class="quiet">${[...divergences, ...claims].join(", ")}</span> <span class="time">${seconds(ms)}</span></summary>
${claimList(claims)}${remarks.map((remark) => markup`<p class="text">${remark}</p>`)}${diagram}${commandsFor(run, saved.path, label)}</details>`;
}

function claimRow({ id, text, place, origin, invisible }: Claim, run: Run): Markup {
  const { standing, scenarios, divergences } = claimResultOf(run, id);
  const [labels, ids] = [scenarios.map(labelOf), divergences.map((entry) => entry.id)];
  const verdict = standing && STANDINGS[standing];
  const links = (targets: string[]) => markup`<span class="links">${targets.map((each) => [link(each), " "])}</span>`;
  return markup`<tr id="${id}" data-verdict="${verdict}" data-words="${[id, text, origin, ...ids, ...labels].join(" ")}"><th scope="row">${link(id)}</th>
<td>${text} <span class="quiet">${origin === "document" ? "Document" : "Observed"} · ${place}</span></td>
<td>${badge(verdict ?? "skipped", standing ?? (invisible ? "invisible" : "not selected"))} ${links(ids)}</td>
<td>${standing === "in doubt" && markup`<span class="quiet">${IN_DOUBT}</span>`}${invisible ?? links(labels)}</td></tr>`;
}

const filterBar = markup`<form role="search"><input type="search" name="words" aria-label="Filter" placeholder="Id, message, word">
<select name="verdict" aria-label="Result"><option value="">any result</option>${Object.entries(VERDICT_NAMES).map(([verdict, name]) => markup`<option value="${verdict}">${name}</option>`)}</select>
<output aria-live="polite"></output><nav>${link("new", "New")} ${link("known", "Known")} ${link("scenarios", "Scenarios")} ${link("claims", "Claims")}</nav></form>`;

/** `saved` is the run's folder, which holds the bytes that the players sent. */
export function runPage(run: Run, saved: SavedRun): string {
  const tiles = tallyOf(run).map(
    ({ verdict, name, count }) => markup`<li class="${count > 0 ? verdict : "none"}"><b>${count}</b> ${name}</li>`,
  );
  const lines = [
    coverageOf(run),
    targetLineOf(run) + (run.target.kind === "recording" ? ". No server was tested." : ""),
    installationOf(run).join(" · "),
    `${run.startedAt.replace("T", " ").slice(0, 16)} UTC · ${seconds(run.ms)} · suite ${run.suiteVersion}`,
  ].filter(Boolean);
  const shown = withOwnFindings(run).filter(
    ({ id, round, verdict, divergences }) =>
      verdict === "new-divergence" ||
      verdict === "not-run" ||
      (id === WHOLE_RUN ? divergences.length > 0 : round === 1),
  );
  const layouts = new Layouts();
  const scenarios = shown.map((result) => scenarioSection(result, run, saved, layouts));
  const settings = Object.entries(run.settings).map(
    ([name, value]) => markup`<dt>${name}</dt><dd>${[value].flat().join(", ") || "none"}</dd>`,
  );
  return page(
    headlineOf(run),
    markup`${verdictBanner(exitCodeOf(run), headlineOf(run), lines, markup`<ul class="tally">${tiles}</ul>`)}
<main>${whatIsNew(run, saved.path)}<div class="filtered">${filterBar}<div id="known">${knownCards(run, saved.path)}</div>
<h2 id="scenarios">Scenarios</h2><p class="quiet">${LEGEND}</p>${scenarios}
<h2 id="claims">Claims</h2><table class="claims"><thead><tr><th>Id</th><th>Claim</th><th>Result</th><th>Scenarios</th></tr></thead>
<tbody>${CLAIMS.map((claim) => claimRow(claim, run))}</tbody></table></div>
<h2 id="settings">Settings</h2><dl>${settings}</dl></main>${layouts.element()}`,
  );
}

import { exitCodeOf } from "../../assert/exit-code.js";
import { claimById } from "../../claims/catalogue.js";
import type { ScenarioResult, Verdict } from "../../record/results.js";
import { labelOf, type Run, withOwnFindings } from "../../record/run.js";
import { newCausesOf } from "../causes.js";
import {
  type ClaimResult,
  claimResultsOf,
  counted,
  coverageOf,
  headlineOf,
  knownOf,
  remarksOf,
  seconds,
  tallyOf,
  targetLineOf,
  VERDICT_NAMES,
} from "../findings.js";
import { markup } from "../markup.js";
import { diagramOf } from "./diagram.js";
import { causeCard, page, verdictBanner } from "./parts.js";

const link = (id: string) => markup`<a href="#${id}">${id}</a>`;
const links = (ids: readonly string[]) => markup`<span class="links">${ids.map((id) => [link(id), " "])}</span>`;
const badge = (verdict: Verdict) => markup`<span class="badge ${verdict}">${VERDICT_NAMES[verdict]}</span>`;

function whatIsNew(run: Run) {
  const causes = newCausesOf(withOwnFindings(run));
  const remarks = remarksOf(run).map(
    ({ heading, text, scenarios }) =>
      markup`<li><b>${heading}:</b> <span class="text">${text}</span> ${scenarios.length > 8 ? `(${counted(scenarios.length, "scenario")})` : links(scenarios)}</li>`,
  );
  const isCalm = exitCodeOf(run) === 0;
  return markup`<h2 id="new">What is new</h2>
${isCalm && markup`<p>Nothing. Every message was as the document says, or as a known divergence pins it.</p>`}
${causes.map((cause) => causeCard(cause, ["expected", "received"], link))}
${remarks.length > 0 && markup`<ul class="remarks">${remarks}</ul>`}`;
}

const knownDivergences = (run: Run) =>
  knownOf(run).map(
    ({ heading, entries }) =>
      markup`<h2>${heading}</h2><div class="cards">${entries.map(
        ({ id, title, reason, source, claims, scenarios }) =>
          markup`<article class="card known-divergence"><h3><span class="badge">${id}</span> ${title}</h3><p>${reason}</p>
<p class="quiet">${[claims.join(", "), source].filter(Boolean).join(" · ")}</p><p>${links(scenarios)}</p></article>`,
      )}</div>`,
  );

function scenarioSection(result: ScenarioResult) {
  const { verdict, claims, reason, steps, ms, retries, stale } = result;
  const label = labelOf(result);
  const remarks = [
    reason ?? [],
    stale.map(({ id }) => `${id} is pinned here, and did not occur.`),
    retries.map((why) => `Tried again: ${why}`),
  ].flat();
  return markup`<details class="scenario" id="${label}" data-verdict="${verdict}" data-words="${label} ${claims.join(" ")}">
<summary>${badge(verdict)} <b>${label}</b> <span class="quiet">${claims.join(", ")}</span> <span class="time">${seconds(ms)}</span></summary>
<dl>${claims.map((id) => markup`<dt>${id}</dt><dd>${claimById(id)?.text}</dd>`)}</dl>
${remarks.map((remark) => markup`<p class="text">${remark}</p>`)}${steps.length > 0 && diagramOf(steps)}</details>`;
}

function claimRow({ claim: { id, text, place, origin, invisible }, verdict, scenarios }: ClaimResult) {
  const ids = scenarios.map(labelOf);
  const result = verdict
    ? badge(verdict)
    : markup`<span class="badge skipped">${invisible ? "invisible" : "not selected"}</span>`;
  return markup`<tr data-verdict="${verdict}" data-words="${id} ${text} ${origin} ${ids.join(" ")}"><th scope="row">${id}</th>
<td>${text} <span class="quiet">${origin === "document" ? "Document" : "Observed"} · ${place}</span></td><td>${result}</td><td>${invisible ?? links(ids)}</td></tr>`;
}

export function runPage(run: Run): string {
  const tally = tallyOf(run);
  const tiles = tally.map(
    ({ verdict, name, count }) => markup`<li class="${count > 0 ? verdict : "none"}"><b>${count}</b> ${name}</li>`,
  );
  const lines = [
    coverageOf(run),
    targetLineOf(run) + (run.target.kind === "recording" ? ". No server was tested." : ""),
    `${run.startedAt.replace("T", " ").slice(0, 16)} UTC · ${seconds(run.ms)} · suite ${run.suiteVersion}`,
  ];
  const shown = run.scenarios.filter(
    ({ round, verdict }) => round === 1 || verdict === "new-divergence" || verdict === "not-run",
  );
  const settings = Object.entries(run.settings).map(
    ([name, value]) => markup`<dt>${name}</dt><dd>${[value].flat().join(", ")}</dd>`,
  );
  return page(
    headlineOf(run),
    markup`${verdictBanner(exitCodeOf(run), headlineOf(run), lines, markup`<ul class="tally">${tiles}</ul>`)}
<main>${whatIsNew(run)}${knownDivergences(run)}
<section><form role="search"><label>Filter <input type="search" name="words" placeholder="scenario, claim or word"></label>
<label>Result <select name="verdict"><option value="">any</option>${tally.map(({ verdict, name }) => markup`<option value="${verdict}">${name}</option>`)}</select></label>
<output aria-live="polite"></output><nav><a href="#new">What is new</a> <a href="#scenarios">Scenarios</a> <a href="#claims">Claims</a></nav></form>
<h2 id="scenarios">Scenarios</h2>${shown.map(scenarioSection)}
<h2 id="claims">Claims</h2><div class="wide"><table class="claims"><thead><tr><th>Id</th><th>Claim</th><th>Result</th><th>Scenarios</th></tr></thead>
<tbody>${claimResultsOf(run).map(claimRow)}</tbody></table></div></section>
<h2>Settings</h2><dl>${settings}</dl></main>`,
  );
}

import { CLAIMS, type Claim } from "../../claims/catalogue.js";
import { ReportFile } from "../../record/earlier-run.js";
import { labelOf, type Run } from "../../record/run.js";
import { claimResultOf, IN_DOUBT, STANDINGS } from "../facts/claim-results.js";
import { goneIn } from "../facts/known.js";
import { type Account, accountOf, type Item, overviewOf, tallyOf, timeOf } from "../facts/overview.js";
import { counted, installationOf, seconds } from "../facts/wording.js";
import { type Markup, markup } from "../markup.js";
import { goneAddressOf, knownCards, newCards } from "./cards.js";
import { gridOf } from "./grid.js";
import { anchorOf, badge, link, listOf, overviewBanner, page } from "./parts.js";
import { type Records, scenarioSections } from "./scenarios.js";
import { Store } from "./store.js";

const LEGEND =
  "Solid arrows are on the UI queue and dashed ones on the world queue. Order counts only within one player's queue. " +
  "A grey message is covered by a set-up rule, and its fields are not compared. Open a message to see its bytes.";

function whatIsNew(run: Run, account: Account, folder: string): Markup {
  const cards = newCards(run, account, folder);
  const remarks = account.remarks.map(
    ({ heading, text, scenarios }) =>
      markup`<li><b>${heading}:</b> <span class="text">${text}</span> ${listOf(
        counted(scenarios.length, "scenario"),
        scenarios.map((label) => link(label)),
      )}</li>`,
  );
  return markup`<div id="new">${cards.length > 0 && markup`<section><h2>What is new</h2>${cards}</section>`}
${remarks.length > 0 && markup`<h2>Remarks</h2><ul class="remarks">${remarks}</ul>`}</div>`;
}

function claimRow({ id, text, place, origin, invisible }: Claim, run: Run): Markup {
  const { standing, scenarios, divergences } = claimResultOf(run, id);
  const [labels, ids] = [scenarios.map(labelOf), divergences.map((entry) => entry.id)];
  const verdict = standing === "no longer differs" ? "fixed" : standing && STANDINGS[standing];
  const links = (targets: string[]) => markup`<span class="links">${targets.map((each) => [link(each), " "])}</span>`;
  return markup`<tr id="${id}" data-verdict="${verdict}" data-words="${[id, text, origin, ...ids, ...labels].join(" ")}"><th scope="row">${link(id)}</th>
<td>${text} <span class="quiet">${origin === "document" ? "Document" : "Observed"} · ${place}</span></td>
<td>${badge(verdict ?? "skipped", standing ?? (invisible ? "invisible" : "not selected"))} ${links(ids)}</td>
<td>${standing === "in doubt" && markup`<span class="quiet">${IN_DOUBT}</span>`}${invisible ?? links(labels)}</td></tr>`;
}

function filterBar(run: Run, hasNews: boolean): Markup {
  const results = tallyOf(run).map(({ tone, name }) => markup`<option value="${tone}">${name}</option>`);
  return markup`<form role="search"><input type="search" name="words" aria-label="Filter" placeholder="dupe, lost, B10">
<select name="verdict" aria-label="Result"><option value="">any result</option>${results}</select>
<output aria-live="polite"></output><nav>${hasNews && link("new", "New")} ${link("known", "Known")} ${link("scenarios", "Scenarios")} ${link("claims", "Claims")}</nav></form>`;
}

export function runPage(run: Run, records: Records, account = accountOf(run)): string {
  const overview = overviewOf(run, account, records.path);
  const addresses = [
    ...account.causes.map((_, place) => anchorOf(place)),
    ...goneIn(account.entries).map(goneAddressOf),
  ];
  const addressOf = (_: Item, place: number) => addresses[place] ?? "new";
  const tiles = tallyOf(run).map(
    ({ tone, name, count }) => markup`<li class="${count > 0 ? tone : "none"}"><b>${count}</b> ${name}</li>`,
  );
  const facts = [...installationOf(run), timeOf(run.startedAt), seconds(run.ms), `suite ${run.suiteVersion}`];
  const sinceLastRun = run.history && markup` · <a href="${ReportFile.diffPage}">Compared with the last run</a>`;
  const store = new Store();
  const scenarios = scenarioSections(run, records, store);
  const settings = Object.entries(run.settings).map(
    ([name, value]) => markup`<dt>${name}</dt><dd>${[value].flat().join(", ") || "none"}</dd>`,
  );
  return page(
    overview.headline,
    markup`${overviewBanner(overview, addressOf, markup`<ul class="tally">${tiles}</ul><p class="quiet">${facts.join(" · ")}${sinceLastRun}</p>`)}
<main><div class="filtered">${filterBar(run, addresses.length > 0)}${whatIsNew(run, account, records.path)}<div id="known">${knownCards(run, account, records.path)}</div>
${gridOf(run)}<h2 id="scenarios">Scenarios</h2><p class="quiet">${LEGEND}</p><noscript><p>Without scripts, only the first scenarios that need a look unfold.</p></noscript>${scenarios}
<h2 id="claims">Claims</h2><table class="claims"><thead><tr><th>Id</th><th>Claim</th><th>Result</th><th>Scenarios</th></tr></thead>
<tbody>${CLAIMS.map((claim) => claimRow(claim, run))}</tbody></table></div>
<h2 id="settings">Settings</h2><dl>${settings}</dl></main>${store.element()}`,
  );
}

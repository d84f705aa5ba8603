import { claimById } from "../../claims/catalogue.js";
import { plainTitle } from "../../record/results.js";
import { labelOf, type Run, withOwnFindings } from "../../record/run.js";
import { type Difference, everyNewCauseOf } from "../causes.js";
import {
  commandLine,
  counted,
  type Entry,
  knownOf,
  NO_LONGER_DIFFERS,
  PIN_ADVICE,
  pinCommandOf,
  rerunOf,
} from "../findings.js";
import { type Content, type Markup, markup } from "../markup.js";
import { addressOf, differingListsOf, placeOf, showingOf } from "../steps.js";
import { causeCard, commandBox, comparisonTable, findingsOf, link, listOf } from "./parts.js";

// The divergences of a run, new and known, with a card for each.

const LABELS: [string, string] = ["expected", "received"];

/** A user's own claim has no row in the table of claims. */
export const claimList = (claims: readonly string[]) =>
  claims.length > 0 &&
  markup`<dl>${claims.map((id) => markup`<dt>${claimById(id) ? link(id) : id}</dt><dd>${claimById(id)?.text}</dd>`)}</dl>`;

export const commandsFor = (run: Run, folder: string, scenario: string, id = scenario) => [
  commandBox("Play it again", rerunOf(run, scenario)),
  commandBox("As a bug report", commandLine("show", id, folder, "--markdown")),
];

function staleCards(run: Run, folder: string): Content[] {
  const results = withOwnFindings(run);
  return run.divergences.flatMap(({ id, title }) => {
    const labels = results.filter(({ stale }) => stale.some((each) => each.id === id)).map(labelOf);
    if (labels.length === 0) return [];
    const isShownElsewhere = results.some(({ divergences }) => divergences.includes(id));
    return markup`<article class="card new-divergence"${!isShownElsewhere && markup` id="${id}"`}>
<h3>${NO_LONGER_DIFFERS}: ${link(id)} ${title}</h3>
${listOf(
  `It is pinned and did not occur in ${counted(labels.length, "scenario")}`,
  labels.map((label) => link(label)),
)}
<p>${PIN_ADVICE}</p>${commandBox("Update the pins", pinCommandOf(run, folder))}${commandBox("Play it again", rerunOf(run, labels[0] ?? id))}</article>`;
  });
}

export function newCards(run: Run, folder: string): Content[] {
  const stepLink = ({ scenario, place, address = scenario }: Difference) => link(address, `${scenario}, ${place}`);
  const causes = everyNewCauseOf(withOwnFindings(run)).map((cause) => {
    const { scenario, claims } = cause.example;
    return causeCard(cause, LABELS, stepLink, [claimList(claims), commandsFor(run, folder, scenario)]);
  });
  return [...causes, ...staleCards(run, folder)];
}

function errataTable({ errata = [] }: Entry): Content {
  const corrections = errata.map(
    ({ where, says, should }) =>
      markup`<p><b>${where}</b></p><dl><dt>It says</dt><dd>${says}</dd><dt>It should say</dt><dd>${should}</dd></dl>`,
  );
  return (
    errata.length > 0 &&
    markup`<details><summary>${counted(errata.length, "correction")} to the document</summary>${corrections}</details>`
  );
}

function knownCard(entry: Entry & { scenarios: string[] }, run: Run, folder: string): Markup {
  const { id, title, reason, source, claims, scenarios } = entry;
  const showing = showingOf(entry, run);
  const shown = showing?.steps.filter(({ known }) => known.includes(id)) ?? [];
  const names = shown.flatMap(differingListsOf).flatMap(({ expected, received }) => [...expected, ...received]);
  const words = new Set([id, title, ...claims, ...scenarios, ...names.map(({ name }) => name)]);
  const evidence = showing && [
    markup`<ol>${showing.steps.map((step) => markup`<li>${plainTitle(step.title)}</li>`)}</ol>`,
    shown.map(
      (step) =>
        markup`<p>${link(addressOf(step, showing.result), `${labelOf(showing.result)}, ${placeOf(step, showing.steps)}`)}: “${step.title}”</p>
${comparisonTable(differingListsOf(step), LABELS)}${findingsOf(step)}`,
    ),
    commandsFor(run, folder, showing.result.id, id),
  ];
  return markup`<article class="card known-divergence" id="${id}" data-verdict="known-divergence" data-words="${[...words].join(" ")}">
<h3><span class="badge">${link(id)}</span> ${title}</h3><p>${reason}</p>${source && markup`<p class="quiet">${source}</p>`}${claimList(claims)}
${listOf(
  `In ${counted(scenarios.length, "scenario")}`,
  scenarios.map((each) => link(each)),
)}
<details><summary>The steps, what differs, and how to play it again</summary>${evidence}</details>${errataTable(entry)}</article>`;
}

export const knownCards = (run: Run, folder: string) =>
  knownOf(run).map(
    ({ heading, entries }) =>
      markup`<section><h2>${heading}</h2><div class="cards">${entries.map((entry) => knownCard(entry, run, folder))}</div></section>`,
  );

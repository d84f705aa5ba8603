import { claimById } from "../../claims/catalogue.js";
import { doesHarm } from "../../record/harm.js";
import { plainTitle } from "../../record/results.js";
import { labelOf, type Run } from "../../record/run.js";
import type { Cause, Difference } from "../facts/causes.js";
import { commandLine, pinCommandOf, rerunOf } from "../facts/commands.js";
import { harmSentenceOf, keywordsOf } from "../facts/harm-words.js";
import { absenceOf, goneIn, goneTextOf, isPresent, type Known, knownByKind, scenariosOf } from "../facts/known.js";
import { type Account, firstSeenTextOf } from "../facts/overview.js";
import { addressOf, breachesOf, type Comparison, differingListsOf, named, placeOf, showingOf } from "../facts/steps.js";
import { counted, type Entry, PIN_ADVICE } from "../facts/wording.js";
import { type Content, type Markup, markup } from "../markup.js";
import {
  anchorOf,
  causeCard,
  claimList,
  commandBox,
  comparisonTable,
  findingsOf,
  harmBadge,
  link,
  listOf,
} from "./parts.js";

// The divergences of a run, new, gone and known, with a card for each.

const LABELS: [string, string] = ["expected", "received"];

export const commandsFor = (run: Run, folder: string, scenario: string, id = scenario) => [
  commandBox("Play it again", rerunOf(run, scenario)),
  commandBox("As a bug report", commandLine("show", id, folder, "--markdown")),
];

const links = (ids: readonly string[]) => ids.map((id) => link(id));

export const wordsIn = (lists: readonly Comparison[]) =>
  lists.flatMap(({ expected, received }) =>
    [...expected, ...received].flatMap((message) => [named(message).name, message.fields.item, message.fields.text]),
  );

/** What the filter finds something by. */
export const wordsOf = (...words: unknown[]) =>
  [...new Set(words.flat(2).filter(Boolean))].join(" ").replace(/\bcoins\b/, "coins money pyreals");

export const wordsOfEntry = (entry: Entry) => [entry.id, entry.title, keywordsOf(entry)];

function newCard(cause: Cause, place: number, run: Run, folder: string): Markup {
  const { id, title, claims, scenarios, example } = cause;
  const nameOf = ({ scenario, place, address }: Difference) => link(address, `${scenario}, ${place}`);
  const texts = claims.map((each) => claimById(each)?.text);
  const words = wordsOf(title, keywordsOf(cause), claims, texts, scenarios, wordsIn(example.lists));
  const since = firstSeenTextOf(cause, run);
  return causeCard(cause, { id: anchorOf(place), tone: "new-divergence", labels: LABELS, nameOf, words }, [
    since && markup`<p class="quiet">It was ${since}.</p>`,
    claimList(claims),
    commandsFor(run, folder, example.scenario),
    commandBox(
      doesHarm(cause) ? "Accept the harm" : "Accept it",
      pinCommandOf(run, folder, doesHarm(cause) ? id : undefined),
    ),
  ]);
}

export const goneAddressOf = (entry: Known) => (isPresent(entry) ? `${entry.id}:gone` : entry.id);

const goneCard = (entry: Known, run: Run, folder: string) =>
  markup`<article class="card fixed" id="${goneAddressOf(entry)}" data-verdict="fixed" data-words="${wordsOf(wordsOfEntry(entry), "fixed", entry.goneFrom)}">
<h3>${goneTextOf(entry)}: ${entry.title}</h3>
${listOf(`It is pinned and did not occur in ${counted(entry.goneFrom.length, "scenario")}`, links(entry.goneFrom))}
<p>${PIN_ADVICE}</p>${commandBox("Update the pins", pinCommandOf(run, folder))}${commandBox("Play it again", rerunOf(run, entry.goneFrom[0] ?? entry.id))}</article>`;

export const newCards = (run: Run, { causes, entries }: Account, folder: string): Content[] => [
  ...causes.map((cause, place) => newCard(cause, place, run, folder)),
  ...goneIn(entries).map((entry) => goneCard(entry, run, folder)),
];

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

function knownCard(entry: Known, run: Run, folder: string): Markup {
  const { id, title, reason, source, claims, effect } = entry;
  const [showing, scenarios, absence] = [showingOf(entry, run), scenariosOf(entry), absenceOf(entry)];
  const shown = showing?.steps.filter(({ known }) => known.includes(id)) ?? [];
  const words = wordsOf(wordsOfEntry(entry), reason, claims, scenarios, wordsIn(shown.flatMap(differingListsOf)));
  const evidence = showing && [
    markup`<dl class="steps">${showing.steps.map((step) => markup`<dt>${placeOf(step, showing.steps)}</dt><dd>${plainTitle(step.title)}</dd>`)}</dl>`,
    shown.map(
      (step) =>
        markup`<p>${link(addressOf(step, showing.result), `${labelOf(showing.result)}, ${placeOf(step, showing.steps)}`)}: “${step.title}”</p>
${comparisonTable(differingListsOf(step), LABELS)}${findingsOf({ ...step, breaches: breachesOf(step) })}`,
    ),
    commandsFor(run, folder, showing.result.id, id),
  ];
  return markup`<article class="card known-divergence" id="${id}" data-verdict="known-divergence" data-words="${words}">
<h3><span class="badge">${link(id)}</span> ${harmBadge(entry)} ${title}</h3><p>${effect !== "says" && harmSentenceOf(entry)} ${reason}</p>${source && markup`<p class="quiet">${source}</p>`}${claimList(claims)}
${absence && markup`<p class="absent">This run does not show it as pinned: ${absence}.</p>`}${listOf(`In ${counted(scenarios.length, "scenario")}`, links(scenarios))}
${evidence && markup`<details><summary>The steps, what differs, and how to play it again</summary>${evidence}</details>`}${errataTable(entry)}</article>`;
}

export const knownCards = (run: Run, { entries }: Account, folder: string) =>
  knownByKind(entries).map(
    ({ heading, entries }) =>
      markup`<section><h2>${heading}</h2><div class="cards">${entries.map((entry) => knownCard(entry, run, folder))}</div></section>`,
  );

import { createHash } from "node:crypto";
import { printable, textOf } from "../../assert/expect/notation.js";
import { alignLists, type Row, wordsOf } from "../../assert/judge/compare.js";
import { claimById } from "../../claims/catalogue.js";
import type { Harm } from "../../record/harm.js";
import type { StepResult } from "../../record/results.js";
import { type Cause, type Difference, foldedWith } from "../facts/causes.js";
import { EXPLOIT_WARNING, harmSentenceOf, isExploit } from "../facts/harm-words.js";
import type { Item, Overview, Tone } from "../facts/overview.js";
import { type Comparison, named } from "../facts/steps.js";
import { counted } from "../facts/wording.js";
import { type Content, Markup, markup } from "../markup.js";
import { SCRIPT } from "./script.js";
import { STYLE } from "./style.js";

const POLICY = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`;
const MOST_UNFOLDED = 8;

export const page = (title: string, body: Markup) =>
  markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>${title} · ACE trade conformance</title><style>${new Markup(STYLE)}</style></head>
<body>${body}<script>${new Markup(SCRIPT)}</script></body></html>
`.source;

export const hashOf = (id: string) => `#${encodeURI(printable(id)).replace(/[+&]/g, encodeURIComponent)}`;
export const link = (id: string, text = id) => markup`<a href="${hashOf(id)}">${text}</a>`;
/** The address of a finding's card, by its place among them. */
export const anchorOf = (place: number) => `finding:${place + 1}`;

export const badge = (tone: string, text: string) => markup`<span class="badge ${tone}">${text}</span>`;

export const harmBadge = ({ effect, trigger }: Partial<Harm>) =>
  effect && markup`<span class="badge effect ${effect}">${effect}${effect !== "says" && ` · ${trigger}`}</span>`;

export function overviewBanner(
  { headline, tone, subject, answers, items }: Overview,
  addressOf: (item: Item, at: number) => string,
  more?: Content,
): Markup {
  const lines = answers.map(
    ({ label, text, tone, command }) =>
      markup`<dt>${label}</dt><dd class="${tone}">${text}${command && markup` <code>${command}</code>`}</dd>`,
  );
  const shown = items
    .slice(0, MOST_UNFOLDED)
    .map(
      (item, at) =>
        markup`<li>${badge(item.tone, item.label)} ${harmBadge(item)} ${link(addressOf(item, at), item.text)}</li>`,
    );
  const rest =
    items.length > shown.length && markup`<li class="quiet">and ${items.length - shown.length} more, below</li>`;
  return markup`<header class="${tone}"><p class="product">ACE trade conformance</p><h1>${headline}</h1>
<p>${subject}.</p><dl class="answers">${lines}</dl>${shown.length > 0 && markup`<ul class="items">${shown}${rest}</ul>`}${more}</header>`;
}

/** A user's own claim has no row in the table of claims. */
export const claimList = (claims: readonly string[], nameOf: (id: string) => Content = link) =>
  claims.length > 0 &&
  markup`<dl>${claims.map((id) => markup`<dt>${claimById(id) ? nameOf(id) : id}</dt><dd>${claimById(id)?.text}</dd>`)}</dl>`;

export const exploitWarning = (harm: Partial<Harm>) =>
  isExploit(harm) && markup`<p class="warning">${EXPLOIT_WARNING}</p>`;

/** A long list is folded. */
export function listOf(label: string, items: readonly Content[]): Content {
  const list = markup`<span class="links">${items.map((item) => markup`<span>${item}</span> `)}</span>`;
  if (items.length <= MOST_UNFOLDED)
    return items.length > 0 && markup`<p><span class="quiet">${label}:</span> ${list}</p>`;
  return markup`<details><summary class="quiet">${label}</summary>${list}</details>`;
}

export const commandBox = (label: string, command: string) =>
  markup`<p class="command"><span class="quiet">${label}</span> <code>${command}</code></p>`;

/** A message that agrees stands once. One that differs stands under what was due, with the fields marked. */
export function rowLines({ expected, received, differs }: Row, [left, right]: [string, string]): Content {
  const row = { expected: expected && named(expected), received: received && named(received), differs };
  if (!row.differs) return row.received && textOf(row.received);
  const line = (label: string, side: "expected" | "received") => {
    const words = wordsOf(row, side)?.map(({ text, differs }) => [" ", differs ? markup`<mark>${text}</mark>` : text]);
    return words && markup`<span class="line"><em>${label}</em><span>${words}</span></span>`;
  };
  return [line(row.received ? left : "missing", "expected"), line(row.expected ? right : "extra", "received")];
}

/** The ledger's or the database's table, and the lines of the log. */
export function findingsOf({ breaches = [], excerpts = [] }: Pick<StepResult, "breaches" | "excerpts">): Content {
  const rows = breaches.map(
    ({ item, before, after, where }) =>
      markup`<tr><td>${item}</td><td>${before}</td><td>${after}</td><td>${where}</td></tr>`,
  );
  return [
    rows.length > 0 &&
      markup`<table class="breaches"><thead><tr><th>item</th><th>due</th><th>found</th><th>where</th></tr></thead><tbody>${rows}</tbody></table>`,
    excerpts.map((excerpt) => markup`<pre>${excerpt.replaceAll("\t", "  ")}</pre>`),
  ];
}

export function comparisonTable(lists: readonly Comparison[], [left, right]: [string, string]): Markup {
  const rows = lists.flatMap(({ who, expected, received, isPinned }) =>
    alignLists(expected, received).map(
      (row, index) =>
        markup`<tr class="${row.differs && "differs"}"><th scope="row">${index === 0 && who}</th><td>${rowLines(row, [isPinned ? "pinned" : left, right])}</td></tr>`,
    ),
  );
  return markup`<table class="comparison"><tbody>${rows}</tbody></table>`;
}

export interface CardLook {
  id: string;
  tone: Tone;
  labels: [string, string];
  nameOf(place: Difference): Content;
  /** What the filter finds it by. */
  words?: string;
}

export function causeCard(cause: Cause, { id, tone, labels, nameOf, words }: CardLook, more?: Content): Markup {
  const { title, effect, places, blocked, example } = cause;
  const isElsewhere = (place: Difference) => place.address !== example.address;
  const others = places.filter((place) => isElsewhere(place) && !blocked.includes(place.scenario));
  const evidence = (place: Difference) =>
    markup`<p>${nameOf(place)}: “${place.step}”</p>${comparisonTable(place.lists, labels)}${findingsOf(place)}`;
  const folded = foldedWith(cause);
  const filterable = words !== undefined && markup` data-verdict="${tone}" data-words="${words}"`;
  return markup`<article class="card ${tone}" id="${id}"${filterable}><h3>${harmBadge(cause)} ${effect === "says" ? markup`<code>${title}</code>` : title}</h3>
${effect !== "says" && markup`<p>${harmSentenceOf(cause)}</p>`}${tone !== "fixed" && exploitWarning(cause)}${evidence(example)}
${folded.length > 0 && markup`<details><summary>With it: ${counted(folded.length, "other step")} of this scenario</summary>${folded.map(evidence)}</details>`}
${listOf(`Also at ${counted(others.length, "other step")}`, others.map(nameOf))}
${listOf(`It blocks ${counted(blocked.length, "scenario")}`, places.filter(({ scenario }) => blocked.includes(scenario)).map(nameOf))}${more}</article>`;
}

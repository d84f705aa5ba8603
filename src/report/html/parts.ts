import { createHash } from "node:crypto";
import { ExitCode } from "../../assert/exit-code.js";
import { printable, textOf } from "../../assert/expect/notation.js";
import { alignLists, type Row, wordsOf } from "../../assert/judge/compare.js";
import type { StepResult } from "../../record/results.js";
import type { Cause, Difference } from "../causes.js";
import { counted } from "../findings.js";
import { type Content, Markup, markup } from "../markup.js";
import type { Comparison } from "../steps.js";
import { SCRIPT } from "./script.js";
import { STYLE } from "./style.js";

const POLICY = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`;
const MOST_UNFOLDED = 8;
const TONES = {
  [ExitCode.AsExpected]: "conforms",
  [ExitCode.Differs]: "new-divergence",
  [ExitCode.CouldNotTell]: "not-run",
};

export const page = (title: string, body: Markup) =>
  markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>${title} · ACE trade conformance</title><style>${new Markup(STYLE)}</style></head>
<body>${body}<script>${new Markup(SCRIPT)}</script></body></html>
`.source;

export const verdictBanner = (exitCode: keyof typeof TONES, headline: string, lines: string[], more?: Content) =>
  markup`<header class="${TONES[exitCode]}"><p class="product">ACE trade conformance</p><h1>${headline}</h1>
${lines.map((line) => markup`<p>${line}</p>`)}${more}</header>`;

export const link = (id: string, text = id) =>
  markup`<a href="#${encodeURI(printable(id)).replace(/[+&]/g, encodeURIComponent)}">${text}</a>`;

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
export function rowLines(row: Row, [left, right]: [string, string]): Content {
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
      markup`<table class="breaches"><thead><tr><th>item</th><th>before</th><th>after</th><th>where</th></tr></thead><tbody>${rows}</tbody></table>`,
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

export function causeCard(
  { edits, places, blocked, example }: Cause,
  labels: [string, string],
  nameOf: (place: Difference) => Content,
  more?: Content,
): Markup {
  const others = places.filter((place) => place !== example && !place.blocks);
  return markup`<article class="card new-divergence"><h3>${edits.map((edit) => markup`<code>${edit}</code>`)}</h3>
<p>${nameOf(example)}: “${example.step}”</p>${comparisonTable(example.lists, labels)}${findingsOf(example)}
${listOf(`Also at ${counted(others.length, "other step")}`, others.map(nameOf))}
${listOf(`It blocks ${counted(blocked.length, "scenario")}`, places.filter(({ blocks }) => blocks).map(nameOf))}${more}</article>`;
}

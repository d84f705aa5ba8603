import { createHash } from "node:crypto";
import { alignLists, type Word, wordsOf } from "../../assert/compare.js";
import { ExitCode } from "../../assert/exit-code.js";
import type { Cause } from "../causes.js";
import { counted } from "../findings.js";
import { type Content, Markup, markup } from "../markup.js";
import { SCRIPT } from "./script.js";
import { STYLE } from "./style.js";

const POLICY = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`;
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

export function messageCell(words: Word[] | undefined, more?: Content): Markup {
  if (!words) return markup`<td class="absent">nothing</td>`;
  const shown = words.map(({ text, differs }, index) => [
    index > 0 && " ",
    differs ? markup`<mark>${text}</mark>` : text,
  ]);
  return markup`<td class="message">${shown}${more}</td>`;
}

export function causeCard(
  { edits, scenarios, example }: Cause,
  labels: [string, string],
  link: (id: string) => Content,
): Markup {
  const rows = example.lists.flatMap(({ who, expected, received }) =>
    alignLists(expected, received).map(
      (row, index) =>
        markup`<tr class="${row.differs && "differs"}"><th scope="row">${index === 0 && who}</th>${messageCell(wordsOf(row, "expected"))}${messageCell(wordsOf(row, "received"))}</tr>`,
    ),
  );
  return markup`<article class="card new-divergence"><h3>${edits.map((edit) => markup`<code>${edit}</code>`)}</h3>
<p>${link(example.scenario)}, at “${example.step}” <span class="quiet">${example.claims.join(", ")}</span></p>
<div class="wide"><table class="comparison"><thead><tr><th>to</th><th>${labels[0]}</th><th>${labels[1]}</th></tr></thead><tbody>${rows}</tbody></table></div>
${scenarios.length > 1 && markup`<details><summary>In ${counted(scenarios.length, "scenario")}</summary><p class="links">${scenarios.map((id) => [link(id), " "])}</p></details>`}</article>`;
}

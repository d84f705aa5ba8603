import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { ReportFile } from "../../record/earlier-run.js";
import type { Diff, Side } from "../diff/compare.js";
import {
  CHANGE_LOOKS,
  changesOf,
  conclusionOf,
  diffOverviewOf,
  NOT_COMPARED_NAMES,
  replayOf,
} from "../diff/overview.js";
import { CHANGES, type Change } from "../diff/sorting.js";
import { counted } from "../facts/wording.js";
import { type Content, markup } from "../markup.js";
import { anchorOf, causeCard, claimList, commandBox, hashOf, listOf, overviewBanner, page } from "./parts.js";

/** A zipped run has no page to link to. */
function reportOf({ path }: Side, folder: string): string | undefined {
  const file = path && join(path, ReportFile.page);
  return file && existsSync(file)
    ? relative(folder, file)
        .split(sep)
        .map(encodeURIComponent)
        .join("/")
        .replace(/^(?!\.)/, "./")
    : undefined;
}

export function diffPage(diff: Diff, folder: string): string {
  const reports = (["before", "after"] as const).flatMap((side) => {
    const href = reportOf(diff[side], folder);
    return href ? [{ side, href }] : [];
  });
  const inBothRuns = (scenario: string): Content => [
    scenario,
    reports.map(({ side, href }) => markup` <a href="${href}${hashOf(scenario)}">${side}</a>`),
  ];
  const card = (cause: Change) =>
    causeCard(
      { ...cause, title: cause.known ? `${cause.known}: ${cause.title}` : cause.title },
      {
        id: anchorOf(diff.causes.indexOf(cause)),
        tone: CHANGE_LOOKS[cause.change].tone,
        labels: ["before", "after"],
        nameOf: ({ scenario }) => inBothRuns(scenario),
      },
      [claimList(cause.claims, (id) => id), commandBox("Play it again", replayOf(diff, cause))],
    );
  const sections = CHANGES.map((kind) => {
    const cards = changesOf(diff, kind).map(card);
    return cards.length > 0 && markup`<h2>${CHANGE_LOOKS[kind].heading}</h2>${cards}`;
  });
  const leftOut = diff.notCompared.map(
    ({ kind, reason, scenarios }) =>
      markup`<li><b>${NOT_COMPARED_NAMES[kind]}:</b> <span class="text">${reason}</span> ${listOf(counted(scenarios.length, "scenario"), scenarios)}</li>`,
  );
  const overview = diffOverviewOf(diff);
  const links = reports.map(({ side, href }) => markup`<a href="${href}">The run ${side}</a> `);
  return page(
    overview.headline,
    markup`${overviewBanner(overview, (_, at) => anchorOf(at), links.length > 0 && markup`<nav>${links}</nav>`)}<main>${sections}
${leftOut.length > 0 && markup`<h2>Not compared</h2><ul class="remarks">${leftOut}</ul>`}
<p class="conclusion ${overview.tone}">${conclusionOf(diff)}</p></main>`,
  );
}

import { printable, textOf } from "../../assert/expect/notation.js";
import type { Difference } from "../facts/causes.js";
import { listed } from "../facts/wording.js";
import { diffPage } from "../html/diff-page.js";
import { bullets, causeSections, inline, overviewMarkdown, paragraphs } from "../text/markdown.js";
import { causeText, overviewText, type Paint, painted, safeLines, TONE_STYLES } from "../text/terminal.js";
import type { Diff } from "./compare.js";
import { CHANGE_LOOKS, changesOf, conclusionOf, diffOverviewOf, NOT_COMPARED_NAMES, replayOf } from "./overview.js";
import { CHANGES } from "./sorting.js";

export interface Output {
  paint?: Paint;
  /** Where the file will lie, for its links. */
  folder?: string;
}

const LABELS: [string, string] = ["before", "after"];
const MOST_CARDS = 30;

function text(diff: Diff, { paint = painted }: Output = {}): string {
  const overview = diffOverviewOf(diff);
  const cards = diff.causes.slice(0, MOST_CARDS).map((cause) => {
    const word = cause.change === "different" ? "CHANGED" : cause.change.toUpperCase();
    const heading = paint([TONE_STYLES[CHANGE_LOOKS[cause.change].tone], "bold"], word);
    return `${causeText(cause, paint, heading, LABELS)}\nrerun: ${printable(replayOf(diff, cause))}`;
  });
  const more = diff.causes.length - cards.length;
  const leftOut = diff.notCompared.map(
    ({ kind, reason, scenarios }) =>
      `${paint("bold", NOT_COMPARED_NAMES[kind])} (${safeLines(reason)})\n  ${listed(scenarios)}`,
  );
  const ending = paint([TONE_STYLES[overview.tone], "bold"], conclusionOf(diff));
  return paragraphs(
    overviewText(overview, paint),
    ...cards,
    more > 0 ? `The HTML and the JSON have ${more} more.` : "",
    ...leftOut,
    ending,
  );
}

function markdown(diff: Diff): string {
  const overview = diffOverviewOf(diff);
  const sections = CHANGES.flatMap((kind) => {
    const causes = causeSections(changesOf(diff, kind), (cause) => [replayOf(diff, cause)], LABELS);
    return causes.length > 0 ? [`## ${CHANGE_LOOKS[kind].heading}`, ...causes] : [];
  });
  const leftOut = diff.notCompared.map(
    ({ kind, reason, scenarios }) => `**${NOT_COMPARED_NAMES[kind]}** ${inline(`(${reason}): ${listed(scenarios)}`)}`,
  );
  return paragraphs(
    `# ${overview.headline}`,
    ...overviewMarkdown(overview),
    ...sections,
    leftOut.length > 0 ? `## Not compared\n\n${bullets(leftOut)}` : "",
    `**${inline(conclusionOf(diff))}**`,
  );
}

function json(diff: Diff): string {
  const { causes, notCompared, ...rest } = diff;
  const placeOf = ({ scenario, step, lists }: Difference) => ({
    scenario,
    step,
    lists: lists.map(({ who, queue, expected, received }) => ({
      who,
      queue,
      before: expected.map(textOf),
      after: received.map(textOf),
    })),
  });
  const changes = causes.map(
    ({ change, effect, trigger, adminChanges, id, known, title, edits, scenarios, places, folded }) => ({
      ...{ change, effect, trigger, adminChanges, id, known, title, edits, scenarios },
      places: [...places, ...folded].map(placeOf),
    }),
  );
  const verdict = { worse: changesOf(diff, "introduced").length > 0, conclusion: conclusionOf(diff) };
  return `${JSON.stringify({ format: 1, ...rest, ...verdict, asides: notCompared, changes }, undefined, 2)}\n`;
}

const html = (diff: Diff, { folder = "." }: Output = {}) => diffPage(diff, folder);

export const DIFF_FORMATS = { text, markdown, html, json };

/** How each format begins, in this release and in the earlier ones: with its two sides, and not with a run's summary. */
const OPENINGS = [
  /^(.*\n)?before: +(ACE|A recording) .*\nafter: +(ACE|A recording) /i,
  /^# .*\n\n(.*\n\n|- Compared only.*\n)?- (\*\*)?before:(\*\*)? (ACE|A recording) .*\n- (\*\*)?after:/i,
  /^<!doctype html>\n.* · ACE trade conformance<\/title>.*<\/h1>.{0,2000}?>before:? ?(<\/dt><dd[^>]*>)?(ACE|A recording) /is,
  /^\{\n {2}"format": 1,\n {2}"answer": "[\w-]+",\n {2}"before": \{/,
];
const LONGEST_OPENING = 20_000;

export const isADiff = (content: string) => OPENINGS.some((opening) => opening.test(content.slice(0, LONGEST_OPENING)));

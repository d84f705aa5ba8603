import { printable, textOf } from "../assert/expect/notation.js";
import type { Difference } from "./causes.js";
import { type Diff, exitCodeOfDiff, type NotCompared } from "./diff.js";
import { counted, listed, targetLineOf } from "./findings.js";
import { causeCard, page, verdictBanner } from "./html/parts.js";
import { causeSections, inline, paragraphs } from "./markdown.js";
import { markup } from "./markup.js";
import { comparisonLines, EXIT_STYLES, type Paint, painted, safeLines } from "./terminal.js";

const LABELS: [string, string] = ["before", "after"];
const NOT_COMPARED_NAMES: Record<NotCompared["kind"], string> = {
  "not-run": "Could not run",
  added: "Added",
  removed: "Removed",
  skipped: "Skipped",
  rewritten: "Rewritten",
};

function headline({ answer, causes, compared, total }: Diff): string {
  const affected = new Set(causes.flatMap(({ scenarios }) => scenarios)).size;
  return {
    same: `No difference in ${counted(compared, "scenario")}${compared < total ? `, out of ${total}` : ""}`,
    different: `${counted(causes.length, "difference")}, in ${affected} of ${counted(compared, "scenario")}`,
    "could-not-tell": `Could not tell: no difference in the ${counted(compared, "scenario")} that could be compared`,
  }[answer];
}

const sideLines = (diff: Diff) => [
  ...(diff.compared < diff.total ? [`Compared only ${diff.compared} of ${counted(diff.total, "scenario")}.`] : []),
  ...(["before", "after"] as const).map((side) => `${side}: ${targetLineOf(diff[side])}, ${diff[side].startedAt}`),
  ...diff.installation.map(
    ({ what, before = "not set", after = "not set" }) => `changed ${what}: ${before} → ${after}`,
  ),
];

function text(diff: Diff, paint: Paint = painted): string {
  const causes = diff.causes.map(({ edits, scenarios, example }) =>
    [
      ...edits.map((edit) => `${paint(["red", "bold"], "CHANGED")}  ${printable(edit)}`),
      `in ${counted(scenarios.length, "scenario")}: ${listed(scenarios)}`,
      printable(`${example.scenario}, at "${example.step}":`),
      ...comparisonLines(example.lists, LABELS),
    ].join("\n"),
  );
  const leftOut = diff.notCompared.map(
    ({ kind, reason, scenarios }) =>
      `${paint("bold", NOT_COMPARED_NAMES[kind])} (${safeLines(reason)})\n  ${listed(scenarios)}`,
  );
  const ending = paint([EXIT_STYLES[exitCodeOfDiff(diff)], "bold"], headline(diff));
  return paragraphs(sideLines(diff).map(printable).join("\n"), ...causes, ...leftOut, ending);
}

const markdown = (diff: Diff) =>
  paragraphs(
    `# ${headline(diff)}`,
    sideLines(diff)
      .map((line) => `- ${inline(line)}`)
      .join("\n"),
    diff.causes.length > 0 ? "## Differences" : "",
    ...causeSections(diff.causes, LABELS),
    diff.notCompared.length > 0 ? "## Not compared" : "",
    diff.notCompared
      .map(
        ({ kind, reason, scenarios }) =>
          `- **${NOT_COMPARED_NAMES[kind]}** ${inline(`(${reason}): ${listed(scenarios)}`)}`,
      )
      .join("\n"),
  );

function html(diff: Diff): string {
  const leftOut = diff.notCompared.map(
    ({ kind, reason, scenarios }) =>
      markup`<li><b>${NOT_COMPARED_NAMES[kind]}</b> (${reason}): ${scenarios.join(", ")}</li>`,
  );
  return page(
    headline(diff),
    markup`${verdictBanner(exitCodeOfDiff(diff), headline(diff), sideLines(diff))}<main>
${diff.causes.length > 0 && markup`<h2>Differences</h2>`}${diff.causes.map((cause) => causeCard(cause, LABELS, ({ scenario }) => scenario))}
${leftOut.length > 0 && markup`<h2>Not compared</h2><ul class="remarks">${leftOut}</ul>`}</main>`,
  );
}

function json({ causes, notCompared, ...diff }: Diff): string {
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
  const changes = causes.map(({ edits, scenarios, places }) => ({ edits, scenarios, places: places.map(placeOf) }));
  return `${JSON.stringify({ format: 1, ...diff, asides: notCompared, changes }, undefined, 2)}\n`;
}

export const DIFF_FORMATS = { text, markdown, html, json } satisfies Record<
  string,
  (diff: Diff, paint?: Paint) => string
>;

import { printable } from "../assert/expect/notation.js";
import { type Run, withOwnFindings } from "../record/run.js";
import { type Cause, everyNewCauseOf } from "./causes.js";
import {
  counted,
  coverageOf,
  headlineOf,
  installationOf,
  knownOf,
  listed,
  NO_LONGER_DIFFERS,
  PIN_ADVICE,
  pinCommandOf,
  remarksOf,
  rerunOf,
  seconds,
  tallyOf,
  targetLineOf,
} from "./findings.js";
import { differenceLines } from "./terminal.js";

/** A job summary may hold a megabyte, and an issue a sixteenth of that. */
const MOST_CAUSES = 20;

/** One line of literal text. It can start no link, tag, mention or table cell. */
export const inline = (text: string) =>
  printable(text.replace(/\s*\n\s*/g, " ")).replace(/[\\`*_[\]<>|~#&!@$]|:(?=\/\/)|(?<=www)\./g, "\\$&");

export function fenced(lines: readonly string[], language = "text"): string {
  const longest = Math.max(2, ...lines.flatMap((line) => line.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = "`".repeat(longest + 1);
  return [fence + language, ...lines, fence].join("\n");
}

export const table = (head: readonly string[], rows: readonly (readonly (string | number)[])[]) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

export const paragraphs = (...parts: string[]) => `${parts.filter(Boolean).join("\n\n")}\n`;

export function causeSections(
  causes: readonly Cause[],
  labels?: [string, string],
  rerun?: (scenario: string) => string,
): string[] {
  const sections = causes.slice(0, MOST_CAUSES).flatMap(({ edits, scenarios, blocked, example }) => {
    const claims = example.claims.length > 0 ? ` (${example.claims.join(", ")})` : "";
    const others = scenarios.filter((each) => !blocked.includes(each));
    return [
      `### ${inline(listed(edits, 3))}`,
      others.length > 0 ? `In ${counted(others.length, "scenario")}: ${inline(listed(others))}.` : "",
      blocked.length > 0 ? `It blocks ${counted(blocked.length, "scenario")}: ${inline(listed(blocked))}.` : "",
      `${inline(`${example.scenario}${claims}, at "${example.step}"`)}:`,
      fenced(differenceLines(example, labels)),
      rerun ? fenced([printable(rerun(example.scenario))], "sh") : "",
    ];
  });
  const more = causes.length - MOST_CAUSES;
  return more > 0 ? [...sections, `The HTML report has ${more} more.`] : sections;
}

export function summaryMarkdown(run: Run, folder: string): string {
  const tally = tallyOf(run);
  const causes = everyNewCauseOf(withOwnFindings(run));
  const remarks = remarksOf(run);
  const isPinStale = remarks.some(({ heading }) => heading === NO_LONGER_DIFFERS);
  const remarkLines = remarks.map(
    ({ heading, text, scenarios }) =>
      `- **${heading}:** ${inline(text)}${scenarios.length > 0 ? ` (${inline(listed(scenarios))})` : ""}`,
  );
  return paragraphs(
    `# ACE trade conformance: ${headlineOf(run).toLowerCase()}`,
    inline(
      `${coverageOf(run)}. ${targetLineOf(run)}. Suite ${run.suiteVersion}, ${run.startedAt}, ${seconds(run.ms)}.`,
    ),
    inline(installationOf(run).join(". ")),
    table(
      tally.map(({ name }) => name),
      [tally.map(({ count }) => count)],
    ),
    causes.length > 0 ? "## New divergences" : "",
    ...causeSections(causes, undefined, (scenario) => rerunOf(run, scenario)),
    remarks.length > 0 ? `## Remarks\n\n${remarkLines.join("\n")}` : "",
    isPinStale ? `${PIN_ADVICE}\n\n${fenced([printable(pinCommandOf(run, folder))], "sh")}` : "",
    ...knownOf(run).flatMap(({ heading, entries }) => [
      `## Known: ${heading.toLowerCase()}`,
      table(
        ["Id", "What", "Claims"],
        entries.map(({ id, title, claims }) => [id, title, claims.join(", ")].map(inline)),
      ),
    ]),
  );
}

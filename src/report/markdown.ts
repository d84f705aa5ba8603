import { printable } from "../assert/notation.js";
import { type Run, withOwnFindings } from "../record/run.js";
import { type Cause, newCausesOf } from "./causes.js";
import {
  counted,
  coverageOf,
  headlineOf,
  knownOf,
  listed,
  remarksOf,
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

export function causeSections(causes: readonly Cause[], labels?: [string, string]): string[] {
  const sections = causes
    .slice(0, MOST_CAUSES)
    .flatMap(({ edits, scenarios, example }) => [
      `### ${inline(listed(edits, 3))}`,
      `In ${counted(scenarios.length, "scenario")}: ${inline(listed(scenarios))}.`,
      `${inline(`${example.scenario} (${example.claims.join(", ")}), at "${example.step}"`)}:`,
      fenced(differenceLines(example, labels)),
    ]);
  const more = causes.length - MOST_CAUSES;
  return more > 0 ? [...sections, `The HTML report has ${more} more.`] : sections;
}

export function summaryMarkdown(run: Run): string {
  const tally = tallyOf(run);
  const causes = newCausesOf(withOwnFindings(run));
  const remarks = remarksOf(run).map(
    ({ heading, text, scenarios }) =>
      `- **${heading}:** ${inline(text)}${scenarios.length > 0 ? ` (${inline(listed(scenarios))})` : ""}`,
  );
  return paragraphs(
    `# ACE trade conformance: ${headlineOf(run).toLowerCase()}`,
    inline(
      `${coverageOf(run)}. ${targetLineOf(run)}. Suite ${run.suiteVersion}, ${run.startedAt}, ${seconds(run.ms)}.`,
    ),
    table(
      tally.map(({ name }) => name),
      [tally.map(({ count }) => count)],
    ),
    causes.length > 0 ? "## New divergences" : "",
    ...causeSections(causes),
    remarks.length > 0 ? `## Remarks\n\n${remarks.join("\n")}` : "",
    ...knownOf(run).flatMap(({ heading, entries }) => [
      `## Known: ${heading.toLowerCase()}`,
      table(
        ["Id", "What", "Claims"],
        entries.map(({ id, title, claims }) => [id, title, claims.join(", ")].map(inline)),
      ),
    ]),
  );
}

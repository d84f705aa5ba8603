import { printable } from "../../assert/expect/notation.js";
import { doesHarm } from "../../record/harm.js";
import type { Run } from "../../record/run.js";
import type { Cause } from "../facts/causes.js";
import { pinCommandOf, rerunOf } from "../facts/commands.js";
import { harmSentenceOf } from "../facts/harm-words.js";
import { absenceOf, knownByKind } from "../facts/known.js";
import { type Account, type Overview, overviewOf, tallyOf } from "../facts/overview.js";
import { counted, installationOf, listed, seconds } from "../facts/wording.js";
import { differenceLines, foldedLines } from "./terminal.js";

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

export const bullets = (lines: readonly string[]) => lines.map((line) => `- ${line}`).join("\n");

export function overviewMarkdown({ subject, answers, items }: Overview): string[] {
  const rows = items
    .slice(0, MOST_CAUSES)
    .map(({ label, effect = "", trigger = "", text }) => [label, effect, trigger, text].map(inline));
  return [
    inline(`${subject}.`),
    bullets(
      answers.map(({ label, text, command }) =>
        [
          `**${label}:** ${inline(text)}`,
          ...(command ? [fenced([printable(command)], "sh").replace(/^/gm, "  ")] : []),
        ].join("\n"),
      ),
    ),
    rows.length > 0 ? table(["", "Effect", "Trigger", "What"], rows) : "",
  ];
}

export function causeSections<T extends Cause>(
  causes: readonly T[],
  commandsOf: (cause: T) => string[],
  labels?: [string, string],
): string[] {
  const sections = causes.slice(0, MOST_CAUSES).flatMap((cause) => {
    const { title, scenarios, blocked, example } = cause;
    const claims = cause.claims.length > 0 ? ` (${cause.claims.join(", ")})` : "";
    const others = scenarios.filter((each) => !blocked.includes(each));
    const [folded, commands] = [foldedLines(cause), commandsOf(cause)];
    const where = [
      harmSentenceOf(cause),
      others.length > 0 && `In ${counted(others.length, "scenario")}: ${listed(others)}.`,
      blocked.length > 0 && `It blocks ${counted(blocked.length, "scenario")}: ${listed(blocked)}.`,
    ];
    return [
      `### ${inline(title)}`,
      inline(where.filter(Boolean).join(" ")),
      ...(example.step
        ? [`${inline(`${example.scenario}${claims}, at "${example.step}"`)}:`, fenced(differenceLines(example, labels))]
        : []),
      folded.length > 0 ? `With it:\n\n${bullets(folded.map(inline))}` : "",
      commands.length > 0 ? fenced(commands.map(printable), "sh") : "",
    ];
  });
  const more = causes.length - MOST_CAUSES;
  return more > 0 ? [...sections, `The HTML report has ${more} more.`] : sections;
}

export function summaryMarkdown(run: Run, account: Account, folder: string): string {
  const { causes, entries, remarks } = account;
  const [overview, tally] = [overviewOf(run, account, folder), tallyOf(run)];
  const remarkLines = remarks.map(
    ({ heading, text, scenarios }) =>
      `**${heading}:** ${inline(text)}${scenarios.length > 0 ? ` (${inline(listed(scenarios))})` : ""}`,
  );
  const commandsOf = (cause: Cause) => [
    rerunOf(run, cause.id),
    ...(doesHarm(cause) ? [`# Only if you accept this harm: ${pinCommandOf(run, folder, cause.id)}`] : []),
  ];
  return paragraphs(
    `# ACE trade conformance: ${inline(overview.headline.toLowerCase())}`,
    ...overviewMarkdown(overview),
    causes.length > 0 ? "## New divergences" : "",
    ...causeSections(causes, commandsOf),
    remarks.length > 0 ? `## Remarks\n\n${bullets(remarkLines)}` : "",
    ...knownByKind(entries).flatMap(({ heading, entries }) => [
      `## Known: ${heading.toLowerCase()}`,
      table(
        ["Id", "Effect", "Trigger", "What", "Claims"],
        entries.map((entry) => {
          const { id, effect = "", trigger = "", title, claims } = entry;
          const notes = [absenceOf(entry), entry.adminChanges && "may need an admin"].filter(Boolean).join("; ");
          return [id, effect, trigger, notes ? `${title} (${notes})` : title, claims.join(", ")].map(inline);
        }),
      ),
    ]),
    "## The run",
    table(
      tally.map(({ name }) => name),
      [tally.map(({ count }) => count)],
    ),
    inline([...installationOf(run), `Suite ${run.suiteVersion}, ${run.startedAt}, ${seconds(run.ms)}.`].join(". ")),
  );
}

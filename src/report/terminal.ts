import { styleText } from "node:util";
import { alignLists, printable, textOf, type Word } from "../assert/notation.js";
import { ExitCode, exitCodeOf, type ScenarioResult, type Verdict } from "../assert/results.js";
import { claimById } from "../claims/catalogue.js";
import { type Cause, type Comparison, type Difference, newCausesOf } from "./causes.js";
import { counted, headlineOf, knownOf, listed, remarksOf, seconds, tallyOf, VERDICT_NAMES } from "./findings.js";
import { labelOf, type Run } from "./run.js";

type Style = Parameters<typeof styleText>[0];
export type Paint = (style: Style, text: string) => string;

/** Node leaves the colour out for a pipe and under NO_COLOR, but Node 20 only when given one style at a time. */
export const painted: Paint = (style, text) => [style].flat().reduce((inner, each) => styleText(each, inner), text);
export const plain: Paint = (_, text) => text;

const VERDICT_STYLES: Record<Verdict, Style> = {
  conforms: "green",
  "known-divergence": "cyan",
  skipped: "dim",
  "not-run": "yellow",
  "new-divergence": "red",
};
export const EXIT_STYLES = {
  [ExitCode.AsExpected]: "green",
  [ExitCode.Differs]: "red",
  [ExitCode.CouldNotTell]: "yellow",
} as const;

/** Line breaks are kept, for the tail of a log. */
export const safeLines = (text: string) => text.split(/\r?\n/).map(printable).join("\n");

const carets = (words: Word[]) =>
  words.map(({ text, differs }) => (differs ? "^" : " ").repeat(printable(text).length));

/** The messages that agree stand once, between those that do not. */
export function comparisonLines(lists: readonly Comparison[], [left, right] = ["expected", "received"]): string[] {
  return lists.flatMap(({ who, expected, received }) => {
    const lines = alignLists(expected, received).flatMap((row): [string, string][] => {
      if (!row.differs) return [["", textOf(row.received)]];
      if (!row.received) return [["missing", textOf(row.expected)]];
      if (!row.expected) return [["extra", textOf(row.received)]];
      const marks = carets(row.received).join(" ").trimEnd();
      return [
        [left, textOf(row.expected)],
        [right, textOf(row.received)],
        ...(marks ? [["", marks] satisfies [string, string]] : []),
      ];
    });
    return lines.map(([label, text], index) =>
      printable(`  ${(index === 0 ? who : "").padEnd(6)} ${label.padEnd(9)} ${text}`),
    );
  });
}

export function failureText({ scenario, claims, step, lists }: Difference, number: number, paint = painted): string {
  return [
    `${paint(["red", "bold"], "NEW DIVERGENCE")}  ${printable(`${scenario}   step ${number}: ${step}`)}`,
    ...claims.map((id) => printable(`${id}  ${claimById(id)?.text ?? ""}`.trimEnd())),
    ...comparisonLines(lists),
  ].join("\n");
}

export function causeText({ example, scenarios }: Cause, results: readonly ScenarioResult[], paint = painted): string {
  const steps = results.find((result) => labelOf(result) === example.scenario)?.steps ?? [];
  const number = steps.filter(({ isJudged }) => isJudged).findIndex(({ title }) => title === example.step) + 1;
  const others = scenarios.filter((scenario) => scenario !== example.scenario);
  const alike = others.length > 0 ? `\nalso in ${counted(others.length, "other scenario")}: ${listed(others)}` : "";
  return failureText(example, number, paint) + alike;
}

export function progressLine(result: ScenarioResult, done: number, total: number): string {
  const count = `${String(done).padStart(String(total).length)}/${total}`;
  const verdict = painted(VERDICT_STYLES[result.verdict], VERDICT_NAMES[result.verdict].padEnd(16));
  return `${painted("dim", count)}  ${verdict}  ${labelOf(result)}  ${painted("dim", seconds(result.ms))}`;
}

/** `rerun` gives the command that plays one scenario again. */
export function summaryText(run: Run, rerun: (scenario: string) => string): string {
  const failures = newCausesOf(run.scenarios).map(
    (cause) =>
      `${causeText(cause, run.scenarios)}\nrerun: ${printable(rerun(cause.example.scenario.replace(/~\d+$/, "")))}`,
  );
  const known = knownOf(run).map(({ heading, entries }) =>
    [
      painted("bold", `Known: ${heading.toLowerCase()}`),
      ...entries.map(({ id, title, claims }) => printable(`  ${id}  ${title}  (${claims.join(", ")})`)),
    ].join("\n"),
  );
  const remarks = remarksOf(run).map(({ heading, text, scenarios }) => {
    const names = listed(scenarios, heading === "Skipped" ? Infinity : undefined);
    return `${painted("bold", `${heading}:`)} ${safeLines(text)}${names && `\n  ${names}`}`;
  });
  const tally = tallyOf(run).map(({ verdict, name, count }) =>
    painted(count > 0 ? VERDICT_STYLES[verdict] : "dim", `${String(count).padStart(5)}  ${name}`),
  );
  const headline = painted([EXIT_STYLES[exitCodeOf(run)], "bold"], headlineOf(run));
  const ending = `${headline}: ${counted(run.scenarios.length, "scenario")} in ${seconds(run.ms)}`;
  return [...known, ...failures, ...remarks, [...tally, ending].join("\n")].join("\n\n");
}

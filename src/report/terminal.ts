import { styleText } from "node:util";
import { ExitCode, exitCodeOf } from "../assert/exit-code.js";
import { printable, textOf } from "../assert/expect/notation.js";
import { alignLists, type Word, wordsOf } from "../assert/judge/compare.js";
import { claimById } from "../claims/catalogue.js";
import type { Breach, ScenarioResult, Verdict } from "../record/results.js";
import { labelOf, type Run, withOwnFindings } from "../record/run.js";
import { type Cause, type Difference, everyNewCauseOf, newCausesOf } from "./causes.js";
import {
  commandLine,
  counted,
  coverageOf,
  headlineOf,
  knownOf,
  listed,
  NO_LONGER_DIFFERS,
  pinCommandOf,
  remarksOf,
  rerunOf,
  seconds,
  tallyOf,
  verdictNameOf,
} from "./findings.js";
import type { Comparison } from "./steps.js";

const MOST_LATER_CHANGES = 6;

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
  const width = Math.max(6, ...lists.map(({ who }) => who.length));
  return lists.flatMap(({ who, expected, received }) => {
    const lines = alignLists(expected, received).flatMap((row): [string, string][] => {
      const [wanted, got] = [row.expected && textOf(row.expected), row.received && textOf(row.received)];
      if (got === undefined) return [["missing", wanted ?? ""]];
      if (wanted === undefined || !row.differs) return [[row.differs ? "extra" : "", got]];
      const marks = carets(wordsOf(row, "received") ?? [])
        .join(" ")
        .trimEnd();
      return [[left, wanted], [right, got], ...(marks ? [["", marks] satisfies [string, string]] : [])];
    });
    return lines.map(([label, text], index) =>
      printable(`  ${(index === 0 ? who : "").padEnd(width)} ${label.padEnd(9)} ${text}`),
    );
  });
}

export function breachLines(breaches: readonly Breach[]): string[] {
  const rows = [
    ["item", "before", "after", "where"],
    ...breaches.map(({ item, before, after, where }) => [item, `${before}`, `${after}`, where]),
  ];
  const width = Math.max(...rows.map(([item = ""]) => item.length));
  return rows.map(([item = "", before = "", after = "", where]) =>
    printable(`  ${item.padEnd(width)}  ${before.padStart(6)}  ${after.padStart(6)}  ${where}`),
  );
}

/** The lists that differ, and then the ledger's table or the log's lines where the step has them. */
export const differenceLines = (
  { lists, breaches, excerpts = [] }: Pick<Difference, "lists" | "breaches" | "excerpts">,
  labels?: [string, string],
) => [
  ...comparisonLines(lists, labels),
  ...(breaches?.length ? breachLines(breaches) : []),
  ...excerpts.flatMap((excerpt) => excerpt.split("\n")).map((line) => printable(`  | ${line}`)),
];

export function causeText({ example, scenarios, blocked }: Cause, paint = painted): string {
  const { scenario, claims, step, place } = example;
  const others = scenarios.filter((each) => each !== scenario && !blocked.includes(each));
  return [
    `${paint(["red", "bold"], "NEW DIVERGENCE")}  ${printable(`${scenario}   ${place}: ${step}`)}`,
    ...claims.map((id) => printable(`${id}  ${claimById(id)?.text ?? ""}`.trimEnd())),
    ...differenceLines(example),
    ...(others.length > 0 ? [`also in ${counted(others.length, "other scenario")}: ${listed(others)}`] : []),
    ...(blocked.length > 0 ? [`blocks ${counted(blocked.length, "scenario")}: ${listed(blocked)}`] : []),
  ].join("\n");
}

export function progressLine(result: ScenarioResult, done: number, total: number): string {
  const count = `${String(done).padStart(String(total).length)}/${total}`;
  const verdict = painted(VERDICT_STYLES[result.verdict], verdictNameOf(result).padEnd(17));
  return `${painted("dim", count)}  ${verdict}  ${labelOf(result)}  ${painted("dim", seconds(result.ms))}`;
}

/** What differs only after a scenario's first difference gets a line each, since it may merely follow from that. */
function laterChanges(run: Run, first: readonly Cause[], folder: string): string[] {
  const shown = new Set(first.flatMap(({ edits }) => edits));
  const later = everyNewCauseOf(withOwnFindings(run)).flatMap(({ edits, example: { scenario } }) =>
    edits.filter((edit) => !shown.has(edit)).map((edit) => ({ edit, scenario })),
  );
  if (!later[0]) return [];
  const lines = [
    ...later.slice(0, MOST_LATER_CHANGES).map(({ edit, scenario }) => `  ${scenario}: ${edit}`),
    ...(later.length > MOST_LATER_CHANGES ? [`  and ${later.length - MOST_LATER_CHANGES} more, in the report`] : []),
    `in full: ${commandLine("show", later[0].scenario, folder)}`,
  ];
  return [[painted("bold", "Later steps also differ:"), ...lines.map(printable)].join("\n")];
}

export function summaryText(run: Run, folder: string): string {
  const causes = newCausesOf(withOwnFindings(run));
  const failures = causes.map(
    (cause) => `${causeText(cause)}\nrerun: ${printable(rerunOf(run, cause.example.scenario))}`,
  );
  const known = knownOf(run).map(({ heading, entries }) =>
    [
      painted("bold", `Known: ${heading.toLowerCase()}`),
      ...entries.map(({ id, title, claims }) =>
        printable(`  ${id}  ${title}${claims.length > 0 ? `  (${claims.join(", ")})` : ""}`),
      ),
    ].join("\n"),
  );
  const remarks = remarksOf(run).map(({ heading, text, scenarios }) => {
    const names = listed(scenarios, heading === "Skipped" ? Infinity : undefined);
    const advice =
      heading === NO_LONGER_DIFFERS ? `\n  If that is as it should be: ${printable(pinCommandOf(run, folder))}` : "";
    return `${painted("bold", `${heading}:`)} ${safeLines(text)}${names && `\n  ${names}`}${advice}`;
  });
  const tally = tallyOf(run).map(({ verdict, name, count }) =>
    painted(count > 0 ? VERDICT_STYLES[verdict] : "dim", `${String(count).padStart(5)}  ${name}`),
  );
  const headline = painted([EXIT_STYLES[exitCodeOf(run)], "bold"], headlineOf(run));
  const ending = `${headline}: ${counted(run.scenarios.length, "scenario")} in ${seconds(run.ms)}, ${printable(coverageOf(run))}`;
  return [...known, ...failures, ...laterChanges(run, causes, folder), ...remarks, [...tally, ending].join("\n")].join(
    "\n\n",
  );
}

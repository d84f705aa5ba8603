import { styleText } from "node:util";
import { printable, textOf } from "../../assert/expect/notation.js";
import { alignLists, type Word, wordsOf } from "../../assert/judge/compare.js";
import { editsOf } from "../../assert/judge/edits.js";
import { claimById } from "../../claims/catalogue.js";
import type { Harm } from "../../record/harm.js";
import type { Breach } from "../../record/results.js";
import { type Cause, type Difference, foldedWith } from "../facts/causes.js";
import { harmSentenceOf } from "../facts/harm-words.js";
import type { Item, Overview, Tone } from "../facts/overview.js";
import { type Comparison, named } from "../facts/steps.js";
import { counted, listed } from "../facts/wording.js";

// The pieces of text that a run, a diff and an article share.

const MOST_FOLDED = 4;
/** The cards below have them all. */
const MOST_ITEMS = 12;

type Style = Parameters<typeof styleText>[0];
export type Paint = (style: Style, text: string) => string;

/** Node leaves the colour out for a pipe and under NO_COLOR, but Node 20 only when given one style at a time. */
export const painted: Paint = (style, text) => [style].flat().reduce((inner, each) => styleText(each, inner), text);
export const plain: Paint = (_, text) => text;

export const TONE_STYLES = {
  conforms: "green",
  fixed: "green",
  "known-divergence": "cyan",
  skipped: "dim",
  "not-run": "yellow",
  "new-divergence": "red",
} as const satisfies Record<Tone, Style>;

/** Line breaks are kept, for the tail of a log. */
export const safeLines = (text: string) => text.split(/\r?\n/).map(printable).join("\n");

const carets = (words: Word[]) =>
  words.map(({ text, differs }) => (differs ? "^" : " ").repeat(printable(text).length));

/** The messages that agree stand once, between those that do not. */
export function comparisonLines(lists: readonly Comparison[], [left, right] = ["expected", "received"]): string[] {
  const width = Math.max(6, ...lists.map(({ who }) => who.length));
  return lists.flatMap(({ who, expected, received }) => {
    const lines = alignLists(expected.map(named), received.map(named)).flatMap((row): [string, string][] => {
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
    ["item", "due", "found", "where"],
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

/** What leads up to a cause or follows from it gets a line for each step. */
export function foldedLines(cause: Cause): string[] {
  const lines = foldedWith(cause).map(({ place, step, lists }) => `${place}, ${step}: ${listed(editsOf(lists), 2)}`);
  const more = lines.length - MOST_FOLDED;
  return [...lines.slice(0, MOST_FOLDED), ...(more > 0 ? [`and ${counted(more, "more step")}`] : [])];
}

export function causeText(
  cause: Cause,
  paint = painted,
  heading = paint(["red", "bold"], "NEW DIVERGENCE"),
  labels?: [string, string],
): string {
  const { example, scenarios, blocked, claims, title, effect } = cause;
  const { scenario, step, place } = example;
  const others = scenarios.filter((each) => each !== scenario && !blocked.includes(each));
  const folded = foldedLines(cause).map((line) => printable(`  ${line}`));
  return [
    `${heading}  ${printable(step ? `${scenario}   ${place}: ${step}` : scenario)}`,
    ...(effect === "says" && step ? [] : [paint("bold", printable(title)), printable(harmSentenceOf(cause))]),
    ...claims.map((id) => printable(`${id}  ${claimById(id)?.text ?? ""}`.trimEnd())),
    ...differenceLines(example, labels),
    ...(folded.length > 0 ? ["with it:", ...folded] : []),
    ...(others.length > 0 ? [`also in ${counted(others.length, "other scenario")}: ${listed(others)}`] : []),
    ...(blocked.length > 0 ? [`blocks ${counted(blocked.length, "scenario")}: ${listed(blocked)}`] : []),
  ].join("\n");
}

/** The effect and the trigger, as two columns. */
export const harmColumns = ({ effect, trigger, adminChanges }: Partial<Harm>) =>
  `${(effect ?? "").padEnd(8)}  ${(effect && effect !== "says" ? `${trigger}${adminChanges ? "*" : ""}` : "").padEnd(7)}`;

export const ADMIN_FOOTNOTE =
  "* The set-up needed an admin's change of a property, so a player may not be able to get there.";

function itemLines(items: readonly Item[], paint: Paint): string[] {
  const shown = items.slice(0, MOST_ITEMS);
  const width = Math.max(0, ...shown.map(({ label }) => label.length));
  return [
    ...shown.map(
      (item) =>
        `  ${paint(TONE_STYLES[item.tone], item.label.padEnd(width))}  ${harmColumns(item)} ${printable(item.text)}`,
    ),
    ...(items.length > shown.length ? [`  and ${items.length - shown.length} more`] : []),
    ...(shown.some(({ adminChanges, effect }) => adminChanges && effect !== "says") ? [`  ${ADMIN_FOOTNOTE}`] : []),
  ];
}

export const headlineText = ({ headline, tone }: Pick<Overview, "headline" | "tone">, paint = painted) =>
  paint([TONE_STYLES[tone], "bold"], printable(headline));

export function overviewText(overview: Overview, paint = painted): string {
  const width = Math.max(...overview.answers.map(({ label }) => label.length)) + 1;
  const answers = overview.answers.map(({ label, text, tone, command }) => {
    const words = printable(command ? `${text} ${command}` : text);
    return `${paint("bold", `${label}:`.padEnd(width))} ${tone ? paint(TONE_STYLES[tone], words) : words}`;
  });
  const opening = `${headlineText(overview, paint)}: ${printable(overview.subject)}`;
  return [opening, ...answers, ...itemLines(overview.items, paint)].join("\n");
}

import { printable } from "../../assert/expect/notation.js";
import { doesHarm } from "../../record/harm.js";
import type { ScenarioResult } from "../../record/results.js";
import { labelOf, type Run } from "../../record/run.js";
import type { Cause } from "../facts/causes.js";
import { commandLine, pinCommandOf, rerunOf } from "../facts/commands.js";
import { absenceOf, type Known, knownByKind } from "../facts/known.js";
import { type Account, overviewOf, tallyOf } from "../facts/overview.js";
import { counted, coverageOf, isOnlyGone, listed, seconds, verdictNameOf } from "../facts/wording.js";
import {
  ADMIN_FOOTNOTE,
  causeText,
  harmColumns,
  headlineText,
  overviewText,
  painted,
  safeLines,
  TONE_STYLES,
} from "./terminal.js";

// What `run` prints.

const MOST_CARDS = 20;
const MOST_SKIPS_NAMED = 40;
/** In a longer run, a scenario that went as expected gets no line of its own. */
const MOST_PROGRESS_LINES = 400;
const MILESTONES = 50;

/** Gives the line for each scenario as it ends, if it is worth one. */
export function progressLines() {
  let firstAt: number | undefined;
  return (result: ScenarioResult, done: number, total: number): string | undefined => {
    firstAt ??= performance.now();
    const count = painted("dim", `${String(done).padStart(String(total).length)}/${total}`);
    const { verdict } = result;
    if (total <= MOST_PROGRESS_LINES || verdict === "new-divergence" || verdict === "not-run") {
      const name = painted(TONE_STYLES[isOnlyGone(result) ? "fixed" : verdict], verdictNameOf(result).padEnd(17));
      return `${count}  ${name}  ${labelOf(result)}  ${painted("dim", seconds(result.ms))}`;
    }
    if (done % Math.ceil(total / MILESTONES) !== 0) return undefined;
    return `${count}  about ${Math.ceil((((performance.now() - firstAt) / done) * (total - done)) / 1000)} s left`;
  };
}

function knownText(entries: readonly Known[]): string[] {
  const width = Math.max(0, ...entries.map(({ id }) => id.length));
  return knownByKind(entries).map(({ heading, entries }) =>
    [
      painted("bold", `Known: ${heading.toLowerCase()}`),
      ...entries.map((entry) => {
        const note = absenceOf(entry) ?? listed(entry.claims);
        return printable(`  ${entry.id.padEnd(width)}  ${harmColumns(entry)} ${entry.title}${note && `  (${note})`}`);
      }),
      ...(entries.some(({ adminChanges, effect }) => adminChanges && effect !== "says") ? [`  ${ADMIN_FOOTNOTE}`] : []),
    ].join("\n"),
  );
}

export function summaryText(run: Run, account: Account, folder: string, sinceLastRun = ""): string {
  const { causes, entries, remarks } = account;
  const overview = overviewOf(run, account, folder);
  const card = (cause: Cause) => {
    const inFull = [`in full: ${commandLine("show", cause.example.scenario, folder)}`];
    const commands = [
      `rerun: ${rerunOf(run, cause.id)}`,
      ...(doesHarm(cause) ? [...inFull, `accept the harm: ${pinCommandOf(run, folder, cause.id)}`] : []),
    ];
    return [causeText(cause), ...commands.map(printable)].join("\n");
  };
  const advice = [
    causes.length > MOST_CARDS && `The report has ${causes.length - MOST_CARDS} more.`,
    !causes.every(doesHarm) && `To accept all that does no harm: ${printable(pinCommandOf(run, folder))}`,
  ];
  const remarkTexts = remarks.map(({ heading, text, scenarios }) => {
    const names = listed(scenarios, heading === "Skipped" ? MOST_SKIPS_NAMED : undefined);
    return `${painted("bold", `${heading}:`)} ${safeLines(text)}${names && `\n  ${names}`}`;
  });
  const tally = tallyOf(run).map(({ tone, name, count }) =>
    painted(count > 0 ? TONE_STYLES[tone] : "dim", `${String(count).padStart(5)}  ${name}`),
  );
  const ending = `${headlineText(overview)}: ${counted(run.scenarios.length, "scenario")} in ${seconds(run.ms)}, ${printable(coverageOf(run))}`;
  // A terminal shows the end of a long text, so what is new and what is known are said there once more.
  const again = overview.answers.filter(({ label }) => label === "New" || label === "Known");
  return [
    overviewText(overview),
    ...causes.slice(0, MOST_CARDS).map(card),
    advice.filter(Boolean).join("\n"),
    sinceLastRun,
    ...remarkTexts,
    ...knownText(entries),
    [...tally, ...again.map(({ label, text }) => printable(`${label}: ${text}`)), ending].join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

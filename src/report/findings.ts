import {
  countOf,
  ExitCode,
  exitCodeOf,
  type ScenarioSummary,
  VERDICTS,
  type Verdict,
  worstOf,
} from "../assert/results.js";
import { CLAIMS, type Claim } from "../claims/catalogue.js";
import { labelOf, NOT_REACHED, type RunFile } from "./run.js";

// What every kind of report says, before it is given a form.

export const VERDICT_NAMES: Record<Verdict, string> = {
  conforms: "conforms",
  "known-divergence": "known divergence",
  skipped: "skipped",
  "not-run": "not run",
  "new-divergence": "new divergence",
};

export const KIND_HEADINGS = {
  document: "Where the document is wrong",
  defect: "Suspected server defects",
  fork: "Changed on purpose",
} as const;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

export function listed(names: readonly string[], most = 6): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

export function headlineOf(run: RunFile): string {
  const headline = {
    [ExitCode.AsExpected]: "As expected",
    [ExitCode.Differs]: "The server differs",
    [ExitCode.CouldNotTell]: "Could not tell",
  }[exitCodeOf(run)];
  return run.complete ? headline : `${headline} (incomplete run)`;
}

export function targetLineOf({ target: { kind, name, serverVersion, recordedAt } }: Pick<RunFile, "target">): string {
  const server = `ACE ${serverVersion ?? "of unknown version"}`;
  if (kind === "recording") return `A recording of ${server}, made ${recordedAt?.slice(0, 10)} (${name})`;
  return `${server}, ${kind === "build" ? "started from" : "running at"} ${name}`;
}

export const tallyOf = ({ scenarios }: RunFile) =>
  VERDICTS.map((verdict) => ({ verdict, name: VERDICT_NAMES[verdict], count: countOf(scenarios, verdict) }));

export interface Remark {
  heading: string;
  text: string;
  scenarios: string[];
}

/** All but the divergences that a reader should know of. Scenarios with the same remark share it. */
export function remarksOf({ scenarios, problem, complete }: RunFile): Remark[] {
  const remarks = new Map<string, Remark>();
  const add = (heading: string, text: string, scenario: ScenarioSummary) => {
    const remark = remarks.get(heading + text) ?? { heading, text, scenarios: [] };
    remarks.set(heading + text, remark);
    remark.scenarios.push(labelOf(scenario));
  };
  for (const each of scenarios) {
    for (const { id, step } of each.stale)
      add("No longer diverges", `${id} is pinned at "${step}", and did not occur.`, each);
    if (each.verdict === "not-run")
      add("Not run", (each.reason === NOT_REACHED && problem) || String(each.reason), each);
    if (each.verdict === "new-divergence" && each.reason) add("Cut short", each.reason, each);
    if (each.verdict === "skipped") add("Skipped", String(each.reason), each);
    for (const note of each.notes) add("Server fault", note, each);
    for (const retry of each.retries) add("Tried again", retry, each);
  }
  const isSaid = [...remarks.values()].some(({ text }) => text === problem);
  const early = !complete && problem && !isSaid ? [{ heading: "Ended early", text: problem, scenarios: [] }] : [];
  return [...early, ...remarks.values()];
}

/** The known divergences that the run showed, under their headings. */
export function knownOf({ divergences, scenarios }: RunFile) {
  const shown = divergences
    .map((divergence) => ({
      ...divergence,
      scenarios: [...new Set(scenarios.filter((each) => each.divergences.includes(divergence.id)).map(({ id }) => id))],
    }))
    .filter((divergence) => divergence.scenarios.length > 0);
  return Object.entries(KIND_HEADINGS)
    .map(([kind, heading]) => ({ heading, entries: shown.filter((divergence) => divergence.kind === kind) }))
    .filter(({ entries }) => entries.length > 0);
}

export interface ClaimResult {
  claim: Claim;
  scenarios: ScenarioSummary[];
  verdict?: Verdict;
}

/** A skipped scenario does not take away from what another has shown. */
export const claimResultsOf = ({ scenarios }: RunFile): ClaimResult[] =>
  CLAIMS.map((claim) => {
    const citing = scenarios.filter(({ claims }) => claims.includes(claim.id));
    const verdicts = citing.map(({ verdict }) => verdict);
    const verdict = worstOf(verdicts.filter((each) => each !== "skipped")) ?? verdicts[0];
    return { claim, scenarios: citing.filter(({ round }) => round === 1), verdict };
  });

import { ExitCode, exitCodeOf } from "../assert/exit-code.js";
import {
  countOf,
  LACKS,
  type ScenarioResult,
  type ScenarioSummary,
  VERDICTS,
  type Verdict,
  wasPlayed,
} from "../record/results.js";
import { labelOf, NOT_REACHED, type RunFile, WHOLE_RUN } from "../record/run.js";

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

export type Entry = RunFile["divergences"][number];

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

/** How much the verdict covers. */
export function coverageOf({ scenarios, target }: RunFile): string {
  const counts = [
    `${scenarios.filter((each) => wasPlayed(each) && each.verdict !== "skipped").length} played`,
    `${countOf(scenarios, "skipped")} skipped`,
    ...(countOf(scenarios, "not-run") > 0 ? [`${countOf(scenarios, "not-run")} not run`] : []),
  ];
  const leftOut = target.leftOut?.length ? `; left out: ${target.leftOut.join(", ")} (--as-installed runs them)` : "";
  return counts.join(", ") + leftOut;
}

const shellWord = (word: string) => (/^[\w./:@~+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
export const commandLine = (...words: string[]) => ["ace-trade", ...words.map(shellWord)].join(" ");

/** The command that plays one scenario, or the whole run, on the same target again. */
export const rerunOf = ({ rerunFlags }: RunFile, label: string) =>
  commandLine("run", ...(label === WHOLE_RUN ? [] : [label.replace(/~\d+$/, "")]), ...rerunFlags);

export function pinCommandOf({ rerunFlags }: RunFile, folder: string): string {
  const flag = rerunFlags.indexOf("--divergences");
  return commandLine("pin", folder, ...(flag < 0 ? [] : rerunFlags.slice(flag, flag + 2)));
}

export const NO_LONGER_DIFFERS = "No longer differs";
export const PIN_ADVICE = "If the server is meant to differ no longer, this updates your divergence file:";

/** A pin that did not occur makes the verdict a new divergence, which would be a misleading name for it. */
export const verdictNameOf = ({ verdict, stale, steps }: ScenarioResult) =>
  stale.length > 0 && !steps.some(({ outcome }) => outcome === "new")
    ? NO_LONGER_DIFFERS.toLowerCase()
    : VERDICT_NAMES[verdict];

export function targetLineOf({ target: { kind, name, serverVersion, recordedAt } }: Pick<RunFile, "target">): string {
  const server = `ACE ${serverVersion ?? "of unknown version"}`;
  if (kind === "recording") return `A recording of ${server}, made ${recordedAt?.slice(0, 10)} (${name})`;
  return `${server}, ${kind === "build" ? "started from" : "running at"} ${name}`;
}

/** What the server ran with, as far as the target can tell. */
export function installationOf({ target: { mods, properties = {}, worldVersion } }: RunFile): string[] {
  const settings = Object.entries(properties).map(([name, value]) => `${name}=${value}`);
  return [
    ...(mods ? [`Mods: ${mods.join(", ") || "none"}`] : []),
    ...(settings.length > 0 ? [`Properties: ${settings.join(", ")}`] : []),
    ...(worldVersion ? [`World: ${worldVersion}`] : []),
  ];
}

export const tallyOf = ({ scenarios }: RunFile) =>
  VERDICTS.map((verdict) => ({ verdict, name: VERDICT_NAMES[verdict], count: countOf(scenarios, verdict) }));

const CLIENT_SIDE_ONLY =
  "On a running server the ledger holds what a client can see. Its database and log are not read.";

export interface Remark {
  heading: string;
  text: string;
  scenarios: string[];
}

/** All but the divergences that a reader should know of. Scenarios with the same remark share it. */
export function remarksOf({ scenarios, problem, complete, doubts, notes, target }: RunFile): Remark[] {
  const remarks = new Map<string, Remark>();
  const add = (heading: string, text: string, scenario: ScenarioSummary) => {
    const remark = remarks.get(heading + text) ?? { heading, text, scenarios: [] };
    remarks.set(heading + text, remark);
    if (!remark.scenarios.includes(labelOf(scenario))) remark.scenarios.push(labelOf(scenario));
  };
  for (const each of scenarios) {
    for (const { id } of each.stale) add(NO_LONGER_DIFFERS, `${id} is pinned, and did not occur.`, each);
    if (each.verdict === "not-run")
      add("Not run", (each.reason === NOT_REACHED && problem) || String(each.reason), each);
    if (each.verdict === "new-divergence" && each.reason && !each.blockedAt) add("Cut short", each.reason, each);
    if (each.verdict === "skipped") add("Skipped", String(each.reason), each);
    for (const check of each.lacks ?? []) add("Stored by an earlier release", LACKS[check], each);
    for (const id of each.notThisTime ?? []) add("Occurs only sometimes", `${id} did not occur this time`, each);
    for (const note of each.notes) add("Server fault", note, each);
    for (const retry of each.retries) add("Tried again", retry, each);
  }
  const isSaid = [...remarks.values()].some(({ text }) => text === problem);
  const early = !complete && problem && !isSaid ? [{ heading: "Ended early", text: problem, scenarios: [] }] : [];
  const general = [
    ...doubts.map((text) => ["Too little was played", text]),
    ...notes.map((text) => ["Logged before the world opened", text]),
    ...(target.kind === "server" ? [["Not seen", CLIENT_SIDE_ONLY]] : []),
  ].map(([heading = "", text = ""]) => ({ heading, text, scenarios: [] }));
  return [...early, ...remarks.values(), ...general];
}

/** The known divergences that the run showed, under their headings. */
export function knownOf({ divergences, scenarios, findings }: RunFile) {
  const ofTheRun = findings.flatMap(({ known }) => known);
  const shown = divergences
    .map((divergence) => ({
      ...divergence,
      scenarios: [...new Set(scenarios.filter((each) => each.divergences.includes(divergence.id)).map(({ id }) => id))],
    }))
    .filter(({ id, scenarios }) => scenarios.length > 0 || ofTheRun.includes(id));
  return Object.entries(KIND_HEADINGS)
    .map(([kind, heading]) => ({ heading, entries: shown.filter((divergence) => divergence.kind === kind) }))
    .filter(({ entries }) => entries.length > 0);
}

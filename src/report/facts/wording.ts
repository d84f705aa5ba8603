import {
  countOf,
  LACKS,
  type ScenarioResult,
  type ScenarioSummary,
  type Verdict,
  wasPlayed,
} from "../../record/results.js";
import { labelOf, NOT_REACHED, type RunFile } from "../../record/run.js";

// What every kind of report says, before it is given a form.

export const VERDICT_NAMES: Record<Verdict, string> = {
  conforms: "conforms",
  "known-divergence": "known divergence",
  skipped: "skipped",
  "not-run": "not run",
  "new-divergence": "new divergence",
};

export type Entry = RunFile["divergences"][number];

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

export function listed(names: readonly string[], most = 6): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** How much the verdict covers. */
export function coverageOf({ scenarios, target, settings }: RunFile): string {
  const counts = [
    `${scenarios.filter((each) => wasPlayed(each) && each.verdict !== "skipped").length} played`,
    `${countOf(scenarios, "skipped")} skipped`,
    ...(countOf(scenarios, "not-run") > 0 ? [`${countOf(scenarios, "not-run")} not run`] : []),
  ];
  const hint = target.leftOut?.length && !settings["as-installed"] ? " (--as-installed runs them)" : "";
  return counts.join(", ") + leftOutOf(target) + hint;
}

export const leftOutOf = ({ leftOut }: RunFile["target"]) =>
  leftOut?.length ? `; left out: ${leftOut.join(", ")}` : "";

export const NO_LONGER_DIFFERS = "No longer differs";
export const PIN_ADVICE = "To accept that, this updates your divergence file:";

/** A pin that did not occur makes the verdict a new divergence, which would be a misleading name for it. */
export const isOnlyGone = ({ stale, steps }: ScenarioResult) =>
  stale.length > 0 && !steps.some(({ outcome }) => outcome === "new");

export const verdictNameOf = (result: ScenarioResult) =>
  isOnlyGone(result) ? NO_LONGER_DIFFERS.toLowerCase() : VERDICT_NAMES[result.verdict];

/** The time of the build, which ACE puts in its version, is left out. */
export function targetLineOf({ target: { kind, name, serverVersion, recordedAt } }: Pick<RunFile, "target">): string {
  const server = `ACE ${serverVersion?.replace(/\.\d{14}(?=-|$)/, "") ?? "of unknown version"}`;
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

const CLIENT_SIDE_ONLY =
  "On a running server the ledger holds what a client can see. Its database and log are not read.";

const NOT_RUN = "Not run";

export interface Remark {
  heading: string;
  text: string;
  scenarios: string[];
  /** It keeps the run from being green. */
  isDoubt?: boolean;
}

/** All but the divergences that a reader should know of. Scenarios with the same remark share it. */
export function remarksOf({ scenarios, problem, complete, doubts, leftBehind = [], notes, target }: RunFile): Remark[] {
  const remarks = new Map<string, Remark>();
  const add = (heading: string, text: string, scenario: ScenarioSummary) => {
    const remark = remarks.get(heading + text) ?? { heading, text, scenarios: [], isDoubt: heading === NOT_RUN };
    remarks.set(heading + text, remark);
    if (!remark.scenarios.includes(labelOf(scenario))) remark.scenarios.push(labelOf(scenario));
  };
  for (const each of scenarios) {
    if (each.verdict === "not-run") add(NOT_RUN, (each.reason === NOT_REACHED && problem) || String(each.reason), each);
    if (each.verdict === "new-divergence" && each.reason && !each.blockedAt) add("Cut short", each.reason, each);
    if (each.verdict === "skipped") add("Skipped", String(each.reason), each);
    for (const check of each.lacks ?? []) add("Stored by an earlier release", LACKS[check], each);
    for (const note of each.notes) add("Server fault", note, each);
    for (const retry of each.retries) add("Tried again", retry, each);
  }
  const isSaid = [...remarks.values()].some(({ text }) => text === problem);
  const general = (heading: string, texts: readonly string[], isDoubt = false) =>
    texts.map((text): Remark => ({ heading, text, scenarios: [], isDoubt }));
  return [
    ...general("Ended early", !complete && problem && !isSaid ? [problem] : [], true),
    ...general("Too little was played", doubts, true),
    ...[...remarks.values()].sort((a, b) => Number(b.isDoubt) - Number(a.isDoubt)),
    ...general("Logged before the world opened", notes),
    ...general("Left on the server", leftBehind),
    ...general("Not seen", target.kind === "server" ? [CLIENT_SIDE_ONLY] : []),
  ];
}

import { countOf, type ScenarioSummary, wasPlayed } from "../record/results.js";
import type { RunFile } from "../record/run.js";

export const ExitCode = { AsExpected: 0, Differs: 1, CouldNotTell: 2 } as const;

export interface Strictness {
  /** Every skip must be one that the user asked for. */
  strict?: boolean;
  /** The scenarios that the last run played. */
  playedLastTime?: ReadonlySet<string>;
}

/** The reasons why a run's skips leave too little to call it green. */
export function doubtsAbout({ scenarios, target }: RunFile, { strict, playedLastTime }: Strictness): string[] {
  const skipped = scenarios.filter(({ verdict }) => verdict === "skipped");
  const unexpected = skipped.filter(({ skip }) => skip === "unexpected" || skip === "missing-weenie");
  const played = scenarios.filter(wasPlayed).length;
  if (skipped.length === scenarios.length) {
    return [
      played === 0
        ? "No scenario was played."
        : "Pinned differences block every scenario, so none was played to its end.",
    ];
  }
  const rules: [applies: ScenarioSummary[] | false | undefined, text: string][] = [
    [unexpected.length > played && unexpected, "More scenarios were skipped unexpectedly than were played"],
    [
      target.kind === "build" && skipped.filter(({ skip }) => skip === "missing-weenie"),
      "The sandbox's world lacks a weenie",
    ],
    [unexpected.filter(({ id }) => playedLastTime?.has(id)), "Scenarios that the last run played were skipped"],
    [strict && skipped.filter(({ skip }) => skip !== "asked"), "--strict allows only the skips that you ask for"],
  ];
  return rules.flatMap(([applies, text]) =>
    applies && applies.length > 0 ? [`${text} (${applies.length} skipped).`] : [],
  );
}

export function exitCodeOf({ scenarios, complete, findings, doubts, history }: RunFile) {
  const hasFinding = findings.some(({ outcome }) => outcome === "new");
  if (countOf(scenarios, "new-divergence") > 0 || hasFinding || history === "different") return ExitCode.Differs;
  const isUnsure = !complete || countOf(scenarios, "not-run") > 0 || doubts.length > 0 || history === "could-not-tell";
  return isUnsure ? ExitCode.CouldNotTell : ExitCode.AsExpected;
}

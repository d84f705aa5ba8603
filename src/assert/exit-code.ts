import { EFFECTS, isAtLeast } from "../record/harm.js";
import { countOf, type ScenarioResult, type ScenarioSummary, wasPlayed } from "../record/results.js";
import { labelOf, type Run, type RunFile, withOwnFindings } from "../record/run.js";
import { harmAt } from "./judge/effects.js";

export const ExitCode = { AsExpected: 0, Differs: 1, CouldNotTell: 2 } as const;

export interface Strictness {
  /** Every skip must be one that the user asked for. */
  strict?: boolean;
  /** The scenarios that the last run played. */
  playedLastTime?: ReadonlySet<string>;
}

/** The reasons why a run's skips leave too little to call it green. */
export function doubtsAbout(run: Run, { strict, playedLastTime }: Strictness): string[] {
  const { scenarios, target } = run;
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
  const ofSkips = rules.flatMap(([applies, text]) =>
    applies && applies.length > 0 ? [`${text} (${applies.length} skipped).`] : [],
  );
  return [...ofSkips, ...(failOnOf(run) ? doubtsAboutTheCount(run) : [])];
}

/** What `--fail-on` was given. */
export const failOnOf = ({ settings }: RunFile) => EFFECTS.find((effect) => effect === settings.failOn);

/** A scenario that differs in words may hide something worse if it never got to its moves or to its count. */
function doubtsAboutTheCount({ scenarios }: Run): string[] {
  const differing = scenarios.filter(({ verdict }) => verdict === "new-divergence");
  const isCounted = ({ steps }: ScenarioResult) =>
    steps.some(({ kind, outcome }) => kind === "ledger" && outcome !== "unjudged") &&
    !steps.some(({ missed, unread }) => missed ?? unread);
  const uncounted = differing.filter((each) => !isCounted(each));
  const blocked = differing.filter(({ blockedAt }) => blockedAt);
  return [
    uncounted.length > 0 && `Scenarios that differ did not get to their count: ${uncounted.map(labelOf).join(", ")}.`,
    blocked.length * 2 > scenarios.filter(wasPlayed).length &&
      `New differences block most scenarios (${blocked.length}).`,
  ].filter((text) => text !== false);
}

export function exitCodeOf(run: Run) {
  const { scenarios, complete, doubts, history } = run;
  const failOn = failOnOf(run);
  const isBadEnough = (result: ScenarioResult) =>
    !failOn || result.steps.some((step) => step.outcome === "new" && isAtLeast(harmAt(step, result).effect, failOn));
  const differs = withOwnFindings(run).some((result) => result.verdict === "new-divergence" && isBadEnough(result));
  if (differs || (history === "different" && (failOn ?? "says") === "says")) return ExitCode.Differs;
  const isUnsure = !complete || countOf(scenarios, "not-run") > 0 || doubts.length > 0 || history === "could-not-tell";
  return isUnsure ? ExitCode.CouldNotTell : ExitCode.AsExpected;
}

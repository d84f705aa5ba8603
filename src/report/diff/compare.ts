import { ExitCode } from "../../assert/exit-code.js";
import { type Effect, isAtLeast } from "../../record/harm.js";
import { LACKS, wasPlayed } from "../../record/results.js";
import { type Run, type RunFile, type TargetInfo, WHOLE_RUN, withOwnFindings } from "../../record/run.js";
import { isRewritten, onlyOneLacks, pairOf, type ScenarioPair } from "./pairs.js";
import { type Change, changesIn } from "./sorting.js";

export interface Side extends Pick<RunFile, "target" | "startedAt" | "suiteVersion" | "rerunFlags"> {
  /** Its run folder or zip. */
  path?: string;
}

/** Scenarios that were not compared, or not to their end. */
export interface NotCompared {
  kind: "not-run" | "added" | "removed" | "skipped" | "rewritten" | "count";
  reason: string;
  scenarios: string[];
}

export interface Diff {
  answer: "same" | "different" | "could-not-tell";
  before: Side;
  after: Side;
  compared: number;
  /** How many scenarios either run holds. */
  total: number;
  /** The mods, properties and world version that are not the same in both runs. They are no difference by themselves. */
  installation: { what: string; before?: string; after?: string }[];
  /** What was introduced, what was fixed and what is merely different, each worst first. */
  causes: Change[];
  notCompared: NotCompared[];
}

export function exitCodeOfDiff({ answer, causes, compared, notCompared }: Diff, failOn?: Effect) {
  if (!failOn)
    return { same: ExitCode.AsExpected, different: ExitCode.Differs, "could-not-tell": ExitCode.CouldNotTell }[answer];
  const isBadEnough = ({ change, effect }: Change) =>
    change === "introduced" ? isAtLeast(effect, failOn) : change === "different" && failOn === "says";
  if (causes.some(isBadEnough)) return ExitCode.Differs;
  const blocked = new Set(causes.flatMap((each) => (each.change === "fixed" ? [] : each.blocked)));
  const isUncounted = notCompared.some(({ kind }) => kind === "count") && isAtLeast(failOn, "sticks");
  const isGuess = isUnsure({ compared, notCompared }) || isUncounted || blocked.size * 2 > compared;
  return isGuess ? ExitCode.CouldNotTell : ExitCode.AsExpected;
}

export const isUnsure = ({ compared, notCompared }: Pick<Diff, "compared" | "notCompared">) =>
  compared === 0 || notCompared.some(({ kind }) => kind === "not-run");

/** A side that does not say what it ran with, such as a running server, is not compared in this. */
function installationChanges(before: TargetInfo, after: TargetInfo): Diff["installation"] {
  const factsOf = ({ mods = [], properties = {}, worldVersion }: TargetInfo): Record<string, string | undefined> => ({
    ...Object.fromEntries(mods.map((mod) => [`mod ${mod}`, "loaded"])),
    ...Object.fromEntries(Object.entries(properties).map(([name, value]) => [`property ${name}`, value])),
    "world version": worldVersion,
  });
  const [old, fresh] = [factsOf(before), factsOf(after)];
  const names = before.mods && after.mods ? Object.keys({ ...old, ...fresh }) : [];
  return names
    .filter((what) => old[what] !== fresh[what])
    .map((what) => ({ what, before: old[what], after: fresh[what] }));
}

/** Compares what the server sent. Verdicts and divergence files play no part. */
export function compareRuns(before: Run, after: Run, paths: { before?: string; after?: string } = {}): Diff {
  const notCompared = new Map<string, NotCompared>();
  const leaveOut = (kind: NotCompared["kind"], reason: string, id: string) => {
    const group = notCompared.get(kind + reason) ?? { kind, reason, scenarios: [] };
    notCompared.set(kind + reason, group);
    if (!group.scenarios.includes(id)) group.scenarios.push(id);
  };
  const pairs: ScenarioPair[] = [];
  const ids = new Set([...after.scenarios, ...before.scenarios].map((each) => each.id));
  let compared = 0;
  for (const id of ids) {
    const roundsIn = (side: string, { scenarios }: Run) => {
      const rounds = scenarios.filter((each) => each.id === id);
      for (const { verdict, reason, blockedAt } of rounds) {
        if (blockedAt) continue;
        if (verdict === "skipped") leaveOut("skipped", String(reason), id);
        else if (reason) leaveOut("not-run", `${side}: ${reason}`, id);
      }
      if (rounds.length === 0) leaveOut(side === "before" ? "added" : "removed", `not in the run ${side}`, id);
      return rounds.filter(wasPlayed);
    };
    const [olds, freshes] = [roundsIn("before", before), roundsIn("after", after)];
    const [[old], [fresh]] = [olds, freshes];
    if (!old || !fresh) continue;
    if (!old.reason && !fresh.reason && isRewritten(old, fresh)) {
      leaveOut("rewritten", "its steps are not the same in both runs", id);
      continue;
    }
    compared++;
    if (onlyOneLacks("count", old, fresh)) leaveOut("count", `in one run, ${LACKS.count}`, id);
    pairs.push(...freshes.map((each) => pairOf(old, each)), ...olds.slice(1).map((each) => pairOf(each, fresh)));
  }
  // What belongs to no scenario depends on which were played.
  const [old, fresh] = [before, after].map((run) => withOwnFindings(run).find(({ id }) => id === WHOLE_RUN));
  if (old && fresh && compared === ids.size) pairs.push(pairOf(old, fresh));
  const causes = changesIn(pairs, before.divergences, after.divergences);
  const sideOf = ({ target, startedAt, suiteVersion, rerunFlags }: Run, path?: string): Side => ({
    target,
    startedAt,
    suiteVersion,
    rerunFlags,
    path,
  });
  const isTooLittle = isUnsure({ compared, notCompared: [...notCompared.values()] });
  return {
    answer: causes.length > 0 ? "different" : isTooLittle ? "could-not-tell" : "same",
    before: sideOf(before, paths.before),
    after: sideOf(after, paths.after),
    compared,
    total: ids.size,
    installation: installationChanges(before.target, after.target),
    causes,
    notCompared: [...notCompared.values()],
  };
}

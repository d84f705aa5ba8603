import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import { ExitCode } from "../assert/exit-code.js";
import { isTradeEvent } from "../protocol/server-messages.js";
import { parseMessage } from "../record/message.js";
import {
  Closing,
  type Heard,
  type LACKS,
  listName,
  plainTitle,
  type ScenarioResult,
  type StepResult,
  wasPlayed,
} from "../record/results.js";
import { type Run, type RunFile, type TargetInfo, WHOLE_RUN, withOwnFindings } from "../record/run.js";
import { type Cause, causesOf, type Difference } from "./causes.js";
import { type Comparison, placeOf } from "./steps.js";

type Side = Pick<RunFile, "target" | "startedAt" | "suiteVersion">;

/** Scenarios that were not compared, or not to their end. */
export interface NotCompared {
  kind: "not-run" | "added" | "removed" | "skipped" | "rewritten";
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
  /** In their lists, `expected` is what came before and `received` what came after. */
  causes: Cause[];
  notCompared: NotCompared[];
}

export const exitCodeOfDiff = ({ answer }: Diff) =>
  ({ same: ExitCode.AsExpected, different: ExitCode.Differs, "could-not-tell": ExitCode.CouldNotTell })[answer];

const DESCRIPTIONS = "the server describes the items";
const CLASS = "weenie.classId";

const bare = (messages: readonly Heard[]) => messages.map(({ name, fields }) => ({ name, fields }));

function changedLists(before: StepResult | undefined, after: StepResult | undefined): Comparison[] {
  // What a set-up rule covers is not waited out as a step is, so only its trade events are the same each time.
  const isPartial = before?.lacksExpectation || after?.lacksExpectation;
  const isSteady = ({ name, rule }: Heard) => isTradeEvent(name) || (!isPartial && rule === undefined);
  const [old, fresh] = [before, after].map((step) => new Map(step?.lists.map((list) => [listName(list), list])));
  return [...new Map([...(old ?? []), ...(fresh ?? [])])].flatMap(([name, { who, queue }]) => {
    const [was, is] = [old?.get(name), fresh?.get(name)];
    const [expected = [], received = []] = [was, is].map((list) => list?.received.filter(isSteady));
    // Answers to other questions, and what reached a player as it left, say nothing about the server.
    const isOtherQuestion = queue === "asked" && was && is && !isDeepStrictEqual(was.expected, is.expected);
    const isSame =
      isOtherQuestion || was?.isPartial || is?.isPartial || isDeepStrictEqual(bare(expected), bare(received));
    return isSame ? [] : [{ who, queue, expected, received }];
  });
}

const titlesOf = (steps: readonly StepResult[]) => steps.map(({ title }) => plainTitle(title));
const movesOf = ({ steps }: ScenarioResult) => titlesOf(steps.filter(({ sent }) => sent.length > 0));

/** Steps that were only added leave the others comparable. */
function isRewritten(before: ScenarioResult, after: ScenarioResult): boolean {
  const parts = diffArrays(movesOf(before), movesOf(after));
  return parts.some(({ added }) => added) && parts.some(({ removed }) => removed);
}

/** A check that only one side could have is no difference. */
const onlyOneLacks = (check: keyof typeof LACKS, ...sides: ScenarioResult[]) =>
  sides.filter(({ lacks }) => lacks?.includes(check)).length === 1;

const isCount = ({ kind, title }: StepResult) => kind === "ledger" || title === Closing.database;

/** What is pinned as occurring only sometimes came on one side, and nothing else is amiss on the other. */
const isChance = (...sides: (StepResult | undefined)[]) =>
  sides.some((step) => step?.sometimes) && sides.every((step) => step?.sometimes || step?.outcome === "agrees");

function pairedSteps(
  before: ScenarioResult,
  after: ScenarioResult,
): [StepResult | undefined, StepResult | undefined][] {
  const [olds, freshes] = [[...before.steps], [...after.steps]];
  const showsAStray = (step?: StepResult) =>
    !onlyOneLacks("set-up", before, after) && step?.kind === "set-up" && !before.ending && !after.ending;
  return diffArrays(titlesOf(olds), titlesOf(freshes)).flatMap(({ count, added, removed }) =>
    Array.from({ length: count }, (): [StepResult | undefined, StepResult | undefined] => [
      added ? undefined : olds.shift(),
      removed ? undefined : freshes.shift(),
    ]).filter(([old, fresh]) => (old && fresh) || showsAStray(old ?? fresh)),
  );
}

function differencesOf(before: ScenarioResult, after: ScenarioResult): Difference[] {
  const { id: scenario, claims } = after;
  const differences = pairedSteps(before, after).flatMap(([old, fresh]): Difference[] => {
    const step = (fresh ?? old) as StepResult;
    const isOtherCount = isCount(step) && onlyOneLacks("count", before, after);
    const lists = isOtherCount || isChance(old, fresh) ? [] : changedLists(old, fresh);
    return lists.length > 0 ? [{ scenario, claims, step: step.title, place: placeOf(step, after.steps), lists }] : [];
  });
  const [olds, freshes] = [before, after].map(({ descriptions }) => descriptions.map(parseMessage));
  const changes = (freshes ?? []).flatMap((is) => {
    const was = olds?.find(({ fields }) => fields[CLASS] === is.fields[CLASS]);
    return was && !isDeepStrictEqual(was, is) ? [{ was, is }] : [];
  });
  if (changes.length > 0) {
    const [expected, received] = [changes.map(({ was }) => was), changes.map(({ is }) => is)];
    differences.push({
      scenario,
      claims,
      step: DESCRIPTIONS,
      place: "set-up",
      lists: [{ who: "all", queue: "world", expected, received }],
    });
  }
  return differences;
}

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
export function compareRuns(before: Run, after: Run): Diff {
  const notCompared = new Map<string, NotCompared>();
  const leaveOut = (kind: NotCompared["kind"], reason: string, id: string) => {
    const group = notCompared.get(kind + reason) ?? { kind, reason, scenarios: [] };
    notCompared.set(kind + reason, group);
    if (!group.scenarios.includes(id)) group.scenarios.push(id);
  };
  const differences = new Map<string, Difference>();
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
    const found = [
      ...freshes.flatMap((each) => differencesOf(old, each)),
      ...olds.slice(1).flatMap((each) => differencesOf(each, fresh)),
    ];
    for (const difference of found) differences.set(`${id} ${difference.step}`, difference);
  }
  // What belongs to no scenario depends on which were played.
  const [old, fresh] = [before, after].map((run) => withOwnFindings(run).find(({ id }) => id === WHOLE_RUN));
  const own = old && fresh && compared === ids.size ? differencesOf(old, fresh) : [];
  const causes = causesOf([...differences.values(), ...own]);
  const isUnsure = compared === 0 || [...notCompared.values()].some(({ kind }) => kind === "not-run");
  const sideOf = ({ target, startedAt, suiteVersion }: Run) => ({ target, startedAt, suiteVersion });
  return {
    answer: causes.length > 0 ? "different" : isUnsure ? "could-not-tell" : "same",
    before: sideOf(before),
    after: sideOf(after),
    compared,
    total: ids.size,
    installation: installationChanges(before.target, after.target),
    causes,
    notCompared: [...notCompared.values()],
  };
}

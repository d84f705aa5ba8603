import { isDeepStrictEqual } from "node:util";
import { nameIn } from "../assert/notation.js";
import { ExitCode, listName, type ScenarioResult, type StepRecord } from "../assert/results.js";
import { isTradeEvent } from "../protocol/server-messages.js";
import { type Cause, type Comparison, causesOf, type Difference } from "./causes.js";
import type { Run, RunFile } from "./run.js";

type Side = Pick<RunFile, "target" | "startedAt" | "suiteVersion">;

/** A scenario that was not compared, or not to its end. */
export interface Aside {
  kind: "not-run" | "added" | "removed" | "skipped" | "rewritten";
  reason: string;
  scenarios: string[];
}

export interface Diff {
  answer: "same" | "different" | "could-not-tell";
  before: Side;
  after: Side;
  compared: number;
  /** In their lists, `expected` is what came before and `received` what came after. */
  causes: Cause[];
  asides: Aside[];
}

export const exitCodeOfDiff = ({ answer }: Diff) =>
  ({ same: ExitCode.AsExpected, different: ExitCode.Differs, "could-not-tell": ExitCode.CouldNotTell })[answer];

const DESCRIPTIONS = "the server describes the items";

/** Set-up is not waited out as a step is, so only its trade events are sure to be the same each time. */
function sentIn(step?: StepRecord): Map<string, Comparison> {
  const lists = (step?.lists ?? []).map((list): [string, Comparison] => [
    listName(list),
    { ...list, received: list.received.filter((line) => step?.isJudged || isTradeEvent(nameIn(line))) },
  ]);
  return new Map(lists);
}

function changedLists(before?: StepRecord, after?: StepRecord): Comparison[] {
  const [old, fresh] = [sentIn(before), sentIn(after)];
  return [...new Map([...old, ...fresh])]
    .map(([name, { who, queue }]) => ({
      who,
      queue,
      expected: old.get(name)?.received ?? [],
      received: fresh.get(name)?.received ?? [],
    }))
    .filter(({ expected, received }) => !isDeepStrictEqual(expected, received));
}

/** Such a step exists only when something turned up where nothing was due. */
const isStray = ({ isJudged, sent, lists }: StepRecord) =>
  isJudged && sent.length === 0 && lists.length > 0 && lists.every(({ expected }) => expected.length === 0);
const scriptOf = ({ steps }: ScenarioResult) =>
  steps.filter((step) => !isStray(step) && step.sent.length > 0).map(({ title }) => title);

function differencesOf(before: ScenarioResult, after: ScenarioResult): Difference[] {
  const stepOf = ({ steps }: ScenarioResult, title: string) => steps.find((step) => step.title === title);
  const at = (step: string, lists: Comparison[]) => ({ scenario: after.id, claims: after.claims, step, lists });
  const titles = new Set([...after.steps, ...before.steps].map(({ title }) => title));
  const inSteps = [...titles].map((title) => {
    const [old, fresh] = [stepOf(before, title), stepOf(after, title)];
    const isComparable = (old && fresh) || [old, fresh].some((step) => step && isStray(step));
    return at(title, isComparable ? changedLists(old, fresh) : []);
  });
  const differences = inSteps.filter(({ lists }) => lists.length > 0);
  const [expected, received] = [before.descriptions, after.descriptions];
  if (expected.length === received.length && !isDeepStrictEqual(expected, received)) {
    differences.push(at(DESCRIPTIONS, [{ who: "all", queue: "world", expected, received }]));
  }
  return differences;
}

/** Compares what the server sent. Verdicts and divergence files play no part. */
export function compareRuns(before: Run, after: Run): Diff {
  const asides = new Map<string, Aside>();
  const setAside = (kind: Aside["kind"], reason: string, id: string) => {
    const aside = asides.get(kind + reason) ?? { kind, reason, scenarios: [] };
    asides.set(kind + reason, aside);
    if (!aside.scenarios.includes(id)) aside.scenarios.push(id);
  };
  const differences = new Map<string, Difference>();
  let compared = 0;
  for (const id of new Set([...after.scenarios, ...before.scenarios].map((each) => each.id))) {
    const roundsIn = (side: string, { scenarios }: Run) => {
      const rounds = scenarios.filter((each) => each.id === id);
      for (const { verdict, reason } of rounds) {
        if (verdict === "skipped") setAside("skipped", String(reason), id);
        else if (reason) setAside("not-run", `${side}: ${reason}`, id);
      }
      if (rounds.length === 0) setAside(side === "before" ? "added" : "removed", `not in the run ${side}`, id);
      return rounds.filter(({ verdict }) => verdict !== "skipped" && verdict !== "not-run");
    };
    const [olds, freshes] = [roundsIn("before", before), roundsIn("after", after)];
    const [[old], [fresh]] = [olds, freshes];
    if (!old || !fresh) continue;
    if (!old.reason && !fresh.reason && !isDeepStrictEqual(scriptOf(old), scriptOf(fresh))) {
      setAside("rewritten", "its steps are not the same in both runs", id);
      continue;
    }
    compared++;
    const found = [
      ...freshes.flatMap((each) => differencesOf(old, each)),
      ...olds.slice(1).flatMap((each) => differencesOf(each, fresh)),
    ];
    for (const difference of found) differences.set(`${id} ${difference.step}`, difference);
  }
  const causes = causesOf([...differences.values()]);
  const isUnsure = compared === 0 || [...asides.values()].some(({ kind }) => kind === "not-run");
  const sideOf = ({ target, startedAt, suiteVersion }: Run) => ({ target, startedAt, suiteVersion });
  return {
    answer: causes.length > 0 ? "different" : isUnsure ? "could-not-tell" : "same",
    before: sideOf(before),
    after: sideOf(after),
    compared,
    causes,
    asides: [...asides.values()],
  };
}

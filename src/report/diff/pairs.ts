import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import { textOf } from "../../assert/expect/notation.js";
import { listMatches } from "../../assert/judge/compare.js";
import { isTradeEvent } from "../../protocol/server-messages.js";
import { parseMessage } from "../../record/message.js";
import {
  Closing,
  type Heard,
  judgedIn,
  type LACKS,
  type List,
  listName,
  plainTitle,
  type ScenarioResult,
  type StepResult,
  stepResult,
} from "../../record/results.js";

// One scenario in two runs, step beside step.

export interface StepPair {
  before: StepResult;
  after: StepResult;
  lists: List[];
}

export interface ScenarioPair {
  before: ScenarioResult;
  after: ScenarioResult;
  steps: StepPair[];
}

const DESCRIPTIONS = "the server describes the items";
const CLASS = "weenie.classId";

const bare = (messages: readonly Heard[]) => messages.map(({ name, fields }) => ({ name, fields }));

/** A scenario that allows its messages in several orders does so because timing decides between them. */
function isOtherOrderThatWillDo(was?: List, is?: List): boolean {
  if (!was || !is || ![was, is].every((list) => listMatches(list.expected, judgedIn(list)))) return false;
  const [old, fresh] = [was, is].map((list) => judgedIn(list).map(textOf).sort());
  return isDeepStrictEqual(old, fresh);
}

/** `expected` is what came before and `received` what came after. `isNew` marks the lists that changed. */
function pairedLists(before: StepResult | undefined, after: StepResult | undefined): List[] {
  // What a set-up rule covers is not waited out as a step is, so only its trade events are the same each time.
  const isPartial = before?.lacksExpectation || after?.lacksExpectation;
  const isSteady = ({ name, rule }: Heard) => isTradeEvent(name) || (!isPartial && rule === undefined);
  const [old, fresh] = [before, after].map((step) => new Map(step?.lists.map((list) => [listName(list), list])));
  return [...new Map([...(old ?? []), ...(fresh ?? [])])].map(([name, { who, queue }]) => {
    const [was, is] = [old?.get(name), fresh?.get(name)];
    const [expected = [], received = []] = [was, is].map((list) => list && bare(list.received.filter(isSteady)));
    // Answers to other questions, and what reached a player as it left, say nothing about the server.
    const isOtherQuestion = queue === "asked" && was && is && !isDeepStrictEqual(was.expected, is.expected);
    const isSame =
      isOtherQuestion ||
      isOtherOrderThatWillDo(was, is) ||
      was?.isPartial ||
      is?.isPartial ||
      isDeepStrictEqual(expected, received);
    return { who, queue, expected, received, isNew: !isSame };
  });
}

const titlesOf = (steps: readonly StepResult[]) => steps.map(({ title }) => plainTitle(title));
const movesOf = ({ steps }: ScenarioResult) => titlesOf(steps.filter(({ sent }) => sent.length > 0));

/** Steps that were only added leave the others comparable. */
export function isRewritten(before: ScenarioResult, after: ScenarioResult): boolean {
  const parts = diffArrays(movesOf(before), movesOf(after));
  // Between releases a step may keep its title, and make other requests.
  const asksOtherwise = ([old, fresh]: (StepResult | undefined)[]) =>
    old && fresh && !isDeepStrictEqual(old.sent, fresh.sent);
  if (onlyOneLacks("count", before, after) && stepsByTitle(before, after).some(asksOtherwise)) return true;
  return parts.some(({ added }) => added) && parts.some(({ removed }) => removed);
}

/** A check that only one side could have is no difference. */
export const onlyOneLacks = (check: keyof typeof LACKS, ...sides: ScenarioResult[]) =>
  sides.filter(({ lacks }) => lacks?.includes(check)).length === 1;

const isCount = ({ kind, title }: StepResult) => kind === "ledger" || title === Closing.database;

/** What is pinned as occurring only sometimes came on one side, and nothing else is amiss on the other. */
const isChance = (...sides: (StepResult | undefined)[]) =>
  sides.some((step) => step?.sometimes) &&
  sides.every((step) => step?.outcome === "known" || step?.outcome === "agrees");

function stepsByTitle(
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

const isInASandbox = ({ steps }: ScenarioResult) => steps.some(({ title }) => title === Closing.log);

function pairedDescriptions(before: ScenarioResult, after: ScenarioResult): StepPair {
  const [olds, freshes] = [before, after].map(({ descriptions }) => descriptions.map(parseMessage));
  // Each release generates a world of its own, so items look otherwise in it.
  const isOtherWorld = onlyOneLacks("count", before, after) && [before, after].some(isInASandbox);
  const changes = (isOtherWorld ? [] : (freshes ?? [])).flatMap((is) => {
    const was = olds?.find(({ fields }) => fields[CLASS] === is.fields[CLASS]);
    return was && !isDeepStrictEqual(was, is) ? [{ was, is }] : [];
  });
  const [expected, received] = [changes.map(({ was }) => was), changes.map(({ is }) => is)];
  const step = stepResult.parse({ title: DESCRIPTIONS, kind: "set-up", sent: [], lists: [] });
  return {
    before: step,
    after: step,
    lists: [{ who: "all", queue: "world", expected, received, isNew: changes.length > 0 }],
  };
}

export function pairOf(before: ScenarioResult, after: ScenarioResult): ScenarioPair {
  const steps = stepsByTitle(before, after).map(([old, fresh]): StepPair => {
    const silent = { ...((fresh ?? old) as StepResult), lists: [], known: [] };
    const isOtherCount = isCount(silent) && onlyOneLacks("count", before, after);
    const isUnread = old?.unread ?? fresh?.unread;
    const lists = isOtherCount || isUnread || isChance(old, fresh) ? [] : pairedLists(old, fresh);
    return { before: old ?? silent, after: fresh ?? silent, lists };
  });
  return { before, after, steps: [...steps, pairedDescriptions(before, after)] };
}

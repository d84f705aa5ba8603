import { Closing, plainTitle, type ScenarioResult, type StepResult } from "../../record/results.js";
import { harmOfScenario } from "../judge/effects.js";
import type { ChangePin, Pins, StepPin } from "./pins.js";
import { addsNothing, isOnlyZeroed, lacksATradeEvent, type Reading, readStep } from "./reading.js";

// The second half of judging: the accounted steps and the pins give the verdict. It can be done again with other pins.

export const ZEROED = "ACE sent a broadcast as all zeros, a fault of its multi-threaded sending code";

const SANDBOX_ONLY: string[] = [Closing.log, Closing.database];

function changesFor(step: StepResult, scenario: string, changes: readonly ChangePin[]): ChangePin[] {
  const isPreparation = step.kind === "given" || step.kind === "set-up";
  return changes.filter(({ exceptStepsOf }) => isPreparation || !exceptStepsOf?.has(scenario));
}

/** Takes the pin that explains the step out of `unused`, if one does. */
function bestReading(step: StepResult, unused: StepPin[], changes: ChangePin[]): { reading: Reading; pin?: StepPin } {
  const plain = readStep(step, undefined, changes);
  for (const pin of unused.filter((each) => each.step === plainTitle(step.title))) {
    const reading = readStep(step, pin, changes);
    if (!reading.agrees || (plain.agrees && addsNothing(reading))) continue;
    unused.splice(unused.indexOf(pin), 1);
    return { reading, pin };
  }
  return { reading: plain };
}

const unjudged = (step: StepResult): StepResult => ({
  ...step,
  lists: step.lists.map((list) => ({ ...list, pinned: undefined, isNew: undefined })),
  outcome: "unjudged",
  known: [],
});

export interface Judgement extends ScenarioResult {
  /** Why the attempt proves nothing, through no fault of the trade code. Another attempt may fare better. */
  doubt?: string;
}

export function judge(played: ScenarioResult, pins: Pins): Judgement {
  const result = verdictOn(played, pins);
  return { ...result, effect: undefined, trigger: undefined, adminChanges: undefined, ...harmOfScenario(result) };
}

function verdictOn(played: ScenarioResult, pins: Pins): Judgement {
  const { id, ending } = played;
  const unused = pins.steps.filter(({ scenario }) => scenario === id);
  const stale: ScenarioResult["stale"] = [];
  let doubt: string | undefined;
  let blocker: StepResult | undefined;
  /** Set once the players' state is no longer the one that the later steps expect. */
  let isAstray = false;
  /** Set where the scenario played on although it was blocked, so that its own list of items is wrong too. */
  let isLedgerAstray = false;

  const steps = played.steps.map((step): StepResult => {
    const standsAlone = step.kind === "evidence" || (step.kind === "ledger" && !isLedgerAstray);
    if (step.lacksExpectation || (isAstray && !standsAlone)) return unjudged(step);
    const { reading, pin } = bestReading(step, unused, changesFor(step, id, pins.changes));
    const { lists, ids, unseen, agrees } = reading;
    const untimely = step.missed ?? (agrees ? undefined : step.late);
    if (step.unread) doubt ??= `${step.title}: ${step.unread}`;
    if (untimely) [doubt, isAstray] = [doubt ?? `${plainTitle(step.title)}: ${untimely}`, true];
    if (!agrees && step.late) return unjudged(step);
    if (!agrees && lists.every((list) => !list.isNew || isOnlyZeroed(list))) {
      doubt ??= `${plainTitle(step.title)}: ${ZEROED}`;
      return unjudged(step);
    }
    // A change is pinned once for all scenarios, and cannot say what each goes on to do without the trade event.
    const isBlockedByAChange = agrees && !pin && ids.length > 0 && lacksATradeEvent(step);
    if (isBlockedByAChange && !step.blocks) isAstray = isLedgerAstray = true;
    stale.push(...unseen.map((each) => ({ id: each, step: step.title })));
    const outcome = agrees ? (ids.length > 0 ? "known" : "agrees") : unseen.length > 0 ? "stale" : "new";
    const result = {
      ...step,
      lists,
      outcome,
      known: agrees ? ids : [],
      sometimes: pin?.isOptional,
    } satisfies StepResult;
    if (step.blocks || isBlockedByAChange) blocker ??= result;
    return result;
  });

  for (const pin of unused) {
    const namesakes = steps.filter(({ title }) => plainTitle(title) === pin.step);
    const differing = namesakes.find(({ outcome }) => outcome === "new");
    if (differing) {
      // It differs in another way, and is shown against its pin.
      differing.lists = readStep(differing, pin, changesFor(differing, id, pins.changes)).lists;
      continue;
    }
    const isWhole = !ending && !blocker && !doubt;
    const couldLackIt = played.lacks !== undefined || SANDBOX_ONLY.includes(pin.step);
    const agreeing = namesakes.findLast(({ outcome }) => outcome === "agrees" || outcome === "known");
    const isMissed = agreeing ? isWhole : isWhole && namesakes.length === 0 && !couldLackIt;
    if (!isMissed || pin.isOptional) continue;
    stale.push({ id: pin.id, step: agreeing?.title ?? pin.step });
    if (agreeing) agreeing.outcome = "stale";
  }

  const divergences = [...new Set(steps.flatMap(({ known }) => known))];
  const base = {
    ...played,
    steps,
    stale,
    divergences,
    reason: ending?.reason,
    skip: undefined,
    blockedAt: blocker?.title,
  };
  if (stale.length > 0 || steps.some(({ outcome }) => outcome === "new")) return { ...base, verdict: "new-divergence" };
  if (doubt) return { ...base, verdict: "not-run", reason: doubt, blockedAt: undefined, doubt };
  if (blocker?.outcome === "known") {
    const title = pins.entries.find((entry) => entry.id === blocker?.known[0])?.title;
    const reason = `blocked by ${blocker.known.join(", ")}${title ? ` (${title})` : ""}`;
    return { ...base, verdict: "skipped", skip: "asked", reason };
  }
  if (ending) return { ...base, verdict: ending.skip ? "skipped" : "not-run", skip: ending.skip, blockedAt: undefined };
  return { ...base, verdict: divergences.length > 0 ? "known-divergence" : "conforms" };
}

/** For what belongs to no scenario. No pin of it is ever stale. */
export const judgeFindings = (findings: readonly StepResult[], { changes }: Pins): StepResult[] =>
  findings.map((step) => {
    const { lists, ids, agrees } = readStep(step, undefined, changes);
    return {
      ...step,
      lists,
      outcome: agrees ? (ids.length > 0 ? "known" : "agrees") : "new",
      known: agrees ? ids : [],
    };
  });

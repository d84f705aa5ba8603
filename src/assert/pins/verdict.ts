import { Closing, plainTitle, type ScenarioResult, type StepResult, scenarioResult } from "../../record/results.js";
import { type RunFile, WHOLE_RUN } from "../../record/run.js";
import { harmOfScenario } from "../judge/effects.js";
import { isClosing } from "./closing-lines.js";
import type { ChangePin, Pin, Pins, StepPin } from "./pins.js";
import {
  addsNothing,
  changesThatMayApply,
  faultsIn,
  isOnlyZeroed,
  lacksATradeEvent,
  type Reading,
  readStep,
} from "./reading.js";

// The second half of judging: the accounted steps and the pins give the verdict. It can be done again with other pins.

export const ZEROED = "ACE sent a broadcast as all zeros, a fault of its multi-threaded sending code";

const SANDBOX_ONLY: string[] = [Closing.log, Closing.database];

export interface Judgement extends ScenarioResult {
  /** Why the attempt proves nothing, through no fault of the trade code. Another attempt may fare better. */
  doubt?: string;
}

/** A judgement, and what became of each pin of its scenario. */
export interface Weighing {
  result: Judgement;
  /** The pin that explains a step, or that a step which differs in another way is held against. */
  pinAt: Map<StepResult, StepPin>;
  /** The pins that were due and did not occur. */
  missed: StepPin[];
  /** The pins that explain a step. */
  relied: Pin[];
}

const idsOf = (pins: readonly Pin[]) => [...new Set(pins.map(({ id }) => id))];

function changesFor(step: StepResult, scenario: string, changes: readonly ChangePin[]): ChangePin[] {
  const isPreparation = step.kind === "given" || step.kind === "set-up";
  return changes.filter(({ exceptStepsOf }) => isPreparation || !exceptStepsOf?.has(scenario));
}

/** Takes the pin that explains the step out of `unused`, if one does. */
function bestReading(step: StepResult, unused: StepPin[], changes: ChangePin[]): { reading: Reading; pin?: StepPin } {
  const plain = readStep(step, undefined, changes);
  for (const pin of unused.filter(({ title }) => title === plainTitle(step.title))) {
    const reading = readStep(step, pin, changes);
    if (!reading.agrees || (plain.agrees && addsNothing(reading, plain))) continue;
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
  sometimes: undefined,
});

function readSteps({ id, steps: played }: ScenarioResult, pins: Pins) {
  const unused = [...(pins.stepsIn.get(id) ?? [])];
  const pinAt = new Map<StepResult, StepPin>();
  const stale: ScenarioResult["stale"] = [];
  const relied: Pin[] = [];
  let doubt: string | undefined;
  let blocker: StepResult | undefined;
  /** Set once the players' state is no longer the one that the later steps expect. The closing steps expect none. */
  let isAstray = false;

  const steps = played.map((step): StepResult => {
    if (step.lacksExpectation || (isAstray && step.kind !== "evidence" && step.kind !== "ledger"))
      return unjudged(step);
    const { reading, pin } = bestReading(step, unused, changesFor(step, id, pins.changes));
    const { lists, used, unseen, agrees } = reading;
    const untimely = step.missed ?? (agrees ? undefined : step.late);
    if (step.unread) doubt ??= `${step.title}: ${step.unread}`;
    if (untimely) [doubt, isAstray] = [doubt ?? `${plainTitle(step.title)}: ${untimely}`, true];
    if (!agrees && step.late) return unjudged(step);
    if (!agrees && lists.every((list) => !list.isNew || isOnlyZeroed(list))) {
      doubt ??= `${plainTitle(step.title)}: ${ZEROED}`;
      return unjudged(step);
    }
    // A change is pinned once for all scenarios, and cannot say what each goes on to do without the trade event.
    const isBlockedByAChange = agrees && !pin && used.length > 0 && lacksATradeEvent(step);
    if (isBlockedByAChange && !step.blocks) isAstray = true;
    stale.push(...idsOf(unseen).map((each) => ({ id: each, step: step.title })));
    const outcome = agrees ? (used.length > 0 ? "known" : "agrees") : unseen.length > 0 ? "stale" : "new";
    const sometimes = (agrees && used.some((each) => each.sometimes)) || undefined;
    const result: StepResult = { ...step, lists, outcome, known: agrees ? idsOf(used) : [], sometimes };
    if (agrees) relied.push(...used);
    if (pin) pinAt.set(result, pin);
    if (step.blocks || isBlockedByAChange) blocker ??= result;
    return result;
  });
  return { steps, unused, pinAt, relied, stale, doubt, blocker };
}

function verdictOn(result: Judgement, blocker: StepResult | undefined, { entries }: Pins): Partial<Judgement> {
  const { steps, stale, divergences, doubt, ending } = result;
  if (stale.length > 0 || steps.some(({ outcome }) => outcome === "new"))
    return { verdict: "new-divergence", doubt: undefined };
  if (doubt) return { verdict: "not-run", reason: doubt, blockedAt: undefined };
  // A pin excuses the move that it blocks, and never a count that was not taken.
  if (blocker?.outcome === "known" && (!ending || steps.some(({ kind }) => kind === "ledger"))) {
    const title = entries.find((entry) => entry.id === blocker.known[0])?.title;
    const reason = `blocked by ${blocker.known.join(", ")}${title ? ` (${title})` : ""}`;
    return { verdict: "skipped", skip: "asked", reason };
  }
  if (ending) return { verdict: ending.skip ? "skipped" : "not-run", skip: ending.skip, blockedAt: undefined };
  return { verdict: divergences.length > 0 ? "known-divergence" : "conforms" };
}

export function weigh(played: ScenarioResult, todays: Pins): Weighing {
  const all = (played.lacks && todays.forStored?.()) || todays;
  const pins = { ...all, changes: changesThatMayApply(played, all) };
  const { steps, unused, pinAt, relied, stale, doubt, blocker } = readSteps(played, pins);
  const isWhole = !played.ending && !blocker && !doubt;
  const missed: StepPin[] = [];
  const spared: StepPin[] = [];
  for (const pin of unused) {
    const namesakes = steps.filter(({ title }) => plainTitle(title) === pin.title);
    const [differing] = namesakes
      .filter(({ outcome }) => outcome === "new")
      .map((step) => ({ step, lists: readStep(step, pin, changesFor(step, played.id, pins.changes)).lists }))
      .map((each) => ({ ...each, gain: faultsIn(each.step.lists) - faultsIn(each.lists) }))
      .sort((a, b) => b.gain - a.gain);
    const agreeing = namesakes.findLast(({ outcome }) => outcome === "agrees" || outcome === "known");
    if (pin.sometimes) {
      if (agreeing && isWhole) spared.push(pin);
    } else if (differing && (differing.gain >= 0 || !agreeing)) {
      // It differs in another way, and is shown against its pin unless that only makes it harder to read.
      if (differing.gain >= 0 || differing.lists.some(isClosing)) differing.step.lists = differing.lists;
      pinAt.set(differing.step, pin);
    } else {
      const couldLackIt = played.lacks !== undefined || SANDBOX_ONLY.includes(pin.title);
      const isMissed = agreeing ? !agreeing.sometimes : namesakes.length === 0 && !couldLackIt;
      if (!isWhole || !isMissed || pin.isOptional) continue;
      missed.push(pin);
      stale.push({ id: pin.id, step: agreeing?.title ?? pin.title });
      if (agreeing) agreeing.outcome = "stale";
    }
  }
  const divergences = [...new Set(steps.flatMap(({ known }) => known))];
  const notThisTime = idsOf(spared).filter((id) => !steps.some((step) => step.sometimes && step.known.includes(id)));
  const read: Judgement = {
    ...played,
    ...{ steps, stale, divergences, doubt, reason: played.ending?.reason, blockedAt: blocker?.title },
    ...{ skip: undefined, effect: undefined, trigger: undefined, adminChanges: undefined },
    notThisTime: notThisTime.length > 0 ? notThisTime : undefined,
  };
  const result = { ...read, ...verdictOn(read, blocker, pins) };
  return { result: { ...result, ...harmOfScenario(result) }, pinAt, missed, relied };
}

export const judge = (played: ScenarioResult, pins: Pins): Judgement => weigh(played, pins).result;

/** Nothing was left out of it, by the user's choice or otherwise, that its kind of target can play. */
export function isWholeRun({ settings, scenarios, problem }: RunFile): boolean {
  const isChosen = ["patterns", "skip", "quick"].some((name) => [settings[name] ?? []].flat().some(Boolean));
  return (
    !isChosen && !problem && !scenarios.some(({ verdict, skip }) => verdict === "not-run" || skip === "unexpected")
  );
}

/** What belongs to no scenario depends on which were played, so only a whole run can miss any of it. */
export function pinsForRun(pins: Pins, run?: RunFile): Pins {
  if (run && isWholeRun(run) && !run.scenarios.some(({ lacks }) => lacks)) return pins;
  const relaxed = pins.stepsIn.get(WHOLE_RUN)?.map((pin) => ({ ...pin, isOptional: true }));
  return relaxed ? { ...pins, stepsIn: new Map(pins.stepsIn).set(WHOLE_RUN, relaxed) } : pins;
}

/** For what belongs to no scenario. A step that is `stale` has the ids of the pins that it missed in `known`. */
export function judgeFindings(findings: readonly StepResult[], pins: Pins, run?: RunFile): StepResult[] {
  const own = scenarioResult.parse({ id: WHOLE_RUN, claims: [], ms: 0, verdict: "conforms" });
  const { steps, stale } = judge({ ...own, steps: [...findings] }, pinsForRun(pins, run));
  const missedAt = ({ title }: StepResult) => stale.filter(({ step }) => step === title).map(({ id }) => id);
  return steps.map((step) => (step.outcome === "stale" ? { ...step, known: missedAt(step) } : step));
}

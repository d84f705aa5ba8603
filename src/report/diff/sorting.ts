import { listMatches } from "../../assert/judge/compare.js";
import { editsOf } from "../../assert/judge/edits.js";
import { harmAt, mayBeTurnedDown } from "../../assert/judge/effects.js";
import { type Finding, findingsIn } from "../../assert/judge/findings.js";
import { worstFirst } from "../../record/harm.js";
import type { Message } from "../../record/message.js";
import { judgedIn, type List, type ScenarioResult, type StepResult } from "../../record/results.js";
import { type Cause, causesFor, type Difference } from "../facts/causes.js";
import type { Entry } from "../facts/wording.js";
import type { ScenarioPair, StepPair } from "./pairs.js";

// Better or worse. What was introduced is what `after` shows when `before` is taken for the expectation. What was fixed
// is the same the other way round. The scenario's own expectation says which of the two sides is the one at fault.

export const CHANGES = ["introduced", "fixed", "different"] as const;

/** In its lists, `expected` is what came before and `received` what came after. */
export interface Change extends Cause {
  change: (typeof CHANGES)[number];
  /** The known divergence that it is, on the side that has it. */
  known?: string;
}

type SideName = "before" | "after";
const OTHER = { before: "after", after: "before" } as const;

/** The scenario as it reads with no pins. */
function unpinned(result: ScenarioResult, steps: readonly StepResult[]): ScenarioResult {
  const judged = steps.map((step): StepResult => {
    const isOff = (list: List) =>
      !step.lacksExpectation && !list.isPartial && !listMatches(list.expected, judgedIn(list));
    const lists = step.lists.map((list) => ({ ...list, pinned: undefined, isNew: isOff(list) }));
    return { ...step, lists, outcome: lists.some(({ isNew }) => isNew) ? "new" : "agrees" };
  });
  return { ...result, steps: judged };
}

const sizeOf = ({ fields }: Message) => Math.abs(Number(fields.by ?? 0));
const isSameBreach = (a: Message, b: Message) =>
  a.name === b.name && "by" in a.fields && a.fields.item === b.fields.item && a.fields.holder === b.fields.holder;

/** A breach that is still there is not fixed, and one that has shrunk is not introduced. */
function facing(list: List, side: SideName): List {
  const [theirs, own] = side === "after" ? [list.expected, list.received] : [list.received, list.expected];
  const twinOf = (line: Message) =>
    theirs.find((each) => isSameBreach(line, each) && (side === "before" || sizeOf(line) <= sizeOf(each)));
  const received = own.map((line) => twinOf(line) ?? line);
  return { ...list, expected: theirs, received, isNew: list.isNew && !listMatches(theirs, received) };
}

class Sorter {
  /** The pair that each step of a made-up result stands for. */
  private readonly pairs = new Map<StepResult, { pair: StepPair; isOtherOff: boolean }>();
  private readonly sorted = new Set<StepPair>();

  constructor(
    private readonly scenarios: readonly ScenarioPair[],
    private readonly entries: Record<SideName, readonly Entry[]>,
  ) {}

  /** The harms, the errors and the wrong outcomes that this side has and the other lacks. */
  faultsOf(side: SideName): Change[] {
    const results = this.scenarios.map((scenario) => this.held(scenario, side));
    const causeOf = causesFor(results);
    const isFault = ({ effect, changesTheOutcome, example }: Finding) =>
      effect !== "says" || (changesTheOutcome && !this.pairs.get(example.step)?.isOtherOff);
    return findingsIn(results)
      .filter(isFault)
      .map((finding) => {
        for (const { step } of [...finding.places, ...finding.folded])
          this.sorted.add(this.pairs.get(step)?.pair as StepPair);
        const entry = this.entries[side].find(({ id }) => id === finding.example.step.known[0]);
        const cause = causeOf(finding);
        const named = { ...cause, known: entry?.id, title: entry?.title || cause.title };
        return side === "after" ? { ...named, change: "introduced" } : { ...turnedRound(named), change: "fixed" };
      });
  }

  theRest(): Change[] {
    const results = this.scenarios.map(({ after, steps }) => ({
      ...after,
      steps: steps.map((pair): StepResult => {
        const isLeft = !this.sorted.has(pair) && pair.lists.some(({ isNew }) => isNew);
        return { ...pair.after, lists: pair.lists, known: [], outcome: isLeft ? "new" : "agrees" };
      }),
    }));
    const causeOf = causesFor(results);
    return findingsIn(results).map((finding) => ({ ...causeOf({ ...finding, effect: "says" }), change: "different" }));
  }

  private held(scenario: ScenarioPair, side: SideName): ScenarioResult {
    const [own, other] = [side, OTHER[side]].map((name) =>
      unpinned(
        scenario[name],
        scenario.steps.map((pair) => pair[name]),
      ),
    ) as [ScenarioResult, ScenarioResult];
    // A fault is not fixed by a scenario that no longer gets as far as showing it.
    const isOtherShort =
      side === "before" && (other.reason !== undefined || other.blockedAt !== undefined || mayBeTurnedDown(other));
    const steps = scenario.steps.map((pair, at): StepResult => {
      const [step, isOtherOff] = [own.steps[at] as StepResult, other.steps[at]?.outcome === "new"];
      const isHarmless = () => harmAt(step, own).effect === "says";
      const lists = pair.lists.map((list) => facing(list, side));
      const isAtFault = step.outcome === "new" && !isOtherShort && !(isOtherOff && isHarmless());
      const made = {
        ...step,
        lists,
        outcome: isAtFault && lists.some(({ isNew }) => isNew) ? "new" : "agrees",
      } as const;
      this.pairs.set(made, { pair, isOtherOff });
      return made;
    });
    return { ...own, steps };
  }
}

function turnedRound<T extends Cause>(cause: T): T {
  const turned = (place: Difference): Difference => ({
    ...place,
    breaches: undefined,
    excerpts: undefined,
    lists: place.lists.map((list) => ({ ...list, expected: list.received, received: list.expected })),
  });
  const [example, places] = [turned(cause.example), cause.places.map(turned)];
  return { ...cause, example, places, folded: cause.folded.map(turned), edits: editsOf(example.lists), blocked: [] };
}

export function changesIn(pairs: readonly ScenarioPair[], before: readonly Entry[], after: readonly Entry[]): Change[] {
  const changed = pairs.filter(({ steps }) => steps.some(({ lists }) => lists.some(({ isNew }) => isNew)));
  const sorter = new Sorter(changed, { before, after });
  return [sorter.faultsOf("after"), sorter.faultsOf("before"), sorter.theRest()].flatMap((changes) =>
    changes.sort(worstFirst),
  );
}

import {
  judgedIn,
  type List,
  listName,
  plainTitle,
  type ScenarioResult,
  type StepResult,
  wasPlayed,
} from "../../record/results.js";
import { type Run, WHOLE_RUN, withOwnFindings } from "../../record/run.js";
import { textOf } from "../expect/notation.js";
import { editsOf } from "../judge/edits.js";
import { appliesAt, type Change, changed, parseChange } from "./changes.js";
import type { Divergence, WrittenChange, WrittenStep } from "./divergences.js";
import { bestChangeFor, swapsIn } from "./generalise.js";
import { listEdits } from "./list-edits.js";
import { type Contents, pinsOf } from "./pins.js";
import { dueIn, lacksATradeEvent, readStep } from "./reading.js";
import { judge } from "./verdict.js";

// Works out what a user's divergence file has to hold for a run to be green.

/** In fewer steps than this, a difference is pinned step by step. */
function fewestStepsFor({ expected }: Change, step: StepResult, { id }: ScenarioResult): number {
  if (expected) return 2;
  // Tolerating a message is the loosest pin. But set-up and the run itself have no lasting step to pin it to.
  return step.kind === "set-up" || id === WHOLE_RUN ? 1 : 4;
}

const LONGEST_TITLE = 90;

const written = ({ at, expected, received }: Change): WrittenChange => ({
  at,
  expected: expected && textOf(expected),
  received: received.map(textOf),
});

const newLists = ({ lists }: Pick<StepResult, "lists">) => lists.filter(({ isNew }) => isNew);
const comparisonsOf = (step: StepResult) =>
  newLists(step).map((list) => ({ expected: dueIn(list), received: judgedIn(list) }));

const listsFor = (lists: List[]) => ({
  edits: Object.fromEntries(lists.map((list) => [listName(list), listEdits(list.expected, judgedIn(list))])),
});

/** What follows a missing trade event only echoes it, so it says nothing for or against a change. */
function tellingSteps({ steps }: ScenarioResult): StepResult[] {
  const judged = steps.filter(({ outcome }) => outcome !== "unjudged");
  const last = judged.findIndex((step) => step.outcome === "new" && lacksATradeEvent(step));
  return last < 0 ? judged : judged.slice(0, last + 1);
}

class Pinning {
  readonly report: string[] = [];
  private results: ScenarioResult[];
  /** The entry of each step that is partly pinned, so that one cause makes one entry. */
  private readonly entryOfPlace = new Map<string, Divergence>();
  private readonly added: { entry: Divergence; change: WrittenChange }[] = [];
  private readonly withdrawn: { entry: Divergence; change: WrittenChange }[] = [];

  constructor(
    private readonly bundled: Contents,
    readonly own: Contents,
    run: Run,
  ) {
    const played = withOwnFindings(run).filter(wasPlayed);
    this.results = played.filter(({ id }, index) => played.findIndex((other) => other.id === id) === index);
    this.judgeAgain();
  }

  get isGreen(): boolean {
    return this.results.every(({ verdict }) => verdict !== "new-divergence");
  }

  private get redSteps(): number {
    const steps = this.results.flatMap((result) => result.steps);
    return steps.filter(({ outcome }) => outcome === "new" || outcome === "stale").length;
  }

  /** Takes out each change that is wrong somewhere. What is still true of it is found again. */
  withdrawWrongChanges(): void {
    const steps = this.results.flatMap(tellingSteps);
    for (const entry of this.own.divergences) {
      entry.changes = entry.changes.filter((text) => {
        const change = parseChange(text);
        const isWrongIn = (list: List) => list.isNew && changed(list.expected, change) !== list.expected;
        if (!steps.some(({ title, lists }) => appliesAt(change, title) && lists.some(isWrongIn))) return true;
        this.withdrawn.push({ entry, change: text });
        return false;
      });
    }
    this.judgeAgain();
  }

  addChanges(): void {
    const worths = new Map<string, number>();
    for (let found = this.nextChange(worths); found; found = this.nextChange(worths)) {
      const { change, places, result, step } = found;
      const text = written(change);
      const earlier = this.withdrawn.find((each) => each.change.expected === text.expected);
      const entry =
        earlier?.entry ?? this.entryOfPlace.get(`${result.id} ${step.title}`) ?? this.newEntry(result, step);
      if (earlier) this.withdrawn.splice(this.withdrawn.indexOf(earlier), 1);
      if (earlier && JSON.stringify(written(parseChange(earlier.change))) !== JSON.stringify(text))
        this.reportUpdate(entry.id, result.id);
      entry.changes.push(text);
      this.added.push({ entry, change: text });
      for (const place of places) if (!this.entryOfPlace.has(place)) this.entryOfPlace.set(place, entry);
      this.judgeAgain();
    }
    for (const { entry, change } of this.withdrawn)
      this.report.push(`removed  ${entry.id}: ${change.expected} no longer differs in that way`);
  }

  /** Pins each step that still differs. The pin replaces any other of that step, so it holds all that no change explains. */
  pinSteps(): void {
    const { changes } = pinsOf(this.bundled, this.own);
    for (const result of this.results.filter(({ id }) => id !== WHOLE_RUN)) {
      let entry: Divergence | undefined;
      const spoken = result.steps.filter(({ outcome }) => outcome === "known");
      for (const step of result.steps.filter(({ outcome }) => outcome === "new")) {
        const lists = listsFor(newLists(readStep(step, undefined, changes)));
        const pin = { scenario: result.id, step: step.title, ...lists };
        const isOutdated = (old: WrittenStep) =>
          old.scenario === result.id &&
          plainTitle(old.step) === plainTitle(step.title) &&
          (old.step === step.title || !spoken.some(({ title }) => title === old.step));
        const owner = this.own.divergences.find(({ seen }) => seen.some(isOutdated));
        if (owner) owner.seen[owner.seen.findIndex(isOutdated)] = pin;
        spoken.push(step);
        if (owner) {
          this.reportUpdate(owner.id, result.id);
          continue;
        }
        // The first difference of a scenario names its entry, and the later ones join it.
        entry ??= this.entryOfPlace.get(`${result.id} ${step.title}`) ?? this.newEntry(result, step);
        entry.seen.push(pin);
      }
    }
    this.judgeAgain();
  }

  /** A change is idle if each list that it mends is pinned step by step as well. */
  removeIdleChanges(): void {
    for (const { entry, change } of this.added) {
      const [all, red] = [entry.changes, this.redSteps];
      entry.changes = all.filter((each) => each !== change);
      this.judgeAgain();
      if (this.redSteps === red) continue;
      entry.changes = all;
      this.judgeAgain();
    }
  }

  removeStalePins(): void {
    for (const { id: scenario, stale } of this.results) {
      for (const { id, step } of stale) {
        const entry = this.own.divergences.find((each) => each.id === id);
        const namesakes = entry?.seen.filter(
          (pin) => pin.scenario === scenario && plainTitle(pin.step) === plainTitle(step),
        );
        const pin = namesakes?.find((each) => each.step === step) ?? namesakes?.[0];
        if (entry) entry.seen = entry.seen.filter((each) => each !== pin);
        else this.markAbsent(id, scenario);
        this.report.push(`removed  ${id}: ${scenario} no longer differs at "${step}"`);
      }
    }
    for (const entry of this.own.divergences.filter(({ seen, changes }) => seen.length + changes.length === 0)) {
      this.own.divergences.splice(this.own.divergences.indexOf(entry), 1);
      // The bundled entry that it replaced would apply again.
      const isBundled = this.bundled.divergences.some(({ id }) => id === entry.id);
      if (isBundled) this.own.absent.push({ id: entry.id, scenario: undefined });
    }
  }

  /** A bundled divergence that was marked as absent, and has come back. */
  restoreAbsent(): void {
    for (const absence of [...this.own.absent]) {
      const [before, count] = [this.own.absent, this.redSteps];
      if (count === 0) return;
      this.own.absent = before.filter((each) => each !== absence);
      this.judgeAgain();
      if (this.redSteps < count) this.report.push(`updated  ${absence.id} occurs again`);
      else {
        this.own.absent = before;
        this.judgeAgain();
      }
    }
  }

  private markAbsent(id: string, scenario: string): void {
    const places = this.bundled.divergences.find((entry) => entry.id === id)?.seen ?? [];
    const isGone = (each: string) =>
      this.results.some((result) => result.id === each && result.stale.some((pin) => pin.id === id));
    const absence = { id, scenario: places.every((pin) => isGone(pin.scenario)) ? undefined : scenario };
    if (!this.own.absent.some((each) => each.id === id && each.scenario === absence.scenario))
      this.own.absent.push(absence);
  }

  /**
   * The change that mends the most steps. `worths` keeps what each difference came to when it was last tried. That only
   * falls as others are pinned, so one that was worth less than the best so far is not tried again.
   */
  private nextChange(worths: Map<string, number>) {
    const places = new Map(
      this.results.flatMap((result) => tellingSteps(result).map((step) => [step, result] as const)),
    );
    const steps = [...places.keys()];
    // The step with the least amiss shows its cause most clearly.
    const differing = [...places].filter(([{ outcome, kind }]) => outcome === "new" && kind !== "ledger");
    let best:
      | { change: Change; step: StepResult; result: ScenarioResult; mended: StepResult[]; key: string }
      | undefined;
    let highest = 0;
    for (const [step, result] of differing.sort(([a], [b]) => newLists(a).length - newLists(b).length)) {
      for (const swap of newLists(step).flatMap(swapsIn)) {
        const key = JSON.stringify([swap.expected, swap.received, plainTitle(step.title)]);
        if ((worths.get(key) ?? Infinity) <= highest || best?.mended.includes(step)) continue;
        const { change, mended = [] } = bestChangeFor(swap, step, steps) ?? {};
        const isRepair = this.withdrawn.some((each) => change && each.change.expected === written(change).expected);
        const isEnough = change && mended.length >= (isRepair ? 1 : fewestStepsFor(change, step, result));
        // A message is tolerated only where no exact change will do.
        const worth = isEnough ? (change.expected ? 1 + mended.length : 1) : 0;
        worths.set(key, worth);
        if (change && worth > highest) [best, highest] = [{ change, step, result, mended, key }, worth];
      }
    }
    if (best) worths.set(best.key, 0);
    return best && { ...best, places: best.mended.map((each) => `${places.get(each)?.id} ${each.title}`) };
  }

  private newEntry({ claims }: ScenarioResult, step: StepResult): Divergence {
    const edits = editsOf(comparisonsOf(step)).sort();
    const [first = ""] = edits;
    const opening = first.length > LONGEST_TITLE ? `${first.slice(0, first.lastIndexOf(" ", LONGEST_TITLE))} …` : first;
    const title = opening + (edits.length > 1 ? ` and ${edits.length - 1} more` : "");
    const namesake = this.own.divergences.find((entry) => entry.title === title && entry.reason === "");
    if (namesake) return namesake;
    const taken = [...this.own.divergences, ...this.bundled.divergences].map(({ id }) => id);
    let number = 1;
    while (taken.includes(`P${number}`)) number++;
    const shown = step.kind === "step" || step.kind === "question" ? claims : [];
    const entry: Divergence = {
      id: `P${number}`,
      title,
      kind: "fork",
      claims: shown,
      reason: "",
      source: "",
      seen: [],
      changes: [],
    };
    this.own.divergences.push(entry);
    this.report.push(`added    ${entry.id}: ${title}`);
    return entry;
  }

  private reportUpdate(id: string, scenario: string): void {
    this.report.push(`updated  ${id}: ${scenario} now differs in another way. Check that the reason still holds.`);
  }

  private judgeAgain(): void {
    const pins = pinsOf(this.bundled, this.own);
    this.results = this.results.map((result) => judge(result, pins));
  }
}

/** Gives what the user's file should hold, and says what that changes. Pins of what the run did not play stay. */
export function pinRun(bundled: Contents, own: Contents, run: Run) {
  const pinning = new Pinning(bundled, structuredClone(own), run);
  pinning.restoreAbsent();
  pinning.withdrawWrongChanges();
  pinning.addChanges();
  pinning.pinSteps();
  pinning.removeIdleChanges();
  pinning.removeStalePins();
  return { contents: pinning.own, report: pinning.report };
}

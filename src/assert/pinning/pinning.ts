import { doesHarm } from "../../record/harm.js";
import { type ScenarioResult, type StepResult, wasPlayed } from "../../record/results.js";
import { labelOf, type Run, withOwnFindings } from "../../record/run.js";
import { type Finding, findingsIn, groupedBy, type Place } from "../judge/findings.js";
import type { Contents } from "../pins/divergences.js";
import type { Pins } from "../pins/pins.js";
import { lacksATradeEvent } from "../pins/reading.js";
import { pinsForRun, type Weighing, weigh } from "../pins/verdict.js";

/** The same in every round, and after judging again. */
export const keyOf = ({ result, step }: Place) => `${result.id} ${step.title}`;

export const isRed = ({ outcome }: StepResult) => outcome === "new" || outcome === "stale";

/** What follows a missing trade event only echoes it, so it says nothing for or against a change. */
export function tellingPlaces(result: ScenarioResult): Place[] {
  const judged = result.steps.filter(({ outcome }) => outcome !== "unjudged");
  const last = judged.findIndex((step) => step.outcome === "new" && lacksATradeEvent(step));
  return (last < 0 ? judged : judged.slice(0, last + 1)).map((step) => ({ result, step }));
}

export interface PinOptions {
  bundled: Contents;
  /** The pins that a run would be judged with, if the user's file held this. */
  pinsWith(own: Contents): Pins;
  /** The harmful findings to pin, each by a scenario that shows it. */
  accept: readonly string[];
  /** The scenarios of a default run, as stock ACE plays them. */
  suite(): ScenarioResult[];
}

/** A run, judged with the user's file as `pin` has it so far. */
export class Pinning {
  readonly report: string[] = [];
  pins: Pins;
  /** The rounds of each scenario that was played. */
  readonly rounds: Map<string, Weighing[]>;

  constructor(
    readonly run: Run,
    readonly own: Contents,
    readonly options: PinOptions,
  ) {
    this.pins = this.pinsNow();
    const weighings = withOwnFindings(run)
      .filter(wasPlayed)
      .map((result) => weigh(result, this.pins));
    this.rounds = groupedBy(weighings, ({ result }) => result.id);
  }

  get results(): ScenarioResult[] {
    return [...this.rounds.values()].flatMap((rounds) => rounds.map(({ result }) => result));
  }

  get isGreen(): boolean {
    return this.results.every(({ verdict }) => verdict !== "new-divergence");
  }

  /** Only a real server's run that came to its end shows that something is gone. */
  get doubt(): string | undefined {
    if (this.run.target.kind === "recording") return "this run was of a recording, and tested no server";
    return this.run.complete ? undefined : "this run ended early";
  }

  pinsNow(): Pins {
    const pins = this.options.pinsWith(this.own);
    return pinsForRun((this.run.scenarios.some(({ lacks }) => lacks) && pins.forStored?.()) || pins, this.run);
  }

  /** These scenarios under other pins, with nothing changed. */
  tried(pins: Pins, ids: Iterable<string>): Weighing[] {
    return [...new Set(ids)].flatMap((id) => this.rounds.get(id) ?? []).map(({ result }) => weigh(result, pins));
  }

  adopt(pins: Pins, weighings: readonly Weighing[]): void {
    this.pins = pins;
    for (const [id, rounds] of groupedBy(weighings, ({ result }) => result.id)) this.rounds.set(id, rounds);
  }

  judgeAgain(): void {
    const pins = this.pinsNow();
    this.adopt(pins, this.tried(pins, this.rounds.keys()));
  }

  /** What is new, and of that, what does harm and was not accepted. `held` has all the steps of the latter. */
  findings(): { all: Finding[]; refused: Finding[]; held: Set<string> } {
    const all = findingsIn(this.results);
    const accepted = new Set(this.options.accept);
    const isAccepted = ({ places }: Finding) =>
      places.some(({ result }) => accepted.has(result.id) || accepted.has(labelOf(result)));
    const refused = all.filter((finding) => doesHarm(finding) && !isAccepted(finding));
    return { all, refused, held: new Set(refused.flatMap(({ places, folded }) => [...places, ...folded].map(keyOf))) };
  }

  /** The steps that are new now, and would no longer be. */
  mendedIn(weighings: readonly Weighing[]): Place[] {
    return weighings.flatMap(({ result }) => {
      const before = this.rounds.get(result.id)?.find((each) => each.result.round === result.round)?.result.steps;
      const mended = result.steps.filter(({ outcome }, at) => outcome !== "new" && before?.[at]?.outcome === "new");
      return mended.map((step) => ({ result, step }));
    });
  }
}

import { doesHarm, type Harm, worstFirst, worstHarmOf } from "../../record/harm.js";
import type { ScenarioResult, StepResult } from "../../record/results.js";
import { editOf } from "./edits.js";
import { changesTheOutcome, harmAt, isRefusal, rowsAt } from "./effects.js";

// One cause, one finding: the steps that differ in a new way, grouped by the first thing that went wrong.

export interface Place {
  result: ScenarioResult;
  step: StepResult;
}

export interface Finding extends Harm {
  /** The scenario that shows it best. A scenario has at most one finding that does harm. */
  id: string;
  /** What differs at `example`, in words that leave out who and what it is about. */
  edits: string[];
  /** A move had another outcome, and not merely other words. */
  changesTheOutcome: boolean;
  /** Where the harm shows, or else the first thing that went wrong, in each scenario. */
  places: Place[];
  example: Place;
  /** The other steps of those scenarios that lead up to the harm, or follow from the first thing. */
  folded: Place[];
}

interface Sighting extends Place, Harm {
  edits: string[];
  /** Set where the move had another outcome: the edit that says best why. */
  turn?: string;
}

/** The steps of one scenario that have one cause. */
interface Chain {
  head: Sighting;
  rest: Sighting[];
  /** The first of them at which a move had another outcome. */
  turn?: string;
}

function sightingAt(step: StepResult, result: ScenarioResult): Sighting {
  const rows = rowsAt(step);
  const turning = rows.find(changesTheOutcome);
  const telling = rows.find(({ received }) => isRefusal(received) || received?.fields.text !== undefined);
  const turn = step.blocks || turning ? (telling ?? turning ?? rows[0]) : undefined;
  return { result, step, ...harmAt(step, result), edits: [...new Set(rows.map(editOf))], turn: turn && editOf(turn) };
}

const lineCount = ({ step }: Sighting) => step.lists.reduce((sum, { received }) => sum + received.length, 0);

/** A move that the scenario is about names its claims, and a given does not. */
const plainestFirst = (a: Sighting, b: Sighting) =>
  a.edits.length - b.edits.length ||
  Number(b.step.kind === "step") - Number(a.step.kind === "step") ||
  lineCount(a) - lineCount(b) ||
  a.result.steps.length - b.result.steps.length;

function findingOf(heads: Sighting[], rest: Sighting[], edits?: string[]): Finding {
  const [example] = heads.toSorted((a, b) => worstFirst(a, b) || plainestFirst(a, b)) as [Sighting];
  return {
    ...(worstHarmOf(heads) as Harm),
    id: example.result.id,
    edits: edits ?? example.edits,
    changesTheOutcome: !edits,
    places: heads,
    example,
    folded: rest,
  };
}

export function groupedBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Each edit is a cause of its own, unless it is always seen best beside another. */
function findingsOfWords(sightings: readonly Sighting[]): Finding[] {
  const pairs = sightings.toSorted(plainestFirst).flatMap((each) => each.edits.map((edit) => ({ edit, each })));
  const edits = [...groupedBy(pairs, ({ edit }) => edit)];
  return [...groupedBy(edits, ([, [first]]) => first?.each).values()].map((group) => {
    const showing = new Set(group.flatMap(([, places]) => places.map(({ each }) => each)));
    const heads = sightings.filter((each) => showing.has(each));
    return findingOf(
      heads,
      [],
      group.map(([edit]) => edit),
    );
  });
}

/** Two harms are one only if they are alike, and the same thing went wrong first or the same moves were made. */
function keyOfHarm({ head, turn }: Chain, harmlessTurns: ReadonlySet<string | undefined>): string {
  const { effect, trigger, step, result } = head;
  const lines = new Set(rowsAt(step).map(({ received, expected }) => (received ?? expected)?.name));
  const moves = result.steps.flatMap(({ kind, sent }) =>
    kind === "step" ? sent.flatMap((each) => each.requests) : [],
  );
  const cause = turn !== undefined && !harmlessTurns.has(turn) ? turn : [...new Set(moves)].sort();
  return JSON.stringify(step.known[0] ?? [effect, trigger, [...lines].sort(), cause.length > 0 ? cause : result.id]);
}

/** Worst first, and then the most widespread. */
export function findingsIn(results: readonly ScenarioResult[]): Finding[] {
  const scenarios = results.map((result) => {
    const sightings = result.steps.flatMap((step) => (step.outcome === "new" ? [sightingAt(step, result)] : []));
    const start = sightings.findIndex((each) => each.turn !== undefined || doesHarm(each));
    return start < 0
      ? { words: sightings, after: [] }
      : { words: sightings.slice(0, start), after: sightings.slice(start) };
  });
  const words = scenarios.flatMap((each) => each.words);
  const knownWords = new Set(words.flatMap(({ edits }) => edits));
  const chains = scenarios.flatMap(({ after }): Chain[] => {
    const isWords = (each: Sighting) =>
      each.turn === undefined && !doesHarm(each) && each.edits.every((edit) => knownWords.has(edit));
    words.push(...after.filter(isWords));
    const chain = after.filter((each) => !isWords(each));
    const [head = chain[0]] = chain.filter(doesHarm).sort(worstFirst);
    return head ? [{ head, rest: chain.filter((each) => each !== head), turn: chain[0]?.turn }] : [];
  });
  const harmlessTurns = new Set(chains.filter(({ head }) => !doesHarm(head)).map(({ turn }) => turn));
  const groups = groupedBy(chains, (chain) => (doesHarm(chain.head) ? keyOfHarm(chain, harmlessTurns) : chain.turn));
  const ofChains = [...groups.values()].map((group) =>
    findingOf(
      group.map(({ head }) => head),
      group.flatMap(({ rest }) => rest),
    ),
  );
  return [...ofChains, ...findingsOfWords(words)].sort((a, b) => worstFirst(a, b) || b.places.length - a.places.length);
}

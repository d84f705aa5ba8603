import { doesHarm, type Harm, worstFirst, worstHarmOf } from "../../record/harm.js";
import type { ScenarioResult, StepResult } from "../../record/results.js";
import type { Row } from "./compare.js";
import { editOf } from "./edits.js";
import { alteredPropertiesIn, changesTheOutcome, harmAt, isRefusal, rowsAt } from "./effects.js";

// One cause, one finding: the steps that differ in a new way, grouped by the first thing that went wrong.

export interface Place {
  result: ScenarioResult;
  step: StepResult;
}

export interface Finding extends Harm {
  /** The scenario that shows it best. A scenario has at most one finding that does harm. */
  id: string;
  /** What differs at `example`, most telling first, in words that leave out who and what it is about. */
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
  /** Each edit, by its sign. */
  edits: Map<string, string>;
  /** Set where the move had another outcome: the sign that says best why. */
  turn?: string;
}

/** The steps of one scenario that have one cause. */
interface Chain {
  head: Sighting;
  rest: Sighting[];
  /** That of its first step. */
  turn?: string;
}

export function groupedBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

const hasAText = ({ received }: Row) => received?.fields.text !== undefined;

/** A new text is one cause whatever its figures, and whether it replaces an expected one or one that set-up allows. */
function signOf(row: Row): string {
  const isNewText = hasAText(row) && row.expected?.fields.text !== row.received?.fields.text;
  return isNewText ? editOf({ ...row, expected: undefined }).replace(/\b\d[\d,]*\b/g, "N") : editOf(row);
}

/** The texts that a server adds to moves that go as expected. They explain no other outcome. */
function chatterIn(places: readonly Place[]): Set<string> {
  const asExpected = places
    .filter(({ step }) => step.kind === "step")
    .map(({ step }) => rowsAt(step))
    .filter((rows) => !rows.some(changesTheOutcome));
  return new Set(
    asExpected
      .flat()
      .filter(({ expected }) => !expected)
      .map(signOf),
  );
}

function sightingAt({ step, result }: Place, chatter: ReadonlySet<string>): Sighting {
  const rows = rowsAt(step);
  const turning = rows.find(changesTheOutcome) ?? (step.blocks ? rows[0] : undefined);
  const isAnAnswer = (row: Row) =>
    (isRefusal(row.received) || (hasAText(row) && !row.expected)) && !chatter.has(signOf(row));
  const telling = turning && (rows.find(isAnAnswer) ?? turning);
  const edits = new Map([...(telling ? [telling] : []), ...rows].map((row) => [signOf(row), editOf(row)]));
  return { result, step, ...harmAt(step, result), edits, turn: telling && signOf(telling) };
}

function sightingsIn(results: readonly ScenarioResult[]): Sighting[] {
  const places = results.flatMap((result) =>
    result.steps.flatMap((step) => (step.outcome === "new" ? { step, result } : [])),
  );
  const chatter = chatterIn(places);
  const sightings = places.map((place) => sightingAt(place, chatter));
  const turns = new Set(sightings.map(({ turn }) => turn));
  // Where a given lists nothing, a refusal shows only by the words that it has elsewhere.
  const echoOf = ({ step, edits }: Sighting) =>
    step.kind === "given" ? [...edits.keys()].find((sign) => turns.has(sign)) : undefined;
  return sightings.map((each) => ({ ...each, turn: each.turn ?? echoOf(each) }));
}

/** The best example has an outcome to show, is the move that its scenario is about, and has little else amiss. */
const MERITS: ((sighting: Sighting) => number | boolean)[] = [
  ({ step }) => !rowsAt(step).some(changesTheOutcome),
  ({ step }) => step.kind !== "step",
  ({ edits }) => edits.size,
  ({ result }) => result.divergences.length > 0 || result.steps.some(({ lists }) => lists.some(({ pinned }) => pinned)),
  ({ result }) => result.steps.length,
];

const plainestFirst = (a: Sighting, b: Sighting) =>
  MERITS.reduce((order, merit) => order || Number(merit(a)) - Number(merit(b)), 0);

function findingOf(heads: Sighting[], folded: Sighting[], signs?: string[]): Finding {
  const example = heads.reduce((a, b) => ((worstFirst(b, a) || plainestFirst(b, a)) < 0 ? b : a));
  return {
    ...(worstHarmOf(heads) as Harm),
    id: example.result.id,
    edits: [...example.edits].flatMap(([sign, edit]) => (!signs || signs.includes(sign) ? edit : [])),
    changesTheOutcome: !signs,
    places: heads,
    example,
    folded,
  };
}

/** Each sign is a cause of its own, unless another is seen best in the same place, and in as many scenarios. */
function findingsOfWords(bySign: ReadonlyMap<string, Sighting[]>): Finding[] {
  const numbers = new Map([...bySign.values()].flat().map((each, number) => [each, number]));
  const placeOf = ([, places]: [string, Sighting[]]) =>
    `${numbers.get(places.reduce((a, b) => (plainestFirst(b, a) < 0 ? b : a)))} ${new Set(places.map(({ result }) => result)).size}`;
  return [...groupedBy([...bySign], placeOf).values()].map((group) =>
    findingOf(
      [...new Set(group.flatMap(([, places]) => places))],
      [],
      group.map(([sign]) => sign),
    ),
  );
}

/** Two harms are one only if they are alike, and the same thing went wrong first, or the same moves were made, or the same property changed. */
function keyOfHarm({ head, turn }: Chain, harmlessTurns: ReadonlySet<string | undefined>): string {
  const { effect, trigger, step, result } = head;
  const altered = new Set(rowsAt(step).flatMap(alteredPropertiesIn));
  if (effect === "alters" && altered.size > 0) return JSON.stringify(step.known[0] ?? [trigger, ...altered]);
  const lines = new Set(rowsAt(step).map(({ received, expected }) => (received ?? expected)?.name));
  const requests = result.steps.flatMap(({ kind, sent }) =>
    kind === "step" ? sent.flatMap((each) => each.requests) : [],
  );
  const moves = result.case?.moves ?? requests;
  const cause = turn !== undefined && !harmlessTurns.has(turn) ? turn : [...new Set(moves)].sort();
  return JSON.stringify(step.known[0] ?? [effect, trigger, [...lines].sort(), cause.length > 0 ? cause : result.id]);
}

const startsAChain = (sighting: Sighting) => sighting.turn !== undefined || doesHarm(sighting);

/** Other words before the first wrong outcome stand alone. What comes after it is put down to it, unless it is seen alone too. */
function chainsIn(results: readonly ScenarioResult[]): { chains: Chain[]; words: Sighting[] } {
  const scenarios = [...groupedBy(sightingsIn(results), ({ result }) => result).values()].map((sightings) => {
    const start = sightings.findIndex(startsAChain);
    return { before: sightings.splice(0, start < 0 ? sightings.length : start), after: sightings };
  });
  const alone = new Set(scenarios.flatMap(({ before }) => before.flatMap(({ edits }) => [...edits.keys()])));
  const isWords = (each: Sighting) => !startsAChain(each) && [...each.edits.keys()].every((sign) => alone.has(sign));
  const chains = scenarios.flatMap(({ after }): Chain[] => {
    const chain = after.filter((each) => !isWords(each));
    const [head = chain[0]] = chain.filter(doesHarm).sort(worstFirst);
    return head ? [{ head, rest: chain.filter((each) => each !== head), turn: chain[0]?.turn }] : [];
  });
  // An error in the log is worse than another outcome, so it is not folded beneath one.
  const isLoggedApart = ({ head }: Chain, each: Sighting) => each.effect === "logs" && !doesHarm(head);
  const logged = chains.flatMap((chain) => chain.rest.filter((each) => isLoggedApart(chain, each)));
  return {
    chains: chains.map((chain) => ({ ...chain, rest: chain.rest.filter((each) => !isLoggedApart(chain, each)) })),
    words: [...scenarios.flatMap(({ before, after }) => [...before, ...after.filter(isWords)]), ...logged],
  };
}

/** Worst first, and then the most widespread. */
export function findingsIn(results: readonly ScenarioResult[]): Finding[] {
  const { chains, words } = chainsIn(results);
  const pairs = words.flatMap((each) => [...each.edits.keys()].map((sign) => ({ sign, each })));
  const bySign = new Map(
    [...groupedBy(pairs, ({ sign }) => sign)].map(([sign, group]) => [sign, group.map(({ each }) => each)]),
  );
  // Another outcome that mostly does no harm is not the cause of the harm that it meets.
  const isMostlyHarmless = (group: Chain[]) => group.filter(({ head }) => doesHarm(head)).length * 2 <= group.length;
  const harmlessTurns = new Set(
    [...groupedBy(chains, ({ turn }) => turn)].flatMap(([turn, group]) => (isMostlyHarmless(group) ? [turn] : [])),
  );
  const groups = groupedBy(chains, (chain) =>
    doesHarm(chain.head) ? keyOfHarm(chain, harmlessTurns) : String(chain.turn),
  );
  const ofChains = [...groups.values()].map((group) =>
    findingOf(
      group.map(({ head }) => head),
      group.flatMap(({ rest }) => rest),
    ),
  );
  return [...ofChains, ...findingsOfWords(bySign)].sort(
    (a, b) =>
      worstFirst(a, b) ||
      Number(b.changesTheOutcome) - Number(a.changesTheOutcome) ||
      b.places.length - a.places.length,
  );
}

import { isDeepStrictEqual } from "node:util";
import { type Message, messageWith, parseMessage } from "../../record/message.js";
import {
  ANSWERS,
  alteration,
  answeredBreaches,
  isStack,
  kindOf,
  OLD_LINES,
  restated,
  unitsIn,
} from "../../record/older/counts.js";
import { isStrayTitle, rewritingOf } from "../../record/older/format-1.js";
import { Closing, type List, listName, plainTitle, type StepResult } from "../../record/results.js";
import { WHOLE_RUN } from "../../record/run.js";
import { textOf } from "../expect/notation.js";
import { listMatches } from "../judge/compare.js";
import { changed } from "./changes.js";
import { isWidened, MAYBE, withoutPrefix } from "./closing-lines.js";
import {
  type Contents,
  DIVERGENCES_FORMAT,
  type Divergence,
  type DivergenceFile,
  type WrittenChange,
  type WrittenStep,
} from "./divergences.js";
import { bestChangeFor, swapsIn } from "./generalise.js";
import { editedList } from "./list-edits.js";
import { byScenario, type ChangePin, type Pin, type Pins, pinsOf, type StepPin, stepPinsOf } from "./pins.js";

// All that is known of the divergence files of formats 1 and 2, and of the pins that came with their releases.

/** What the last release to write format 2 held. It never changes. */
export interface Released {
  format1Scenarios: string[];
  /** The bundled pins, by the id of their entry. */
  pins: Record<string, WrittenStep[]>;
  /** By scenario: the answers that its ledger expected, and where stock ACE gave others, those and what they mean. */
  counts: Record<string, { due: string[]; stock?: { answers: string[]; breaches: string[] } }>;
}

export interface Release {
  released(): Released;
  ownScenarios: readonly string[];
  /** A bundled scenario's steps, with what they expect. */
  stepsOf(scenario: string): StepResult[];
}

/** What the bundled file held in format 1. A user's file of that format is the whole truth about these. */
const FORMAT_1_IDS = ["D1", "D2", "D3", "D4", "B1", "B2", "B3", "B4"];

/** An answer says what was found. Where nothing says what was due, the breach is one that ends in that figure. */
function breachesEndingIn(answers: readonly Message[]): Message[] {
  const ending = (names: string[], item: unknown, found: number) =>
    Number.isNaN(found) ? [] : names.map((name) => messageWith(name, { item: String(item), found }));
  const owned = answers
    .filter(({ name }) => name === "Owned")
    .map(({ name, fields }) => messageWith(name, { owners: 1, ...fields }));
  const [stacks, things] = [owned.filter(isStack), owned.filter((line) => !isStack(line))];
  const sums = new Map<string, number>();
  for (const line of stacks) {
    const kind = kindOf(String(line.fields.item));
    sums.set(kind, (sums.get(kind) ?? 0) + unitsIn(line));
  }
  for (const line of answers) if (line.name === "Purses") sums.set("coins", unitsIn(line));
  return [
    ...things.flatMap((line) => ending([unitsIn(line) > 0 ? "Doubled" : "Lost"], line.fields.item, unitsIn(line))),
    ...[...sums].flatMap(([kind, found]) => ending(found > 0 ? ["Doubled", "Lost"] : ["Lost"], kind, found)),
    ...stacks.flatMap((line) => ending(["Altered"], line.fields.item, unitsIn(line))),
  ];
}

const linesOf = (written: string[] = []) => written.map((line) => parseMessage(withoutPrefix(line)));

/** Each is a `maybe`, since an old line lacks a field of today's. The pin is still stale if none of them comes. */
function ledgerLines({ received, edits }: WrittenStep, count?: Released["counts"][string]): string[] {
  const [whole, edited] = [received?.[`${ANSWERS} asked`], edits?.[`${ANSWERS} asked`]];
  const sums = linesOf({ ...received, ...edits }["ledger asked"]).filter(({ name }) => name === "Units");
  const due = linesOf(count?.due);
  const answers = whole ? linesOf(whole) : count ? editedList(due, edited ?? []) : linesOf(edited);
  if (count?.stock && isDeepStrictEqual([...answers, ...sums].map(textOf), count.stock.answers))
    return count.stock.breaches;
  // The purses are not all the coins, so of what they show only the difference is sure.
  const breaches = count
    ? answeredBreaches(due, answers).map(({ name, fields }) => messageWith(name, { ...fields, found: undefined }))
    : breachesEndingIn(answers);
  // What has left a stack may be lost, or lie in one that nobody asked after.
  const moved = count ? due.flatMap((line, at) => (isStack(line) ? alteration(line, answers[at] ?? line) : [])) : [];
  return [
    ...breaches.filter(({ name }) => !count || name !== "Altered"),
    ...moved,
    ...sums.map((line) => restated(line)),
  ].map((line) => MAYBE + textOf(line));
}

function countPins(pin: WrittenStep, count?: Released["counts"][string]): WrittenStep[] | undefined {
  const lines = linesOf(Object.values({ ...pin.received, ...pin.edits }).flat());
  const isLedger = pin.step === Closing.ledger;
  if (!isLedger && !lines.some(({ name }) => OLD_LINES.includes(name))) return undefined;
  const all = (name: string) => lines.filter((line) => line.name === name).map((line) => textOf(restated(line)));
  const found = { ledger: isLedger ? ledgerLines(pin, count) : [], told: all("UntoldBurden"), database: all("Stored") };
  const pins = (["ledger", "told", "database"] as const)
    .filter((who) => found[who].length > 0)
    .map((who) => ({
      scenario: pin.scenario,
      step: Closing[who],
      edits: { [`${who} asked`]: found[who] },
      path: pin.path,
    }));
  return pins.length > 0 ? pins : undefined;
}

/** A finding of the run could only be tolerated. Where that was in exact words, it is a pin that may or may not occur. */
function runPinsIn({ expected, received }: WrittenChange): WrittenStep[] {
  const lines = linesOf(received);
  const isOfTheRun = !expected && !received.some(isWidened) && lines.every(({ fields }) => fields.holder === "nobody");
  const edits = { "database asked": lines.map((line) => textOf(restated(line))) };
  return isOfTheRun ? [{ scenario: WHOLE_RUN, step: Closing.database, edits, sometimes: true }] : [];
}

/** A change that names an old line gets today's name, under which a run says that it excuses nothing. */
function renamed(change: WrittenChange): WrittenChange {
  const todays = (line: string) => {
    const message = parseMessage(line);
    if (!OLD_LINES.includes(message.name)) return line;
    return textOf({ ...message, name: message.name === "UntoldBurden" ? "Mistold" : "Altered" });
  };
  return { ...change, received: change.received.map(todays) };
}

function upgradedEntry(entry: Divergence, format: number, { released, ownScenarios }: Release): Divergence {
  const { pins, counts, format1Scenarios } = released();
  // A copy of a bundled entry follows that entry, whose scenarios have changed since.
  const stock = Object.hasOwn(pins, entry.id) ? pins[entry.id] : undefined;
  const isStock = ({ scenario, step, received }: WrittenStep) =>
    stock?.some((each) => isDeepStrictEqual(each, { scenario, step, received }));
  const ofItsTime = stock?.filter(({ scenario }) => format > 1 || format1Scenarios.includes(scenario));
  const isCopy = entry.seen.every(isStock) && entry.seen.length === ofItsTime?.length;
  if (stock && isCopy && entry.changes.length === 0) return { ...entry, seen: [] };
  const isUnchecked = ({ scenario, step }: WrittenStep) =>
    format === 1 && (isStrayTitle(step) || rewritingOf(scenario, plainTitle(step)) !== undefined);
  const countOf = ({ scenario }: WrittenStep) => (ownScenarios.includes(scenario) ? undefined : counts[scenario]);
  const seen = entry.seen.flatMap(
    (pin) => countPins(pin, countOf(pin)) ?? (isUnchecked(pin) ? { ...pin, sometimes: true } : pin),
  );
  return {
    ...entry,
    seen: [...seen, ...entry.changes.flatMap(runPinsIn)],
    changes: entry.changes.filter((change) => runPinsIn(change).length === 0).map(renamed),
  };
}

/** What the file says, in today's format. */
export function upgraded({ format, divergences, absent }: DivergenceFile, release: Release): Contents {
  if (format === DIVERGENCES_FORMAT) return { divergences, absent };
  const removed = format === 1 ? FORMAT_1_IDS.filter((id) => !divergences.some((entry) => entry.id === id)) : [];
  return {
    divergences: divergences.map((entry) => upgradedEntry(entry, format, release)),
    absent: [...absent, ...removed.map((id) => ({ id }))],
  };
}

/** Such a file cannot have known which claims there are today. */
export const mayCiteOtherClaims = ({ format }: DivergenceFile) => format !== DIVERGENCES_FORMAT;

const relaxing = (pins: Pins, isOptional: (pin: Pin) => boolean): Pins => {
  const relaxed = <T extends Pin>(pin: T): T => (isOptional(pin) ? { ...pin, isOptional: true } : pin);
  return { ...pins, stepsIn: byScenario(stepPinsOf(pins).map(relaxed)), changes: pins.changes.map(relaxed) };
};

/**
 * A format 1 file could not say that its server lacks a later bundled divergence. And it pins a server's change step by
 * step, only in the steps that were judged then, so the change is worked out and allowed in the checks added since.
 */
function withFormat1Leeway(pins: Pins, release: Release): Pins {
  const implied = changesBehind(
    stepPinsOf(pins).filter(({ isBundled }) => !isBundled),
    release,
  );
  const relaxed = relaxing(pins, ({ id, isBundled }) => isBundled && !FORMAT_1_IDS.includes(id));
  return { ...relaxed, changes: [...relaxed.changes, ...implied] };
}

/** Today's bundled entries, each with the pins that it had for the scenarios of that release. */
function asReleased(bundled: Contents, { released }: Release): Contents {
  const { pins, counts } = released();
  const seenIn = (id: string) => (pins[id] ?? []).flatMap((pin) => countPins(pin, counts[pin.scenario]) ?? pin);
  return {
    ...bundled,
    divergences: bundled.divergences.map((entry) => ({ ...entry, seen: seenIn(entry.id), changes: [] })),
  };
}

/** `format` is that of the file from which `own` was upgraded. */
export function pinsWith(
  bundled: Contents,
  own: Contents | undefined,
  format: number | undefined,
  release: Release,
): Pins {
  const under = (stock: Contents) =>
    format === 1 ? withFormat1Leeway(pinsOf(stock, own), release) : pinsOf(stock, own);
  const counts: string[] = [Closing.ledger, Closing.told, Closing.database];
  // What today's count finds, the count of a stored run may not have.
  const isOfToday = (pin: Pin) =>
    format === DIVERGENCES_FORMAT && !pin.isBundled && "title" in pin && counts.includes(pin.title);
  let stored: Pins | undefined;
  return {
    ...under(bundled),
    forStored() {
      stored ??= relaxing(under(asReleased(bundled, release)), isOfToday);
      return stored;
    },
  };
}

/** The step as the pinned server played it. */
function asPinned(pin: StepPin, step: StepResult | undefined): StepResult {
  const lists = Object.entries(pin.written.received ?? {}).map(([name, lines]): List => {
    const received = lines.map(parseMessage);
    const [who = "", queue] = name.split(" ");
    const expected = step?.lists.find((list) => listName(list) === name)?.expected ?? [];
    return { who, queue: queue as List["queue"], expected, received, isNew: !listMatches(expected, received) };
  });
  return { title: pin.title, kind: step?.kind ?? "set-up", sent: [], lists, outcome: "new", known: [] };
}

function changesBehind(own: readonly StepPin[], { released, stepsOf, ownScenarios }: Release): ChangePin[] {
  const oldScenarios = new Set([...released().format1Scenarios, ...ownScenarios]);
  const stock = Object.values(released().pins).flat();
  const isStock = (pin: StepPin) =>
    stock.some(
      (each) => each.scenario === pin.written.scenario && isDeepStrictEqual(each.received, pin.written.received),
    );
  const places = own
    .filter((pin) => !isStock(pin))
    .flatMap((pin) => {
      const namesakes = stepsOf(pin.written.scenario).filter(
        ({ title, kind }) => kind === "step" && plainTitle(title) === pin.title,
      );
      const candidates = (isStrayTitle(pin.title) ? [undefined] : namesakes).map((step) => asPinned(pin, step));
      const [closest] = candidates.sort((a, b) => a.lists.flatMap(swapsIn).length - b.lists.flatMap(swapsIn).length);
      return closest ? [{ id: pin.id, step: closest }] : [];
    });
  const steps = places.map(({ step }) => step);
  const changes: ChangePin[] = [];
  for (const { id, step } of places) {
    for (const swap of step.lists.flatMap(swapsIn)) {
      const { expected } = swap;
      const isKnown = expected && changes.some((change) => listMatches(changed([expected], change), swap.received));
      const change = isKnown
        ? undefined
        : (bestChangeFor(swap, step, steps) ?? bestChangeFor(swap, step, [step]))?.change;
      if (change) changes.push({ ...change, id, isBundled: false, isOptional: true, exceptStepsOf: oldScenarios });
    }
  }
  return changes;
}

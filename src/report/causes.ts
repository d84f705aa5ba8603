import { alignLists, nameIn, type Row, textOf, type Word } from "../assert/notation.js";
import { differingLists, isNewDivergence, type List, type ScenarioResult } from "../assert/results.js";
import { ClassId } from "../protocol/numbers.js";
import { labelOf } from "./run.js";

export type Comparison = Pick<List, "who" | "queue" | "expected" | "received">;

/** One step of one scenario, with the lists that differ there. */
export interface Difference {
  scenario: string;
  claims: string[];
  step: string;
  lists: Comparison[];
}

/** The edits that one place shows best, and every place that shows any of them. */
export interface Cause {
  edits: string[];
  scenarios: string[];
  places: Difference[];
  /** The place that shows the least besides. */
  example: Difference;
}

const PLAYERS = /\b(alice|bob|carol)(\|(alice|bob|carol))*\b/g;
const ITEMS = new RegExp(`\\b(${Object.keys(ClassId).join("|")})\\d*\\b`, "g");

/** Without what varies from one scenario to the next. */
const generalised = (words: Word[]) =>
  words
    .map(({ text }) =>
      text
        .replace(PLAYERS, "PLAYER")
        .replace(ITEMS, "ITEM")
        .replace(/=[+-]?[\d.]+$/, "=N"),
    )
    .join(" ");

function editOf({ expected, received }: Row): string {
  const outline = ([name, ...fields]: Word[]) =>
    generalised([...(name ? [name] : []), ...fields.filter(({ text }) => /["(]/.test(text))]);
  if (!expected) return `extra ${outline(received ?? [])}`;
  if (!received) return `missing ${outline(expected)}`;
  const [from, to] = [expected, received].map((words) => generalised(words.filter(({ differs }) => differs)));
  const change = from === to ? `another ${from?.replace(/=\S+/g, "")}` : `${from || "nothing"} → ${to || "nothing"}`;
  return `${nameIn(textOf(expected))}: ${change}`;
}

export function editsOf(lists: readonly Comparison[]): string[] {
  const rows = lists.flatMap(({ expected, received }) => alignLists(expected, received));
  return [...new Set(rows.filter(({ differs }) => differs).map(editOf))];
}

const lineCount = ({ lists }: Difference) => Math.max(...lists.map(({ received }) => received.length));

/** The most widespread cause comes first. */
export function causesOf(differences: readonly Difference[]): Cause[] {
  const edits = new Map(differences.map((difference) => [difference, editsOf(difference.lists)]));
  const editCount = (difference: Difference) => Number(edits.get(difference)?.length);
  const byExample = new Map<Difference, Omit<Cause, "scenarios">>();
  for (const edit of new Set([...edits.values()].flat())) {
    const places = differences.filter((difference) => edits.get(difference)?.includes(edit));
    const example = places.reduce((a, b) => ((editCount(b) - editCount(a) || lineCount(b) - lineCount(a)) < 0 ? b : a));
    const cause = byExample.get(example) ?? { edits: [], places: [], example };
    byExample.set(example, {
      edits: [...cause.edits, edit],
      places: [...new Set([...cause.places, ...places])],
      example,
    });
  }
  return [...byExample.values()]
    .map((cause) => ({ ...cause, scenarios: [...new Set(cause.places.map(({ scenario }) => scenario))] }))
    .sort((a, b) => b.scenarios.length - a.scenarios.length);
}

export const newDifferencesOf = (result: ScenarioResult): Difference[] =>
  result.steps.filter(isNewDivergence).map((step) => ({
    scenario: labelOf(result),
    claims: result.claims,
    step: step.title,
    lists: differingLists(step),
  }));

/** A scenario's first difference is the one to read. The later ones tend to follow from it. */
export const newCausesOf = (results: readonly ScenarioResult[]) =>
  causesOf(results.flatMap((result) => newDifferencesOf(result).slice(0, 1)));

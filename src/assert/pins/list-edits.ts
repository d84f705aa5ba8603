import { type Message, parseMessage } from "../../record/message.js";
import { textOf } from "../expect/notation.js";
import { alignLists, differingKeys, type Row } from "../judge/compare.js";
import { amended, UNSET } from "./changes.js";

// A received list, written as what sets it apart from the expected one: `[2 as expected, missing SaveFailed]`.

const [MISSING, EXTRA] = ["missing ", "extra "];
const RUN = /^(\d+) (as expected|missing)$/;
/** Fewer missing messages in a row than this are named one by one. */
const SHORTEST_COUNTED_GAP = 3;
/** They tell a reader which message is meant. */
const SUBJECTS = ["item", "object"];

/** What the last edit leaves of the expected list follows as it is. */
export function editedList(expected: readonly Message[], edits: readonly string[]): Message[] {
  const rest = [...expected];
  const edited = edits.flatMap((edit) => {
    if (edit.startsWith(EXTRA)) return parseMessage(edit.slice(EXTRA.length));
    const [, count, fate] = RUN.exec(edit) ?? [];
    if (count) return rest.splice(0, Number(count)).filter(() => fate !== "missing");
    const isMissing = edit.startsWith(MISSING);
    const message = parseMessage(isMissing ? edit.slice(MISSING.length) : edit);
    const [next] = rest[0]?.name === message.name ? rest.splice(0, 1) : [];
    // An edit that does not fit stays in the list, so that the pin fails and shows it.
    if (!next) return message;
    return isMissing ? [] : amended(next, message);
  });
  return [...edited, ...rest];
}

function editFor({ expected, received }: Row): string {
  const shown = ({ name, fields }: Message, keys: string[]) => {
    const all = [...SUBJECTS.filter((key) => key in fields), ...keys];
    return textOf({ name, fields: Object.fromEntries(all.map((key) => [key, fields[key] ?? UNSET])) });
  };
  if (expected) return received ? shown(received, differingKeys(expected, received)) : MISSING + shown(expected, []);
  return received ? EXTRA + textOf(received) : "";
}

const fateOf = ({ differs, received }: Row) => (differs ? (received ? "other" : "missing") : "as expected");

export function listEdits(expected: readonly Message[], received: readonly Message[]): string[] {
  const runs: { fate: ReturnType<typeof fateOf>; rows: Row[] }[] = [];
  for (const row of alignLists(expected, received)) {
    const last = runs.at(-1);
    if (last?.fate === fateOf(row)) last.rows.push(row);
    else runs.push({ fate: fateOf(row), rows: [row] });
  }
  if (runs.at(-1)?.fate === "as expected") runs.pop();
  const edits = runs.flatMap(({ fate, rows }) => {
    const isCounted = fate === "as expected" || (fate === "missing" && rows.length >= SHORTEST_COUNTED_GAP);
    return isCounted ? `${rows.length} ${fate}` : rows.map(editFor);
  });
  return edits.length > 0 ? edits : [`${expected.length} as expected`];
}

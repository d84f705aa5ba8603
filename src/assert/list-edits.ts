import { type Message, parseMessage } from "../record/message.js";
import { amended, DROPPED } from "./changes.js";
import { alignLists, differingKeys, type Row } from "./compare.js";
import { textOf } from "./notation.js";

// A received list, written as what sets it apart from the expected one: `[2 as expected, missing SaveFailed]`.

const [AS_EXPECTED, MISSING, EXTRA] = [" as expected", "missing ", "extra "];
/** They tell a reader which message is meant. */
const SUBJECTS = ["item", "object"];

/** What the last edit leaves of the expected list follows as it is. */
export function editedList(expected: readonly Message[], edits: readonly string[]): Message[] {
  const rest = [...expected];
  const edited = edits.flatMap((edit) => {
    if (edit.startsWith(EXTRA)) return parseMessage(edit.slice(EXTRA.length));
    if (edit.endsWith(AS_EXPECTED)) return rest.splice(0, Number.parseInt(edit, 10));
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
    return textOf({ name, fields: Object.fromEntries(all.map((key) => [key, fields[key] ?? DROPPED])) });
  };
  if (expected) return received ? shown(received, differingKeys(expected, received)) : MISSING + shown(expected, []);
  return received ? EXTRA + textOf(received) : "";
}

export function listEdits(expected: readonly Message[], received: readonly Message[]): string[] {
  let unchanged = 0;
  const edits = alignLists(expected, received).flatMap((row) => {
    if (!row.differs) {
      unchanged++;
      return [];
    }
    const before = unchanged > 0 ? [unchanged + AS_EXPECTED] : [];
    unchanged = 0;
    return [...before, editFor(row)];
  });
  return edits.length > 0 ? edits : [unchanged + AS_EXPECTED];
}

import { isDeepStrictEqual } from "node:util";
import { type Document, isCollection, isMap, isSeq, stringify, type YAMLMap, type YAMLSeq } from "yaml";
import {
  DIVERGENCES_FORMAT,
  type Divergence,
  type DivergenceFile,
  type WrittenChange,
  type WrittenStep,
} from "./divergences.js";
import type { Contents } from "./pins.js";

// Edits the YAML in place, so that the user's comments and layout stay.

const LAYOUT = { lineWidth: 120, flowCollectionPadding: false };
const DEEPEST_INDENT = 12;

/** Each list or map that is short enough goes on one line. */
function compact<T>(node: T, keyWidth = 0): T {
  if (!isCollection(node)) return node;
  const inline = stringify(node, { ...LAYOUT, lineWidth: 0, collectionStyle: "flow" });
  node.flow = DEEPEST_INDENT + keyWidth + inline.length <= LAYOUT.lineWidth;
  if (!node.flow && isMap(node)) for (const { key, value } of node.items) compact(value, String(key).length);
  return node;
}

/** The comment above a removed item may be about the whole list, so it moves to the next. */
function removeKeepingComment(list: YAMLSeq, index: number): void {
  const [removed, next] = list.items.slice(index) as ({ commentBefore?: string | null } | undefined)[];
  const comment = [removed?.commentBefore, next ? next.commentBefore : list.comment].filter(Boolean).join("\n");
  list.delete(index);
  if (next) next.commentBefore = comment || undefined;
  else list.comment = comment || undefined;
}

/** Makes the list under `key` hold `after`. An item that has not changed keeps its node. */
function syncList<T>(
  document: Document,
  parent: YAMLMap,
  key: string,
  before: T[],
  after: T[],
  shown: (item: T) => unknown,
): void {
  if (isDeepStrictEqual(before, after)) return;
  if (!isSeq(parent.get(key))) parent.set(key, document.createNode([]));
  const list = parent.get(key) as YAMLSeq;
  const isIn = (items: T[], item: T) => items.some((each) => isDeepStrictEqual(shown(each), shown(item)));
  for (const [index, item] of [...before.entries()].reverse())
    if (!isIn(after, item)) removeKeepingComment(list, index);
  for (const item of after.filter((each) => !isIn(before, each))) list.add(compact(document.createNode(shown(item))));
  list.flow = false;
  if (list.items.length === 0 && !list.comment) parent.delete(key);
}

const shownChange = ({ at, expected, received }: WrittenChange) => ({
  ...(at && { at }),
  ...(expected && { expected }),
  received: received.length === 1 ? received[0] : received,
});

function syncSteps(document: Document, node: YAMLMap, before: WrittenStep[], after: WrittenStep[]): void {
  const lackingIn = (others: WrittenStep[]) => (pin: WrittenStep) =>
    !others.some((each) =>
      isDeepStrictEqual([each.scenario, each.step, each.edits], [pin.scenario, pin.step, pin.edits]),
    );
  for (const { scenario, step } of before.filter(lackingIn(after))) {
    const path = ["steps", scenario, step];
    // A map that is left empty goes too.
    do node.deleteIn(path);
    while (path.pop() && path.length > 0 && (node.getIn(path) as YAMLMap).items.length === 0);
  }
  for (const { scenario, step, edits } of after.filter(lackingIn(before))) {
    if (!isMap(node.get("steps"))) node.delete("steps");
    node.setIn(["steps", scenario, step], compact(document.createNode(edits), step.length));
  }
}

function syncEntry(
  document: Document,
  node: YAMLMap,
  before: Pick<Divergence, "seen" | "changes">,
  after: Divergence,
): void {
  syncList(document, node, "changes", before.changes, after.changes, shownChange);
  const whole = ({ seen }: typeof before) => seen.filter(({ received }) => received);
  const edited = ({ seen }: typeof before) => seen.filter(({ edits }) => edits);
  syncList(document, node, "seen", whole(before), whole(after), (pin) => pin);
  syncSteps(document, node, edited(before), edited(after));
}

export function writePins(file: DivergenceFile, { divergences, absent }: Contents): string {
  const { document } = file;
  const root = document.contents;
  if (!isMap(root)) throw new Error("A divergence file that has been read is a map.");
  if (file.format !== DIVERGENCES_FORMAT) document.set("format", DIVERGENCES_FORMAT);
  syncList(document, root, "absent", file.absent, absent, ({ id, scenario }) => (scenario ? { id, scenario } : id));
  if (!isSeq(document.get("divergences"))) document.set("divergences", document.createNode([]));
  const entries = document.get("divergences") as YAMLSeq;
  for (const [index, before] of [...file.divergences.entries()].reverse()) {
    const after = divergences.find(({ id }) => id === before.id);
    if (after) syncEntry(document, entries.get(index) as YAMLMap, before, after);
    else removeKeepingComment(entries, index);
  }
  for (const entry of divergences.filter(({ id }) => !file.divergences.some((before) => before.id === id))) {
    const { id, title, claims, reason } = entry;
    const node = document.createNode({ id, title, ...(claims.length > 0 && { claims }), reason });
    compact(node.get("claims", true));
    syncEntry(document, node, { seen: [], changes: [] }, entry);
    node.spaceBefore = entries.items.length > 0;
    entries.flow = false;
    entries.add(node);
  }
  return document.toString(LAYOUT);
}

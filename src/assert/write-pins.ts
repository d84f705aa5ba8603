import { isDeepStrictEqual } from "node:util";
import { type Document, isMap, isSeq, type YAMLMap, type YAMLSeq } from "yaml";
import type { Divergence, DivergenceFile, WrittenChange } from "./divergences.js";
import type { Contents } from "./pin-run.js";

// Edits the YAML in place, so that the user's comments and layout stay.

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
  for (const item of after.filter((each) => !isIn(before, each))) list.add(document.createNode(shown(item)));
  list.flow = false;
  if (list.items.length === 0 && !list.comment) parent.delete(key);
}

const shownChange = ({ at, expected, received }: WrittenChange) => ({
  ...(at && { at }),
  ...(expected && { expected }),
  received: received.length === 1 ? received[0] : received,
});

function syncEntry(
  document: Document,
  node: YAMLMap,
  before: Pick<Divergence, "seen" | "changes">,
  after: Divergence,
): void {
  syncList(document, node, "changes", before.changes, after.changes, shownChange);
  syncList(document, node, "seen", before.seen, after.seen, (pin) => pin);
}

export function writePins(file: DivergenceFile, { format, divergences, absent }: Contents): string {
  const { document } = file;
  const root = document.contents;
  if (!isMap(root)) throw new Error("A divergence file that has been read is a map.");
  if (format !== file.format) document.set("format", format);
  syncList(document, root, "absent", file.absent, absent, ({ id, scenario }) => (scenario ? { id, scenario } : id));
  if (!isSeq(document.get("divergences"))) document.set("divergences", document.createNode([]));
  const entries = document.get("divergences") as YAMLSeq;
  for (const [index, before] of [...file.divergences.entries()].reverse()) {
    const after = divergences.find(({ id }) => id === before.id);
    if (after) syncEntry(document, entries.get(index) as YAMLMap, before, after);
    else removeKeepingComment(entries, index);
  }
  for (const entry of divergences.filter(({ id }) => !file.divergences.some((before) => before.id === id))) {
    const { id, title, kind, claims, reason } = entry;
    const node = document.createNode({ id, title, kind, ...(claims.length > 0 && { claims }), reason });
    const claimsNode = node.get("claims", true);
    if (isSeq(claimsNode)) claimsNode.flow = true;
    syncEntry(document, node, { seen: [], changes: [] }, entry);
    node.spaceBefore = entries.items.length > 0;
    entries.flow = false;
    entries.add(node);
  }
  return document.toString({ lineWidth: 120, flowCollectionPadding: false });
}

import {
  type Document,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  Pair,
  stringify,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { groupedBy } from "../judge/findings.js";
import {
  type Absence,
  type Contents,
  DIVERGENCES_FORMAT,
  type Divergence,
  type DivergenceFile,
  type WrittenChange,
  type WrittenStep,
} from "../pins/divergences.js";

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
function keepOnly(list: YAMLSeq, isKept: (index: number) => boolean): void {
  let waiting: string[] = [];
  list.items = (list.items as { commentBefore?: string | null }[]).filter((item, index) => {
    if (item.commentBefore) waiting.push(item.commentBefore);
    if (!isKept(index)) return false;
    [item.commentBefore, waiting] = [waiting.join("\n") || undefined, []];
    return true;
  });
  list.comment = [...waiting, list.comment].filter(Boolean).join("\n") || undefined;
}

const keyText = ({ key }: Pair) => String(isScalar(key) ? key.value : key).trim();

const shownChange = ({ at, expected, received }: WrittenChange) => ({
  ...(at && { at }),
  ...(expected && { expected }),
  received: received.length === 1 ? received[0] : received,
});
const shownAbsence = ({ id, scenario, step, sometimes }: Absence) =>
  scenario || sometimes ? { id, scenario, step, sometimes } : id;
const shownWhole = ({ scenario, step, sometimes, received }: WrittenStep) => ({ scenario, step, sometimes, received });
const identityOf = (pin: WrittenStep) => JSON.stringify([shownWhole(pin), pin.edits]);

class Editor {
  constructor(private readonly document: Document) {}

  node(value: unknown, keyWidth = 0) {
    return compact(this.document.createNode(value, { aliasDuplicateObjects: false }), keyWidth);
  }

  /** Takes items out of the list under `key`, and adds others at its end. */
  editList(parent: YAMLMap, key: string, isKept: (index: number) => boolean, added: unknown[]): void {
    if (!isSeq(parent.get(key)) && added.length > 0) parent.set(key, this.document.createNode([]));
    const list = parent.get(key);
    if (!isSeq(list)) return;
    const count = list.items.length;
    keepOnly(list, isKept);
    if (list.items.length === count && added.length === 0) return;
    list.items = [...list.items, ...added];
    list.flow = false;
    if (list.items.length === 0 && !list.comment && key !== "divergences") parent.delete(key);
  }

  /** Makes the list under `key` hold `after`. An item that has not changed keeps its node. */
  syncList<T>(parent: YAMLMap, key: string, before: T[], after: T[], shown: (item: T) => unknown): void {
    const [old, fresh] = [before, after].map((items) => items.map((item) => JSON.stringify(shown(item)))) as [
      string[],
      string[],
    ];
    const [had, has] = [new Set(old), new Set(fresh)];
    const added = after.filter((_, index) => !had.has(fresh[index] ?? "")).map((item) => this.node(shown(item)));
    this.editList(parent, key, (index) => has.has(old[index] ?? ""), added);
  }

  syncEntry(node: YAMLMap, before: Pick<Divergence, "seen" | "changes">, after: Divergence): void {
    this.syncList(node, "changes", before.changes, after.changes, shownChange);
    const whole = ({ seen }: typeof before) => seen.filter(({ received }) => received);
    this.syncList(node, "seen", whole(before), whole(after), shownWhole);
    const wanted = new Set(after.seen.map(identityOf));
    const old = before.seen.filter(({ edits }) => edits);
    // A scenario leaves a case with all its steps, and those that still hold are written anew.
    const placeOf = ({ scenario, path = ["steps"] }: WrittenStep) => [...path, scenario].join("\n");
    const vacated = new Set(old.filter((pin) => !wanted.has(identityOf(pin))).map(placeOf));
    const standing = new Set(old.filter((pin) => !vacated.has(placeOf(pin))).map(identityOf));
    const added = after.seen.filter((pin) => pin.edits && !standing.has(identityOf(pin)));
    const alike = [...groupedBy(added, (pin) => identityOf({ ...pin, scenario: "" })).values()];
    const isLone = (pins: WrittenStep[]) => pins.length === 1 && !pins[0]?.sometimes;
    const isVacated = (...path: (string | number)[]) => vacated.has(path.join("\n"));
    this.syncSteps(node, isVacated, alike.filter(isLone).flat());
    this.syncCases(
      node,
      isVacated,
      alike.filter((pins) => !isLone(pins)),
    );
  }

  private syncSteps(node: YAMLMap, isVacated: (...path: string[]) => boolean, added: WrittenStep[]): void {
    const found = node.get("steps");
    const steps = (isMap(found) ? found : this.document.createNode({})) as YAMLMap<unknown, YAMLMap>;
    const byScenario = new Map(steps.items.map((pair) => [keyText(pair), pair.value]));
    for (const [scenario, map] of byScenario)
      if (map) map.items = map.items.filter((pair) => !isVacated("steps", scenario, keyText(pair), scenario));
    for (const { scenario, step, edits } of added) {
      const map = byScenario.get(scenario) ?? (this.document.createNode({}) as YAMLMap);
      if (!byScenario.has(scenario)) steps.items.push(new Pair(scenario, map));
      byScenario.set(scenario, map);
      map.items.push(new Pair(step, this.node(edits, step.length)));
    }
    steps.items = steps.items.filter(({ value }) => value?.items.length);
    if (steps.items.length > 0) node.set("steps", steps);
    else if (isMap(found)) node.delete("steps");
  }

  /** Each of `alike` is one step that is the same in several scenarios, or occurs only sometimes. */
  private syncCases(node: YAMLMap, isVacated: (...path: (string | number)[]) => boolean, alike: WrittenStep[][]): void {
    const found = node.get("cases");
    const remaining = ((isSeq(found) ? found.items : []) as YAMLMap[]).map((each, index) => {
      const scenarios = each.get("in");
      const isKept = (scenario: unknown) => !isVacated("cases", index, String(scenario).trim());
      if (!isSeq(scenarios)) return isKept(scenarios);
      keepOnly(scenarios, (at) => isKept(scenarios.get(at)));
      return scenarios.items.length > 0;
    });
    const rows = alike.map((pins) => ({ ...(pins[0] as WrittenStep), in: pins.map(({ scenario }) => scenario) }));
    // Two things that one step does in turns cannot stand under one title.
    const turns = groupedBy(rows, (row) => JSON.stringify([row.in, row.step]));
    const turnOf = (row: (typeof rows)[number]) => turns.get(JSON.stringify([row.in, row.step]))?.indexOf(row);
    const added = [...groupedBy(rows, (row) => JSON.stringify([row.in, row.sometimes, turnOf(row)])).values()].map(
      (group) => {
        const steps = Object.fromEntries(group.map(({ step, edits }) => [step, edits]));
        const made = this.node({ in: group[0]?.in, sometimes: group[0]?.sometimes, steps }) as YAMLMap;
        for (const part of [made, made.get("steps")] as YAMLMap[]) part.flow = false;
        for (const { key, value } of (made.get("steps") as YAMLMap).items) compact(value, String(key).length);
        compact(made.get("in"));
        return made;
      },
    );
    this.editList(node, "cases", (index) => remaining[index] === true, added);
  }
}

function commentsIn(document: Document): Set<string> {
  const comments: (string | null | undefined)[] = [];
  visit(document, { Node: (_, { commentBefore, comment }) => void comments.push(commentBefore, comment) });
  return new Set(comments.flatMap((comment) => comment?.split("\n") ?? []).map((line) => line.trim()));
}

/** Gives the file's new text, and the user's words that it no longer holds. */
export function writePins(
  file: DivergenceFile,
  { divergences, absent }: Contents,
): { text: string; dropped: string[] } {
  const { document } = file;
  const root = document.contents;
  if (!isMap(root)) throw new Error("A divergence file that has been read is a map.");
  // What an alias stands for may be about to change in one place only.
  visit(document, {
    Alias: (_, alias) => Object.assign(alias.resolve(document)?.clone() ?? {}, { anchor: undefined }) as YAMLMap,
  });
  const comments = commentsIn(document);
  const editor = new Editor(document);
  if (file.format !== DIVERGENCES_FORMAT) document.set("format", DIVERGENCES_FORMAT);
  editor.syncList(root, "absent", file.absent, absent, shownAbsence);
  const [had, has] = [file.divergences, divergences].map((entries) => new Map(entries.map((each) => [each.id, each])));
  for (const [index, before] of file.divergences.entries()) {
    const after = has?.get(before.id);
    if (after) editor.syncEntry(document.getIn(["divergences", index]) as YAMLMap, before, after);
  }
  const added = divergences
    .filter(({ id }) => !had?.has(id))
    .map((entry) => {
      const { id, title, kind, claims, reason } = entry;
      const node = document.createNode({
        id,
        title,
        ...(kind !== "fork" && { kind }),
        ...(claims.length > 0 && { claims }),
        reason,
      });
      compact(node.get("claims", true));
      editor.syncEntry(node, { seen: [], changes: [] }, entry);
      node.spaceBefore = entry !== divergences[0];
      return node;
    });
  editor.editList(root, "divergences", (index) => has?.has(file.divergences[index]?.id ?? "") === true, added);
  const remaining = commentsIn(document);
  const wordsOf = ({ id, title, reason, source, errata = [] }: Divergence) =>
    Object.entries({ title, reason, source, errata: errata.map((each) => Object.values(each).join(" | ")).join("; ") })
      .filter(([, words]) => words !== "")
      .map(([key, words]) => `${id} ${key}: ${words}`);
  const dropped = [
    ...file.divergences.filter(({ id }) => !has?.has(id)).flatMap(wordsOf),
    ...[...comments].filter((comment) => comment !== "" && !remaining.has(comment)).map((comment) => `# ${comment}`),
  ];
  return { text: document.toString(LAYOUT), dropped };
}

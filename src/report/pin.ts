import { isDeepStrictEqual } from "node:util";
import { isSeq, type YAMLSeq } from "yaml";
import type { DivergenceFile } from "../assert/divergences.js";
import { differingLists, type ScenarioResult } from "../assert/results.js";
import { receivedInstead } from "../assert/verdict.js";
import { editsOf } from "./causes.js";
import { listed } from "./findings.js";
import type { Run } from "./run.js";

interface NewEntry {
  id: string;
  title: string;
  kind: "fork";
  claims: string[];
  reason: "";
  seen: { scenario: string; step: string; received: Record<string, string[]> }[];
}

/** The comment above a removed item may be about the whole list, so it moves to the next. */
function removeKeepingComment(list: YAMLSeq, index: number): void {
  const [removed, next] = list.items.slice(index) as ({ commentBefore?: string | null } | undefined)[];
  const comment = [removed?.commentBefore, next ? next.commentBefore : list.comment].filter(Boolean).join("\n");
  list.delete(index);
  if (next) next.commentBefore = comment || undefined;
  else list.comment = comment || undefined;
}

/** Edits the document until it describes the run, and says what it changed. Pins of what did not run stay. */
export function pinRun({ document, divergences }: DivergenceFile, run: Run): string[] {
  const changes: string[] = [];
  const played = new Map<string, ScenarioResult>();
  for (const result of run.scenarios) {
    if (!played.has(result.id) && result.verdict !== "skipped" && result.verdict !== "not-run")
      played.set(result.id, result);
  }
  if (!isSeq(document.get("divergences"))) document.set("divergences", document.createNode([]));
  const entries = document.get("divergences") as YAMLSeq;

  for (const [index, { id, seen }] of [...divergences.entries()].reverse()) {
    const pins = entries.getIn([index, "seen"]) as YAMLSeq;
    for (const [place, { scenario, step, received }] of [...seen.entries()].reverse()) {
      const result = played.get(scenario);
      const record = result?.steps.find(({ title }) => title === step);
      if (!result || (!record && result.reason)) continue;
      if (!record || differingLists(record).length === 0) {
        removeKeepingComment(pins, place);
        changes.unshift(`removed  ${id}: ${scenario} no longer differs at "${step}"`);
      } else if (!isDeepStrictEqual(received, receivedInstead(record))) {
        pins.setIn([place, "received"], document.createNode(receivedInstead(record)));
        changes.unshift(`updated  ${id}: ${scenario} now differs in another way. Check that the reason still holds.`);
      }
    }
    if (pins.items.length === 0) removeKeepingComment(entries, index);
  }

  const added = new Map<string, NewEntry>();
  const freeId = (number = 1): string =>
    [...divergences, ...added.values()].some(({ id }) => id === `P${number}`) ? freeId(number + 1) : `P${number}`;
  const pinned = divergences.flatMap(({ seen }) => seen);
  for (const { id: scenario, claims, steps } of played.values()) {
    let entry: NewEntry | undefined;
    for (const step of steps.filter((each) => differingLists(each).length > 0)) {
      if (pinned.some((pin) => pin.scenario === scenario && pin.step === step.title)) continue;
      // The first difference of a scenario names its entry, and the later ones join it.
      const title = listed(editsOf(differingLists(step)).sort(), 3);
      entry ??= added.get(title) ?? { id: freeId(), title, kind: "fork", claims: [], reason: "", seen: [] };
      added.set(entry.title, entry);
      entry.claims = [...new Set([...entry.claims, ...claims])];
      entry.seen.push({ scenario, step: step.title, received: receivedInstead(step) });
    }
  }
  for (const entry of added.values()) {
    const node = document.createNode(entry);
    (node.get("claims", true) as unknown as YAMLSeq).flow = true;
    node.spaceBefore = entries.items.length > 0;
    entries.flow = false;
    entries.add(node);
    changes.push(`added    ${entry.id}: ${entry.title}`);
  }
  return changes;
}

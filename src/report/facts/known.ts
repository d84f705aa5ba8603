import { mayBeTurnedDown } from "../../assert/judge/effects.js";
import { groupedBy } from "../../assert/judge/findings.js";
import { worstFirst } from "../../record/harm.js";
import { type Run, withOwnFindings } from "../../record/run.js";
import { touchesItems } from "./harm-words.js";
import { counted, type Entry, listed } from "./wording.js";

export const KIND_HEADINGS = {
  document: "Where the document is wrong",
  defect: "Suspected server defects",
  fork: "Changed on purpose",
} as const;

/** What a run says about one entry of the divergence files. */
export interface Known extends Entry {
  /** The scenarios that show it as pinned. */
  shownIn: string[];
  /** Those in which a new difference lies over it. */
  coveredIn: string[];
  /** Those in which it is pinned as occurring only sometimes, and did not. */
  restedIn: string[];
  /** Those that no longer show it. */
  goneFrom: string[];
}

/** Nobody doubles or destroys items on purpose, whatever an entry is filed under. */
export const kindOf = (entry: Entry) => (touchesItems(entry) ? "defect" : entry.kind);

/** Worst first. */
export function entriesOf(run: Run): Known[] {
  const results = withOwnFindings(run);
  const by = (idsOf: (result: (typeof results)[number]) => readonly string[]) => {
    const pairs = results.flatMap((result) => idsOf(result).map((id) => ({ id, scenario: result.id })));
    const groups = groupedBy(pairs, ({ id }) => id);
    return (id: string) => [...new Set(groups.get(id)?.map(({ scenario }) => scenario))];
  };
  const shown = by(({ divergences }) => divergences);
  const rested = by(({ notThisTime = [] }) => notThisTime);
  const gone = by((result) => (mayBeTurnedDown(result) ? [] : result.stale.map(({ id }) => id)));
  const differing = new Set(results.filter(({ verdict }) => verdict === "new-divergence").map(({ id }) => id));
  return run.divergences.toSorted(worstFirst).map((entry) => {
    const [shownIn, restedIn, goneFrom] = [shown(entry.id), rested(entry.id), gone(entry.id)];
    const settled = new Set([...shownIn, ...restedIn, ...goneFrom]);
    const coveredIn = (entry.pinnedIn ?? []).filter((id) => differing.has(id) && !settled.has(id));
    return { ...entry, kind: kindOf(entry), shownIn, coveredIn, restedIn, goneFrom };
  });
}

export const scenariosOf = ({ shownIn, coveredIn, restedIn }: Known) => [...shownIn, ...coveredIn, ...restedIn];

/** As far as this run can tell, the server still has it. */
export const isPresent = (entry: Known) => scenariosOf(entry).length > 0;

export const goneIn = (entries: readonly Known[]) => entries.filter(({ goneFrom }) => goneFrom.length > 0);

/** Such as "B10 is fixed here". */
export function goneTextOf(entry: Known): string {
  const { id, kind, goneFrom } = entry;
  const gone = `${id} ${kind === "defect" ? "is fixed" : "no longer differs"}`;
  if (!isPresent(entry)) return kind === "defect" ? `${gone} here` : gone;
  return `${gone} in ${listed(goneFrom, 2)}, but not in ${counted(scenariosOf(entry).length, "other scenario")}`;
}

/** Why an entry that is present has nothing to show. */
export function absenceOf({ shownIn, coveredIn }: Known): string | undefined {
  if (shownIn.length > 0) return undefined;
  return coveredIn.length > 0 ? "a new difference lies over it" : "it occurs only sometimes, and did not this time";
}

/** The entries that the server still has, under their headings. */
export const knownByKind = (entries: readonly Known[]) =>
  Object.entries(KIND_HEADINGS)
    .map(([kind, heading]) => ({ heading, entries: entries.filter((each) => each.kind === kind && isPresent(each)) }))
    .filter((group) => group.entries.length > 0);

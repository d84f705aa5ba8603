import { doesHarm } from "../../record/harm.js";
import { blameIn } from "../judge/blame.js";
import { editOf } from "../judge/edits.js";
import { rowsAt } from "../judge/effects.js";
import { type Finding, groupedBy, type Place } from "../judge/findings.js";
import { titleOf } from "../judge/titles.js";
import type { Divergence } from "../pins/divergences.js";
import { keyOf, type Pinning } from "./pinning.js";

const LONGEST_TITLE = 100;

const shortened = (title: string) =>
  title.length > LONGEST_TITLE ? `${title.slice(0, title.lastIndexOf(" ", LONGEST_TITLE))} …` : title;

/** One entry for each finding, made when the first of its pins is. */
export class Entries {
  private readonly findingsAt: Map<string, { finding: Finding }[]>;
  private readonly made = new Map<Finding | string, Divergence>();
  private readonly byId: Map<string, Divergence>;
  private readonly blame: ReturnType<typeof blameIn>;
  private number = 1;

  constructor(
    private readonly pinning: Pinning,
    findings: readonly Finding[],
  ) {
    const places = findings.flatMap((finding) =>
      [...finding.places, ...finding.folded].map((place) => ({ place, finding })),
    );
    this.findingsAt = groupedBy(places, ({ place }) => keyOf(place));
    this.byId = new Map(pinning.own.divergences.map((entry) => [entry.id, entry]));
    this.blame = blameIn(pinning.results);
  }

  own(id: string | undefined): Divergence | undefined {
    return this.byId.get(id ?? "");
  }

  /** A step may show several findings. `edits` are those that are about to be pinned. */
  at(place: Place, edits = rowsAt(place.step).map(editOf)): Divergence | undefined {
    const findings = this.findingsAt.get(keyOf(place))?.map(({ finding }) => finding) ?? [];
    const finding = findings.find((each) => each.edits.some((edit) => edits.includes(edit))) ?? findings[0];
    if (!finding) return undefined;
    // A text that names an amount is one difference, whatever the amount.
    const key = doesHarm(finding) ? finding : titleOf(finding).replace(/\b\d+\b/g, "N");
    if (!this.made.has(key)) this.made.set(key, this.entryFor(finding));
    return this.made.get(key);
  }

  updated(id: string, what: string | undefined): void {
    this.pinning.report.push(`updated  ${id}: ${what} now differs in another way. Check that the reason still holds.`);
  }

  private entryFor(finding: Finding): Divergence {
    const { own, options } = this.pinning;
    const isTaken = (id: string) => this.byId.has(id) || options.bundled.divergences.some((entry) => entry.id === id);
    while (isTaken(`P${this.number}`)) this.number++;
    const { step, result } = finding.example;
    const entry: Divergence = {
      ...{ id: `P${this.number}`, title: shortened(titleOf(finding)), kind: doesHarm(finding) ? "defect" : "fork" },
      ...{ claims: this.blame(step, result).broken, reason: "", source: "", seen: [], changes: [] },
    };
    own.divergences.push(entry);
    this.byId.set(entry.id, entry);
    return entry;
  }
}

import { claimById } from "../../claims/catalogue.js";
import { rerunOf } from "../facts/commands.js";
import { tallyOfHarms } from "../facts/harm-words.js";
import { type Answer, claimsText, type Item, itemTextOf, type Overview, type Tone, timeOf } from "../facts/overview.js";
import { counted, leftOutOf, targetLineOf } from "../facts/wording.js";
import { type Diff, isUnsure, type NotCompared } from "./compare.js";
import { CHANGES, type Change } from "./sorting.js";

// What a diff says first and last.

export const CHANGE_LOOKS: Record<Change["change"], { heading: string; tone: Tone }> = {
  introduced: { heading: "Introduced", tone: "new-divergence" },
  fixed: { heading: "Fixed", tone: "fixed" },
  different: { heading: "Different", tone: "known-divergence" },
};

export const NOT_COMPARED_NAMES: Record<NotCompared["kind"], string> = {
  "not-run": "Could not run",
  added: "Added",
  removed: "Removed",
  skipped: "Skipped",
  rewritten: "Rewritten",
  count: "Count not compared",
};

export const changesOf = ({ causes }: Diff, kind: Change["change"]) => causes.filter(({ change }) => change === kind);

const scenarioCount = ({ notCompared }: Diff, wanted: NotCompared["kind"]) =>
  new Set(notCompared.flatMap(({ kind, scenarios }) => (kind === wanted ? scenarios : []))).size;

function verdictOf(diff: Diff): Pick<Overview, "headline" | "tone"> {
  const [isWorse, isBetter] = [changesOf(diff, "introduced").length > 0, changesOf(diff, "fixed").length > 0];
  if (isWorse)
    return { headline: isBetter ? "Worse in some ways, and better in others" : "Worse", tone: "new-divergence" };
  if (isUnsure(diff)) return { headline: "Could not tell", tone: "not-run" };
  if (isBetter) return { headline: "Better", tone: "fixed" };
  return diff.answer === "same"
    ? { headline: "The same", tone: "conforms" }
    : { headline: "Neither better nor worse", tone: "known-divergence" };
}

function extentOf({ causes, compared, total }: Diff): string {
  const affected = new Set(causes.flatMap(({ scenarios }) => scenarios)).size;
  const found = causes.length > 0 ? `${counted(causes.length, "difference")}, in ${affected} of` : "No difference in";
  return `${found} ${counted(compared, "scenario")}${compared < total ? `. Compared only ${compared} of ${total} scenarios` : ""}`;
}

/** One sentence on whether anything got worse. */
export function conclusionOf(diff: Diff): string {
  const [introduced, fixed, different] = CHANGES.map((kind) =>
    tallyOfHarms(changesOf(diff, kind), kind === "introduced" ? "new" : ""),
  );
  if (introduced) return `Something got worse: ${introduced}.`;
  if (diff.compared === 0) return "Whether anything got worse cannot be told, since no scenario could be compared.";
  const notRun = counted(scenarioCount(diff, "not-run"), "scenario");
  if (isUnsure(diff)) return `Nothing got worse in what could be compared, but ${notRun} could not run.`;
  if (scenarioCount(diff, "count") > 0)
    return "Nothing got worse in the messages, but the counts of items could not be compared.";
  const opening = diff.compared < diff.total ? "Nothing got worse in what was compared" : "Nothing got worse";
  return `${opening}${fixed ? `, and this is fixed: ${fixed}` : different ? `, with ${different}` : ""}.`;
}

function documentAnswer({ causes }: Diff): Answer {
  const claimsOf = (isFixed: boolean) =>
    [...new Set(causes.flatMap(({ change, claims }) => ((change === "fixed") === isFixed ? claims : [])))].filter(
      (id) => claimById(id)?.origin === "document",
    );
  const parts = [
    claimsText(claimsOf(false), "is affected", "are affected"),
    claimsText(claimsOf(true), "now holds", "now hold"),
  ];
  return { label: "Document", text: `${parts.filter(Boolean).join("; ") || "None of its claims is affected"}.` };
}

export function diffOverviewOf(diff: Diff): Overview {
  const sides = (["before", "after"] as const).map((side) => ({
    label: side === "before" ? "Before" : "After",
    text: `${targetLineOf(diff[side])}, ${timeOf(diff[side].startedAt)}${leftOutOf(diff[side].target)}`,
  }));
  const settings = diff.installation.map(
    ({ what, before = "not set", after = "not set" }) => `${what}: ${before} → ${after}`,
  );
  const tallies = CHANGES.flatMap((kind): Answer[] => {
    const { heading: label, tone } = CHANGE_LOOKS[kind];
    const text = tallyOfHarms(changesOf(diff, kind), kind === "introduced" ? "new" : "");
    return text
      ? [{ label, text: `${text}.`, tone }]
      : kind === "introduced" && diff.causes.length > 0
        ? [{ label, text: "Nothing." }]
        : [];
  });
  return {
    ...verdictOf(diff),
    subject: extentOf(diff),
    answers: [
      ...sides,
      ...(settings.length > 0 ? [{ label: "Set-up", text: `changed ${settings.join("; ")}` }] : []),
      ...(diff.causes.length > 0 ? [documentAnswer(diff)] : []),
      ...tallies,
    ],
    items: diff.causes.map(
      (cause): Item => ({
        ...cause,
        label: cause.change,
        tone: CHANGE_LOOKS[cause.change].tone,
        text: itemTextOf(cause, cause.known ?? cause.id),
      }),
    ),
  };
}

/** A fix is seen by playing the server that had the fault, and all else by playing the later one. */
export const replayOf = (diff: Diff, { id, change }: Change) =>
  rerunOf(diff[change === "fixed" ? "before" : "after"], id);

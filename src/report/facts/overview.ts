import { ExitCode, exitCodeOf, failOnOf } from "../../assert/exit-code.js";
import { CLAIMS } from "../../claims/catalogue.js";
import type { Harm } from "../../record/harm.js";
import { countOf, VERDICTS } from "../../record/results.js";
import { type Run, withOwnFindings } from "../../record/run.js";
import { type Cause, newCausesOf } from "./causes.js";
import { claimResultOf } from "./claim-results.js";
import { pinCommandOf } from "./commands.js";
import { tallyOfHarms, touchesItems } from "./harm-words.js";
import { entriesOf, goneIn, goneTextOf, isPresent, type Known } from "./known.js";
import {
  counted,
  coverageOf,
  isOnlyGone,
  listed,
  NO_LONGER_DIFFERS,
  type Remark,
  remarksOf,
  targetLineOf,
  VERDICT_NAMES,
} from "./wording.js";

// The first screen. It answers two questions: does the server trade as documented, and can players double or lose items?

export type Tone = (typeof VERDICTS)[number] | "fixed";

export interface Answer {
  label: string;
  text: string;
  tone?: Tone;
  command?: string;
}

/** One line for one finding. */
export interface Item extends Partial<Harm> {
  label: string;
  tone: Tone;
  id: string;
  text: string;
}

export interface Overview {
  headline: string;
  tone: Tone;
  /** What was tested. */
  subject: string;
  answers: Answer[];
  items: Item[];
}

/** All that the reports of a run say, before it is given a form. */
export interface Account {
  causes: Cause[];
  entries: Known[];
  remarks: Remark[];
}

export function accountOf(run: Run): Account {
  const firstSeen = new Map(run.firstSeen?.map(({ scenario, edit, at }) => [`${scenario} ${edit}`, at]));
  const causes = newCausesOf(withOwnFindings(run)).map((cause) => {
    const starts = cause.scenarios.flatMap((id) => cause.edits.flatMap((edit) => firstSeen.get(`${id} ${edit}`) ?? []));
    return { ...cause, firstSeen: starts.sort()[0] };
  });
  return { causes, entries: entriesOf(run), remarks: remarksOf(run) };
}

export const timeOf = (iso: string) => `${iso.replace("T", " ").slice(0, 16)} UTC`;

export const firstSeenTextOf = ({ firstSeen }: Cause, { startedAt }: Run) =>
  firstSeen && (firstSeen === startedAt ? "first seen in this run" : `first seen ${timeOf(firstSeen)}`);

/** Harm is named by its id, which `pin --accept` takes. Other words are about no one scenario. */
export const itemTextOf = ({ effect, title, scenarios }: Cause, id: string) =>
  effect === "says" && scenarios.length > 1 ? `${title} (in ${scenarios.length} scenarios)` : `${id}: ${title}`;

export const claimsText = (ids: readonly string[], one: string, several: string) =>
  ids.length > 0 && `${counted(ids.length, "claim")} ${ids.length === 1 ? one : several} (${listed(ids, 4)})`;

function documentAnswer(run: Run): Answer {
  const claims = CLAIMS.filter(({ origin, invisible }) => origin === "document" && !invisible);
  const standings = claims.map(({ id }) => ({ id, standing: claimResultOf(run, id).standing as string | undefined }));
  const that = (wanted: string) => standings.filter(({ standing }) => standing === wanted).map(({ id }) => id);
  const [broken, inDoubt, mended] = [that("new divergence"), that("in doubt"), that("no longer differs")];
  const [holding, known] = [that("holds").length, that("known divergence").length];
  const untested = claims.length - holding - known - broken.length - inDoubt.length - mended.length;
  if (untested === claims.length) return { label: "Document", text: "None of its claims was tested." };
  const parts = [
    claimsText(broken, "is newly broken", "are newly broken"),
    claimsText(inDoubt, "is in doubt", "are in doubt"),
    claimsText(mended, "now holds", "now hold"),
    `${holding} of its ${claims.length} claims hold`,
    known > 0 && `${known} ${known === 1 ? "differs" : "differ"} in known ways`,
    untested > 0 && `${untested} ${untested === 1 ? "was" : "were"} not tested`,
  ];
  const tone = broken.length + inDoubt.length > 0 ? "new-divergence" : undefined;
  return { label: "Document", text: `${parts.filter(Boolean).join("; ")}.`, tone };
}

function newsAnswer(run: Run, causes: readonly Cause[]): Answer {
  const sinceLastRun = run.history === "different" ? ", but the server differs from the last run" : "";
  const played = run.doubts.length > 0 || countOf(run.scenarios, "not-run") > 0 ? " in what could be played" : "";
  if (causes.length === 0) return { label: "New", text: `Nothing${played}${sinceLastRun}.` };
  const calm = causes.some(touchesItems) ? "" : ` No new way to double or destroy items${played}.`;
  return { label: "New", text: `${tallyOfHarms(causes, "new")}.${calm}`, tone: "new-divergence" };
}

function knownAnswer(entries: readonly Known[]): Answer {
  const defects = entries.filter((entry) => entry.kind === "defect");
  const present = defects.filter(isPresent);
  const lesser = present.filter((entry) => !touchesItems(entry)).length;
  const untried = defects.filter((entry) => !isPresent(entry) && entry.goneFrom.length === 0).length;
  const parts = [
    tallyOfHarms(present.filter(({ effect }) => effect === "doubles")) || "No known way to double items",
    tallyOfHarms(present.filter(({ effect }) => effect === "destroys")) || "no known way to destroy items",
    lesser > 0 && counted(lesser, "lesser defect"),
    untried > 0 && `${counted(untried, "known defect")} ${untried === 1 ? "was" : "were"} not tried`,
  ];
  return { label: "Known", text: `${parts.filter(Boolean).join("; ")}.` };
}

function goneAnswer(gone: readonly Known[], command: string): Answer {
  const [fixed, others] = [true, false].map((isFixed) =>
    gone.filter((entry) => (entry.kind === "defect" && !isPresent(entry)) === isFixed),
  ) as [Known[], Known[]];
  const parts = [
    tallyOfHarms(fixed),
    others.length > 0 && `${listed(others.map(({ id }) => id))} did not occur as pinned`,
  ];
  const text = `${parts.filter(Boolean).join("; ")}. To accept that:`;
  return { label: fixed.length > 0 ? "Fixed" : "Gone", text, tone: "fixed", command };
}

function doubtAnswer(run: Run, remarks: readonly Remark[]): Answer[] {
  const [first, ...more] = remarks
    .filter(({ isDoubt }) => isDoubt)
    .sort((a, b) => b.scenarios.length - a.scenarios.length);
  const history = run.history === "could-not-tell" ? "Not all could be compared with the earlier runs." : undefined;
  const notRun = countOf(run.scenarios, "not-run");
  const count = notRun > 0 ? `${counted(notRun, "scenario")} could not run. ` : "";
  const others = more.length > 0 ? ` (${counted(more.length, "other cause")} below)` : "";
  const text = first && `${count}${first.text.split("\n")[0]}${others}`;
  return [text ?? history].flatMap((text) => (text ? { label: "Unsure", text, tone: "not-run" } : []));
}

function verdictOf(run: Run, { causes, entries }: Account): Pick<Overview, "headline" | "tone"> {
  const code = exitCodeOf(run);
  const gone = goneIn(entries);
  const ofTheRest = exitCodeOf({ ...run, scenarios: run.scenarios.filter((each) => !isOnlyGone(each)) });
  if (code === ExitCode.CouldNotTell) return { headline: "Could not tell", tone: "not-run" };
  if (code === ExitCode.AsExpected && causes.length > 0)
    return { headline: `Nothing new is as bad as "${failOnOf(run)}"`, tone: "conforms" };
  if (gone.length > 0 && gone.every(({ kind }) => kind === "defect") && ofTheRest === ExitCode.AsExpected)
    return { headline: "Better than expected", tone: "fixed" };
  return code === ExitCode.Differs
    ? { headline: "The server differs", tone: "new-divergence" }
    : { headline: "As expected", tone: "conforms" };
}

export function overviewOf(run: Run, account: Account, folder: string): Overview {
  const { causes, entries, remarks } = account;
  const gone = goneIn(entries);
  const { headline, tone } = verdictOf(run, account);
  const news = causes.map((cause): Item => {
    const since = firstSeenTextOf(cause, run);
    return {
      ...cause,
      label: "new",
      tone: "new-divergence",
      text: `${itemTextOf(cause, cause.id)}${since ? ` (${since})` : ""}`,
    };
  });
  const fixes = gone.map((entry): Item => {
    const label = entry.kind === "defect" ? "fixed" : "gone";
    return { ...entry, label, tone: "fixed", text: `${goneTextOf(entry)}: ${entry.title}` };
  });
  return {
    headline: run.complete ? headline : `${headline} (incomplete run)`,
    tone,
    subject: `${targetLineOf(run)}; ${coverageOf(run)}${run.target.kind === "recording" ? ". No server was tested" : ""}`,
    answers: [
      ...doubtAnswer(run, remarks),
      documentAnswer(run),
      newsAnswer(run, causes),
      ...(gone.length > 0 ? [goneAnswer(gone, pinCommandOf(run, folder))] : []),
      knownAnswer(entries),
    ],
    items: [...news, ...fixes],
  };
}

/** How many scenarios had each result. One whose pins no longer occur is no failure, and is counted apart. */
export function tallyOf({ scenarios }: Run): { tone: Tone; name: string; count: number }[] {
  const rest = scenarios.filter((each) => !isOnlyGone(each));
  const count = scenarios.length - rest.length;
  return [
    ...VERDICTS.map((verdict) => ({ tone: verdict, name: VERDICT_NAMES[verdict], count: countOf(rest, verdict) })),
    ...(count > 0 ? [{ tone: "fixed" as const, name: NO_LONGER_DIFFERS.toLowerCase(), count }] : []),
  ];
}

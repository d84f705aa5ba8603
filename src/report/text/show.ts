import { alignLists } from "../../assert/judge/compare.js";
import { claimById } from "../../claims/catalogue.js";
import type { Direction, LayoutRow } from "../../protocol/layout.js";
import type { Harm } from "../../record/harm.js";
import type { PlayRecord } from "../../record/record.js";
import { plainTitle, type ScenarioResult, type StepResult } from "../../record/results.js";
import { labelOf, type Run } from "../../record/run.js";
import { newCausesOf } from "../facts/causes.js";
import { claimResultOf, IN_DOUBT } from "../facts/claim-results.js";
import { EXPLOIT_WARNING, harmSentenceOf, isExploit } from "../facts/harm-words.js";
import { entriesOf, goneIn, goneTextOf, type Known, kindOf } from "../facts/known.js";
import {
  breachesOf,
  type Comparison,
  differingListsOf,
  differs,
  named,
  outcomeNoteOf,
  placeOf,
  shortestOf,
  showingOf,
  withTheirMoves,
} from "../facts/steps.js";
import { Wire } from "../facts/wire.js";
import {
  counted,
  type Entry,
  installationOf,
  listed,
  PIN_ADVICE,
  targetLineOf,
  verdictNameOf,
} from "../facts/wording.js";
import { type Block, command, lines, section, text, title } from "./article.js";
import { differenceLines } from "./terminal.js";

// One divergence, scenario or claim in full.

export interface Source {
  run: Run;
  recordOf(result: ScenarioResult): PlayRecord | undefined;
  rerunOf(result: ScenarioResult): string;
  pinCommand: string;
}

const KIND_NAMES: Record<string, string> = {
  document: "The research document is wrong here.",
  defect: "This is a suspected defect of the server.",
  fork: "The server was changed on purpose.",
};
const BYTES_TO_A_LINE = 8;

const claimLines = (claims: readonly string[]) =>
  lines(
    "bullets",
    claims.map((id) => [id, claimById(id)?.text].filter(Boolean).join(": ")),
  );

function layoutLines(rows: readonly LayoutRow[]): string[] {
  const width = Math.max(4, ...rows.map(({ name }) => name.length));
  const line = (offset: string, bytes: string, name = "", value = "") =>
    `  ${offset.padStart(6)}  ${bytes.padEnd(BYTES_TO_A_LINE * 3 - 1)}  ${name.padEnd(width)}  ${value}`.trimEnd();
  const fieldLines = rows.flatMap(({ offset, hex, name, value }) => {
    const [first = "", ...rest] = (hex.match(new RegExp(`(..){1,${BYTES_TO_A_LINE}}`, "g")) ?? []).map((digits) =>
      digits.replace(/..(?=.)/g, "$& "),
    );
    return [line(String(offset), first, name, value), ...rest.map((bytes) => line("", bytes))];
  });
  return [line("offset", "bytes", "name", "value"), ...fieldLines];
}

/** The lists that differ, or else all that arrived. */
function listsOf(step: StepResult): Comparison[] {
  const differing = differingListsOf(step);
  if (differing.length > 0) return differing;
  return step.lists.map(({ who, queue, received }) => ({ who, queue, expected: received, received }));
}

/** The steps are named as in the report. Those in `detailed` come with their messages. */
function stepBlocks(steps: readonly StepResult[], detailed: readonly StepResult[]): Block[] {
  const noted = (step: StepResult) =>
    `${placeOf(step, steps)}: ${plainTitle(step.title)}${differs(step) ? ` (${outcomeNoteOf(step)})` : ""}`;
  const details = detailed.flatMap((step) => {
    const lists = listsOf(step);
    const shown = differenceLines({ lists, breaches: breachesOf(step), excerpts: step.excerpts });
    const against = lists.some(({ isPinned }) => isPinned) ? ", held against its pin" : "";
    const place = `At ${placeOf(step, steps)}, "${plainTitle(step.title)}"${against}`;
    return [...text(shown.length > 0 ? `${place}:` : `${place}: nobody receives anything.`), ...lines("code", shown)];
  });
  return [...lines("bullets", steps.map(noted)), ...details];
}

/** The requests of these steps, and what came back: all of it, or in a scenario that differs only what does. */
function byteBlocks(result: ScenarioResult, steps: readonly StepResult[], { recordOf }: Source): Block[] {
  const wire = new Wire(result, recordOf(result));
  const isAboutADifference = steps.some(differs);
  const tables = steps.flatMap((step) => {
    const table = (what: string, bytes: Buffer, direction: Direction) => [
      `At ${placeOf(step, result.steps)}, ${what}`,
      ...layoutLines(wire.layoutOf(bytes, direction)),
      "",
    ];
    const sent = wire
      .requestsOf(step)
      .flatMap(({ who, name, bytes }) => (bytes ? table(`${who} sends ${name}`, bytes, "sent") : []));
    const received = listsOf(step).flatMap(({ who, expected, received }) =>
      alignLists(expected, received).flatMap(({ received: got, differs }) =>
        got?.bytes && (differs || !isAboutADifference)
          ? table(`${who} receives ${named(got).name}`, Buffer.from(got.bytes, "hex"), "received")
          : [],
      ),
    );
    return [...sent, ...received];
  });
  return section("Bytes", lines("code", tables.slice(0, -1)));
}

const serverBlocks = ({ run }: Source) =>
  section("Server", lines("bullets", [targetLineOf(run), ...installationOf(run), `Suite ${run.suiteVersion}`]));

export const correctionBlocks = ({ errata = [] }: Entry) =>
  errata.flatMap(({ where, says, should }) => [
    ...text(where),
    ...lines("bullets", [`It says: ${says}`, `It should say: ${should}`]),
  ]);

const errataBlocks = (entry: Entry) => section("Corrections to the document", correctionBlocks(entry));

/** The warning stands first, where it is seen before the text is pasted anywhere. */
const harmBlocks = (harms: readonly Partial<Harm>[]) => [
  ...text(harms.some(isExploit) ? EXPLOIT_WARNING : undefined),
  ...[...new Set(harms.map(harmSentenceOf))].flatMap(text),
];

const goneBlocks = (isWanted: (entry: Known) => boolean, { run, pinCommand }: Source) =>
  goneIn(entriesOf(run))
    .filter(isWanted)
    .flatMap((entry) =>
      section(
        goneTextOf(entry),
        text(`It did not occur in ${listed(entry.goneFrom)}. ${PIN_ADVICE}`),
        command(pinCommand),
      ),
    );

export function divergenceArticle(entry: Entry, source: Source): Block[] {
  const { id, kind, claims, reason } = entry;
  const { run, rerunOf } = source;
  const showing = showingOf(entry, run);
  const opening = [
    title([id, entry.title].filter(Boolean).join(": ")),
    ...harmBlocks([entry]),
    ...text(KIND_NAMES[kindOf(entry)]),
    ...section(kind === "document" ? "What the document claims" : "What should happen", claimLines(claims)),
    ...section("What happens", text(reason)),
    ...section("Place in the source", text(entry.source)),
    ...errataBlocks(entry),
    ...goneBlocks((each) => each.id === id, source),
  ];
  if (!showing) {
    return [
      ...opening,
      ...section("Steps", text("No scenario of this run showed it as pinned.")),
      ...serverBlocks(source),
    ];
  }
  const { result, steps, detailed, others } = showing;
  return [
    ...opening,
    ...section(`Steps of ${labelOf(result)}`, stepBlocks(steps, detailed)),
    ...section(
      "Play it again",
      command(rerunOf(result)),
      text(others.length > 0 ? `It also shows in ${counted(others.length, "other scenario")}: ${listed(others)}.` : ""),
    ),
    ...serverBlocks(source),
    ...byteBlocks(result, detailed, source),
  ];
}

function playBlocks(result: ScenarioResult, source: Source): Block[] {
  const { steps, divergences, reason, retries, notes } = result;
  const differing = withTheirMoves(steps.filter(differs), steps);
  const moves = steps.filter(({ kind }) => kind === "step" || kind === "question");
  const detailed = steps.filter((step) => differing.includes(step) || moves.includes(step));
  const known = source.run.divergences.filter(({ id }) => divergences.includes(id));
  const remarks = [reason ?? [], retries.map((why) => `Tried again: ${why}`), notes].flat();
  return [
    ...section("Remarks", ...remarks.map(text)),
    ...section(`Steps of ${labelOf(result)}`, stepBlocks(steps, detailed)),
    ...known.flatMap((entry) =>
      section(
        `Known divergence ${entry.id}: ${entry.title}`,
        text(entry.reason),
        text(entry.source && `Place in the source: ${entry.source}`),
      ),
    ),
    ...goneBlocks(({ goneFrom }) => goneFrom.includes(result.id), source),
    ...section("Play it again", command(source.rerunOf(result))),
    ...serverBlocks(source),
    ...byteBlocks(result, differing.length > 0 ? differing : moves, source),
  ];
}

const harmsIn = (result: ScenarioResult, { run }: Source): Partial<Harm>[] => [
  ...newCausesOf([result]),
  ...run.divergences.filter(({ id }) => result.divergences.includes(id)),
];

export function scenarioArticle(result: ScenarioResult, source: Source): Block[] {
  const [worst] = newCausesOf([result]);
  return [
    title(`${labelOf(result)}: ${verdictNameOf(result)}`),
    ...harmBlocks(harmsIn(result, source)),
    ...text(worst?.title),
    ...section("What should happen", claimLines(result.claims)),
    ...playBlocks(result, source),
  ];
}

export function claimArticle(id: string, source: Source): Block[] {
  const claim = claimById(id);
  const { standing, scenarios, divergences } = claimResultOf(source.run, id);
  const played = scenarios.filter(({ steps }) => steps.length > 0);
  const telling = [
    played.filter(({ verdict }) => verdict === "new-divergence"),
    played.filter((result) => divergences.some((entry) => result.divergences.includes(entry.id))),
    played,
  ].find((results) => results.length > 0);
  const example = shortestOf(telling ?? [], ({ steps }) => steps.length);
  return [
    title(`${id}: ${standing ?? (claim?.invisible ? "invisible" : "not selected")}`),
    ...harmBlocks(example ? harmsIn(example, source) : []),
    ...section(
      "The claim",
      text(claim?.text ?? "It is not in the suite's catalogue."),
      text(claim && `${claim.origin === "document" ? "Research document" : "Observed"}: ${claim.place}`),
      text(claim?.invisible && `No scenario tests it, since ${claim.invisible}.`),
      text(standing === "in doubt" ? IN_DOUBT : undefined),
    ),
    ...divergences.flatMap(errataBlocks),
    ...section(
      "Scenarios that test it",
      lines(
        "bullets",
        scenarios.map((result) => `${result.id}: ${verdictNameOf(result)}`),
      ),
    ),
    ...(example ? playBlocks(example, source) : []),
  ];
}

import { existsSync, realpathSync } from "node:fs";
import { ExitCode } from "../assert/exit-code.js";
import type { Finding } from "../assert/judge/findings.js";
import { titleOf } from "../assert/judge/titles.js";
import { pinRun } from "../assert/pinning/pin-run.js";
import { Pinning, type PinOptions } from "../assert/pinning/pinning.js";
import { writePins } from "../assert/pinning/write-pins.js";
import { countLineIn } from "../assert/pins/check.js";
import { DIVERGENCES_FORMAT, parseDivergences } from "../assert/pins/divergences.js";
import { NO_PINS } from "../assert/pins/pins.js";
import { BUNDLED_DIVERGENCES, Bundle, isBundledFile, OWN_DIVERGENCES } from "../engine/divergence-files.js";
import { messageOf, UserError } from "../errors.js";
import { readText, SizeLimit, writeWhole } from "../files.js";
import { labelOf, type Run, WHOLE_RUN } from "../record/run.js";
import { SavedRun } from "../record/saved-run.js";
import { commandLine } from "../report/facts/commands.js";
import { safeLines } from "../report/text/terminal.js";
import { SCENARIOS } from "../scenarios/index.js";
import { BUNDLED_NAME, BUNDLED_RECORDING } from "../targets/recording-target.js";
import { say } from "./console.js";
import { select } from "./selection.js";

const NEW_FILE = `# What this server does differently from stock ACE. The suite's bundled pins apply as well.
# "ace-trade pin RUN" edits this file, and a run refuses an entry that has no reason.

format: ${DIVERGENCES_FORMAT}
`;

interface PinFlags {
  divergences?: string;
  accept?: string[];
}

function checkAccepted(accept: readonly string[], { scenarios, divergences }: Run, path: string): void {
  const ids = new Set([WHOLE_RUN, ...scenarios.map(labelOf), ...divergences.map(({ id }) => id)]);
  const unknown = accept.find((id) => !ids.has(id));
  if (unknown === undefined) return;
  throw new UserError(`${path} has no finding "${unknown}". Without --accept, pin gives the command for each one.`);
}

function refusal(finding: Finding, path: string, { divergences }: PinFlags): string {
  const others = new Set(finding.places.map(({ result }) => result.id)).size - 1;
  const command = commandLine(
    "pin",
    path,
    ...(divergences ? ["--divergences", divergences] : []),
    "--accept",
    finding.id,
  );
  const where = others > 0 ? `${finding.id} and ${others} more` : finding.id;
  return `left red ${where} (${finding.effect}): ${titleOf(finding)}\n         to accept it: ${command}`;
}

function save(target: string, text: string, source: string): void {
  try {
    writeWhole(target, text.replaceAll("\n", source.includes("\r\n") ? "\r\n" : "\n"), { fsync: true });
  } catch (error) {
    throw new UserError(`${target} could not be written, and is as it was: ${messageOf(error)}`);
  }
}

export function pinCommand(path: string, flags: PinFlags): number {
  const { divergences: target = OWN_DIVERGENCES, accept = [] } = flags;
  const run = SavedRun.open(path).whole();
  checkAccepted(accept, run, path);
  const isNew = !existsSync(target);
  const source = isNew ? NEW_FILE : readText(target, SizeLimit.divergences);
  const file = parseDivergences(source, target);
  const bundle = new Bundle(SCENARIOS, isBundledFile(target) ? null : BUNDLED_DIVERGENCES);
  const own = bundle.contentsOf(file);
  const ids = new Set(select(SCENARIOS, [], {}, NO_PINS).map(({ id }) => id));
  const options: PinOptions = {
    bundled: bundle.contents,
    pinsWith: (contents) => bundle.pinsWith(undefined, contents),
    accept,
    suite: () => bundle.recorded((id) => ids.has(id)),
  };
  // A file is left as it is, in whatever format, for as long as it describes the run.
  const asItIs = new Pinning(run, own, { ...options, pinsWith: () => bundle.pinsWith(file, own) });
  const { isGreen } = asItIs;
  if (!isGreen && (run.target.name === BUNDLED_NAME || realpathSync(path) === realpathSync(BUNDLED_RECORDING))) {
    say(safeLines(`${target} is left as it is, since the bundled recording says nothing about your server.`));
    return ExitCode.AsExpected;
  }
  const isSettled = isGreen && !own.divergences.some(({ changes }) => changes.some(countLineIn));
  const { contents, report, refused, isChanged, isRed } = isSettled
    ? { contents: own, report: [], refused: [], isChanged: false, isRed: false }
    : pinRun(run, own, options);
  const { text, dropped } = isChanged || isNew ? writePins(file, contents) : { text: undefined, dropped: [] };
  if (text !== undefined) save(target, text, source);

  const lines = [
    ...report,
    ...(dropped.length > 0 ? ["These words went with what was removed:", ...dropped.map((words) => `  ${words}`)] : []),
    ...refused.map((finding) => refusal(finding, path, flags)),
    contents.divergences.some(({ reason }) => reason === "")
      ? `Write a reason for each new entry in ${target}. A run refuses the file until then.`
      : isRed
        ? `${target} does not describe all of this run, which stays red.`
        : `${target} ${isChanged ? "now" : "already"} describes this run.`,
  ];
  say(safeLines(lines.join("\n")));
  return ExitCode.AsExpected;
}

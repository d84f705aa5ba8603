import { existsSync } from "node:fs";
import { ExitCode } from "../assert/exit-code.js";
import { DIVERGENCES_FORMAT, parseDivergences } from "../assert/pins/divergences.js";
import { upgraded } from "../assert/pins/older.js";
import { pinRun } from "../assert/pins/pin-run.js";
import { writePins } from "../assert/pins/write-pins.js";
import { BUNDLED_DIVERGENCES, isBundledFile, OWN_DIVERGENCES, openDivergences } from "../engine/divergence-files.js";
import { messageOf, UserError } from "../errors.js";
import { readText, SizeLimit, writeWhole } from "../files.js";
import { SavedRun } from "../record/saved-run.js";
import { safeLines } from "../report/terminal.js";
import { say } from "./console.js";

const NEW_FILE = `# What this server does differently from stock ACE. The suite's bundled pins apply as well.
# "ace-trade pin RUN" edits this file, and a run refuses an entry that has no reason.

format: ${DIVERGENCES_FORMAT}
`;

export function pinCommand(path: string, { divergences: target = OWN_DIVERGENCES }: { divergences?: string }): number {
  const run = SavedRun.open(path).whole();
  const isNew = !existsSync(target);
  const source = isNew ? NEW_FILE : readText(target, SizeLimit.divergences);
  const file = parseDivergences(source.replaceAll("\r\n", "\n"), target);
  const bundled = isBundledFile(target)
    ? { absent: [], divergences: [] }
    : upgraded(openDivergences(BUNDLED_DIVERGENCES));
  const { contents, report } = pinRun(bundled, upgraded(file), run);
  const text = writePins(file, contents).replaceAll("\n", source.includes("\r\n") ? "\r\n" : "\n");
  try {
    if (report.length > 0 || isNew) writeWhole(target, text, { fsync: true });
  } catch (error) {
    throw new UserError(`${target} could not be written, and is as it was: ${messageOf(error)}`);
  }
  const ending = contents.divergences.some(({ reason }) => reason === "")
    ? `Write a reason for each new entry in ${target}. A run refuses the file until then.`
    : `${target} ${report.length > 0 ? "now" : "already"} describes this run.`;
  say(safeLines([...report, ending].join("\n")));
  return ExitCode.AsExpected;
}

import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, extname } from "node:path";
import { BUNDLED_DIVERGENCES } from "../engine/divergence-files.js";
import { playSuite } from "../engine/suite.js";
import { messageOf, UserError } from "../errors.js";
import { MEGABYTE, writeWhole } from "../files.js";
import type { Effect } from "../record/harm.js";
import type { Run } from "../record/run.js";
import { newRunFolder } from "../record/run-folder.js";
import { SavedRun } from "../record/saved-run.js";
import { compareRuns, exitCodeOfDiff } from "../report/diff/compare.js";
import { DIFF_FORMATS, isADiff } from "../report/diff/formats.js";
import { plain } from "../report/text/terminal.js";
import { writeReports } from "../report/write-reports.js";
import { checkBuild } from "../sandbox/build.js";
import type { Scenario } from "../script/scenario.js";
import { interruption, warn } from "./console.js";
import { RUNS_FOLDER, rerunFlagsOf } from "./run.js";
import { expectationsFor, loadScenarios, type SelectionFlags, select } from "./selection.js";
import { buildChoice, checkChoice, type TargetFlags } from "./target-choice.js";

type Format = keyof typeof DIFF_FORMATS;
const FORMAT_BY_EXTENSION: Record<string, Format> = { ".md": "markdown", ".html": "html", ".json": "json" };

const LARGEST_DIFF = 256 * MEGABYTE;

export interface DiffFlags extends TargetFlags, SelectionFlags {
  format?: Format;
  out?: string;
  failOn?: Effect;
  scenarios?: string;
  concurrency?: number;
}

/** Both sides are checked before either is played. */
function sideAt(
  path: string,
  all: readonly Scenario[],
  flags: DiffFlags,
): (signal: AbortSignal) => Promise<{ run: Run; path: string }> {
  if (!existsSync(path)) throw new UserError(`${path} does not exist.`);
  if (SavedRun.isAt(path)) {
    const run = SavedRun.open(path).whole();
    return async () => ({ run, path });
  }
  try {
    checkBuild(path);
  } catch (error) {
    throw new UserError(`${path} holds no run.json, so it is not a run. ${messageOf(error)}`);
  }
  const choice = buildChoice(path, flags);
  checkChoice(choice);
  return async (signal) => {
    signal.throwIfAborted();
    const expectations = expectationsFor(all, BUNDLED_DIVERGENCES);
    const { concurrency } = flags;
    const out = newRunFolder(RUNS_FOLDER);
    warn(`Testing ${path}, into ${out}`);
    const folder = await playSuite({
      choice,
      scenarios: select(all, [], flags, expectations.pins),
      ...expectations,
      out,
      signal,
      concurrency,
      rerunFlags: rerunFlagsOf(choice, flags),
    });
    writeReports(folder, expectations.pins);
    return folder;
  };
}

function checkOut(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (
    !stats ||
    (stats.isFile() && (stats.size === 0 || (stats.size < LARGEST_DIFF && isADiff(readFileSync(path, "utf8")))))
  )
    return;
  throw new UserError(
    `${path} is left alone, since it is not an earlier diff. Move it, or choose another name for --out.`,
  );
}

export async function diffCommand(before: string, after: string, flags: DiffFlags): Promise<number> {
  const { out, failOn } = flags;
  if (out) checkOut(out);
  const all = await loadScenarios(flags.scenarios);
  const [playBefore, playAfter] = [sideAt(before, all, flags), sideAt(after, all, flags)];
  const signal = interruption();
  const [old, fresh] = [await playBefore(signal), await playAfter(signal)];
  const diff = compareRuns(old.run, fresh.run, { before: old.path, after: fresh.path });
  const format = flags.format ?? FORMAT_BY_EXTENSION[extname(out ?? "")] ?? "text";
  process.stdout.write(DIFF_FORMATS[out ? "text" : format](diff));
  if (out) {
    // Two builds take minutes, in which the file may have come to be.
    checkOut(out);
    mkdirSync(dirname(out), { recursive: true });
    writeWhole(out, DIFF_FORMATS[format](diff, { paint: plain, folder: dirname(out) }));
  }
  return exitCodeOfDiff(diff, failOn);
}

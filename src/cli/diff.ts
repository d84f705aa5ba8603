import { existsSync, mkdirSync } from "node:fs";
import { dirname, extname } from "node:path";
import { BUNDLED_DIVERGENCES } from "../engine/divergence-files.js";
import { playSuite } from "../engine/suite.js";
import { messageOf, UserError } from "../errors.js";
import { writeWhole } from "../files.js";
import type { Run } from "../record/run.js";
import { newRunFolder } from "../record/run-folder.js";
import { SavedRun } from "../record/saved-run.js";
import { compareRuns, exitCodeOfDiff } from "../report/diff.js";
import { DIFF_FORMATS } from "../report/diff-output.js";
import { plain } from "../report/terminal.js";
import { writeReports } from "../report/write-reports.js";
import { checkBuild } from "../sandbox/build.js";
import type { Scenario } from "../script/scenario.js";
import { interruption, warn } from "./console.js";
import { RUNS_FOLDER } from "./run.js";
import { expectationsFor, loadScenarios, type SelectionFlags, select } from "./selection.js";
import { buildChoice, checkChoice, type TargetFlags } from "./target-choice.js";

type Format = keyof typeof DIFF_FORMATS;
const FORMAT_BY_EXTENSION: Record<string, Format> = { ".md": "markdown", ".html": "html", ".json": "json" };

export interface DiffFlags extends TargetFlags, SelectionFlags {
  format?: Format;
  out?: string;
  scenarios?: string;
  concurrency?: number;
}

/** Both sides are checked before either is played. */
function sideAt(path: string, all: readonly Scenario[], flags: DiffFlags): (signal: AbortSignal) => Promise<Run> {
  if (!existsSync(path)) throw new UserError(`${path} does not exist.`);
  if (SavedRun.isAt(path)) {
    const run = SavedRun.open(path).whole();
    return async () => run;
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
      scenarios: select(all, [], flags),
      ...expectations,
      out,
      signal,
      concurrency,
    });
    writeReports(folder);
    return folder.run;
  };
}

export async function diffCommand(before: string, after: string, flags: DiffFlags): Promise<number> {
  const all = await loadScenarios(flags.scenarios);
  const [playBefore, playAfter] = [sideAt(before, all, flags), sideAt(after, all, flags)];
  const signal = interruption();
  const diff = compareRuns(await playBefore(signal), await playAfter(signal));
  const format = flags.format ?? FORMAT_BY_EXTENSION[extname(flags.out ?? "")] ?? "text";
  if (flags.out) {
    mkdirSync(dirname(flags.out), { recursive: true });
    writeWhole(flags.out, DIFF_FORMATS[format](diff, plain));
  }
  process.stdout.write(DIFF_FORMATS[flags.out ? "text" : format](diff));
  return exitCodeOfDiff(diff);
}

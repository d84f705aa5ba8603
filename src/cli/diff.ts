import { existsSync, mkdirSync } from "node:fs";
import { dirname, extname } from "node:path";
import { messageOf, UserError } from "../errors.js";
import { compareRuns, exitCodeOfDiff } from "../report/diff.js";
import { DIFF_FORMATS } from "../report/diff-output.js";
import type { Run } from "../report/run.js";
import { newRunFolder, writeWhole } from "../report/run-folder.js";
import { SavedRun } from "../report/saved-run.js";
import { plain } from "../report/terminal.js";
import { checkBuild } from "../sandbox/build.js";
import { aside, interruption } from "./console.js";
import { RUNS_FOLDER } from "./run.js";
import { divergencesIn, loadScenarios, type SelectionFlags, select } from "./selection.js";
import { playSuite } from "./suite.js";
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
function sideAt(path: string, flags: DiffFlags): (signal: AbortSignal) => Promise<Run> {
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
    const all = await loadScenarios();
    const divergences = divergencesIn();
    const out = newRunFolder(RUNS_FOLDER);
    aside(`Testing ${path}, into ${out}`);
    return playSuite({
      choice,
      scenarios: select(all, [], flags),
      divergences,
      out,
      signal,
      concurrency: flags.concurrency,
    });
  };
}

export async function diffCommand(before: string, after: string, flags: DiffFlags): Promise<number> {
  await loadScenarios(flags.scenarios);
  const [playBefore, playAfter] = [sideAt(before, flags), sideAt(after, flags)];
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

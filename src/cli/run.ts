import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { divergenceFileFor } from "../assert/divergences.js";
import { countOf, ExitCode, exitCodeOf } from "../assert/results.js";
import { UserError } from "../errors.js";
import { compareRuns, exitCodeOfDiff } from "../report/diff.js";
import { DIFF_FORMATS } from "../report/diff-output.js";
import { targetLineOf } from "../report/findings.js";
import { NOT_REACHED, type Run } from "../report/run.js";
import { newRunFolder, REPORT_FILE, writeWhole } from "../report/run-folder.js";
import { SavedRun } from "../report/saved-run.js";
import { painted, progressLine, safeLines, summaryText } from "../report/terminal.js";
import { aside, interruption, say, shellWord } from "./console.js";
import { divergencesIn, loadScenarios, type SelectionFlags, select } from "./selection.js";
import { playSuite } from "./suite.js";
import { checkChoice, chooseTarget, flagsOf, nameOf, type TargetFlags } from "./target-choice.js";

export const RUNS_FOLDER = "runs";

export interface RunFlags extends TargetFlags, SelectionFlags {
  out?: string;
  history?: string;
  concurrency?: number;
  repeat?: number;
  divergences?: string;
  scenarios?: string;
  quiet?: boolean;
}

const HOW_TO_AIM = `This was a recording. No server was tested. To test one:
  ace-trade run --build PATH            starts your ACE build in a sandbox
  ace-trade run --host HOST --port 9000 uses a running server, with the accounts in .env (see .env.example)`;

const present = <T>(values: Record<string, T | undefined>) =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const]));

/** The folders are named by time. One that is damaged is passed over like one that is incomplete. */
function lastCompleteRun(history: string): Run | undefined {
  for (const name of existsSync(history) ? readdirSync(history).sort().reverse() : []) {
    try {
      const saved = SavedRun.open(join(history, name));
      if (saved.run.complete && countOf(saved.run.scenarios, "not-run") === 0) return saved.whole();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return undefined;
}

function compareWith(last: Run | undefined, run: Run, out: string): number {
  if (!last) {
    say("There is no earlier complete run to compare with.");
    return ExitCode.AsExpected;
  }
  const diff = compareRuns(last, run);
  writeWhole(join(out, "diff.md"), DIFF_FORMATS.markdown(diff));
  writeWhole(join(out, "diff.html"), DIFF_FORMATS.html(diff));
  say(`\nCompared with the last complete run\n${DIFF_FORMATS.text(diff).trimEnd()}`);
  return exitCodeOfDiff(diff);
}

export async function runCommand(patterns: string[], flags: RunFlags): Promise<number> {
  const choice = chooseTarget(flags);
  const all = await loadScenarios(flags.scenarios);
  const scenarios = select(all, patterns, flags);
  const divergences = divergencesIn(divergenceFileFor(flags.divergences));
  checkChoice(choice);
  if (
    flags.out &&
    flags.recording &&
    existsSync(flags.out) &&
    realpathSync(flags.out) === realpathSync(flags.recording)
  ) {
    throw new UserError(`${flags.out} is the recording itself. Choose another folder for --out.`);
  }
  const last = flags.history === undefined ? undefined : lastCompleteRun(flags.history);
  const out = flags.out ?? newRunFolder(flags.history ?? RUNS_FOLDER);
  const again = present({ ...flagsOf(choice), divergences: flags.divergences, scenarios: flags.scenarios });
  const { quick, slow, repeat, concurrency } = flags;
  const accounts = choice.kind === "server" ? choice.accounts.map(({ account }) => account) : undefined;
  const more = {
    patterns,
    quick,
    slow,
    repeat,
    concurrency,
    accounts,
    divergences: resolve(divergenceFileFor(flags.divergences)),
  };

  if (!flags.quiet && choice.kind !== "recording")
    say(safeLines(`${choice.kind === "build" ? "Starting" : "Logging in to"} ${nameOf(choice)}`));
  const run = await playSuite({
    choice,
    scenarios,
    divergences,
    out,
    repeat,
    concurrency,
    settings: Object.fromEntries([...again, ...present(more)]),
    signal: interruption(),
    onResult: flags.quiet ? undefined : (...progress) => say(progressLine(...progress)),
  });
  if (run.problem && run.scenarios.every(({ reason }) => reason === NOT_REACHED)) {
    aside(run.problem);
    return ExitCode.CouldNotTell;
  }
  const words = [
    ...again.flatMap(([name, value]) => [`--${name}`, shellWord(String(value))]),
    ...(slow ? ["--slow"] : []),
  ];
  say(`\n${summaryText(run, (id) => ["ace-trade run", id, ...words].join(" "))}`);
  say(safeLines(`${targetLineOf(run)}\nReport: ${join(out, REPORT_FILE)}`));
  if (choice.kind === "recording") say(`\n${painted("yellow", HOW_TO_AIM)}`);
  const codes = [exitCodeOf(run), flags.history === undefined ? ExitCode.AsExpected : compareWith(last, run, out)];
  return codes.includes(ExitCode.Differs) ? ExitCode.Differs : Math.max(...codes);
}

import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { doubtsAbout, ExitCode, exitCodeOf } from "../assert/exit-code.js";
import { BUNDLED_DIVERGENCES } from "../engine/divergence-files.js";
import { baselineIn } from "../engine/history.js";
import { playSuite, type SuitePlan } from "../engine/suite.js";
import { UserError } from "../errors.js";
import { lockRunFolder, ReportFile } from "../record/earlier-run.js";
import { NOT_REACHED } from "../record/run.js";
import { newRunFolder } from "../record/run-folder.js";
import { compareRuns } from "../report/diff.js";
import { DIFF_FORMATS } from "../report/diff-output.js";
import { targetLineOf } from "../report/findings.js";
import { painted, progressLine, safeLines, summaryText } from "../report/terminal.js";
import { writeReports } from "../report/write-reports.js";
import { nameOf } from "../targets/open.js";
import { interruption, say, warn } from "./console.js";
import { expectationsFor, loadScenarios, type SelectionFlags, select, skipping } from "./selection.js";
import { checkChoice, chooseTarget, flagsOf, type TargetFlags } from "./target-choice.js";

export const RUNS_FOLDER = "runs";
/** What tells `git bisect run` to try another commit. */
export const BISECT_SKIP = 125;

export interface RunFlags extends TargetFlags, SelectionFlags {
  out?: string;
  history?: string;
  concurrency?: number;
  repeat?: number;
  divergences?: string;
  scenarios?: string;
  skip?: string[];
  strict?: boolean;
  quiet?: boolean;
}

const HOW_TO_AIM = `This was a recording. No server was tested. To test one:
  ace-trade run --build PATH            starts your ACE build in a sandbox
  ace-trade run --host HOST --port 9000 uses a running server, with the accounts in .env (see .env.example)`;

const present = <T>(values: Record<string, T | undefined>) =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const]));

/** Checks all that the user gave, and touches nothing. `layers` stands in for the environment and `.env`. */
export async function planOf(
  patterns: string[],
  flags: RunFlags,
  layers?: Parameters<typeof chooseTarget>[1],
): Promise<Omit<SuitePlan, "out" | "signal">> {
  const choice = chooseTarget(flags, layers);
  const all = await loadScenarios(flags.scenarios);
  const expectations = expectationsFor(all, flags.divergences);
  const { pins, file = BUNDLED_DIVERGENCES } = expectations;
  const scenarios = select(all, patterns, flags, pins);
  const skipReason = skipping(all, expectations, flags.skip);
  checkChoice(choice);
  const { quick, slow, repeat, concurrency, skip, strict } = flags;
  const again = present({ ...flagsOf(choice), divergences: flags.divergences, scenarios: flags.scenarios, slow });
  const rerunFlags = again.flatMap(([name, value]) =>
    [value].flat().flatMap((each) => (each === true ? [`--${name}`] : [`--${name}`, String(each)])),
  );
  const accounts = choice.kind === "server" ? choice.accounts.map(({ account }) => account) : undefined;
  const more = present({ patterns, quick, repeat, concurrency, skip, strict, accounts, divergences: resolve(file) });
  return {
    choice,
    scenarios,
    pins,
    skipReason,
    repeat,
    concurrency,
    rerunFlags,
    settings: Object.fromEntries([...again, ...more]),
  };
}

export async function runCommand(patterns: string[], flags: RunFlags): Promise<number> {
  const { history, recording, strict, quiet } = flags;
  const plan = await planOf(patterns, flags);
  const { choice } = plan;
  if (history !== undefined && choice.kind === "recording" && recording === undefined) {
    throw new UserError(
      "--history needs a target, and none is set. Pass --build or --host, or run it where your .env is.",
    );
  }
  if (flags.out && recording && existsSync(flags.out) && realpathSync(flags.out) === realpathSync(recording)) {
    throw new UserError(`${flags.out} is the recording itself. Choose another folder for --out.`);
  }
  const baseline =
    history === undefined
      ? undefined
      : baselineIn(
          history,
          plan.scenarios.map(({ id }) => id),
        );
  const out = flags.out ? await lockRunFolder(flags.out) : newRunFolder(history ?? RUNS_FOLDER);

  if (!quiet && choice.kind !== "recording")
    say(safeLines(`${choice.kind === "build" ? "Starting" : "Logging in to"} ${nameOf(choice)}`));
  const onResult: SuitePlan["onResult"] = quiet ? undefined : (...progress) => say(progressLine(...progress));
  const folder = await playSuite({ ...plan, out, signal: interruption(), onResult });
  const { run } = folder;
  const diff = baseline?.run && compareRuns(baseline.run, run);
  run.doubts = doubtsAbout(run, { strict, playedLastTime: baseline?.playedLastTime });
  run.history = diff?.answer;
  writeReports(folder, diff);
  if (folder.path !== out)
    warn(`No scenario was played, so the earlier run in ${out} is kept. This one is in ${folder.path}.`);
  const reachedNone = run.scenarios.every(({ reason, skip }) => reason === NOT_REACHED || skip === "asked");
  if (run.problem && reachedNone && run.findings.length === 0) {
    warn(run.problem);
    return ExitCode.CouldNotTell;
  }
  if (diff) say(`\nCompared with the last run to play each scenario\n${DIFF_FORMATS.text(diff).trimEnd()}`);
  else if (baseline) say("\nThere is no earlier run of these scenarios to compare with.");
  say(`\n${summaryText(run, folder.path)}`);
  say(safeLines(`${targetLineOf(run)}\nReport: ${join(folder.path, ReportFile.page)}`));
  if (choice.kind === "recording") say(`\n${painted("yellow", HOW_TO_AIM)}`);
  return exitCodeOf(run);
}

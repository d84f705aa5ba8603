import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { doubtsAbout, ExitCode, exitCodeOf } from "../assert/exit-code.js";
import { BUNDLED_DIVERGENCES } from "../engine/divergence-files.js";
import { baselineIn, firstSeenIn, keepLatest, runsIn } from "../engine/history.js";
import { playSuite, type SuitePlan } from "../engine/suite.js";
import { UserError } from "../errors.js";
import { lockRunFolder, ReportFile } from "../record/earlier-run.js";
import type { Effect } from "../record/harm.js";
import { NOT_REACHED } from "../record/run.js";
import { newRunFolder } from "../record/run-folder.js";
import { compareRuns, type Diff } from "../report/diff/compare.js";
import { DIFF_FORMATS } from "../report/diff/formats.js";
import { commandLine } from "../report/facts/commands.js";
import { progressLines, summaryText } from "../report/text/summary.js";
import { painted, safeLines } from "../report/text/terminal.js";
import { writeReports } from "../report/write-reports.js";
import { nameOf, type TargetChoice } from "../targets/open.js";
import { interruption, say, warn } from "./console.js";
import { expectationsFor, loadScenarios, type SelectionFlags, select, skipping } from "./selection.js";
import { checkChoice, chooseTarget, flagsOf, type TargetFlags } from "./target-choice.js";

export const RUNS_FOLDER = "runs";
/** What tells `git bisect run` to try another commit. */
export const BISECT_SKIP = 125;

export interface RunFlags extends TargetFlags, SelectionFlags {
  out?: string;
  history?: string;
  keep?: number;
  failOn?: Effect;
  public?: boolean;
  concurrency?: number;
  repeat?: number;
  divergences?: string;
  scenarios?: string;
  skip?: string[];
  strict?: boolean;
  quiet?: boolean;
}

const howToAim = () => `This was a recording. No server was tested. To start your ACE build in a sandbox and test it:
  ${commandLine("run", "--build", "PATH")}
To test a running server, with the accounts in .env (see .env.example):
  ${commandLine("run", "--host", "HOST", "--port", "9000")}`;

/** Progress goes beside the errors, so that the output begins with the answer. */
function showProgress(): SuitePlan["onResult"] {
  const lineFor = progressLines();
  return (...progress) => {
    const line = lineFor(...progress);
    if (line) process.stderr.write(`${process.stderr.isTTY ? line : stripVTControlCharacters(line)}\n`);
  };
}

function sinceLastRun(diff: Diff | undefined, hasHistory: boolean): string {
  if (diff) return `Compared with the last run to play each scenario\n${DIFF_FORMATS.text(diff).trimEnd()}`;
  return hasHistory ? "There is no earlier run of these scenarios to compare with." : "";
}

const present = <T>(values: Record<string, T | undefined>) =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const]));

const againOf = (choice: TargetChoice, { divergences, scenarios, slow }: RunFlags) =>
  present({ ...flagsOf(choice), divergences, scenarios, slow });

export const rerunFlagsOf = (choice: TargetChoice, flags: RunFlags) =>
  againOf(choice, flags).flatMap(([name, value]) =>
    [value].flat().flatMap((each) => (each === true ? [`--${name}`] : [`--${name}`, String(each)])),
  );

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
  if (flags.exhaustive && choice.kind !== "build" && flags.recording === undefined) {
    const why = choice.kind === "server" ? " On a running server it would make real money from nothing." : "";
    throw new UserError(`--exhaustive needs --build.${why}`);
  }
  checkChoice(choice);
  const { quick, repeat, concurrency, skip, strict, failOn } = flags;
  const again = againOf(choice, flags);
  const accounts = choice.kind === "server" ? choice.accounts.map(({ account }) => account) : undefined;
  const more = present({
    patterns,
    quick,
    exhaustive: flags.exhaustive,
    repeat,
    concurrency,
    skip,
    strict,
    failOn,
    public: flags.public,
    accounts,
    divergences: resolve(file),
  });
  return {
    choice,
    scenarios,
    pins,
    skipReason,
    repeat,
    concurrency,
    rerunFlags: rerunFlagsOf(choice, flags),
    settings: Object.fromEntries([...again, ...more]),
  };
}

export async function runCommand(patterns: string[], flags: RunFlags): Promise<number> {
  const { history, keep, recording, strict, quiet } = flags;
  const plan = await planOf(patterns, flags);
  const { choice, pins } = plan;
  if (keep !== undefined && history === undefined) throw new UserError("--keep needs --history, whose runs it counts.");
  if (history !== undefined && choice.kind === "recording" && recording === undefined) {
    throw new UserError(
      "--history needs a target, and none is set. Pass --build or --host, or run it where your .env is.",
    );
  }
  if (flags.out && recording && existsSync(flags.out) && realpathSync(flags.out) === realpathSync(recording)) {
    throw new UserError(`${flags.out} is the recording itself. Choose another folder for --out.`);
  }
  const earlier = history === undefined ? undefined : runsIn(history);
  const baseline =
    earlier &&
    baselineIn(
      earlier,
      plan.scenarios.map(({ id }) => id),
    );
  const out = flags.out ? await lockRunFolder(flags.out) : newRunFolder(history ?? RUNS_FOLDER);

  if (!quiet && choice.kind !== "recording")
    warn(`${choice.kind === "build" ? "Starting" : "Logging in to"} ${nameOf(choice)}`);
  const folder = await playSuite({
    ...plan,
    out,
    signal: interruption(),
    onResult: quiet ? undefined : showProgress(),
  });
  const { run, path } = folder;
  const compared = baseline?.run && compareRuns(baseline.run, run, { before: baseline.path, after: path });
  run.doubts = doubtsAbout(run, { strict, playedLastTime: baseline?.playedLastTime });
  run.history = compared?.answer;
  run.firstSeen = earlier && firstSeenIn(run, earlier);
  const { account, diff } = writeReports(folder, pins, compared);
  if (path !== out) warn(`No scenario was played, so the earlier run in ${out} is kept. This one is in ${path}.`);
  const reachedNone = run.scenarios.every(({ reason, skip }) => reason === NOT_REACHED || skip === "asked");
  if (run.problem && reachedNone && run.findings.length === 0) {
    warn(run.problem);
    return ExitCode.CouldNotTell;
  }
  if (!quiet) warn("");
  say(summaryText(run, account, path, sinceLastRun(diff, earlier !== undefined)));
  say(safeLines(`Report: ${join(path, ReportFile.page)}`));
  if (choice.kind === "recording") say(`\n${painted("yellow", safeLines(howToAim()))}`);
  // A run that broke off must not push out the ones that the next is compared with.
  const leftOver = history !== undefined && keep !== undefined && run.complete ? keepLatest(history, keep, path) : [];
  for (const each of leftOver) warn(`The run in ${each} is deleted. The folder stays, since it holds other files.`);
  return exitCodeOf(run);
}

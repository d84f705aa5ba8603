import { logStep, runFindings } from "../assert/judge/evidence.js";
import type { Pins } from "../assert/pins/pins.js";
import { judge, judgeFindings } from "../assert/pins/verdict.js";
import { messageOf } from "../errors.js";
import { SUITE_VERSION } from "../files.js";
import { Closing, type ScenarioResult, type StepResult } from "../record/results.js";
import { labelOf, NOT_REACHED, RUN_FORMAT, type Run, runFile, SERVER_LOG, WHOLE_RUN } from "../record/run.js";
import { RunFolder } from "../record/run-folder.js";
import type { LoggedError } from "../sandbox/log.js";
import { StartFailed } from "../sandbox/sandbox.js";
import type { Scenario } from "../script/scenario.js";
import { nameOf, openTarget, type TargetChoice } from "../targets/open.js";
import type { Target, Traces } from "../targets/target.js";
import { type Played, unplayed } from "./play.js";
import { type Job, runJobs } from "./runner.js";

export interface SuitePlan {
  choice: TargetChoice;
  scenarios: readonly Scenario[];
  pins: Pins;
  out: string;
  signal: AbortSignal;
  /** The user's reason for skipping a scenario. */
  skipReason?(scenario: Scenario): string | undefined;
  settings?: Run["settings"];
  rerunFlags?: string[];
  repeat?: number;
  concurrency?: number;
  onResult?(result: ScenarioResult, done: number, total: number): void;
}

const MOST_KEPT_WHOLE = 500;

/** Set-up says what it takes to set a pinned defect off, also in a case that did not show it this time. */
const isTelling = ({ kind, kills, adminChanges }: StepResult) => kind !== "set-up" || kills || adminChanges;

const jobsOf = (scenarios: readonly Scenario[], repeat = 1): Job[] =>
  Array.from({ length: repeat }, (_, index) => scenarios.map((scenario) => ({ scenario, round: index + 1 }))).flat();

interface Witness {
  label: string;
  traces: Traces;
  provoked?: string[];
}

/** Adds what the log shows to each scenario, and judges it again. */
async function addEvidence(target: Target, folder: RunFolder, witnesses: Witness[], pins: Pins): Promise<void> {
  const gathered = await target.gatherEvidence?.(witnesses.map(({ traces }) => traces));
  if (!gathered) return;
  for (const [index, { label, traces, provoked }] of witnesses.entries()) {
    const evidence = gathered.tied[index];
    if (!evidence) continue;
    const isLogPinned = pins.stepsIn.get(traces.id)?.some(({ title }) => title === Closing.log);
    if (evidence.logged.length === 0 && !isLogPinned) {
      folder.addCleanLog(label);
      continue;
    }
    const result = folder.resultOf(label);
    const { doubt: _, ...judged } = judge(
      { ...result, evidence, steps: [...result.steps, logStep(evidence, provoked)] },
      pins,
    );
    folder.add(judged);
  }
  const { untied, notes } = gathered;
  Object.assign(folder.run, {
    evidence: untied,
    findings: judgeFindings(runFindings(untied), pins, folder.run),
    notes,
  });
}

/** Opens the target, plays the scenarios and fills the run folder. What ends the run early becomes its `problem`. */
export async function playSuite(plan: SuitePlan): Promise<RunFolder> {
  const { choice, pins, signal, concurrency, repeat, skipReason } = plan;
  const startedAt = performance.now();
  // A recording opens at once, and may hold fewer scenarios. A server's start is part of the run, and may fail.
  const recording = choice.kind === "recording" ? await openTarget(choice) : undefined;
  const held = recording?.stored;
  const jobs = jobsOf(held ? plan.scenarios.filter(({ id }) => held.has(id)) : plan.scenarios, repeat);
  const run: Run = {
    ...runFile.parse({
      format: RUN_FORMAT,
      complete: false,
      suiteVersion: SUITE_VERSION,
      startedAt: new Date().toISOString(),
      ms: 0,
      target: { kind: choice.kind, name: nameOf(choice) },
      settings: plan.settings ?? {},
      rerunFlags: plan.rerunFlags,
      divergences: pins.entries,
      scenarios: [],
    }),
    scenarios: jobs.map(({ scenario, round }) => unplayed(scenario, round, { reason: NOT_REACHED })),
  };
  const folder = new RunFolder(plan.out, run);
  const witnesses: Witness[] = [];
  let done = 0;
  function onPlayed({ result, record, traces }: Played): void {
    // Thousands of cases would fill the disk. One that conforms keeps its counts, and cannot be replayed.
    const isBrief = record && result.case && result.verdict === "conforms" && jobs.length > MOST_KEPT_WHOLE;
    folder.add(
      isBrief ? { ...result, steps: result.steps.filter(isTelling) } : result,
      isBrief ? { ...record, steps: [], players: [] } : record,
    );
    if (traces) witnesses.push({ label: labelOf(result), traces, provoked: record?.provoked });
    plan.onResult?.(result, ++done, jobs.length);
  }
  const toPlay = jobs.filter(({ scenario, round }) => {
    const reason = skipReason?.(scenario);
    if (reason !== undefined) onPlayed({ result: unplayed(scenario, round, { reason, skip: "asked" }) });
    return reason === undefined;
  });
  const waiting = new Set(toPlay);
  const logs: string[] = [];
  const fatalErrors: LoggedError[] = [];
  /** True if ACE ended with an exception of its own. */
  async function playWhatWaits(): Promise<boolean> {
    let target = recording;
    witnesses.length = 0;
    try {
      target ??= await openTarget(choice, signal);
      run.target = target.info;
      const onBegun = (job: Job) => void waiting.delete(job);
      const problem = await runJobs(target, [...waiting], { pins, concurrency, signal, onBegun, onPlayed });
      run.problem ??= problem;
      if (problem === undefined) await addEvidence(target, folder, witnesses, pins);
    } catch (error) {
      run.problem ??= messageOf(error);
      if (error instanceof StartFailed) logs.push(error.log);
    }
    const fatal = target?.fatalError;
    if (fatal) fatalErrors.push(fatal);
    if (target?.readLog) logs.push(target.readLog());
    await target?.stop().catch((error) => {
      run.problem ??= messageOf(error);
    });
    run.leftBehind = target?.leftBehind?.slice();
    return fatal !== undefined;
  }
  // One scenario that crashes ACE must not cost all the others their verdicts, so a new sandbox plays what had not begun.
  let hasCrashed = await playWhatWaits();
  while (hasCrashed && waiting.size > 0 && !signal.aborted) hasCrashed = await playWhatWaits();
  run.findings.push(...judgeFindings(held?.get(WHOLE_RUN)?.().steps ?? [], pins));
  if (fatalErrors.length > 0) {
    const { logged = [], stored = [] } = run.evidence ?? {};
    const evidence = { logged: [...fatalErrors, ...logged], stored };
    run.findings = judgeFindings(run.evidence ? runFindings(evidence) : [logStep(evidence)], pins);
    run.evidence = evidence;
  }
  folder.close();
  run.complete = run.problem === undefined;
  run.ms = Math.round(performance.now() - startedAt);
  if (logs.length > 0) folder.write(SERVER_LOG, logs.join("\n"));
  folder.writeIndex();
  return folder;
}

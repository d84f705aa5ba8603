import { existsSync } from "node:fs";
import { z } from "zod";
import { type ScenarioResult, type ScenarioSummary, type StepResult, scenarioResult } from "../results.js";
import { RUN_FORMAT, type RunFile, runFile } from "../run.js";
import { countedAnew } from "./counts.js";
import { scenarioFile1 } from "./format-1.js";

// A run folder of any format comes out in today's shape. Its bots sent other bytes and its records have another shape,
// so an older one keeps its steps alone, and each scenario says which checks it lacks.

const formats = z.object({
  format: z.literal([1, 2, RUN_FORMAT], `this release reads formats 1 to ${RUN_FORMAT}`),
  /** A run of format 2 that played an older recording holds scenarios of format 1. */
  scenarios: z.array(z.object({ format: z.int().default(1) })),
});

/** The rows under `evidence` were judged by another rule, and the steps already say what they showed. */
const olderRunFile = runFile.omit({ format: true, evidence: true });

const TARGET_FLAGS = { build: "--build", server: "--host", recording: "--recording" };

/** Format 1 did not store them. It named the bundled recording in words. */
const rerunFlagsOf = ({ target: { kind, name } }: RunFile) =>
  kind === "recording" && !existsSync(name) ? [] : [TARGET_FLAGS[kind], name];

const lackingIn = (format = 1): ScenarioSummary["lacks"] => (format === 1 ? ["count", "set-up"] : ["count"]);

const withKill = (step: StepResult) => (step.title.startsWith("ACE is killed") ? { ...step, kills: true } : step);

const addedInRecord = z.object({
  steps: z.array(
    z.object({ ledger: z.object({ added: z.array(z.object({ kind: z.string(), units: z.int() })) }).optional() }),
  ),
});

/** Reads one of the run's files, and names it in any error. */
export type Reader = <T>(schema: z.ZodType<T>) => T;

export interface OpenedRun {
  run: RunFile;
  resultOf(summary: ScenarioSummary, scenarioFile: Reader, recordFile?: Reader): ScenarioResult;
}

export function openRun(read: Reader): OpenedRun {
  const { format, scenarios } = read(formats);
  const isOlder = format !== RUN_FORMAT;
  const run: RunFile = { ...read(isOlder ? olderRunFile : runFile), format: RUN_FORMAT };
  if (!isOlder) return { run, resultOf: (_, scenarioFile) => scenarioFile(scenarioResult) };
  for (const [index, summary] of run.scenarios.entries()) summary.lacks = lackingIn(scenarios[index]?.format);
  if (format === 1) run.rerunFlags = rerunFlagsOf(run);
  run.findings = run.findings.flatMap((step) => countedAnew(step, () => undefined));
  return {
    run,
    resultOf({ lacks }, scenarioFile, recordFile) {
      const result = scenarioFile(format === 1 ? scenarioFile1 : scenarioResult.omit({ evidence: true }));
      const added = () => recordFile?.(addedInRecord).steps.find(({ ledger }) => ledger)?.ledger?.added;
      return { ...result, lacks, steps: result.steps.map(withKill).flatMap((step) => countedAnew(step, added)) };
    },
  };
}

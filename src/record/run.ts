import { z } from "zod";
import { harm } from "./harm.js";
import { evidence } from "./record.js";
import { type ScenarioResult, type ScenarioSummary, scenarioResult, scenarioSummary, stepResult } from "./results.js";

export const RUN_FORMAT = 3;
export const RUN_FILE = "run.json";
export const SCENARIO_FILE = "scenario.json";
export const RECORD_FILE = "record.json";
export const SERVER_LOG = "server.log";

const targetInfo = z.object({
  kind: z.enum(["build", "server", "recording"]),
  /** The build's path, the server's address or the recording's path. */
  name: z.string().default(""),
  serverVersion: z.string().optional(),
  recordedAt: z.string().optional(),
  /** How long the sandbox took to start, and to start again after each kill. */
  startMs: z.number().optional(),
  restartMs: z.array(z.number()).optional(),
  mods: z.array(z.string()).optional(),
  properties: z.record(z.string(), z.string()).optional(),
  worldVersion: z.string().optional(),
  /** What the build's folder holds and the sandbox did not run. */
  leftOut: z.array(z.string()).optional(),
});
export type TargetInfo = z.infer<typeof targetInfo>;

/** One correction to the research document: its place there, what it says, and what it should say. */
export const erratum = z.strictObject({ where: z.string(), says: z.string(), should: z.string() });

export const runFile = z.object({
  format: z.literal(RUN_FORMAT),
  complete: z.boolean(),
  /** Why the run ended early. */
  problem: z.string().optional(),
  suiteVersion: z.string(),
  startedAt: z.string(),
  ms: z.number(),
  target: targetInfo,
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())])),
  /** The words after `ace-trade run SCENARIO` that play a scenario on this target again. */
  rerunFlags: z.array(z.string()).default([]),
  /** The entries of the divergence files that the run was judged with. */
  divergences: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      kind: z.string(),
      claims: z.array(z.string()),
      reason: z.string(),
      source: z.string(),
      errata: z.array(erratum).optional(),
      /** The scenarios of this run in which it is pinned step by step. */
      pinnedIn: z.array(z.string()).optional(),
      ...harm.partial().shape,
    }),
  ),
  /** What the log and the database hold that belongs to no scenario, and how that was judged. */
  evidence: evidence.optional(),
  findings: z.array(stepResult).default([]),
  /** Errors that the server logged before its world opened. */
  notes: z.array(z.string()).default([]),
  /** What stays on a running server, since the suite cannot prove it to be its own. */
  leftBehind: z.array(z.string()).optional(),
  /** Why the skips leave too little to tell by. */
  doubts: z.array(z.string()).default([]),
  /** How it compares with earlier runs, under `--history`. */
  history: z.enum(["same", "different", "could-not-tell"]).optional(),
  /** Under `--history`, the start of the earliest run to show each new difference. */
  firstSeen: z.array(z.object({ scenario: z.string(), edit: z.string(), at: z.string() })).optional(),
  scenarios: z.array(scenarioSummary),
});
export type RunFile = z.infer<typeof runFile>;

/** A run with the steps of its scenarios. Every report is a function of this. */
export interface Run extends RunFile {
  scenarios: ScenarioResult[];
}

export const NOT_REACHED = "The run ended before this scenario did.";

/** A scenario's id, with its round where it is repeated. */
export const labelOf = ({ id, round }: Pick<ScenarioSummary, "id" | "round">) => (round > 1 ? `${id}~${round}` : id);
export const folderOf = (scenario: ScenarioSummary) => `scenarios/${labelOf(scenario)}`;

/** Stands for the run itself where findings are listed by scenario. No scenario's id lacks a slash. */
export const WHOLE_RUN = "run";

/** The run's own findings in the shape of a scenario, for whatever lists, compares or pins steps. */
export function withOwnFindings({ scenarios, findings }: Run): ScenarioResult[] {
  if (findings.length === 0) return scenarios;
  const [missed, others] = [true, false].map((is) => findings.filter(({ outcome }) => (outcome === "stale") === is));
  const stale = missed?.flatMap(({ title, known }) => known.map((id) => ({ id, step: title })));
  const verdict = stale?.length || findings.some(({ outcome }) => outcome === "new") ? "new-divergence" : "conforms";
  const divergences = [...new Set(others?.flatMap(({ known }) => known))];
  const own = scenarioResult.parse({ id: WHOLE_RUN, claims: [], ms: 0, verdict, divergences, stale });
  return [...scenarios, { ...own, steps: findings }];
}

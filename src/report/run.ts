import { z } from "zod";
import { type ScenarioResult, type ScenarioSummary, scenarioSummary } from "../assert/results.js";

export const RUN_FORMAT = 1;
export const RUN_FILE = "run.json";

const targetInfo = z.object({
  kind: z.enum(["build", "server", "recording"]),
  /** The build's path, the server's address or the recording's path. */
  name: z.string().default(""),
  serverVersion: z.string().optional(),
  recordedAt: z.string().optional(),
  /** How long the sandbox took to start. */
  startMs: z.number().optional(),
});
export type TargetInfo = z.infer<typeof targetInfo>;

export const runFile = z.object({
  format: z.literal(RUN_FORMAT, `this release reads format ${RUN_FORMAT}`),
  complete: z.boolean(),
  /** Why the run ended early. */
  problem: z.string().optional(),
  suiteVersion: z.string(),
  startedAt: z.string(),
  ms: z.number(),
  target: targetInfo,
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())])),
  /** The entries of the divergence file that the run was judged with. */
  divergences: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      kind: z.string(),
      claims: z.array(z.string()),
      reason: z.string(),
      source: z.string(),
    }),
  ),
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

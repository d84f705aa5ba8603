import { z } from "zod";
import { listMatches } from "./notation.js";

/** From best to worst. */
export const VERDICTS = ["conforms", "known-divergence", "skipped", "not-run", "new-divergence"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const ExitCode = { AsExpected: 0, Differs: 1, CouldNotTell: 2 } as const;

const list = z.object({
  who: z.string(),
  /** `asked` holds answers to the suite's own questions, in place of messages. */
  queue: z.enum(["ui", "world", "asked"]),
  expected: z.array(z.string()).max(1000),
  received: z.array(z.string()).max(1000),
  /** For each received message, its `order` in the transcript and its bytes in hex. */
  raw: z.array(z.object({ order: z.int(), bytes: z.hex() })),
});
export type List = z.infer<typeof list>;

export const stepRecord = z.object({
  /** Unique within its scenario. */
  title: z.string(),
  /** What only sets the stage is recorded for `diff`, and expects nothing. */
  isJudged: z.boolean(),
  sent: z.array(z.object({ who: z.string(), requests: z.array(z.string()) })),
  lists: z.array(list),
  /** The id of the divergence that explains the step. */
  known: z.string().optional(),
});
export type StepRecord = z.infer<typeof stepRecord>;

export const scenarioSummary = z.object({
  id: z.string(),
  claims: z.array(z.string()),
  ms: z.number(),
  verdict: z.enum(VERDICTS),
  /** Counts from 1 with `--repeat`. */
  round: z.int().min(1).default(1),
  /** Why it was skipped or not run, or could not be played to its end. */
  reason: z.string().optional(),
  /** Why each earlier attempt did not count. */
  retries: z.array(z.string()).default([]),
  /** Faults of the server that are not about trading. */
  notes: z.array(z.string()).default([]),
  /** The ids of the known divergences that it showed. */
  divergences: z.array(z.string()).default([]),
  /** Pinned divergences that it no longer shows. */
  stale: z.array(z.object({ id: z.string(), step: z.string() })).default([]),
});
export type ScenarioSummary = z.infer<typeof scenarioSummary>;

export const scenarioResult = scenarioSummary.extend({
  steps: z.array(stepRecord).default([]),
  /** The first description of each class of item, which later ones are held against. */
  descriptions: z.array(z.string()).default([]),
});
export type ScenarioResult = z.infer<typeof scenarioResult>;

export const listName = ({ who, queue }: Pick<List, "who" | "queue">) => `${who} ${queue}`;

export const differingLists = ({ isJudged, lists }: StepRecord) =>
  isJudged ? lists.filter(({ expected, received }) => !listMatches(expected, received)) : [];

export const isNewDivergence = (step: StepRecord) => step.known === undefined && differingLists(step).length > 0;

export const worstOf = (verdicts: readonly Verdict[]) => VERDICTS.findLast((verdict) => verdicts.includes(verdict));

export const countOf = (results: readonly ScenarioSummary[], verdict: Verdict) =>
  results.filter((result) => result.verdict === verdict).length;

export function exitCodeOf({ scenarios, complete }: { scenarios: readonly ScenarioSummary[]; complete: boolean }) {
  if (countOf(scenarios, "new-divergence") > 0) return ExitCode.Differs;
  const isUnsure = !complete || countOf(scenarios, "not-run") > 0 || countOf(scenarios, "skipped") === scenarios.length;
  return isUnsure ? ExitCode.CouldNotTell : ExitCode.AsExpected;
}

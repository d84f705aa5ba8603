import { z } from "zod";
import { harm } from "./harm.js";
import { message } from "./message.js";
import { evidence, STEP_KINDS, sentRequests } from "./record.js";

// A record once it is judged. Reports, diffs and pins are drawn from this alone.

/** From best to worst. */
export const VERDICTS = ["conforms", "known-divergence", "skipped", "not-run", "new-divergence"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** By the user's wish, because this kind of target never plays it, for want of a weenie, or for any other cause. */
export const SKIP_KINDS = ["asked", "expected", "missing-weenie", "unexpected"] as const;
export type SkipKind = (typeof SKIP_KINDS)[number];

/** The titles of the steps that close a scenario, by the name of the list that holds their findings. */
export const Closing = {
  ledger: "no item or coin is lost or doubled",
  told: "the players were told what the server holds",
  database: "the database holds what the players were told",
  log: "the server logs no error",
} as const;

/** The checks that a stored scenario cannot have had. One that lacks any is judged from its steps, with no replay. */
export const LACKS = {
  count: "the closing count was not asked of the server afresh, so a doubling that it did not announce may be missed",
  "set-up": "the messages that came during set-up were not all checked",
} as const;

const heard = message.extend({
  /** Its place in the transcript, and its bytes in hex. An answer to a question has neither. */
  order: z.number().optional(),
  bytes: z.hex().optional(),
  /** The set-up rule that accounts for it, in place of an expectation. */
  rule: z.string().optional(),
});
export type Heard = z.infer<typeof heard>;

const MOST_MESSAGES = 5000;

const list = z.object({
  who: z.string(),
  /** `other` is any queue that ACE does not use for trading, and `asked` holds answers in place of messages. */
  queue: z.enum(["ui", "world", "other", "asked"]),
  expected: z.array(message).max(MOST_MESSAGES),
  received: z.array(heard).max(MOST_MESSAGES),
  /** The player left, or the move came late, so expected messages may be absent. */
  isPartial: z.boolean().optional(),
  /** How many broadcasts came as all zeros. */
  zeroed: z.int().optional(),
  /** What the divergence file expects in place of `expected`. */
  pinned: z.array(message).max(MOST_MESSAGES).optional(),
  /** It differs in a way that nothing explains. */
  isNew: z.boolean().optional(),
});
export type List = z.infer<typeof list>;

const breach = z.object({ item: z.string(), before: z.number(), after: z.number(), where: z.string() });
export type Breach = z.infer<typeof breach>;

export const stepResult = z.object({
  /** Unique within its scenario: a namesake is numbered, as in "bob accepts (2)". */
  title: z.string(),
  kind: z.enum(STEP_KINDS),
  /** The claims that it tests. With no list, it may test any of its scenario's. */
  claims: z.array(z.string()).optional(),
  sent: sentRequests,
  lists: z.array(list),
  /** The ledger's or the database's figures for each class that does not add up. */
  breaches: z.array(breach).optional(),
  /** The lines of the log behind its findings. */
  excerpts: z.array(z.string()).optional(),
  missed: z.string().optional(),
  late: z.string().optional(),
  blocks: z.boolean().optional(),
  /** The server is killed in it. */
  kills: z.boolean().optional(),
  /** The properties that an admin changes in it. */
  adminChanges: z.array(z.string()).optional(),
  /** Why a holder could not be counted. */
  unread: z.string().optional(),
  /** It was stored without what it should bring. */
  lacksExpectation: z.boolean().optional(),
  /** `stale`: as expected, although pinned. `unjudged`: an earlier step or bad timing took its meaning away. */
  outcome: z.enum(["agrees", "known", "new", "stale", "unjudged"]).default("unjudged"),
  /** The ids of the divergences that explain it. */
  known: z.array(z.string()).default([]),
  /** Its pin says that it may just as well go as expected. */
  sometimes: z.boolean().optional(),
});
export type StepResult = z.infer<typeof stepResult>;

export const scenarioSummary = z.object({
  id: z.string(),
  claims: z.array(z.string()),
  ms: z.number(),
  verdict: z.enum(VERDICTS),
  /** Counts from 1 with `--repeat`. */
  round: z.int().min(1).default(1),
  lacks: z.array(z.enum(["count", "set-up"])).optional(),
  /** Only for a case of the table of moves: the ids of its rows. */
  case: z.object({ moves: z.array(z.string()) }).optional(),
  /** Why it was skipped or not run, or could not be played to its end. */
  reason: z.string().optional(),
  skip: z.enum(SKIP_KINDS).optional(),
  /** The step whose outcome kept the rest from being played or judged. */
  blockedAt: z.string().optional(),
  /** Why each earlier attempt did not count. */
  retries: z.array(z.string()).default([]),
  /** Faults of the server that are not about trading. */
  notes: z.array(z.string()).default([]),
  /** The ids of the known divergences that it showed. */
  divergences: z.array(z.string()).default([]),
  /** Pinned divergences that it no longer shows. */
  stale: z.array(z.object({ id: z.string(), step: z.string() })).default([]),
  /** The divergences that it shows only sometimes, and did not show this time. */
  notThisTime: z.array(z.string()).optional(),
  /** The server's log names no error of it. That is known only after it was stored, so its files may not say so. */
  isLogClean: z.boolean().optional(),
  ...harm.partial().shape,
});
export type ScenarioSummary = z.infer<typeof scenarioSummary>;

export const scenarioResult = scenarioSummary.extend({
  steps: z.array(stepResult).default([]),
  /** The first description of each class of item, which later ones are held against. */
  descriptions: z.array(z.string()).default([]),
  /** Why the play stopped before the scenario's end. */
  ending: z.object({ reason: z.string(), skip: z.enum(SKIP_KINDS).optional() }).optional(),
  evidence: evidence.optional(),
});
export type ScenarioResult = z.infer<typeof scenarioResult>;

export function withCleanLog(result: ScenarioResult): ScenarioResult {
  const step: StepResult = { title: Closing.log, kind: "evidence", sent: [], lists: [], outcome: "agrees", known: [] };
  return { ...result, isLogClean: true, evidence: { logged: [], stored: [] }, steps: [...result.steps, step] };
}

export const listName = ({ who, queue }: Pick<List, "who" | "queue">) => `${who} ${queue}`;

/** The title without the number that tells namesakes apart. */
export const plainTitle = (title: string) => title.replace(/ \(\d+\)$/, "");

/** The messages of a list that its expectation has to match. */
export const judgedIn = ({ received }: Pick<List, "received">) => received.filter(({ rule }) => rule === undefined);

/** A scenario that a pinned move blocks is listed as skipped, but was played as far as that move. */
export const wasPlayed = ({ verdict, blockedAt }: ScenarioSummary) =>
  blockedAt !== undefined || (verdict !== "skipped" && verdict !== "not-run");

export const worstOf = (verdicts: readonly Verdict[]) => VERDICTS.findLast((verdict) => verdicts.includes(verdict));

export const countOf = (results: readonly ScenarioSummary[], verdict: Verdict) =>
  results.filter((result) => result.verdict === verdict).length;

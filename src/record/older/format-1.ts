import { z } from "zod";
import { parseMessage } from "../message.js";
import { sentRequests } from "../record.js";
import { Closing, type ScenarioResult, type StepResult, scenarioSummary } from "../results.js";

// Reads the scenario.json of run folder format 1, which holds messages as lines of the notation.

export const isStrayTitle = (title: string) => title.startsWith("no stray trade event while ");

/** Checks that have changed since format 1. One with no `expected` is gone, since it refused a safe outcome. */
const REWRITTEN: { scenario: string; step: string; expected?: { who: string; lines: string[] } }[] = [
  { scenario: "defect/item-lost-for-want-of-a-slot", step: "bob holds dagger" },
  {
    scenario: "offered-item/cannot-be-used",
    step: "alice uses nothing",
    expected: { who: "alice", lines: ["UseDone code=None(0x0)"] },
  },
];

export const rewritingOf = (scenario: string, step: string) =>
  REWRITTEN.find((each) => each.scenario === scenario && each.step === step);

const lines = z.array(z.string()).max(1000);
const storedStep = z.object({
  title: z.string(),
  isJudged: z.boolean(),
  sent: sentRequests,
  known: z.string().optional(),
  lists: z.array(
    z.object({
      who: z.string(),
      queue: z.enum(["ui", "world", "asked"]),
      expected: lines,
      received: lines,
      raw: z.array(z.object({ order: z.number(), bytes: z.hex() })),
    }),
  ),
});

function kindOf({ title, isJudged, lists }: z.infer<typeof storedStep>): StepResult["kind"] {
  if (!isJudged) return "given";
  if (title === Closing.ledger) return "ledger";
  if (isStrayTitle(title)) return "set-up";
  return lists.some(({ queue }) => queue === "asked") ? "question" : "step";
}

function migrated(scenario: string, step: z.infer<typeof storedStep>): StepResult {
  const { title, sent, isJudged, known } = step;
  const rewriting = rewritingOf(scenario, title);
  const lists: StepResult["lists"] = step.lists.map(({ who, queue, expected, received, raw }) => ({
    who,
    queue,
    expected: expected.map(parseMessage),
    received: received.map((line, index) => ({ ...parseMessage(line), ...raw[index] })),
  }));
  if (rewriting?.expected) {
    const { who } = rewriting.expected;
    const expected = rewriting.expected.lines.map(parseMessage);
    const list = lists.find((each) => each.who === who && each.queue === "ui");
    if (list) list.expected = expected;
    else lists.push({ who, queue: "ui", expected, received: [] });
  }
  const lacksExpectation = !isJudged || (rewriting && !rewriting.expected);
  return { title, kind: kindOf(step), sent, lists, lacksExpectation, outcome: "unjudged", known: known ? [known] : [] };
}

/** The steps come without outcomes. Judging them again gives those. */
export const scenarioFile1 = scenarioSummary
  .extend({ steps: z.array(storedStep).default([]), descriptions: z.array(z.string()).default([]) })
  .transform(({ steps, ...result }): ScenarioResult => {
    const { id, reason, verdict } = result;
    const ending =
      reason === undefined ? undefined : { reason, skip: verdict === "skipped" ? ("expected" as const) : undefined };
    return { ...result, ending, steps: steps.map((step) => migrated(id, step)) };
  });

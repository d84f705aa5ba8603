import { beforeAll, expect, test } from "vitest";
import { doubtsAbout, exitCodeOf } from "../src/assert/exit-code.js";
import { planOf } from "../src/cli/run.js";
import { playSuite } from "../src/engine/suite.js";
import { WHOLE_RUN, withOwnFindings } from "../src/record/run.js";
import { newCausesOf } from "../src/report/facts/causes.js";
import { remarksOf } from "../src/report/facts/wording.js";
import { causeText, plain } from "../src/report/text/terminal.js";
import { folderWith } from "./folders.js";

/** Plays the scenarios that vitest has selected as the command would, and makes a test of each verdict. */
export async function scenariosAsTests(settings?) {
  const plan = await planOf([], { slow: true }, settings);
  let run = null;

  // biome-ignore lint/correctness/noEmptyPattern: vitest reads the pattern to find the fixtures.
  beforeAll(async ({}, file) => {
    const selected = file.tasks.filter(({ mode }) => mode === "run").map(({ name }) => name);
    const scenarios = plan.scenarios.filter(({ id }) => selected.includes(id));
    ({ run } = await playSuite({ ...plan, scenarios, out: folderWith(), signal: new AbortController().signal }));
    run.doubts = doubtsAbout(run, {});
  });

  const why = (results) =>
    [
      ...newCausesOf(results).map((cause) => causeText(cause, plain)),
      ...remarksOf({ ...run, scenarios: results }).map(({ heading, text }) => `${heading}: ${text}`),
    ].join("\n");

  for (const { id } of plan.scenarios) {
    test(id, ({ skip }) => {
      const result = run.scenarios.find((each) => each.id === id);
      if (result.verdict === "skipped") skip(result.reason);
      expect(["conforms", "known-divergence"], why([result])).toContain(result.verdict);
    });
  }
  test("the run as a whole would exit 0", () => {
    expect(exitCodeOf(run), why(withOwnFindings(run).filter(({ id }) => id === WHOLE_RUN))).toBe(0);
  });
}

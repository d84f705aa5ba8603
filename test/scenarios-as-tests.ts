import { afterAll, expect, test } from "vitest";
import { divergenceFileFor, openDivergences } from "../src/assert/divergences.js";
import { chooseTarget, openTarget } from "../src/cli/target-choice.js";
import { play } from "../src/harness/play.js";
import { onScenario } from "../src/harness/scenario.js";
import { newCausesOf } from "../src/report/causes.js";
import { causeText, plain } from "../src/report/terminal.js";

// Makes a vitest test of each scenario. The target comes from the settings, and is the recording if there are none.

const { divergences } = openDivergences(divergenceFileFor());
let opening = null;

onScenario((scenario) => {
  test.concurrent(scenario.id, async ({ signal, skip }) => {
    opening ??= openTarget(chooseTarget({}));
    const { result } = await play(scenario, await opening, { divergences, signal });
    if (result.verdict === "skipped") skip(result.reason);
    const why = [
      ...newCausesOf([result]).map((cause) => causeText(cause, [result], plain)),
      ...result.stale.map(({ id }) => `${id} is pinned here, and did not occur.`),
      result.reason,
    ];
    expect(["conforms", "known-divergence"], why.join("\n")).toContain(result.verdict);
  });
});

afterAll(async () => (await opening)?.close());

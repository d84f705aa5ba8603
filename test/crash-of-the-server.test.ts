import { expect, test, vi } from "vitest";
import { ServerLost } from "../src/bot/link.js";
import { select } from "../src/cli/selection.js";
import { playSuite } from "../src/engine/suite.js";
import { openRecordingTarget } from "../src/targets/recording-target.js";
import { folderWith, pins, scenarios } from "./support.js";

const chosen = select(scenarios, ["decline/", "reset/"], {}, pins);
const culprit = chosen[1].id;
let fatalError = null;

// The recording stands in for the sandbox, and is lost when one scenario asks for its seats.
vi.mock("../src/targets/open.js", () => ({
  nameOf: () => "a build",
  async openTarget() {
    const target = await openRecordingTarget();
    const seat = target.seat.bind(target);
    target.seat = async (needs) => {
      if (needs.id !== culprit) return seat(needs);
      target.fatalError = fatalError;
      throw new ServerLost("ACE ended during the run.");
    };
    return target;
  },
}));

async function played() {
  const plan = { choice: { kind: "build" }, scenarios: chosen, pins, concurrency: 1, out: folderWith() };
  const { run } = await playSuite({ ...plan, signal: new AbortController().signal });
  return { ...run, notRun: run.scenarios.filter(({ verdict }) => verdict === "not-run").map(({ id }) => id) };
}

test("after an exception has ended ACE, what had not begun is played on a new one", async () => {
  fatalError = { exception: "NullReferenceException", place: "Player", text: "Unhandled exception." };
  const run = await played();
  expect(run).toMatchObject({ complete: false, problem: "ACE ended during the run.", notRun: [culprit] });
  expect(run.findings.map(({ outcome }) => outcome)).toEqual(["new", "agrees"]);
});

test("a server that is lost in any other way ends the run", async () => {
  fatalError = undefined;
  expect((await played()).notRun.length).toBeGreaterThan(1);
});

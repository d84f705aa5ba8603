import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { parseDivergences } from "../src/assert/pins/divergences.js";
import { judge } from "../src/assert/pins/verdict.js";
import { pinCommand } from "../src/cli/pin.js";
import { loadPins } from "../src/engine/divergence-files.js";
import { parseMessage } from "../src/record/message.js";
import { Closing, scenarioResult } from "../src/record/results.js";
import { folderOf, RUN_FORMAT } from "../src/record/run.js";
import { folderWith } from "./folders.js";

// Judged steps written out by hand, for the tests of pins. No bytes stand behind them.

export const step = (title, expected, received = expected, more = {}) => ({
  title,
  kind: "step",
  sent: [{ who: "alice", requests: ["Give"] }],
  lists: [{ who: "alice", queue: "ui", expected: expected.map(parseMessage), received: received.map(parseMessage) }],
  ...more,
});

export const closing = (who, ...lines) => ({
  title: Closing[who],
  kind: who === "ledger" || who === "told" ? "ledger" : "evidence",
  sent: [],
  lists: lines.length > 0 ? [{ who, queue: "asked", expected: [], received: lines.map(parseMessage) }] : [],
});

export const played = (id, steps, more = {}) =>
  scenarioResult.parse({ id, claims: [], ms: 0, verdict: "conforms", steps, ...more });

export const pinsIn = (text) => loadPins(parseDivergences(text, "fork.yaml"), []);
export const judgedWith = (text, result) => judge(result, pinsIn(text));

/** A run folder, of a build unless `more` says otherwise. */
export function storedRun(scenarios, more = {}) {
  const path = folderWith();
  for (const result of scenarios) {
    mkdirSync(join(path, folderOf(result)), { recursive: true });
    writeFileSync(join(path, folderOf(result), "scenario.json"), JSON.stringify(result));
  }
  const run = { format: RUN_FORMAT, complete: true, suiteVersion: "", startedAt: "", ms: 0, divergences: [] };
  const settings = { patterns: ["some"] };
  writeFileSync(
    join(path, "run.json"),
    JSON.stringify({ ...run, target: { kind: "build" }, settings, scenarios, ...more }),
  );
  return path;
}

/** Runs `pin` on a file with this text, and gives what it said and what the file then holds. */
export function pinned(run, text, ...accept) {
  const file = join(folderWith(text === undefined ? {} : { "fork.yaml": text }), "fork.yaml");
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  try {
    pinCommand(run, { divergences: file, accept });
    return {
      said: write.mock.calls.map(([line]) => line).join(""),
      text: existsSync(file) && readFileSync(file, "utf8"),
    };
  } finally {
    write.mockRestore();
  }
}

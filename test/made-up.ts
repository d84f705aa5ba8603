import { NO_PINS } from "../src/assert/pins/pins.js";
import { judge } from "../src/assert/pins/verdict.js";
import { parseMessage } from "../src/record/message.js";
import { Closing, scenarioResult } from "../src/record/results.js";
import { RUN_FORMAT, runFile } from "../src/record/run.js";

// Judged results, written in the notation, for what no real server can be made to do on demand.

const list = (who, queue, expected, received) => ({
  who,
  queue,
  expected: expected.map(parseMessage),
  received: received.map(parseMessage),
});

export const move = (request, expected, received = expected, more = {}) => ({
  title: `alice sends ${request}`,
  kind: "step",
  sent: [{ who: "alice", requests: [request] }],
  lists: [list("alice", "ui", expected, received)],
  ...more,
});

const closing =
  (who, kind) =>
  (...lines) => ({
    title: Closing[who],
    kind,
    sent: [],
    lists: lines.length > 0 ? [list(who, "asked", [], lines)] : [],
  });
export const [ledger, told, log] = [closing("ledger", "ledger"), closing("told", "ledger"), closing("log", "evidence")];

export const played = (id, steps, more = {}, pins = NO_PINS) =>
  judge(scenarioResult.parse({ id, claims: [], ms: 1, verdict: "conforms", steps, ...more }), pins);

export const runWith = (scenarios, more = {}) => ({
  ...runFile.parse({
    format: RUN_FORMAT,
    complete: true,
    suiteVersion: "1",
    startedAt: "2026-01-01T03:00:00.000Z",
    ms: 1,
    target: { kind: "build", name: "ace", serverVersion: "1.2.3" },
    rerunFlags: ["--build", "ace"],
    settings: {},
    divergences: [],
    scenarios: [],
    ...more,
  }),
  scenarios,
});

export const MOVED = "ContainId item=dagger container=bob slot=0 kind=Item(0x0)";
export const REFUSED = "SaveFailed item=dagger reason=Attuned(0x426)";
export const said = (text) => `Transient text="${text}"`;

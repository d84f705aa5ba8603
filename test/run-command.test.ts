import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { select } from "../src/cli/selection.js";
import { playSuite } from "../src/engine/suite.js";
import { packageFile, SUITE_VERSION } from "../src/files.js";
import { SavedRun } from "../src/record/saved-run.js";
import { writeReports } from "../src/report/write-reports.js";
import { alteredRecording, cli, folderWith, pins, rewording, runOf, scenarios, without } from "./support.js";

const runFile = (out) => JSON.parse(readFileSync(join(out, "run.json"), "utf8"));
const idsOf = (...args) => runFile(runOf(undefined, ...args).out).scenarios.map(({ id }) => id);

test("with no target, it plays the recording, says so, and fills a run folder", () => {
  const { status, stdout, cwd } = cli(["run"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/This was a recording.*--build PATH.*--host HOST/s);
  expect(stdout).toMatch(/Known: where the document is wrong\n {2}D1.*Known: suspected server defects\n {2}B1/s);
  const out = join(cwd, "runs", readdirSync(join(cwd, "runs"))[0]);
  expect(readdirSync(out).sort()).toEqual(["junit.xml", "report.html", "run.json", "scenarios", "summary.md"]);
  expect(runFile(out)).toMatchObject({
    format: 2,
    complete: true,
    suiteVersion: SUITE_VERSION,
    target: { kind: "recording" },
  });
  expect(runOf(out, "crash/*", "B7").status).toBe(0);
});

test("an altered recording exits 1, with the field marked and one failure for one cause", () => {
  const { status, stdout } = runOf(alteredRecording(/^decline/, rewording("No deal")), "decline/*");
  expect(status).toBe(1);
  expect(stdout.match(/^NEW DIVERGENCE/gm)).toHaveLength(1);
  expect(stdout).toContain(`
         expected  Transient text="Trade confirmation failed..."
         received  Transient text="No deal"
                             ^^^^^^^^^^^^^^`);
  expect(stdout).toMatch(/also in 3 other scenarios.*\nrerun: ace-trade run decline\/keeps-the-offer --recording /);
});

test("a scenario that cannot run exits 2, and a divergence wins over it", () => {
  const noDagger = without(({ name }) => name === "CreateObject");
  const alter = (transcript, _, id) => (id.includes("keeps") ? noDagger : rewording("No deal"))(transcript);
  const path = alteredRecording(/^decline/, alter);
  expect(runOf(path, "decline/keeps").status).toBe(2);
  expect(runOf(path, "decline/*").status).toBe(1);
});

test("patterns match scenario ids and claim ids, and --quick and --slow go by timers", () => {
  expect(idsOf("QUIRK.1")).toEqual(["open/registers-both"]);
  expect(idsOf("gift/*ed")).toEqual(["gift/accepted", "gift/refused"]);
  const within = (seconds) => scenarios.filter(({ waits }) => waits <= seconds).map(({ id }) => id);
  const selected = (flags) => select(scenarios, [], flags).map(({ id }) => id);
  expect(within(3)).toEqual(expect.arrayContaining(selected({ quick: true })));
  expect(selected({ slow: true })).toEqual(within(Infinity));
  expect(idsOf("leaving/*", "--quick")).toEqual(["leaving/disconnect", "leaving/recall", "leaving/death"]);
  expect(idsOf("B3")).toEqual(["defect/item-lost-for-want-of-a-slot"]);
  expect(idsOf("gift/accepted", "--repeat", "3")).toHaveLength(3);
});

test.each([
  [["run", "nonesuch"], /matches no scenario or claim/],
  [["run", "never-expires"], /Add --slow/],
  [["run", "--concurrency", "0"], /whole number from 1/],
  [["run", "--build", ""], /It is empty/],
  [["run", "--build", "missing"], /missing does not exist/],
  [["run", "--build", "."], /ACE\.Server\.dll/],
  [["run", "--build", ".", "--host", "127.0.0.1"], /Choose one target/],
  [["run", "--host", "127.0.0.1"], /BOT_1_ACCOUNT is not set/],
  [["run", "--recording", "."], /holds no run\.json/],
  [["run", "--colour"], /unknown option/],
  [["explore"], /needs a real server/],
  [["serve"], /Pass --build/],
])("%j exits 2 with its cause, and leaves nothing", (args, cause) => {
  const { status, stderr, cwd } = cli(args);
  expect({ status, stderr, left: readdirSync(cwd) }).toEqual({
    status: 2,
    stderr: expect.stringMatching(cause),
    left: [],
  });
});

describe("the run folder", () => {
  test("one that is not a run is left alone", () => {
    const out = folderWith({ "summary.md": "mine" });
    expect(cli(["run", "--out", out])).toMatchObject({ status: 2, stderr: expect.stringContaining("left alone") });
    expect(readdirSync(out)).toEqual(["summary.md"]);
  });

  test("an earlier run is replaced, and the user's own files in it stay", () => {
    const { out } = runOf(undefined, "gift/accepted");
    writeFileSync(join(out, "notes.txt"), "mine");
    expect(cli(["run", "chest/serves", "--out", out]).status).toBe(0);
    expect(readdirSync(join(out, "scenarios"))).toEqual(["chest"]);
    expect(existsSync(join(out, "notes.txt"))).toBe(true);
  });

  test("an interrupted run is marked incomplete, and keeps what had finished", async () => {
    const [out, stop] = [folderWith(), new AbortController()];
    const onResult = (_, done) => done === 3 && stop.abort(new Error("Stopped."));
    writeReports(
      await playSuite({ choice: { kind: "recording" }, scenarios, pins, out, signal: stop.signal, onResult }),
    );
    const run = SavedRun.open(out).whole();
    expect(run).toMatchObject({ complete: false, problem: "Stopped." });
    expect(run.scenarios.filter(({ steps }) => steps.length > 0)).toHaveLength(3);
    expect(readFileSync(join(out, "summary.md"), "utf8")).toContain("incomplete run");
  });
});

test("a fork's scenarios are added from a folder", () => {
  const { status, out } = runOf(undefined, "FORK.1", "--scenarios", packageFile("examples", "scenarios"));
  expect(status).toBe(0);
  expect(runFile(out).scenarios).toMatchObject([{ id: "example/apple-for-a-cap", verdict: "conforms" }]);
});

test("colour is for terminals only", () => {
  const hasColour = (env) => cli(["run", "gift/accepted"], { env }).stdout.includes("\u001b[");
  expect([hasColour({}), hasColour({ FORCE_COLOR: "1" })]).toEqual([false, true]);
});

test("--version and --help exit 0", () => {
  expect(cli(["--version"])).toMatchObject({ status: 0, stdout: `${SUITE_VERSION}\n` });
  expect(cli(["diff", "--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("Examples:") });
});

test("doctor names each fault of a build with its fix", () => {
  const { status, stdout } = cli(["doctor", "--build", "."], { env: { PATH: folderWith() } });
  expect(status).toBe(2);
  expect(stdout).toMatch(
    /FAULT {2}The build.*\nFAULT {2}\.NET: .*install the \.NET runtime.*\nFAULT {2}The database: .*apt install mariadb-server/,
  );
  expect(cli(["doctor"]).status).toBe(0);
});

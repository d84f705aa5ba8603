import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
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
  expect(stdout).toMatch(
    /^As expected: .*\nDocument: .*\nNew: +Nothing\.\nKnown: +\d+ ways to double items.*; \d+ ways to destroy/,
  );
  expect(stdout).toMatch(
    /Known: where the document is wrong\n {2}D1.*Known: suspected server defects\n {2}B\d+ +doubles +player/s,
  );
  const out = join(cwd, "runs", readdirSync(join(cwd, "runs"))[0]);
  expect(readdirSync(out).sort()).toEqual(["junit.xml", "report.html", "run.json", "scenarios", "summary.md"]);
  expect(runFile(out)).toMatchObject({
    format: 3,
    complete: true,
    suiteVersion: SUITE_VERSION,
    target: { kind: "recording" },
  });
  const harms = Object.fromEntries(
    runFile(out).divergences.map(({ id, effect, trigger }) => [id, `${effect} ${trigger}`]),
  );
  expect(harms).toMatchObject({
    ...{ B10: "doubles player", B5: "doubles crash", B3: "destroys player", B6: "destroys crash" },
    ...{ B4: "bypasses player", B2: "sticks player", B7: "logs player", D1: "says player" },
  });
  const differing = runFile(out).scenarios.filter(({ verdict }) => verdict === "known-divergence");
  expect(differing.filter(({ effect, trigger }) => !effect || !trigger)).toEqual([]);
  expect(runOf(out, "crash/*", "B7").status).toBe(0);
});

test("an altered recording exits 1, with the field marked and one failure for one cause", () => {
  const { status, stdout, cwd } = runOf(alteredRecording(/^decline/, rewording("No deal")), "decline/*");
  expect(status).toBe(1);
  expect(stdout.match(/^NEW DIVERGENCE/gm)).toHaveLength(1);
  expect(stdout).toContain(`
         expected  Transient text="Trade confirmation failed..."
         received  Transient text="No deal"
                             ^^^^^^^^^^^^^^`);
  expect(stdout).toMatch(/also in 3 other scenarios.*\nrerun: /);
  const pasted = spawnSync(/^rerun: (.*)/m.exec(stdout)[1], { shell: true, cwd, encoding: "utf8" });
  expect(pasted).toMatchObject({ status: 1, stdout: expect.stringContaining("1 played") });
});

test("in a checkout the commands begin with npx", () => {
  const { stdout } = cli(["show", "B3"], { cwd: packageFile() });
  expect(stdout).toContain("  npx ace-trade run defect/item-lost-for-want-of-a-slot --build PATH\n");
});

test("--fail-on lets a changed text pass, and says so", () => {
  const { status, stdout } = runOf(
    alteredRecording(/^decline/, rewording("No deal")),
    "decline/*",
    "--fail-on",
    "destroys",
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Nothing new is as bad as "destroys".*\nNew: +1 changed text\. No new way to double/s);
});

describe("a doubling that no file pins", () => {
  const MERGE = "defect/stack-doubled-by-a-merge";
  const divergences = join(folderWith({ "own.yaml": "format: 3\nabsent: [B10]\n" }), "own.yaml");
  const STEPS = /merges|is merged while|by=9/;
  const textsOf = ({ stdout, stderr, out }) => [
    stdout + stderr,
    ...["summary.md", "junit.xml"].map((name) => readFileSync(join(out, name), "utf8")),
  ];

  test("heads the summary, with the command that accepts it", () => {
    const run = runOf(undefined, MERGE, "--divergences", divergences, "--fail-on", "doubles");
    expect(run.status).toBe(1);
    expect(run.stdout).toMatch(
      new RegExp(`\nNew: +1 new way to double items that a player can set off.*--accept ${MERGE}\n`, "s"),
    );
    expect(runFile(run.out).scenarios).toMatchObject([{ effect: "doubles", trigger: "player" }]);
    for (const text of textsOf(run)) expect(text).toMatch(STEPS);
    expect(cli(["show", MERGE, run.out, "--markdown"]).stdout).toMatch(
      /^# .*\n\nA player can use this to double items.*in private/,
    );
  });

  test("has only its effect and id under --public, as has a known one", () => {
    for (const text of textsOf(runOf(undefined, MERGE, "--divergences", divergences, "--public"))) {
      expect(text).toContain(MERGE);
      expect(text).toContain("doubles");
      expect(text).not.toMatch(STEPS);
    }
    for (const text of textsOf(runOf(undefined, MERGE, "--public"))) expect(text).not.toMatch(STEPS);
  });
});

describe("--history", () => {
  const reworded = alteredRecording(/^decline\/keeps/, rewording("No deal"));
  const night = (history, ...args) =>
    cli(["run", "decline/keeps", "--recording", reworded, "--history", history, ...args]);

  test("says when a finding first showed, also after --keep has deleted that run", () => {
    const history = folderWith();
    expect(night(history).stdout).toContain("(first seen in this run)");
    const index = join(history, readdirSync(history)[0], "run.json");
    const { firstSeen: _, ...first } = JSON.parse(readFileSync(index, "utf8"));
    writeFileSync(index, JSON.stringify({ ...first, startedAt: "2020-02-03T03:17:00.000Z" }));
    for (const _ of [1, 2]) expect(night(history, "--keep", "1").stdout).toContain("(first seen 2020-02-03 03:17 UTC)");
    expect(readdirSync(history)).toHaveLength(1);
  });

  test("--keep deletes only what a run wrote, in a folder that the suite named", () => {
    const history = folderWith({ "notes.txt": "mine" });
    for (const _ of [1, 2]) night(history);
    const [renamed, annotated] = readdirSync(history).sort();
    renameSync(join(history, renamed), join(history, "baseline"));
    writeFileSync(join(history, annotated, "scenarios", "why.txt"), "mine");
    expect(night(history, "--keep", "1").stderr).toContain(`${annotated} is deleted. The folder stays`);
    expect(readdirSync(join(history, annotated), { recursive: true })).toEqual([
      "scenarios",
      join("scenarios", "why.txt"),
    ]);
    expect(SavedRun.open(join(history, "baseline")).whole().scenarios).toHaveLength(1);
    expect(readdirSync(history)).toHaveLength(4);
  });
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
  const selected = (flags) => select(scenarios, [], flags, pins).map(({ id }) => id);
  expect(within(3)).toEqual(expect.arrayContaining(selected({ quick: true })));
  expect(selected({ slow: true, exhaustive: true })).toEqual(within(Infinity));
  expect(idsOf("leaving/*", "--quick")).toEqual(["leaving/disconnect", "leaving/recall", "leaving/death"]);
  expect(idsOf("B3")).toEqual(["defect/item-lost-for-want-of-a-slot", "pair/accept/bob-split/one-slot"]);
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
  [["run", "--keep", "3"], /needs --history/],
  [["run", "--fail-on", "dupes"], /doubles, destroys/],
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
      await playSuite({
        choice: { kind: "recording" },
        scenarios: select(scenarios, ["gift/", "decline/"], {}, pins),
        pins,
        out,
        signal: stop.signal,
        onResult,
      }),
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

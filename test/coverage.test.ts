import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { doubtsAbout, exitCodeOf } from "../src/assert/exit-code.js";
import { alteredRecording, cli, folderWith, rewording, runOf } from "./support.js";

// Green says how much it covers.

function exitCodeWith(skips, played, { kind = "server", ...strictness } = {}) {
  const scenarios = [
    ...skips.map((skip, index) => ({ id: `a/${index}`, verdict: "skipped", skip })),
    ...Array(played).fill({ id: "b/b", verdict: "conforms" }),
  ];
  const run = { scenarios, target: { kind }, complete: true, findings: [], settings: {} };
  return exitCodeOf({ ...run, doubts: doubtsAbout(run, strictness) });
}

test.each([
  ["expected skips, however many", ["expected", "expected", "asked"], 1, {}, 0],
  ["as many unexpected skips as played", ["unexpected"], 1, {}, 0],
  ["more unexpected skips than played", ["unexpected", "missing-weenie"], 1, {}, 2],
  ["nothing but skips", ["asked"], 0, {}, 2],
  ["no scenario at all", [], 0, {}, 2],
  ["a missing weenie on a running server", ["missing-weenie"], 5, {}, 0],
  ["a missing weenie under --build", ["missing-weenie"], 5, { kind: "build" }, 2],
  ["an expected skip under --strict", ["expected"], 5, { strict: true }, 2],
  ["the user's own skip under --strict", ["asked"], 5, { strict: true }, 0],
  ["an unexpected skip of what was played last time", ["unexpected"], 5, { playedLastTime: new Set(["a/0"]) }, 2],
  ["an expected skip of what was played last time", ["expected"], 5, { playedLastTime: new Set(["a/0"]) }, 0],
])("%s", (_, skips, played, options, code) => expect(exitCodeWith(skips, played, options)).toBe(code));

test("the verdict line gives played and skipped, and --bisect exits 125 where the run could not tell", () => {
  const skipping = runOf(undefined, "gift/accepted", "gift/refused", "--skip", "gift/refused", "--strict", "--bisect");
  expect(skipping).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/As expected: 2 scenarios in .* s, 1 played, 1 skipped/),
  });
  const partial = alteredRecording(/^gift\/accepted/);
  expect(runOf(partial, "gift/accepted", "decline/*")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("Could not tell"),
  });
  expect(runOf(partial, "gift/accepted", "decline/*", "--bisect").status).toBe(125);
  expect(cli(["run", "--bisect", "--build", "missing"]).status).toBe(125);
});

describe("--history", () => {
  const [stock, changed] = [
    alteredRecording(/^decline|^gift\/acc/),
    alteredRecording(/^decline/, rewording("No deal")),
  ];
  const night = (cwd, path, ...patterns) =>
    cli(["run", ...patterns, "--history", "nights", "--recording", path], { cwd });

  test("needs a target", () => {
    expect(cli(["run", "--history", "nights"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("needs a target"),
    });
  });

  test("compares each scenario with the latest run that played it, whatever the folders are called", () => {
    const cwd = folderWith();
    expect(night(cwd, changed, "decline/*").stdout).toContain("no earlier run");
    const [first] = readdirSync(join(cwd, "nights"));
    renameSync(join(cwd, "nights", first), join(cwd, "nights", "zzz"));
    const back = night(cwd, stock, "decline/*");
    expect(back).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/1 difference, in 4 of.*The server differs/s),
    });
    night(cwd, stock, "gift/accepted");
    writeFileSync(join(cwd, "nights", "notes.txt"), "not a run");
    expect(night(cwd, stock, "decline/*")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("No difference in 4 scenarios"),
    });
  });

  test("could not tell when what was played last time is skipped", () => {
    const cwd = folderWith();
    night(cwd, stock, "decline/*", "gift/accepted");
    expect(night(cwd, alteredRecording(/^decline/), "decline/*", "gift/accepted").status).toBe(2);
  });
});

test("--scenarios takes one file, and says what is wrong with any other path", () => {
  const source = (id) =>
    `import { scenario } from "ace-trade-conformance"; scenario("${id}", ["T1.1"], async () => {});`;
  const folder = folderWith({ "one.ts": source("mine/one"), "two.ts": source("mine/two"), "notes.txt": "" });
  const claims = (name) => cli(["claims", "--scenarios", join(folder, name)]);
  expect(claims("one.ts").stdout.match(/mine\/\w+/g)).toEqual(["mine/one"]);
  expect(claims("notes.txt")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is not a file of scenarios"),
  });
  expect(claims("three.ts")).toMatchObject({ status: 2, stderr: expect.stringContaining("no file or folder") });
});

test("a mistake in a user's scenario names its file and line, and is not the server's", () => {
  const source = readFileSync(new URL("../examples/scenarios/apple-for-a-cap.ts", import.meta.url), "utf8");
  const wrong = source.replace("accepted(alice, bob));", "{ alice: [] });");
  const line = wrong.split("\n").findIndex((each) => each.includes("{ alice: [] }")) + 1;
  const run = runOf(undefined, "example/apple", "--scenarios", folderWith({ "mine.ts": wrong }));
  expect(run).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(`A mistake in the scenario, at .*mine.ts, line ${line}: .*no list for bob`),
  });
  expect(cli(["run", "--scenarios", folderWith({ "bad.ts": "\nscenario(" })]).stderr).toMatch(
    /bad\.ts, line 2 cannot be loaded/,
  );
});

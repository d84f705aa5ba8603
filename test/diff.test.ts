import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { SavedRun } from "../src/record/saved-run.js";
import { compareRuns } from "../src/report/diff/compare.js";
import { BUNDLED_RECORDING } from "../src/targets/recording-target.js";
import { alteredRecording, cli, editing, folderWith, recording, rewording, runOf } from "./support.js";

const before = recording.whole();
const changing = (id, change) => ({
  ...before,
  scenarios: before.scenarios.flatMap((each) => (each.id === id ? change(each) : each)),
});
const playedWith = (group, alter) => runOf(alteredRecording(new RegExp(`^${group}`), alter), group).out;
const GIFT = "gift/accepted";

test("a run and its replay do not differ, and the first line says how little was compared", () => {
  const { status, stdout } = cli(["diff", BUNDLED_RECORDING, runOf(undefined, "crash/during-the-transfer").out]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    new RegExp(`^The same: No difference in 1 scenario. Compared only 1 of ${before.scenarios.length} scenarios`),
  );
});

test("changed mods and properties are named, and are no difference by themselves", () => {
  const after = { ...before, target: { ...before.target, mods: ["Tax"], properties: { pk_server: "true" } } };
  expect(compareRuns(before, after)).toMatchObject({
    answer: "same",
    installation: [
      { what: "mod Tax", after: "loaded" },
      { what: "property pk_server", after: "true" },
    ],
  });
});

test("one cause is reported once, with its count, in every format", () => {
  const after = playedWith("decline/", rewording("No deal"));
  const saying = before.scenarios.filter(({ id }) => id.startsWith("decline/"));
  const diff = (...args) => cli(["diff", BUNDLED_RECORDING, after, ...args]);
  const { status, stdout } = diff();
  expect(status).toBe(1);
  expect(stdout.match(/^(CHANGED|FIXED|INTRODUCED)/gm)).toEqual(["CHANGED"]);
  expect(stdout).toMatch(/^Document: +2 claims are affected \(DECLINE.3, DECLINE.4\)/m);
  expect(stdout).toMatch(
    /"Trade confirmation failed..." now reads "No deal".*\nNothing got worse.*1 changed text\.\n$/s,
  );
  expect([diff("--fail-on", "logs").status, diff("--fail-on", "says").status]).toEqual([0, 1]);
  expect(JSON.parse(diff("--format", "json").stdout)).toMatchObject({
    answer: "different",
    worse: false,
    changes: [{ change: "different", effect: "says", scenarios: saying.map(({ id }) => id) }],
  });
  expect(diff("--format", "markdown").stdout).toMatch(
    `# Neither better nor worse\n\n1 difference, in ${saying.length} of `,
  );
  expect(readFileSync(join(diff("--out", "upgrade.html").cwd, "upgrade.html"), "utf8")).toContain(
    "<mark>text=&quot;No deal&quot;</mark>",
  );
});

test("it compares what was sent, even where both runs conform", () => {
  const swapped = editing("RegisterTrade", ({ initiator, partner, stamp }) => ({
    initiator: partner,
    partner: initiator,
    stamp,
  }));
  const after = SavedRun.open(playedWith("open/needs", swapped)).whole();
  expect(after.scenarios.filter(({ verdict }) => verdict === "new-divergence")).toEqual([]);
  expect(compareRuns(before, after).causes).toMatchObject([{ scenarios: ["open/needs-no-answer"] }]);
});

test.each([
  ["removed", () => [], "same"],
  ["added", (result) => [result, { ...result, id: "gift/other" }], "same"],
  ["skipped", (result) => ({ ...result, verdict: "skipped", reason: "why", steps: [] }), "same"],
  ["not-run", (result) => ({ ...result, verdict: "not-run", reason: "why", steps: [] }), "could-not-tell"],
])("a scenario that is %s is listed apart", (kind, change, answer) => {
  expect(compareRuns(before, changing(GIFT, change))).toMatchObject({ answer, causes: [], notCompared: [{ kind }] });
});

test("runs with nothing in common could not tell, and a side that is neither run nor build is named", () => {
  expect(cli(["diff", runOf(undefined, "gift/accepted").out, runOf(undefined, "chest/serves").out]).status).toBe(2);
  expect(cli(["diff", BUNDLED_RECORDING, "."])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/run\.json.*ACE\.Server\.dll/),
  });
});

describe("--out", () => {
  const { out } = runOf(undefined, GIFT);
  const diffTo = (file, ...args) => cli(["diff", out, out, "--out", file, ...args]);

  test.each(["run.json", "summary.md", "report.html", "notes.txt", "scenarios"])("leaves %s alone", (name) => {
    const file = join(out, name);
    writeFileSync(join(out, "notes.txt"), "before: my upgrade\nafter: my upgrade\n");
    const read = () => (name === "scenarios" ? readdirSync(file) : readFileSync(file, "utf8"));
    const content = read();
    expect(diffTo(file)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("not an earlier diff"),
    });
    expect(read()).toEqual(content);
  });

  test("replaces an earlier diff of any format", () => {
    const file = join(folderWith(), "upgrade");
    const formats = ["text", "markdown", "html", "json", "text"];
    expect(formats.map((format) => diffTo(file, "--format", format).status)).toEqual([0, 0, 0, 0, 0]);
  });

  test("replaces a diff that an earlier release wrote", () => {
    const sides = "before: ACE 1.2, started from a, 2026\nafter: ACE 1.3, started from b, 2026\n";
    const files = {
      text: `Compared only 1 of 2 scenarios.\n${sides}`,
      markdown: `# No difference in 2 scenarios\n\n${sides.replace(/^(?=.)/gm, "- ")}`,
      html: `<!doctype html>\n<title>No difference · ACE trade conformance</title><h1>No difference</h1>\n<p>${sides}`,
    };
    const folder = folderWith(files);
    expect(Object.keys(files).map((name) => diffTo(join(folder, name)).status)).toEqual([0, 0, 0]);
  });
});

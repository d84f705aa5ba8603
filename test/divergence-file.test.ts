import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BUNDLED_DIVERGENCES } from "../src/assert/divergences.js";
import { divergencesIn } from "../src/cli/selection.js";
import { alteredRecording, cli, divergences, folderWith, rewording, runOf } from "./support.js";

const BUNDLED = readFileSync(BUNDLED_DIVERGENCES, "utf8");
const fileWith = (content) => join(folderWith({ "fork.yaml": content }), "fork.yaml");
const lineOf = (text) => BUNDLED.slice(0, BUNDLED.indexOf(text)).split("\n").length;

test.each([
  ["with CRLF", BUNDLED.replaceAll("\n", "\r\n")],
  ["with a BOM", `\ufeff${BUNDLED}`],
  ["in UTF-16", Buffer.from(`\ufeff${BUNDLED}`, "utf16le")],
  ["with quotes and trailing spaces", BUNDLED.replace(/(step|id|format): (.*)/g, '$1: "$2"  ')],
  ["with a kind in capitals", BUNDLED.replace("kind: defect", "kind: Defect")],
])("the file reads the same %s", (_, content) => {
  expect(divergencesIn(fileWith(content))).toEqual(divergences);
});

test.each([
  ["kind: document", "kind: documnet", /kind: Invalid option/],
  ["source: Source", "sauce: Source", /sauce/],
  ["scenario: open/registers-both", "scenario: open/nonesuch", /there is no scenario open\/nonesuch/],
  ["id: D2", "id: D1", /used twice/],
  ["    kind: defect", "\tkind: defect", /[Tt]ab/],
  ["format: 1", "format: 2", /reads format 1/],
])("%j typed as %j is reported with its line", (right, wrong, cause) => {
  const load = () => divergencesIn(fileWith(BUNDLED.replace(right, wrong)));
  expect(load).toThrow(cause);
  expect(load).toThrow(`fork.yaml, line ${lineOf(right)}: `);
});

describe("pin", () => {
  const declines = (text) => alteredRecording(/^decline/, rewording(text));
  const pin = (path, file) => cli(["pin", runOf(path, "decline/*").out, "--divergences", file]);

  test("adds, updates and removes an entry, keeps the comments, and wants a reason", () => {
    const [file, forked, forkedAgain] = [fileWith(`# Our fork\n${BUNDLED}`), declines("No deal"), declines("Never")];
    const judged = (path) => runOf(path, "decline/*", "--divergences", file);
    expect(pin(forked, file).stdout).toMatch(/^added {4}P1: .*\nWrite a reason/);
    expect(judged(forked)).toMatchObject({ status: 2, stderr: expect.stringMatching(/line \d+: P1 has no reason/) });

    writeFileSync(file, readFileSync(file, "utf8").replace('reason: ""', "reason: Ours is blunter. # agreed"));
    expect([judged(forked).status, judged(forkedAgain).status, judged(undefined).status]).toEqual([0, 1, 1]);
    expect(pin(forkedAgain, file).stdout).toMatch(/^updated {2}P1/);
    expect(readFileSync(file, "utf8")).toContain("Ours is blunter. # agreed");
    expect(judged(forkedAgain).status).toBe(0);

    expect(pin(undefined, file).stdout).toMatch(/^removed {2}P1/);
    expect(readFileSync(file, "utf8")).toBe(`# Our fork\n${BUNDLED}`);
  });

  test("starts a fork's file from the bundled one, which the next run finds", () => {
    const { cwd } = cli(["pin", runOf(declines("No deal"), "decline/*").out]);
    expect(readFileSync(join(cwd, "divergences.yaml"), "utf8")).toContain(BUNDLED);
    expect(cli(["run"], { cwd }).stderr).toContain("P1 has no reason");
  });
});

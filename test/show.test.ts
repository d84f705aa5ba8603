import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { textOf } from "../src/assert/expect/notation.js";
import { sourceOf } from "../src/cli/show.js";
import { folderOf } from "../src/record/run.js";
import { Wire } from "../src/report/facts/wire.js";
import { articleMarkdown, articleText } from "../src/report/text/article.js";
import { claimArticle, divergenceArticle, scenarioArticle } from "../src/report/text/show.js";
import { alteredRecording, cli, folderWith, rewording, runOf } from "./support.js";

const DECLINE = "decline/keeps-the-offer";
const bundled = sourceOf();
const { divergences, scenarios } = bundled.run;
const shown = (id) =>
  articleText(
    divergenceArticle(
      divergences.find((entry) => entry.id === id),
      bundled,
    ),
  );

test("a defect comes with its claim, cause, steps, ledger, source, bytes and command", () => {
  const { status, stdout } = cli(["show", "b3"]);
  expect(status).toBe(0);
  for (const part of [
    "SILENT.19: No item is lost",
    "Player_Trade.cs:261-265",
    /^ +- set-up: alice gets dagger/m,
    "Items or coins are destroyed. A player can set it off.",
    /during the transfer bob splits/,
    /dagger +1 +0 +nowhere/,
    /bob sends SplitToContainer\n.*\n +0 +b1 f7 00 00 +frame.opcode/,
    " run defect/item-lost-for-want-of-a-slot --build PATH\n",
    "(the bundled recording)",
  ]) {
    expect(stdout).toMatch(part);
  }
});

test("a way to double items says first that it is not for a public tracker", () => {
  expect(shown("B10")).toMatch(/^B10.*\n\n +A player can use this to double items.*in private first/);
  expect(articleMarkdown(claimArticle("GUARD.38", bundled))).toContain("in private first");
  expect(shown("B5") + shown("B3")).not.toContain("in private");
});

test("a received message has each field's offset, bytes, name and value", () => {
  expect(shown("D1")).toMatch(/bob receives RegisterTrade\n(.*\n){5} +16 +(\w\w ){4} +initiator +0x\w{8} \(alice\)\n/);
});

test("a logged exception comes with its lines", () => expect(shown("B7")).toMatch(/\| System.NullReferenceException/));

test.each(divergences.filter(({ kind }) => kind === "document").map(({ id }) => id))(
  "%s says how to correct the document",
  (id) => expect(shown(id)).toMatch(/Corrections to the document\n +\S.*\n\n +- It says: \S.*\n +- It should say: \S/),
);

test("a claim comes with its standing and a scenario, or with why it has none", () => {
  expect(articleText(claimArticle("QUIRK.1", bundled))).toMatch(/QUIRK.1: known divergence.*Known divergence D1/s);
  expect(articleText(claimArticle("DECLINE.5", bundled))).toMatch(/DECLINE.5: holds.*receives DeclineTrade/s);
  expect(articleText(claimArticle("FRAME.4", bundled))).toContain("since it is about two other programs");
});

test("every request of every move has its bytes", () => {
  const requests = scenarios.flatMap((result) => {
    const wire = new Wire(result, bundled.recordOf(result));
    return result.steps.flatMap((step) => wire.requestsOf(step).map((request) => ({ ...request, id: result.id })));
  });
  expect(requests.length).toBeGreaterThan(scenarios.length);
  expect(requests.filter(({ bytes }) => !bytes)).toEqual([]);
});

test("a failing scenario makes a bug report in which the server's text stays text", () => {
  const hostile = "<img src=x> ``` [a](b) @all \u001b[2J\r\n# x";
  const recording = alteredRecording(/^decline\/keeps/, rewording(hostile));
  const { out } = runOf(recording, DECLINE);
  const { stdout } = cli(["show", DECLINE, out, "--markdown"]);
  expect(stdout).toMatch(/^# decline\/keeps-the-offer: new divergence\n/);
  expect(stdout).toMatch(/received +Transient text="<img src=x>/);
  expect(stdout).toContain(` run ${DECLINE} --recording ${recording}\n`);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]|^# x/mu);
  expect(stdout.replace(/^(`{3,})\w+\n.*?\n\1$/gms, "")).not.toMatch(/(?<!\\)[<`[@]/);

  const source = sourceOf(out);
  const absent = source.run.divergences.find(({ id }) => id === "B3");
  expect(articleMarkdown(divergenceArticle(absent, source))).toContain("No scenario of this run showed it");
});

test("a run of format 1 is judged first, and shows the bytes that it holds", () => {
  const { out } = runOf(undefined, "open/registers-both");
  const run = JSON.parse(readFileSync(join(out, "run.json"), "utf8"));
  const { format: _, ...summary } = run.scenarios[0];
  const file = join(folderOf(summary), "scenario.json");
  const step = JSON.parse(readFileSync(join(out, file), "utf8")).steps.find(({ outcome }) => outcome === "known");
  const lists = step.lists.map(({ expected, received, ...list }) => ({
    ...list,
    expected: expected.map(textOf),
    received: received.map(textOf),
    raw: received,
  }));
  const old = folderWith({
    "run.json": JSON.stringify({
      ...run,
      format: 1,
      target: { kind: "server", name: "shard:9000" },
      scenarios: [summary],
    }),
  });
  mkdirSync(dirname(join(old, file)), { recursive: true });
  writeFileSync(
    join(old, file),
    JSON.stringify({ ...summary, steps: [{ ...step, known: "D1", isJudged: true, lists }] }),
  );

  const source = sourceOf(old);
  expect(articleText(scenarioArticle(source.run.scenarios[0], source))).toMatch(
    /\(known divergence D1\).* run open\/registers-both --host shard:9000\n.*alice receives RegisterTrade/s,
  );
});

test.each([
  [["decline/keeps-teh-offer"], `Near it: ${DECLINE}`],
  [["zzzzzz"], 'has no divergence, scenario or claim "zzzzzz"'],
  [["B3", "nowhere"], "nowhere does not exist"],
])("show %j is refused with its cause", (args, message) => {
  expect(cli(["show", ...args])).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { describe, expect, test } from "vitest";
import { textOf } from "../src/assert/expect/notation.js";
import { expectationsFor, select } from "../src/cli/selection.js";
import { play } from "../src/engine/play.js";
import { packageFile } from "../src/files.js";
import { SavedRun } from "../src/record/saved-run.js";
import { BUNDLED_RECORDING, openRecordingTarget } from "../src/targets/recording-target.js";
import { closing, judgedWith, pinned, pinsIn, played, storedRun } from "./pinned-runs.js";
import { alteredRecording, cli, folderWith, pins, rewording, runOf, scenarios } from "./support.js";

// Every file of the sample was written by release 47f9b4e: a run of four scenarios, its bundled divergence file, that
// file once `pin` had removed B3, the file that `pin` wrote for a fork with one other text, its example scenario, and
// a diff, its flags and the claims of its --quick.
function sampleOf(release) {
  const sample = folderWith();
  new AdmZip(packageFile("test", "released", `${release}.zip`)).extractAllTo(sample);
  return (name) => join(sample, name);
}
const at = sampleOf("47f9b4e");
const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const verdictsOf = ({ out }) =>
  Object.fromEntries(json(join(out, "run.json")).scenarios.map(({ id, verdict }) => [id, verdict]));
const LOST = "defect/item-lost-for-want-of-a-slot";

describe("its interface", () => {
  test.each(Object.entries(json(at("flags.json"))))("%s takes all its flags", (command, flags) => {
    expect(cli([command, "--help"]).stdout.match(/--[\w-]+/g)).toEqual(expect.arrayContaining(flags));
  });

  test("--quick covers every claim that it covered", () => {
    const covered = select(scenarios, [], { quick: true }, pins).flatMap(({ claims }) => claims);
    expect(covered).toEqual(expect.arrayContaining(json(at("quick-claims.json"))));
  });

  test("its example scenario plays unchanged", () => {
    expect(verdictsOf(runOf(undefined, "FORK.1", "--scenarios", at("scenarios")))).toEqual({
      "example/apple-for-a-cap": "conforms",
    });
  });
});

describe("its run folder", () => {
  test("does not differ from a new run of the same build", () => {
    const { status, stdout } = cli(["diff", at("run"), BUNDLED_RECORDING, "--format", "json"]);
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({
      status: 0,
      format: 1,
      answer: "same",
      compared: 4,
      changes: [],
    });
  });

  test("does differ from a run of a server that has changed", () => {
    const changed = runOf(alteredRecording(/^decline\/keeps/, rewording("No deal")), "decline/keeps");
    expect(cli(["diff", at("run"), changed.out]).status).toBe(1);
  });

  test("is judged on its stored steps, with the scenarios that it lacks left out", () => {
    const run = runOf(at("run"), "--strict");
    expect(run.status).toBe(0);
    expect(verdictsOf(run)).toMatchObject({ "decline/keeps-the-offer": "conforms", [LOST]: "known-divergence" });
    expect(Object.keys(verdictsOf(run))).toHaveLength(4);
    expect(runOf(run.out).status).toBe(0);
    expect(verdictsOf(runOf(at("run"), "--divergences", at("without-b3.yaml")))[LOST]).toBe("new-divergence");
  });

  test("can be pinned, and needs nothing beyond the bundled pins", () => {
    expect(cli(["pin", at("run")])).toMatchObject({
      status: 0,
      stdout: "divergences.yaml already describes this run.\n",
    });
  });
});

describe("its divergence files", () => {
  /** The scenarios that are red under the file. */
  async function redUnder(file, path, pattern) {
    const [{ pins }, target] = [expectationsFor(scenarios, at(file)), openRecordingTarget(path)];
    const red = [];
    for (const scenario of scenarios.filter(({ id }) => pattern.test(id))) {
      const { result } = await play(scenario, target, { pins });
      if (!["conforms", "known-divergence"].includes(result.verdict)) red.push(scenario.id);
    }
    return red;
  }
  const PINNED = /^defect\/|^crash\/|keeps-the-offer|cannot-be-used|^open\/reg/;

  test("the bundled one keeps stock ACE green, with the pins of later scenarios", () => {
    expect(
      runOf(undefined, "defect", "crash/during", "cannot-be-used", "--divergences", at("bundled.yaml")).status,
    ).toBe(0);
  });

  test("one from which B3 was removed does not get it back", async () => {
    expect(await redUnder("without-b3.yaml", undefined, PINNED)).toEqual([LOST]);
  });

  test("a fork's keeps that fork green, in givens and later scenarios too, and stock ACE red", async () => {
    const pattern = /^accept\/|^crash\/during|^capacity\/keeps|^relog\/trade/;
    const fork = alteredRecording(pattern, rewording("Done deal", "You have accepted the offer"));
    expect(await redUnder("fork.yaml", fork, pattern)).toEqual([]);
    expect(await redUnder("fork.yaml", undefined, /^accept\/tells/)).toEqual(["accept/tells-both"]);
  });

  test("`pin` upgrades one that needs more, and keeps what it had removed", () => {
    const file = join(folderWith({ "own.yaml": readFileSync(at("without-b3.yaml")) }), "own.yaml");
    const run = runOf(alteredRecording(/^decline/, rewording("No deal")), "decline/*");
    expect(cli(["pin", run.out, "--divergences", file]).stdout).toMatch(/added {4}P1/);
    expect(readFileSync(file, "utf8")).toMatch(/^format: 3$.*^absent:\n {2}- B3$/ms);
  });
});

// Every file of this sample was written by release 87884bf: runs of stock ACE and of ACE v1.74, which doubles arrows, the
// diff of the two, the bundled divergence file, and what `pin` wrote for that doubling, for a fork, for findings in the
// database of five scenarios, and for one of the run itself.
const then = sampleOf("87884bf");
const textAt = (name) => readFileSync(then(name), "utf8");
const TWICE = "ground/asked-twice";

describe("a run folder of 87884bf", () => {
  test("opens with its ledger in today's words, and its kill", () => {
    const steps = SavedRun.open(then("stock"))
      .whole()
      .scenarios.flatMap((each) => each.steps);
    const lines = steps
      .filter(({ kind }) => kind === "ledger")
      .flatMap(({ lists }) => lists.flatMap(({ received }) => received));
    expect(lines.map(textOf).sort()).toEqual([
      "Doubled item=arrows by=9 found=20",
      "Doubled item=coins by=170 found=5042",
      "Doubled item=coins by=999 found=2000",
      "Doubled item=sticky by=1 found=1",
      "Lost item=arrows by=1 found=9",
    ]);
    expect(steps.filter(({ kills }) => kills)).toHaveLength(1);
  });

  test("is green as a recording, twice over, and says which check it lacks", () => {
    const run = runOf(then("stock"), "--strict");
    expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining("not asked of the server afresh") });
    expect(Object.keys(verdictsOf(run))).toHaveLength(6);
    expect(runOf(run.out, "--divergences", then("bundled.yaml")).status).toBe(0);
  });

  test("shows its doubling, until the file of its time excuses it", () => {
    expect(cli(["show", TWICE, then("doubling")]).stdout).toContain("Doubled item=arrows by=8");
    expect(runOf(then("doubling")).status).toBe(1);
    expect(runOf(then("doubling"), "--divergences", then("doubling.yaml")).status).toBe(0);
    expect(pinned(then("doubling"), textAt("doubling.yaml")).text).toBe(textAt("doubling.yaml"));
    expect(pinned(then("doubling"), undefined, TWICE).text).toContain("Doubled item=arrows by=8");
  });

  test("does not differ from a new run of the same build", () => {
    expect(cli(["diff", then("stock"), BUNDLED_RECORDING]).status).toBe(0);
  });
});

describe("a divergence file of 87884bf", () => {
  const ledgerUnder = (text, id, ...lines) =>
    judgedWith(text, played(id, [closing("ledger", ...lines)])).steps[0].outcome;

  test("excuses the doubling that it pinned, and no other", () => {
    const lines = [
      "Doubled item=arrows by=8 found=40",
      "Doubled item=arrows by=5008 found=5040",
      "Lost item=arrows by=8 found=24",
    ];
    const outcomes = [...lines.map((line) => [line]), []].map((each) =>
      ledgerUnder(textAt("doubling.yaml"), TWICE, ...each),
    );
    expect(outcomes).toEqual(["known", "new", "new", "stale"]);
  });

  test.each([
    [
      "[Owned item=dagger owners=1, Owned item=cap owners=0, Purses change=+0]",
      "Lost item=cap by=1 found=0",
      "Lost item=dagger by=1 found=0",
    ],
    [
      "[Owned item=coins owners=1 stack=1400, Purses change=+1400]",
      "Doubled item=coins by=400 found=1400",
      "Doubled item=coins by=800 found=1800",
    ],
    [
      "[Owned item=dagger owners=2, Purses change=+0]",
      "Doubled item=dagger by=1 found=2",
      "Doubled item=dagger by=2 found=3",
    ],
  ])("for a scenario of the user's own, %s is one breach", (answers, right, wrong) => {
    const pin = `{scenario: own/one, step: no item or coin is lost or doubled, received: {server asked: ${answers}}}`;
    const text = `format: 2\ndivergences: [{id: P1, reason: Ours., seen: [${pin}]}]`;
    expect([right, wrong].map((line) => ledgerUnder(text, "own/one", line))).toEqual(["known", "new"]);
  });

  test("the bundled one keeps stock ACE green", () => {
    expect(runOf(undefined, "defect", "race/", "--divergences", then("bundled.yaml")).status).toBe(0);
  });

  test("a widened one opens, excuses nothing, and says how to pin it again", () => {
    const result = played("a/b", [closing("database", "Doubled item=dagger holder=alice by=1")]);
    expect(judgedWith(textAt("widened.yaml"), result).verdict).toBe("new-divergence");
    expect(runOf(then("stock"), "--divergences", then("widened.yaml"))).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/widened.yaml, line \d+: P1 .* excuses none.*--accept/),
    });
  });

  test("a finding of the run that it pinned in exact words stays pinned", () => {
    const under = (line) => judgedWith(textAt("orphan.yaml"), played("run", [closing("database", line)])).verdict;
    expect(["Orphaned item=cap", "Orphaned item=bow"].map(under)).toEqual(["known-divergence", "new-divergence"]);
  });

  test.each(["bundled", "doubling", "fork", "widened", "orphan"])(
    "`pin` upgrades %s.yaml with all its pins and words",
    (name) => {
      const before = textAt(`${name}.yaml`);
      const { text, said } = pinned(storedRun([played("a/b", [closing("log", "Logged exception=E in=Here")])]), before);
      expect([text.includes("format: 3"), said.includes("These words went")]).toEqual([true, false]);
      const pinsOf = (source) =>
        pinsIn(source)
          .entries.slice(0, source === text ? -1 : undefined)
          .map(({ seen, ...entry }) => ({
            ...entry,
            seen: seen
              .map(({ path, ...pin }) => JSON.stringify(pin, Object.keys(pin).sort()) + JSON.stringify(pin.edits))
              .sort(),
          }));
      expect(pinsOf(text)).toEqual(pinsOf(before));
    },
  );
});

test.each([at, then])("a diff of today has every key of a stored one, and may replace it", (file) => {
  const stored = json(file("diff.json"));
  expect(cli(["diff", then("stock"), then("doubling"), "--out", file("diff.json")]).status).toBe(1);
  const partsOf = (diff) => [diff, diff.before, diff.changes[0], diff.changes[0].places[0]].map(Object.keys);
  expect(partsOf(json(file("diff.json")))).toEqual(partsOf(stored).map((keys) => expect.arrayContaining(keys)));
});

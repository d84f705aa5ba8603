import { readFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { describe, expect, test } from "vitest";
import { expectationsFor, select } from "../src/cli/selection.js";
import { play } from "../src/engine/play.js";
import { packageFile } from "../src/files.js";
import * as library from "../src/index.js";
import { BUNDLED_RECORDING, openRecordingTarget } from "../src/targets/recording-target.js";
import { alteredRecording, cli, folderWith, rewording, runOf, scenarios } from "./support.js";

// Every file of the sample was written by release 47f9b4e: a run of four scenarios, its bundled divergence file, that
// file once `pin` had removed B3, the file that `pin` wrote for a fork with one other text, its example scenario, and
// its exports, its flags and the claims of its --quick.
const sample = folderWith();
new AdmZip(packageFile("test", "released", "47f9b4e.zip")).extractAllTo(sample);
const at = (name) => join(sample, name);
const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const verdictsOf = ({ out }) =>
  Object.fromEntries(json(join(out, "run.json")).scenarios.map(({ id, verdict }) => [id, verdict]));
const LOST = "defect/item-lost-for-want-of-a-slot";

describe("its interface", () => {
  test("every export is still there", () => {
    expect(Object.keys(library)).toEqual(expect.arrayContaining(json(at("exports.json"))));
  });

  test.each(Object.entries(json(at("flags.json"))))("%s takes all its flags", (command, flags) => {
    expect(cli([command, "--help"]).stdout.match(/--[\w-]+/g)).toEqual(expect.arrayContaining(flags));
  });

  test("--quick covers every claim that it covered", () => {
    const covered = select(scenarios, [], { quick: true }).flatMap(({ claims }) => claims);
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
    expect(cli(["pin", run.out, "--divergences", file]).stdout).toMatch(/now of format 2.*\nadded {4}P1/);
    expect(readFileSync(file, "utf8")).toMatch(/^format: 2$.*^absent:\n {2}- B3$/ms);
  });
});

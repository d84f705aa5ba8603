import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLAIMS, claimById } from "../src/claims/catalogue.js";
import { select } from "../src/cli/selection.js";
import { MEGABYTE, packageFile } from "../src/files.js";
import { BUNDLED_RECORDING } from "../src/targets/recording-target.js";
import { generatedDocs } from "../tools/generated-docs.js";
import { cli, pins, recording, scenarios } from "./support.js";

test("every claim that a client can see is cited by a scenario", () => {
  const claims = JSON.parse(cli(["claims", "--json"]).stdout);
  const ids = (test) => claims.filter(test).map(({ id }) => id);
  expect(ids(({ origin, invisible }) => origin === "document" && !invisible)).toHaveLength(95);
  expect(ids(({ invisible }) => invisible)).toEqual(["FRAME.4", "CLOSE.6"]);
  expect(ids((claim) => claim.scenarios.length === 0)).toEqual(["FRAME.4", "CLOSE.6"]);
});

test("every scenario that a file defines is loaded, under an id of its own", async () => {
  const folder = packageFile("src", "scenarios");
  const paths = readdirSync(folder, { recursive: true }).flatMap((name) =>
    name.endsWith(".ts") ? join(folder, name) : [],
  );
  const defined = paths.flatMap((path) => readFileSync(path, "utf8").match(/^(const \w+ = )?scenario\(/gm) ?? []);
  expect(defined).toEqual([]);
  const files = await Promise.all(paths.map((path) => import(path)));
  const ids = files.flatMap((file) => file.default ?? []).map(({ id }) => id);
  const written = scenarios.filter((scenario) => !scenario.case).map(({ id }) => id);
  expect([...new Set(written)].sort()).toEqual(ids.sort());
});

test("every claim that a scenario or a pin cites is in the catalogue, once", () => {
  const cited = [...scenarios, ...pins.entries].flatMap(({ claims }) => claims);
  expect(cited.filter((id) => !claimById(id))).toEqual([]);
  expect(new Set(CLAIMS.map(({ id }) => id)).size).toBe(CLAIMS.length);
});

test("the recording is of a real build, holds all of a --slow run, and is under 6 MB", () => {
  const played = recording.run.scenarios.filter(({ reason }) => !reason).map(({ id }) => id);
  expect(recording.run.target.kind).toBe("build");
  expect(played).toEqual(expect.arrayContaining(select(scenarios, [], { slow: true }, pins).map(({ id }) => id)));
  expect(statSync(BUNDLED_RECORDING).size).toBeLessThan(6 * MEGABYTE);
});

test.each(Object.entries(generatedDocs()))('docs/%s is as "npm run docs" writes it', (name, text) => {
  expect(readFileSync(packageFile("docs", name), "utf8")).toBe(text);
});

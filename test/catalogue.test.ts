import { readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { MEGABYTE, packageFile } from "../src/files.js";
import { BUNDLED_RECORDING } from "../src/targets/recording-target.js";
import { generatedDocs } from "../tools/generated-docs.js";
import { cli, recording, scenarios } from "./support.js";

test("every claim that a client can see is cited by a scenario", () => {
  const claims = JSON.parse(cli(["claims", "--json"]).stdout);
  const ids = (test) => claims.filter(test).map(({ id }) => id);
  expect(ids(({ origin, invisible }) => origin === "document" && !invisible)).toHaveLength(95);
  expect(ids(({ invisible }) => invisible)).toEqual(["FRAME.4", "CLOSE.6"]);
  expect(ids((claim) => claim.scenarios.length === 0)).toEqual(["FRAME.4", "CLOSE.6"]);
});

test("every file of scenarios is loaded by the command", () => {
  const index = readFileSync(packageFile("src", "scenarios", "index.ts"), "utf8");
  const unlisted = readdirSync(packageFile("src", "scenarios")).filter(
    (name) => !index.includes(`"./${name.replace(".ts", ".js")}"`),
  );
  expect(unlisted).toEqual(["index.ts"]);
});

test("the recording is of a real build, holds every scenario, and is under 2 MB", () => {
  const played = recording.run.scenarios.filter(({ reason }) => !reason).map(({ id }) => id);
  expect(recording.run.target.kind).toBe("build");
  expect(played).toEqual(expect.arrayContaining(scenarios.map(({ id }) => id)));
  expect(statSync(BUNDLED_RECORDING).size).toBeLessThan(2 * MEGABYTE);
});

test.each(Object.entries(generatedDocs()))('docs/%s is as "npm run docs" writes it', (name, text) => {
  expect(readFileSync(packageFile("docs", name), "utf8")).toBe(text);
});

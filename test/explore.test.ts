import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gameOf } from "../src/explore/model.js";
import { randomActions } from "../src/explore/random-actions.js";
import { sourceOf } from "../src/explore/script.js";
import { shrink } from "../src/explore/shrink.js";
import { cli, folderWith } from "./support.js";

const open = { by: "alice", does: "opensWith", other: "bob" };
const offer = { by: "alice", does: "offers", item: "dagger" };
const [aliceAccepts, bobAccepts] = ["alice", "bob"].map((by) => ({ by, does: "accepts" }));

test.each([
  ["both accept", [open, offer, aliceAccepts, bobAccepts], "bob"],
  ["the offer follows an accept", [open, bobAccepts, offer, aliceAccepts], "alice"],
  ["the trade is reset", [open, offer, { by: "bob", does: "resets" }, aliceAccepts, bobAccepts], "alice"],
  [
    "bob is overloaded",
    [{ by: "bob", does: "isOverloaded", on: true }, open, offer, aliceAccepts, bobAccepts],
    "alice",
  ],
])("the model knows who has the dagger when %s", (_, actions, owner) => {
  expect(gameOf(actions).end.owners.dagger).toBe(owner);
});

test("in the model, partners are mutual and nobody offers what it lacks", () => {
  fc.assert(
    fc.property(randomActions, (actions) => {
      const { turns, end } = gameOf(actions);
      expect(turns).toHaveLength(actions.length);
      for (const [name, { partner, offer }] of Object.entries(end.players)) {
        if (partner) expect(end.players[partner].partner).toBe(name);
        expect(offer.filter((item) => end.owners[item] !== name)).toEqual([]);
      }
    }),
    { numRuns: 100 },
  );
});

test("random games reach every kind of outcome", () => {
  const outcomes = fc
    .sample(randomActions, 400)
    .flatMap((actions) => gameOf(actions).turns.flatMap((turn) => turn.outcomes));
  expect(new Set(outcomes.map(({ is }) => is)).size).toBe(19);
});

test("shrinking leaves only what the failure needs", async () => {
  await fc.assert(
    fc.asyncProperty(fc.subarray([...Array(25).keys()], { minLength: 1, maxLength: 6 }), async (needed) => {
      const fails = async (list) => (needed.every((each) => list.includes(each)) ? list : undefined);
      expect(await shrink([...Array(25).keys()], fails)).toEqual(needed);
    }),
    { numRuns: 30 },
  );
});

test("a printed game loads as a scenario, and imports all that it uses", () => {
  const sources = fc
    .sample(randomActions, 20)
    .map((actions, index) => sourceOf(`explored/game-${index}`, gameOf(actions)));
  for (const source of sources) {
    const called = [...source.matchAll(/(?<![\w.])(\w+)\(/g)].map(([, name]) => name).filter((name) => name !== "step");
    expect(
      source
        .match(/\{ (.*) \}/)[1]
        .split(", ")
        .sort(),
    ).toEqual([...new Set(called)].sort());
  }
  const folder = folderWith(Object.fromEntries(sources.map((source, index) => [`${index}.ts`, source])));
  const { stdout } = cli(["run", "explored", "--scenarios", join(folder)]);
  expect(stdout).toMatch(/ 20 {2}skipped/);
});

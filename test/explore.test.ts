import fc from "fast-check";
import { expect, test } from "vitest";
import { loadScenarios } from "../src/cli/selection.js";
import { gameOf } from "../src/explore/model.js";
import { sourceOf } from "../src/explore/phrases.js";
import { gameAt } from "../src/explore/races/games.js";
import * as race from "../src/explore/races/races.js";
import { Steering } from "../src/explore/races/steering.js";
import { randomActions } from "../src/explore/random-actions.js";
import { GAME_OPTIONS, linesOf } from "../src/explore/script.js";
import { shrink } from "../src/explore/shrink.js";
import { TABLE } from "../src/moves/table.js";
import { cli, folderWith, pins } from "./support.js";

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
    .flatMap((actions) => gameOf(actions).turns.flatMap((turn) => turn.predictions));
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

const steering = new Steering(TABLE, pins);
const SANDBOX = { table: TABLE, steering, isSandbox: true };
const racesOf = (seed, games, venue = SANDBOX) =>
  Array.from({ length: games }, (_, index) => gameAt(seed, index, 60, venue));

test("a printed game loads as a scenario, and imports all that it uses", async () => {
  const games = [
    ...fc.sample(randomActions, 10).map((actions) => [GAME_OPTIONS, linesOf(gameOf(actions))]),
    ...racesOf(1, 70)
      .slice(-10)
      .map((game) => [race.optionsOf(game), race.linesOf(game)]),
  ];
  const sources = games.map((game, index) => sourceOf(`explored/game-${index}`, ...game));
  for (const source of sources) {
    const called = [...source.matchAll(/(?<![\w.])(\w+)\(/g)].map(([, name]) => name).filter((name) => name !== "step");
    const imported = source.match(/\{ (.*) \}/)[1].split(", ");
    expect(imported).toEqual([...new Set(called)].sort());
  }
  const loaded = await loadScenarios(folderWith(Object.fromEntries(sources.map((text, at) => [`${at}.ts`, text]))));
  for (const [index, [options]] of games.entries()) {
    expect(loaded.find(({ id }) => id === `explored/game-${index}`)).toMatchObject(JSON.parse(JSON.stringify(options)));
  }
});

test("a seed gives the same races, with no more actions than were asked for", () => {
  expect(racesOf(7, 70)).toEqual(racesOf(7, 70));
  expect(racesOf(8, 70)).not.toEqual(racesOf(7, 70));
  expect(gameAt(7, 100, 2, SANDBOX).moves).toHaveLength(2);
});

test("races use every move of the table, and never a pinned pair on one object", () => {
  const games = racesOf(1, 1500).map(({ moves }) => moves);
  expect(new Set(games.flat().map(({ move }) => move))).toEqual(new Set(TABLE.map(({ id }) => id)));
  const together = (one, other) =>
    games.some((moves) =>
      moves.some((a) => moves.some((b) => a.move === one && b.move === other && a.of === b.of && a.from === b.from)),
    );
  expect(together("give", "split")).toBe(true);
  expect(together("put-in-chest", "merge")).toBe(false);
});

test("races on a running server have no kill, death or split to the ground", () => {
  const games = racesOf(1, 100, { ...SANDBOX, isSandbox: false });
  const moves = games.flatMap((game) => game.moves);
  expect(moves.length).toBeGreaterThan(1000);
  expect(games.filter(({ options }) => options.kill)).toEqual([]);
  expect(moves.filter(({ move, part }) => /^die/.test(move) || (move === "drop" && part))).toEqual([]);
});

test("a divergence file without --races is refused", () => {
  const { status, stderr } = cli(["explore", "--divergences", "fork.yaml"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Add --races")]);
});

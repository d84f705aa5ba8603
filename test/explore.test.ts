import fc from "fast-check";
import { expect, test } from "vitest";
import { loadScenarios } from "../src/cli/selection.js";
import { gameOf } from "../src/explore/model.js";
import { sourceOf } from "../src/explore/phrases.js";
import { actionsIn, gameAt, lengthsOf } from "../src/explore/races/games.js";
import * as race from "../src/explore/races/lines.js";
import { circumstancesOf, explanationOf, Symptom, signaturesOf } from "../src/explore/races/symptoms.js";
import { randomActions } from "../src/explore/random-actions.js";
import { GAME_OPTIONS, linesOf } from "../src/explore/script.js";
import { shrink } from "../src/explore/shrink.js";
import { cli, folderWith, recording, recordOf } from "./support.js";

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

const SANDBOX = { players: 3, canKill: true, isPrivate: true };
const racesOf = (seed, actions, venue = SANDBOX) =>
  lengthsOf(actions, venue).map((length, index) => gameAt(seed, index, length, venue));

test("a printed game loads as a scenario, and imports all that it uses", async () => {
  const games = [
    ...fc.sample(randomActions, 10).map((actions) => [GAME_OPTIONS, linesOf(gameOf(actions))]),
    ...racesOf(1, 600)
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
    expect(loaded.find(({ id }) => id === `explored/game-${index}`)).toMatchObject(options);
  }
});

test("a seed gives the same races, with as many actions as were asked for", () => {
  const games = racesOf(7, 1001);
  expect(racesOf(7, 1001)).toEqual(games);
  expect(racesOf(7, 2000).slice(0, games.length - 1)).toEqual(games.slice(0, -1));
  expect(racesOf(8, 1001)).not.toEqual(games);
  expect(actionsIn(games.flat())).toBe(1001);
});

test("races use every kind of move, and nobody acts after logging out", () => {
  const games = racesOf(1, 6000);
  expect(new Set(games.flat().flatMap(({ does }) => does ?? [])).size).toBe(19);
  for (const game of games) {
    for (const [index, { by, does }] of game.entries()) {
      const later = game.slice(index + 1).filter((deed) => (deed.is === "act" ? deed.by : deed.after) === by);
      if (does === "logsOut") expect(later).toEqual([]);
    }
  }
});

test("races on a server with two accounts need neither a kill nor a third player", () => {
  for (const game of racesOf(1, 1200, { players: 2, canKill: false, isPrivate: false })) {
    expect(race.optionsOf(game)).toEqual({ players: 2 });
  }
});

test("a pin explains its own symptom in its own circumstances, and nothing else", () => {
  const shown = {
    B2: "defect/stuck-after-the-partners-logout",
    B3: "defect/item-lost-for-want-of-a-slot",
    B5: "crash/after-trading-part-of-a-stack",
    B6: "crash/during-the-transfer",
  };
  const circumstances = (id) => circumstancesOf(recordOf(id));
  const known = Object.values(shown).flatMap((id) =>
    signaturesOf(recording.result(recording.run.scenarios.find((each) => each.id === id)), circumstances(id)),
  );
  const explained = (symptom, id) => explanationOf(known, symptom, [...circumstances(id), "something else"])?.id;
  const stuck = "WeenieError code=AlreadyTrading(0x44F)";
  expect(explained(stuck, shown.B2)).toBe("B2");
  expect(explained(Symptom.lost, shown.B3)).toBe("B3");
  expect(explained(Symptom.doubled, shown.B5)).toBe("B5");
  expect(explained(Symptom.lost, shown.B6)).toBe("B6");
  expect(explained(Symptom.doubled, shown.B3)).toBeUndefined();
  expect(explained(Symptom.lost, shown.B5)).toBeUndefined();
  expect(explained(Symptom.lost, "crash/during-the-offer")).toBeUndefined();
  expect(explained(Symptom.lost, "transfer/carried-item")).toBeUndefined();
  expect(explained(stuck, shown.B6)).toBeUndefined();
  // The command that turns the asker away only makes the timing sure.
  expect(circumstances("race/logout-while-the-asker-turns")).toEqual(["a logout", "a trade opens during a logout"]);
});

test("a divergence file without --races is refused", () => {
  const { status, stderr } = cli(["explore", "--divergences", "fork.yaml"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Add --races")]);
});

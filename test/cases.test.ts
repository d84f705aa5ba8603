import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Item } from "../src/assert/expect/item.js";
import { reachable } from "../src/assert/judge/explain.js";
import { loadScenarios, select } from "../src/cli/selection.js";
import { packageFile } from "../src/files.js";
import { salvages } from "../src/moves/converting.js";
import { TABLE } from "../src/moves/table.js";
import { cli, folderWith, pins, scenarios } from "./support.js";

const cases = scenarios.filter((each) => each.case);
const idsOf = (some) => some.map(({ id }) => id);
const BANK = packageFile("examples", "moves", "bank.ts");

test("every case has an id of its own, and every move is played alone, in a pair and before a kill", () => {
  expect(cases.length).toBeGreaterThan(1000);
  expect(new Set(idsOf(cases)).size).toBe(cases.length);
  for (const { id } of TABLE) {
    const groups = cases.filter((each) => each.case.moves.includes(id)).map((each) => each.id.split("/")[0]);
    expect(groups, id).toEqual(expect.arrayContaining(["edge", "pair", "kill"]));
  }
});

test("every pinned scenario exists, and the manual lists every move", () => {
  const known = new Set(["run", ...idsOf(scenarios)]);
  expect([...pins.stepsIn.keys()].filter((id) => !known.has(id))).toEqual([]);
  const manual = readFileSync(packageFile("docs", "moves.md"), "utf8");
  expect(TABLE.filter(({ id }) => !manual.includes(`\`${id}\``))).toEqual([]);
});

test("an ordinary run has one case for each move and for each pinned cause", () => {
  const ordinary = select(scenarios, [], {}, pins).filter((each) => each.case);
  const causesIn = (some) =>
    new Set(some.flatMap(({ id }) => pins.stepsIn.get(id) ?? []).flatMap((pin) => (pin.isOptional ? [] : pin.id)));
  expect(causesIn(ordinary)).toEqual(causesIn(cases));
  expect(ordinary.length).toBeLessThanOrEqual(TABLE.length + causesIn(cases).size);
  expect(select(scenarios, [], { exhaustive: true }, pins).filter((each) => each.case)).toEqual(cases);
});

test("a cause that some case always shows is not left to one that shows it only sometimes", () => {
  const alwaysShownBy = (some) =>
    new Set(some.flatMap(({ id }) => pins.stepsIn.get(id) ?? []).flatMap((pin) => (pin.sometimes ? [] : pin.id)));
  expect(alwaysShownBy(select(cases, [], {}, pins))).toEqual(alwaysShownBy(cases));
});

test("a word matches no flood of cases, and the start of an id matches them all", () => {
  expect(select(scenarios, ["chest"], {}, pins).filter((each) => each.case).length).toBeLessThan(10);
  expect(idsOf(select(scenarios, ["kill/"], {}, pins))).toEqual(idsOf(cases).filter((id) => id.startsWith("kill/")));
});

test("a fork's moves get their pairs, edges and kills, and change no other case", async () => {
  expect(readFileSync(BANK, "utf8").trimEnd().split("\n").length).toBeLessThanOrEqual(25);
  const all = await loadScenarios(BANK);
  const own = idsOf(all.filter(({ file }) => file));
  expect(own).toEqual(
    expect.arrayContaining([
      "pair/drop/deposit/coins-pack-whole-whole-same-packet",
      "pair/withdraw/transfer/coins-bank-whole-whole-same-packet",
      "edge/transfer/coins-bank-part-named-twice",
      "edge/withdraw/coins-bank-past-2-32",
      "kill/deposit/coins-pack-whole",
    ]),
  );
  expect(idsOf(all.filter(({ file }) => !file))).toEqual(idsOf(scenarios));
  expect(all.every(({ balances }) => balances.length === 1)).toBe(true);
});

test.each([
  ['move("Put In", { takes: "coins", from: "pack", send() {} })', "needs an id in lower case"],
  ['move("give", { takes: "coins", from: "pack", send() {} })', "has the id of a move of the suite's own"],
  ['move("x", { takes: "gold", from: "pack", send() {} })', "takes one of"],
  ['move("x", { takes: "coins", from: "purse", send() {} })', "goes from and to a balance"],
  [
    'move("x", { takes: "coins", from: balance("b", { of: "coins", property: "PropertyInt.1" }), send() {} })',
    "has no case",
  ],
  ['balance("b", { of: "coins" })', "needs a property"],
])("a mistake in a fork's move is named: %s", async (line, message) => {
  const folder = folderWith({ "own.ts": `import { balance, move } from "ace-trade-conformance";\n${line};` });
  await expect(loadScenarios(folder)).rejects.toThrow(message);
});

test("--exhaustive refuses a running server", () => {
  const env = { BOT_1_ACCOUNT: "a", BOT_1_PASSWORD: "a", BOT_2_ACCOUNT: "b", BOT_2_PASSWORD: "b" };
  const { status, stderr } = cli(["run", "--exhaustive", "--host", "127.0.0.1"], { env });
  expect([status, stderr]).toEqual([2, expect.stringContaining("real money")]);
});

test("a pair is played in the ways that its plainest case does not stand for", () => {
  expect(idsOf(cases)).toEqual(
    expect.arrayContaining([
      "pair/put-in-chest/merge/arrows-worn-part-whole-same-packet",
      "pair/give/put-in-chest/coins-pack-whole-whole-no-turn",
      "pair/give/accept/one-slot-flight",
      "edge/wield/dagger-shop-unpaid",
    ]),
  );
});

test.each([
  [1, 1],
  [100, 1],
  [101, 2],
  [700, 7],
])("salvage of %i units is due to fill %i bags", (units, bags) => {
  const arrows = new Item("arrows", "arrows", { classId: 1, maxStack: 1000 });
  const { conversions } = salvages({ role: "alice" }, arrows, { guid: 2 });
  const ways = reachable(new Map(), conversions, ({ classId }) => (classId === 1 ? "arrows" : "bags"));
  expect(ways.filter((way) => way.get("arrows") === -units).map((way) => way.get("bags"))).toEqual([bags]);
});

test("a stack and a single thing that are salvaged together may share a bag, and only the stack goes by the unit", () => {
  const arrows = Object.assign(new Item("arrows", "arrows", { classId: 1, maxStack: 10 }), { guid: 3 });
  const dagger = Object.assign(new Item("dagger", "dagger", { classId: 2 }), { guid: 4 });
  const { conversions } = salvages({ role: "alice" }, [dagger, arrows], { guid: 2 });
  const ways = reachable(new Map(), conversions, ({ classId }) => ["bags", "arrows", "dagger"][classId] ?? "bags");
  expect(ways).toContainEqual(new Map(Object.entries({ dagger: -1, arrows: -5, bags: 1 })));
  expect(ways.filter((way) => way.get("dagger") < -1)).toEqual([]);
});

import { expect, test } from "vitest";
import { Item } from "../src/assert/expect/item.js";
import { followRecipes } from "../src/assert/expect/lists.js";
import { CreateObject, inTurn, moved, SetStackSize, splitOff, to, traded, unpacked } from "../src/index.js";

const [alice, bob] = [{ role: "alice" }, { role: "bob" }];
const linesOf = (lists, role) => followRecipes(lists)[role].map(({ line }) => line);

function belongings() {
  const pack = new Item("pack", "pack", { value: 65, burden: 15, isStackable: false, isPack: true });
  const coins = new Item("coins", "coins", { value: 1, burden: 2, isStackable: true, classId: 273 }, 50);
  coins.liesIn(pack);
  return { pack, coins, part: new Item("part", "coins", coins.sample, 20) };
}

test("building an expectation changes no item", () => {
  const { pack, coins, part } = belongings();
  inTurn(unpacked(coins), moved(alice, coins), splitOff(alice, coins, part), traded([bob, []], [alice, [pack, coins]]));
  expect([coins.inside, coins.count, pack.contents]).toEqual([pack, 50, [coins]]);
});

test("a step sees each part as the parts before it leave the items", () => {
  const { pack, coins } = belongings();
  const lines = linesOf(inTurn(unpacked(coins), traded([bob, []], [alice, [coins, pack]])), "bob");
  expect(lines).toContain("ViewContents container=pack");
  expect(lines.filter((line) => line.includes("Coins"))).toEqual(["PrivateInt property=Coins(0x14) change=+50"]);
  expect(pack.contents).toEqual([]);
});

test("`unpacked` as a statement of its own counts from the next step on", () => {
  const { pack, coins } = belongings();
  unpacked(coins);
  expect(coins.inside).toBe(pack);
  const { bob: heard } = followRecipes(traded([bob, []], [alice, [coins, pack]]), [pack, coins]);
  expect(heard.map(({ line }) => line)).toContain("ViewContents container=pack");
});

test("a single message sees the items in that way too, also through a spread, and lists that are used twice move their items once", () => {
  const { coins, part } = belongings();
  const lists = { ...splitOff(alice, coins, part), ...to(bob, SetStackSize(coins)) };
  expect(linesOf(lists, "bob")).toEqual(["SetStackSize item=coins stack=30 value=30"]);
  followRecipes(lists);
  expect(coins.count).toBe(30);
  expect(linesOf(inTurn(moved(alice, coins), to(bob, CreateObject(coins, alice))), "bob")[0]).toContain(
    "container=alice",
  );
});

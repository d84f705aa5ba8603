import { expect, test } from "vitest";
import { Item } from "../src/assert/expect/item.js";
import { noteChanges, recorded } from "../src/assert/expect/lists.js";
import { textOf } from "../src/assert/expect/notation.js";
import {
  accepted,
  destroyed,
  gave,
  inTurn,
  merged,
  moved,
  splitInto,
  takenOff,
  traded,
  unpacked,
} from "../src/index.js";
import { EquipSlot } from "../src/protocol/numbers.js";

const [alice, bob] = [{ role: "alice" }, { role: "bob" }];
const linesOf = (list) => list.map(textOf);

function belongings() {
  const pack = new Item("pack", "pack", { value: 65, burden: 15, isStackable: false, isPack: true });
  const coins = new Item("coins", "coins", { value: 1, burden: 2, isStackable: true, classId: 273 }, 50);
  coins.liesIn(pack);
  return { pack, coins, part: new Item("part", "coins", coins.sample, 20) };
}

test("an expectation is plain data, and building one changes no item", () => {
  const { pack, coins, part } = belongings();
  const lists = inTurn(
    unpacked(coins),
    moved(alice, coins),
    splitInto(alice, coins, part),
    traded([bob, []], [alice, [coins, pack]]),
  );
  expect(JSON.parse(JSON.stringify(lists))).toEqual(lists);
  expect([coins.inside, coins.count, pack.contents]).toEqual([pack, 50, [coins]]);
});

test("a step notes what its lists tell, also through a spread, and lists that are used twice move their items once", () => {
  const { pack, coins, part } = belongings();
  const lists = { ...splitInto(alice, coins, part, pack), bob: [] };
  for (const _ of [1, 2]) noteChanges(lists, [pack, coins, part]);
  expect([coins.count, pack.contents]).toEqual([30, [coins, part]]);
  noteChanges(merged(alice, part, coins), [pack, coins, part]);
  expect([coins.count, part.isGone, pack.contents]).toEqual([50, true, [coins]]);
});

test("a gift lies in the receiver's side pack, whichever player's list comes first", () => {
  const { pack, part } = belongings();
  const { alice: givers, bob: receivers } = gave(alice, bob, part, { into: pack });
  noteChanges({ bob: receivers, alice: givers }, [pack, part]);
  expect(part.inside).toBe(pack);
});

test("what happens with no message is in no player's list", () => {
  const { coins } = belongings();
  expect(recorded(noteChanges(inTurn(destroyed(coins), { alice: [] }), [coins]))).toEqual({ alice: [] });
  expect(coins.isGone).toBe(true);
});

test("a thing that is offered ahead of its pack travels on its own", () => {
  const { pack, coins } = belongings();
  const lists = noteChanges(traded([bob, []], [alice, [coins, pack]]), [pack, coins]);
  expect(linesOf(lists.bob)).toContain("ViewContents container=pack");
  expect(linesOf(lists.bob).filter((line) => line.includes("Coins"))).toEqual([
    "PrivateInt property=Coins(0x14) change=+50",
  ]);
  expect(pack.contents).toEqual([]);
});

test.each(Object.entries(EquipSlot))(
  "a trade takes an item off the slot %s as every other hand-over does",
  (_, slot) => {
    const worn = belongings().part.but({ slot });
    const seen = traded([bob, []], [alice, [worn]]).bob.filter(
      ({ queue, name }) => queue === "world" && name !== "CreateObject",
    );
    expect(linesOf(seen)).toEqual(linesOf(takenOff(alice, bob, worn).bob));
  },
);

test("a run of messages inside a list is named as the mistake", () => {
  expect(() => recorded({ alice: [accepted(alice, bob)] })).toThrow("no message. Join runs of messages with inTurn");
});

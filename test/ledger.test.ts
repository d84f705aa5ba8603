import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Item } from "../src/assert/expect/item.js";
import { textOf } from "../src/assert/expect/notation.js";
import { ledgerStep } from "../src/assert/judge/ledger.js";
import { storedStep, toldStep } from "../src/assert/judge/witnesses.js";
import { STANDING } from "../src/holders/in-the-world.js";
import { gives } from "../src/moves/converting.js";
import { buys, sells } from "../src/moves/shopping.js";
import { ClassId, OwnClassId } from "../src/protocol/numbers.js";
import { possessionsIn } from "../src/protocol/possessions.js";
import { editing, replay } from "./support.js";

const [ALICE, BOB, SHOP] = [0x50000001, 0x50000002, 0x80000100];
const HOLDERS = {
  alice: { guid: ALICE, saving: "with the player" },
  bob: { guid: BOB, saving: "with the player" },
  chest: { guid: 0x80000101, saving: "in its own time" },
  shop: { guid: SHOP, saving: "never", isShop: true },
  ground: { saving: "in its own time" },
};
const linesIn = ({ lists }) => lists.flatMap(({ received }) => received.map(textOf));

function thing(role, kind, guid, count = 1, value = 40) {
  const isStackable = kind !== "dagger";
  const sample = { classId: ClassId[kind], value, isStackable, maxStack: isStackable ? 250 : undefined };
  return Object.assign(new Item(role, kind, sample, count), { guid });
}
const [coins, more, arrows] = [
  thing("coins", "coins", 1, 1000, 1),
  thing("coins2", "coins", 2, 1, 1),
  thing("arrows", "arrows", 3, 97, 1),
];
const [dagger, dagger2] = [thing("dagger", "dagger", 4), thing("dagger2", "dagger", 5)];
const as = ({ guid, classId, count }, units = count) => ({ guid, classId, units });
const fresh = (classId, units) => ({ guid: 99, classId, units });

function ledgerOf(items, held, moves = [], more = {}) {
  return {
    items: items.map(({ role, kind, classId, guid, count, sample }) => ({
      ...{ role, kind, classId, guid, isStack: sample.isStackable, made: count, stated: count, isPooled: true },
    })),
    conversions: moves.flatMap(({ conversions }) => conversions.map((each) => ({ ...each, playedAs: "race" }))),
    held: Object.entries(HOLDERS).map(([holder, kind]) => ({ holder, ...kind, objects: held[holder] ?? [] })),
    ...{ before: [], bounds: [], stuck: [], ...more },
  };
}
const counted = (...parts) => linesIn(ledgerStep(ledgerOf(...parts), true));

describe("what the server holds", () => {
  test("adds up however a stack is split among the holders", () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 999 }),
        fc.constantFrom("bob", "chest", "ground"),
        fc.integer({ min: -5, max: 5 }),
        (part, where, error) => {
          fc.pre(part + error > 0);
          const lines = counted([coins], {
            alice: [as(coins, 1000 - part)],
            [where]: [fresh(ClassId.coins, part + error)],
          });
          const line = `${error < 0 ? "Lost" : "Doubled"} item=coins by=${Math.abs(error)} found=${1000 + error}`;
          expect(lines).toEqual(error === 0 ? [] : [line]);
        },
      ),
    );
  });

  test("counts one object in two places twice", () => {
    expect(counted([dagger], { alice: [as(dagger)], chest: [as(dagger)] })).toEqual([
      "Doubled item=dagger by=1 found=2",
    ]);
  });

  test("lets no loss cancel a doubling", () => {
    expect(counted([dagger, dagger2], { alice: [as(dagger)], bob: [as(dagger)] })).toEqual([
      "Doubled item=dagger by=1 found=2",
      "Lost item=dagger2 by=1 found=0",
    ]);
    const twin = thing("coins2", "coins", 2, 1000);
    expect(counted([coins, twin], { alice: [as(coins)], bob: [as(coins)] })).toEqual([
      "Doubled item=coins by=1000 found=2000",
      "Lost item=coins by=1000 found=2000",
    ]);
  });

  test("a holder that cannot be read is not taken for empty", () => {
    const ledger = ledgerOf([coins], {});
    ledger.held[0].unread = "it is locked";
    expect(ledgerStep(ledger, true)).toMatchObject({ lists: [], unread: expect.stringContaining("it is locked") });
  });

  test("an item that is not as the scenario states is altered, unless a move went otherwise", () => {
    const ledger = ledgerOf([coins, more], { alice: [as(coins, 900), as(more, 101)] });
    for (const item of ledger.items) item.isPooled = false;
    expect(linesIn(ledgerStep(ledger, true))).toEqual([
      "Altered item=coins by=-100 found=900",
      "Altered item=coins2 by=+100 found=101",
    ]);
    expect(linesIn(ledgerStep(ledger, false))).toEqual([]);
  });

  test("a rule's bound and a stuck player are findings although the units add up", () => {
    const bounds = [{ rule: "attuned", classId: ClassId.dagger, holders: ["alice"], least: 1 }];
    expect(counted([dagger], { bob: [as(dagger)] }, [], { bounds, stuck: ["bob"] })).toEqual([
      "Bypassed rule=attuned item=dagger",
      "Stuck who=bob",
    ]);
  });
});

describe("a conversion", () => {
  const alice = { role: "alice", guid: ALICE };
  const shop = { role: "shop", guid: SHOP, buyRate: 0.5, sellRate: 2 };
  const paid = (units) => fresh(ClassId.coins, units);

  test("happens in whole or not at all, at its exact price", () => {
    const sale = [sells(alice, dagger, shop)];
    expect(counted([dagger], { alice: [as(dagger)] }, sale)).toEqual([]);
    expect(counted([dagger], { alice: [paid(20)], shop: [as(dagger)] }, sale)).toEqual([]);
    expect(counted([dagger], { alice: [paid(21)], shop: [as(dagger)] }, sale)).toEqual([
      "Doubled item=coins by=1 found=21",
    ]);
    expect(counted([dagger], { shop: [as(dagger)] }, sale)).toEqual(["Lost item=coins by=20 found=0"]);
    expect(counted([dagger], { alice: [paid(20), as(dagger)] }, sale)).toEqual(["Doubled item=dagger by=1 found=1"]);
  });

  test("cannot spend one thing twice", () => {
    const twice = [sells(alice, dagger, shop), sells(alice, dagger, shop)];
    expect(counted([dagger], { alice: [paid(40)], shop: [as(dagger)] }, twice)).not.toEqual([]);
  });

  test("pays for what a race has left of a stack", () => {
    const held = (payout) => ({ alice: [paid(payout)], ground: [{ ...as(arrows, 60), guid: 7 }] });
    expect(counted([arrows], held(18), [sells(alice, arrows, shop)])).toEqual([]);
    expect(counted([arrows], held(48), [sells(alice, arrows, shop)])).not.toEqual([]);
  });

  test("does not wrap at 2^32", () => {
    const ware = { role: "ware", guid: 50, classId: ClassId.dagger, isStock: true, sample: { value: 2 ** 30 } };
    const bought = [fresh(ClassId.dagger, 1), { ...fresh(ClassId.dagger, 1), guid: 98 }];
    expect(counted([coins], { alice: [as(coins), ...bought] }, [buys(alice, { item: ware, amount: 2 }, shop)])).toEqual(
      ["Doubled item=dagger by=2 found=2"],
    );
  });

  test("a hand-in with no reward is a loss", () => {
    const handIn = [gives(alice, dagger, { role: "collector", guid: 60, classId: OwnClassId.collector })];
    expect(counted([dagger], { alice: [fresh(OwnClassId.token, 3)] }, handIn)).toEqual([]);
    expect(counted([dagger], {}, handIn)).toEqual(["Lost item=dagger by=1 found=0"]);
  });
});

describe("the other two witnesses", () => {
  const ledger = ledgerOf([arrows, dagger], { alice: [as(arrows)], ground: [as(dagger)] });
  const row = (item, holder, more) => ({ ...as(item), holder, ...more });
  const stored = (rows, of = ledger) => linesIn(storedStep(of, rows, ledgerStep(of, true)));

  test("a player who was told something else is a finding of its own, and no loss", () => {
    const told = (objects) => linesIn(toldStep(ledger, [{ holder: "alice", objects }]));
    expect(told([as(arrows, 37)])).toEqual(["Mistold item=arrows holder=alice by=-60"]);
    expect(told([{ ...as(arrows, 37), orUnits: 97 }])).toEqual([]);
    expect(linesIn(ledgerStep(ledger, true))).toEqual([]);
  });

  test("a player's rows must be what it holds, and no row may outlive its object", () => {
    const own = row(arrows, ALICE);
    expect(stored([own, row(dagger, 0, { isPlaced: true })])).toEqual([]);
    expect(stored([])).toEqual(["Lost item=arrows holder=alice by=97"]);
    expect(stored([own, row(dagger, BOB)])).toEqual(["Doubled item=dagger holder=bob by=1"]);
    expect(stored([own, row(dagger2, 0, { isPlaced: true })])).toEqual(["Doubled item=dagger holder=ground by=1"]);
    expect(stored([own, row(dagger2, 0)])).toEqual(["Orphaned item=dagger"]);
  });

  test("the row of a lost item is not named again, and excuses no other", () => {
    const lost = ledgerOf([arrows], {});
    expect(stored([row(arrows, 0)], lost)).toEqual([]);
    expect(stored([row(arrows, 0), { ...row(arrows, BOB), guid: 8, units: 5000 }], lost)).toEqual([
      "Doubled item=arrows holder=bob by=5000",
    ]);
  });
});

test("a pinned loss leaves the rest of its class checked", async () => {
  const id = "race/stack-merged-into-itself";
  expect((await replay(id, "alice", (transcript) => transcript)).verdict).toBe("known-divergence");
  const grown = editing("Chat", ({ text, type }) => ({ text: text.replace(/(StackSize = )\d+/, "$15001"), type }));
  const result = await replay("defect/stack-doubled-by-a-merge", "bob", grown);
  expect([result.verdict, result.effect]).toEqual(["new-divergence", "doubles"]);
});

test("the lists that end a player's description are read whatever comes before them", () => {
  const guid = fc.integer({ min: 0x80000000, max: 0x8fffffff });
  const words = (values) => Buffer.from(new Uint32Array(values).buffer);
  fc.assert(
    fc.property(
      fc.uint8Array(),
      fc.array(fc.tuple(guid, fc.nat(2))),
      fc.array(fc.tuple(guid, fc.integer({ min: 3, max: 2 ** 25 }), fc.nat(3))),
      (start, carried, worn) => {
        const data = Buffer.concat([
          start,
          words([0x948700, carried.length, ...carried.flat(), worn.length, ...worn.flat()]),
        ]);
        expect(possessionsIn(data)).toEqual([...carried, ...worn].map(([each]) => each));
      },
    ),
  );
});

test("a shop is counted only once its stock is known", async () => {
  const counted = (stock) =>
    STANDING.shop.list({ guid: 7, keeper: { timeoutScale: 1 } }, { bots: [], stock: new Map(stock) });
  expect(await counted([[1, 8]])).toEqual({ objects: [] });
  await expect(counted([[1, 7]])).rejects.toThrow("no player could open it");
});

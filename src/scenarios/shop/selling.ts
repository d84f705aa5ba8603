import {
  Burden,
  bought,
  Coins,
  ContainId,
  delivered,
  type Item,
  ItemType,
  inTurn,
  nothing,
  noting,
  type PropertyValues,
  refusable,
  SaveFailed,
  SetStackSize,
  Sound,
  scenario,
  sold,
  spent,
  Transient,
  to,
  toAlice,
  UseDone,
  Wares,
} from "../../script/vocabulary.js";
import { noDeal, SHOP_OPENS } from "../common.js";

const { Weapon, Clothing, Food, Container: Packs, TradeNote } = ItemType;
const BUYS_MOST = { itemTypes: Weapon | Clothing | Food | Packs | TradeNote };
/** The most coins in one stack. */
const FULL_STACK = 25_000;

export default [
  scenario(
    "shop/sells-back-what-it-bought",
    ["SHOP.2", "SHOP.3"],
    SHOP_OPENS,
    async ({ alice, given, step, testing }) => {
      given.emptyPurse(alice);
      const shop = await given.shop(alice);
      const dagger = await given.item(alice, "dagger");
      const [payout, price] = [Math.floor(dagger.value * shop.buyRate), dagger.value * shop.sellRate];
      const earned = await given.awaited(alice, "coins", payout);
      const pickUp = { alice: [Sound(alice, "PickUp")], bob: [] };
      testing("SHOP.2");
      await step(
        alice.sells(dagger, shop),
        inTurn(
          to(alice, Burden(-dagger.burden), ContainId(dagger, shop), Wares(shop, [dagger])),
          delivered(alice, earned),
          to(alice, UseDone()),
          pickUp,
        ),
      );

      await given.deleted(alice, earned);
      const purse = await given.item(alice, "coins", { count: price + 10 });
      const paid = to(alice, SetStackSize(purse, 10), Burden(0), Coins(-price));
      testing("SHOP.3");
      await step(
        alice.buys(dagger, shop),
        inTurn(paid, delivered(alice, dagger), to(alice, Wares(shop), UseDone()), pickUp),
      );
      await alice.mustHold(dagger);
    },
  ),

  scenario("shop/during-a-trade", ["SILENT.20", "SHOP.6"], SHOP_OPENS, async ({ alice, bob, given, step, testing }) => {
    const dagger = await given.item(alice, "dagger");
    await given.item(alice, "coins", { count: 5000 });
    await given.trade(alice, bob, { offered: [dagger] });
    const shop = await given.shop(alice);
    await step(
      alice.sells(dagger, shop),
      noDeal(alice, Transient(`You cannot sell that! The ${dagger} is currently being traded.`)),
    );
    testing("SHOP.6");
    await step(alice.buys(shop.anyStock, shop), { alice: [SaveFailed(alice), UseDone("TradeInProgress")], bob: [] });
  }),

  scenario("selling/refusals", ["GUARD.27", "FIXED.11"], SHOP_OPENS, async ({ alice, bob, given, step, testing }) => {
    const shop = await given.shop(alice, BUYS_MOST);
    const pack = await given.item(alice, "pack");
    const dagger = await given.item(alice, "dagger", { inside: pack });
    const [apples, arrow] = [await given.item(alice, "apple", { count: 3 }), await given.item(alice, "arrows")];
    const arrows = await given.item(alice, "arrows", { count: 2 });
    const made = (as: string, properties: PropertyValues) => given.item(alice, "cap", { as, properties });
    const [unsellable, retained] = [
      await made("unsellable", { Sellable: false }),
      await made("retained", { Retained: true }),
    ];
    const worthless = await made("worthless", { Value: 0 });
    const rotten = await given.item(alice, "apple", { as: "rotten", count: 2, properties: { Value: 0 } });
    for (const [order, text] of [
      [nothing],
      [await given.item(bob, "dagger")],
      [{ item: dagger, amount: 0 }],
      [{ item: dagger, amount: 2 }],
      [{ item: apples, amount: 4 }],
      [arrow, `The ${arrow} is unsellable.`],
      [arrows, `The ${arrows.plural} is unsellable.`],
      [unsellable, `The ${unsellable} is unsellable.`],
      [retained, `The ${retained} is unsellable.`],
      [worthless, `The ${worthless} has no value and cannot be sold.`],
      [rotten, `The ${rotten.plural} has no value and cannot be sold.`],
      [pack, `You cannot sell that! The ${pack} must be empty.`],
    ] as const) {
      testing(text?.endsWith("must be empty.") ? "FIXED.11" : "GUARD.27");
      await step(alice.sells(order, shop), noDeal(alice, ...(text ? [Transient(text)] : [])));
    }
    testing("GUARD.27");
    await step(noting(alice.sells(dagger, bob), "to a player"), toAlice(SaveFailed(alice), UseDone("NoObject")));

    const payout = (item: Item) => given.awaited(alice, "coins", Math.floor(item.value * shop.buyRate));
    const forDagger = await payout(dagger);
    await step(
      alice.sells([nothing, arrow, dagger, dagger], shop),
      inTurn(
        to(alice, Transient(`The ${arrow} is unsellable.`)),
        sold(alice, bob, shop, [dagger], [forDagger], [dagger]),
      ),
    );
    const forPack = await payout(pack);
    testing("FIXED.11");
    await step(
      noting(alice.sells(pack, shop), "now that it is empty"),
      sold(alice, bob, shop, [pack], [forPack], [dagger, pack]),
    );
  }),

  scenario(
    "selling/what-is-not-resold",
    ["GUARD.28", "FIXED.13"],
    SHOP_OPENS,
    async ({ alice, bob, given, step, testing }) => {
      const shop = await given.shop(alice, { buyRate: 1 });
      const wares: Item[] = [];
      for (const [item, isResold] of [
        [await given.item(alice, "dagger", { as: "attuned", properties: { Attuned: 1 } }), false],
        [await given.equipped(alice, "cap", { as: "attunedWorn", properties: { Attuned: 1 } }), false],
        [await given.item(alice, "dagger", { as: "fragile", properties: { DestroyOnSell: true } }), false],
        [await given.item(alice, "dagger", { as: "wornDown", properties: { Uses: 3, MaxUses: 5 } }), false],
        [await given.item(alice, "apple", { count: 3 }), false],
        [await given.item(alice, "dagger", { as: "bonded", properties: { Bonded: 1, Attuned: 0 } }), true],
        [await given.equipped(alice, "dagger"), true],
      ] as const) {
        testing(item.role.startsWith("attuned") ? "FIXED.13" : "GUARD.28");
        if (isResold) wares.push(item);
        const payout = await given.awaited(alice, "coins", item.value);
        await step(alice.sells(item, shop), sold(alice, bob, shop, [item], [payout], [...wares]));
      }
    },
  ),

  scenario("selling/prices", ["GUARD.29", "LIMIT.12"], SHOP_OPENS, async ({ alice, bob, given, step, testing }) => {
    given.emptyPurse(alice);
    const shop = await given.shop(alice, { ...BUYS_MOST, buyRate: 0.04, sellRate: 1.04 });
    // A tenth of a coin is forgiven each way: 0.88 rounds down but 0.92 up, and 0.08 rounds down but 0.12 up.
    for (const [as, properties, paid, asked] of [
      ["trifle", { Value: 1 }, 1, 1],
      ["roundedDown", { Value: 97 }, 3, 101],
      ["roundedUp", { Value: 98 }, 4, 102],
      ["discounted", { Value: 102 }, 4, 106],
      ["surcharged", { Value: 103 }, 4, 108],
      ["note", { Value: 200, ItemType: TradeNote }, 200, 230],
    ] as const) {
      const item = await given.item(alice, "cap", { as, properties });
      const payout = await given.awaited(alice, "coins", paid);
      testing("GUARD.29");
      await step(alice.sells(item, shop), sold(alice, bob, shop, [item], [payout], [item]));
      const rest = asked > paid ? [await given.item(alice, "coins", { count: asked - paid })] : [];
      const payment = inTurn(...[...rest, payout].map((stack) => spent(alice, stack)));
      await step(alice.buys(item, shop), bought(alice, bob, payment, [item], Wares(shop)));
    }

    const jewel = await given.item(alice, "cap", {
      as: "jewel",
      properties: { Value: FULL_STACK + 1, ItemType: TradeNote },
    });
    await given.withoutItemSlots(alice, { spare: 1 });
    const noRoom = Transient("You do not have enough free pack space to sell that!");
    testing("LIMIT.12");
    await step(noting(alice.sells(jewel, shop), "with one slot for two stacks"), noDeal(alice, noRoom));
    await given.withoutItemSlots(alice, { spare: 2 });
    await given.roomForBurden(alice, -1);
    const tooHeavy = Transient("You are too encumbered to sell that!");
    await step(noting(alice.sells(jewel, shop), "one over the burden"), noDeal(alice, tooHeavy));
    await given.roomForBurden(alice, 0);
    const payout = [await given.awaited(alice, "coins", FULL_STACK), await given.awaited(alice, "coins", 1)];
    await step(alice.sells(jewel, shop), sold(alice, bob, shop, [jewel], payout, [jewel]));
  }),

  scenario("defect/sticky-item-resold", ["GUARD.41"], SHOP_OPENS, async ({ alice, bob, given, step }) => {
    const shop = await given.shop(alice);
    const sticky = await given.item(alice, "dagger", {
      as: "sticky",
      properties: { Attuned: 2, Value: 40, Burden: 135 },
    });
    const payout = await given.awaited(alice, "coins", Math.floor(sticky.value * shop.buyRate));
    await step(refusable(alice.sells(sticky, shop)), sold(alice, bob, shop, [sticky], [payout], []), noDeal(alice));
  }),
];

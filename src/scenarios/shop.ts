import {
  Burden,
  Coins,
  ContainId,
  delivered,
  inTurn,
  patiently,
  SaveFailed,
  SetStackSize,
  Sound,
  scenario,
  Transient,
  to,
  UseDone,
  Wares,
} from "../script/vocabulary.js";

/** A new shopkeeper takes a second to come into view, and another to turn round. */
const SHOP_OPENS = { waits: 2 };

export default [
  scenario("shop/shows-its-wares", ["SHOP.1"], SHOP_OPENS, async ({ alice, given, step }) => {
    const shop = await given.shop(alice);
    await step(patiently(alice.uses(shop)), { alice: [UseDone(), Wares(shop)], bob: [] });
  }),

  scenario("shop/sells-back-what-it-bought", ["SHOP.2", "SHOP.3"], SHOP_OPENS, async ({ alice, given, step }) => {
    given.emptyPurse(alice);
    const shop = await given.shop(alice);
    const dagger = await given.item(alice, "dagger");
    const [payout, price] = [Math.floor(dagger.value * shop.buyRate), dagger.value * shop.sellRate];
    const earned = await given.awaited(alice, "coins", payout);
    const pickUp = { alice: [Sound(alice, "PickUp")], bob: [] };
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
    purse.count = 10;
    const paid = to(alice, SetStackSize(purse), Burden(0), Coins(-price));
    await step(
      alice.buys(dagger, shop),
      inTurn(paid, delivered(alice, dagger), to(alice, Wares(shop), UseDone()), pickUp),
    );
    await alice.mustHold(dagger);
  }),

  scenario("shop/sells-from-its-stock", ["SHOP.3"], SHOP_OPENS, async ({ alice, given, step }) => {
    given.emptyPurse(alice);
    const shop = await given.shop(alice);
    const dagger = await given.awaited(alice, "dagger");
    const price = dagger.value * shop.sellRate;
    const purse = await given.item(alice, "coins", { count: price + 10 });
    purse.count = 10;
    const paid = to(alice, SetStackSize(purse), Burden(0), Coins(-price));
    await step(
      alice.buys(shop.stock("dagger"), shop),
      inTurn(paid, delivered(alice, dagger), to(alice, Wares(shop), UseDone()), {
        alice: [Sound(alice, "PickUp")],
        bob: [],
      }),
    );
  }),

  scenario("shop/too-little-money", ["SHOP.4"], SHOP_OPENS, async ({ alice, given, step }) => {
    given.emptyPurse(alice);
    const shop = await given.shop(alice);
    await given.item(alice, "coins");
    await step(alice.buys(shop.anyStock, shop), { alice: [SaveFailed(alice), UseDone()], bob: [] });
  }),

  scenario("shop/no-room", ["SHOP.5"], SHOP_OPENS, async ({ alice, given, step }) => {
    const shop = await given.shop(alice);
    await given.item(alice, "coins", { count: 5000 });
    await given.withoutItemSlots(alice);
    await step(alice.buys(shop.anyStock, shop), {
      alice: [Transient("You do not have enough pack space to buy that!"), SaveFailed(alice), UseDone()],
      bob: [],
    });
  }),

  scenario("shop/during-a-trade", ["SILENT.20", "SHOP.6"], SHOP_OPENS, async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.item(alice, "coins", { count: 5000 });
    await given.trade(alice, bob, { offered: [dagger] });
    const shop = await given.shop(alice);
    await step(alice.sells(dagger, shop), {
      alice: [
        Transient(`You cannot sell that! The ${dagger} is currently being traded.`),
        SaveFailed(alice),
        UseDone(),
      ],
      bob: [],
    });
    await step(alice.buys(shop.anyStock, shop), { alice: [SaveFailed(alice), UseDone("TradeInProgress")], bob: [] });
  }),
];

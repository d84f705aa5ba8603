import {
  inOneTick,
  notTradable,
  SaveFailed,
  scenario,
  sold,
  TradeFailure,
  Transient,
  toAlice,
  UseDone,
  untilAnswered,
} from "../script/vocabulary.js";

// These accept every safe outcome. What ACE does instead is pinned in divergences.yaml.

export default [
  // However the two requests are settled, the ledger must find as many units as there were.
  scenario(
    "defect/stack-doubled-by-a-merge",
    ["GUARD.38"],
    { leaves: "things made from nothing" },
    async ({ alice, bob, given }) => {
      const [coins, moreCoins] = [await given.item(alice, "coins", { count: 1000 }), await given.item(alice, "coins")];
      const [arrows, moreArrows] = [
        await given.item(alice, "arrows", { count: 10 }),
        await given.item(alice, "arrows"),
      ];
      await given.move(untilAnswered(inOneTick(alice.gives(coins, bob, 999), alice.merges(coins, moreCoins))));
      await given.move(untilAnswered(inOneTick(alice.splits(arrows, 9, "ground"), alice.merges(arrows, moreArrows))));
      given.leftToTheLedger(coins, moreCoins, arrows, moreArrows);
    },
  ),

  scenario(
    "defect/stack-shrinks-after-the-offer",
    ["FIXED.14"],
    { leaves: "coins on the ground" },
    async ({ alice, bob, given }) => {
      const coins = await given.item(alice, "coins", { count: 1000 });
      await given.trade(alice, bob);
      await given.move(untilAnswered(inOneTick(alice.splits(coins, 999, "ground"), alice.offers(coins))));
      await bob.mustKnowTheSizeOf(coins, alice);
      given.leftToTheLedger(coins);
    },
  ),

  // The ledger must find the stack whole.
  scenario(
    "defect/split-into-what-is-closed",
    ["GUARD.39"],
    { waits: 1, leaves: "arrows that their holder was not told of" },
    async ({ alice, bob, given }) => {
      const chest = await given.chest(alice);
      const arrows = await given.item(alice, "arrows", { count: 10 });
      for (const container of [chest, bob]) await given.move(untilAnswered(alice.splits(arrows, 1, container)));
    },
  ),

  scenario(
    "defect/worn-item-lost-for-want-of-a-slot",
    ["GUARD.40"],
    { leaves: "an item with no holder" },
    async ({ alice, given }) => {
      const cap = await given.equipped(alice, "cap");
      await given.withoutItemSlots(alice);
      await given.move(alice.moves(cap));
    },
  ),

  scenario("defect/sticky-item-resold", ["GUARD.41"], { waits: 2 }, async ({ alice, bob, given, step }) => {
    const shop = await given.shop(alice);
    const sticky = await given.item(alice, "dagger", {
      as: "sticky",
      properties: { Attuned: 2, Value: 40, Burden: 135 },
    });
    const payout = await given.awaited(alice, "coins", Math.floor(sticky.value * shop.buyRate));
    const unsellable = toAlice(Transient(`The ${sticky} is unsellable.`), SaveFailed(alice), UseDone());
    await step(alice.sells(sticky, shop), sold(alice, bob, shop, [sticky], [payout], []), unsellable);
    // Where the shop would not have it, nothing has changed hands.
    if (payout.guid === 0) [sticky.isGone, payout.isGone] = [false, true];
  }),

  scenario("defect/pet-device-traded-in-a-pack", ["GUARD.42"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    await given.item(alice, "petDevice", { inside: pack, properties: { Attuned: 0, Pet: 1, Value: 100, Burden: 50 } });
    await given.trade(alice, bob);
    const unsummon = Transient("You must unsummon your pet before you can trade this item!");
    await step(alice.offers(pack), toAlice(unsummon, TradeFailure({ item: pack, reason: "Attuned" })), {
      ...notTradable(alice, pack),
      bob: [],
    });
  }),
];

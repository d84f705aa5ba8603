import {
  ClearTradeAcceptance,
  declined,
  dropped,
  equipped,
  gave,
  type Item,
  ItemType,
  inOneTick,
  inTurn,
  Material,
  merged,
  moved,
  nothing,
  patiently,
  pickedUp,
  refusable,
  reset,
  SaveFailed,
  scenario,
  sold,
  splitInto,
  Transient,
  to,
  toAlice,
  traded,
  UseDone,
  WeenieError,
} from "../../script/vocabulary.js";
import { noDeal, SHOP_OPENS } from "../common.js";

const onOffer = (item: Item) => ({ alice: [SaveFailed(item, "ItemOnOffer")], bob: [] });
const unusable = { alice: [UseDone("ItemOnOffer")], bob: [] };

export default [
  scenario("offered-item/stays-where-it-is", ["SILENT.20"], async ({ alice, bob, given, step }) => {
    const [pack, dagger] = await given.oneOfEach(alice, "pack", "dagger");
    const cap = await given.equipped(alice, "cap");
    await given.trade(alice, bob, { offered: [dagger, cap], acceptedBy: alice });
    await step(alice.moves(dagger, pack), onOffer(dagger));
    await step(alice.moves(cap), onOffer(cap));
    await step(alice.drops(dagger), onOffer(dagger));
    await step(alice.gives(dagger, bob), onOffer(dagger));
    await step(bob.accepts(), traded([bob, []], [alice, [dagger, cap]]));
  }),

  scenario("offered-item/cannot-be-split-or-merged", ["SILENT.20"], async ({ alice, bob, given, step }) => {
    const arrows = await given.item(alice, "arrows", { count: 20 });
    const spare = await given.item(alice, "arrows", { count: 5 });
    await given.trade(alice, bob, { offered: [arrows], acceptedBy: alice });
    for (const place of ["pack", "ground", "hand"] as const)
      await step(alice.splits(arrows, 3, place), onOffer(arrows));
    await step(alice.merges(arrows, spare), onOffer(arrows));
    await step(alice.merges(spare, arrows), onOffer(arrows));
    await step(bob.accepts(), traded([bob, []], [alice, [arrows]]));
  }),

  // ACE lets the partner find an offered item by its guid, in order to appraise it.
  scenario("offered-item/cannot-be-taken", ["GUARD.44"], async ({ alice, bob, given, step }) => {
    const bobs = await given.item(bob, "arrows", { as: "bobs", count: 20 });
    const own = await given.item(alice, "arrows", { count: 5 });
    await given.trade(alice, bob, { offered: [bobs] });
    for (const [move, what, refused] of [
      [alice.moves(bobs), "Source item", bobs],
      [alice.equips(bobs, "Ammunition"), "Item", bobs],
      [alice.drops(bobs), "Item", bobs],
      [alice.gives(bobs, bob), "Item", bobs],
      [alice.splits(bobs, 3), "Source stack", bobs],
      [alice.splits(bobs, 3, "hand"), "Source stack", bobs],
      [alice.splits(bobs, 3, "ground"), "Stack", bobs],
      [alice.merges(bobs, own), "Source stack", bobs],
      [alice.merges(own, bobs), "Target stack", own],
    ] as const) {
      await step(move, toAlice(Transient(`${what} not found!`), SaveFailed(refused)));
    }
  }),

  scenario("offered-item/cannot-be-used", ["SILENT.20", "SILENT.31"], async ({ alice, bob, given, step, testing }) => {
    const [apple, dagger] = await given.oneOfEach(alice, "apple", "dagger");
    await given.trade(alice, bob, { offered: [apple] });
    testing("SILENT.20");
    await step(alice.uses(apple), unusable);
    await step(alice.uses(apple, dagger), unusable);
    await step(alice.uses(dagger, apple), unusable);
    testing("SILENT.31");
    await step(alice.uses(nothing), { alice: [UseDone()], bob: [] });
  }),

  scenario("offered-item/cannot-be-salvaged", ["SILENT.20"], async ({ alice, bob, given, step }) => {
    const tool = await given.item(alice, "salvager");
    const dagger = await given.item(alice, "dagger", { properties: { Material: Material.Iron } });
    await given.trade(alice, bob, { offered: [dagger] });
    await step(alice.salvages(dagger, tool), { alice: [WeenieError("CannotSalvageOnOffer")], bob: [] });
  }),

  scenario("offered-item/can-be-wielded", ["SILENT.20"], async ({ alice, bob, given, step }) => {
    await given.freeSlot(alice, "dagger");
    const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
    await step(patiently(alice.equips(dagger, "MeleeWeapon")), equipped(alice, bob, dagger, "MeleeWeapon"));
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),

  scenario("offered-item/protects-its-pack", ["SILENT.20", "FIXED.5"], async ({ alice, bob, given, step, testing }) => {
    const pack = await given.item(alice, "pack");
    const dagger = await given.item(alice, "dagger", { inside: pack });
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await step(alice.drops(pack), onOffer(pack));
    testing("SILENT.20");
    await step(alice.gives(pack, bob), onOffer(pack));
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),

  scenario("offered-item/may-be-a-pack", ["SILENT.20"], async ({ alice, bob, given, step }) => {
    const { pack } = await given.onOffer({ pack: alice }, { acceptedBy: alice });
    for (const move of [alice.moves(pack), alice.drops(pack), alice.gives(pack, bob)]) await step(move, onOffer(pack));
    await step(bob.accepts(), traded([bob, []], [alice, [pack]]));
  }),

  scenario(
    "offered-item/leaves-the-rest-free",
    ["GUARD.4", "FIXED.12"],
    SHOP_OPENS,
    async ({ alice, bob, given, step, testing }) => {
      const [pack, dagger] = await given.oneOfEach(alice, "pack", "dagger");
      const bag = await given.item(alice, "pack", { as: "bag" });
      const arrows = await given.item(alice, "arrows", {
        as: "promised",
        count: 20,
        inside: bag,
        properties: { Sellable: true },
      });
      const spare = await given.item(alice, "arrows", { as: "spare", count: 10 });
      const shop = await given.shop(alice, { itemTypes: ItemType.Weapon | ItemType.Missile });
      await given.trade(alice, bob, { offered: [arrows], acceptedBy: bob });

      testing("FIXED.12");
      await step(alice.moves(bag, alice, { slot: 1 }), toAlice(SaveFailed(bag, "ItemOnOffer")));
      const onOffer = toAlice(SaveFailed(arrows, "ItemOnOffer"));
      await step(alice.gives(arrows, bob, 5), onOffer);
      await step(alice.splits(arrows, 5, pack), onOffer);
      await step(alice.merges(arrows, spare, 5), onOffer);
      const notForSale = Transient(`You cannot sell that! The ${arrows.plural} is currently being traded.`);
      await step(alice.sells(arrows, shop), noDeal(alice, notForSale));

      testing("GUARD.4");
      await step(alice.moves(dagger, pack), { ...moved(alice, dagger, pack), bob: [] });
      const part = await given.awaited(alice, "arrows", 4);
      await step(alice.splits(spare, 4), { ...splitInto(alice, spare, part), bob: [] });
      await step(alice.merges(part, spare), { ...merged(alice, part, spare), bob: [] });
      await step(patiently(alice.gives(spare, bob)), gave(alice, bob, spare));
      await step(patiently(alice.drops(dagger)), dropped(alice, bob, dagger));
      await step(patiently(alice.moves(dagger)), pickedUp(alice, bob, dagger));
      const payout = await given.awaited(alice, "coins", Math.floor(dagger.value * shop.buyRate));
      await step(alice.sells(dagger, shop), sold(alice, bob, shop, [dagger], [payout], [dagger]));
      await step(alice.accepts(), traded([alice, [arrows]], [bob, []]));
    },
  ),

  scenario("defect/pack-emptied-after-the-accept", ["SILENT.21"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    const dagger = await given.item(alice, "dagger", { inside: pack });
    await given.trade(alice, bob, { offered: [pack], acceptedBy: bob });
    const withdrawals = [to([alice, bob], ClearTradeAcceptance()), reset(alice, bob), declined(alice, bob)];
    await step(
      refusable(alice.moves(dagger)),
      onOffer(dagger),
      toAlice(),
      ...withdrawals.flatMap((told) => [inTurn(moved(alice, dagger), told), inTurn(told, moved(alice, dagger))]),
    );
  }),

  scenario(
    "defect/stack-shrinks-after-the-offer",
    ["FIXED.14"],
    { leaves: "coins on the ground" },
    async ({ alice, bob, given }) => {
      const coins = await given.item(alice, "coins", { count: 1000 });
      await given.trade(alice, bob);
      await given.move(refusable(inOneTick(alice.splits(coins, 999, "ground"), alice.offers(coins))));
      await bob.mustKnowTheSizeOf(coins, alice);
      given.leftToTheLedger(coins);
    },
  ),
];

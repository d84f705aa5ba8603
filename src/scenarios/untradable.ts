import {
  Chat,
  dropped,
  gave,
  type Item,
  ItemType,
  type Kind,
  merged,
  moved,
  nobody,
  noting,
  notTradable,
  offered,
  type PropertyValues,
  patiently,
  pickedUp,
  SaveFailed,
  scenario,
  sold,
  splitOff,
  TradeFailure,
  Transient,
  toAlice,
  traded,
  UseDone,
} from "../script/vocabulary.js";

const BOUND = { attuned: { Attuned: 1 }, sticky: { Attuned: 2 } };

/** They limit an item in other ways, or only come close to a rule on trading. */
const LOOK_ALIKES: [string, Kind, PropertyValues][] = [
  ["unattuned", "dagger", { Attuned: 0 }],
  ["bonded", "dagger", { Bonded: 1 }],
  ["retained", "dagger", { Retained: true }],
  ["unsellable", "dagger", { Sellable: false, DestroyOnSell: true }],
  ["personal", "dagger", { AllowedWielder: nobody.guid }],
  ["idleDevice", "petDevice", { Attuned: 0 }],
  ["noDevice", "cap", { Pet: 1 }],
];

export default [
  scenario("untradable/wherever-it-lies", ["GUARD.2"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    await given.trade(alice, bob);
    for (const [name, properties] of Object.entries(BOUND)) {
      const loose = await given.item(alice, "dagger", { as: name, properties });
      const worn = await given.equipped(alice, "cap", { as: `${name}Worn`, properties });
      const packed = await given.item(alice, "arrows", { as: `${name}Packed`, count: 3, inside: pack, properties });
      const bound = await given.item(alice, "pack", { as: `${name}Pack`, properties });
      for (const item of [loose, worn, packed, pack, bound]) {
        await step(alice.offers(item), { ...notTradable(alice, item), bob: [] });
      }
      await given.deleted(alice, loose, worn, packed, bound);
    }
    const device = await given.item(alice, "petDevice", { inside: pack, properties: { Attuned: 0, Pet: 1 } });
    const unsummon = Transient("You must unsummon your pet before you can trade this item!");
    await step(alice.offers(device), toAlice(unsummon, TradeFailure({ item: device, reason: "Attuned" })));
    await given.deleted(alice, device);
    await step(noting(alice.offers(pack), "now that it is empty"), offered(alice, bob, pack));
  }),

  scenario("untradable/uniques", ["LIMIT.7"], async ({ alice, bob, given, step }) => {
    const bobsPack = await given.item(bob, "pack");
    await given.item(bob, "cap", { inside: bobsPack });
    await given.item(bob, "cap");
    const has = given.carried(bob, "cap");
    const limited = (as: string, limit: number) => ({ as, properties: { Unique: limit } });
    const [full, roomy] = [await given.item(alice, "pack"), await given.item(alice, "pack")];
    const worn = await given.equipped(alice, "cap", limited("worn", has));
    const packed = await given.items(alice, "cap", 2, { ...limited("packed", has + 1), inside: full });
    await given.items(alice, "cap", 2, { ...limited("roomyPacked", has + 2), inside: roomy });
    const uniquePack = await given.item(alice, "pack", limited("uniquePack", given.carried(bob, "pack")));
    const tooMany = (item: Item, limit: number, name: string) =>
      toAlice(Chat(`${alice} cannot pick up more than ${limit} ${name}!`), TradeFailure({ item, reason: "None" }));

    await given.trade(alice, bob);
    await step(alice.offers(worn), tooMany(worn, has, worn.plural));
    await step(noting(alice.offers(full), "which holds one too many"), tooMany(full, has + 1, worn.plural));
    const packs = given.carried(bob, "pack");
    await step(alice.offers(uniquePack), tooMany(uniquePack, packs, packs === 1 ? `${full}` : full.plural));
    for (const item of [roomy, ...packed.slice(1)]) await step(alice.offers(item), offered(alice, bob, item));
  }),

  scenario("untradable/look-alikes", ["GUARD.3"], async ({ alice, bob, given, step }) => {
    const items: Item[] = [];
    for (const [as, kind, properties] of LOOK_ALIKES) items.push(await given.item(alice, kind, { as, properties }));
    await given.trade(alice, bob);
    for (const item of items) await step(alice.offers(item), offered(alice, bob, item));
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, items]));
  }),

  scenario(
    "offered-item/leaves-the-rest-free",
    ["GUARD.4", "FIXED.12"],
    { waits: 2 },
    async ({ alice, bob, given, step }) => {
      const [pack, dagger] = [await given.item(alice, "pack"), await given.item(alice, "dagger")];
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

      await step(alice.moves(bag, alice, { slot: 1 }), toAlice(SaveFailed(bag, "ItemOnOffer")));
      const onOffer = toAlice(SaveFailed(arrows, "ItemOnOffer"));
      await step(alice.gives(arrows, bob, 5), onOffer);
      await step(alice.splits(arrows, 5, pack), onOffer);
      await step(alice.merges(arrows, spare, 5), onOffer);
      const notForSale = Transient(`You cannot sell that! The ${arrows.plural} is currently being traded.`);
      await step(alice.sells(arrows, shop), toAlice(notForSale, SaveFailed(alice), UseDone()));

      await step(alice.moves(dagger, pack), { ...moved(alice, dagger, pack), bob: [] });
      const part = await given.awaited(alice, "arrows", 4);
      await step(alice.splits(spare, 4), { ...splitOff(alice, spare, part), bob: [] });
      await step(alice.merges(part, spare), { ...merged(alice, part, spare), bob: [] });
      await step(patiently(alice.gives(spare, bob)), gave(alice, bob, spare));
      await step(patiently(alice.drops(dagger)), dropped(alice, bob, dagger));
      await step(patiently(alice.moves(dagger)), pickedUp(alice, bob, dagger));
      const payout = await given.awaited(alice, "coins", Math.floor(dagger.value * shop.buyRate));
      await step(alice.sells(dagger, shop), sold(alice, bob, shop, [dagger], [payout], [dagger]));
      await step(alice.accepts(), traded([alice, [arrows]], [bob, []]));
    },
  ),
];

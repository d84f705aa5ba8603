import {
  type Item,
  nothing,
  patiently,
  SaveFailed,
  scenario,
  Transient,
  toAlice,
  traded,
  UseDone,
  WeenieError,
  wielded,
} from "../script/vocabulary.js";

const IRON = 0x3d;
const onOffer = (item: Item) => ({ alice: [SaveFailed(item, "ItemOnOffer")], bob: [] });
const unusable = { alice: [UseDone("ItemOnOffer")], bob: [] };

export default [
  scenario("offered-item/stays-where-it-is", ["SILENT.20"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    const dagger = await given.item(alice, "dagger");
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

  scenario("offered-item/cannot-be-used", ["SILENT.20", "SILENT.31"], async ({ alice, bob, given, step }) => {
    const apple = await given.item(alice, "apple");
    const dagger = await given.item(alice, "dagger");
    await given.trade(alice, bob, { offered: [apple] });
    await step(alice.uses(apple), unusable);
    await step(alice.uses(apple, dagger), unusable);
    await step(alice.uses(dagger, apple), unusable);
    await step(alice.uses(nothing), { alice: [UseDone()], bob: [] });
  }),

  scenario("offered-item/cannot-be-salvaged", ["SILENT.20"], async ({ alice, bob, given, step }) => {
    const tool = await given.item(alice, "salvager");
    const dagger = await given.item(alice, "dagger", { properties: { Material: IRON } });
    await given.trade(alice, bob, { offered: [dagger] });
    await step(alice.salvages(dagger, tool), { alice: [WeenieError("CannotSalvageOnOffer")], bob: [] });
  }),

  scenario("offered-item/can-be-wielded", ["SILENT.20"], async ({ alice, bob, given, step }) => {
    await given.freeSlot(alice, "dagger");
    const dagger = await given.item(alice, "dagger");
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await step(patiently(alice.equips(dagger, "MeleeWeapon")), wielded(alice, dagger, bob));
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),

  scenario("offered-item/protects-its-pack", ["SILENT.20", "FIXED.5"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    const dagger = await given.item(alice, "dagger", { inside: pack });
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await step(alice.drops(pack), onOffer(pack));
    await step(alice.gives(pack, bob), onOffer(pack));
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),

  scenario("offered-item/may-be-a-pack", ["SILENT.20"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    await given.trade(alice, bob, { offered: [pack], acceptedBy: alice });
    for (const move of [alice.moves(pack), alice.drops(pack), alice.gives(pack, bob)]) await step(move, onOffer(pack));
    await step(bob.accepts(), traded([bob, []], [alice, [pack]]));
  }),
];

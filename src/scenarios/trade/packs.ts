import { delivered, givenUp, offered, scenario, traded, transferred } from "../../script/vocabulary.js";

export default [
  scenario("packs/pack-before-its-content", ["SILENT.22"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    const dagger = await given.item(alice, "dagger", { inside: pack });
    await given.trade(alice, bob);
    await step(alice.offers(pack), offered(alice, bob, pack));
    await step(alice.offers(dagger), offered(alice, bob, dagger));
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, [pack]]));
    await bob.mustHold(pack, dagger);
  }),

  scenario(
    "packs/content-before-its-pack",
    ["HAPPY.9", "HAPPY.25", "SILENT.22"],
    async ({ alice, bob, given, step, testing }) => {
      const pack = await given.item(alice, "pack");
      const dagger = await given.item(alice, "dagger", { inside: pack });
      await given.trade(alice, bob, { offered: [dagger, pack], acceptedBy: alice });
      await step(bob.accepts(), traded([bob, []], [alice, [dagger, pack]]));
      testing("SILENT.22");
      await bob.mustHold(pack, dagger);
    },
  ),

  scenario("packs/delivery-into-a-side-pack", ["SILENT.25"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    const pack = await given.item(bob, "pack");
    await given.withoutItemSlots(bob, { sidePacks: false });
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await step(bob.accepts(), transferred(bob, alice, givenUp(alice, dagger, [bob]), delivered(bob, dagger, pack)));
  }),

  scenario("packs/stacks-stay-apart", ["SILENT.23"], async ({ alice, bob, given, step }) => {
    const arrows = await given.item(alice, "arrows", { count: 20 });
    const bobs = await given.item(bob, "arrows", { count: 5 });
    await given.trade(alice, bob);
    await step(alice.offers(arrows), offered(alice, bob, arrows));
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, [arrows]]));
    await bob.mustHold(arrows, bobs);
  }),
];

import { accepted, acceptedAlone, duringTransfer, SaveFailed, scenario, traded } from "../harness/vocabulary.js";

// These state the safe behaviour. What ACE does instead is pinned in divergences.yaml.

scenario("defect/accept-from-before-the-trade", ["SILENT.4"], async ({ alice, bob, given, step }) => {
  await given.move(alice.accepts(), acceptedAlone(alice));
  await given.trade(alice, bob);
  await step(bob.accepts(), accepted(bob, alice));
});

scenario("defect/stuck-after-the-partners-logout", ["SILENT.16"], { waits: 7 }, async ({ alice, bob, given, step }) => {
  const dagger = await given.item(bob, "dagger");
  await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
  await given.move(duringTransfer(bob.accepts(), bob.logsOut()), traded([bob, [dagger]], [alice, []]));
  await alice.mustHold(dagger);
  await given.offline(bob);
  await given.move(alice.closes());
  await step(alice.opensWith(alice), { alice: [], bob: [] });
});

scenario("defect/item-lost-for-want-of-a-slot", ["SILENT.19"], async ({ alice, bob, given, step }) => {
  const dagger = await given.item(alice, "dagger");
  const coins = await given.item(bob, "coins", { count: 2 });
  await given.withoutItemSlots(bob, { spare: 1 });
  await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
  await given.move(duringTransfer(bob.accepts(), bob.splits(coins, 1)), traded([bob, []], [alice, [dagger]]));
  await bob.mustHold(dagger);
});

scenario("defect/pack-emptied-after-the-accept", ["SILENT.21"], async ({ alice, bob, given, step }) => {
  const pack = await given.item(alice, "pack");
  const dagger = await given.item(alice, "dagger", { inside: pack });
  await given.trade(alice, bob, { offered: [pack], acceptedBy: bob });
  await step(alice.moves(dagger), { alice: [SaveFailed(dagger, "ItemOnOffer")], bob: [] });
});

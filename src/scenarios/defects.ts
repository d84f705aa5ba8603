import {
  accepted,
  ClearTradeAcceptance,
  declined,
  duringTransfer,
  inTurn,
  moved,
  opened,
  reset,
  SaveFailed,
  scenario,
  to,
} from "../script/vocabulary.js";

// These accept every safe outcome. What ACE does instead is pinned in divergences.yaml.

export default [
  scenario("defect/accept-from-before-the-trade", ["SILENT.4"], async ({ alice, bob, given, step }) => {
    await given.move(alice.accepts());
    await given.trade(alice, bob);
    await step(bob.accepts(), accepted(bob, alice));
  }),

  scenario(
    "defect/stuck-after-the-partners-logout",
    ["SILENT.16"],
    { waits: 7 },
    async ({ alice, bob, given, step }) => {
      await given.trade(alice, bob, { acceptedBy: alice });
      await given.move(duringTransfer(bob.accepts(), bob.logsOut()));
      await given.offline(bob);
      await given.move(alice.closes());
      await given.loggedInAgain();
      await step(alice.opensWith(bob), opened(alice, bob));
    },
  ),

  // Whoever ends up with the dagger, the ledger that ends every scenario must find it.
  scenario("defect/item-lost-for-want-of-a-slot", ["SILENT.19"], async ({ alice, bob, given }) => {
    const dagger = await given.item(alice, "dagger");
    const arrows = await given.item(bob, "arrows", { count: 2 });
    await given.withoutItemSlots(bob, { spare: 1 });
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await given.move(duringTransfer(bob.accepts(), bob.splits(arrows, 1)));
    await given.deleted(bob, arrows);
  }),

  scenario("defect/pack-emptied-after-the-accept", ["SILENT.21"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    const dagger = await given.item(alice, "dagger", { inside: pack });
    await given.trade(alice, bob, { offered: [pack], acceptedBy: bob });
    const withdrawals = [to([alice, bob], ClearTradeAcceptance()), reset(alice, bob), declined(alice, bob)];
    await step(
      alice.moves(dagger),
      { alice: [SaveFailed(dagger, "ItemOnOffer")], bob: [] },
      ...withdrawals.flatMap((told) => [inTurn(moved(alice, dagger), told), inTurn(told, moved(alice, dagger))]),
    );
  }),
];

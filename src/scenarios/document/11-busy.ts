import {
  accepted,
  ClearTradeAcceptance,
  declined,
  inTurn,
  offered,
  opened,
  refused,
  scenario,
  Transient,
  traded,
} from "../../script/vocabulary.js";

export default [
  scenario(
    "busy/first-accepter",
    ["T2.11", "FAIL.11", "FAIL.13", "QUIRK.11", "SILENT.17"],
    async ({ alice, bob, given, step, testing }) => {
      const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
      await given.recalling(alice);
      const refusal = {
        alice: [Transient("You are too busy to complete the trade!"), ClearTradeAcceptance()],
        bob: [Transient("Your trading partner is too busy to complete the trade!"), ClearTradeAcceptance()],
      };
      testing("T2.11", "FAIL.11", "QUIRK.11", "SILENT.17");
      await step(bob.accepts(), inTurn(accepted(bob, alice), refusal));
      testing("FAIL.13");
      await alice.mustHold(dagger);
      await step(alice.accepts(), accepted(alice, bob));
      await step(alice.declines(), declined(alice, bob));
      await step(bob.accepts(), accepted(bob, alice));
    },
  ),

  scenario("busy/second-accepter", ["FAIL.11", "SILENT.28"], async ({ alice, bob, given, step, testing }) => {
    const dagger = await given.item(alice, "dagger");
    await given.recalling(alice);
    testing("SILENT.28");
    await step(alice.opensWith(bob), opened(alice, bob));
    await step(alice.offers(dagger), offered(alice, bob, dagger));
    await step(bob.accepts(), accepted(bob, alice));
    testing("FAIL.11");
    await step(alice.accepts(), inTurn(accepted(alice, bob), refused("busy", alice, bob)));
    testing("SILENT.28");
    await step(alice.accepts(), accepted(alice, bob));
  }),

  scenario("busy/both", ["FAIL.11"], async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob, { acceptedBy: alice });
    await given.recalling(alice);
    await given.recalling(bob);
    await step(bob.accepts(), inTurn(accepted(bob, alice), refused("busy", bob, alice)));
  }),

  scenario("busy/comes-before-the-items", ["HAPPY.16"], async ({ alice, bob, given, step }) => {
    const { cap } = await given.onOffer({ dagger: alice, cap: alice }, { acceptedBy: alice });
    await given.deleted(alice, cap);
    await given.overloaded(bob);
    await given.recalling(alice);
    await step(bob.accepts(), inTurn(accepted(bob, alice), refused("busy", alice, bob)));
  }),

  scenario("busy/keeps-the-offer", ["FAIL.12"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    const apple = await given.item(bob, "apple");
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await given.refusedWhileEating(bob, apple);
    await given.idle(bob);
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),
];

import { accepted, DeclineTrade, declined, scenario, Transient, traded } from "../../script/vocabulary.js";

export default [
  scenario(
    "decline/keeps-the-offer",
    ["T1.7", "T2.8", "DECLINE.3", "DECLINE.4", "DECLINE.5"],
    async ({ alice, bob, given, step, testing }) => {
      const { dagger, cap } = await given.onOffer({ dagger: alice, cap: bob });
      const refusal = [DeclineTrade({ who: bob }), Transient("Trade confirmation failed...")];
      testing("T1.7", "T2.8", "DECLINE.3", "DECLINE.4");
      await step(bob.declines(), { alice: refusal, bob: refusal });
      testing("DECLINE.5");
      await step(alice.accepts(), accepted(alice, bob));
      await step(bob.accepts(), traded([bob, [cap]], [alice, [dagger]]));
    },
  ),

  scenario("decline/withdraws-the-own-acceptance", ["DECLINE.2"], async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob, { acceptedBy: alice });
    await step(alice.declines(), declined(alice, bob));
    await step(bob.accepts(), accepted(bob, alice));
  }),

  scenario("decline/leaves-the-partners-acceptance", ["DECLINE.2"], async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob, { acceptedBy: bob });
    await step(alice.declines(), declined(alice, bob));
    await step(alice.accepts(), traded([alice, []], [bob, []]));
  }),

  scenario("decline/with-any-action-sequence", ["FRAME.1"], async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob);
    await step(alice.declines({ sequence: 0 }), declined(alice, bob));
    await step(alice.declines({ sequence: 4_000_000_000 }), declined(alice, bob));
  }),
];

import { accepted, declined, inTurn, reset, scenario, traded } from "../../script/vocabulary.js";

export default [
  scenario("accept/vanished-item", ["FAIL.17"], async ({ alice, bob, given, step }) => {
    const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
    await given.deleted(alice, dagger);
    await step(bob.accepts(), inTurn(accepted(bob, alice), declined(alice, bob)));
    await step(alice.accepts(), inTurn(accepted(alice, bob), declined(alice, bob)));
    await given.move(alice.resets(), reset(alice, bob));
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, []]));
  }),

  scenario("accept/vanished-comes-before-capacity", ["HAPPY.17", "FAIL.17"], async ({ alice, bob, given, step }) => {
    const { dagger } = await given.onOffer({ dagger: alice, cap: bob }, { acceptedBy: alice });
    await given.deleted(alice, dagger);
    await given.overloaded(alice);
    await step(bob.accepts(), inTurn(accepted(bob, alice), declined(alice, bob)));
  }),
];

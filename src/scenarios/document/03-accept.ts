import { ACCEPT_FIXED_BYTES } from "../../moves/trading.js";
import { AcceptTrade, accepted, scenario, Transient, traded } from "../../script/vocabulary.js";

export default [
  scenario(
    "accept/tells-both",
    ["T1.5", "T2.7", "HAPPY.13", "HAPPY.14", "HAPPY.15"],
    async ({ alice, bob, given, step, testing }) => {
      const { dagger } = await given.onOffer({ dagger: alice });
      const acceptance = {
        alice: [AcceptTrade({ who: alice }), Transient("You have accepted the offer")],
        bob: [AcceptTrade({ who: alice }), Transient(`${alice} has accepted the offer`)],
      };
      await step(alice.accepts(), acceptance);
      await step(alice.accepts(), acceptance);
      testing("HAPPY.15");
      await alice.mustHold(dagger);
      await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
    },
  ),

  scenario("accept/body-is-ignored", ["T1.5", "T1.6", "QUIRK.5"], async ({ alice, bob, given, step, testing }) => {
    const { dagger } = await given.onOffer({ dagger: alice });
    testing("T1.5");
    await step(alice.acceptsWithNonsense(ACCEPT_FIXED_BYTES - 1), { alice: [], bob: [] });
    await step(alice.acceptsWithNonsense(ACCEPT_FIXED_BYTES), accepted(alice, bob));
    testing("T1.6", "QUIRK.5");
    await step(bob.acceptsWithNonsense(ACCEPT_FIXED_BYTES + 16), traded([bob, []], [alice, [dagger]]));
  }),

  scenario("accept/in-the-documents-form", ["T1.5", "QUIRK.5"], async ({ alice, bob, given, step }) => {
    const { dagger } = await given.onOffer({ dagger: alice });
    await step(alice.acceptsAsTheDocumentHasIt(), accepted(alice, bob));
    await step(bob.acceptsAsTheDocumentHasIt(), traded([bob, []], [alice, [dagger]]));
  }),
];

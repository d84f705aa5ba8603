import { accepted, duringTransfer, ResetTrade, reset, scenario, traded } from "../../script/vocabulary.js";
import { ONE_LOGOUT } from "../common.js";

export default [
  scenario(
    "reset/clears-both-offers",
    ["T1.8", "T2.9", "RESET.3", "RESET.4", "QUIRK.4"],
    async ({ alice, bob, given, step, testing }) => {
      const { dagger, cap } = await given.onOffer({ dagger: alice, cap: bob });
      testing("T1.8", "T2.9", "RESET.3");
      await step(bob.resets(), { alice: [ResetTrade({ who: bob })], bob: [ResetTrade({ who: bob })] });
      testing("RESET.4", "QUIRK.4");
      await step(alice.accepts(), accepted(alice, bob));
      await step(bob.accepts(), traded([bob, []], [alice, []]));
      await alice.mustHold(dagger);
      await bob.mustHold(cap);
    },
  ),

  scenario("reset/withdraws-both-acceptances", ["RESET.3", "RESET.4"], async ({ alice, bob, given, step, testing }) => {
    await given.trade(alice, bob, { acceptedBy: alice });
    testing("RESET.3");
    await step(alice.resets(), reset(alice, bob));
    testing("RESET.4");
    await step(bob.accepts(), accepted(bob, alice));
    await step(alice.resets(), reset(alice, bob));
    await step(alice.accepts(), accepted(alice, bob));
  }),

  // Only a logout during the transfer leaves a player with a partner who is offline.
  scenario("reset/needs-the-partner-online", ["RESET.1"], ONE_LOGOUT, async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob, { acceptedBy: alice });
    await given.move(duringTransfer(bob.accepts(), bob.logsOut()));
    await given.offline(bob);
    await step(alice.resets(), { alice: [], bob: [] });
  }),

  scenario("no-trade/requests-get-no-answer", ["RESET.1", "SILENT.1"], async ({ alice, given, step, testing }) => {
    const dagger = await given.item(alice, "dagger");
    testing("SILENT.1");
    await step(alice.closes(), { alice: [], bob: [] });
    testing("RESET.1", "SILENT.1");
    await step(alice.resets(), { alice: [], bob: [] });
    testing("SILENT.1");
    await step(alice.offers(dagger), { alice: [], bob: [] });
  }),
];

import { acceptedAlone, changedStance, closed, declined, scenario } from "../script/vocabulary.js";

export default [
  scenario("no-trade/requests-get-no-answer", ["RESET.1", "SILENT.1"], async ({ alice, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await step(alice.closes(), { alice: [], bob: [] });
    await step(alice.resets(), { alice: [], bob: [] });
    await step(alice.offers(dagger), { alice: [], bob: [] });
  }),

  scenario("no-trade/decline-is-confirmed", ["SILENT.2"], async ({ alice, step }) => {
    await step(alice.declines(), { ...declined(alice), bob: [] });
  }),

  scenario("no-trade/accept-is-confirmed", ["SILENT.3"], async ({ alice, step }) => {
    await step(alice.accepts(), { ...acceptedAlone(alice), bob: [] });
  }),

  scenario("no-trade/combat-closes-nothing", ["FIXED.1"], async ({ alice, bob, given, step }) => {
    await step(alice.entersCombat(), changedStance(alice, "Melee", bob));
    await given.move(alice.leavesCombat());
    await given.trade(alice, bob);
    await given.move(alice.closes(), closed(alice, bob));
    await step(bob.entersCombat(), changedStance(bob, "Melee", alice));
  }),
];

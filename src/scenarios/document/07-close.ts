import {
  accepted,
  CloseTrade,
  changedStance,
  closed,
  closedByCombat,
  declined,
  inTurn,
  Mode,
  moved,
  opened,
  scenario,
  TakeStance,
  traded,
  WeenieError,
} from "../../script/vocabulary.js";

export default [
  scenario("close/tells-both", ["T1.2", "T2.3", "T2.4", "CLOSE.1", "CLOSE.4"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    const cap = await given.item(bob, "cap");
    await given.trade(alice, bob, { offered: [dagger, cap], acceptedBy: alice });
    const closing = [CloseTrade("Normal"), WeenieError("TradeClosed")];
    await step(bob.closes(), { alice: closing, bob: closing });
    await alice.mustHold(dagger);
    await bob.mustHold(cap);
  }),

  scenario("close/forgets-the-partner", ["CLOSE.3"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    const cap = await given.item(bob, "cap");
    await given.trade(alice, bob, { offered: [dagger, cap] });
    await step(alice.closes(), closed(alice, bob));
    await step(alice.declines(), { ...declined(alice), bob: [] });
    await step(bob.declines(), { ...declined(bob), alice: [] });
    await step(alice.moves(dagger), { ...moved(alice, dagger), bob: [] });
    await step(bob.moves(cap), { ...moved(bob, cap), alice: [] });
    await step(bob.opensWith(alice), opened(bob, alice));
    await step(alice.accepts(), accepted(alice, bob));
    await step(bob.accepts(), traded([bob, []], [alice, []]));
  }),

  scenario("close/withdraws-both-acceptances", ["CLOSE.3"], async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob, { acceptedBy: alice });
    await step(alice.closes(), closed(alice, bob));
    await step(alice.opensWith(bob), opened(alice, bob));
    await step(bob.accepts(), accepted(bob, alice));
    await step(alice.closes(), closed(alice, bob));
    await step(alice.opensWith(bob), opened(alice, bob));
    await step(alice.accepts(), accepted(alice, bob));
  }),

  scenario(
    "close/asker-enters-combat",
    ["T2.4", "CLOSE.4", "CLOSE.5", "CLOSE.7"],
    async ({ alice, bob, given, step }) => {
      const dagger = await given.item(alice, "dagger");
      await given.trade(alice, bob, { offered: [dagger] });
      const closing = [WeenieError("NotAtPeace"), CloseTrade("EnteredCombat"), WeenieError("TradeClosed")];
      await step(alice.entersCombat(), {
        alice: [...closing, Mode("Melee"), TakeStance(alice, "Unarmed")],
        bob: [...closing, TakeStance(alice, "Unarmed")],
      });
      await alice.mustHold(dagger);
    },
  ),

  scenario("close/partner-enters-combat", ["CLOSE.3", "CLOSE.5", "CLOSE.7"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await step(bob.entersCombat(), inTurn(closedByCombat(alice, bob), changedStance(bob, "Melee", alice)));
    await step(bob.leavesCombat(), changedStance(bob, "Peace", alice));
    await step(alice.opensWith(bob), opened(alice, bob));
    await step(bob.accepts(), accepted(bob, alice));
    await step(alice.accepts(), traded([alice, []], [bob, []]));
  }),
];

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
  scenario(
    "close/tells-both",
    ["T1.2", "T2.3", "T2.4", "CLOSE.1", "CLOSE.4"],
    async ({ alice, bob, given, step, testing }) => {
      const { dagger, cap } = await given.onOffer({ dagger: alice, cap: bob }, { acceptedBy: alice });
      const closing = [CloseTrade("Normal"), WeenieError("TradeClosed")];
      testing("T1.2", "T2.3", "T2.4", "CLOSE.1");
      await step(bob.closes(), { alice: closing, bob: closing });
      testing("CLOSE.4");
      await alice.mustHold(dagger);
      await bob.mustHold(cap);
    },
  ),

  scenario("close/forgets-the-partner", ["CLOSE.3"], async ({ alice, bob, given, step }) => {
    const { dagger, cap } = await given.onOffer({ dagger: alice, cap: bob });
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
    async ({ alice, given, step, testing }) => {
      const { dagger } = await given.onOffer({ dagger: alice });
      const closing = [WeenieError("NotAtPeace"), CloseTrade("EnteredCombat"), WeenieError("TradeClosed")];
      testing("T2.4", "CLOSE.5", "CLOSE.7");
      await step(alice.entersCombat(), {
        alice: [...closing, Mode("Melee"), TakeStance(alice, "Unarmed")],
        bob: [...closing, TakeStance(alice, "Unarmed")],
      });
      testing("CLOSE.4");
      await alice.mustHold(dagger);
    },
  ),

  scenario(
    "close/partner-enters-combat",
    ["CLOSE.3", "CLOSE.5", "CLOSE.7"],
    async ({ alice, bob, given, step, testing }) => {
      await given.onOffer({ dagger: alice }, { acceptedBy: alice });
      testing("CLOSE.5", "CLOSE.7");
      await step(bob.entersCombat(), inTurn(closedByCombat(alice, bob), changedStance(bob, "Melee", alice)));
      testing("CLOSE.3");
      await step(bob.leavesCombat(), changedStance(bob, "Peace", alice));
      await step(alice.opensWith(bob), opened(alice, bob));
      await step(bob.accepts(), accepted(bob, alice));
      await step(alice.accepts(), traded([alice, []], [bob, []]));
    },
  ),
];

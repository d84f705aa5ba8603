import {
  accepted,
  Chat,
  closed,
  delivered,
  duringTurn,
  type Expected,
  givenUp,
  inTurn,
  nobodyActs,
  offered,
  opened,
  patiently,
  RegisterTrade,
  ResetTrade,
  registered,
  scenario,
  Transient,
  Turn,
  to,
  traded,
  Walk,
  WeenieError,
} from "../script/vocabulary.js";

export default [
  scenario("open/registers-both", ["HAPPY.4", "HAPPY.6", "QUIRK.1"], async ({ alice, bob, step }) => {
    const registration = [Turn(alice, bob), RegisterTrade({ initiator: bob, partner: bob })];
    await step(alice.opensWith(bob), { alice: registration, bob: registration });
  }),

  scenario(
    "open/needs-no-answer",
    ["T1.1", "T2.1", "T2.2", "FRAME.2", "FRAME.3", "HAPPY.5", "QUIRK.2", "QUIRK.6"],
    async ({ alice, bob, given, step }) => {
      const dagger = await given.item(bob, "dagger");
      const opening = [Turn(alice, bob), registered(alice, bob)];
      await step(alice.opensWith(bob), { alice: opening, bob: opening });
      await step(bob.offers(dagger), offered(bob, alice, dagger));
    },
  ),

  scenario("open/turns-to-the-partner", ["HAPPY.3"], async ({ alice, bob, given, step }) => {
    await given.move(alice.turnsAway());
    await step(alice.opensWith(bob), opened(alice, bob));
  }),

  scenario("open/walks-to-the-partner", ["HAPPY.3", "QUIRK.8"], async ({ alice, bob, given, step }) => {
    await given.move(alice.stepsOutOfReach());
    await step(alice.setsOutFor(bob), to([alice, bob], Walk(alice, bob)));
    await step(patiently(alice.comesBack()), to([alice, bob], registered(alice, bob)));
  }),

  scenario("open/partner-leaves-during-the-turn", ["QUIRK.8"], async ({ alice, bob, given, step }) => {
    await given.move(alice.turnsAway());
    await step(duringTurn(alice.opensWith(bob), bob.stepsOutOfReach()), opened(alice, bob));
  }),

  scenario("open/combat-during-the-approach", ["QUIRK.9"], async ({ alice, bob, given, step }) => {
    await given.move(alice.stepsOutOfReach());
    await given.move(alice.setsOutFor(bob));
    await given.inCombat(bob);
    await step(patiently(alice.comesBack()), to([alice, bob], registered(alice, bob)));
  }),

  scenario("open/half-open-is-no-trade", ["SILENT.6"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.move(alice.stepsOutOfReach());
    await given.move(alice.setsOutFor(bob));
    await given.inCombat(bob);
    await step(patiently(alice.comesBack()), { alice: [registered(alice, bob)], bob: [WeenieError("NotAtPeace")] });
    await step(alice.offers(dagger), { alice: [], bob: [] });
  }),

  scenario("open/both-at-once", ["SILENT.6"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.move(alice.turnsAway());
    await step(
      patiently(duringTurn(alice.opensWith(bob), bob.opensWith(alice))),
      inTurn(to([alice, bob], Turn(alice, bob)), opened(bob, alice), {
        alice: [RegisterTrade({ initiator: alice, partner: bob })],
        bob: [WeenieError("AlreadyTrading")],
      }),
    );
    await step(alice.offers(dagger), offered(alice, bob, dagger));
  }),

  scenario("open/while-squelched", ["SILENT.29"], { leaves: "a squelch" }, async ({ alice, bob, given, step }) => {
    await given.move(bob.squelches(alice), to(bob, Chat(`${alice} has been squelched.`)));
    await step(alice.opensWith(bob), opened(alice, bob));
    await step(alice.accepts(), accepted(alice, bob));
  }),

  scenario("open/never-expires", ["SILENT.30"], { waits: 65 }, async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await step(nobodyActs(65), { alice: [], bob: [] });
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),

  // Turning to oneself stores a heading that is not a number.
  scenario("open/with-oneself", ["SILENT.5"], { leaves: "a broken heading" }, async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await step(
      alice.opensWith(alice),
      inTurn(to([alice, bob], Turn(alice, alice)), to(alice, registered(alice), registered(alice))),
    );
    await step(alice.offers(dagger), { ...offered(alice, alice, dagger), bob: [] });
    const twice = (message: Expected) => to(alice, message, message);
    await step(
      alice.accepts(),
      inTurn(
        accepted(alice, alice),
        twice(Transient("The items are being traded")),
        givenUp(alice, dagger, [bob]),
        delivered(alice, dagger),
        twice(WeenieError("TradeComplete")),
        twice(ResetTrade({ who: alice })),
        to(bob),
      ),
    );
    await step(alice.closes(), { ...inTurn(closed(alice), closed(alice)), bob: [] });
  }),
];

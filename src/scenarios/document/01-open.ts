import {
  duringTurn,
  offered,
  opened,
  patiently,
  RegisterTrade,
  registered,
  scenario,
  Turn,
  to,
  Walk,
} from "../../script/vocabulary.js";

export default [
  scenario("open/registers-both", ["HAPPY.4", "HAPPY.6", "QUIRK.1"], async ({ alice, bob, step }) => {
    const registration = [Turn(alice, bob), RegisterTrade({ initiator: bob, partner: bob })];
    await step(alice.opensWith(bob), { alice: registration, bob: registration });
  }),

  scenario(
    "open/needs-no-answer",
    ["T1.1", "T2.1", "T2.2", "FRAME.2", "FRAME.3", "HAPPY.5", "QUIRK.2", "QUIRK.6"],
    async ({ alice, bob, given, step, testing }) => {
      const dagger = await given.item(bob, "dagger");
      const opening = [Turn(alice, bob), registered(alice, bob)];
      testing("T1.1", "T2.1", "T2.2", "FRAME.2", "FRAME.3", "QUIRK.2", "QUIRK.6");
      await step(alice.opensWith(bob), { alice: opening, bob: opening });
      testing("HAPPY.5");
      await step(bob.offers(dagger), offered(bob, alice, dagger));
    },
  ),

  scenario("open/turns-to-the-partner", ["HAPPY.3"], async ({ alice, bob, given, step }) => {
    await given.move(alice.turnsAway());
    await step(alice.opensWith(bob), opened(alice, bob));
  }),

  scenario("open/walks-to-the-partner", ["HAPPY.3", "QUIRK.8"], async ({ alice, bob, given, step, testing }) => {
    await given.move(alice.stepsOutOfReach());
    testing("HAPPY.3");
    await step(alice.setsOutFor(bob), to([alice, bob], Walk(alice, bob)));
    testing("QUIRK.8");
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
];

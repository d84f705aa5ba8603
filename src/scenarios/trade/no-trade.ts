import { accepted, changedStance, closed, declined, refusable, scenario } from "../../script/vocabulary.js";
import { acceptedOrIgnored } from "../common.js";

export default [
  scenario("no-trade/decline-is-confirmed", ["SILENT.2"], async ({ alice, step }) => {
    await step(alice.declines(), { ...declined(alice), bob: [] });
  }),

  scenario("no-trade/accept-is-confirmed", ["SILENT.3"], async ({ alice, bob, step }) => {
    await step(alice.accepts(), ...acceptedOrIgnored(alice, bob));
  }),

  scenario("no-trade/combat-closes-nothing", ["FIXED.1"], async ({ alice, bob, given, step }) => {
    await step(alice.entersCombat(), changedStance(alice, "Melee", bob));
    await given.move(alice.leavesCombat());
    await given.trade(alice, bob);
    await given.move(alice.closes(), closed(alice, bob));
    await step(bob.entersCombat(), changedStance(bob, "Melee", alice));
  }),

  scenario("defect/accept-from-before-the-trade", ["SILENT.4"], async ({ alice, bob, given, step }) => {
    await given.move(refusable(alice.accepts()));
    await given.trade(alice, bob);
    await step(bob.accepts(), accepted(bob, alice));
  }),
];

import {
  accepted,
  Chat,
  CombatStyle,
  changedStance,
  closed,
  closedByCombat,
  delivered,
  duringTurn,
  EquipSlot,
  type Expected,
  givenUp,
  type Item,
  inTurn,
  Mode,
  nobodyActs,
  noting,
  offered,
  opened,
  patiently,
  RegisterTrade,
  ResetTrade,
  refusable,
  registered,
  SkillId,
  scenario,
  TakeStance,
  Transient,
  Turn,
  to,
  toAlice,
  traded,
  WeenieError,
} from "../../script/vocabulary.js";
import { ONE_LOGOUT } from "../common.js";

const TWO_HANDED = {
  as: "twoHander",
  slot: "TwoHanded",
  properties: {
    ValidLocations: EquipSlot.TwoHanded,
    CombatStyle: CombatStyle.TwoHanded,
    WeaponSkill: SkillId.TwoHanded,
  },
} as const;

/** What is held, and the mode and stance that it leads to. */
const STANCES = [
  [[["dagger"]], "Melee", "Sword"],
  [[["dagger"], ["shield"]], "Melee", "SwordAndShield"],
  [[["dagger", { as: "leftDagger", slot: "Shield" }], ["dagger"]], "Melee", "DualWield"],
  [[["dagger", TWO_HANDED]], "Melee", "TwoHanded"],
  [[["darts"]], "Missile", "Thrown"],
  [[["wand"]], "Magic", "Magic"],
] as const;

export default [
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
    const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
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

  scenario("stance/bars-a-trade", ["GUARD.1"], async ({ alice, bob, given, step }) => {
    for (const [held, mode, stance] of STANCES) {
      const items: Item[] = [];
      for (const [kind, options] of held) items.push(await given.equipped(alice, kind, options));
      const note = `with ${items.map(({ role }) => role).join(" and ")}`;
      await given.trade(alice, bob);
      await step(
        noting(alice.entersCombat(mode), note),
        inTurn(closedByCombat(alice, bob), to(alice, Mode(mode)), to([alice, bob], TakeStance(alice, stance))),
      );
      await step(noting(alice.opensWith(bob), note), toAlice(WeenieError("NotAtPeace")));
      await step(noting(bob.opensWith(alice), note), { alice: [], bob: [WeenieError("NotAtPeace")] });
      await step(noting(alice.leavesCombat(), note), changedStance(alice, "Peace", bob));
      await given.deleted(alice, ...items);
    }
  }),

  scenario("race/logout-while-the-asker-turns", ["RACE.3"], ONE_LOGOUT, async ({ alice, bob, given, step }) => {
    await given.move(alice.turnsAway());
    await given.move(refusable(duringTurn(alice.opensWith(bob), bob.logsOut())));
    await given.offline(bob);
    await given.move(alice.closes());
    await given.loggedInAgain();
    await step(alice.opensWith(bob), opened(alice, bob));
  }),
];

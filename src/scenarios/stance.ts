import {
  CombatStyle,
  changedStance,
  closedByCombat,
  EquipSlot,
  type Item,
  inTurn,
  Mode,
  noting,
  SkillId,
  scenario,
  TakeStance,
  to,
  toAlice,
  WeenieError,
} from "../script/vocabulary.js";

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
];

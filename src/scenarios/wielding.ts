import {
  AmmoType,
  Appraisal,
  AppraisedInt,
  atOnce,
  EquipSlot,
  equipped,
  type Item,
  inTurn,
  moved,
  nothing,
  noting,
  ParentEvent,
  type PropertyValues,
  patiently,
  refusable,
  SaveFailed,
  SkillId,
  Sound,
  scenario,
  Transient,
  takenOff,
  to,
  toAlice,
  WeenieError,
  WieldedLocation,
  WieldItem,
} from "../script/vocabulary.js";

/** ACE's kinds of requirement. */
const Requires = {
  Skill: 1,
  BaseSkill: 2,
  Attribute: 3,
  BaseAttribute: 4,
  Vital: 5,
  BaseVital: 6,
  Level: 7,
  Training: 8,
  Int: 9,
  Bool: 10,
  Species: 11,
  Heritage: 12,
};
const [STRENGTH, MAX_HEALTH, LEVEL, STUCK, UNTRAINED] = [1, 1, 25, 1, 1];
/** A skill's level comes from a formula in the DAT files, so its rows stay well clear of it. */
const BEYOND_ANY_SKILL = 9999;

const requirement = (kind: number, of: number, least: number, nth = ""): PropertyValues => ({
  [`PropertyInt.WieldRequirements${nth}`]: kind,
  [`PropertyInt.WieldSkillType${nth}`]: of,
  [`PropertyInt.WieldDifficulty${nth}`]: least,
});

const cutFor = (heritage: number): PropertyValues => ({ "PropertyInt.HeritageSpecificArmor": heritage });

export default [
  scenario("wielding/requirements", ["LIMIT.15", "GUARD.37"], async ({ alice, bob, given, step, testing }) => {
    const cap = await given.item(alice, "cap");
    const wears = (note: string) => noting(alice.equips(cap, "Head"), note);
    // A fork with the older skills has this one too.
    const { MeleeDefense } = SkillId;
    const { strength, health, level, species, heritage } = await given.figures(alice);
    for (const [kind, of, has, error, nth] of [
      ["Skill", MeleeDefense, 1, "SkillTooLow"],
      ["BaseSkill", MeleeDefense, 1, "SkillTooLow", "2"],
      ["Attribute", STRENGTH, strength, "SkillTooLow", "3"],
      ["BaseAttribute", STRENGTH, strength, "SkillTooLow", "4"],
      ["Vital", MAX_HEALTH, health, "SkillTooLow"],
      ["BaseVital", MAX_HEALTH, health, "SkillTooLow"],
      ["Level", 0, level, "LevelTooLow"],
      ["Training", MeleeDefense, UNTRAINED, "SkillTooLow"],
      ["Int", LEVEL, level, "SkillTooLow"],
      ["Species", 0, species, "SkillTooLow"],
      ["Heritage", 0, heritage, "WrongHeritage"],
    ] as const) {
      const tooMuch = kind.endsWith("Skill") ? BEYOND_ANY_SKILL : has + 1;
      await given.properties(alice, cap, requirement(Requires[kind], of, tooMuch, nth));
      testing("LIMIT.15");
      await step(wears(`short in ${kind}`), toAlice(SaveFailed(cap, error)));
      await given.properties(alice, cap, requirement(Requires[kind], of, has, nth));
      await step(patiently(wears(`with enough in ${kind}`)), equipped(alice, bob, cap, "Head"));
      await step(alice.moves(cap), inTurn(takenOff(alice, bob, cap), moved(alice, cap)));
    }
    for (const [note, barring, allowing, error] of [
      ["flag", requirement(Requires.Bool, STUCK, 0), requirement(Requires.Bool, STUCK, 1), "SkillTooLow"],
      ["owner", { AllowedWielder: bob.guid }, { AllowedWielder: alice.guid }, "NotYours"],
      ["cut", cutFor(heritage + 1), cutFor(heritage), "WrongHeritage"],
    ] as const) {
      await given.properties(alice, cap, barring);
      await step(wears(`with the wrong ${note}`), toAlice(SaveFailed(cap, error)));
      await given.properties(alice, cap, allowing);
    }
    await given.properties(alice, cap, { Mana: 2, MaxMana: 2 });
    await given.appraised(alice, cap);
    for (const left of [1, 0, 0]) {
      await step(patiently(wears("with all of them met")), equipped(alice, bob, cap, "Head"));
      await step(alice.moves(cap), inTurn(takenOff(alice, bob, cap), moved(alice, cap)));
      testing("GUARD.37");
      await step(alice.appraises(cap), toAlice(Appraisal(cap, { changes: { [`ints.${AppraisedInt.Mana}`]: left } })));
    }
  }),

  scenario("wielding/what-goes-together", ["GUARD.34"], async ({ alice, bob, given, step }) => {
    await given.freeSlot(alice, "arrows");
    await given.freeSlot(alice, "cap");
    const [dagger, second, shield, bow] = await given.oneOfEach(alice, "dagger", "dagger", "shield", "bow");
    const [wand, darts, arrows] = await given.oneOfEach(alice, "wand", "darts", "arrows");
    const bolts = await given.item(alice, "arrows", { as: "bolts", properties: { AmmoType: AmmoType.Bolt } });
    const twoHanded = { ValidLocations: EquipSlot.TwoHanded, WeaponSkill: SkillId.TwoHanded };
    const twoHander = await given.item(alice, "dagger", { as: "twoHander", properties: twoHanded });
    const slots = new Map<Item, keyof typeof EquipSlot>([
      [dagger, "MeleeWeapon"],
      [second, "Shield"],
      [shield, "Shield"],
      [bow, "MissileWeapon"],
      [darts, "MissileWeapon"],
      [wand, "Wand"],
      [twoHander, "TwoHanded"],
      [arrows, "Ammunition"],
      [bolts, "Ammunition"],
    ]);
    const slotOf = (item: Item) => slots.get(item) ?? "Head";
    const wield = (item: Item, note: string) =>
      step(patiently(noting(alice.equips(item, slotOf(item)), note)), equipped(alice, bob, item, slotOf(item)));
    const putBack = (item: Item) =>
      step(patiently(alice.moves(item)), inTurn(takenOff(alice, bob, item), moved(alice, item)));

    for (const [held, clashing, fitting] of [
      [dagger, [bow, wand, twoHander], second],
      [shield, [second, bow, wand, twoHander], darts],
      [bow, [dagger, shield, bolts], arrows],
      [wand, [dagger, shield]],
      [twoHander, [dagger, shield]],
      [bolts, [bow], darts],
    ] as const) {
      await wield(held, "with empty hands");
      const tries = atOnce(...clashing.map((item) => alice.equips(item, slotOf(item))));
      await step(noting(tries, `beside ${held.role}`), toAlice(...clashing.map((item) => SaveFailed(item))));
      if (fitting) await wield(fitting, `beside ${held.role}`);
      for (const item of fitting ? [fitting, held] : [held]) await putBack(item);
    }
  }),

  scenario("wielding/refusals", ["GUARD.10"], async ({ alice, bob, given, step }) => {
    const worn = await given.equipped(alice, "cap", { as: "worn" });
    const [cap, apple, shield] = await given.oneOfEach(alice, "cap", "apple", "shield");
    const stuck = await given.item(alice, "dagger", { as: "stuck", properties: { Stuck: true } });
    const sigil = await given.item(alice, "salvager", {
      as: "sigil",
      properties: { ValidLocations: EquipSlot.BlueSigil },
    });
    for (const [item, slot, ...refusal] of [
      [sigil, "BlueSigil", SaveFailed(sigil)],
      [nothing, "Head", Transient("Item not found!"), SaveFailed(nothing)],
      [stuck, "MeleeWeapon", WeenieError("Stuck"), SaveFailed(stuck)],
      [bob, "MeleeWeapon", WeenieError("Stuck"), SaveFailed(bob)],
      [apple, "Head", WeenieError("CannotBeEquipped"), SaveFailed(apple)],
      [shield, "MeleeWeapon", SaveFailed(shield)],
      [cap, "Shield", SaveFailed(cap)],
      [cap, "Head", Transient(`You must remove your ${worn} to wield ${cap}`), SaveFailed(cap)],
    ] as const) {
      await step(alice.equips(item, slot), toAlice(...refusal));
    }
    const dagger = await given.equipped(alice, "dagger");
    const changesHands = to(alice, WieldedLocation(dagger, EquipSlot.Shield), WieldItem(dagger, "Shield"));
    await step(
      noting(alice.equips(dagger, "Shield"), "in the other hand"),
      inTurn(
        changesHands,
        to([alice, bob], ParentEvent(alice, dagger.but({ slot: EquipSlot.Shield }))),
        to(alice, Sound(alice, "Wield")),
      ),
    );
  }),

  scenario(
    "defect/worn-item-lost-for-want-of-a-slot",
    ["GUARD.40"],
    { leaves: "an item with no holder" },
    async ({ alice, given }) => {
      const cap = await given.equipped(alice, "cap");
      await given.withoutItemSlots(alice);
      await given.move(refusable(alice.moves(cap)));
    },
  ),
];

import {
  AmmoType,
  ClassId,
  CombatStyle,
  EquipSlot,
  ItemType,
  Material,
  OtherClassId,
  SkillId,
  SpellId,
} from "../../protocol/numbers.js";
import { DatId, STARTING_SHIRT } from "../dat/files.js";
import {
  CombatUse,
  dyed,
  fixture,
  item,
  missile,
  Physics,
  player,
  stack,
  townsman,
  Usability,
  type Weenie,
  weapon,
  weenie,
} from "./parts.js";

/** A recall ends where this portal leads. Without it that is a dungeon, and ACE dies on a landblock that it lacks. */
export const MARKETPLACE_PORTAL = 23032;

const [STAMINA, MAGICAL_GLOW] = [4, 1];
const chest = { ...item("Container", 6000, 200), ...fixture };
const thrown = { ...missile, combatStyle: CombatStyle.Thrown };
const usable = { usability: Usability.Carried };

/** Class ids and class names are the stock world's, so the same scenarios run on both. */
export const WEENIES: Weenie[] = [
  weenie(1, "human", "Creature", "Player", player),
  weenie(4, "admin", "Admin", "Staff", player),
  weenie(MARKETPLACE_PORTAL, "portalmarketplace", "Portal", "Marketplace", {}),
  weenie(43480, "olthoiplayer", "Creature", "Olthoi", player),
  weenie(43494, "olthoiadmin", "Admin", "Olthoi Staff", player),
  weenie(OtherClassId.corpse, "corpse", "Corpse", "Corpse", { ...chest, value: 0, motionTable: DatId.motionTable }),
  weenie(STARTING_SHIRT, "shirt", "Clothing", "Shirt", {
    ...item("Clothing", 10, 1),
    clothingPriority: 8,
    validLocations: 2,
  }),
  weenie(ClassId.cap, "capcloth", "Clothing", "Cap", {
    ...item("Clothing", 23, 5),
    ...dyed("Green"),
    armor: 10,
    clothingPriority: 0x4000,
    validLocations: EquipSlot.Head,
  }),
  weenie(ClassId.pack, "backpack", "Container", "Pack", {
    ...item("Container", 15, 65),
    ...dyed("Brown"),
    scale: 1.25,
    itemSlots: 24,
    packSlots: 0,
    usability: Usability.CarriedOrViewed,
  }),
  weenie(ClassId.chest, "chest", "Chest", "Chest", { ...chest, physicsState: Physics.Fixture }),
  weenie(ClassId.apple, "apple", "Food", "Apple", {
    ...stack("Food", 50, 7, 100),
    ...usable,
    restores: STAMINA,
    restoresBy: 4,
  }),
  weenie(OtherClassId.salvage, "materialiron", "CraftTool", "Salvage", {
    ...item("Misc", 100, 10),
    maxUses: 100,
    material: Material.Iron,
  }),
  weenie(ClassId.coins, "coinstack", "Coin", "Pyreal", stack("Money", 0, 1, 25_000)),
  weenie(ClassId.arrows, "arrow", "Ammunition", "Arrow", {
    ...stack("Missile", 10, 1, 250),
    ...weapon,
    ...dyed("Silver"),
    validLocations: EquipSlot.Ammunition,
    ammoType: AmmoType.Arrow,
    combatUse: CombatUse.Ammunition,
  }),
  weenie(ClassId.dagger, "dagger", "MeleeWeapon", "Dagger", {
    ...item("Weapon", 135, 40),
    ...weapon,
    ...dyed("Silver"),
    validLocations: EquipSlot.MeleeWeapon,
    combatStyle: CombatStyle.OneHanded,
    weaponSkill: SkillId.LightWeapons,
    combatUse: CombatUse.Melee,
  }),
  weenie(ClassId.shield, "buckler", "Generic", "Buckler", {
    ...item("Armor", 420, 100),
    ...dyed("Silver"),
    armor: 10,
    workmanship: 4,
    validLocations: EquipSlot.Shield,
    combatUse: CombatUse.Shield,
  }),
  weenie(ClassId.bow, "bowshort", "MissileLauncher", "Shortbow", {
    ...item("Missile", 450, 25),
    ...missile,
    combatStyle: CombatStyle.Bow,
    ammoType: AmmoType.Arrow,
  }),
  weenie(ClassId.axes, "axethrowing", "Missile", "Throwing Axe", { ...stack("Missile", 15, 4, 30), ...thrown }),
  weenie(ClassId.darts, "dart", "Missile", "Dart", { ...stack("Missile", 5, 2, 100), ...thrown }),
  weenie(ClassId.wand, "wand", "Caster", "Wand", {
    ...item("Caster", 50, 200),
    ...dyed("Blue"),
    uiEffects: MAGICAL_GLOW,
    spell: SpellId.Vitae,
    targetType: ItemType.Creature,
    validLocations: EquipSlot.Wand,
    combatStyle: CombatStyle.Magic,
  }),
  weenie(ClassId.salvager, "tinkeringtool", "CraftTool", "Ust", { ...item("Tool", 40, 10), ...usable }),
  weenie(ClassId.petDevice, "essence", "PetDevice", "Golem Essence", {
    ...item("Misc", 50, 100),
    ...usable,
    iconOverlay: DatId.icon + 1,
    iconUnderlay: DatId.icon + 3,
  }),
  {
    ...weenie(ClassId.shop, "shopkeeper", "Vendor", "Shopkeeper", {
      ...townsman,
      buysTypes: ItemType.Weapon | ItemType.Clothing | ItemType.Food,
      buysFrom: 0,
      buysUpTo: 100_000,
      dealsInMagic: 1,
      buyRate: 0.5,
      sellRate: 2,
      useRadius: 6,
    }),
    sells: [ClassId.dagger, ClassId.apple, ClassId.axes],
  },
];

import { Dye, EquipSlot, ItemType, SkillId } from "../../protocol/numbers.js";
import { DatId } from "../dat/files.js";

// The properties that weenies are made of, and the sets of them that several share.

export const PROPERTY_IDS = {
  int: {
    itemType: 1,
    creatureType: 2,
    dye: 3,
    clothingPriority: 4,
    burden: 5,
    itemSlots: 6,
    packSlots: 7,
    mass: 8,
    validLocations: 9,
    maxStack: 11,
    stack: 12,
    unitBurden: 13,
    unitValue: 15,
    usability: 16,
    uiEffects: 18,
    value: 19,
    level: 25,
    armor: 28,
    damage: 44,
    damageType: 45,
    combatStyle: 46,
    weaponSkill: 48,
    weaponSpeed: 49,
    ammoType: 50,
    combatUse: 51,
    buysTypes: 74,
    buysFrom: 75,
    buysUpTo: 76,
    restores: 89,
    restoresBy: 90,
    physicsState: 93,
    maxUses: 91,
    targetType: 94,
    workmanship: 105,
    material: 131,
    hookType: 151,
  },
  bool: { stuck: 1, allowsGifts: 8, reportsCollisions: 12, attackable: 19, inscribable: 22, dealsInMagic: 39 },
  float: { shade: 12, damageVariance: 22, buyRate: 37, sellRate: 38, scale: 39, useRadius: 54 },
  d_i_d: {
    setup: 1,
    motionTable: 2,
    combatTable: 4,
    palette: 6,
    clothing: 7,
    icon: 8,
    spell: 28,
    iconOverlay: 50,
    iconUnderlay: 52,
  },
} as const;
type Tables = typeof PROPERTY_IDS;
type Properties = { [K in { [T in keyof Tables]: keyof Tables[T] }[keyof Tables]]?: number };

const WeenieType = {
  Generic: 1,
  Clothing: 2,
  MissileLauncher: 3,
  Missile: 4,
  Ammunition: 5,
  MeleeWeapon: 6,
  Portal: 7,
  Coin: 9,
  Creature: 10,
  Admin: 11,
  Vendor: 12,
  Corpse: 14,
  Food: 18,
  Chest: 20,
  Container: 21,
  Caster: 35,
  CraftTool: 44,
  Stackable: 51,
  PetDevice: 70,
} as const;
export type Type = keyof typeof WeenieType;
export const Usability = {
  No: 1,
  Carried: 8,
  Remote: 32,
  Viewed: 48,
  CarriedOrViewed: 56,
  CarriedOnCarried: 0x80008,
} as const;
export const Physics = { Item: 1044, Fixture: 1048, Vendor: 2098200, Player: 4195336 } as const;
export const CombatUse = { Melee: 1, Missile: 2, Ammunition: 3, Shield: 4 } as const;
const [HUMAN, WALL_HOOK, PIERCING] = [31, 2, 2];
export const UNLIMITED = -1;

export interface Weenie {
  id: number;
  className: string;
  type: number;
  name: string;
  properties: Properties;
  sells?: number[];
}

const creature: Properties = {
  itemType: ItemType.Creature,
  creatureType: HUMAN,
  level: 1,
  stuck: 1,
  setup: DatId.bodySetup,
  motionTable: DatId.motionTable,
  combatTable: DatId.combatTable,
  icon: DatId.icon,
};
export const player: Properties = {
  ...creature,
  itemSlots: 102,
  packSlots: 7,
  usability: Usability.No,
  physicsState: Physics.Player,
  reportsCollisions: 1,
};
export const item = (type: keyof typeof ItemType, burden: number, value: number): Properties => ({
  itemType: ItemType[type],
  burden,
  mass: burden,
  value,
  usability: Usability.No,
  physicsState: Physics.Item,
  setup: DatId.itemSetup,
  icon: DatId.icon,
});
/** As in a real world, most things have a colour, can be inscribed and can be hung in a house. */
export const dyed = (dye: keyof typeof Dye): Properties => ({
  dye: Dye[dye],
  shade: 0.5,
  palette: DatId.palette,
  clothing: DatId.clothing,
  inscribable: 1,
  hookType: WALL_HOOK,
});
export const weapon: Properties = { damage: 4, damageType: PIERCING, damageVariance: 0.75, weaponSpeed: 20 };
export function stack(type: keyof typeof ItemType, burden: number, value: number, maxStack: number): Properties {
  return { ...item(type, burden, value), maxStack, stack: 1, unitBurden: burden, unitValue: value };
}
export const missile: Properties = {
  ...weapon,
  ...dyed("Brown"),
  validLocations: EquipSlot.MissileWeapon,
  weaponSkill: SkillId.MissileWeapons,
  combatUse: CombatUse.Missile,
};
export const fixture: Properties = {
  itemSlots: 120,
  packSlots: 10,
  usability: Usability.Viewed,
  stuck: 1,
  useRadius: 3,
};
/** A creature that players deal with. */
export const townsman: Properties = {
  ...creature,
  itemSlots: UNLIMITED,
  packSlots: UNLIMITED,
  usability: Usability.Remote,
  physicsState: Physics.Vendor,
  attackable: 0,
};

export function weenie(id: number, className: string, type: Type, name: string, properties: Properties): Weenie {
  return { id, className, type: WeenieType[type], name, properties };
}

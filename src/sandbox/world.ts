import { ClassId, EquipSlot, SpellId } from "../protocol/numbers.js";
import { DatId, STARTING_SHIRT } from "./dat-files.js";
import { FAR_SPOT, positionAt } from "./land.js";

const PROPERTY_IDS = {
  int: {
    itemType: 1,
    creatureType: 2,
    clothingPriority: 4,
    burden: 5,
    itemSlots: 6,
    packSlots: 7,
    validLocations: 9,
    maxStack: 11,
    stack: 12,
    unitBurden: 13,
    unitValue: 15,
    usability: 16,
    value: 19,
    level: 25,
    damage: 44,
    combatStyle: 46,
    weaponSkill: 48,
    ammoType: 50,
    combatUse: 51,
    buysTypes: 74,
    buysFrom: 75,
    buysUpTo: 76,
    restores: 89,
    restoresBy: 90,
    physicsState: 93,
  },
  bool: { stuck: 1, reportsCollisions: 12, attackable: 19, dealsInMagic: 39 },
  float: { buyRate: 37, sellRate: 38, useRadius: 54 },
  d_i_d: { setup: 1, motionTable: 2, combatTable: 4, icon: 8 },
} as const;
type Tables = typeof PROPERTY_IDS;
type Properties = { [K in { [T in keyof Tables]: keyof Tables[T] }[keyof Tables]]?: number };

const WeenieType = {
  Portal: 7,
  Clothing: 2,
  Ammunition: 5,
  MeleeWeapon: 6,
  Coin: 9,
  Creature: 10,
  Admin: 11,
  Vendor: 12,
  Corpse: 14,
  Food: 18,
  Chest: 20,
  Container: 21,
  CraftTool: 44,
  PetDevice: 70,
} as const;
const ItemType = {
  Weapon: 0x1,
  Clothing: 0x4,
  Creature: 0x10,
  Food: 0x20,
  Money: 0x40,
  Misc: 0x80,
  Missile: 0x100,
  Container: 0x200,
  Tool: 0x20000000,
} as const;
const Usability = { No: 1, Carried: 8, Remote: 32, Viewed: 48, CarriedOrViewed: 56 } as const;
const Physics = { Item: 1044, Fixture: 1048, Vendor: 2098200, Player: 4195336 } as const;
const [HUMAN, STAMINA, UNLIMITED, FOR_SALE] = [31, 4, -1, 4];

interface Weenie {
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
const player: Properties = {
  ...creature,
  itemSlots: 102,
  packSlots: 7,
  usability: Usability.No,
  physicsState: Physics.Player,
  reportsCollisions: 1,
};
const item = (itemType: number, burden: number, value: number, more: Properties = {}): Properties => ({
  itemType,
  burden,
  value,
  usability: Usability.No,
  physicsState: Physics.Item,
  setup: DatId.itemSetup,
  icon: DatId.icon,
  ...more,
});
const stack = (itemType: number, burden: number, value: number, maxStack: number, more: Properties = {}) =>
  item(itemType, burden, value, { maxStack, stack: 1, unitBurden: burden, unitValue: value, ...more });
const fixture: Properties = { itemSlots: 120, packSlots: 10, usability: Usability.Viewed, stuck: 1, useRadius: 3 };
const shop: Properties = {
  ...creature,
  itemSlots: UNLIMITED,
  packSlots: UNLIMITED,
  usability: Usability.Remote,
  physicsState: Physics.Vendor,
  buysTypes: ItemType.Weapon | ItemType.Clothing | ItemType.Food,
  buysFrom: 0,
  buysUpTo: 100_000,
  attackable: 0,
  dealsInMagic: 1,
  buyRate: 0.5,
  sellRate: 2,
  useRadius: 6,
};
const weenie = (id: number, className: string, type: number, name: string, properties: Properties): Weenie => ({
  id,
  className,
  type,
  name,
  properties,
});

/** A recall ends where this portal leads. Without it that is a dungeon, and ACE dies on a landblock that it lacks. */
const MARKETPLACE_PORTAL = 23032;

/** Class ids, class names, weights and values are the stock world's, so the same scenarios run on both. */
const WEENIES: Weenie[] = [
  weenie(1, "human", WeenieType.Creature, "Player", player),
  weenie(4, "admin", WeenieType.Admin, "Staff", player),
  weenie(MARKETPLACE_PORTAL, "portalmarketplace", WeenieType.Portal, "Marketplace", {}),
  weenie(43480, "olthoiplayer", WeenieType.Creature, "Olthoi", player),
  weenie(43494, "olthoiadmin", WeenieType.Admin, "Olthoi Staff", player),
  weenie(
    21,
    "corpse",
    WeenieType.Corpse,
    "Corpse",
    item(ItemType.Container, 6000, 0, { ...fixture, motionTable: DatId.motionTable }),
  ),
  weenie(
    STARTING_SHIRT,
    "shirt",
    WeenieType.Clothing,
    "Shirt",
    item(ItemType.Clothing, 10, 1, { clothingPriority: 8, validLocations: 2 }),
  ),
  weenie(
    ClassId.cap,
    "capcloth",
    WeenieType.Clothing,
    "Cap",
    item(ItemType.Clothing, 23, 5, { clothingPriority: 0x4000, validLocations: EquipSlot.Head }),
  ),
  weenie(
    ClassId.pack,
    "backpack",
    WeenieType.Container,
    "Pack",
    item(ItemType.Container, 15, 65, { itemSlots: 24, packSlots: 0, usability: Usability.CarriedOrViewed }),
  ),
  weenie(
    ClassId.chest,
    "chest",
    WeenieType.Chest,
    "Chest",
    item(ItemType.Container, 6000, 200, { ...fixture, physicsState: Physics.Fixture }),
  ),
  weenie(
    ClassId.apple,
    "apple",
    WeenieType.Food,
    "Apple",
    stack(ItemType.Food, 50, 7, 100, { usability: Usability.Carried, restores: STAMINA, restoresBy: 4 }),
  ),
  weenie(ClassId.coins, "coinstack", WeenieType.Coin, "Pyreal", stack(ItemType.Money, 0, 1, 25_000)),
  weenie(
    ClassId.arrows,
    "arrow",
    WeenieType.Ammunition,
    "Arrow",
    stack(ItemType.Missile, 10, 1, 250, { validLocations: EquipSlot.Ammunition, ammoType: 1, combatUse: 3 }),
  ),
  weenie(
    ClassId.dagger,
    "dagger",
    WeenieType.MeleeWeapon,
    "Dagger",
    item(ItemType.Weapon, 135, 40, {
      validLocations: EquipSlot.MeleeWeapon,
      damage: 4,
      combatStyle: 2,
      weaponSkill: 45,
      combatUse: 1,
    }),
  ),
  weenie(
    ClassId.salvager,
    "tinkeringtool",
    WeenieType.CraftTool,
    "Ust",
    item(ItemType.Tool, 40, 10, { usability: Usability.Carried }),
  ),
  weenie(
    ClassId.petDevice,
    "essence",
    WeenieType.PetDevice,
    "Golem Essence",
    item(ItemType.Misc, 50, 100, { usability: Usability.Carried }),
  ),
  {
    ...weenie(ClassId.shop, "shopkeeper", WeenieType.Vendor, "Shopkeeper", shop),
    sells: [ClassId.dagger, ClassId.apple],
  },
];

type Row = (string | number)[];
const insert = (table: string, columns: string, rows: Row[]) =>
  `INSERT INTO ${table} (${columns}) VALUES ${rows.map((row) => `(${row.map((value) => JSON.stringify(value))})`)};`;

function propertyRows(ids: Readonly<Record<string, number>>): Row[] {
  return WEENIES.flatMap(({ id, properties }) =>
    Object.entries(properties).flatMap(([name, value]) => (ids[name] === undefined ? [] : [[id, ids[name], value]])),
  );
}

/** The few things that a trade needs, as SQL for an empty world database. */
export function flatWorldSql(): string {
  const { cell, x, y, z, qw, qx, qy, qz } = positionAt(FAR_SPOT);
  const [NAME, DESTINATION, ATTRIBUTES, VITALS] = [1, 2, [1, 2, 3, 4, 5, 6], [1, 3, 5]];
  const VITAE_EFFECT = 0xa06012;
  const creatures = WEENIES.filter(({ properties }) => properties.creatureType);
  const levels = (types: number[]) => creatures.flatMap(({ id }) => types.map((type) => [id, type, 55]));
  const wares = WEENIES.flatMap(({ id, sells = [] }) => sells.map((ware) => [id, FOR_SALE, ware, UNLIMITED, 0, 0, 0]));
  return [
    'SET sql_mode = ""; USE ace_world; START TRANSACTION;',
    insert(
      "weenie",
      "class_Id, class_Name, type",
      WEENIES.map(({ id, className, type }) => [id, className, type]),
    ),
    insert(
      "weenie_properties_string",
      "object_Id, type, value",
      WEENIES.map(({ id, name }) => [id, NAME, name]),
    ),
    ...Object.entries(PROPERTY_IDS).map(([table, ids]) =>
      insert(`weenie_properties_${table}`, "object_Id, type, value", propertyRows(ids)),
    ),
    insert("weenie_properties_attribute", "object_Id, type, init_Level", levels(ATTRIBUTES)),
    insert("weenie_properties_attribute_2nd", "object_Id, type, current_Level", levels(VITALS)),
    insert(
      "weenie_properties_create_list",
      "object_Id, destination_Type, weenie_Class_Id, stack_Size, palette, shade, try_To_Bond",
      wares,
    ),
    insert(
      "weenie_properties_position",
      "object_Id, position_Type, obj_Cell_Id, origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z",
      [[MARKETPLACE_PORTAL, DESTINATION, cell, x, y, z, qw, qx, qy, qz]],
    ),
    insert("spell", "id, name, stat_Mod_Type, stat_Mod_Key, stat_Mod_Val", [
      [SpellId.Vitae, "Vitae", VITAE_EFFECT, 0, 1],
    ]),
    insert("version", "id, base_Version, patch_Version", [[1, "flat", "flat"]]),
    "COMMIT;",
  ].join("\n");
}

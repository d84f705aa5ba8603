import { type Codec, f32, f64, guid, i32, i64, ifBit, struct, text, u16, u32 } from "./codec.js";
import { AppraisedInt, AppraisedText } from "./numbers.js";
import { idSet, table } from "./tables.js";

/** Fields that share one type, in the order given. */
const each = <K extends string>(codec: Codec<number>, ...keys: K[]) =>
  struct(Object.fromEntries(keys.map((key) => [key, codec])) as Record<K, Codec<number>>);

/** Which figures a spell has changed, and of those, which for the better. */
const enchanted = struct({ changed: u16, improved: u16 });

const creature = struct({
  flags: u32,
  health: u32,
  maxHealth: u32,
  attributes: ifBit(0x8, each(u32, "strength", "endurance", "quickness", "coordination", "focus", "self")),
  vitals: ifBit(0x8, each(u32, "stamina", "mana", "maxStamina", "maxMana")),
  enchanted: ifBit(0x1, enchanted),
});

const weapon = struct({
  damageType: u32,
  speed: u32,
  skill: u32,
  damage: u32,
  variance: f64,
  damageFactor: f64,
  length: f64,
  maxVelocity: f64,
  offense: f64,
  velocityIsEstimated: u32,
});

export const appraisal = struct({
  item: guid,
  flags: u32,
  success: u32,
  ints: ifBit(0x1, table(i32, AppraisedInt)),
  int64s: ifBit(0x2000, table(i64)),
  bools: ifBit(0x2, table(u32)),
  floats: ifBit(0x4, table(f64)),
  strings: ifBit(0x8, table(text, AppraisedText)),
  dataIds: ifBit(0x1000, table(u32)),
  spells: ifBit(0x10, idSet),
  armor: ifBit(0x80, each(f32, "slash", "pierce", "bludgeon", "cold", "fire", "acid", "nether", "lightning")),
  creature: ifBit(0x100, creature),
  weapon: ifBit(0x20, weapon),
  hook: ifBit(0x40, each(u32, "flags", "validLocations", "ammoType")),
  armorEnchanted: ifBit(0x200, enchanted),
  weaponEnchanted: ifBit(0x800, enchanted),
  resistEnchanted: ifBit(0x400, enchanted),
  armorLevels: ifBit(
    0x4000,
    each(u32, "head", "chest", "abdomen", "upperArm", "lowerArm", "hand", "upperLeg", "lowerLeg", "foot"),
  ),
});

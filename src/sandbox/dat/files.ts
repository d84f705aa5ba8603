import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { writeFile } from "../../files.js";
import * as codec from "../../protocol/codec.js";
import { Dye, Heritage, Material, SpellId, Stance } from "../../protocol/numbers.js";
import { position } from "../../protocol/objects.js";
import { GROUND_HEIGHT, PATCH_COUNT, patchSpot, SEAT_COUNT, seatAt, TOWN_AREAS, townSpot } from "../land.js";
import { animationsAt, GENDER_FOR, type Pace } from "../motions.js";
import { ALIGN, concat, type DatRecord, datArchive, type Part } from "./archive.js";

export const DatId = {
  mesh: 0x01000001,
  bodySetup: 0x02000001,
  itemSetup: 0x02000002,
  animation: 0x03000001,
  palette: 0x04000001,
  icon: 0x06001036,
  motionTable: 0x09000001,
  briskMotionTable: 0x09000002,
  characterGeneration: 0x0e000002,
  vitalTable: 0x0e000003,
  skillTable: 0x0e000004,
  spellTable: 0x0e00000e,
  experienceTable: 0x0e000018,
  paletteSet: 0x0f000001,
  clothing: 0x10000001,
  region: 0x13000000,
  materialNames: 0x27000000,
  combatTable: 0x30000000,
} as const;

const MOTION_TABLES = { lifelike: DatId.motionTable, brisk: DatId.briskMotionTable };
const PACES = Object.keys(MOTION_TABLES) as Pace[];

export const STARTING_SHIRT = 2;
export const DAT_NAMES = {
  portal: "client_portal.dat",
  cell: "client_cell_1.dat",
  language: "client_local_English.dat",
};

const many =
  <T>(layout: codec.Codec<T>) =>
  (...values: T[]): Part =>
    values.map((value) => codec.encode(layout, value));
const [u8, u16, u32, i32] = [many(codec.u8), many(codec.u16), many(codec.u32), many(codec.i32)];
const [f32, f64, u64, text] = [many(codec.f32), many(codec.f64), many(codec.u64), many(codec.text)];

const range = (length: number) => Array.from({ length }, (_, index) => index);
const record = (id: number, ...body: Part[]): DatRecord => ({ id, bytes: concat(u32(id), body) });
const shortText = (value: string) => [u8(value.length), Buffer.from(value)];
const list = (...items: Part[]) => [u32(items.length), items];
/** The count takes one byte, or two from 128 on. */
const compactList = (...items: Part[]) => [
  items.length < 0x80 ? u8(items.length) : u8(0x80 | (items.length >> 8), items.length & 0xff),
  items,
];
const hashTable = (...items: Part[]) => [u16(items.length, 64), items];
const origin = f32(0, 0, 0, 1, 0, 0, 0);

const Attribute = { Endurance: 2, Quickness: 3, Coordination: 4, Self: 6 } as const;
const formula = (divisor: number, first: number, second = 0) => u32(0, 1, second ? 1 : 0, divisor, first, second);

function characterGeneration(): DatRecord {
  const looks = [ALIGN, u8(0x11, 0, 1, 0), u8(0), u16(1, 1), ALIGN] as const;
  const garments = compactList([shortText("Cloth"), u32(0, STARTING_SHIRT)]);
  const body = (pace: Pace) =>
    u32(100, DatId.bodySetup, 0, 0, DatId.palette, DatId.paletteSet, 0, MOTION_TABLES[pace], DatId.combatTable);
  const hair = [compactList(u32(DatId.paletteSet)), compactList([u32(0), u8(0), u32(0), looks])];
  const eyes = [compactList(u32(DatId.palette)), compactList([u32(0, 0), looks, looks])];
  const feature = compactList([u32(0), looks]);
  const clothes = [garments, garments, garments, garments, compactList(u32(1))];
  const appearance = [looks, hair, eyes, feature, feature, clothes];
  const gender = (pace: Pace) => [i32(GENDER_FOR[pace]), shortText(pace), body(pace), appearance];
  const template = [shortText("Adventurer"), u32(0, 1, 10, 10, 10, 10, 10, 10), compactList(), compactList()];
  const [attributeCredits, skillCredits] = [330, 52];
  const heritage = ([name, key]: [string, number]) => [
    [u32(key), shortText(name), u32(0, DatId.bodySetup, 0, attributeCredits, skillCredits)],
    [compactList(i32(0)), compactList(), compactList(), compactList(template)],
    [u8(1), compactList(...PACES.map(gender))],
  ];
  const area = (name: string, at: codec.ValueOf<typeof position>) => [
    shortText(name),
    compactList(codec.encode(position, at)),
  ];
  const towns = TOWN_AREAS.map((name) => area(name, seatAt(townSpot(0), 0)));
  const patches = range(PATCH_COUNT).flatMap((patch) =>
    range(SEAT_COUNT).map((seat) => area("Patch", seatAt(patchSpot(patch), seat))),
  );
  const heritages = Object.entries(Heritage).map(heritage);
  return record(DatId.characterGeneration, u32(0), compactList(...towns, ...patches), u8(1), compactList(...heritages));
}

function progressTables(): DatRecord[] {
  const skills = [6, 7, 14, 15, 16, ...range(7).map((i) => 18 + i), ...range(28).map((i) => 27 + i)].filter(
    (id) => id !== 42 && id !== 53,
  );
  const skill = (id: number) => [
    [u32(id), text("", `Skill ${id}`), u32(0, 0, 0, 1, 1, 1)],
    [formula(2, Attribute.Quickness, Attribute.Coordination), f64(0, 0, 1)],
  ];
  const vitals = [formula(2, Attribute.Endurance), formula(1, Attribute.Endurance), formula(1, Attribute.Self)];
  const ranks = [190, 196, 208, 226];
  const levels = 275;
  const costs = (steps: number) => range(steps + 1).map((step) => step * step * 1000);
  const rankCosts = ranks.map((steps) => u32(...costs(steps)));
  const levelCosts = u64(...costs(levels).map(BigInt));
  const creditsPerLevel = Buffer.alloc(4 * (levels + 1));
  return [
    record(DatId.skillTable, hashTable(...skills.map(skill))),
    record(DatId.vitalTable, vitals),
    record(DatId.experienceTable, u32(...ranks, levels), rankCosts, levelCosts, creditsPerLevel),
  ];
}

/** A spell's name is stored with the halves of each byte swapped. */
const scrambled = (name: string): Part => [
  u16(name.length),
  Buffer.from(Buffer.from(name).map((byte) => (byte >> 4) | (byte << 4))),
  ALIGN,
];

/** ACE looks for these if a character has Void Magic or Dirty Fighting, and asks the player for patches without them. */
const SOUGHT_AT_LOGIN = [5387, 5938];

/** Dying casts vitae, so that one spell must exist. */
function spellTable(): DatRecord {
  const [creatureMagic, vitaeCategory, enchantment, power, plainFormula] = [4, 204, 1, 1, 0];
  const names = [scrambled("Vitae"), scrambled("")];
  const school = [u32(creatureMagic, 0, vitaeCategory, 0, 0), f32(0, 0)];
  const casting = [school, u32(power), f32(0), u32(plainFormula), f32(0)];
  const unused = [Buffer.alloc(8 * 4), u32(0, 0, 0), f64(0), f32(0), u32(0, 0, 0)];
  const spell = (id: number) => [u32(id), names, casting, u32(enchantment, id), f64(-1), f32(0, 0), unused];
  return record(DatId.spellTable, hashTable(...[SpellId.Vitae, ...SOUGHT_AT_LOGIN].map(spell)), hashTable());
}

/** Of its four tables, ACE reads the second, to put a material before an item's name. */
function materialNames(): DatRecord {
  const names = Object.entries(Material).map(([name, id]) => [u32(id), shortText(name)]);
  const table = (...entries: Part[]) => [u8(0), compactList(...entries)];
  return record(DatId.materialNames, table(), table(...names), table(), table());
}

function region(): DatRecord {
  const land = [i32(255, 255), f32(24), i32(8, 1), f32(200, 1000, 5), f32(...range(256).map((step) => 2 * step))];
  const calendar = [f64(0), u32(10), f32(7620), u32(360), text("P.Y."), list(), list(), list()];
  const hasScenes = 0x02;
  const scenes = [u32(hasScenes), list([u32(0), list()])];
  const terrain = [list([text("Ground"), u32(0), list(u32(0))]), u32(0, 1024), list(), list(), list(), list()];
  return record(DatId.region, u32(1, 3), text("Flatland"), land, calendar, scenes, terrain);
}

function shapes(): DatRecord[] {
  const sphere = (height: number, radius: number) => f32(0, 0, height, radius);
  // Without at least one part, its owner silently fails to spawn.
  const setup = (id: number, spheres: Part[], height: number, radius: number) => {
    const bounds = sphere(height / 2, height / 2);
    const parts = [u32(0), list(u32(DatId.mesh)), list(), list(), list([i32(0), origin, u32(0)]), list()];
    const extent = [list(...spheres), f32(height, radius, 0.6, 1.5), bounds, bounds];
    return record(id, parts, extent, list(), u32(0, 0, 0, 0, 0));
  };
  return [
    record(DatId.mesh, u32(0), compactList(), u32(1, 0), f32(0, 0, 0)),
    record(DatId.paletteSet, list(u32(DatId.palette))),
    setup(DatId.bodySetup, [sphere(0.475, 0.48), sphere(1.35, 0.48)], 1.835, 0.679),
    setup(DatId.itemSetup, [sphere(0.1, 0.1)], 0.2, 0.1),
  ];
}

/** Each dye has an icon and a set of palettes of its own, and an item's shade picks one of the set. */
function colours(): DatRecord[] {
  const [dyes, shades, head] = [Object.values(Dye), 4, 16];
  const palettesOf = (dye: number) => range(shades).map((shade) => DatId.palette + dye * shades + shade);
  const parts = (setup: number, part: number) => [u32(setup), list([u32(part, DatId.mesh), list()])];
  const dyed = (dye: number) => [u32(dye, DatId.icon + dye), list([list(u32(0, 256)), u32(DatId.paletteSet + dye)])];
  const wearers = hashTable(parts(DatId.itemSetup, 0), parts(DatId.bodySetup, head));
  return [
    record(DatId.clothing, wearers, hashTable(...dyes.map(dyed))),
    ...dyes.map((dye) => record(DatId.paletteSet + dye, list(...palettesOf(dye).map((palette) => u32(palette))))),
  ];
}

function motions(): DatRecord[] {
  const Command = { Ready: 0x41000003, Walk: 0x45000005, Run: 0x44000007, TurnRight: 0x6500000d };
  const STANCE = 0x80000000;
  const peace = STANCE + Stance.Peace;
  const stances = Object.values(Stance).map((stance) => STANCE + stance);
  const [hasVelocity, hasSpin] = [1, 2];
  const key = (stance: number, command: number) => u32(((stance << 16) | (command & 0xffffff)) >>> 0);
  const played = (rate: number, flags = 0): Part => [
    u8(1, 0, flags),
    ALIGN,
    u32(DatId.animation),
    i32(0, -1),
    f32(rate),
  ];
  const cycle = (stance: number, command: number, flags = 0, ...vector: number[]) => [
    key(stance, command),
    played(30, flags),
    f32(...vector),
  ];
  const cycles = stances.flatMap((stance) => [
    cycle(stance, Command.Ready),
    cycle(stance, Command.Walk, hasVelocity, 0, 3, 0),
    cycle(stance, Command.Run, hasVelocity, 0, 4, 0),
    cycle(stance, Command.TurnRight, hasSpin, 0, 0, -1.5),
  ]);
  // An animation has three frames, so its rate gives its length.
  const frames = range(3).map(() => [origin, u32(0)]);
  const linksAt = (pace: Pace) =>
    animationsAt(pace).map(({ command, seconds }) => [u32(command), played(frames.length / seconds)]);
  const links = (pace: Pace) => stances.map((stance) => [key(stance, Command.Ready), list(...linksAt(pace))]);
  const defaults = stances.map((stance) => u32(stance, Command.Ready));
  return [
    ...PACES.map((pace) =>
      record(MOTION_TABLES[pace], u32(peace), list(...defaults), list(...cycles), list(), list(...links(pace))),
    ),
    record(DatId.animation, u32(0, 1), list(...frames)),
  ];
}

/** All of Dereth: ACE crashes on land that the file lacks, and a fork may start its characters anywhere. */
function flatLandblocks(): DatRecord[] {
  const [vertices, side] = [9 * 9, 255];
  const { bytes } = record(0, u32(0), Buffer.alloc(2 * vertices), Buffer.alloc(vertices, GROUND_HEIGHT / 2), ALIGN);
  return range(side).flatMap((x) => range(side).map((y) => ({ id: (x * 0x100 + y) * 0x10000 + 0xffff, bytes })));
}

/** For each id that a world names, the id of the generated record that is to stand in for it. */
export type StandIns = Map<number, number>;

export function writePortalFile(folder: string, standIns: StandIns = new Map()): void {
  const tables = [characterGeneration(), ...progressTables(), spellTable(), materialNames()];
  const own = [...tables, region(), ...shapes(), ...colours(), ...motions()];
  const copies = [...standIns]
    .filter(([id]) => !own.some((each) => each.id === id))
    .flatMap(([id, original]) => own.filter((each) => each.id === original).map(({ bytes }) => ({ id, bytes })));
  writeFile(join(folder, DAT_NAMES.portal), datArchive(1, 2072, [...own, ...copies]));
}

/** With the portal file, the least that ACE needs to boot and to let characters stand, turn and die. */
export function writeLandFiles(folder: string): void {
  mkdirSync(folder, { recursive: true });
  // The iterations are retail's.
  writeFile(join(folder, DAT_NAMES.cell), datArchive(2, 982, flatLandblocks()));
  writeFile(join(folder, DAT_NAMES.language), datArchive(3, 994, []));
}

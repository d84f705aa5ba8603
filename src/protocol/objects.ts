import {
  align,
  bytes,
  count8,
  count32,
  enum8,
  enum16,
  f32,
  f64,
  guid,
  i32,
  ifBit,
  list,
  packed,
  repeat,
  type Siblings,
  struct,
  text,
  u8,
  u16,
  u32,
  type ValueOf,
  when,
} from "./codec.js";
import { MotionCommand, MotionKind, Stance } from "./numbers.js";
import { table } from "./tables.js";

const vector = struct({ x: f32, y: f32, z: f32 });
export const position = struct({ cell: u32, x: f32, y: f32, z: f32, qw: f32, qx: f32, qy: f32, qz: f32 });
export type Position = ValueOf<typeof position>;

export const model = struct({
  version: u8,
  paletteCount: count8,
  textureCount: count8,
  partCount: count8,
  basePalette: when((model) => model.paletteCount !== 0, packed),
  palettes: repeat((model) => Number(model.paletteCount), struct({ id: packed, offset: u8, length: u8 })),
  textures: repeat((model) => Number(model.textureCount), struct({ part: u8, old: packed, new: packed })),
  parts: repeat((model) => Number(model.partCount), struct({ index: u8, id: packed })),
  padding: align,
});

export const PhysicsFlag = {
  Velocity: 0x4,
  Acceleration: 0x8,
  Parent: 0x20,
  Position: 0x8000,
  Movement: 0x10000,
  Placement: 0x20000,
} as const;

const movement = struct({
  size: count32,
  data: bytes((movement) => Number(movement.size)),
  autonomous: when((movement) => movement.size !== 0, u32),
});
const attachment = struct({ object: guid, location: u32 });

const physics = struct({
  flags: u32,
  state: u32,
  movement: ifBit(PhysicsFlag.Movement, movement),
  placement: when(
    ({ flags }) => (Number(flags) & (PhysicsFlag.Movement | PhysicsFlag.Placement)) === PhysicsFlag.Placement,
    u32,
  ),
  position: ifBit(PhysicsFlag.Position, position),
  motionTable: ifBit(0x2, u32),
  soundTable: ifBit(0x800, u32),
  effectTable: ifBit(0x1000, u32),
  setup: ifBit(0x1, u32),
  parent: ifBit(PhysicsFlag.Parent, attachment),
  children: ifBit(0x40, list(attachment)),
  scale: ifBit(0x80, f32),
  friction: ifBit(0x100, f32),
  elasticity: ifBit(0x200, f32),
  translucency: ifBit(0x40000, f32),
  velocity: ifBit(PhysicsFlag.Velocity, vector),
  acceleration: ifBit(PhysicsFlag.Acceleration, vector),
  spin: ifBit(0x10, vector),
  script: ifBit(0x2000, u32),
  scriptIntensity: ifBit(0x4000, f32),
  counters: repeat(() => 9, u16),
  padding: align,
});

export const WeenieFlag = { Container: 0x4000, Wielder: 0x8000, Location: 0x20000 } as const;
const HAS_SECOND_FLAGS = 0x04000000;

export const weenie = struct({
  flags: u32,
  name: text,
  classId: packed,
  icon: packed,
  itemType: u32,
  traits: u32,
  padding: align,
  flags2: ifBit(HAS_SECOND_FLAGS, u32, "traits"),
  plural: ifBit(0x1, text),
  itemCapacity: ifBit(0x2, u8),
  packCapacity: ifBit(0x4, u8),
  ammoType: ifBit(0x100, u16),
  value: ifBit(0x8, i32),
  usability: ifBit(0x10, u32),
  useRadius: ifBit(0x20, f32),
  targetType: ifBit(0x80000, u32),
  uiEffects: ifBit(0x80, u32),
  combatUse: ifBit(0x200, u8),
  structure: ifBit(0x400, u16),
  maxStructure: ifBit(0x800, u16),
  stack: ifBit(0x1000, u16),
  maxStack: ifBit(0x2000, u16),
  container: ifBit(WeenieFlag.Container, guid),
  wielder: ifBit(WeenieFlag.Wielder, guid),
  validLocations: ifBit(0x10000, u32),
  location: ifBit(WeenieFlag.Location, u32),
  priority: ifBit(0x40000, u32),
  radarColour: ifBit(0x100000, u8),
  radarBehaviour: ifBit(0x800000, u8),
  script: ifBit(0x8000000, u16),
  workmanship: ifBit(0x1000000, f32),
  burden: ifBit(0x200000, u16),
  spell: ifBit(0x400000, u16),
  houseOwner: ifBit(0x2000000, guid),
  houseAccess: ifBit(0x4000000, struct({ version: u32, open: u32, monarch: guid, guests: table(u32) })),
  hookItemTypes: ifBit(0x20000000, u32),
  monarch: ifBit(0x40, guid),
  hookType: ifBit(0x10000000, u16),
  overlay: ifBit(0x40000000, packed),
  underlay: ifBit(0x1, packed, "flags2"),
  material: ifBit(0x80000000, u32),
  cooldownId: ifBit(0x2, i32, "flags2"),
  cooldown: ifBit(0x4, f64, "flags2"),
  petOwner: ifBit(0x8, guid, "flags2"),
  endPadding: align,
});
export type Weenie = ValueOf<typeof weenie>;

export const objectDescription = struct({ object: guid, model, physics, weenie });

const kindIs =
  (...kinds: number[]) =>
  (motion: Siblings) =>
    kinds.includes(Number(motion.kind));
const { State, MoveToObject, MoveToPosition, TurnToObject, TurnToHeading } = MotionKind;
const GESTURE_COUNT_SHIFT = 7;

export const motion = struct({
  object: guid,
  counters: repeat(() => 3, u16),
  autonomous: u8,
  padding: align,
  kind: enum8(MotionKind),
  options: u8,
  stance: enum16(Stance),
  state: when(
    kindIs(State),
    struct({
      flags: u32,
      stance: ifBit(0x1, u16),
      forward: ifBit(0x2, enum16(MotionCommand)),
      sidestep: ifBit(0x8, u16),
      turn: ifBit(0x20, u16),
      forwardSpeed: ifBit(0x4, f32),
      sidestepSpeed: ifBit(0x10, f32),
      turnSpeed: ifBit(0x40, f32),
      gestures: repeat(
        ({ flags }) => Number(flags) >>> GESTURE_COUNT_SHIFT,
        struct({ command: enum16(MotionCommand), counter: u16, speed: f32 }),
      ),
      padding: align,
    }),
  ),
  stuckTo: when((motion) => motion.kind === State && (Number(motion.options) & 0x1) !== 0, guid),
  target: when(kindIs(MoveToObject, TurnToObject), guid),
  path: when(
    kindIs(MoveToObject, MoveToPosition),
    struct({ cell: u32, to: vector, options: u32, limits: repeat(() => 6, f32), runRate: f32 }),
  ),
  bearing: when(kindIs(TurnToObject), f32),
  turn: when(kindIs(TurnToObject, TurnToHeading), struct({ options: u32, speed: f32, heading: f32 })),
});

/** A set bit means that this part of the rotation is zero and left out. */
const unlessBit = (bit: number) => when(({ flags }) => (Number(flags) & bit) === 0, f32);

export const positionUpdate = struct({
  object: guid,
  flags: u32,
  cell: u32,
  at: vector,
  qw: unlessBit(0x8),
  qx: unlessBit(0x10),
  qy: unlessBit(0x20),
  qz: unlessBit(0x40),
  velocity: ifBit(0x1, vector),
  placement: ifBit(0x2, u32),
  counters: repeat(() => 4, u16),
});

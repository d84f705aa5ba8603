import { Gender, MotionCommand, PICK_UP_GESTURES } from "../protocol/numbers.js";

/**
 * How long the generated motion table makes each animation that ACE waits out. They are round figures of the size that
 * a player sees in the game, and were not read from retail data.
 */
export const ANIMATION_SECONDS = {
  PickUp: 1,
  PickUpLow: 1,
  PickUpMiddle: 1,
  PickUpHigh: 1,
  PickUpOverhead: 1,
  Eat: 1,
  // Two animations that end in one tick do so in either order, so these differ from a stoop and from each other.
  ClapHands: 1.25,
  LogOut: 0.75,
  Dead: 1.5,
} satisfies Partial<Record<keyof typeof MotionCommand, number>>;

const Class = { Held: 0x40000000, Emote: 0x13000000, Action: 0x10000000 };
const CLASS_OF: Record<string, number> = { ClapHands: Class.Emote, LogOut: Class.Action };

/** A stoop's length matters only to a request that is to land inside it. Any other scenario would only wait. */
const BRISK_STOOPS = Object.fromEntries(PICK_UP_GESTURES.map((name) => [name, 0.15]));

/** A new character's gender picks its motion table. */
export const GENDER_FOR = { lifelike: Gender.Male, brisk: Gender.Female };
export type Pace = keyof typeof GENDER_FOR;

/** A motion table knows a command by its number and its class. */
export const animationsAt = (pace: Pace) =>
  Object.entries({ ...ANIMATION_SECONDS, ...(pace === "brisk" && BRISK_STOOPS) }).map(([name, seconds]) => ({
    command: (CLASS_OF[name] ?? Class.Held) + MotionCommand[name as keyof typeof ANIMATION_SECONDS],
    seconds,
  }));

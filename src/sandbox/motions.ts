import { MotionCommand } from "../protocol/numbers.js";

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
  ClapHands: 1,
  Dead: 1.5,
} satisfies Partial<Record<keyof typeof MotionCommand, number>>;

const Class = { Held: 0x40000000, Emote: 0x13000000 };

/** A motion table knows a command by its number and its class. */
export const animations = Object.entries(ANIMATION_SECONDS).map(([name, seconds]) => ({
  command: (name === "ClapHands" ? Class.Emote : Class.Held) + MotionCommand[name as keyof typeof ANIMATION_SECONDS],
  seconds,
}));

import type { Named } from "../assert/expect/item.js";
import type { Bot } from "../bot/bot.js";

/** Anything that a request can name. */
export interface Thing extends Named {
  readonly guid: number;
}

/** A bot in its role, as far as playing a move needs to know it. */
export interface Player extends Thing {
  readonly bot: Bot;
  readonly seat: number;
  /** One who is leaving still listens, but answers no barrier. */
  presence: "playing" | "leaving" | "gone";
}

/** A player who is not online, and an item that does not exist. */
export const nobody: Thing = { role: "nobody", guid: 0x5ffffffe };
export const nothing: Thing = { role: "nothing", guid: 0xfffffff0 };
export const guidZero: Thing = { role: "guid 0", guid: 0 };

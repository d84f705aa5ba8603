import type { Bot } from "../bot/bot.js";
import type { Count, Counted } from "../record/ledger.js";

/** A kind of place where an item can lie. */
export interface HolderKind {
  saving: NonNullable<Count["saving"]>;
  isShop?: boolean;
  /** For one that stands in the world: ACE means to keep it over a restart. */
  outlivesAKill?: boolean;
  /** The class of the object that holds, for one that stands in the world. */
  classId?: number;
  /** Asks the server afresh. Throws `Unread` where it gets no answer. */
  list(holder: Holder, survey: Survey): Promise<Listing>;
}

export interface Holder {
  role: string;
  kind: HolderKind;
  /** 0 for the ground. */
  guid: number;
  /** The player to ask first: the holder itself, or the one who made it. */
  keeper: Bot;
}

export type Listing = Pick<Count, "objects" | "purse" | "burden">;

/** An object that some bot has been shown. */
export interface Sighting {
  classId: number;
  isStack: boolean;
  isPack: boolean;
  /** It has lain on the ground. */
  wasLoose: boolean;
}

/** What a count has to go on. It says what to ask about, and never what the answer is. */
export interface Survey {
  /** The players who can ask. */
  bots: readonly Bot[];
  /** The objects that may be the scenario's. */
  sightings: ReadonlyMap<number, Sighting>;
  /** The wares of which a shop has any number, each with its shop. */
  stock: ReadonlyMap<number, number>;
  /** What the holders before this one have listed. */
  found: readonly Counted[];
  /** The server is the suite's own, so its settings and any pack may be changed in order to count. */
  isSandbox: boolean;
}

export class Unread extends Error {
  override name = "Unread";
}

import { z } from "zod";

// The raw figures of a scenario's ledger. Nothing here is added up or compared.

const counted = z.object({
  /** 0 for a balance, which is no object. */
  guid: z.int(),
  classId: z.int(),
  units: z.number(),
  /** A size that came on the other queue before the description, and may be the newer of the two. */
  orUnits: z.number().optional(),
});
export type Counted = z.infer<typeof counted>;

/** When ACE writes what a holder has to its database. */
export const SAVINGS = ["with the player", "in its own time", "never"] as const;

/** What one holder has, by one witness. An object that is in two places is listed twice. */
const count = z.object({
  holder: z.string(),
  guid: z.int().optional(),
  objects: z.array(counted),
  /** Why the list says nothing. */
  unread: z.string().optional(),
  saving: z.enum(SAVINGS).optional(),
  /** What it has is no player's until it is paid for. */
  isShop: z.boolean().optional(),
  /** A player's two running totals. */
  purse: z.number().optional(),
  burden: z.number().optional(),
});
export type Count = z.infer<typeof count>;

/** So many units of a class, or with a guid that very object. A negative number takes them away. */
const lot = z.object({
  classId: z.int(),
  units: z.number(),
  guid: z.int().optional(),
  inShop: z.boolean().optional(),
  /** A fraction counts as a whole one, as a bag that is not full does. */
  roundsUp: z.boolean().optional(),
});
export type Lot = z.infer<typeof lot>;

/** A move that turns some things into others. It has one of its outcomes in whole, or does not happen. */
const conversion = z.object({
  outcomes: z.array(z.array(lot)),
  /** It was seen to happen, as set-up. */
  isCertain: z.boolean().optional(),
  /** An outcome is that of one unit, and up to so many may be converted. A fraction is rounded as a payout is. */
  upTo: z.int().optional(),
  /** Up to this share of a class may be forfeit as well. */
  forfeits: z.object({ classId: z.int(), share: z.number() }).optional(),
});
export type Conversion = z.infer<typeof conversion>;

/** What a rule lets these holders have of a class, together. */
const bound = z.object({
  rule: z.string(),
  classId: z.int(),
  holders: z.array(z.string()),
  least: z.number().optional(),
  most: z.number().optional(),
});
export type Bound = z.infer<typeof bound>;

/** A row of the shard database. `holder` is the guid of its container or wielder, or 0. */
export const storedRow = z.object({
  guid: z.int(),
  classId: z.int(),
  units: z.int(),
  holder: z.int(),
  /** It has a position in the world. */
  isPlaced: z.boolean().optional(),
});
export type StoredRow = z.infer<typeof storedRow>;

export const ledger = z.object({
  items: z.array(
    z.object({
      role: z.string(),
      kind: z.string(),
      classId: z.int(),
      /** 0 if it was awaited and never came. */
      guid: z.int(),
      isStack: z.boolean(),
      /** The units that a command made, less those that one deleted. */
      made: z.number(),
      /** The units that the scenario says it has at the end. */
      stated: z.number(),
      /** It may have been split or merged, so only its class has to add up. */
      isPooled: z.boolean().optional(),
      isDeleted: z.boolean().optional(),
    }),
  ),
  /** `step`: its messages were all predicted. `given`: only some. `race`: none. */
  conversions: z.array(conversion.extend({ playedAs: z.enum(["step", "given", "race"]) })),
  bounds: z.array(bound),
  /** What the holders had before the scenario. */
  before: z.array(count),
  /** The three witnesses: the players' own picture, the server asked afresh, and its database. */
  told: z.array(count).optional(),
  held: z.array(count),
  stored: z.array(storedRow).optional(),
  /** The players who stayed busy or in a trade when all was over. */
  stuck: z.array(z.string()),
});
export type Ledger = z.infer<typeof ledger>;

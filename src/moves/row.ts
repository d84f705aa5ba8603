import type { Item, Kind } from "../assert/expect/item.js";
import type { PropertyValues } from "../bot/commands.js";
import type { Balance } from "../holders/balance.js";
import type { STANDING } from "../holders/in-the-world.js";
import type { OwnClassId } from "../protocol/numbers.js";
import type { Move, Player, Thing } from "./move.js";

/** The places on the player who moves. */
export const CARRIED = ["pack", "side-pack", "worn"] as const;

/** Where an object can lie, as that player sees it. `other` is the other player. */
export type Place = (typeof CARRIED)[number] | "other" | "ground" | "dropped-pack" | keyof typeof STANDING | Balance;

export const isCarried = (place?: Place) => CARRIED.some((each) => each === place);
export const nameOfPlace = (place: Place) => (typeof place === "string" ? place : place.name);

/**
 * What a move needs besides its object: a holder that is open, something in the pack, a second stack of the object's
 * class in the pack or on the ground, a trade that is open, or one in which the partner has accepted the object or its pack.
 */
export type Prop =
  keyof typeof STANDING | Kind | keyof typeof OwnClassId | "twin" | "heap" | "trade" | "offer" | "offer-of-the-pack";

export const isOfATrade = (name: Prop) => /^(trade|offer)/.test(name);

/** A stretch in which a move has begun and is not over. */
export type Window = "walk" | "turn" | "animation" | "transfer";

/** All that a row has to go on to make its move. */
export interface Setting {
  by: Player;
  other: Player & { name: string };
  item: Item;
  /** The object, or several for a request that takes a list. */
  items: Item[];
  /** The units that are meant, and the same only where that is a part. */
  amount: number;
  part?: number;
  prop(name: Prop): Thing;
}

/** One line of the table of moves. The move that it plays states its own outcomes. */
export interface Row {
  id: string;
  /** The kinds of object that it takes, the most telling first. */
  takes: readonly Kind[];
  from: readonly Place[];
  /** Without one, the object stays or is used up. The rules that forbid a move follow from where it leads. */
  to?: Place;
  /** Whole, if not given. */
  portions?: readonly ("whole" | "part")[];
  /** The request has a field for an amount although it takes the object whole, or takes a list of objects. */
  hasAmount?: boolean;
  takesSeveral?: boolean;
  /** It uses the object up or pays for it, so a stack and a single thing fare differently. */
  converts?: boolean;
  /** The size of the stack that it gets, where the usual one would give the same outcome whole and in part. */
  stackSize?: number;
  /** Whose free slot the result needs, if not that of the holder that it goes to. */
  fills?: "own" | "none";
  /** It concerns all that its player holds or is being handed. */
  touchesAll?: boolean;
  needs?: readonly Prop[];
  /** What an admin sets first on the object, and on the player. */
  marks?: PropertyValues;
  playerMarks?: PropertyValues;
  /** It does one thing to coins and another to other stacks, so a kill follows each. */
  treatsCoinsApart?: boolean;
  /** Besides the walk and the stoop of any move that reaches between a player and the world. */
  windows?: readonly Window[];
  /** It takes place at a distance, with no walk and no stoop of that kind. */
  staysPut?: boolean;
  /** It needs the suite's own weenies or an unskilled character, leaves a corpse, or could spend a character's own coins. */
  needsTheSandbox?: boolean;
  /** The longest server timer that it waits on, in seconds. */
  waits?: number;
  /** Rows that send the same request share this function. */
  play(setting: Setting): Move;
  /** What has to follow for the object to get there. */
  finish?(setting: Setting): Move;
  /** The user's file that it came from. */
  file?: string;
}

export function windowsOf({ windows = [], staysPut, to }: Row, from: Place): readonly Window[] {
  const reaches = !staysPut && to !== undefined && isCarried(from) !== isCarried(to);
  return reaches ? ["animation", "walk", ...windows] : windows;
}

/** ACE looks for an object among a shop's wares wherever it looks in a chest, so such a request can name one too. */
export const strayPlacesOf = ({ from }: Row): Place[] => (from.includes("chest") ? ["shop"] : []);

/** The player whose free slot the result needs. */
export function slotOf({ fills, to }: Row): "own" | "other" | undefined {
  if (fills) return fills === "own" ? fills : undefined;
  return to === "other" ? to : isCarried(to) && to !== "worn" ? "own" : undefined;
}

import { type Fields, type Message, messageWith } from "../../record/message.js";
import type { ExpectedLists } from "../../record/record.js";
import type { Item, Named } from "./item.js";

// An expectation is a plain value, made from the items as they are when it is written. Where a message tells of a change
// to an item, it carries that change, and the step that is given the message notes it.

/** What a message says has become of an item. `inside` is the role of whatever holds it, and `null` stands for none. */
interface ItemChange {
  item: string;
  count?: number;
  inside?: string | null;
  slot?: number | null;
  isGone?: boolean;
}

export interface Expected extends Message {
  queue: "ui" | "world";
  /** ACE sends it only once it has finished all that the player is doing. */
  isQueued?: boolean;
  changes?: readonly ItemChange[];
}

/** What each player receives, by role. Order counts within a queue. */
export type Lists = Record<string, readonly Expected[]>;

export const ui = (name: string, fields?: Fields): Expected => ({ queue: "ui", ...messageWith(name, fields) });
export const world = (name: string, fields?: Fields): Expected => ({ queue: "world", ...messageWith(name, fields) });

export const to = (players: Named | readonly Named[], ...messages: Expected[]): Lists =>
  Object.fromEntries([players].flat().map(({ role }) => [role, messages]));

/** Joins the lists player by player. */
export function inTurn(...parts: Lists[]): Lists {
  const roles = new Set(parts.flatMap(Object.keys));
  return Object.fromEntries([...roles].map((role) => [role, parts.flatMap((part) => part[role] ?? [])]));
}

/** The message, as news that this has become of the item. */
export const telling = (message: Expected, { role }: Named, change: Omit<ItemChange, "item">): Expected => ({
  ...message,
  changes: [...(message.changes ?? []), { item: role, ...change }],
});

/** What no message tells is carried by a list that is no player's. */
const UNTOLD = "untold";
export const untold = (item: Named, change: Omit<ItemChange, "item">): Lists => ({
  [UNTOLD]: [telling(ui(UNTOLD), item, change)],
});

/** Brings the scenario's items up to date with what the lists tell of them. */
export function noteChanges(lists: Lists, items: readonly Item[]): Lists {
  const named = (role: string | null) => items.find((each) => each.role === role);
  const changes = Object.values(lists).flatMap((list) => list.flatMap(({ changes = [] }) => changes));
  for (const { item: role, count, inside, slot, isGone } of changes) {
    const item = named(role);
    if (!item) continue;
    if (inside !== undefined) item.liesIn(named(inside));
    if (slot !== undefined) item.slot = slot ?? undefined;
    item.count = count ?? item.count;
    item.isGone = isGone ?? item.isGone;
  }
  return lists;
}

/** The lists as the record holds them. */
export function recorded({ [UNTOLD]: _, ...lists }: Lists): ExpectedLists {
  function messageOf({ queue, name, fields }: Expected) {
    if (!fields) throw new TypeError("A list holds something that is no message. Join runs of messages with inTurn.");
    return { queue, name, fields };
  }
  return Object.fromEntries(Object.entries(lists).map(([role, list]) => [role, list.map(messageOf)]));
}

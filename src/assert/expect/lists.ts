import { type Fields, type Message, messageWith, parseMessage } from "../../record/message.js";
import type { ExpectedLists } from "../../record/record.js";
import type { Item, Named } from "./item.js";
import { textOf } from "./notation.js";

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

export interface Expected extends Partial<Message> {
  queue: "ui" | "world";
  /** The message in the notation. One that is written by hand needs nothing else. */
  line: string;
  /** ACE sends it only once it has finished all that the player is doing. */
  isQueued?: boolean;
  changes?: readonly ItemChange[];
}

/** What each player receives, by role. Order counts within a queue. */
export type Lists = Record<string, readonly Expected[]>;

function expectedOn(queue: Expected["queue"]) {
  return (name: string, fields?: Fields): Expected => {
    const message = messageWith(name, fields);
    return { queue, line: textOf(message), ...message };
  };
}
export const [ui, world] = [expectedOn("ui"), expectedOn("world")];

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
  [UNTOLD]: [telling({ queue: "ui", line: "" }, item, change)],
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
  const messageOf = ({ queue, line, name = "", fields = {} }: Expected) => ({
    queue,
    ...(textOf({ name, fields }) === line ? { name, fields } : parseMessage(line)),
  });
  return Object.fromEntries(Object.entries(lists).map(([role, list]) => [role, list.map(messageOf)]));
}

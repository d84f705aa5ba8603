import { EquipSlot } from "../../protocol/numbers.js";
import {
  Burden,
  Coins,
  Container,
  ContainId,
  CreateObject,
  DeleteObject,
  InventoryRemove,
  ObjDesc,
  ParentEvent,
  PickupEvent,
  SetStackSize,
  Sound,
  ViewContents,
  WieldedLocation,
  Wielder,
  WieldItem,
} from "./expected.js";
import type { Item, Named } from "./item.js";
import { type Expected, inTurn, type Lists, telling, to, untold } from "./lists.js";

// The runs of messages for what comes to, leaves or moves among one player's things. Every hand-over is made of them.

type Onlookers = Named | readonly Named[];

export const queued = (message: Expected): Expected => ({ ...message, isQueued: true });

/** The lists of one stretch of ACE's work, with what it has queued at their ends. */
export function queuedLast(lists: Lists): Lists {
  const lateness = ({ isQueued = false }: Expected) => Number(isQueued);
  return Object.fromEntries(
    Object.entries(lists).map(([role, list]) => [role, list.toSorted((a, b) => lateness(a) - lateness(b))]),
  );
}

/** The server destroys the item, or takes it out of its pack, with no message of its own. */
export const destroyed = (item: Item) => untold(item, { inside: null, isGone: true });
export const unpacked = (item: Item) => untold(item, { inside: null });

/** The player's burden and purse follow so many units of the item coming in, or with a minus going out. */
export function weighed(by: Named, item: Item, units: number): Lists {
  const { burden, coins } = item.but({ count: Math.abs(units) });
  const sign = Math.sign(units);
  return to(by, Burden(sign * burden), ...(coins && sign ? [Coins(sign * coins)] : []));
}

export function equipped(by: Named, others: Onlookers, item: Item, slot: keyof typeof EquipSlot): Lists {
  const worn = item.but({ slot: EquipSlot[slot] });
  const held = (...messages: Expected[]) => (worn.isHeld ? messages : []);
  return inTurn(
    to(by, Wielder(worn), WieldedLocation(worn), WieldItem(worn, slot)),
    to(others, ...held(Sound(by, "Wield"))),
    to([by, others].flat(), ...held(ParentEvent(by, worn)), ObjDesc(by)),
    to(by, Sound(by, "Wield")),
    to(others, ...(worn.isInSight ? [queued(CreateObject(worn, by))] : [])),
  );
}

/** Nothing for an item that is not equipped. */
export function takenOff(by: Named, others: Onlookers, item: Item, { staysInSight = false } = {}): Lists {
  if (!item.slot) return {};
  const unwielded = telling(Wielder(item), item, { slot: null });
  return inTurn(
    to(by, unwielded, WieldedLocation(item), ObjDesc(by), PickupEvent(item), Sound(by, "Unwield")),
    to(others, ...(item.isHeld ? [Sound(by, "Unwield")] : []), ObjDesc(by)),
    to(others, ...(item.isInSight && !staysInSight ? [queued(DeleteObject(item))] : [])),
  );
}

/** The whole item leaves the player. `carried` tells of that if it was not equipped. */
export const parted = (
  by: Named,
  others: Onlookers,
  item: Item,
  carried: Expected[],
  how?: { staysInSight: boolean },
) => inTurn(item.slot ? takenOff(by, others, item, how) : to(by, ...carried), weighed(by, item, -item.count));

const shrunk = (by: Named, stack: Item, amount: number, watchers = [by]) =>
  amount < stack.count
    ? to(watchers, SetStackSize(stack, stack.count - amount))
    : inTurn(to(by, InventoryRemove(stack)), destroyed(stack));

/** So much leaves the stack for good. */
export function spent(by: Named, stack: Item, amount = stack.count): Lists {
  return inTurn(shrunk(by, stack, amount), weighed(by, stack, -amount));
}

/** What a player is told of the things in a pack that it has just got. */
export const unveiled = (by: Named, item: Item) =>
  item.sample.isPack
    ? to(by, ViewContents(item, item.contents.toReversed()), ...item.contents.map((each) => CreateObject(each, by)))
    : {};

/** The item arrives in the main pack unless another is named. */
export const delivered = (receiver: Named, item: Item, pack?: Item) =>
  inTurn(
    to(receiver, CreateObject(item.but({ inside: pack, slot: undefined }), receiver)),
    unveiled(receiver, item),
    to(receiver, ContainId(item, pack ?? receiver)),
    weighed(receiver, item, item.count),
  );

/** Into the player's main pack, or into another container. */
export const moved = (by: Named, item: Item, container = by, slot = 0) =>
  to(by, Container(item, container), ContainId(item, container, slot));

/** The part lands in the main pack, or another container. `watchers` see the stack shrink. */
export const splitInto = (by: Named, stack: Item, part: Item, container = by, watchers: Named[] = [by]) =>
  inTurn(to(by, CreateObject(part, container), ContainId(part, container)), shrunk(by, stack, part.count, watchers));

/** The part goes into the quiver. `watchers` see the stack shrink. */
export const splitToHand = (by: Named, other: Named, stack: Item, part: Item, watchers: Named[] = [by]) =>
  inTurn(shrunk(by, stack, part.count, watchers), equipped(by, other, part, "Ammunition"));

/** The last message of a split to the quiver. */
export const describedInHand = (by: Named, part: Item) =>
  to(by, CreateObject(part.but({ slot: EquipSlot.Ammunition }), by));

interface MergeOptions {
  /** Who sees each stack change. */
  from?: Named[];
  into?: Named[];
  /** What arrives between the two changes. */
  meanwhile?: Lists;
}

export function merged(by: Named, from: Item, into: Item, amount = from.count, watchers: MergeOptions = {}): Lists {
  return inTurn(
    shrunk(by, from, amount, watchers.from),
    watchers.meanwhile ?? {},
    to(watchers.into ?? by, SetStackSize(into, into.count + amount)),
  );
}

import { EquipSlot } from "../../protocol/numbers.js";
import {
  delivered,
  describedInHand,
  destroyed,
  equipped,
  moved,
  parted,
  queued,
  queuedLast,
  spent,
  splitInto,
  splitToHand,
  unveiled,
  weighed,
} from "./belongings.js";
import {
  Chat,
  Container,
  ContainId,
  CreateObject,
  DeleteObject,
  Gesture,
  InventoryRemove,
  MoveItem,
  ParentEvent,
  PickupEvent,
  type ShopTerms,
  Sound,
  Stoop,
  TakeStance,
  Turn,
  UseDone,
  ViewContents,
  Wares,
} from "./expected.js";
import type { Item, Named } from "./item.js";
import { type Expected, inTurn, type Lists, to } from "./lists.js";

// The runs of messages for every way of handing an item over but a trade. `other` is the player who stands by.

/** Alice hears these, and bob nothing. */
export const toAlice = (...messages: Expected[]): Lists => ({ alice: messages, bob: [] });

/** The player bends to something, and straightens up. A sound in between says that it worked. */
export function stooped(by: Named, other: Named, during: Lists, sound?: "Drop" | "PickUp", after: Lists = {}): Lists {
  const lists = inTurn(
    to([by, other], Stoop(by)),
    during,
    to([by, other], ...(sound ? [Sound(by, sound)] : [])),
    after,
    to([by, other], TakeStance(by, "Peace")),
  );
  return queuedLast(lists);
}

/** Everyone sees the item leave the ground. */
export const lifted = (item: Item, ...players: Named[]) => to(players, queued(PickupEvent(item)));

/** The item lands on the ground, once it has left the player as `leaves` says. */
function laidDown(by: Named, other: Named, item: Item, leaves: Lists): Lists {
  const lands = [CreateObject(item.but({ inside: undefined, slot: undefined })), Sound(by, "Drop")];
  return inTurn(to([by, other], Gesture(by, "PickUp")), leaves, to([by, other], ...lands, TakeStance(by, "Peace")));
}

export function dropped(by: Named, other: Named, item: Item): Lists {
  const leaves = parted(by, other, item, [Container(item)], { staysInSight: true });
  return laidDown(by, other, item, inTurn(leaves, to(by, Container(item), MoveItem(item))));
}

export const splitToGround = (by: Named, other: Named, stack: Item, part: Item) =>
  laidDown(by, other, part, spent(by, stack, part.count));

const arrived = (by: Named, item: Item, pack?: Item) =>
  inTurn(moved(by, item, pack), weighed(by, item, item.count), unveiled(by, item));

export const pickedUp = (by: Named, other: Named, item: Item, pack?: Item) =>
  stooped(by, other, inTurn(lifted(item, by, other), arrived(by, item, pack)), "PickUp");

export function wieldedFromTheGround(by: Named, other: Named, item: Item, slot: keyof typeof EquipSlot): Lists {
  const worn = item.but({ slot: EquipSlot[slot] });
  const again = to([by, other], ...(worn.isHeld ? [queued(ParentEvent(by, worn))] : []));
  return shifted(by, other, item, item.count, inTurn(lifted(item, by, other), again, equipped(by, other, item, slot)));
}

/** So many units of a stack come up from the ground or out of a chest, or with a minus go down, as `lists` tells. */
export const shifted = (by: Named, other: Named, stack: Item, units: number, lists: Lists) =>
  stooped(by, other, inTurn(lists, weighed(by, stack, units)), units < 0 ? "Drop" : "PickUp");

export const splitFromTheGround = (by: Named, other: Named, heap: Item, part: Item) =>
  shifted(by, other, part, part.count, splitInto(by, heap, part, by, [by, other]));

/** A part of a stack on the ground or in a chest goes into the quiver. `watchers` see the stack shrink. */
export function reachedIntoHand(by: Named, other: Named, heap: Item, part: Item, watchers: Named[]): Lists {
  const lists = inTurn(splitToHand(by, other, heap, part, watchers), weighed(by, part, part.count));
  return stooped(by, other, lists, "PickUp", describedInHand(by, part));
}

/** `contents` is in the order in which they went in, each at the front. */
export const lookedInto = (by: Named, other: Named, chest: Named, contents: readonly Item[] = []) =>
  inTurn(
    to([by, other], Turn(by, chest)),
    to(by, ViewContents(chest, contents.toReversed()), UseDone(), ...contents.map((item) => CreateObject(item, chest))),
  );

export function putAway(by: Named, other: Named, item: Item, chest: Named): Lists {
  // A worn item's weight goes as it is taken off, and ACE then tells the burden again.
  const leaves = item.slot ? parted(by, other, item, []) : {};
  const lists = inTurn(leaves, moved(by, item, chest), weighed(by, item, item.slot ? 0 : -item.count));
  return stooped(by, other, lists, "Drop");
}

export const takenOut = (by: Named, other: Named, item: Item, pack?: Item) =>
  stooped(by, other, arrived(by, item, pack), "PickUp");

/** An item as a line of chat names it, such as `1,200 {coins plural}`. */
const spoken = (item: Item, count = item.count) =>
  count > 1 ? `${count.toLocaleString("en-US")} ${item.plural}` : `${item}`;

/** Takes a part off its stack, or else the whole item out of the player's hands or packs. */
export const handedOver = (by: Named, other: Named, item: Item, from?: Item) =>
  from ? spent(by, from, item.count) : parted(by, other, item, [InventoryRemove(item)]);

interface GiftOptions {
  /** The stack that the gift is a part of. */
  from?: Item;
  /** The receiver's side pack that it lands in. */
  into?: Item;
  /** Its name in the chat, where a material stands before that. */
  name?: string;
  /** What arrives while the gift is with neither player. */
  meanwhile?: Lists;
}

export function gave(by: Named, other: Named, item: Item, options: GiftOptions = {}): Lists {
  const { from, into, name = spoken(item), meanwhile = {} } = options;
  // The giver is told who has it, and not in which pack.
  const goes = from ? [] : [{ ...ContainId(item, other), changes: [] }, DeleteObject(item)];
  return inTurn(
    to([by, other], Turn(by, other)),
    handedOver(by, other, item, from),
    meanwhile,
    delivered(other, item, into),
    to(by, ...goes, Chat(`You give {${other.role}} ${name}.`)),
    to(other, Chat(`{${by.role}} gives you ${name}.`)),
    to([by, other], Sound(other, "Receive")),
  );
}

/** To a creature that takes anything, and destroys it. */
export const gaveAway = (by: Named, other: Named, taker: Named, item: Item, amount = item.count) =>
  inTurn(
    to([by, other], Turn(by, taker), Sound(taker, "Receive")),
    spent(by, item, amount),
    to(by, ...(amount === item.count ? [ContainId(item, taker)] : [])),
    to(by, Chat(`You give {${taker.role}} ${spoken(item, amount)}.`)),
  );

/** The items that the player gets from a shop, and the end of the deal. */
const dealt = (by: Named, other: Named, items: Item[], ...last: Expected[]) =>
  inTurn(...items.map((item) => delivered(by, item)), to(by, Sound(by, "PickUp"), ...last, UseDone()), to(other));

/** `wares` is all that the shop then has from players. What is not among them is destroyed. */
export function sold(by: Named, other: Named, shop: ShopTerms, items: Item[], payout: Item[], wares: Item[]): Lists {
  const leaving = items.map((item) =>
    inTurn(parted(by, other, item, []), to(by, ContainId(item, shop)), wares.includes(item) ? {} : destroyed(item)),
  );
  return inTurn(...leaving, to(by, Wares(shop, wares)), dealt(by, other, payout));
}

export const bought = (by: Named, other: Named, payment: Lists, items: Item[], wares: Expected) =>
  inTurn(payment, dealt(by, other, items, wares));

import { EquipSlot } from "../../protocol/numbers.js";
import {
  Burden,
  Chat,
  Container,
  ContainId,
  CreateObject,
  DeleteObject,
  Gesture,
  InventoryRemove,
  MoveItem,
  ObjDesc,
  ParentEvent,
  PickupEvent,
  SetStackSize,
  type ShopTerms,
  Sound,
  Stoop,
  TakeStance,
  Turn,
  UseDone,
  ViewContents,
  Wares,
  WieldedLocation,
  Wielder,
  WieldItem,
} from "./expected.js";
import { Item, type Named } from "./item.js";
import { type Expected, inTurn, type Lists, to, updatingItems } from "./lists.js";
import { delivered, purse } from "./sequences.js";

// The runs of messages for every way of handing an item over but a trade. `other` is the player who stands by.

/** Alice hears these, and bob nothing. */
export const toAlice = (...messages: Expected[]): Lists => ({ alice: messages, bob: [] });

/** The player's burden and purse follow so many units of the item coming in, or with a minus going out. */
export const weighed = (by: Named, item: Item, units: number) =>
  to(by, Burden((item.burden / item.count) * units), ...purse((item.coins / item.count) * units));

export const queued = (message: Expected): Expected => ({ ...message, isQueued: true });

/** The player bends to something, and straightens up. A sound in between says that it worked. */
export const stooped = updatingItems(
  (by: Named, other: Named, during: Lists, sound?: "Drop" | "PickUp", after: Lists = {}) => {
    const lists = inTurn(
      to([by, other], Stoop(by)),
      during,
      to([by, other], ...(sound ? [Sound(by, sound)] : [])),
      after,
      to([by, other], TakeStance(by, "Peace")),
    );
    const inOrder = (messages: readonly Expected[]) =>
      messages.toSorted((a, b) => Number(a.isQueued ?? false) - Number(b.isQueued ?? false));
    return Object.fromEntries(Object.entries(lists).map(([role, messages]) => [role, inOrder(messages)]));
  },
);

/** Everyone sees the item leave the ground. */
export const lifted = (item: Item, ...players: Named[]) => to(players, queued(PickupEvent(item)));

export const equipped = updatingItems((by: Named, other: Named, item: Item, slot: keyof typeof EquipSlot) => {
  item.liesIn();
  item.slot = EquipSlot[slot];
  const held = (...messages: Expected[]) => (item.isHeld ? messages : []);
  return inTurn(
    to(by, Wielder(item), WieldedLocation(item), WieldItem(item, slot)),
    to(other, ...held(Sound(by, "Wield"))),
    to([by, other], ...held(ParentEvent(by, item)), ObjDesc(by)),
    to(by, Sound(by, "Wield")),
    to(other, ...(item.isInSight ? [queued(CreateObject(item, by))] : [])),
  );
});

/** Nothing for an item that is not equipped. */
export const takenOff = updatingItems((by: Named, other: Named, item: Item, { staysInSight = false } = {}) => {
  if (!item.slot) return {};
  const lists = inTurn(
    to(by, Wielder(item), WieldedLocation(item), ObjDesc(by), PickupEvent(item), Sound(by, "Unwield")),
    to(other, ...(item.isHeld ? [Sound(by, "Unwield")] : []), ObjDesc(by)),
    to(other, ...(item.isInSight && !staysInSight ? [queued(DeleteObject(item))] : [])),
  );
  item.liesIn();
  return lists;
});

export const dropped = updatingItems((by: Named, other: Named, item: Item) => {
  const leaves = item.slot ? takenOff(by, other, item, { staysInSight: true }) : to(by, Container(item));
  item.liesIn();
  return inTurn(
    to([by, other], Gesture(by, "PickUp")),
    leaves,
    weighed(by, item, -item.count),
    to(by, Container(item), MoveItem(item)),
    to([by, other], CreateObject(item), Sound(by, "Drop"), TakeStance(by, "Peace")),
  );
});

function arrived(by: Named, item: Item, pack?: Item): Lists {
  item.liesIn(pack);
  const contents = item.contents.map((each) => CreateObject(each, by));
  return inTurn(
    to(by, Container(item, pack ?? by), ContainId(item, pack ?? by)),
    weighed(by, item, item.count),
    to(by, ...(item.sample.isPack ? [ViewContents(item, item.contents.toReversed()), ...contents] : [])),
  );
}

export const pickedUp = updatingItems((by: Named, other: Named, item: Item, pack?: Item) =>
  stooped(by, other, inTurn(lifted(item, by, other), arrived(by, item, pack)), "PickUp"),
);

export const wieldedFromTheGround = updatingItems(
  (by: Named, other: Named, item: Item, slot: keyof typeof EquipSlot) => {
    const wields = equipped(by, other, item, slot);
    const again = to([by, other], ...(item.isHeld ? [queued(ParentEvent(by, item))] : []));
    return stooped(by, other, inTurn(lifted(item, by, other), again, wields, weighed(by, item, item.count)), "PickUp");
  },
);

/** `contents` is in the order in which they went in, each at the front. */
export const lookedInto = (by: Named, other: Named, chest: Named, contents: readonly Item[] = []) =>
  inTurn(
    to([by, other], Turn(by, chest)),
    to(by, ViewContents(chest, contents.toReversed()), UseDone(), ...contents.map((item) => CreateObject(item, chest))),
  );

export const putAway = updatingItems((by: Named, other: Named, item: Item, chest: Named) => {
  const isWorn = item.slot !== undefined;
  const leaves = inTurn(takenOff(by, other, item), isWorn ? to(by, Burden(-item.burden)) : {});
  item.liesIn(chest instanceof Item ? chest : undefined);
  const inside = to(by, Container(item, chest), ContainId(item, chest));
  return stooped(by, other, inTurn(leaves, inside, weighed(by, item, isWorn ? 0 : -item.count)), "Drop");
});

export const takenOut = updatingItems((by: Named, other: Named, item: Item, pack?: Item) =>
  stooped(by, other, arrived(by, item, pack), "PickUp"),
);

/** An item as a line of chat names it, such as `1,200 {coins plural}`. */
const spoken = (item: Item, count = item.count) =>
  count > 1 ? `${count.toLocaleString("en-US")} ${item.plural}` : `${item}`;

/** Takes a part off its stack, or else the whole item out of the player's hands or packs. */
export const handedOver = updatingItems((by: Named, other: Named, item: Item, from?: Item) => {
  if (from) from.count -= item.count;
  const leaves = item.slot ? takenOff(by, other, item) : to(by, from ? SetStackSize(from) : InventoryRemove(item));
  return inTurn(leaves, weighed(by, item, -item.count));
});

export interface GiftOptions {
  /** The stack that the gift is a part of. */
  from?: Item;
  /** The receiver's side pack that it lands in. */
  into?: Item;
  /** Its name in the chat, where a material stands before that. */
  name?: string;
  /** What arrives while the gift is with neither player. */
  meanwhile?: Lists;
}

export const gave = updatingItems(
  (by: Named, other: Named, item: Item, { from, into, name = spoken(item), meanwhile = {} }: GiftOptions = {}) =>
    inTurn(
      to([by, other], Turn(by, other)),
      handedOver(by, other, item, from),
      meanwhile,
      delivered(other, item, into),
      to(by, ...(from ? [] : [ContainId(item, other), DeleteObject(item)]), Chat(`You give {${other.role}} ${name}.`)),
      to(other, Chat(`{${by.role}} gives you ${name}.`)),
      to([by, other], Sound(other, "Receive")),
    ),
);

/** To a creature that takes anything, and destroys it. */
export const gaveAway = updatingItems(
  (by: Named, other: Named, taker: Named, item: Item, amount: number = item.count) => {
    const whole = amount === item.count ? [ContainId(item, taker)] : [];
    const words = Chat(`You give {${taker.role}} ${spoken(item, amount)}.`);
    return inTurn(
      to([by, other], Turn(by, taker), Sound(taker, "Receive")),
      spent(by, item, amount),
      to(by, ...whole, words),
    );
  },
);

/** The part lands in the container. `watchers` see the stack shrink, as everyone does of one on the ground. */
export const splitInto = updatingItems(
  (by: Named, stack: Item, part: Item, container: Named, watchers: Named[] = [by]) => {
    stack.count -= part.count;
    return inTurn(to(by, CreateObject(part, container), ContainId(part, container)), to(watchers, SetStackSize(stack)));
  },
);

export const splitToGround = updatingItems((by: Named, other: Named, stack: Item, part: Item) => {
  const [before, after] = [to([by, other], Gesture(by, "PickUp")), to([by, other], TakeStance(by, "Peace"))];
  return inTurn(
    before,
    handedOver(by, other, part, stack),
    to([by, other], CreateObject(part), Sound(by, "Drop")),
    after,
  );
});

export const splitFromTheGround = updatingItems((by: Named, other: Named, heap: Item, part: Item) =>
  stooped(by, other, inTurn(splitInto(by, heap, part, by, [by, other]), weighed(by, part, part.count)), "PickUp"),
);

export const splitToHand = updatingItems((by: Named, other: Named, stack: Item, part: Item) => {
  stack.count -= part.count;
  return inTurn(to(by, SetStackSize(stack)), equipped(by, other, part, "Ammunition"), to(by, CreateObject(part, by)));
});

/** A part of a stack on the ground or in a chest goes into the quiver. `watchers` see the stack shrink. */
export const reachedIntoHand = updatingItems((by: Named, other: Named, heap: Item, part: Item, watchers: Named[]) => {
  heap.count -= part.count;
  const lists = inTurn(
    to(watchers, SetStackSize(heap)),
    equipped(by, other, part, "Ammunition"),
    weighed(by, part, part.count),
  );
  return stooped(by, other, lists, "PickUp", to(by, CreateObject(part, by)));
});

/** The server destroys the item without a word. */
export const destroyed = updatingItems((item: Item) => {
  item.liesIn();
  item.isGone = true;
  return {};
});

/** The end of a merge that uses up its source. */
export const absorbed = updatingItems((by: Named, from: Item, into: Item) => {
  into.count += from.count;
  return inTurn(destroyed(from), to(by, SetStackSize(into)));
});

/** `watchers` names who sees each stack change. */
export const merged = updatingItems(
  (
    by: Named,
    from: Item,
    into: Item,
    amount: number = from.count,
    watchers: Record<"from" | "into", Named[]> = { from: [by], into: [by] },
  ) => {
    into.count += amount;
    if (amount === from.count) {
      from.liesIn();
      from.isGone = true;
    } else from.count -= amount;
    const source = from.isGone ? to(by, InventoryRemove(from)) : to(watchers.from, SetStackSize(from));
    return inTurn(source, to(watchers.into, SetStackSize(into)));
  },
);

/** `wares` is all that the shop then has from players. What is not among them is destroyed. */
export const sold = updatingItems(
  (by: Named, other: Named, shop: ShopTerms, items: Item[], payout: Item[], wares: Item[]) => {
    const leaving = items.map((item) => {
      const lists = inTurn(takenOff(by, other, item), weighed(by, item, -item.count), to(by, ContainId(item, shop)));
      item.liesIn();
      item.isGone = !wares.includes(item);
      return lists;
    });
    return inTurn(
      ...leaving,
      to(by, Wares(shop, wares)),
      ...payout.map((coins) => delivered(by, coins)),
      to(by, Sound(by, "PickUp"), UseDone()),
      to(other),
    );
  },
);

/** So much leaves the stack for good. */
export const spent = updatingItems((by: Named, stack: Item, amount: number = stack.count) => {
  const weight = weighed(by, stack, -amount);
  if (amount === stack.count) {
    stack.liesIn();
    stack.isGone = true;
  } else stack.count -= amount;
  return inTurn(to(by, stack.isGone ? InventoryRemove(stack) : SetStackSize(stack)), weight);
});

export const bought = updatingItems((by: Named, other: Named, payment: Lists, items: Item[], wares: Expected) =>
  inTurn(
    payment,
    ...items.map((item) => delivered(by, item)),
    to(by, Sound(by, "PickUp"), wares, UseDone()),
    to(other),
  ),
);

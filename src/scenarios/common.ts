import { NO_ROLE } from "../assert/judge/roles.js";
import {
  type Actor,
  acceptedAlone,
  Burden,
  Chat,
  CreateObject,
  type Expected,
  type Item,
  inTurn,
  type Lists,
  merged,
  type Named,
  offered,
  SaveFailed,
  SetStackSize,
  type Stage,
  Transient,
  Turn,
  to,
  toAlice,
  UseDone,
  WeenieError,
} from "../script/vocabulary.js";

/** A new chest, or a thing on the ground, takes a second to come into view. */
export const IN_VIEW = { waits: 1 };

/** A new shopkeeper takes a second to come into view, and another to turn round. */
export const SHOP_OPENS = { waits: 2 };

/** The restart takes some seconds. */
export const CRASHES = { crashes: true, waits: 5 };

export const ONE_LOGOUT = { waits: 7 };
export const ONE_DEATH = { leaves: "a corpse", waits: 3 };

export const AT_COST = { buyRate: 1, sellRate: 1 };

export const PET_IS_OUT = { properties: { Attuned: 0, Pet: 1 } };

export const UNSUMMON = Transient("You must unsummon your pet before you can transfer this item!");

export const noRoomFor = (item: Item) => [Transient(`Unable to put ${item} into container`), SaveFailed(item)];

/** The refusal comes once alice has turned to the receiver. */
export const turnsTo = (alice: Actor, bob: Actor, receiver: Named, ...refusal: Expected[]) =>
  inTurn(to([alice, bob], Turn(alice, receiver)), to(alice, ...refusal));

/** The gift's item is offered in a trade while alice turns to the receiver. */
export const offeredMeanwhile = (alice: Actor, bob: Actor, receiver: Named, item: Item) =>
  inTurn(turnsTo(alice, bob, receiver), offered(alice, bob, item), to(alice, SaveFailed(item, "ItemOnOffer")));

/** A part that ACE made for a split, and destroyed again before anyone was told of it. */
const unborn = { role: NO_ROLE };

/** A split to a hand that is full. The `watchers` see the stack shrink and grow again. */
export function splitUndone(by: Named, stack: Item, amount: number, watchers: Named[]): Lists {
  return inTurn(
    to(watchers, SetStackSize(stack, stack.count - amount)),
    to(by, Transient(`You must remove your ${stack} to wield ${stack}`), SaveFailed(unborn), Burden(0)),
    to(watchers, SetStackSize(stack)),
  );
}

/** A part of a stack on the ground or in a chest is merged into the player's own, and the rest is described afresh. */
export const mergedFromOutside = (by: Named, heap: Item, own: Item, amount: number, watchers: Named[], chest?: Named) =>
  inTurn(
    merged(by, heap, own, amount, { from: watchers }),
    to(by, CreateObject(heap.but({ count: heap.count - amount }), chest)),
  );

/** A shop does no business, for the reason that these texts give. */
export const noDeal = (alice: Named, ...why: Expected[]) => toAlice(...why, SaveFailed(alice), UseDone());

/** What the `player` is told who would pass the limit on a unique item. ACE calls a taker "You". */
export const tooMany = (player: Actor | "You", limit: number, item: Item) =>
  Chat(`${player} cannot pick up more than ${limit} ${limit === 1 ? item : item.plural}!`);

export const tooBusyFor = (item: Named) => [WeenieError("TooBusy"), SaveFailed(item)];

/** An accept with no trade open. To ignore it is one way to fix B1. */
export const acceptedOrIgnored = (by: Named, ...others: Named[]) =>
  [inTurn(acceptedAlone(by), to(others)), to([by, ...others])] as const;

export type Limit = "burden" | "item slots" | "pack slots";

/** Leaves the player exactly so much room under the limit. */
export function roomFor(given: Stage["given"], player: Actor, limit: Limit, room: number): Promise<unknown> {
  if (limit === "item slots") return given.withoutItemSlots(player, { spare: room });
  return limit === "burden" ? given.roomForBurden(player, room) : given.roomForPacks(player, room);
}

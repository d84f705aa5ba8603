import { EquipSlot } from "../../protocol/numbers.js";
import {
  AcceptTrade,
  AddToTrade,
  Burden,
  ClearTradeAcceptance,
  CloseTrade,
  Coins,
  Container,
  ContainId,
  CreateObject,
  DeclineTrade,
  DeleteObject,
  Mode,
  ObjDesc,
  ParentEvent,
  PickupEvent,
  RegisterTrade,
  ResetTrade,
  SetStackSize,
  Sound,
  TakeStance,
  TradeFailure,
  Transient,
  Turn,
  ViewContents,
  WeenieError,
  WieldedLocation,
  Wielder,
  WieldItem,
} from "./expected.js";
import { type Item, type Named, withContents } from "./item.js";
import { forTheNextStep, inTurn, type Lists, to, updatingItems } from "./lists.js";

// The runs of messages that many scenarios share. Each is spelt out in full by the scenario that is about it.

/** Which of the two RegisterTrade names where is left to the scenario about that. */
export const registered = (...pair: Named[]) => RegisterTrade({ initiator: pair, partner: pair });
export const opened = (by: Named, other: Named) => to([by, other], Turn(by, other), registered(by, other));

export const offered = (by: Named, other: Named, item: Item) =>
  inTurn(
    to(by, AddToTrade({ item, side: "Own" })),
    to(other, CreateObject(item, by), AddToTrade({ item, side: "Partner" })),
  );

export const acceptedAlone = (by: Named) => to(by, AcceptTrade({ who: by }), Transient("You have accepted the offer"));
export const accepted = (by: Named, other: Named) =>
  inTurn(acceptedAlone(by), to(other, AcceptTrade({ who: by }), Transient(`{${by.role}} has accepted the offer`)));

export const declined = (by: Named, ...others: Named[]) =>
  to([by, ...others], DeclineTrade({ who: by }), Transient("Trade confirmation failed..."));
export const reset = (by: Named, other: Named) => to([by, other], ResetTrade({ who: by }));
export const closed = (...players: Named[]) => to(players, CloseTrade("Normal"), WeenieError("TradeClosed"));
export const closedByCombat = (...players: Named[]) =>
  to(players, WeenieError("NotAtPeace"), CloseTrade("EnteredCombat"), WeenieError("TradeClosed"));

export const changedStance = (by: Named, mode: "Melee" | "Peace", ...onlookers: Named[]) =>
  inTurn(to(by, Mode(mode)), to([by, ...onlookers], TakeStance(by, mode === "Melee" ? "Unarmed" : "Peace")));

const REFUSALS = {
  busy: ["are too busy", "is too busy"],
  burden: ["are too encumbered", "is too encumbered"],
  slots: ["do not have enough free slots", "does not have enough free slots"],
} as const;
export type Refusal = keyof typeof REFUSALS;

export function refused(cause: Refusal, atFault: Named, other: Named): Lists {
  const [own, partners] = REFUSALS[cause];
  return inTurn(
    to(atFault, Transient(`You ${own} to complete the trade!`)),
    to(other, Transient(`Your trading partner ${partners} to complete the trade!`)),
    to([atFault, other], ClearTradeAcceptance()),
  );
}

export const purse = (change: number) => (change === 0 ? [] : [Coins(change)]);

export const givenUp = updatingItems((giver: Named, item: Item, onlookers: readonly Named[]): Lists => {
  if (!item.slot) return to(giver, Container(item), Burden(-item.burden), ...purse(-item.coins), DeleteObject(item));
  const isHeld = item.slot === EquipSlot.MeleeWeapon;
  const own = [ObjDesc(giver), PickupEvent(item), Sound(giver, "Unwield"), DeleteObject(item)];
  return inTurn(
    to(giver, Wielder(item), WieldedLocation(item), Burden(-item.burden), ...own),
    to(onlookers, ...(isHeld ? [Sound(giver, "Unwield"), ObjDesc(giver), DeleteObject(item)] : [ObjDesc(giver)])),
  );
});

/** The item arrives in the main pack unless another is named. */
export const delivered = updatingItems((receiver: Named, item: Item, pack?: Item): Lists => {
  item.liesIn(pack);
  const contents = item.sample.isPack ? [ViewContents(item, item.contents.toReversed())] : [];
  const descriptions = withContents(item).map((each) => CreateObject(each, receiver));
  const arrival = [ContainId(item, pack ?? receiver), Burden(item.burden), ...purse(item.coins)];
  return to(receiver, ...descriptions, ...contents, ...arrival);
});

/** Within the player's own packs. */
export const moved = updatingItems((by: Named, item: Item, pack?: Item): Lists => {
  item.liesIn(pack);
  return to(by, Container(item, pack ?? by), ContainId(item, pack ?? by));
});

const leftItsPack = updatingItems((item: Item): Lists => {
  item.liesIn();
  return {};
});

/** An item that is traded ahead of its pack leaves that with no message of its own. */
export const unpacked = (item: Item): Lists => forTheNextStep(item, leftItsPack(item));

export const notTradable = (by: Named, item: Item) =>
  to(by, Transient("You cannot trade that!"), TradeFailure({ item, reason: "Attuned" }));

export const wielded = updatingItems((by: Named, item: Item, ...onlookers: Named[]): Lists => {
  item.liesIn();
  item.slot = EquipSlot.MeleeWeapon;
  return inTurn(
    to(by, Wielder(item), WieldedLocation(item), WieldItem(item, "MeleeWeapon")),
    to(by, ParentEvent(by, item), ObjDesc(by), Sound(by, "Wield")),
    to(onlookers, Sound(by, "Wield"), ParentEvent(by, item), ObjDesc(by), CreateObject(item, by)),
  );
});

/** The part lands in the main pack. */
export const splitOff = updatingItems((by: Named, stack: Item, part: Item): Lists => {
  stack.count -= part.count;
  return to(by, CreateObject(part, by), ContainId(part, by), SetStackSize(stack));
});

export const started = (...pair: Named[]) => to(pair, Transient("The items are being traded"));
export const completed = (...pair: Named[]) =>
  inTurn(...pair.map((who) => to(who, WeenieError("TradeComplete"), ResetTrade({ who }))));

/** All that the second accept brings about. `meanwhile` is what arrives during the transfer. */
export const traded = updatingItems(
  (
    [second, secondGives]: readonly [Named, readonly Item[]],
    [first, firstGives]: readonly [Named, readonly Item[]],
    meanwhile: Lists = {},
  ): Lists => {
    return inTurn(
      accepted(second, first),
      started(second, first),
      ...secondGives.map((item) => givenUp(second, item, [first])),
      ...firstGives.map((item) => givenUp(first, item, [second])),
      meanwhile,
      ...firstGives.map((item) => delivered(second, item)),
      ...secondGives.map((item) => delivered(first, item)),
      completed(second, first),
    );
  },
);

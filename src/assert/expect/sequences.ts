import { delivered, parted, queuedLast } from "./belongings.js";
import {
  AcceptTrade,
  AddToTrade,
  ClearTradeAcceptance,
  CloseTrade,
  Container,
  CreateObject,
  DeclineTrade,
  DeleteObject,
  Mode,
  RegisterTrade,
  ResetTrade,
  TakeStance,
  TradeFailure,
  Transient,
  Turn,
  WeenieError,
} from "./expected.js";
import type { Item, Named } from "./item.js";
import { inTurn, type Lists, to } from "./lists.js";

// The runs of messages of a trade. Each is spelt out in full by the scenario that is about it.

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

export function refused(cause: keyof typeof REFUSALS, atFault: Named, other: Named): Lists {
  const [own, partners] = REFUSALS[cause];
  return inTurn(
    to(atFault, Transient(`You ${own} to complete the trade!`)),
    to(other, Transient(`Your trading partner ${partners} to complete the trade!`)),
    to([atFault, other], ClearTradeAcceptance()),
  );
}

/** What a trade takes from the giver. */
export const givenUp = (giver: Named, item: Item, onlookers: readonly Named[]) =>
  inTurn(parted(giver, onlookers, item, [Container(item)]), to(giver, DeleteObject(item)));

export const notTradable = (by: Named, item: Item) =>
  to(by, Transient("You cannot trade that!"), TradeFailure({ item, reason: "Attuned" }));

export const started = (...pair: Named[]) => to(pair, Transient("The items are being traded"));
export const completed = (...pair: Named[]) =>
  inTurn(...pair.map((who) => to(who, WeenieError("TradeComplete"), ResetTrade({ who }))));

/** A thing that is offered ahead of its pack travels on its own. */
const asTheyTravel = (items: readonly Item[]) =>
  items.map((item, place) =>
    item.but({ contents: item.contents.filter((each) => !items.slice(0, place).includes(each)) }),
  );

/** The second accept, and the start and end of the transfer round the messages of its items. */
export const transferred = (second: Named, first: Named, ...items: Lists[]) =>
  inTurn(accepted(second, first), started(second, first), ...items, completed(second, first));

type Hand = readonly [giver: Named, items: readonly Item[]];

/** All that the second accept brings about. `meanwhile` is what arrives during the transfer. */
export function traded([second, secondOffers]: Hand, [first, firstOffers]: Hand, meanwhile: Lists = {}): Lists {
  const [secondGives, firstGives] = [asTheyTravel(secondOffers), asTheyTravel(firstOffers)];
  const leaving = inTurn(
    ...secondGives.map((item) => givenUp(second, item, [first])),
    ...firstGives.map((item) => givenUp(first, item, [second])),
  );
  const arriving = inTurn(
    ...firstGives.map((item) => delivered(second, item)),
    ...secondGives.map((item) => delivered(first, item)),
  );
  return transferred(second, first, queuedLast(leaving), meanwhile, arriving);
}

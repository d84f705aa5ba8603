import type { Bot } from "../bot/bot.js";
import { type Request, request } from "../protocol/client-messages.js";
import { ContentKind, TradeSide, TradeStatus } from "../protocol/numbers.js";

/** What a client's trade window shows, going by the events that the bot has received. */
function windowOf({ received, view }: Bot) {
  const shown = { partner: 0, asker: 0, hasPartnerAccepted: false, offers: new Map<number, number>() };
  for (const { message } of received) {
    const { name, body } = message;
    if (name === "RegisterTrade") {
      // The two copies of the event differ, but each names the other player somewhere.
      shown.partner = [body.partner, body.initiator].find((guid) => guid !== view.guid) ?? view.guid;
      shown.asker = body.initiator;
    }
    if (name === "AddToTrade") shown.offers.set(body.item, body.side);
    if (name === "AcceptTrade" && body.who !== view.guid) shown.hasPartnerAccepted = true;
    if (name === "DeclineTrade" && body.who !== view.guid) shown.hasPartnerAccepted = false;
    if (["RegisterTrade", "ResetTrade", "CloseTrade"].includes(name)) shown.offers.clear();
    if (["RegisterTrade", "ResetTrade", "CloseTrade", "AddToTrade", "ClearTradeAcceptance"].includes(name)) {
      shown.hasPartnerAccepted = false;
    }
  }
  return shown;
}

function accept(bot: Bot, initiatorOf: (asker: number) => number): Request {
  const { partner, asker, hasPartnerAccepted, offers } = windowOf(bot);
  const itemsOn = (wanted: number) =>
    [...offers]
      .filter(([, side]) => side === wanted)
      .map(([item]) => ({ item, kind: bot.view.objects.get(item)?.isPack ? ContentKind.Pack : ContentKind.Item }));
  return request("AcceptTrade", {
    partner,
    stamp: 0,
    status: TradeStatus.Open,
    initiator: initiatorOf(asker),
    accepted: 1,
    partnerAccepted: Number(hasPartnerAccepted),
    ownItems: itemsOn(TradeSide.Own),
    partnerItems: itemsOn(TradeSide.Partner),
  });
}

/** The retail client sends a flag for whether it opened the trade. */
export const acceptAsRetail = (bot: Bot) => accept(bot, (asker) => Number(asker === bot.view.guid));

/** The research document has a guid in that field. */
export const acceptAsDocumented = (bot: Bot) => accept(bot, (asker) => asker);

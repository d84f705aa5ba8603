import { type Claims, rule, safe, thread } from "./statement.js";

export const OBSERVED_CLAIMS: Claims = {
  "SILENT.1": "With no trade open, a close, a reset and an offer get no answer.",
  "SILENT.2": "With no trade open, a decline is still confirmed to the sender.",
  "SILENT.3": "With no trade open, an accept is confirmed to the sender or ignored, and nobody else hears of it.",
  "SILENT.4": safe(rule("An accept from before a trade was opened does not count in that trade.")),
  "SILENT.5": "A player can trade with itself, and gets the messages of both sides.",
  "SILENT.6":
    "If either player's state changes during the approach, the asker gets RegisterTrade and the partner an error.",
  "SILENT.7": rule("A third player can neither join a trade nor hear of it."),
  "SILENT.8": "The partner's AddToTrade comes after a reset, close or accept that followed the offer at once.",
  "SILENT.9":
    "Offering what one does not hold gets no answer, but takes back acceptances; guid 0 takes back only one's own.",
  "SILENT.10": "Offering an item again repeats the messages, and the item moves once.",
  "SILENT.11": "A trade completes with nothing on offer, or with an offer on one side only.",
  "SILENT.12": "Entering combat during the transfer gives both error 0x0455, but closes nothing.",
  "SILENT.13": rule("During the transfer an accept is ignored, and a drop, gift or move is refused as too busy."),
  "SILENT.14": "Logging out closes the partner's window, and tells the leaver nothing.",
  "SILENT.15": "A disconnect does the same after 2 s, and silence after a minute.",
  "SILENT.16": safe("A player whose partner logs out during the transfer gets the items, and is free to trade again."),
  "SILENT.17": "A teleport or a recall leaves the trade open, though a recall makes the player busy.",
  "SILENT.18": "Death leaves the trade open, and makes the victim busy for a while.",
  "SILENT.19": safe("No item is lost when the receiver fills its last slot during the transfer."),
  "SILENT.20": rule(
    "An offered item cannot be moved, dropped, split, merged, given, used, sold or salvaged, but can be wielded.",
  ),
  "SILENT.21": safe(rule("The contents of an offered pack cannot be changed behind the partner's back.")),
  "SILENT.22":
    "When a pack and a thing in it are both offered, the order of the offers decides whether they arrive together.",
  "SILENT.23": "A stack is traded whole, keeps its guid and joins no other stack.",
  "SILENT.24": "Others see an equipped item leave its wearer, and it arrives unequipped.",
  "SILENT.25": "An item arrives at the front of the main pack, or of a side pack when that is full.",
  "SILENT.26": "The limit on uniques counts neither equipped copies nor other offered ones.",
  "SILENT.27":
    "The partner can appraise an offered item, can aim a spell at it even afterwards, and is never told to forget it.",
  "SILENT.28": "A busy player can open, offer and accept.",
  "SILENT.29": "Squelching a player does not prevent a trade.",
  "SILENT.30": "A trade in which nobody acts for a minute stays open.",
  "SILENT.31": safe("Using something that does not exist is answered, during a trade as at any other time."),

  "FIXED.1": thread("pull/1015", "Entering combat with no trade open sends no trade message."),
  "FIXED.2": thread("pull/1745", "The partner can appraise an offered item."),
  "FIXED.3": thread("pull/2536", "An item that is offered twice is delivered once."),
  "FIXED.4": thread("issues/3113", "An overloaded player who receives nothing can still give."),
  "FIXED.5": thread("pull/3634", rule("A pack that holds an offered item cannot be dropped.")),
  "FIXED.6": thread("pull/3634", "After a refused open with someone else, an offer still reaches the first partner."),

  "MONEY.1": "Coins that change hands are taken off one purse and added to the other.",
  "MONEY.2": "Part of a stack is paid by splitting it off and offering that.",
  "MONEY.3": "With coins on both sides, each purse first falls and then rises.",

  "SHOP.1": "Using a shopkeeper shows its terms and its wares.",
  "SHOP.2": "A sold item is paid for at the shop's rate, and joins the wares.",
  "SHOP.3": "A bought item is paid for at the shop's rate, and leaves the wares unless it is from the stock.",
  "SHOP.4": rule("A player with too little money buys nothing."),
  "SHOP.5": rule("A player with no room buys nothing, and is told why."),
  "SHOP.6": rule("During a trade a shop sells nothing, and does not buy an offered item."),

  "CHEST.1": "Opening a chest lists and describes what is in it.",
  "CHEST.2": "An item that is put in a chest or taken out changes its container and the player's burden.",
  "CHEST.3": rule("While one player has a chest open, another is turned away."),
  "CHEST.4": "Closing a chest is confirmed, and frees it for others.",

  "GIFT.1": "A gift leaves one pack and enters the other, and both players are told.",
  "GIFT.2": rule("A player who refuses gifts gets none, and both players are told."),
};

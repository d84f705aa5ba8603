import type { ClaimGroup } from "./catalogue.js";

const thread = (path: string, text: string) => ({ text, place: `https://github.com/ACEmulator/ACE/${path}` });
const safely = (text: string) => ({ text, place: "The safe behaviour, which ACE lacks" });
const SEEN = "Seen on a running ACE";

export const OBSERVED_CLAIMS: ClaimGroup[] = [
  {
    prefix: "SILENT",
    place: SEEN,
    claims: [
      "With no trade open, a close, a reset and an offer get no answer.",
      "With no trade open, a decline is still confirmed to the sender.",
      "With no trade open, an accept is still confirmed to the sender.",
      safely("An accept from before a trade was opened does not count in that trade."),
      "A player can trade with itself, and gets the messages of both sides.",
      "If either player's state changes during the approach, the asker gets RegisterTrade and the partner an error.",
      "A third player can neither join a trade nor hear of it.",
      "The partner's AddToTrade comes after a reset, close or accept that followed the offer at once.",
      "Offering what one does not hold gets no answer, but takes back acceptances; guid 0 takes back only one's own.",
      "Offering an item again repeats the messages, and the item moves once.",
      "A trade completes with nothing on offer, or with an offer on one side only.",
      "Entering combat during the transfer gives both error 0x0455, but closes nothing.",
      "During the transfer an accept is ignored, and a drop, gift or move is refused as too busy.",
      "Logging out closes the partner's window, and tells the leaver nothing.",
      "A disconnect does the same after 2 s, and silence after a minute.",
      safely("A player whose partner logs out during the transfer gets the items, and is free to trade again."),
      "A teleport or a recall leaves the trade open, though a recall makes the player busy.",
      "Death leaves the trade open, and makes the victim busy for a while.",
      safely("No item is lost when the receiver fills its last slot during the transfer."),
      "An offered item cannot be moved, dropped, split, merged, given, used, sold or salvaged, but can be wielded.",
      safely("The contents of an offered pack cannot be changed."),
      "When a pack and a thing in it are both offered, the order of the offers decides whether they arrive together.",
      "A stack is traded whole, keeps its guid and joins no other stack.",
      "Others see an equipped item leave its wearer, and it arrives unequipped.",
      "An item arrives at the front of the main pack, or of a side pack when that is full.",
      "The limit on uniques counts neither equipped copies nor other offered ones.",
      "The partner can appraise an offered item, can aim a spell at it even afterwards, and is never told to forget it.",
      "A busy player can open, offer and accept.",
      "Squelching a player does not prevent a trade, and an idle trade stays open.",
    ],
  },
  {
    prefix: "FIXED",
    place: "A fault that ACE once had",
    claims: [
      thread("pull/1015", "Entering combat with no trade open sends no trade message."),
      thread("pull/1745", "The partner can appraise an offered item."),
      thread("pull/2536", "An item that is offered twice is delivered once."),
      thread("issues/3113", "An overloaded player who receives nothing can still give."),
      thread("pull/3634", "A pack that holds an offered item cannot be dropped."),
      thread("pull/3634", "After a refused open with someone else, an offer still reaches the first partner."),
    ],
  },
  {
    prefix: "MONEY",
    place: SEEN,
    claims: [
      "Coins that change hands are taken off one purse and added to the other.",
      "Part of a stack is paid by splitting it off and offering that.",
      "With coins on both sides, each purse first falls and then rises.",
    ],
  },
  {
    prefix: "SHOP",
    place: SEEN,
    claims: [
      "Using a shopkeeper shows its terms and its wares.",
      "A sold item is paid for at the shop's rate, and joins the wares.",
      "A bought item is paid for at the shop's rate, and leaves the wares unless it is from the stock.",
      "A player with too little money buys nothing.",
      "A player with no room buys nothing, and is told why.",
      "During a trade a shop sells nothing, and does not buy an offered item.",
    ],
  },
  {
    prefix: "CHEST",
    place: SEEN,
    claims: [
      "Opening a chest lists and describes what is in it.",
      "An item that is put in a chest or taken out changes its container and the player's burden.",
      "While one player has a chest open, another is turned away.",
      "Closing a chest is confirmed, and frees it for others.",
    ],
  },
  {
    prefix: "GIFT",
    place: SEEN,
    claims: [
      "A gift leaves one pack and enters the other, and both players are told.",
      "A player who refuses gifts gets none, and both players are told.",
    ],
  },
];

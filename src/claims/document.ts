import { type Claims, rule } from "./statement.js";

/** What "Secure-trade wire protocol (Lane B research)" of 2026-08-14 says, rightly or not, by its parts. */
export const DOCUMENT_CLAIMS: Record<string, Claims> = {
  "Frame headers": {
    "FRAME.1": "A client's action is framed as 0xF7B1, a sequence number and the action's type.",
    "FRAME.2": "A server's event is framed as 0xF7B0, the recipient's guid, a sequence number and the event's type.",
    "FRAME.3": "A guid takes four bytes, the lowest first.",
    "FRAME.4": {
      text: "The retail client and holtburger lay these messages out as ACE does.",
      invisible: "it is about two other programs",
    },
  },
  "Table 1": {
    "T1.1": "Action 0x01F6, with a player's guid, asks that player to trade.",
    "T1.2": "Action 0x01F7, with no body, closes the trade.",
    "T1.3": "Action 0x01F8, with an item's guid and a slot, offers the item.",
    "T1.4": "Action 0x01F9 does nothing.",
    "T1.5": "Action 0x01FA accepts, and its fixed fields take 28 bytes.",
    "T1.6": "The server never reads the two item lists that end an accept.",
    "T1.7": "Action 0x01FB, with no body, declines.",
    "T1.8": "Action 0x0204, with no body, resets.",
  },
  "Table 2": {
    "T2.1": "Event 0x01FD, RegisterTrade, holds two guids and a 64-bit stamp.",
    "T2.2": "Event 0x01FE, OpenTrade, does not occur.",
    "T2.3": "Event 0x01FF, CloseTrade, holds a reason.",
    "T2.4": "The reason is 1 for an ordinary close and 2 for combat; 0x51 is defined as well.",
    "T2.5": "Event 0x0200, AddToTrade, holds the item, 1 or 2 for the own or the partner's side, and a slot.",
    "T2.6": "Event 0x0201, RemoveFromTrade, does not occur.",
    "T2.7": "Event 0x0202, AcceptTrade, names who accepted.",
    "T2.8": "Event 0x0203, DeclineTrade, names who declined.",
    "T2.9": "Event 0x0205, ResetTrade, names who reset.",
    "T2.10": "Event 0x0207, TradeFailure, holds the item and an error code.",
    "T2.11": "Event 0x0208, ClearTradeAcceptance, has no body.",
  },
  "Happy path, step 2": {
    "HAPPY.1":
      "An open is checked in this order: Olthoi asker, partner online, Olthoi partner, ignoring, already trading, combat, distance.",
    "HAPPY.2": rule("No trade opens with an Olthoi on either side, or with a partner who is offline."),
    "HAPPY.3": "The asker first turns or walks to the partner.",
  },
  "Happy path, step 3": {
    "HAPPY.4": "The asker's RegisterTrade names the invited player in both fields.",
  },
  "Happy path, step 4": {
    "HAPPY.5": "The invited player is in the trade without answering, and nothing is on offer yet.",
  },
  "Happy path, step 5": {
    "HAPPY.6": "The invited player's RegisterTrade names the invited player in both fields.",
  },
  "Happy path, step 6": {
    "HAPPY.7": rule("Nothing can be offered during the transfer."),
    "HAPPY.8": rule("An offer takes back the acceptance of both players."),
    "HAPPY.9": "Both carried and equipped items can be offered.",
    "HAPPY.10": "The offerer is told of the offer at once, as side 1.",
    "HAPPY.11": "The partner is told of the offer a moment later, as side 2.",
    "HAPPY.12": "Offers work alike in both directions.",
  },
  "Happy path, step 7": {
    "HAPPY.13": "Whoever accepts gets AcceptTrade and a confirming text.",
    "HAPPY.14": "The partner gets the same AcceptTrade and a text with the accepter's name.",
    "HAPPY.15": "The first accept moves nothing; the second sets the exchange going.",
  },
  "Happy path, step 8": {
    "HAPPY.16": "A busy player is noticed before any trouble with the items.",
    "HAPPY.17": "A missing item is noticed before a lack of room or strength.",
    "HAPPY.18": rule("Each side must have the slots and the strength for what it is to receive."),
    "HAPPY.19": "After a refusal for room or strength, the items are still on offer.",
    "HAPPY.20": "When all is well, both are told that the items are being traded, and both are busy.",
    "HAPPY.21": "A carried item leaves with a cleared container, a new burden and a DeleteObject.",
    "HAPPY.22":
      "An equipped item leaves with a cleared wielder and location, a PickupEvent, a sound and a DeleteObject.",
    "HAPPY.23": "The items arrive half a second after they leave.",
    "HAPPY.24": "An item arrives as a CreateObject, a ContainId and a new burden.",
    "HAPPY.25": "A pack arrives with a ViewContents, and a CreateObject for each thing in it.",
    "HAPPY.26": "Both are then told that the trade is complete (0x0529).",
    "HAPPY.27": "Afterwards neither is busy, and the new owners are saved.",
    "HAPPY.28": "Last, each player gets a ResetTrade that names itself.",
    "HAPPY.29": "The window stays open, with nothing in it, for another round.",
  },
  "Decline path": {
    "DECLINE.1": rule("A decline during the transfer has no effect."),
    "DECLINE.2": rule("A decline takes back the decliner's acceptance."),
    "DECLINE.3": "The decliner gets DeclineTrade and a text that the confirmation failed.",
    "DECLINE.4": "The partner gets those two messages as well.",
    "DECLINE.5": "After a decline the trade is open and the items are still on offer.",
  },
  "Reset path": {
    "RESET.1": "A reset does nothing unless the partner is online.",
    "RESET.2": rule("A reset during the transfer has no effect."),
    "RESET.3": "Both players get a ResetTrade that names the one who reset.",
    "RESET.4": rule("A reset takes back the offers and the acceptance of both players."),
  },
  "Close path": {
    "CLOSE.1": "A close gives both players CloseTrade with reason 1, and then error 0x0451.",
    "CLOSE.2": rule("A close during the transfer has no effect."),
    "CLOSE.3": rule("After a close, neither player has a partner, an offer or an acceptance."),
    "CLOSE.4": "A close moves no item.",
    "CLOSE.5": "Entering combat gives both players error 0x0455, CloseTrade with reason 2, and error 0x0451.",
    "CLOSE.6": {
      text: "The close on entering combat is not an action of its own.",
      invisible: "it is about how the server's code is arranged",
    },
    "CLOSE.7": "Entering combat causes no trade message beyond those three.",
  },
  "Failure paths": {
    "FAIL.1": "An asker who does not reach the partner gets error 0x044E.",
    "FAIL.2": rule("After that, no trade exists."),
    "FAIL.3": rule("If either player is already trading, the asker gets error 0x044F."),
    "FAIL.4": rule("If either player is in combat, the asker gets error 0x0455."),
    "FAIL.5": rule("If the partner ignores trade requests, the asker gets error 0x044C."),
    "FAIL.6": "An attuned item is refused with a text and a TradeFailure for attunement.",
    "FAIL.7": "A device whose pet is out is refused likewise, with a text of its own.",
    "FAIL.8": rule("A refused item is not on offer."),
    "FAIL.9": rule("An item that would take the partner past its limit of uniques gets a TradeFailure with reason 0."),
    "FAIL.10": "Nothing tells the offerer why a unique item was refused.",
    "FAIL.11": "If a player is busy at the second accept, both get a text and ClearTradeAcceptance.",
    "FAIL.12": "After a refusal for a busy player, the items are still on offer.",
    "FAIL.13": rule("After a refusal for a busy player, the trade is open and no item has moved."),
    "FAIL.14": "If a player lacks room or strength at the second accept, both get a text and ClearTradeAcceptance.",
    "FAIL.15": "Those texts put the blame on the player who lacks the room or strength.",
    "FAIL.16": "After that refusal the trade is open, with the items still on offer.",
    "FAIL.17": rule("If an offered item no longer exists, the second accept ends as if its owner had declined."),
  },
  "Quirk 1": {
    "QUIRK.1": "Both copies of RegisterTrade name the invited player twice.",
  },
  "Quirk 2": {
    "QUIRK.2": "A trade opens without any OpenTrade event.",
  },
  "Quirk 3": {
    "QUIRK.3": rule("No single item can be taken off offer."),
    "QUIRK.4": "A player who wants an offer back has to reset.",
  },
  "Quirk 4": {
    "QUIRK.5": "What the fields of an accept say makes no difference.",
  },
  "Quirk 5": {
    "QUIRK.6": "The stamp of RegisterTrade is always 0.",
    "QUIRK.7": "The slot of AddToTrade is always 0.",
  },
  "Quirk 6": {
    "QUIRK.8": "Only the asker has to come within reach.",
    "QUIRK.9": "Once the asker is within reach, the trade opens without further checks.",
    "QUIRK.10": "An open trade works at any distance.",
  },
  "Quirk 7": {
    "QUIRK.11": "ClearTradeAcceptance does not say whose acceptance it means.",
  },
  "Quirk 8": {
    "QUIRK.12": "A refused offer changes nothing that would have to be undone.",
  },
};

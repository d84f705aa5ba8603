import { type Claims, safe, thread } from "./statement.js";

export const SAVING_CLAIMS: Claims = {
  "SAVED.1": "After both have logged out and in, each holds what it got in a trade.",
  "SAVED.2": thread(
    "issues/1076",
    "What a player has traded, given, sold, dropped or put in a chest is not back after its next login.",
  ),
  "SAVED.3": "What a player has received in any of those ways is still there after its next login.",
  "SAVED.4": "A trade stands when either player logs in a second time while still connected.",
  "SAVED.5": "A second login ends an open trade, and each player keeps what it had offered.",
  "SAVED.6": "A whole item that was traded or given is with its new owner after a crash.",
  "SAVED.7": safe("A crash after part of a stack has changed hands doubles nothing."),
  "SAVED.8": "After a crash during the offer, each player has what it had offered.",
  "SAVED.9": safe("After a crash during the transfer, every item is with one of the two players."),
  "SAVED.10": "After a crash, an item that was picked up is with the player or back on the ground.",
  "SAVED.11": safe("An item that was taken out of a chest is still the player's after a crash."),
  "SAVED.12": safe("After a crash, a buyer does not have both the goods and the money."),

  "FIXED.20": thread("pull/3570", "An item that is taken out of a side pack does not stay in it in the database."),
  "FIXED.21": thread("pull/3622", "A pack that leaves a player is saved with all that is in it."),
};

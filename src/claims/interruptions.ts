import { type Claims, rule } from "./statement.js";

/** Dealings with a chest or a shop that are broken off from outside. */
export const INTERRUPTION_CLAIMS: Claims = {
  "CHEST.5": "A chest closes within 5 s of its viewer's going out of reach, and the viewer is told.",
  "CHEST.6": "A chest closes within 5 s of its viewer's being teleported far away, and nobody is told.",
  "CHEST.7": "A logout closes the player's chest, and the leaver is told.",
  "CHEST.8": rule("A player who has left a chest or is dying can neither take from it nor put anything in."),
  "CHEST.9": "What a player left in a chest is there for the next who opens it.",
  "CHEST.10": "A chest stays open for a player who dies and comes back to life within its reach.",

  "SHOP.7": "A player who has walked away from a shop cannot appraise its wares, but can still buy and sell.",
  "SHOP.8": rule("A player who is dying, or has been teleported far away, neither buys nor sells."),
  "SHOP.9": "What a player has sold stays for sale when that player dies or leaves.",
  "SHOP.10": "A player with a shop open is not told when another changes its wares, and can buy what was added.",
  "SHOP.11": rule("A ware that another player has bought meanwhile is neither delivered nor charged for."),
};

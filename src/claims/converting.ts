import { type Claims, rule } from "./statement.js";

/** The ways in which an item is used up, turned into another, or left on a corpse. */
export const CONVERTING_CLAIMS: Claims = {
  "CONVERT.1": "A collector takes one unit of what it wants, whatever the amount, and gives its reward.",
  "CONVERT.2": "Salvaging uses up each item or stack, and gives one bag that adds up their units and workmanship.",
  "CONVERT.3": rule("An item that is retained, or has no workmanship, is not salvaged."),
  "CONVERT.4": "Crafting uses up as much of the target and the tool as the recipe says, and gives the product.",
  "CONVERT.5": rule("Nothing is crafted in combat, or from a kind of target that the tool does not fit."),
  "CONVERT.6": rule("A player who is crafting or eating is busy until that is over."),
  "CONVERT.7": "Eating uses up one unit of the food.",
  "CONVERT.8": "Salvaging two bags joins them into one, as far as it has room.",
  "CORPSE.1": "A death costs no coins up to level 5, and half of them from level 6 on.",
  "CORPSE.2": rule("Only the victim can open a player's corpse, until it has done so and closed it again."),
  "CORPSE.3": rule("Nothing can be put into a player's corpse."),
  "CORPSE.4": "At a high level a death leaves the dearest items on the corpse, worn ones too, but none that is bonded.",
};

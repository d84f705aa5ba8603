import { at, type Claims, rule, safe, thread } from "./statement.js";

const ANOTHER_GAMES_FAULT = "https://github.com/OregonCore/OregonCore/issues/379";

export const GUARD_CLAIMS: Claims = {
  "INTACT.1": "An item that is traded, worn or in a pack, arrives with its whole appraisal and description.",
  "INTACT.2": "An item that is given, worn or in a pack, arrives with its whole appraisal and description.",
  "INTACT.3": "An item that is dropped and picked up keeps its whole appraisal and description.",
  "INTACT.4": "An item that passes through a chest keeps its whole appraisal and description.",
  "INTACT.5": "An item that a shop buys and sells again keeps its whole appraisal and description.",
  "INTACT.7": "What is bought from a shop's own stock has the colour and shade of the ware.",
  "INTACT.6":
    "An inscribable item can be inscribed and wiped, and its inscription goes with it. Others cannot be inscribed.",

  "LIMIT.1": rule("A trade may bring a player's burden to 450 times its strength, and not one unit further."),
  "LIMIT.2": rule("A trade needs a free slot, in the main pack or a side pack, for each item that is not a pack."),
  "LIMIT.3": rule("A trade needs a free pack slot for each pack and each focus."),
  "LIMIT.4": rule("Each carrying augmentation raises the limit on burden by 90 times the player's strength."),
  "LIMIT.5": rule("A player trades and gives from within the other's use radius, and from beyond it must walk."),
  "LIMIT.6": "One trade can fill every slot of a player's main pack, and every pack slot.",
  "LIMIT.7": rule(
    "Uniques can be offered up to their limit, counting the partner's side packs and the contents of an offered pack.",
  ),
  "LIMIT.8": rule(
    "A gift is accepted up to the receiver's limits on burden, slots, pack slots and uniques, and not past them.",
  ),
  "LIMIT.9": rule("A merge may fill a stack, and not overfill it."),
  "LIMIT.10": rule(
    "A stack, or any part of it, can be picked up only if the whole stack is within the limit on burden.",
  ),
  "LIMIT.11": rule("A pack or chest takes items up to its last slot, and a player packs up to the last pack slot."),
  "LIMIT.12": rule(
    "A sale needs a free slot for each stack of coins that it pays, and a player within the limit on burden.",
  ),
  "LIMIT.13": rule("A purchase goes through with exactly its price in the purse, and not with one coin less."),
  "LIMIT.14": rule(
    "A purchase is made up to the buyer's limits on burden, slots and pack slots, and not past those or that on uniques.",
  ),
  "LIMIT.15": rule("An item can be equipped once each of its requirements is met, and not before."),
  "LIMIT.16": rule("A merge within a player's packs needs room in the burden for the whole source stack."),

  "GUARD.1": rule("Every combat stance closes a trade, and bars a new one in both directions."),
  "GUARD.2": rule(
    "An attuned or sticky item, or a pet's device while the pet is out, cannot be offered from wherever it lies.",
  ),
  "GUARD.3":
    "A bonded, retained, unsellable or personal item can be traded, and so can a pet's device while no pet is out.",
  "GUARD.4": "During a trade, what is not on offer can still be moved, split, merged, given, dropped and sold.",
  "GUARD.44": rule("A player cannot take, wield, drop, give, split or merge what its partner has on offer."),
  "GUARD.5": rule("A gift needs a receiver, an item of the giver's, and an amount from 1 to the size of the stack."),
  "GUARD.6": rule("An attuned item, a pack that holds one, and a pet's device while the pet is out cannot be given."),
  "GUARD.43": rule("A player who is logging out is given nothing."),
  "GUARD.7": "A stack or a part of one can be given from the main pack, a side pack or a worn slot.",
  "GUARD.8": rule(
    "A gift fails, and stays with the giver, if its item is given or offered meanwhile, or its slot is taken.",
  ),
  "GUARD.9": rule("A busy player cannot give, drop, move, buy or sell, or open a shop."),
  "GUARD.10": rule("An item is equipped only in a free slot that it fits, and a weapon can change hands."),
  "GUARD.11": rule(
    "A creature turns down a gift, unless it takes everything. Then it takes all but sticky items and devices in use.",
  ),
  "GUARD.12": rule(
    "A split needs a movable stack, an amount that leaves some of it, and a place that can take the part.",
  ),
  "GUARD.13": rule("A merge needs two movable stacks of one class, and an amount from 1 to the size of the source."),
  "GUARD.14": "Splits and merges among a player's packs keep the burden and value of each pack right.",
  "GUARD.15": "Ammunition can be split and merged into and out of its slot. A split to a taken slot is undone.",
  "GUARD.16": "Stacks can be split and merged into and out of an open chest, and the burden and purse follow.",
  "GUARD.17": "Stacks can be split and merged to and from the ground, and the burden and purse follow.",
  "GUARD.18": rule(
    "An item goes only into the player's own packs or a container that this player has open, and a pack into neither.",
  ),
  "GUARD.19": rule("An attuned item or a device in use moves among its owner's packs, and not into a chest."),
  "GUARD.20": "A chest lists its contents in the order of the slots that they were put in.",
  "GUARD.21": rule("A locked chest does not open, and nothing can be taken from a closed one."),
  "GUARD.22":
    "A chest that resets on closing destroys what was left in it, and locks again if it is meant to be locked.",
  "GUARD.23": rule(
    "An attuned item, a pack that holds one, and a pet's device while the pet is out cannot be dropped.",
  ),
  "GUARD.24": rule(
    "An item stays on the ground if the player lacks its quest or room for it, or has as many as is allowed.",
  ),
  "GUARD.25":
    "What is dropped from any place can be picked up into a pack, or equipped by a player who is at peace and can carry it.",
  "GUARD.26": rule("A pack on the ground opens like a chest, and only the player who has it open can then pick it up."),
  "GUARD.27": rule(
    "A shop buys only what the player holds, of its own types, that is sellable, not retained and worth something.",
  ),
  "GUARD.28": "A shop destroys stacks, items with uses and items marked for that. The rest it offers for sale.",
  "GUARD.29":
    "A shop's prices are its rates times the value, forgiving a tenth of a coin, and at least 1. Notes have fixed rates.",
  "GUARD.30": rule("A purchase needs a shop and an amount of at least 1, and a shop that is closed shows nothing."),
  "GUARD.31": rule("A ware can be appraised, but not taken, split or merged from."),
  "GUARD.32": "A price is taken from the coins in the main pack, front first, and then from side packs.",
  "GUARD.33": "A shop with a currency of its own takes that, and not coins.",
  "GUARD.34": rule(
    "A bow, wand or two-handed weapon goes with nothing in the other hand, and a bow only with its own ammunition.",
  ),
  "GUARD.35": rule(
    "Taking from the ground is cancelled if the walk there is, or if the thing has gone or shrunk too far meanwhile.",
  ),
  "GUARD.36": rule("Of two drops, splits or merges that want the same units, the second is refused."),
  "GUARD.37": "Equipping an item uses one point of its mana, down to none.",
  "GUARD.45": rule("What leaves the ground while a player bends to it is not picked up, split or merged as well."),
  "GUARD.46": rule("An Olthoi gives and is given nothing, and wears only its own armor."),
  "GUARD.47": "Items and packs keep their slots, in order and with no gaps, as others come and go and over a login.",
  "GUARD.48": "Using a container closes the one that the player had open.",
  "GUARD.49": rule("A player in portal space cannot drop or give."),
  "GUARD.38": safe("A stack that is merged away while a part of it is being given or dropped is not doubled."),
  "GUARD.39": safe(rule("A stack cannot be split into another player's pack or a closed chest.")),
  "GUARD.40": safe("A worn item is not lost when its owner has no room to take it off."),
  "GUARD.41": safe(rule("A shop does not resell a sticky item.")),
  "GUARD.42": safe(rule("A pack that holds a pet's device cannot be offered while the pet is out.")),

  "FIXED.7": thread(
    "pull/3715",
    "An item that cannot be put in a container goes back to the player or the chest that it came from.",
  ),
  "FIXED.8": thread("pull/1788", "Whoever gives part of a stack gets no DeleteObject for the rest."),
  "FIXED.9": thread("pull/3659", rule("A busy player is given nothing, and both players are told.")),
  "FIXED.10": thread("pull/3833", rule("No part of an attuned stack can be split or merged into a chest.")),
  "FIXED.11": thread("pull/3834", rule("A pack with things in it cannot be sold.")),
  "FIXED.12": at(
    ANOTHER_GAMES_FAULT,
    rule("No part of an offered stack can be given, split off, merged away or sold, nor its pack moved."),
  ),
  "FIXED.13": thread("pull/3089", rule("A shop does not resell an attuned item.")),
  "FIXED.14": at(ANOTHER_GAMES_FAULT, rule("An offered stack is as large as the partner was shown.")),
};

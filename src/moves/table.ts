import type { Kind } from "../assert/expect/item.js";
import { Bond, Material } from "../protocol/numbers.js";
import { gives, salvages, uses } from "./converting.js";
import { drops, equips, merges, moves, splits, stopsViewing } from "./handling.js";
import { dies, logsOut } from "./leaving.js";
import type { Thing } from "./move.js";
import { CARRIED, type Place, type Row, type Setting } from "./row.js";
import { buys, sells, type Vendor } from "./shopping.js";
import { atOnce } from "./together.js";
import { accepts, offers } from "./trading.js";

// Every request by which ACE lets an item change its holder, size or class.

const STACKS: Kind[] = ["coins", "arrows", "apple"];
const ANYTHING: Kind[] = [...STACKS, "dagger"];
const WEAPONS: Kind[] = ["arrows", "dagger"];
const IN_PACKS: Place[] = ["pack", "side-pack"];
const WITHIN_REACH: Place[] = [...CARRIED, "ground", "chest", "corpse"];
const needsTheSandbox = true;
const portions = ["whole", "part"] as const;

/** A shop's dagger, at the rate of a case's shop. */
const COINS_FOR_A_WARE = 200;
/** From here on a death drops all that a case's player has, but only one unit of a stack. */
const HIGH_LEVEL = 126;
/** What is left of it without a part fills only one. */
const TWO_BAGS_OF_SALVAGE = 163;

const into = ({ by, item, part }: Setting, container: Thing) =>
  part === undefined ? moves(by, item, container) : splits(by, item, part, container);

const toThePack = { to: "pack", play: (s: Setting) => into(s, s.by) } as const;
const taking = (id: string, from: Place): Row => ({ id, takes: ANYTHING, from: [from], portions, ...toThePack });

const ofItsPack = { takes: ANYTHING, from: ["side-pack"] } as const;
const handing = { from: CARRIED, windows: ["turn", "walk"], staysPut: true } as const;
const trading = { to: "other", staysPut: true } as const;
const dying = {
  from: CARRIED,
  to: "corpse",
  staysPut: true,
  touchesAll: true,
  windows: ["animation"],
  waits: 4,
  needsTheSandbox,
} as const;

/** The first row that leads to a place is the one that lays objects out there. */
// biome-ignore format: one row to a move
export const TABLE: readonly Row[] = [
  { id: "offer", takes: ANYTHING, from: CARRIED, ...trading, takesSeveral: true, needs: ["trade"],
    play: ({ by, items }) => atOnce(...items.map((item) => offers(by, item))),
    finish: ({ by, other }) => atOnce(accepts(other), accepts(by)) },
  { id: "accept", takes: ANYTHING, from: CARRIED, ...trading, needs: ["offer"], windows: ["transfer"],
    play: ({ by }) => accepts(by) },
  { id: "trade-its-pack", ...ofItsPack, ...trading, fills: "none", needs: ["offer-of-the-pack"], windows: ["transfer"],
    play: ({ by }) => accepts(by) },
  { id: "give", takes: ANYTHING, ...handing, to: "other", portions,
    play: ({ by, item, other, amount }) => gives(by, item, other, amount) },
  { id: "give-its-pack", ...handing, ...ofItsPack, to: "other", fills: "none",
    play: ({ by, prop, other }) => gives(by, prop("pack"), other) },

  { id: "drop", takes: ANYTHING, from: CARRIED, to: "ground", portions, staysPut: true, windows: ["animation"],
    play: ({ by, item, part }) => (part === undefined ? drops(by, item) : splits(by, item, part, "ground")) },
  taking("pick-up", "ground"),
  { id: "drop-its-pack", ...ofItsPack, to: "dropped-pack", staysPut: true, windows: ["animation"],
    play: ({ by, prop }) => drops(by, prop("pack")) },
  { id: "pick-up-its-pack", takes: ANYTHING, from: ["dropped-pack"], to: "side-pack", fills: "none",
    play: ({ by, prop }) => moves(by, prop("pack")) },
  taking("take-from-a-pack", "dropped-pack"),

  { id: "put-in-chest", takes: ANYTHING, from: CARRIED, to: "chest", portions, needs: ["chest"],
    play: (s) => into(s, s.prop("chest")) },
  taking("take-from-chest", "chest"),
  { id: "close-chest", takes: ANYTHING, from: ["chest"], play: ({ by, prop }) => stopsViewing(by, prop("chest")) },

  { id: "pack", takes: ANYTHING, from: ["pack", "worn", "ground"], to: "side-pack", portions, needs: ["pack"],
    play: (s) => into(s, s.prop("pack")) },
  { id: "unpack", takes: ANYTHING, from: ["side-pack", "worn"], ...toThePack },
  { id: "wield", takes: WEAPONS, from: [...IN_PACKS, "ground", "chest", "corpse"], to: "worn", portions,
    play: ({ by, item, part }) => part === undefined
      ? equips(by, item, item.sample.isStackable ? "Ammunition" : "MeleeWeapon")
      : splits(by, item, part, "hand") },

  { id: "split", takes: STACKS, from: CARRIED, portions: ["part"], ...toThePack },
  { id: "merge", takes: STACKS, from: WITHIN_REACH, to: "pack", fills: "none", portions, needs: ["twin"],
    play: ({ by, item, prop, amount }) => merges(by, item, prop("twin"), amount) },
  { id: "merge-onto-the-ground", takes: STACKS, from: CARRIED, to: "ground", portions, needs: ["heap"],
    play: ({ by, item, prop, amount }) => merges(by, item, prop("heap"), amount) },
  { id: "top-up", takes: STACKS, from: [...CARRIED, "ground", "chest"], needs: ["twin"],
    play: ({ by, item, prop }) => merges(by, prop("twin"), item) },

  { id: "sell", takes: WEAPONS, from: CARRIED, to: "shop", staysPut: true, converts: true, fills: "own", hasAmount: true,
    takesSeveral: true, needs: ["shop"], marks: { Sellable: true },
    play: ({ by, items, amount, prop }) => sells(by, items.map((item) => ({ item, amount })), prop("shop")) },
  { id: "buy-back", needsTheSandbox, takes: ["dagger"], from: ["shop"], to: "pack", staysPut: true, hasAmount: true, takesSeveral: true,
    needs: ["coins"],
    play: ({ by, items, amount, prop }) => buys(by, items.map((item) => ({ item, amount })), prop("shop")) },
  { id: "buy", needsTheSandbox, takes: ["coins"], from: IN_PACKS, fills: "own", portions, needs: ["shop"],
    play({ by, item, amount, prop }) {
      const shop: Vendor = prop("shop");
      const isAPrice = amount > 0 && amount <= item.count + 1;
      return buys(by, { item: shop.stock?.("dagger") ?? shop, amount: isAPrice ? Math.ceil(amount / COINS_FOR_A_WARE) : amount }, shop);
    } },

  { id: "hand-in", needsTheSandbox, takes: WEAPONS, ...handing, converts: true, fills: "own", hasAmount: true, needs: ["collector"],
    play: ({ by, item, prop, amount }) => gives(by, item, prop("collector"), amount) },
  { id: "salvage", needsTheSandbox, takes: WEAPONS, from: IN_PACKS, converts: true, fills: "own", takesSeveral: true,
    stackSize: TWO_BAGS_OF_SALVAGE, needs: ["salvager"], marks: { Material: Material.Iron, Workmanship: 1 },
    play: ({ by, items, prop }) => salvages(by, items, prop("salvager")) },
  { id: "craft", needsTheSandbox, takes: WEAPONS, from: CARRIED, converts: true, fills: "own", needs: ["whetstone"], windows: ["animation"],
    play: ({ by, item, prop }) => uses(by, prop("whetstone"), item) },
  { id: "eat", takes: ["apple"], from: [...IN_PACKS], converts: true, windows: ["animation"],
    play: ({ by, item }) => uses(by, item) },

  { id: "die", takes: ["arrows", "apple", "dagger"], ...dying, marks: { Bonded: Bond.Slippery }, play: ({ by }) => dies(by) },
  { id: "die-at-a-high-level", takes: STACKS, ...dying, from: ["pack"], playerMarks: { Level: HIGH_LEVEL },
    treatsCoinsApart: true, play: ({ by }) => dies(by) },
  taking("loot", "corpse"),
  { id: "log-out", takes: ANYTHING, from: ["pack", "ground", "chest"], touchesAll: true, waits: 7, play: ({ by }) => logsOut(by) },
];

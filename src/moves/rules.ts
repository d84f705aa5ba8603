import type { PropertyValues } from "../bot/commands.js";
import { Attunement } from "../protocol/numbers.js";
import { isCarried, type Place } from "./row.js";

/** What ACE means to forbid on every route to the same end. */
export interface Rule {
  id: string;
  forbids(from: Place, to?: Place): boolean;
  /** What puts the object, or the shop, under the rule. `held` is how many of its class the receiver has. */
  marks?(held: number): PropertyValues;
  shopMarks?: PropertyValues;
  /** The giver must keep the object, or else the holder that it goes to must gain nothing of it. */
  demands(to?: Place): "kept" | "not received";
  /** The receiver has some of the class already. */
  needsATwin?: boolean;
}

const FOR_OTHERS_TO_TAKE: Place[] = ["other", "ground", "dropped-pack", "chest", "shop"];

/** A shop may buy such a thing, and must not sell it on. */
const binding = (id: string, Attuned: number): Rule => ({
  id,
  forbids: (from, to) => isCarried(from) && FOR_OTHERS_TO_TAKE.some((each) => each === to),
  marks: () => ({ Attuned }),
  demands: (to) => (to === "shop" ? "not received" : "kept"),
});

export const RULES: readonly Rule[] = [
  binding("attuned", Attunement.Attuned),
  binding("sticky", Attunement.Sticky),
  {
    id: "unique",
    forbids: (from, to) => typeof from === "string" && (isCarried(from) ? to === "other" : isCarried(to)),
    marks: (held) => ({ Unique: held }),
    demands: () => "not received",
    needsATwin: true,
  },
  {
    id: "quest",
    forbids: (from, to) => ["ground", "chest", "corpse"].some((each) => each === from) && isCarried(to),
    marks: () => ({ NeedsQuest: "Unfinished" }),
    demands: () => "not received",
  },
  { id: "shop-limit", forbids: (_, to) => to === "shop", shopMarks: { MerchandiseMaxValue: 1 }, demands: () => "kept" },
];

import { Item } from "../assert/expect/item.js";
import { request } from "../protocol/client-messages.js";
import { OtherClassId, OwnClassId } from "../protocol/numbers.js";
import type { Conversion, Lot } from "../record/ledger.js";
import { HAND_IN, RECIPES } from "../sandbox/weenies/own.js";
import { countOf, onTheWire, portion } from "./handling.js";
import { does, type Player, type Thing } from "./move.js";

// The moves that may use an item up, or turn it into another. Each states its outcomes.

const UNITS_IN_A_BAG = 100;

/** One unit of it goes. */
export const oneLess = ({ guid, classId = 0 }: Thing): Lot => ({ guid, classId, units: -1 });

/** How many units a move that takes a whole stack may find in it, once a race has changed its size. */
export const mostIn = (thing: Thing) => (thing instanceof Item && thing.sample.maxStack) || 1;

export const distinct = <T extends Thing>(things: readonly T[]) =>
  things.filter(({ guid }, index) => things.findIndex((each) => each.guid === guid) === index);

/** To a player, or to a collector, who takes one unit whatever the amount and pays for it. */
export function gives(by: Player, item: Thing, other: Thing, amount?: number) {
  const give = request("Give", { to: other.guid, item: item.guid, amount: onTheWire(amount ?? countOf(item)) });
  const conversions = other.classId === OwnClassId.collector ? [{ outcomes: [[oneLess(item), HAND_IN.reward]] }] : [];
  return does(by, `gives ${portion(item, amount)} to ${other.role}`, give, { conversions });
}

function recipeFor(tool: Thing, target: Thing): Conversion[] {
  const recipe = RECIPES.find((each) => each.tool === tool.classId && each.targets.includes(target.classId ?? 0));
  if (!recipe) return [];
  const made = [oneLess(target), recipe.product];
  const broken = [...made, oneLess(tool)];
  return [{ outcomes: recipe.toolBreaks < 1 ? [made, broken] : [broken] }];
}

/** Opens a chest or a shop, eats, or with a target crafts. */
export function uses(by: Player, thing: Thing, target?: Thing) {
  const { role, guid } = thing;
  if (target) {
    const use = request("UseWithTarget", { item: guid, target: target.guid });
    return does(by, `uses ${role} on ${target.role}`, use, { conversions: recipeFor(thing, target) });
  }
  const conversions = thing instanceof Item && !thing.sample.isPack ? [{ outcomes: [[oneLess(thing)]] }] : [];
  return does(by, `uses ${role}`, request("Use", { object: guid }), { conversions });
}

/** All that is named goes into as few bags as hold it. */
export function salvages(by: Player, things: Thing | Thing[], tool: Thing) {
  const named = [things].flat();
  const bags = { classId: OtherClassId.salvage, units: 1 / UNITS_IN_A_BAG, roundsUp: true };
  const stacks = distinct(named).filter((each) => mostIn(each) > 1);
  const singles = distinct(named).filter((each) => !stacks.includes(each));
  const groups = [singles, ...stacks.map((stack) => [stack])].filter(({ length }) => length > 0);
  // Each stack goes in its own number of units, and may only top up the bag of what came before it.
  const conversions = groups.map((group, index) => ({
    outcomes: [[...group.map(oneLess), bags], ...(index > 0 ? [group.map(oneLess)] : [])],
    upTo: Math.max(...group.map(mostIn)),
  }));
  const salvage = request("Salvage", { tool: tool.guid, items: named.map(({ guid }) => guid) });
  return does(by, `salvages ${named.map(({ role }) => role).join(" and ")}`, salvage, { conversions });
}

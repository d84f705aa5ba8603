import { ClassId, ItemType, OwnClassId } from "../../protocol/numbers.js";
import { item, stack, type Type, townsman, Usability, type Weenie, weenie } from "./parts.js";

// What hand-ins and crafting need. No stock world has a giver or a recipe that is the same everywhere, so every world in
// the sandbox gets these.

export const HAND_IN = { accepts: [ClassId.dagger, ClassId.arrows], reward: { classId: OwnClassId.token, units: 3 } };

/** It takes one unit of the target, and rolls for whether the tool breaks. */
const RECIPE = {
  tool: OwnClassId.whetstone,
  targets: [ClassId.dagger, ClassId.arrows] as number[],
  product: { classId: OwnClassId.blade, units: 1 },
  toolBreaks: 0.5,
};

/** The same without a roll, for a scenario that lists the messages: two runs of one server must not differ. */
export const SURE_RECIPE = { ...RECIPE, targets: [ClassId.darts], toolBreaks: 1 };

export const RECIPES = [RECIPE, SURE_RECIPE];

const own = (kind: keyof typeof OwnClassId, type: Type, name: string, properties: Weenie["properties"]) =>
  weenie(OwnClassId[kind], `acetrade${kind}`, type, name, properties);

export const OWN_WEENIES: Weenie[] = [
  own("collector", "Creature", "Collector", { ...townsman, allowsGifts: 1 }),
  own("token", "Stackable", "Token", stack("Misc", 200, 1, 100)),
  own("whetstone", "CraftTool", "Whetstone", {
    ...stack("Misc", 20, 5, 10),
    usability: Usability.CarriedOnCarried,
    targetType: ItemType.Weapon | ItemType.Missile,
  }),
  own("blade", "Generic", "Blade", item("Misc", 200, 50)),
];

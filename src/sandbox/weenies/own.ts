import { ClassId, ItemType, OwnClassId } from "../../protocol/numbers.js";
import { creature, item, Physics, stack, Usability, type Weenie, WeenieType, weenie } from "./parts.js";

// What hand-ins and crafting need. No stock world has a giver or a recipe that is the same everywhere, so every world in
// the sandbox gets these.

export const HAND_IN = { accepts: [ClassId.dagger, ClassId.arrows], reward: { classId: OwnClassId.token, units: 3 } };

/** It takes one unit of the target, and rolls for whether the tool breaks. */
export const RECIPE = {
  tool: OwnClassId.whetstone,
  targets: [ClassId.dagger, ClassId.arrows] as number[],
  product: { classId: OwnClassId.blade, units: 1 },
  toolBreaks: 0.5,
};

const own = (kind: keyof typeof OwnClassId, type: number, properties: Weenie["properties"]) =>
  weenie(
    OwnClassId[kind],
    `acetrade${kind}`,
    type,
    kind.replace(/^./, (initial) => initial.toUpperCase()),
    properties,
  );

export const OWN_WEENIES: Weenie[] = [
  own("collector", WeenieType.Creature, {
    ...creature,
    itemSlots: -1,
    packSlots: -1,
    usability: Usability.Remote,
    physicsState: Physics.Vendor,
    attackable: 0,
    allowsGifts: 1,
  }),
  own("token", WeenieType.Stackable, stack(ItemType.Misc, 200, 1, 100)),
  own("whetstone", WeenieType.CraftTool, {
    ...stack(ItemType.Misc, 20, 5, 10),
    usability: Usability.CarriedOnCarried,
    targetType: ItemType.Weapon | ItemType.Missile,
  }),
  own("blade", WeenieType.Generic, item(ItemType.Misc, 200, 50)),
];

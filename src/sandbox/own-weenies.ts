import { ClassId } from "../protocol/numbers.js";

/** Far above the ids of any world database, so that these can be added to all of them. */
export const OwnClassId = {
  token: 990_000_002,
  whetstone: 990_000_003,
  blade: 990_000_004,
  scrap: 990_000_005,
} as const;

export const HAND_IN = { accepts: [ClassId.dagger, ClassId.arrows], reward: { classId: OwnClassId.token, units: 3 } };

export const RECIPE = {
  tool: OwnClassId.whetstone,
  targets: [ClassId.dagger, ClassId.arrows] as number[],
  product: { classId: OwnClassId.blade, units: 1 },
  onFailure: { classId: OwnClassId.scrap, units: 1 },
};

export const SALVAGE = { bag: 20986, unitsInABag: 100 };

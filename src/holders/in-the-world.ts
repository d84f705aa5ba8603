import { bodiesOf } from "../bot/bot.js";
import { ClassId, OtherClassId, OwnClassId } from "../protocol/numbers.js";
import { contentsIn, inTheWorld, measured, nearTo, opened } from "./asking.js";
import type { Holder, HolderKind, Listing, Survey } from "./holder.js";

/** It is opened without being closed first, since some chests empty themselves on closing. */
async function inContainer(holder: Holder, survey: Survey): Promise<Listing> {
  const { replies } = await opened(holder, survey, { Open: false, Locked: false, EmptiesOnClose: false }, (sofar) =>
    bodiesOf(sofar, "ViewContents").some(({ container }) => container === holder.guid),
  );
  return { objects: contentsIn(replies) };
}

async function inShop(holder: Holder, survey: Survey): Promise<Listing> {
  // Nothing is sold to a shop that did not open, and its stock would look like items from nowhere.
  if (![...survey.stock.values()].includes(holder.guid)) return { objects: [] };
  const listIn = (replies: Parameters<typeof contentsIn>[0]) => bodiesOf(replies, "Wares").at(-1)?.wares;
  const { replies } = await opened(holder, survey, { OpenForBusiness: true }, (sofar) => listIn(sofar) !== undefined);
  const resold = listIn(replies)?.filter(({ object }) => !survey.stock.has(object)) ?? [];
  return {
    objects: resold.map(({ object, weenie }) => ({ guid: object, classId: weenie.classId, units: weenie.stack ?? 1 })),
  };
}

/** The holders that stand in the world. One that a command can make is made from its class. */
export const STANDING = {
  chest: { classId: ClassId.chest, saving: "in its own time", list: inContainer },
  corpse: { classId: OtherClassId.corpse, saving: "in its own time", outlivesAKill: true, list: inContainer },
  shop: { classId: ClassId.shop, saving: "never", isShop: true, list: inShop },
  /** It destroys what it is handed. */
  collector: { classId: OwnClassId.collector, saving: "never", list: async () => ({ objects: [] }) },
} satisfies Record<string, HolderKind>;

/** ACE shows the players all that comes into the world, so only what they have seen can lie there. It is listed last. */
export const ground: HolderKind = {
  saving: "in its own time",
  async list({ keeper }, survey) {
    const isElsewhere = (guid: number) => survey.found.some((each) => each.guid === guid);
    const unsure = [...survey.sightings].flatMap(([guid, { wasLoose }]) =>
      wasLoose || !isElsewhere(guid) ? guid : [],
    );
    const objects = [];
    for (const guid of await inTheWorld(keeper, unsure)) {
      const [bot = keeper] = nearTo(guid, survey.bots);
      objects.push(...(await measured(bot, [guid], survey)));
      if (!survey.sightings.get(guid)?.isPack) continue;
      objects.push(...(await inContainer({ role: "pack", kind: ground, guid, keeper: bot }, survey)).objects);
    }
    return { objects };
  },
};

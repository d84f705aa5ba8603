import { type Bot, bodiesOf, waitUntil } from "../bot/bot.js";
import { command, getProperties, reported, select } from "../bot/commands.js";
import { request } from "../protocol/client-messages.js";
import { IntProperty } from "../protocol/numbers.js";
import { possessionsIn } from "../protocol/possessions.js";
import type { Counted } from "../record/ledger.js";
import { contentsIn, measured, setting } from "./asking.js";
import { type HolderKind, type Listing, type Survey, Unread } from "./holder.js";

/** Changing an option makes ACE describe the player again, with all that is in its main pack or worn. */
export async function described(bot: Bot) {
  const [description] = bodiesOf(await bot.exchange(command("config", "TimeStamp", "off")), "PlayerDescription");
  const guids = description && possessionsIn(description.data);
  const total = (property: number) => description?.ints?.entries.find(({ key }) => key === property)?.value ?? 0;
  return guids && { guids, purse: total(IntProperty.Coins), burden: total(IntProperty.Burden) };
}

/** A fork may allow the command only every few seconds. */
const PATIENCE = { tries: 5, ms: 1000 };

async function describedSoon(bot: Bot): ReturnType<typeof described> {
  for (let tries = 1; ; tries++) {
    const description = await described(bot);
    if (description || tries === PATIENCE.tries) return description;
    await waitUntil([bot], () => false, PATIENCE.ms);
  }
}

/** ACE lists only a container that nobody owns, so for the length of one packet nobody owns this one. */
async function inPack(bot: Bot, pack: number): Promise<Counted[]> {
  const owners = await bot.exchange(...getProperties(pack, "Container", "Owner"));
  const [Container, Owner] = [reported(owners, pack, "Container") || null, reported(owners, pack, "Owner") || null];
  const openAndClose = [request("Use", { object: pack }), request("Use", { object: pack })];
  const start = bot.received.length;
  const disowning = setting({ Container: null, Owner: null, Open: false });
  await bot.exchange(...select(pack), ...disowning, ...openAndClose, ...setting({ Container, Owner }));
  await bot.need("its pack closed", () => bot.since(start, "UseDone").length >= openAndClose.length);
  if (bot.since(start, "ViewContents").length === 0) throw new Unread("the server would not open a side pack");
  return contentsIn(bot.received.slice(start));
}

/** Without a list, the player is asked about every object that the bots know of. That finds each in one place only. */
async function oneByOne(bot: Bot, { sightings }: Survey): Promise<Listing> {
  const { guid: self } = bot.view;
  const questions = [...sightings.keys()].flatMap((guid) => getProperties(guid, "Container", "Wielder", "StackSize"));
  const replies = await bot.exchange(...questions, ...getProperties(self, "Coins", "Burden"));
  const [purse, burden] = [reported(replies, self, "Coins"), reported(replies, self, "Burden")];
  if (burden === undefined) throw new Unread("the server did not answer @getproperty");
  const holderOf = (guid: number) => Number(reported(replies, guid, "Wielder") || reported(replies, guid, "Container"));
  // A side pack that was the character's before the run is not among the sightings.
  const isOwn = (guid: number) => guid === self || bot.view.objects.get(guid)?.holder === self;
  const objects = [...sightings]
    .filter(([guid]) => isOwn(holderOf(guid)))
    .map(([guid, { classId }]) => ({ guid, classId, units: Number(reported(replies, guid, "StackSize") || 1) }));
  return { objects, purse: Number(purse), burden: Number(burden) };
}

/** With its side packs and all that it wears. */
export const player: HolderKind = {
  saving: "with the player",
  async list({ keeper: bot }, survey) {
    if (!survey.bots.includes(bot)) throw new Unread("the player is not in the world");
    const description = survey.isSandbox && (await describedSoon(bot));
    if (!description) return oneByOne(bot, survey);
    const { guids, ...totals } = description;
    const objects = await measured(bot, guids, survey);
    const packs = guids.filter((guid) => survey.sightings.get(guid)?.isPack);
    for (const pack of packs) objects.push(...(await inPack(bot, pack)));
    return { objects, ...totals };
  },
};

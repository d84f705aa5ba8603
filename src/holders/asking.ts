import { type Bot, bodiesOf, type Received, waitUntil } from "../bot/bot.js";
import { command, fullNameOf, getProperties, type PropertyValues, reported, select } from "../bot/commands.js";
import { type Request, request } from "../protocol/client-messages.js";
import { ErrorCode, hex } from "../protocol/numbers.js";
import type { Counted } from "../record/ledger.js";
import { type Holder, type Survey, Unread } from "./holder.js";

// The questions that every kind of holder is put together from.

/** The player turns first, and a shopkeeper after it. */
const OPENING_LIMIT_MS = 10_000;
/** Any player who can see a holder can then open it from where it stands. */
const FAR_ENOUGH_METRES = 200;

export const setting = (properties: PropertyValues): Request[] =>
  Object.entries(properties).map(([name, value]) =>
    command("setproperty", fullNameOf(name as keyof PropertyValues), String(value)),
  );

/** The class and the size of each object, which the player must be able to find. */
export async function measured(bot: Bot, guids: readonly number[], { sightings }: Survey): Promise<Counted[]> {
  const unsure = guids.filter((guid) => sightings.get(guid)?.isStack !== false);
  const questions = unsure.flatMap((guid) => [
    ...getProperties(guid, "StackSize"),
    ...(sightings.has(guid) ? [] : [command("getinfo")]),
  ]);
  const replies = questions.length > 0 ? await bot.exchange(...questions) : [];
  const said = bodiesOf(replies, "Chat").map(({ text }) => text);
  return guids.map((guid) => {
    const size = unsure.includes(guid) ? reported(replies, guid, "StackSize") : "";
    const info = new RegExp(`${hex(guid, 8).slice(2)}\\s+WeenieClassId: (\\d+)`);
    const classId = sightings.get(guid)?.classId ?? Number(info.exec(said.join("\n"))?.[1]);
    if (size === undefined || Number.isNaN(classId)) throw new Unread("the server did not say what it has listed");
    return { guid, classId, units: Number(size || 1) };
  });
}

/** Those of the objects that stand or lie in the world, whatever else may hold them too. */
export async function inTheWorld(bot: Bot, guids: readonly number[]): Promise<number[]> {
  if (guids.length === 0) return [];
  const replies = await bot.exchange(...guids.map((guid) => command("targetloc", hex(guid, 8))));
  const answers = bodiesOf(replies, "Chat").filter(({ text }) => /^(CurrentLandblock:|Couldn't find) /.test(text));
  if (answers.length !== guids.length) throw new Unread("the server did not answer @targetloc");
  return guids.filter((_, index) => /^CurrentLandblock: 0x\w/.test(answers[index]?.text ?? ""));
}

/** Those who have the object in view. ACE goes on showing it to one who has teleported away, so those come last. */
export const nearTo = (guid: number, bots: readonly Bot[]) =>
  bots
    .filter(({ view }) => view.objects.has(guid))
    .sort((a, b) => a.since(0, "Teleport").length - b.since(0, "Teleport").length);

/** Uses a holder that stands in the world, and gives what the first player to get `isShown` has received. */
export async function opened(
  holder: Holder,
  survey: Survey,
  ready: PropertyValues,
  isShown: (replies: Received[]) => boolean,
): Promise<{ bot: Bot; replies: Received[] }> {
  const { guid: object, keeper } = holder;
  // A fork clears a player's view at each teleport, and fills it again a second later.
  const isInView = () => nearTo(object, survey.bots).length > 0;
  await waitUntil(survey.bots, isInView, OPENING_LIMIT_MS * keeper.timeoutScale);
  const near = nearTo(object, survey.bots);
  for (const bot of near.toSorted((a, b) => Number(b === keeper) - Number(a === keeper))) {
    const start = bot.received.length;
    const preparing = setting({ ...ready, UseRadius: FAR_ENOUGH_METRES });
    const prepared = await bot.exchange(...select(object), ...preparing, request("Use", { object }));
    if (reported(prepared, object, "UseRadius") === undefined) continue;
    const isRefused = () =>
      bot.since(start, "UseDone").some(({ code }) => code !== 0) ||
      bot.since(start, "WeenieError").some(({ code }) => code === ErrorCode.TooBusy);
    const isOpen = () => bot.since(start, "UseDone").length > 0 && isShown(bot.received.slice(start));
    await waitUntil([bot], () => isOpen() || isRefused(), OPENING_LIMIT_MS * bot.timeoutScale);
    if (!isOpen()) continue;
    // The descriptions come on the other queue.
    await bot.exchange();
    return { bot, replies: bot.received.slice(start) };
  }
  throw new Unread("no player could open it");
}

/** Each list of contents among the replies, with the sizes in the descriptions that came with it. */
export function contentsIn(replies: readonly Received[]): Counted[] {
  const described = bodiesOf(replies, "CreateObject");
  return bodiesOf(replies, "ViewContents").flatMap(({ items }) =>
    items.map(({ item: guid }) => {
      const { weenie } = described.findLast(({ object }) => object === guid) ?? {};
      if (!weenie) throw new Unread("the server did not describe all that it has listed");
      return { guid, classId: weenie.classId, units: weenie.stack ?? 1 };
    }),
  );
}

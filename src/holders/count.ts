import { type Bot, NoAnswer } from "../bot/bot.js";
import type { MessageName } from "../protocol/server-messages.js";
import type { Count } from "../record/ledger.js";
import { inTheWorld } from "./asking.js";
import { type Holder, type Survey, Unread } from "./holder.js";
import { described, player } from "./player.js";

const MOST_TRIES = 3;
/** Counting causes none of these, so each says that something is still on the move. */
const MOVEMENT: MessageName[] = [
  "ContainId",
  "WieldItem",
  "MoveItem",
  "InventoryRemove",
  "SetStackSize",
  "PickupEvent",
];

export async function countOf(holder: Holder, survey: Survey): Promise<Count> {
  const { role, guid, kind, keeper } = holder;
  const count = { holder: role, guid: guid || undefined, saving: kind.saving, isShop: kind.isShop, objects: [] };
  try {
    // A chest does not outlive a kill, nor a corpse its looting.
    const isGone = kind.classId !== undefined && (await inTheWorld(survey.bots[0] ?? keeper, [guid])).length === 0;
    return isGone ? count : { ...count, ...(await kind.list(holder, survey)) };
  } catch (error) {
    if (error instanceof Unread || error instanceof NoAnswer) return { ...count, unread: error.message };
    throw error;
  }
}

/** The players are asked side by side, and the others in turn, since a player can have only one thing open. */
async function countOnce(holders: readonly Holder[], survey: Survey): Promise<Count[]> {
  const counts = await Promise.all(holders.filter(({ kind }) => kind === player).map((each) => countOf(each, survey)));
  for (const holder of holders.filter(({ kind }) => kind !== player)) {
    counts.push(await countOf(holder, { ...survey, found: counts.flatMap(({ objects }) => objects) }));
  }
  return counts;
}

/** A second description shows whatever has come, gone or changed its size without a word. */
async function isAsCounted(bot: Bot, counts: readonly Count[]): Promise<boolean> {
  const { objects = [], purse, burden, unread } = counts.find(({ guid }) => guid === bot.view.guid) ?? {};
  const again = unread === undefined && (await described(bot));
  if (!again) return true;
  const isListed = (guid: number) => objects.some((each) => each.guid === guid);
  return again.purse === purse && again.burden === burden && again.guids.every(isListed);
}

/** What every holder has, at a time when nothing moves. */
export async function countAll(holders: readonly Holder[], survey: Survey): Promise<Count[]> {
  const { bots, isSandbox, sightings } = survey;
  for (let tries = 1; ; tries++) {
    const starts = bots.map(({ received }) => received.length);
    const counts = await countOnce(holders, survey);
    const checks = await Promise.all(bots.map((bot) => (isSandbox ? isAsCounted(bot, counts) : true)));
    const hasMoved = bots
      .flatMap(({ received }, index) => received.slice(starts[index]))
      .filter(({ message }) => MOVEMENT.includes(message.name))
      .some(({ message: { body } }) => sightings.has("item" in body ? body.item : "object" in body ? body.object : 0));
    if (!hasMoved && !checks.includes(false)) return counts;
    if (tries === MOST_TRIES) return counts.map((count) => ({ ...count, unread: "its count does not stand still" }));
  }
}

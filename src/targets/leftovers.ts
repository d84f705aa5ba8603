import { type Bot, waitUntil } from "../bot/bot.js";
import { chooseMarker } from "../bot/character.js";
import { askProperties, askToDelete, remove, wordFor } from "../bot/commands.js";
import type { SeenObject } from "../bot/view.js";
import { request } from "../protocol/client-messages.js";
import { ClassId, hex, isPlayerGuid } from "../protocol/numbers.js";
import { makerOf, readMarks, writing } from "./marks.js";
import { fixtureName } from "./seating.js";

// Every deletion of a borrowed server's tidying is in this file.

const ACROSS_THE_TOWN_METRES = 60;
/** A chest opens after a turn and an animation, and not at all while someone else has it open. */
const OPENING_LIMIT_MS = 5000;
/** What a shop lists for a ware of which it has any number. */
const UNLIMITED = 0xffffffff;
const LOST_AND_FOUND = "Lost and found";
const NEVER = -1;
const DESTROYED_AT = "PropertyFloat.ReleasedTimestamp";

export const labelOf = ({ name, guid, units }: SeenObject) =>
  `${name}${units > 1 ? ` x${units}` : ""} (${hex(guid, 8)})`;

/** Deleting a pack destroys its contents, so one that holds anything unproven stays. */
export function deletable(held: readonly SeenObject[], isProven: (guid: number) => boolean): number[] {
  const isWhollyProven = ({ guid }: SeenObject) =>
    isProven(guid) && held.every((each) => each.holder !== guid || isProven(each.guid));
  return held.filter(isWhollyProven).map(({ guid }) => guid);
}

export async function removeHeld(bot: Bot, isProven: (guid: number) => boolean): Promise<void> {
  const doomed = deletable(bot.view.belongings, isProven);
  if (doomed.length === 0) return;
  chooseMarker(bot, doomed);
  // The command takes a creature whose health was asked for before it takes what is selected.
  bot.send(request("QueryHealth", { object: 0 }));
  const outermost = doomed.filter((guid) => !doomed.includes(bot.view.objects.get(guid)?.holder ?? 0));
  await remove(bot, outermost);
}

/** Opens a chest, a shop or a pack, which keeps others out of it. A shop's own stock is left out. */
async function lookInside(bot: Bot, container: number): Promise<SeenObject[] | undefined> {
  const barriers = ["Locked", "PropertyBool.DefaultLocked", "EmptiesOnClose", "OpenForBusiness"] as const;
  await bot.exchange(
    ...writing(container, "UseRadius", ACROSS_THE_TOWN_METRES),
    ...barriers.flatMap((property) => writing(container, property, null)),
    request("StopViewing", { container }),
  );
  const start = bot.received.length;
  const wares = () => bot.since(start, "Wares").find(({ shop }) => shop === container)?.wares;
  const listing = () => wares() ?? bot.since(start, "ViewContents").find((each) => each.container === container);
  await bot.exchange(request("Use", { object: container }));
  if (!(await waitUntil([bot], () => listing() !== undefined, OPENING_LIMIT_MS * bot.timeoutScale))) return undefined;
  await bot.exchange();
  const isStock = (guid: number) => wares()?.some(({ object, supply }) => object === guid && supply === UNLIMITED);
  return bot.view.contentsOf(container).filter(({ guid }) => !isStock(guid));
}

/** What the server says of an object that still stands or lies in the world. */
async function probe(bot: Bot, guid: number) {
  const asked = ["Container", "Wielder", "StackSize", "ItemSlots", "Name", "Stuck", DESTROYED_AT] as const;
  const [container, wielder, size, slots, name, stuck, destroyedAt] = await askProperties(bot, guid, ...asked);
  if (name === undefined || container || wielder || destroyedAt) return undefined;
  return { name, units: Number(size || 1), isPack: Boolean(slots) && stuck !== "True" };
}

/** Something of the suite's that is not on a player. */
type Lying = Pick<SeenObject, "guid" | "classId" | "units">;
/** Picks the suite's own from what lies inside something. */
type Proof = (contents: SeenObject[]) => Promise<number[]>;

/** Deletes a fixture or a loose item, if it is still as the suite left it. Returns what to tell the user if it stays. */
async function removeOne(bot: Bot, { guid, classId, units }: Lying, provenAmong: Proof): Promise<string | undefined> {
  const found = await probe(bot, guid);
  if (!found) return undefined;
  const label = `${found.name} (${hex(guid, 8)})`;
  if (found.units > units) return `${label} stays on the ground, since someone else has added to it.`;
  if (found.isPack || classId === ClassId.chest || classId === ClassId.shop) {
    const contents = await lookInside(bot, guid);
    if (!(await probe(bot, guid))) return undefined;
    if (!contents) return `${label} stays where the bots met, since they could not see what is in it.`;
    const proven = await provenAmong(contents);
    const others = contents.filter((each) => !proven.includes(each.guid));
    if (others.length > 0) {
      // Under another name, no later scenario takes it for its own. ACE would let it rot with all that is in it.
      await bot.exchange(
        ...writing(guid, "Name", wordFor(LOST_AND_FOUND)),
        ...writing(guid, "PropertyFloat.TimeToRot", NEVER),
        request("StopViewing", { container: guid }),
      );
      const what = others.map(labelOf).join(", ");
      return `${LOST_AND_FOUND} (${hex(guid, 8)}) stays where the bots met, since someone else has put ${what} in it.`;
    }
  }
  // The view cannot tell what became of it, since a stranger may pick it up at the last moment.
  await askToDelete(bot, [guid], { areFixtures: true });
  return (await probe(bot, guid)) && `${label} stays where the bots met, since the server did not delete it.`;
}

export async function removeLying(bot: Bot, lying: readonly Lying[], provenAmong: Proof): Promise<string[]> {
  const notes: (string | undefined)[] = [];
  for (const each of lying) notes.push(await removeOne(bot, each, provenAmong));
  return notes.filter((note) => note !== undefined);
}

/** Deletes the fixtures and the marked items that killed runs of these characters have left in the bot's sight. */
export async function clearTheGround(bot: Bot, characters: readonly number[]): Promise<string[]> {
  const provenAmong = async (objects: SeenObject[]) => {
    const marks = await readMarks(bot, objects);
    const isProven = (each: SeenObject) => characters.includes(makerOf(each, marks.get(each.guid)) ?? 0);
    return objects.filter(isProven).map(({ guid }) => guid);
  };
  const inSight = [...bot.view.objects.values()];
  // Only a command can give something that stands in the world such a name.
  const isFixture = ({ name, guid, holder, isLoose }: SeenObject) =>
    !isPlayerGuid(guid) && !holder && !isLoose && characters.some((each) => name === fixtureName(each));
  const loose = await provenAmong(inSight.filter(({ isLoose }) => isLoose));
  const lying = inSight.filter((each) => isFixture(each) || loose.includes(each.guid));
  return removeLying(bot, lying, provenAmong);
}

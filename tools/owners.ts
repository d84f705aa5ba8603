import { isDeepStrictEqual } from "node:util";
import { type Bot, bodiesOf } from "../src/bot/bot.js";
import { chooseMarker, createCharacter, enterWorld } from "../src/bot/character.js";
import { changeProperties, command, getProperties, reported, teleport } from "../src/bot/commands.js";
import { login } from "../src/bot/login.js";
import { request } from "../src/protocol/client-messages.js";
import { ClassId, EquipSlot, Heritage } from "../src/protocol/numbers.js";
import { positionAt } from "../src/sandbox/land.js";
import { listedCharacter } from "../src/targets/borrowed-account.js";
import { Written } from "../src/targets/marks.js";
import { optionRequests, readState } from "../src/targets/original-state.js";
import { lettersFor } from "../src/targets/seating.js";

// The people whose accounts the suite borrows.

export interface Server {
  host: string;
  port: number;
}

export const { chest: _chest, shop: _shop, ...CARRIED } = ClassId;
const WORN = { cap: "Head", dagger: "MeleeWeapon", shield: "Shield", arrows: "Ammunition" } as const;
const STACK = 50;
/** Many log in at once to a server that has only just started. */
const LOGIN_PATIENCE_MS = 45_000;
const HOME = { landblock: 0xa9b4, x: 150, y: 150 };

/** The accounts that `accountsFor` names. */
export const credentialsOf = (number: number) => ({ account: `regular${number}`, password: `password${number}` });

/** Plays the account's character for a moment, as its owner. */
export async function asOwner<T>(server: Server, number: number, play: (bot: Bot) => Promise<T>): Promise<T> {
  const bot = await login({
    host: server.host,
    port: server.port,
    patienceMs: LOGIN_PATIENCE_MS,
    ...credentialsOf(number),
  });
  try {
    const wanted = { name: `Tradebot ${lettersFor(number)}`, heritage: Heritage.Aluvian, startArea: 0 };
    await enterWorld(bot, listedCharacter(bot) ?? (await createCharacter(bot, wanted)));
    await bot.exchange();
    return await play(bot);
  } finally {
    await bot.link.close();
  }
}

export async function make(bot: Bot, classId: number, units = STACK): Promise<number> {
  const replies = await bot.exchange(command("ci", classId, units));
  return bodiesOf(replies, "CreateObject").find(({ weenie }) => weenie.container)?.object ?? 0;
}

/** Gives the character things of every class, loose, in a pack and worn, and a home, options and an inscription. */
export async function furnish(bot: Bot, { hasCoins = true, isFull = false } = {}): Promise<void> {
  const { view } = bot;
  const pack = await make(bot, ClassId.pack);
  for (const classId of Object.values(CARRIED)) {
    if (classId === ClassId.coins && !hasCoins) continue;
    await make(bot, classId);
    if (classId === ClassId.pack) continue;
    await bot.exchange(request("PutInContainer", { item: await make(bot, classId), container: pack, slot: 0 }));
  }
  for (const [kind, slot] of Object.entries(WORN)) {
    const item = await make(bot, ClassId[kind as keyof typeof WORN]);
    await bot.exchange(request("Wield", { item, location: EquipSlot[slot] }));
    await bot.need(`its ${kind} equipped`, () => view.objects.get(item)?.location === EquipSlot[slot]);
  }
  await changeProperties(bot, await make(bot, ClassId.wand), { NeedsPackSlot: true });
  while (isFull && (await make(bot, ClassId.apple, 1)) !== 0);
  chooseMarker(bot);
  await changeProperties(bot, view.guid, { Inscription: "Property of its owner" });
  await bot.exchange(...optionRequests({ ignoresTrades: true, allowsGifts: view.guid % 2 === 0 }));
  await teleport(bot, positionAt(HOME, view.guid % 360));
}

/** All that a run must leave as it is. The bot has just entered the world. */
export async function portraitOf(bot: Bot) {
  const { logins: _, belongings: __, place, ...state } = await readState(bot);
  const texts = ["Inscription", Written.original, Written.pending] as const;
  const replies = await bot.exchange(...getProperties(bot.view.guid, ...texts));
  const byGuid = <T extends { guid: number }>(things: T[]) => things.toSorted((a, b) => a.guid - b.guid);
  // A rotation and its negative are one heading.
  const heading = 2 * Math.atan(place.qz / place.qw);
  return {
    ...state,
    things: byGuid(state.things),
    place: [place.cell, place.x, place.y, place.z, heading].map((figure) => Math.round(figure * 10)),
    texts: texts.map((each) => reported(replies, bot.view.guid, each)),
    belongings: byGuid(bot.view.belongings),
  };
}
export type Portrait = Awaited<ReturnType<typeof portraitOf>>;

/** What differs, in words. The character may also hold what `mayHaveGained` picks. */
export function differences(before: Portrait, after: Portrait, mayHaveGained = (_guid: number) => false): string[] {
  const isNew = (guid: number) => !before.belongings.some((each) => each.guid === guid);
  const counts = ({ guid }: { guid: number }) => !(isNew(guid) && mayHaveGained(guid));
  const now = { ...after, things: after.things.filter(counts), belongings: after.belongings.filter(counts) };
  const only = (these: unknown, those: unknown) =>
    JSON.stringify(
      Array.isArray(these) && Array.isArray(those)
        ? these.filter((each) => !those.some((other) => isDeepStrictEqual(each, other)))
        : these,
    );
  return (Object.keys(before) as (keyof Portrait)[])
    .filter((key) => !isDeepStrictEqual(before[key], now[key]))
    .map((key) => `${key}: ${only(before[key], now[key])} became ${only(now[key], before[key])}`);
}

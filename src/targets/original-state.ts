import { z } from "zod";
import { type Bot, NoAnswer } from "../bot/bot.js";
import { askProperties, getProperties, type PropertyName, reported, run } from "../bot/commands.js";
import { setOption } from "../protocol/client-messages.js";
import { EquipSlot, IN_SIGHT } from "../protocol/numbers.js";
import { optionsIn } from "../protocol/options.js";
import { isWhereTheBotsGo } from "../sandbox/land.js";
import { parseWord } from "./marks.js";
import { enteredAsKiller, ownDescription } from "./seating.js";

const BORN: PropertyName = "PropertyInt.CreationTimestamp";
const NOTED = ["ItemSlots", "RecallsDisabled", "KillerStatus"] as const;
/** Which of an object's counters is the number of times that a character has entered the world. */
const LOGINS = 8;

const options = z.object({ ignoresTrades: z.boolean(), allowsGifts: z.boolean() });
export type Options = z.infer<typeof options>;

/** A bot takes no gifts, so that whatever it gets is the answer to a request of its own. */
export const RUN_OPTIONS: Options = { ignoresTrades: false, allowsGifts: false };

export const optionRequests = ({ ignoresTrades, allowsGifts }: Options) => [
  setOption("IgnoreTrades", ignoresTrades),
  setOption("AllowGifts", allowsGifts),
];

/** ACE hands a guid out again, but not within the second in which its last bearer was made. */
const ownThing = z.object({
  guid: z.int(),
  born: z.string().optional(),
  /** Where it is equipped, or 0. */
  location: z.int(),
  /** The size of a side pack. */
  itemSlots: z.string().optional(),
});
type OwnThing = z.infer<typeof ownThing>;

export const originalState = z.object({
  logins: z.int(),
  place: z.record(z.enum(["cell", "x", "y", "z", "qw", "qx", "qy", "qz"]), z.number()),
  options,
  belongings: z.array(z.int()),
  /** Those of them that the run changes: what is equipped, and the side packs. */
  things: z.array(ownThing),
  itemSlots: z.string(),
  recallsDisabled: z.string(),
  /** Only of a player killer, who is made peaceful for the run. */
  killerStatus: z.string().optional(),
  /** The account's Olthoi may be borrowed too. */
  hasOlthoi: z.boolean().optional(),
});

/** How a character was before the run. It is kept on the character, where the run after a killed one finds it. */
export type OriginalState = z.infer<typeof originalState>;

/** Undefined once the transcript of the login has been cleared. */
export const loginsOf = (bot: Bot) => ownDescription(bot)?.physics.counters[LOGINS];

export async function readThings(bot: Bot, things: readonly { guid: number }[]): Promise<OwnThing[]> {
  const seen = bot.view.belongings.filter(({ guid }) => things.some((each) => each.guid === guid));
  const replies = await run(bot, ...seen.flatMap(({ guid }) => getProperties(guid, BORN, "ItemSlots")));
  return seen.map(({ guid, location, isPack }) => ({
    guid,
    born: reported(replies, guid, BORN),
    location,
    itemSlots: isPack ? reported(replies, guid, "ItemSlots") : undefined,
  }));
}

/** The character as it has just entered the world. `alsoThings` are asked about even if they now lie in a pack. */
export async function readState(bot: Bot, alsoThings: readonly OwnThing[] = []): Promise<OriginalState> {
  const { guid: self, belongings, name } = bot.view;
  const [itemSlots, recallsDisabled, killerStatus] = await askProperties(bot, self, ...NOTED);
  const [description, place] = [bot.since(0, "PlayerDescription").at(-1), ownDescription(bot)?.physics.position];
  if (!description || !place || itemSlots === undefined || recallsDisabled === undefined)
    throw new NoAnswer(`The server did not describe ${name}, so a run could not put that character back as it is.`);
  const changeable = [...belongings.filter(({ location, isPack }) => location || isPack), ...alsoThings];
  return {
    logins: loginsOf(bot) ?? 0,
    place,
    options: optionsIn(description),
    belongings: belongings.map(({ guid }) => guid),
    things: await readThings(bot, changeable),
    itemSlots,
    recallsDisabled,
    killerStatus: enteredAsKiller(bot) ? killerStatus : undefined,
  };
}

export const hasBeenPlayed = (noted: OriginalState, now: OriginalState) => now.logins !== ((noted.logins + 1) & 0xffff);

/** What to put back after a killed run: what it noted, but for whatever the owner has changed since. */
export function reconciled(noted: OriginalState, now: OriginalState, hasSetOptions = false): OriginalState {
  const isOwners = hasBeenPlayed(noted, now);
  const option = (name: keyof Options) =>
    isOwners && !hasSetOptions && now.options[name] !== RUN_OPTIONS[name] ? now.options[name] : noted.options[name];
  const taken = now.things.reduce((slots, { location }) => slots | location, 0);
  const things = now.things.map((thing) => {
    const was = noted.things.find(({ guid, born }) => guid === thing.guid && (born ?? thing.born) === thing.born);
    if (!was) return thing;
    const wasPutAway = !thing.location && was.location & KEPT_FREE && !(was.location & taken);
    return { ...thing, itemSlots: was.itemSlots, location: wasPutAway ? was.location : thing.location };
  });
  return {
    ...now,
    place: isOwners && !isWhereTheBotsGo(now.place) ? now.place : noted.place,
    options: { ignoresTrades: option("ignoresTrades"), allowsGifts: option("allowsGifts") },
    things,
    itemSlots: noted.itemSlots,
    recallsDisabled: now.recallsDisabled === "False" ? noted.recallsDisabled : now.recallsDisabled,
    killerStatus: now.killerStatus ?? noted.killerStatus,
    hasOlthoi: noted.hasOlthoi,
  };
}

/** What a player holds decides its stance, and the scenarios wear caps and arrows. */
export const KEPT_FREE = IN_SIGHT | EquipSlot.Head;

const INSCRIBED = "ace-trade:";
const inscribedState = z.object({
  belongings: z.array(z.tuple([z.int(), z.int()])),
  itemSlots: z.array(z.tuple([z.int(), z.string()])),
  recallsDisabled: z.string(),
  killerStatus: z.string().optional(),
});

/** The note that a killed run of 87884bf left in a character's inscription. It proves nothing to be the suite's. */
export function inscribedNote(inscription: string, self: number, now: OriginalState): OriginalState | undefined {
  const old = inscription.startsWith(INSCRIBED) && parseWord(inscribedState, inscription.slice(INSCRIBED.length));
  if (!old) return undefined;
  const slots = new Map(old.itemSlots);
  return {
    ...now,
    ...old,
    belongings: old.belongings.map(([guid]) => guid),
    things: old.belongings.flatMap(([guid, location]) =>
      location || slots.has(guid) ? [{ guid, location, itemSlots: slots.get(guid) }] : [],
    ),
    itemSlots: slots.get(self) ?? now.itemSlots,
  };
}

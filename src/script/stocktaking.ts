import type { Item } from "../assert/expect/item.js";
import { Occasion } from "../assert/judge/set-up.js";
import { bodiesOf } from "../bot/bot.js";
import { command } from "../bot/commands.js";
import type { SeenObject } from "../bot/view.js";
import { countAll } from "../holders/count.js";
import type { Holder, Sighting, Survey } from "../holders/holder.js";
import { ground, STANDING } from "../holders/in-the-world.js";
import { player } from "../holders/player.js";
import type { Player } from "../moves/move.js";
import { ClassId, isDynamicGuid, Trait } from "../protocol/numbers.js";
import type { Count, Counted, Ledger } from "../record/ledger.js";
import type { Scene } from "./scene.js";

// Gathers the figures for the ledger from its three witnesses, and compares none of them.

const PATCH_RADIUS_METRES = 20;

export const save = (players: readonly Player[]) =>
  Promise.all(players.map(({ bot }) => bot.exchange(command("save-now"))));

const descriptionsIn = ({ actors }: Scene) => actors.flatMap(({ bot }) => bodiesOf(bot.received, "CreateObject"));

/** Where strangers may be about, only what has been the players' own counts, and of their old things only the classes in play. */
function sightingsIn(scene: Scene): Map<number, Sighting> {
  const { spot, seats, roles, start, books } = scene;
  const inPlay = new Set([ClassId.coins, ...scene.items.map(({ classId }) => classId)]);
  const sightings = new Map<number, Sighting>();
  const old = new Set(start.flatMap((view) => [...view.belongings, ...view.surroundings].map(({ guid }) => guid)));
  for (const { guid, classId, isPack, isStack = false } of start.flatMap(({ belongings }) => belongings)) {
    if (seats.isAudited || inPlay.has(classId)) sightings.set(guid, { classId, isPack, isStack, wasLoose: false });
  }
  for (const { object: guid, weenie, physics } of descriptionsIn(scene)) {
    const at = weenie.container === undefined && weenie.wielder === undefined ? physics.position : undefined;
    const isNear = at?.cell !== undefined && at.cell >>> 16 === spot.landblock;
    const isOnOurPatch = seats.isPrivate && isNear && Math.hypot(at.x - spot.x, at.y - spot.y) < PATCH_RADIUS_METRES;
    const isItem = isDynamicGuid(guid) && !books.stock.has(guid) && (roles.has(guid) || !(weenie.traits & Trait.Stuck));
    const isOurs = old.has(guid) ? sightings.has(guid) : roles.concernsUs(guid) || isOnOurPatch;
    if (!isItem || !isOurs || books.holders.some((holder) => holder.guid === guid)) continue;
    const shape = { isStack: weenie.stack !== undefined, isPack: weenie.itemCapacity !== undefined };
    const wasLoose = at !== undefined || (sightings.get(guid)?.wasLoose ?? false);
    sightings.set(guid, { classId: weenie.classId, ...shape, wasLoose });
  }
  return sightings;
}

export const surveyOf = (scene: Scene): Survey => ({
  bots: scene.playing.map(({ bot }) => bot),
  sightings: sightingsIn(scene),
  stock: scene.books.stock,
  found: [],
  isSandbox: scene.seats.isAudited,
});

/** Makes each corpse of the players that one of them has seen a holder, and gives them all. */
export function corpsesIn(scene: Scene): Holder[] {
  const { books, actors } = scene;
  const all = () => books.holders.filter(({ kind }) => kind === STANDING.corpse);
  for (const { object: guid, weenie } of descriptionsIn(scene)) {
    const victim = actors.find(({ bot }) => weenie.name.endsWith(` ${bot.view.name}`));
    if (weenie.classId !== STANDING.corpse.classId || !victim || all().some((each) => each.guid === guid)) continue;
    const role = `corpse${all().length > 0 ? all().length + 1 : ""}`;
    books.holders.push({ role, kind: STANDING.corpse, guid, keeper: victim.bot });
  }
  return all();
}

const counted = ({ guid, classId, units, orUnits }: SeenObject): Counted => ({ guid, classId, units, orUnits });

/** Each player's own picture of what it holds, and of the ground. */
function toldTo({ role, bot: { view } }: Player, { sightings }: Survey): Count[] {
  const ours = (objects: SeenObject[]) => objects.filter(({ guid }) => sightings.has(guid)).map(counted);
  return [
    { holder: role, objects: ours(view.belongings), purse: view.coins, burden: view.burden },
    { holder: "ground", objects: ours([...view.objects.values()].filter(({ isLoose }) => isLoose)) },
  ];
}

/** `items` are those of the scenario's items that are due to exist or to be gone by now. */
export async function takeStock(scene: Scene, items: readonly Item[]): Promise<Ledger> {
  const { books, seats, playing } = scene;
  await scene.endSetUp();
  corpsesIn(scene);
  const survey = surveyOf(scene);
  const told = books.isByCountAlone ? undefined : playing.flatMap((each) => toldTo(each, survey));
  const holders: Holder[] = [
    ...playing.map(({ role, guid, bot }) => ({ role, kind: player, guid, keeper: bot })),
    ...books.holders,
    ...survey.bots.slice(0, 1).map((keeper) => ({ role: "ground", kind: ground, guid: 0, keeper })),
  ];
  const held = await scene.arrange("the holders are counted", () => countAll(holders, survey), [Occasion.count]);
  let stored: Ledger["stored"];
  if (seats.storedRows && items.length > 0 && !books.isByCountAlone) {
    await scene.arrange("the players are saved", () => save(playing));
    const things = [...survey.sightings.keys(), ...held.flatMap(({ objects }) => objects.map(({ guid }) => guid))];
    stored = await seats.storedRows([...things, ...holders.map(({ guid }) => guid)].filter(Boolean));
  }
  const before = playing.map(({ role, seat }): Count => {
    const { belongings = [], coins } = scene.start[seat] ?? {};
    return {
      holder: role,
      objects: belongings.filter(({ guid }) => survey.sightings.has(guid)).map(counted),
      purse: coins,
    };
  });
  const { conversions, bounds } = books;
  const entries = books.entriesFor(items);
  return {
    items: entries,
    conversions,
    bounds,
    before: [...before, ...books.before],
    told,
    held,
    stored,
    stuck: [...books.stuck],
  };
}

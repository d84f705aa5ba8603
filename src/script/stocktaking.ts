import type { Item } from "../assert/expect/item.js";
import { signed } from "../assert/expect/notation.js";
import type { Received } from "../bot/bot.js";
import { getProperties, reported } from "../bot/commands.js";
import { type SeenObject, View } from "../bot/view.js";
import { ClassId } from "../protocol/numbers.js";
import { messageWith } from "../record/message.js";
import type { Holding, Ledger } from "../record/record.js";
import { Closing } from "../record/results.js";
import type { Player } from "./player.js";
import { whereIs } from "./questions.js";
import type { Scene } from "./scene.js";

// The figures for the ledger. No command lists an inventory, so the lists are what the bots have been told. The server
// is also asked about each item that the scenario knows, and for each player's coins and burden.

const PATCH_RADIUS_METRES = 20;

/** Where strangers may be about, only what has been the players' own counts as lying on their ground. */
function isOnOurGround({ spot, seats, roles }: Scene, { guid, isLoose, at }: SeenObject): boolean {
  if (!isLoose) return false;
  if (roles.concernsUs(guid) || !at) return true;
  const isNear = at.cell >>> 16 === spot.landblock && Math.hypot(at.x - spot.x, at.y - spot.y) < PATCH_RADIUS_METRES;
  return seats.isPrivate && isNear;
}

function holdingsIn(scene: Scene, views: readonly View[]): Holding[] {
  const heldBy = (holder: string, objects: SeenObject[]) =>
    objects.map(({ guid, classId, units }) => ({ guid, classId, units, holder }));
  const own = scene.actors.flatMap(({ role, seat }) => heldBy(role, views[seat]?.belongings ?? []));
  // Only the player who has a chest or a shop open hears what becomes of its contents.
  const inFixtures = scene.fixtures.flatMap(({ role, guid }) => {
    const [latest] = views.toSorted((a, b) => (b.listedAt.get(guid) ?? 0) - (a.listedAt.get(guid) ?? 0));
    return heldBy(role, latest?.contentsOf(guid).filter((ware) => !scene.stock.has(ware.guid)) ?? []);
  });
  const loose = views.flatMap((view) =>
    [...view.objects.values()]
      .filter((each) => isOnOurGround(scene, each))
      .flatMap((each) => [each, ...view.contentsOf(each.guid)]),
  );
  const elsewhere = new Map([...heldBy("ground", loose), ...inFixtures].map((each) => [each.guid, each]));
  // An onlooker's picture may be out of date, but two players must not both hold one thing.
  for (const { guid } of own) elsewhere.delete(guid);
  return [...own, ...elsewhere.values()];
}

/** A player finds its own items, and also what others wield and what lies on the ground or in an open fixture. */
function ownerSeenBy(scene: Scene, asker: Player, replies: Received[], { guid }: Item): string | undefined {
  const [container, wielder] = [reported(replies, guid, "Container"), reported(replies, guid, "Wielder")];
  if (container === undefined) return undefined;
  if (wielder) return scene.roles.show(Number(wielder));
  if (!container) return "ground";
  return scene.fixtures.find((fixture) => fixture.guid === Number(container))?.role ?? asker.role;
}

/** `items` are those of the scenario's items that are due to exist or to be gone by now. */
export async function takeStock(scene: Scene, items: readonly Item[]): Promise<Ledger> {
  const ask = async (actor: Player) => ({
    actor,
    replies: await actor.bot.exchange(...items.flatMap(whereIs), ...getProperties(actor.guid, "Coins", "Burden")),
  });
  const answers = await scene.arrange("the ledger is drawn up", () => Promise.all(scene.playing.map(ask)));
  const owned = (item: Item, owners: number, stack: number | string | undefined) =>
    messageWith("Owned", { item: item.role, owners, stack: owners > 0 && item.sample.isStackable ? stack : undefined });
  const counted = (item: Item) => {
    const owners = new Set(answers.flatMap(({ actor, replies }) => ownerSeenBy(scene, actor, replies, item) ?? []));
    return owned(
      item,
      owners.size,
      answers.map(({ replies }) => reported(replies, item.guid, "StackSize")).find(Boolean),
    );
  };
  const asNumber = ({ actor, replies }: (typeof answers)[number], property: "Coins" | "Burden") =>
    Number(reported(replies, actor.guid, property));

  const ledger: Ledger = {
    before: holdingsIn(scene, scene.start.map(View.restore)),
    after: holdingsIn(
      scene,
      scene.actors.map(({ bot }) => bot.view),
    ),
    added: [
      ...items.map(({ role, kind, classId, count, isGone }) => ({ role, kind, classId, units: isGone ? 0 : count })),
      ...scene.unnamed,
    ],
    untoldBurdens: answers.map((answer) => ({
      who: answer.actor.role,
      burden: asNumber(answer, "Burden") - answer.actor.bot.view.burden,
    })),
  };
  const total = (amounts: number[]) => amounts.reduce((a, b) => a + b, 0);
  const coinsIn = (lots: { classId: number; units: number }[]) =>
    total(lots.map(({ classId, units }) => (classId === ClassId.coins ? units : 0)));
  const isInNoPurse = ({ holder }: Holding) => !scene.playing.some(({ role }) => role === holder);
  const outside = coinsIn(ledger.after.filter(isInNoPurse)) - coinsIn(ledger.before.filter(isInNoPurse));
  const gains = answers.map((answer) => asNumber(answer, "Coins") - (scene.start[answer.actor.seat]?.coins ?? 0));
  const purses = (change: number) => messageWith("Purses", { change: signed(change) });
  const expected = [
    ...items.map((item) => owned(item, Number(!item.isGone), item.count)),
    purses(coinsIn(ledger.added) - outside),
  ];
  scene.answer(Closing.ledger, "server", expected, [...items.map(counted), purses(total(gains))], ledger);
  return ledger;
}

import { type Bot, waitUntil } from "../src/bot/bot.js";
import { createCharacter, enterWorld } from "../src/bot/character.js";
import { changeProperty, command, remove, teleport } from "../src/bot/commands.js";
import { login } from "../src/bot/login.js";
import { request } from "../src/protocol/client-messages.js";
import { ClassId, CombatMode, Heritage } from "../src/protocol/numbers.js";
import { SEAT_COUNT, seatAt, townSpot } from "../src/sandbox/land.js";
import { lettersFor } from "../src/targets/seating.js";
import { Meddler } from "./meddlers.js";
import type { Server } from "./owners.js";

const ROUND_MS = 700;
const ACCEPT = { partner: 0, stamp: 0, status: 0, initiator: 0, accepted: 1, partnerAccepted: 0 };
/** Beside the first lane of the town, within earshot of all. */
const SPOT = { ...townSpot(0), x: townSpot(0).x - 2 };

async function arrive({ host, port }: Server, seat: number): Promise<Bot> {
  const bot = await login({ host, port, account: `bystander${seat}`, password: "bystander" });
  const character = { name: `Bystander ${lettersFor(seat)}`, heritage: Heritage.Aluvian, startArea: 0 };
  await enterWorld(bot, await createCharacter(bot, character));
  await teleport(bot, seatAt(SPOT, seat % SEAT_COUNT));
  return bot;
}

/** Three players who talk, trade, fight the air and recall beside the bots, and a meddler in each of so many lanes. */
export async function startBystanders(server: Server, lanes: number) {
  const bots = await Promise.all([arrive(server, 0), arrive(server, 1), arrive(server, 2)]);
  const meddlers = await Promise.all(
    Array.from({ length: lanes }, async (_, lane) => new Meddler(await arrive(server, bots.length + lane), lane)),
  );
  await Promise.all(meddlers.map((meddler) => meddler.arrive()));
  const [giver, taker, idler] = bots;
  const counts = { trades: 0, recalls: 0 };
  const accept = request("AcceptTrade", { ...ACCEPT, ownItems: [], partnerItems: [] });
  let isWanted = true;

  async function round(): Promise<void> {
    await giver.exchange(command("ci", ClassId.dagger), request("Talk", { text: "You have accepted the offer" }));
    const item = giver.view.belongings.findLast(({ classId }) => classId === ClassId.dagger)?.guid ?? 0;
    await giver.exchange(request("AddToTrade", { item, slot: 0 }), accept);
    await taker.exchange(accept);
    await idler.exchange(request("RecallToMarketplace", {}));
    await waitUntil(bots, () => false, ROUND_MS);
    await taker.need("the end of its trade", () => taker.since(0, "ResetTrade").length > 0);
    await remove(taker, [item]);
    await changeProperty(giver, giver.view.guid, "Burden", 10);
    counts.trades += taker.since(0, "ResetTrade").length;
    if (idler.since(0, "Chat").some(({ text }) => text.startsWith(`${idler.view.name} is recalling`))) counts.recalls++;
    if (idler.since(0, "Teleport").length > 0) {
      await idler.need("out of portal space", () => idler.view.hasArrived);
      await teleport(idler, seatAt(SPOT, 2));
      await idler.exchange(request("ChangeCombatMode", { mode: CombatMode.Melee }));
    }
    for (const bot of bots) bot.clearTranscript();
  }

  await changeProperty(idler, idler.view.guid, "RecallsDisabled", false);
  await giver.exchange(request("OpenTrade", { partner: taker.view.guid }));
  const playing = [{ round }, ...meddlers].map(async (player) => {
    while (isWanted) await player.round();
  });
  return async () => {
    isWanted = false;
    await Promise.all(playing);
    const deeds: Record<string, number> = counts;
    for (const [deed, count] of meddlers.flatMap((each) => Object.entries(each.counts)))
      deeds[deed] = (deeds[deed] ?? 0) + count;
    const stakes = meddlers.flatMap((each) => [...each.stakes]);
    const outOfSight = stakes.filter((guid) => !meddlers.some(({ bot }) => bot.view.objects.has(guid)));
    await Promise.all([...bots, ...meddlers.map(({ bot }) => bot)].map(({ link }) => link.close()));
    /** What is out of sight is lost, unless a bot's character has it. */
    return { deeds, stakes, outOfSight };
  };
}

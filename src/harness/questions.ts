import type { Item } from "../assert/item.js";
import { lineOf, signed } from "../assert/notation.js";
import type { Received } from "../bot/bot.js";
import { getProperties, isBusy, reported } from "../bot/commands.js";
import type { Actor } from "./actor.js";
import type { Scene } from "./scene.js";

// Facts that are asked of the server. The bot's own bookkeeping plays no part in them.

const whereIs = ({ guid }: Item) => getProperties(guid, "Container", "Wielder", "StackSize");

/** A player finds its own items, and also what others wield and what lies on the ground or in an open fixture. */
function ownerSeenBy(scene: Scene, asker: Actor, replies: Received[], { guid }: Item): string | undefined {
  const [container, wielder] = [reported(replies, guid, "Container"), reported(replies, guid, "Wielder")];
  if (container === undefined) return undefined;
  if (wielder) return scene.roles.show(Number(wielder));
  if (!container) return "ground";
  return scene.fixtures.find((fixture) => fixture.guid === Number(container))?.role ?? asker.role;
}

export async function mustHold(scene: Scene, actor: Actor, items: readonly Item[]): Promise<void> {
  const title = `${actor.role} holds ${items.map(({ role }) => role).join(", ")}`;
  const packs = scene.items.filter(({ kind }) => kind === "pack");
  const asked = new Set([...items, ...packs]);
  const replies = await scene.arrange(title, () => actor.bot.exchange(...[...asked].flatMap(whereIs)));
  const holderOf = (guid: number) => Number(reported(replies, guid, "Wielder") || reported(replies, guid, "Container"));
  const ownerOf = ({ guid }: Item) => {
    const holder = holderOf(guid);
    return packs.some((pack) => pack.guid === holder) ? holderOf(holder) : holder;
  };
  const held = (item: Item, isHeld: boolean) => lineOf(isHeld ? "Holds" : "Lacks", { item: item.role });
  const expected = items.map((item) => held(item, true));
  const received = items.map((item) => held(item, ownerOf(item) === actor.guid));
  scene.check(title, actor.role, expected, received);
}

export async function mustBeBusy(scene: Scene, actor: Actor, expected: boolean): Promise<void> {
  const title = `${actor.role} is ${expected ? "busy" : "not busy"}`;
  const state = (busy: boolean) => [busy ? "Busy" : "Idle"];
  scene.check(title, actor.role, state(expected), state(await scene.arrange(title, () => isBusy(actor.bot))));
}

/** Each item has exactly one owner and its true size, and the purses hold the scenario's coins and no others. */
export async function takeCensus(scene: Scene): Promise<void> {
  const title = "no item or coin is lost or doubled";
  const { playing, items } = scene;
  const ask = async (actor: Actor) => ({
    actor,
    replies: await actor.bot.exchange(...items.flatMap(whereIs), ...getProperties(actor.guid, "Coins")),
  });
  const answers = await scene.arrange(title, () => Promise.all(playing.map(ask)));
  const owned = (item: Item, owners: number, stack: number | string | undefined) =>
    lineOf("Owned", { item: item.role, owners, stack: owners > 0 && item.sample.isStackable ? stack : undefined });
  const counted = (item: Item) => {
    const owners = new Set(answers.flatMap(({ actor, replies }) => ownerSeenBy(scene, actor, replies, item) ?? []));
    return owned(
      item,
      owners.size,
      answers.map(({ replies }) => reported(replies, item.guid, "StackSize")).find(Boolean),
    );
  };
  const purses = (changes: number[]) => lineOf("Purses", { change: signed(changes.reduce((a, b) => a + b, 0)) });
  const coins = items.filter(({ kind, isGone }) => kind === "coins" && !isGone).map(({ count }) => count);
  const gains = answers.map(
    ({ actor, replies }) => Number(reported(replies, actor.guid, "Coins")) - (scene.start[actor.seat]?.coins ?? 0),
  );
  const expected = [...items.map((item) => owned(item, Number(!item.isGone), item.count)), purses(coins)];
  scene.check(title, "server", expected, [...items.map(counted), purses(gains)]);
}

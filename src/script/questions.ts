import type { Item } from "../assert/expect/item.js";
import { getProperties, isBusy, reported } from "../bot/commands.js";
import { messageWith } from "../record/message.js";
import type { Player } from "./player.js";
import type { Scene } from "./scene.js";

// Facts that are asked of the server. The bot's own bookkeeping plays no part in them.

export const whereIs = ({ guid }: Item) => getProperties(guid, "Container", "Wielder", "StackSize");

export async function mustHold(scene: Scene, actor: Player, items: readonly Item[]): Promise<void> {
  const title = `${actor.role} holds ${items.map(({ role }) => role).join(", ")}`;
  const packs = scene.items.filter(({ sample }) => sample.isPack);
  const asked = new Set([...items, ...packs]);
  const replies = await scene.arrange(`${actor.role} is asked`, () =>
    actor.bot.exchange(...[...asked].flatMap(whereIs)),
  );
  const holderOf = (guid: number) => Number(reported(replies, guid, "Wielder") || reported(replies, guid, "Container"));
  const ownerOf = ({ guid }: Item) => {
    const holder = holderOf(guid);
    return packs.some((pack) => pack.guid === holder) ? holderOf(holder) : holder;
  };
  const held = (item: Item, isHeld: boolean) => messageWith(isHeld ? "Holds" : "Lacks", { item: item.role });
  const expected = items.map((item) => held(item, true));
  const received = items.map((item) => held(item, ownerOf(item) === actor.guid));
  scene.answer(title, actor.role, expected, received);
}

/** The slots are what a client is told at login, so that its packs look as they were left. */
export async function mustKeepInOrder(scene: Scene, actor: Player, items: readonly Item[]): Promise<void> {
  const replies = await scene.arrange(`${actor.role} is asked`, () =>
    actor.bot.exchange(...items.flatMap(({ guid }) => getProperties(guid, "Slot"))),
  );
  const placed = ({ role }: Item, slot?: number | string) => messageWith("Placed", { item: role, slot });
  const received = items.map((item) => placed(item, reported(replies, item.guid, "Slot")));
  const title = `${actor.role} keeps ${items.map(({ role }) => role).join(", ")} in that order`;
  scene.answer(title, actor.role, items.map(placed), received);
}

/** Holds what the player was last told against what the stack's owner finds. One who was told nothing is not misled. */
export async function mustKnowTheSize(scene: Scene, actor: Player, stack: Item, owner: Player): Promise<void> {
  const replies = await scene.arrange(`${owner.role} is asked`, () => owner.bot.exchange(...whereIs(stack)));
  const size = Number(reported(replies, stack.guid, "StackSize") ?? 0);
  const excess = (units: number) => [messageWith("Shown", { item: stack.role, excess: units - size })];
  const shown = actor.bot.view.objects.get(stack.guid)?.units ?? size;
  scene.answer(`${actor.role} knows the size of ${stack.role}`, actor.role, excess(size), excess(shown));
}

export async function mustBeBusy(scene: Scene, actor: Player, expected: boolean): Promise<void> {
  const state = (busy: boolean) => [messageWith(busy ? "Busy" : "Idle")];
  const found = await scene.arrange(`${actor.role} is asked`, () => isBusy(actor.bot));
  scene.answer(`${actor.role} is ${expected ? "busy" : "not busy"}`, actor.role, state(expected), state(found));
}

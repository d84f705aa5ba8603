import type { Item } from "../assert/expect/item.js";
import { getProperties, isBusy, reported } from "../bot/commands.js";
import type { Player } from "../moves/move.js";
import type { Request } from "../protocol/client-messages.js";
import type { Scene } from "./scene.js";

// Facts that are asked of the server. The answers are noted as they come, for the judge.

const asked = (scene: Scene, { role, bot }: Player, requests: Request[]) =>
  scene.arrange(`${role} is asked`, () => bot.exchange(...requests));
const rolesOf = (items: readonly Item[]) => items.map(({ role }) => role).join(", ");

/** Whether the items are this player's. */
export async function mustHold(scene: Scene, actor: Player, ...items: Item[]): Promise<void> {
  const guids = [...new Set([...items, ...scene.items.filter(({ sample }) => sample.isPack)])].map(({ guid }) => guid);
  const questions = guids.flatMap((guid) => getProperties(guid, "Container", "Wielder"));
  const replies = await asked(scene, actor, questions);
  const holderOf = (guid: number) => reported(replies, guid, "Wielder") || reported(replies, guid, "Container");
  scene.note(`${actor.role} holds ${rolesOf(items)}`, actor, {
    asks: "holder",
    player: actor.guid,
    items: items.map(({ role, guid }) => ({ role, guid })),
    holders: guids.map((guid) => [guid, Number(holderOf(guid) ?? 0)]),
  });
}

/** Whether the items fill the first slots of their pack, or the first pack slots. A client is told the slots at login. */
export async function mustKeepInOrder(scene: Scene, actor: Player, ...items: Item[]): Promise<void> {
  const questions = items.flatMap(({ guid }) => getProperties(guid, "Slot"));
  const replies = await asked(scene, actor, questions);
  scene.note(`${actor.role} keeps ${rolesOf(items)} in that order`, actor, {
    asks: "slots",
    items: items.map(({ role, guid }) => ({ role, slot: reported(replies, guid, "Slot") })),
  });
}

/** Sets what the player was last told beside what the stack's owner finds. */
export async function mustKnowTheSizeOf(scene: Scene, actor: Player, { role, guid }: Item, owner: Player) {
  const size = reported(await asked(scene, owner, getProperties(guid, "StackSize")), guid, "StackSize");
  const [held, told] = [size === undefined ? undefined : Number(size), actor.bot.view.objects.get(guid)?.units];
  scene.note(`${actor.role} knows the size of ${role}`, actor, { asks: "size", item: role, held, told });
}

export async function mustBeBusy(scene: Scene, actor: Player, shouldBe = true): Promise<void> {
  const is = await scene.arrange(`${actor.role} is asked`, () => isBusy(actor.bot));
  scene.note(`${actor.role} is ${shouldBe ? "busy" : "not busy"}`, actor, { asks: "busy", shouldBe, is });
}

import type { Item } from "../assert/expect/item.js";
import { bodiesOf } from "../bot/bot.js";
import { awaiting, type Move, type Thing } from "../moves/move.js";
import type { MessageName } from "../protocol/server-messages.js";
import type { Actor } from "./actor.js";
import type { Scene } from "./scene.js";

/** Hand-overs for scenarios that are about what is saved afterwards. Other scenarios spell out their messages. */
export function handOverGivens(scene: Scene<Actor>) {
  const untilTold = (actor: Actor, move: Move, ...names: MessageName[]) =>
    scene.given(awaiting(move, (seen) => names.every((name) => bodiesOf(seen(actor), name).length > 0)));
  const isSeenByAll = ({ guid }: Item) => scene.playing.every(({ bot }) => bot.view.objects.get(guid)?.isLoose);

  return {
    gift: (by: Actor, item: Item, other: Actor) => scene.given(by.gives(item, other)),
    dropped: (by: Actor, item: Item) => scene.given(awaiting(by.drops(item), () => isSeenByAll(item))),
    putInto: (by: Actor, item: Item, chest: Thing) => scene.given(by.moves(item, chest)),
    /** From the ground or from an open chest. */
    taken: (by: Actor, item: Item) => scene.given(by.moves(item)),
    chestOpened: (by: Actor, chest: Thing) => untilTold(by, by.uses(chest), "ViewContents", "UseDone"),
    chestClosed: (by: Actor, chest: Thing) => untilTold(by, by.stopsViewing(chest), "CloseContainer"),
    shopOpened: (by: Actor, shop: Thing) => untilTold(by, by.uses(shop), "Wares", "UseDone"),
  };
}

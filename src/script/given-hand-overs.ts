import type { Item } from "../assert/expect/item.js";
import { bodiesOf } from "../bot/bot.js";
import type { MessageName } from "../protocol/server-messages.js";
import type { Actor } from "./actor.js";
import type { Move } from "./moves.js";
import type { Thing } from "./player.js";
import type { Scene } from "./scene.js";

const holds = ({ bot }: Actor, { guid }: Thing) => bot.view.belongings.some((each) => each.guid === guid);

/** Hand-overs for scenarios that are about what is saved afterwards. Other scenarios spell out their messages. */
export function handOverGivens(scene: Scene<Actor>, idle: (actor: Actor) => Promise<void>) {
  /** A move that follows a turn or a gesture. */
  async function until(actor: Actor, move: Move, isOver: NonNullable<Move["isOver"]>): Promise<void> {
    await scene.given({ ...move, isOver });
    await idle(actor);
  }
  const untilTold = (actor: Actor, move: Move, ...names: MessageName[]) =>
    until(actor, move, (seen) => names.every((name) => bodiesOf(seen(actor), name).length > 0));

  /** From the ground or from an open chest. */
  const taken = (by: Actor, item: Item) => until(by, by.moves(item), () => holds(by, item));

  return {
    gift: (by: Actor, item: Item, other: Actor) => until(by, by.gives(item, other), () => holds(other, item)),

    dropped: (by: Actor, item: Item) =>
      until(by, by.drops(item), () => scene.playing.every(({ bot }) => bot.view.objects.get(item.guid)?.isLoose)),

    putInto: (by: Actor, item: Item, chest: Thing) => until(by, by.moves(item, chest), () => !holds(by, item)),

    taken,

    chestOpened: (by: Actor, chest: Thing) => untilTold(by, by.uses(chest), "ViewContents", "UseDone"),
    chestClosed: (by: Actor, chest: Thing) => untilTold(by, by.stopsViewing(chest), "CloseContainer"),
    shopOpened: (by: Actor, shop: Thing) => untilTold(by, by.uses(shop), "Wares", "UseDone"),
  };
}

import { ClearTradeAcceptance } from "../assert/expect/expected.js";
import type { Item, Kind } from "../assert/expect/item.js";
import { inTurn, type Lists, to } from "../assert/expect/lists.js";
import { accepted, closed, completed, offered, opened, started } from "../assert/expect/sequences.js";
import { NoAnswer } from "../bot/bot.js";
import type { Move } from "../moves/move.js";
import { atOnce } from "../moves/together.js";
import type { Actor } from "./actor.js";
import { itemGivens } from "./given-items.js";
import type { Scene } from "./scene.js";

export interface TradeOptions {
  /** Each is offered by whoever holds it. */
  offered?: readonly Item[];
  acceptedBy?: Actor;
}

export function tradeGivens(scene: Scene<Actor>) {
  let pair = scene.actors.slice(0, 2);

  function partnerOf(actor?: Actor): Actor {
    const partner = pair.find((each) => each !== actor);
    if (!partner) throw new Error("A trade needs two players.");
    return partner;
  }

  async function offer(...items: readonly Item[]): Promise<void> {
    for (const item of items) {
      const owner = pair.find(({ bot }) => bot.view.belongings.some(({ guid }) => guid === item.guid));
      if (!owner) throw new NoAnswer(`Neither player has ${item.role} to offer.`);
      await scene.given(owner.offers(item), offered(owner, partnerOf(owner), item));
    }
  }

  const accept = (by: Actor) => scene.given(by.accepts(), accepted(by, partnerOf(by)));

  async function trade(by: Actor, other: Actor, { offered = [], acceptedBy }: TradeOptions = {}): Promise<void> {
    pair = [by, other];
    await scene.given(by.opensWith(other), opened(by, other));
    await offer(...offered);
    if (acceptedBy) await accept(acceptedBy);
  }

  return {
    trade,
    offer,
    accept,

    /** Any move. A player's list must name its trade events, and the set-up rules cover the rest. */
    move: (move: Move, expected?: Lists) => scene.given(move, expected),

    /** Each of these players gets a plain item of that kind, and offers it in a trade that alice opens with bob. */
    async onOffer<K extends Kind>(owners: Record<K, Actor>, { acceptedBy }: Omit<TradeOptions, "offered"> = {}) {
      const items = {} as Record<K, Item>;
      for (const kind in owners) items[kind] = await itemGivens(scene).item(owners[kind], kind);
      const [alice, bob] = scene.actors as [Actor, Actor];
      await trade(alice, bob, { offered: Object.values(items), acceptedBy });
      return items;
    },

    /** Shows the items in a trade and closes that, since nothing else makes the server describe an item afresh. */
    async described(owner: Actor, other: Actor, ...items: Item[]): Promise<void> {
      await scene.given(owner.opensWith(other), opened(owner, other));
      const offers = { ...atOnce(...items.map((item) => owner.offers(item))), title: `${owner.role} shows its things` };
      await scene.given(offers, inTurn(...items.map((item) => offered(owner, other, item))));
      await scene.given(owner.closes(), closed(owner, other));
    },

    /** Both accept, and the transfer runs to its end. */
    async bothAccept(): Promise<void> {
      const first = partnerOf();
      const second = partnerOf(first);
      await accept(first);
      await scene.given(
        second.accepts(),
        inTurn(accepted(second, first), started(first, second), completed(first, second)),
      );
    },

    /** The second accept, refused because the player is eating. Unlike a recall, that is soon over. */
    async refusedWhileEating(eater: Actor, food: Item): Promise<void> {
      const refusal = inTurn(accepted(eater, partnerOf(eater)), to(pair, ClearTradeAcceptance()));
      await scene.given(atOnce(eater.uses(food), eater.accepts()), refusal);
      food.isGone = true;
    },
  };
}

import { Item } from "../assert/expect/item.js";
import { type Request, request } from "../protocol/client-messages.js";
import { EquipSlot, SpellId } from "../protocol/numbers.js";
import type { Move } from "./moves.js";
import type { Thing } from "./player.js";

/** What is bought or sold at one go. With no amount, it is one of a ware or all of an item. */
export type Order = OrderLine | OrderLine[];
type OrderLine = Thing | { item: Thing; amount: number };

const countOf = (thing: Thing) => (thing instanceof Item ? thing.count : 1);
const portion = ({ role }: Thing, amount?: number) => (amount === undefined ? role : `${amount} of ${role}`);

/** The moves of a player that handle items, outside a trade. */
export abstract class Handler implements Thing {
  abstract readonly role: string;
  abstract readonly guid: number;
  abstract does(what: string, requests: Request | Request[]): Move;

  moves(item: Thing, container: Thing = this, { slot = 0 } = {}): Move {
    const put = request("PutInContainer", { item: item.guid, container: container.guid, slot });
    const place = container === this ? "the main pack" : container.role;
    return this.does(`moves ${item.role} into ${place}${slot ? ` at slot ${slot}` : ""}`, put);
  }

  drops({ role, guid }: Thing): Move {
    return this.does(`drops ${role}`, request("Drop", { item: guid }));
  }

  equips({ role, guid }: Thing, slot: keyof typeof EquipSlot): Move {
    return this.does(`equips ${role}`, request("Wield", { item: guid, location: EquipSlot[slot] }));
  }

  gives(item: Thing, other: Thing, amount?: number): Move {
    const give = request("Give", { to: other.guid, item: item.guid, amount: amount ?? countOf(item) });
    return this.does(`gives ${portion(item, amount)} to ${other.role}`, give);
  }

  splits({ role, guid: stack }: Thing, amount: number, place: "pack" | "ground" | "hand" | Thing = "pack"): Move {
    if (typeof place !== "string") {
      const split = request("SplitToContainer", { stack, container: place.guid, slot: 0, amount });
      return this.does(`splits ${amount} off ${role} into ${place.role}`, split);
    }
    const requests = {
      pack: request("SplitToContainer", { stack, container: this.guid, slot: 0, amount }),
      ground: request("SplitToGround", { stack, amount }),
      hand: request("SplitToWield", { stack, location: EquipSlot.Ammunition, amount }),
    };
    return this.does(`splits ${amount} off ${role} to the ${place}`, requests[place]);
  }

  merges(from: Thing, to: Thing, amount?: number): Move {
    const merge = request("Merge", { from: from.guid, to: to.guid, amount: amount ?? countOf(from) });
    return this.does(`merges ${portion(from, amount)} into ${to.role}`, merge);
  }

  uses({ role, guid }: Thing, target?: Thing): Move {
    if (!target) return this.does(`uses ${role}`, request("Use", { object: guid }));
    return this.does(`uses ${role} on ${target.role}`, request("UseWithTarget", { item: guid, target: target.guid }));
  }

  stopsViewing({ role, guid }: Thing): Move {
    return this.does(`closes ${role}`, request("StopViewing", { container: guid }));
  }

  appraises({ role, guid }: Thing): Move {
    return this.does(`appraises ${role}`, request("Identify", { object: guid }));
  }

  /** Needs `given.readyToCast`. No item is a fit target for the spell, so it is never really cast. */
  castsOn({ role, guid }: Thing): Move {
    return this.does(`casts vitae on ${role}`, request("CastTargeted", { target: guid, spell: SpellId.Vitae }));
  }

  salvages(item: Thing, tool: Thing): Move {
    return this.does(`salvages ${item.role}`, request("Salvage", { tool: tool.guid, items: [item.guid] }));
  }

  inscribes({ role, guid }: Thing, text: string): Move {
    return this.does(text ? `inscribes ${role}` : `wipes ${role}`, request("Inscribe", { item: guid, text }));
  }

  sells(order: Order, shop: Thing): Move {
    return this.orders("Sell", "sells", order, shop);
  }

  buys(order: Order, shop: Thing): Move {
    return this.orders("Buy", "buys", order, shop);
  }

  private orders(name: "Buy" | "Sell", verb: string, order: Order, shop: Thing): Move {
    const lines = [order].flat().map((line) => ("item" in line ? line : { item: line, amount: undefined }));
    const items = lines.map(({ item, amount }) => ({ item: item.guid, amount: amount ?? countOf(item) }));
    const what = lines.map(({ item, amount }) => portion(item, amount)).join(" and ");
    return this.does(`${verb} ${what}`, request(name, { shop: shop.guid, items }));
  }
}

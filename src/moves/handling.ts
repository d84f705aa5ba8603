import { Item } from "../assert/expect/item.js";
import { request } from "../protocol/client-messages.js";
import { EquipSlot } from "../protocol/numbers.js";
import { does, type Player, type Thing } from "./move.js";

// The moves that shift an item or a part of a stack, and turn it into nothing else.

export const countOf = (thing: Thing) => (thing instanceof Item ? thing.count : 1);
export const portion = ({ role }: Thing, amount?: number) => (amount === undefined ? role : `${amount} of ${role}`);

/** A request has 32 bits for an amount, and a larger one wraps as it would in a client. */
export const onTheWire = (amount: number) => amount | 0;

export function moves(by: Player, item: Thing, container: Thing = by, { slot = 0 } = {}) {
  const put = request("PutInContainer", { item: item.guid, container: container.guid, slot });
  const place = container === by ? "the main pack" : container.role;
  return does(by, `moves ${item.role} into ${place}${slot ? ` at slot ${slot}` : ""}`, put);
}

export const drops = (by: Player, { role, guid }: Thing) => does(by, `drops ${role}`, request("Drop", { item: guid }));

export const equips = (by: Player, { role, guid }: Thing, slot: keyof typeof EquipSlot) =>
  does(by, `equips ${role}`, request("Wield", { item: guid, location: EquipSlot[slot] }));

export function splits(by: Player, from: Thing, units: number, place: "pack" | "ground" | "hand" | Thing = "pack") {
  const [{ role, guid: stack }, amount] = [from, onTheWire(units)];
  const into = ({ guid }: Thing) => request("SplitToContainer", { stack, container: guid, slot: 0, amount });
  if (typeof place !== "string") return does(by, `splits ${amount} off ${role} into ${place.role}`, into(place));
  const requests = {
    pack: into(by),
    ground: request("SplitToGround", { stack, amount }),
    hand: request("SplitToWield", { stack, location: EquipSlot.Ammunition, amount }),
  };
  return does(by, `splits ${amount} off ${role} to the ${place}`, requests[place]);
}

export function merges(by: Player, from: Thing, to: Thing, amount?: number) {
  const merge = request("Merge", { from: from.guid, to: to.guid, amount: onTheWire(amount ?? countOf(from)) });
  return does(by, `merges ${portion(from, amount)} into ${to.role}`, merge);
}

export const stopsViewing = (by: Player, { role, guid }: Thing) =>
  does(by, `closes ${role}`, request("StopViewing", { container: guid }));

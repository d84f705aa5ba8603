import type { ShopTerms } from "../assert/expect/expected.js";
import type { Kind, Sample } from "../assert/expect/item.js";
import { request } from "../protocol/client-messages.js";
import { ClassId } from "../protocol/numbers.js";
import type { Conversion, Lot } from "../record/ledger.js";
import { distinct, mostIn, oneLess } from "./converting.js";
import { countOf, onTheWire, portion } from "./handling.js";
import { does, type Player, type Thing } from "./move.js";

/** An item, or a ware of a shop's own stock. */
export interface Ware extends Thing {
  sample?: Pick<Sample, "value" | "maxStack">;
  isStock?: boolean;
}
export type Vendor = Thing & Partial<ShopTerms> & { stock?(kind: Kind): Ware };

/** What is bought or sold at one go. With no amount, it is one of a ware or all of an item. */
export type Order = OrderLine | OrderLine[];
type OrderLine = Ware | { item: Ware; amount: number };

/** ACE takes this off a price before it rounds up. */
const PRICE_MARGIN = 0.1;

const linesOf = (order: Order) =>
  [order]
    .flat()
    .map((line) => ("item" in line ? { ...line, amount: onTheWire(line.amount) } : { item: line, amount: undefined }));
const coins = (units: number): Lot => ({ classId: ClassId.coins, units });

function ordering(by: Player, name: "Buy" | "Sell", order: Order, shop: Thing, conversions: Conversion[]) {
  const lines = linesOf(order);
  const items = lines.map(({ item, amount }) => ({ item: item.guid, amount: amount ?? countOf(item) }));
  const what = lines.map(({ item, amount }) => portion(item, amount)).join(" and ");
  return does(by, `${name.toLowerCase()}s ${what}`, request(name, { shop: shop.guid, items }), { conversions });
}

/** The shop pays for each unit that it takes. It may keep an item for resale, or destroy it. */
export function sells(by: Player, order: Order, shop: Vendor) {
  const conversions = distinct(linesOf(order).map(({ item }) => item)).map((item) => {
    const paid = [oneLess(item), coins(Math.max((item.sample?.value ?? 0) * (shop.buyRate ?? 1), Number.MIN_VALUE))];
    return { outcomes: [[...paid, { ...oneLess(item), units: 1, inShop: true }], paid], upTo: mostIn(item) };
  });
  return ordering(by, "Sell", order, shop, conversions);
}

/** The whole order goes through or none of it. A resold ware exists once, however often it is named. */
export function buys(by: Player, order: Order, shop: Vendor) {
  const priceOf = ({ sample }: Ware, units: number) =>
    Math.max(1, Math.ceil((sample?.value ?? 0) * units * (shop.sellRate ?? 1) - PRICE_MARGIN));
  const lines = linesOf(order);
  const fromStock = lines.flatMap(({ item, amount = 1 }): Lot[] => {
    if (!item.isStock || amount < 1) return [];
    const size = item.sample?.maxStack ?? 1;
    const price =
      Math.floor(amount / size) * priceOf(item, size) + (amount % size > 0 ? priceOf(item, amount % size) : 0);
    return [{ classId: item.classId ?? 0, units: amount }, coins(-price)];
  });
  const resold = distinct(lines.map(({ item }) => item).filter(({ isStock }) => !isStock)).flatMap((item): Lot[] => {
    const [ware, units] = [oneLess(item), countOf(item)];
    return [{ ...ware, units: -units, inShop: true }, { ...ware, units }, coins(-priceOf(item, units))];
  });
  return ordering(by, "Buy", order, shop, [{ outcomes: [[...fromStock, ...resold]] }]);
}

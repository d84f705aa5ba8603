import {
  Appraisal,
  bought,
  ClassId,
  type Item,
  ItemType,
  inTurn,
  type Kind,
  type Move,
  nothing,
  noting,
  patiently,
  SaveFailed,
  scenario,
  sold,
  spent,
  Transient,
  toAlice,
  total,
  UseDone,
  Wares,
  WeenieError,
} from "../../script/vocabulary.js";
import { AT_COST, type Limit, noDeal, roomFor, SHOP_OPENS, tooMany } from "../common.js";

const AMPLE_BURDEN = 3000;
const NO_ROOM = {
  burden: Transient("You are too encumbered to buy that!"),
  "item slots": Transient("You do not have enough pack space to buy that!"),
  "pack slots": Transient("You do not have enough container slots to buy that!"),
};

export default [
  scenario("shop/shows-its-wares", ["SHOP.1"], SHOP_OPENS, async ({ alice, given, step }) => {
    const shop = await given.shop(alice);
    await step(patiently(alice.uses(shop)), { alice: [UseDone(), Wares(shop)], bob: [] });
  }),

  scenario("shop/sells-from-its-stock", ["SHOP.3"], SHOP_OPENS, async ({ alice, bob, given, step }) => {
    given.emptyPurse(alice);
    const shop = await given.shop(alice);
    const dagger = await given.awaited(alice, "dagger");
    const price = dagger.value * shop.sellRate;
    const purse = await given.item(alice, "coins", { count: price + 10 });
    await step(
      alice.buys(shop.stock("dagger"), shop),
      bought(alice, bob, spent(alice, purse, price), [dagger], Wares(shop)),
    );
  }),

  scenario("shop/too-little-money", ["SHOP.4"], SHOP_OPENS, async ({ alice, given, step }) => {
    given.emptyPurse(alice);
    const shop = await given.shop(alice);
    await given.item(alice, "coins");
    await step(alice.buys(shop.anyStock, shop), noDeal(alice));
  }),

  scenario("shop/no-room", ["SHOP.5"], SHOP_OPENS, async ({ alice, given, step }) => {
    const shop = await given.shop(alice);
    await given.item(alice, "coins", { count: 5000 });
    await given.withoutItemSlots(alice);
    await step(alice.buys(shop.anyStock, shop), noDeal(alice, NO_ROOM["item slots"]));
  }),

  scenario("buying/refusals", ["GUARD.30", "GUARD.31"], SHOP_OPENS, async ({ alice, bob, given, step, testing }) => {
    given.emptyPurse(alice);
    const shop = await given.shop(alice, AT_COST);
    const [dagger, axes] = [shop.stock("dagger"), shop.stock("axes")];
    const axe = await given.item(alice, "axes");
    await given.item(alice, "coins", { count: 1000 });
    testing("GUARD.30");
    for (const amount of [0, -1])
      await step(alice.buys({ item: dagger, amount }, shop), noDeal(alice, Transient("Invalid amount")));
    await step(noting(alice.buys(dagger, bob), "from a player"), toAlice(SaveFailed(alice), UseDone("NoObject")));
    await step(alice.buys(nothing, shop), bought(alice, bob, {}, [], Wares(shop)));

    const ware = { role: shop.roleOf(axes) };
    testing("GUARD.31");
    await step(alice.moves(axes), toAlice(WeenieError("NotAvailable"), SaveFailed(ware)));
    await step(alice.merges(axes, axe), toAlice(Transient("You cannot merge from vendor"), SaveFailed(ware)));
    await step(alice.appraises(axes), toAlice(Appraisal(ware)));
    await given.properties(alice, axes, { StackSize: 2 });
    for (const place of ["pack", "hand"] as const)
      await step(alice.splits(axes, 1, place), toAlice(Transient("You cannot merge from vendor"), SaveFailed(ware)));
    await given.properties(alice, shop, { OpenForBusiness: false });
    testing("GUARD.30");
    await step(patiently(noting(alice.uses(shop), "which is closed")), toAlice(UseDone()));
  }),

  scenario(
    "buying/with-the-last-coin",
    ["LIMIT.13", "GUARD.32"],
    SHOP_OPENS,
    async ({ alice, bob, given, step, testing }) => {
      given.emptyPurse(alice);
      const shop = await given.shop(alice, AT_COST);
      const goods = [
        await given.awaited(alice, "dagger"),
        await given.awaited(alice, "dagger"),
        await given.awaited(alice, "axes", 3),
      ];
      const price = total(goods, "value");
      const ware = (kind: Kind, amount: number) => ({ item: shop.stock(kind), amount });
      const buys = alice.buys([ware("dagger", 2), ware("axes", 3)], shop);
      const pack = await given.item(alice, "pack");
      const packed = await given.item(alice, "coins", { count: 10, inside: pack });
      const older = await given.item(alice, "coins", { count: price - 11 });
      testing("LIMIT.13");
      await step(noting(buys, "one coin short"), noDeal(alice));
      const newer = await given.item(alice, "coins");
      const payment = inTurn(...[newer, older, packed].map((stack) => spent(alice, stack)));
      testing("LIMIT.13", "GUARD.32");
      await step(noting(buys, "with exactly the price"), bought(alice, bob, payment, goods, Wares(shop)));

      const axe = await given.awaited(alice, "axes");
      const untouched = await given.item(alice, "coins", { count: 50, inside: pack });
      const purse = await given.item(alice, "coins", { count: axe.value + 1 });
      testing("GUARD.32");
      await step(
        alice.buys(shop.stock("axes"), shop),
        bought(alice, bob, spent(alice, purse, axe.value), [axe], Wares(shop)),
      );
      await alice.mustHold(untouched);
    },
  ),

  scenario("buying/limits", ["LIMIT.14"], SHOP_OPENS, async ({ alice, bob, given, step }) => {
    given.emptyPurse(alice);
    const shop = await given.shop(alice, { ...AT_COST, itemTypes: ItemType.Container | ItemType.Clothing });
    const purse = await given.item(alice, "coins", { count: 25_000 });
    await given.item(alice, "cap");
    const has = given.carried(alice, "cap");
    const unique = await given.item(bob, "cap", { as: "unique", properties: { Unique: has } });
    const pack = await given.item(bob, "pack");
    const payout = await given.awaited(bob, "coins", unique.value + pack.value);
    await step(bob.sells([unique, pack], shop), sold(bob, alice, shop, [unique, pack], [payout], [unique, pack]));
    await step(alice.buys(unique, shop), noDeal(alice, tooMany("You", has, unique)));

    async function onlyTheFirstFits(buys: Move, burden: number) {
      await given.roomForBurden(alice, burden);
      await step(noting(buys, "of which only the first fits"), noDeal(alice, NO_ROOM.burden));
      await given.roomForBurden(alice, AMPLE_BURDEN);
    }
    await onlyTheFirstFits(alice.buys([pack, unique], shop), pack.burden);

    async function atTheLimit(buys: Move, goods: Item[], what: Limit, needed: number) {
      await roomFor(given, alice, what, needed - 1);
      await step(noting(buys, `one short of the ${what}`), noDeal(alice, NO_ROOM[what]));
      await roomFor(given, alice, what, needed);
      const payment = spent(alice, purse, total(goods, "value"));
      await step(noting(buys, `with exactly the ${what}`), bought(alice, bob, payment, goods, Wares(shop, [unique])));
    }
    await atTheLimit(alice.buys(pack, shop), [pack], "pack slots", 1);
    const fullStack = (await given.item(bob, "axes")).sample.maxStack ?? 1;
    const axes = [await given.awaited(alice, "axes", fullStack), await given.awaited(alice, "axes", 1)];
    const daggers = [await given.awaited(alice, "dagger"), await given.awaited(alice, "dagger")];
    const buysAxes = alice.buys({ item: shop.stock("axes"), amount: fullStack + 1 }, shop);
    await atTheLimit({ ...buysAxes, title: "alice buys a stack of axes and one more" }, axes, "item slots", 2);
    await given.withoutItemSlots(alice, { spare: 2 });
    const weight = total(daggers, "burden");
    await onlyTheFirstFits(alice.buys([shop.stock("dagger"), shop.stock("dagger")], shop), weight - 1);
    await atTheLimit(alice.buys({ item: shop.stock("dagger"), amount: 2 }, shop), daggers, "burden", weight);
  }),

  scenario("buying/in-another-currency", ["GUARD.33"], SHOP_OPENS, async ({ alice, bob, given, step }) => {
    const shop = await given.shop(alice, AT_COST);
    const axe = await given.awaited(alice, "axes");
    await given.item(alice, "coins", { count: 100 });
    const [most, has] = [await given.item(alice, "darts", { count: axe.value - 1 }), axe.value + 2];
    await given.properties(alice, shop, { Currency: ClassId.darts });
    const buys = alice.buys(shop.stock("axes"), shop);
    await step(noting(buys, "one dart short"), noDeal(alice));
    const wares = (held: number) =>
      Wares(shop, [], { currency: ClassId.darts, currencyHeld: held, currencyName: `"${most.plural}"` });
    const last = await given.item(alice, "darts");
    await step(buys, bought(alice, bob, inTurn(spent(alice, last), spent(alice, most)), [axe], wares(axe.value)));
    const [another, plenty] = [await given.awaited(alice, "axes"), await given.item(alice, "darts", { count: has })];
    await step(buys, bought(alice, bob, spent(alice, plenty, axe.value), [another], wares(has)));
  }),
];

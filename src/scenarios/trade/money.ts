import {
  Burden,
  Coins,
  Container,
  ContainId,
  CreateObject,
  DeleteObject,
  delivered,
  givenUp,
  offered,
  scenario,
  splitInto,
  to,
  traded,
  transferred,
} from "../../script/vocabulary.js";

export default [
  scenario(
    "money/coins-for-an-item",
    ["HAPPY.21", "HAPPY.24", "SILENT.23", "MONEY.1"],
    async ({ alice, bob, given, step, testing }) => {
      const coins = await given.item(alice, "coins", { count: 100 });
      const dagger = await given.item(bob, "dagger");
      await given.trade(alice, bob, { offered: [coins, dagger], acceptedBy: alice });
      const paid = to(alice, Container(coins), Burden(-coins.burden), Coins(-100), DeleteObject(coins));
      const earned = to(bob, CreateObject(coins, bob), ContainId(coins, bob), Burden(coins.burden), Coins(100));
      await step(
        bob.accepts(),
        transferred(bob, alice, givenUp(bob, dagger, [alice]), paid, earned, delivered(alice, dagger)),
      );
      testing("SILENT.23");
      await bob.mustHold(coins);
    },
  ),

  scenario("money/part-of-a-stack", ["MONEY.2"], async ({ alice, bob, given, step }) => {
    const coins = await given.item(alice, "coins", { count: 100 });
    const price = await given.awaited(alice, "coins", 30);
    await given.trade(alice, bob);
    await step(alice.splits(coins, 30), { ...splitInto(alice, coins, price), bob: [] });
    await step(alice.offers(price), offered(alice, bob, price));
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, [price]]));
    await alice.mustHold(coins);
    await bob.mustHold(price);
  }),

  scenario("money/on-both-sides", ["MONEY.3"], async ({ alice, bob, given, step }) => {
    const alices = await given.item(alice, "coins", { count: 100 });
    const bobs = await given.item(bob, "coins", { count: 35 });
    await given.trade(alice, bob, { offered: [alices, bobs], acceptedBy: alice });
    await step(bob.accepts(), traded([bob, [bobs]], [alice, [alices]]));
  }),

  scenario("money/inside-a-pack", ["MONEY.1"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    await given.item(alice, "coins", { count: 60, inside: pack });
    await given.trade(alice, bob, { offered: [pack], acceptedBy: alice });
    await step(bob.accepts(), traded([bob, []], [alice, [pack]]));
  }),
];

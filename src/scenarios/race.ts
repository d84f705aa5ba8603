import { duringTurn, inOneTick, opened, scenario, untilAnswered } from "../script/vocabulary.js";

// What "explore --races" has found, at its shortest. These accept every safe outcome, and what ACE does instead is
// pinned in divergences.yaml.

/** The restart takes some seconds. */
const CRASHES = { crashes: true, waits: 5 };

export default [
  scenario("race/crash-after-giving-the-rest-of-a-stack", ["RACE.1"], CRASHES, async ({ alice, bob, given }) => {
    const coins = await given.item(alice, "coins", { count: 1000 });
    await given.saved(alice);
    await given.move(alice.splits(coins, 400));
    await given.move(untilAnswered(alice.gives(coins, bob, 600)));
    given.leftToTheLedger(coins);
    await given.crash();
  }),

  scenario("race/crash-after-a-merge", ["RACE.2"], CRASHES, async ({ alice, given }) => {
    const coins = await given.item(alice, "coins", { count: 1000 });
    const moreCoins = await given.item(alice, "coins", { count: 400 });
    await given.saved(alice);
    await given.move(alice.merges(moreCoins, coins));
    given.leftToTheLedger(coins, moreCoins);
    await given.crash();
  }),

  scenario("race/logout-while-the-asker-turns", ["RACE.3"], { waits: 7 }, async ({ alice, bob, given, step }) => {
    await given.move(alice.turnsAway());
    await given.move(duringTurn(alice.opensWith(bob), bob.logsOut()));
    await given.offline(bob);
    await given.move(alice.closes());
    await given.loggedInAgain();
    await step(alice.opensWith(bob), opened(alice, bob));
  }),

  scenario("race/two-gifts-for-one-slot", ["RACE.4"], async ({ alice, bob, given }) => {
    const coins = await given.item(alice, "coins", { count: 1000 });
    await given.withoutItemSlots(alice);
    await given.withoutItemSlots(bob, { spare: 1 });
    await given.move(untilAnswered(inOneTick(alice.gives(coins, bob, 100), alice.gives(coins, bob, 200))));
    given.leftToTheLedger(coins);
  }),

  scenario(
    "race/stack-merged-while-a-part-is-given",
    ["GUARD.38"],
    { leaves: "things made from nothing" },
    async ({ alice, bob, given }) => {
      const coins = await given.item(alice, "coins", { count: 1000 });
      const moreCoins = await given.item(alice, "coins");
      await given.move(untilAnswered(inOneTick(alice.gives(coins, bob, 999), alice.merges(coins, moreCoins))));
      given.leftToTheLedger(coins, moreCoins);
    },
  ),

  scenario("race/stack-merged-into-itself", ["RACE.5"], async ({ alice, given }) => {
    const arrows = await given.item(alice, "arrows", { count: 10 });
    await given.move(alice.merges(arrows, arrows));
    given.leftToTheLedger(arrows);
  }),
];

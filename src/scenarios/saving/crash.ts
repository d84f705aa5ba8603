import {
  accepted,
  gave,
  givenUp,
  inTurn,
  patiently,
  scenario,
  splitInto,
  started,
  withContents,
} from "../../script/vocabulary.js";
import { CRASHES } from "../common.js";
import { WAYS } from "./ways.js";

// ACE is killed and started again on the same database. The ledger that ends each scenario then says what was kept.

const CLAIMS = {
  trade: ["HAPPY.27", "SAVED.6"],
  gift: ["SAVED.6"],
  ground: ["SAVED.10"],
  chest: ["SAVED.11"],
  shop: ["SAVED.12"],
};

export default [
  ...Object.entries(WAYS).map(([way, handOver]) =>
    scenario(`crash/after-${way}`, CLAIMS[way as keyof typeof WAYS], CRASHES, async (stage) => {
      const { bob, given } = stage;
      const { items, finish } = await handOver(stage);
      await given.saved();
      const purse = await finish();
      await given.crash({ onceStored: purse });
      // A purchase or a pick-up that is undone as a whole is safe too, so there the count judges alone.
      if (purse || way === "ground") given.leftToTheLedger(...items, ...(purse ? [purse] : []));
      else await bob.mustHold(...withContents(...items));
    }),
  ),

  scenario("crash/after-trading-part-of-a-stack", ["SAVED.7"], CRASHES, async ({ alice, bob, given }) => {
    const coins = await given.item(alice, "coins", { count: 1000 });
    const part = await given.awaited(alice, "coins", 400);
    await given.saved(alice);
    await given.move(alice.splits(coins, part.count), splitInto(alice, coins, part));
    await given.trade(alice, bob, { offered: [part] });
    await given.bothAccept();
    await given.crash();
  }),

  scenario("crash/after-giving-part-of-a-stack", ["SAVED.7"], CRASHES, async ({ alice, bob, given }) => {
    const coins = await given.item(alice, "coins", { count: 1000 });
    const part = await given.awaited(alice, "coins", 400);
    await given.saved(alice);
    await given.move(patiently(alice.gives(coins, bob, part.count)), gave(alice, bob, part, { from: coins }));
    await given.crash();
  }),

  scenario("crash/during-the-offer", ["SAVED.8"], CRASHES, async ({ alice, bob, given }) => {
    const { dagger, cap } = await given.onOffer({ dagger: alice, cap: bob }, { acceptedBy: alice });
    await given.crash();
    await alice.mustHold(dagger);
    await bob.mustHold(cap);
  }),

  scenario("crash/during-the-transfer", ["SAVED.9"], CRASHES, async ({ alice, bob, given }) => {
    const { dagger, cap } = await given.onOffer({ dagger: alice, cap: bob }, { acceptedBy: alice });
    const inEscrow = inTurn(
      accepted(bob, alice),
      started(alice, bob),
      givenUp(bob, cap, [alice]),
      givenUp(alice, dagger, [bob]),
    );
    await given.crash({ during: [bob.accepts(), inEscrow] });
  }),

  scenario("race/crash-after-giving-the-rest-of-a-stack", ["RACE.1"], CRASHES, async ({ alice, bob, given }) => {
    const coins = await given.item(alice, "coins", { count: 1000 });
    await given.saved(alice);
    await given.move(alice.splits(coins, 400));
    await given.move(alice.gives(coins, bob, 600));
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
];

import {
  delivered,
  duringTurn,
  Emote,
  gave,
  handedOver,
  inOneTick,
  inTurn,
  patiently,
  refusable,
  SaveFailed,
  scenario,
  Transient,
  Turn,
  to,
  toAlice,
} from "../../script/vocabulary.js";
import { ONE_LOGOUT, offeredMeanwhile, turnsTo } from "../common.js";

export default [
  scenario("giving/to-a-player-who-logs-out", ["GUARD.43"], ONE_LOGOUT, async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.move(alice.turnsAway());
    await step(
      duringTurn(alice.gives(dagger, bob), bob.logsOut()),
      inTurn(turnsTo(alice, bob, bob, SaveFailed(dagger)), to([alice, bob], Emote(bob, "LogOut"))),
    );
    await step(alice.gives(dagger, bob), toAlice(Transient("Target not found!"), SaveFailed(dagger)));
    await given.loggedInAgain();
    await alice.mustHold(dagger);
  }),

  scenario("giving/overtaken", ["GUARD.8"], async ({ alice, bob, given, step }) => {
    const [dagger, cap] = [await given.item(alice, "dagger"), await given.equipped(alice, "cap")];
    const isGone = Transient("TryRemoveFromInventoryWithNetworking failed!");
    const second = turnsTo(alice, bob, bob, isGone, SaveFailed(dagger));
    const twice = patiently(inOneTick(alice.gives(dagger, bob), alice.gives(dagger, bob)));
    await step(twice, gave(alice, bob, dagger, { meanwhile: second }));

    // Each gift finds the one free slot, and the second has to come back.
    const [apple, arrow] = await given.oneOfEach(alice, "apple", "arrows");
    await given.withoutItemSlots(bob, { spare: 1 });
    const leaves = inTurn(to([alice, bob], Turn(alice, bob)), handedOver(alice, bob, arrow));
    const bounces = to(alice, Transient("TryCreateInInventoryWithNetworking failed!"), SaveFailed(arrow));
    await step(
      patiently(inOneTick(alice.gives(apple, bob), alice.gives(arrow, bob))),
      inTurn(gave(alice, bob, apple, { meanwhile: leaves }), bounces, delivered(alice, arrow)),
      // A server that has fixed B33 may see at once that there is no room.
      gave(alice, bob, apple, { meanwhile: turnsTo(alice, bob, bob, SaveFailed(arrow)) }),
    );

    await given.trade(alice, bob);
    await step(patiently(inOneTick(alice.gives(cap, bob), alice.offers(cap))), offeredMeanwhile(alice, bob, bob, cap));
  }),

  scenario("race/two-gifts-for-one-slot", ["RACE.4"], async ({ alice, bob, given }) => {
    const coins = await given.item(alice, "coins", { count: 1000 });
    await given.withoutItemSlots(alice);
    await given.withoutItemSlots(bob, { spare: 1 });
    await given.move(refusable(inOneTick(alice.gives(coins, bob, 100), alice.gives(coins, bob, 200))));
    given.leftToTheLedger(coins);
  }),

  scenario(
    "race/stack-merged-while-a-part-is-given",
    ["GUARD.38"],
    { leaves: "things made from nothing" },
    async ({ alice, bob, given }) => {
      const coins = await given.item(alice, "coins", { count: 1000 });
      const moreCoins = await given.item(alice, "coins");
      await given.move(refusable(inOneTick(alice.gives(coins, bob, 999), alice.merges(coins, moreCoins))));
      given.leftToTheLedger(coins, moreCoins);
    },
  ),

  // However the two requests are settled, the ledger must find as many units as there were.
  scenario(
    "defect/stack-doubled-by-a-merge",
    ["GUARD.38"],
    { leaves: "things made from nothing" },
    async ({ alice, bob, given }) => {
      const [coins, moreCoins] = [await given.item(alice, "coins", { count: 1000 }), await given.item(alice, "coins")];
      const [arrows, moreArrows] = [
        await given.item(alice, "arrows", { count: 10 }),
        await given.item(alice, "arrows"),
      ];
      await given.move(refusable(inOneTick(alice.gives(coins, bob, 999), alice.merges(coins, moreCoins))));
      await given.move(refusable(inOneTick(alice.splits(arrows, 9, "ground"), alice.merges(arrows, moreArrows))));
      given.leftToTheLedger(coins, moreCoins, arrows, moreArrows);
    },
  ),
];

import {
  Appraisal,
  atOnce,
  bought,
  type Item,
  inTurn,
  nobodyActs,
  patiently,
  SaveFailed,
  type Stage,
  scenario,
  sold,
  spent,
  Turn,
  to,
  toAlice,
  UseDone,
  Wares,
} from "../../script/vocabulary.js";
import { AT_COST, ONE_DEATH, SHOP_OPENS } from "../common.js";

/** A shopkeeper looks for its last customer every 1.5 s. */
const LOOKS_ROUND_SECONDS = 2;

/** Both players reach it from their seats, and one who has walked away does not. */
const SHORT_REACH = { UseRadius: 6 };

/** Alice has the shop open and has sold it a dagger. She has the price of that, and a cap to sell. */
async function atTheShop({ alice, bob, given, step, testing }: Stage) {
  for (const player of [alice, bob]) given.emptyPurse(player);
  const shop = await given.shop(alice, AT_COST);
  await given.properties(alice, shop, SHORT_REACH);
  const [dagger, cap] = await given.oneOfEach(alice, "dagger", "cap");
  const payout = await given.awaited(alice, "coins", dagger.value);
  testing();
  await step(alice.sells(dagger, shop), sold(alice, bob, shop, [dagger], [payout], [dagger]));
  return { shop, dagger, cap, payout };
}
type Things = Awaited<ReturnType<typeof atTheShop>>;

async function aliceIsTurnedAway(
  { alice, step, testing }: Stage,
  { shop, dagger, cap }: Things,
  why: "TooBusy" | "NoObject",
) {
  testing("SHOP.8");
  const refusal = [SaveFailed(alice), UseDone(why)];
  await step(atOnce(alice.buys(dagger, shop), alice.sells(cap, shop)), toAlice(...refusal, ...refusal));
}

const bobLooksIn = ({ alice, bob, step }: Stage, shop: Things["shop"], ware: Item) =>
  step(patiently(bob.uses(shop)), inTurn(to([alice, bob], Turn(bob, shop)), to(bob, UseDone(), Wares(shop, [ware]))));

async function bobBuysTheDagger(stage: Stage, { shop, dagger }: Things) {
  const { alice, bob, given, step, testing } = stage;
  const purse = await given.item(bob, "coins", { count: dagger.value });
  testing("SHOP.9");
  await bobLooksIn(stage, shop, dagger);
  await step(bob.buys(dagger, shop), bought(bob, alice, spent(bob, purse), [dagger], Wares(shop)));
  await bob.mustHold(dagger);
}

export default [
  scenario("shop/customer-walks-away", ["SHOP.7"], { waits: 4 }, async (stage) => {
    const { alice, bob, given, step, testing } = stage;
    const { shop, dagger, cap, payout } = await atTheShop(stage);
    testing("SHOP.7");
    await step(alice.walksAway(), toAlice());
    await step(nobodyActs(LOOKS_ROUND_SECONDS), toAlice());
    await step(alice.appraises(dagger), toAlice(Appraisal(dagger, { isFound: false })));
    await step(alice.buys(dagger, shop), bought(alice, bob, spent(alice, payout), [dagger], Wares(shop)));
    const forCap = await given.awaited(alice, "coins", cap.value);
    await step(alice.sells(cap, shop), sold(alice, bob, shop, [cap], [forCap], [cap]));
  }),

  scenario("shop/customer-is-teleported-far-away", ["SHOP.8", "SHOP.9"], SHOP_OPENS, async (stage) => {
    const things = await atTheShop(stage);
    await stage.step(stage.alice.teleportsFarAway(), toAlice());
    await aliceIsTurnedAway(stage, things, "NoObject");
    await bobBuysTheDagger(stage, things);
    await stage.given.move(stage.alice.comesBack());
  }),

  scenario("shop/customer-dies", ["SHOP.8", "SHOP.9"], ONE_DEATH, async (stage) => {
    const { alice, bob, given } = stage;
    const things = await atTheShop(stage);
    await given.move(bob.smites(alice));
    await aliceIsTurnedAway(stage, things, "TooBusy");
    await given.revived(alice);
    await bobBuysTheDagger(stage, things);
  }),

  scenario("shop/wares-change-under-a-second-customer", ["SHOP.10", "SHOP.11"], SHOP_OPENS, async (stage) => {
    const { alice, bob, given, step, testing } = stage;
    const { shop, dagger, cap, payout } = await atTheShop(stage);
    const purse = await given.item(bob, "coins", { count: 1000 + cap.value });
    testing("SHOP.10");
    await bobLooksIn(stage, shop, dagger);
    await step(alice.buys(dagger, shop), bought(alice, bob, spent(alice, payout), [dagger], Wares(shop)));
    const forCap = await given.awaited(alice, "coins", cap.value);
    await step(alice.sells(cap, shop), sold(alice, bob, shop, [cap], [forCap], [cap]));

    testing("SHOP.11");
    await step(bob.buys(dagger, shop), bought(bob, alice, {}, [], Wares(shop, [cap])));
    testing("SHOP.10", "SHOP.11");
    await step(bob.buys([dagger, cap], shop), bought(bob, alice, spent(bob, purse, cap.value), [cap], Wares(shop)));
    testing("SHOP.11");
    await step(alice.buys(cap, shop), bought(alice, bob, {}, [], Wares(shop)));
    await alice.mustHold(dagger, forCap);
    await bob.mustHold(cap);
  }),
];

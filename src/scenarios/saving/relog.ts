import {
  atOnce,
  closed,
  equipped,
  gave,
  type Kind,
  moved,
  patiently,
  scenario,
  splitInto,
  splitToGround,
  withContents,
} from "../../script/vocabulary.js";
import { acceptedOrIgnored, ONE_LOGOUT } from "../common.js";
import { WAYS } from "./ways.js";

// A logout saves all that the player holds, which would hide a missing save. So only one player leaves at a time.

const TWO_LOGOUTS = { waits: 14 };
/** ACE refuses the first new login, and keeps the old character in the world for up to 6 s. */
const RECONNECT = { waits: 9 };
const FILLED_PACK = "FIXED.21";

export default [
  scenario("transfer/is-saved", ["SAVED.1"], ONE_LOGOUT, async ({ alice, bob, given }) => {
    const { dagger, cap } = await given.onOffer({ dagger: alice, cap: bob });
    await given.bothAccept();
    await given.move(alice.closes(), closed(alice, bob));
    await given.move(atOnce(alice.logsOut(), bob.logsOut()));
    await given.loggedInAgain();
    await alice.mustHold(cap);
    await bob.mustHold(dagger);
  }),

  ...Object.entries(WAYS).map(([way, handOver]) =>
    scenario(
      `relog/${way}`,
      ["SAVED.2", "SAVED.3", ...(way === "ground" ? [FILLED_PACK] : [])],
      TWO_LOGOUTS,
      async (stage) => {
        const { alice, bob, given, testing } = stage;
        const { items, finish } = await handOver(stage);
        await given.relogged(alice);
        await finish();
        await given.relogged(bob);
        testing("SAVED.3");
        await bob.mustHold(...withContents(...items));
      },
    ),
  ),

  scenario("relog/parts-of-a-stack", ["SAVED.2", "SAVED.3"], TWO_LOGOUTS, async ({ alice, bob, given, testing }) => {
    await given.clearSight();
    const coins = await given.item(alice, "coins", { count: 1000 });
    await given.saved(alice);
    const gift = await given.awaited(alice, "coins", 100);
    await given.move(patiently(alice.gives(coins, bob, gift.count)), gave(alice, bob, gift, { from: coins }));
    const heap = await given.awaited(alice, "coins", 200);
    await given.move(patiently(alice.splits(coins, heap.count, "ground")), splitToGround(alice, bob, coins, heap));
    const price = await given.awaited(alice, "coins", 300);
    await given.move(alice.splits(coins, price.count), splitInto(alice, coins, price));
    await given.trade(alice, bob, { offered: [price] });
    await given.bothAccept();
    await given.move(alice.closes(), closed(alice, bob));
    await given.relogged(alice);
    await given.taken(bob, heap);
    await given.relogged(bob);
    testing("SAVED.3");
    await bob.mustHold(gift, heap, price);
  }),

  scenario("relog/taken-out-of-a-pack-that-is-given-away", ["FIXED.20"], ONE_LOGOUT, async ({ alice, bob, given }) => {
    const pack = await given.item(alice, "pack");
    const dagger = await given.item(alice, "dagger", { inside: pack });
    await given.saved(alice);
    await given.move(alice.moves(dagger), moved(alice, dagger));
    await given.gift(alice, pack, bob);
    await given.relogged(bob);
    await alice.mustHold(dagger);
  }),

  // What ACE loads at a login must know its pack, its weight and its slot as well as what it has just made.
  scenario("relog/a-pack-from-the-database", ["FIXED.20", "GUARD.47"], TWO_LOGOUTS, async (stage) => {
    const { alice, bob, given, step, testing } = stage;
    await given.freeSlot(alice, "cap");
    const [pack, spare] = [await given.item(alice, "pack"), await given.item(alice, "pack", { as: "spare" })];
    const [loose, front] = await given.oneOfEach(alice, "darts", "shield");
    const packed = (kind: Kind, count?: number) => given.item(alice, kind, { inside: pack, count });
    const [dagger, cap, coins] = [await packed("dagger"), await packed("cap"), await packed("coins", 30)];
    await given.relogged(alice);
    testing("GUARD.47");
    for (const items of [
      [spare, pack],
      [front, loose],
      [coins, cap, dagger],
    ])
      await alice.mustKeepInOrder(...items);
    await given.move(alice.moves(dagger), moved(alice, dagger));
    await given.move(patiently(alice.equips(cap, "Head")), equipped(alice, bob, cap, "Head"));
    testing("FIXED.20");
    await step(patiently(alice.gives(pack, bob)), gave(alice, bob, pack));
    await given.relogged(bob);
    await alice.mustHold(dagger, cap);
  }),

  ...(["alice", "bob"] as const).map((role) =>
    scenario(`reconnect/${role === "alice" ? "giver" : "receiver"}`, ["SAVED.4"], RECONNECT, async (stage) => {
      const { bob, given } = stage;
      const { items } = await WAYS.trade(stage);
      await given.reconnected(stage[role]);
      await bob.mustHold(...withContents(...items));
    }),
  ),

  scenario("reconnect/during-the-offer", ["SAVED.5"], RECONNECT, async ({ alice, bob, given, step }) => {
    const { dagger, cap } = await given.onOffer({ dagger: alice, cap: bob }, { acceptedBy: bob });
    await given.reconnected(bob);
    await step(alice.accepts(), ...acceptedOrIgnored(alice, bob));
    await alice.mustHold(dagger);
    await bob.mustHold(cap);
  }),
];

import {
  accepted,
  atOnce,
  delivered,
  gave,
  givenUp,
  guidZero,
  type Item,
  inTurn,
  type Kind,
  noting,
  offered,
  opened,
  patiently,
  refused,
  reset,
  SaveFailed,
  type Stage,
  scenario,
  to,
  toAlice,
  total,
  traded,
  transferred,
  UseDone,
  Walk,
  WeenieError,
} from "../../script/vocabulary.js";
import { type Limit, roomFor } from "../common.js";

/** Two centimetres. A teleport places a player to a tenth of a millimetre. */
const HAIR = 0.02;

async function refusedThenTraded(stage: Stage, items: readonly Item[], what: Limit, needed: number) {
  const { alice, bob, given, step } = stage;
  await roomFor(given, bob, what, needed - 1);
  await given.offer(...items);
  await given.accept(alice);
  const refusal = refused(what === "burden" ? "burden" : "slots", bob, alice);
  await step(noting(bob.accepts(), `one short of the ${what}`), inTurn(accepted(bob, alice), refusal));
  await given.move(alice.resets(), reset(alice, bob));
  await roomFor(given, bob, what, needed);
  await given.offer(...items);
  await given.accept(bob);
  await step(noting(alice.accepts(), `with exactly the ${what}`), traded([alice, items], [bob, []]));
}

export default [
  // Each row offers one thing too many or too heavy, and then the same with just enough room.
  scenario("limit/of-a-trade", ["LIMIT.1", "LIMIT.2", "LIMIT.3"], async (stage) => {
    const { alice, bob, given, testing } = stage;
    await given.trade(alice, bob);
    for (const [claim, what, kinds] of [
      ["LIMIT.1", "burden", ["dagger", "cap"]],
      ["LIMIT.2", "item slots", ["dagger", "apple", "pack"]],
      ["LIMIT.3", "pack slots", ["pack", "pack", "dagger"]],
    ] as const) {
      testing(claim);
      const items = await given.oneOfEach<readonly Kind[]>(alice, ...kinds);
      await given.roomForBurden(bob, 5000);
      await given.withoutItemSlots(bob, { spare: 10 });
      await refusedThenTraded(stage, items, what, what === "burden" ? total(items, "burden") : 2);
    }
  }),

  scenario("limit/side-packs-and-foci", ["LIMIT.2", "LIMIT.3"], async ({ alice, bob, given, step, testing }) => {
    const pouch = await given.item(bob, "pack", { as: "pouch", properties: { ItemSlots: 2 } });
    await given.item(bob, "apple", { inside: pouch });
    const [dagger, cap] = await given.oneOfEach(alice, "dagger", "cap");
    const focus = await given.item(alice, "salvager", { as: "focus", properties: { NeedsPackSlot: true } });
    await given.withoutItemSlots(bob, { sidePacks: false });
    await given.roomForPacks(bob, 0);
    await given.trade(alice, bob);
    for (const [claim, note, items] of [
      ["LIMIT.2", "with two items for one slot in a side pack", [dagger, cap]],
      ["LIMIT.3", "with a focus for no pack slot", [focus]],
    ] as const) {
      testing(claim);
      await given.offer(...items);
      await given.accept(alice);
      await step(noting(bob.accepts(), note), inTurn(accepted(bob, alice), refused("slots", bob, alice)));
      await given.move(alice.resets(), reset(alice, bob));
    }
    testing("LIMIT.2", "LIMIT.3");
    await given.roomForPacks(bob, 1);
    await given.offer(dagger, focus);
    await given.accept(alice);
    const leaving = inTurn(givenUp(alice, dagger, [bob]), givenUp(alice, focus, [bob]));
    await step(bob.accepts(), transferred(bob, alice, leaving, delivered(bob, dagger, pouch), delivered(bob, focus)));
  }),

  scenario("limit/augmented-burden", ["LIMIT.4"], { leaves: "an augmentation" }, async (stage) => {
    const { alice, bob, given } = stage;
    const dagger = await given.item(alice, "dagger");
    await given.properties(bob, bob, { CarryingAugmentations: 2 });
    await given.trade(alice, bob);
    await refusedThenTraded(stage, [dagger], "burden", dagger.burden);
  }),

  scenario("limit/reach", ["LIMIT.5"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.move(alice.stepsOutOfReach());
    const reach = await given.reach(alice, bob);
    const walks = to([alice, bob], Walk(alice, bob));
    const givesUp = patiently(alice.uses(guidZero));

    await given.move(alice.standsAt(reach + HAIR, "just out of reach"));
    await step(alice.setsOutFor(bob), walks);
    await step(givesUp, toAlice(UseDone(), WeenieError("TooFarToTrade")));
    await step(noting(alice.gives(dagger, bob), "from just out of reach"), walks);
    await step(givesUp, toAlice(UseDone(), SaveFailed(dagger, "Cancelled")));

    await given.move(alice.standsAt(reach - HAIR, "just within reach"));
    await step(patiently(alice.gives(dagger, bob)), gave(alice, bob, dagger));
    await step(alice.opensWith(bob), opened(alice, bob));
  }),

  scenario("limit/whole-inventory", ["LIMIT.6"], async ({ alice, bob, given, step }) => {
    const [own, partners] = [await given.freeSlots(alice), await given.freeSlots(bob)];
    const items = [
      ...(await given.items(alice, "arrows", Math.min(own.items, partners.items))),
      ...(await given.items(alice, "pack", Math.min(own.packs, partners.packs))),
    ];
    await given.trade(alice, bob);
    const offers = { ...atOnce(...items.map((item) => alice.offers(item))), title: "alice offers all that fits" };
    await step(offers, inTurn(...items.map((item) => offered(alice, bob, item))));
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, items]));
  }),
];

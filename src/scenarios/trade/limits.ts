import {
  type Actor,
  accepted,
  atOnce,
  completed,
  delivered,
  type Given,
  gave,
  givenUp,
  guidZero,
  type Item,
  inTurn,
  noting,
  offered,
  opened,
  patiently,
  refused,
  reset,
  SaveFailed,
  type Stage,
  scenario,
  started,
  to,
  toAlice,
  traded,
  UseDone,
  Walk,
  WeenieError,
} from "../../script/vocabulary.js";

/** Each row offers one thing too many or too heavy, and then the same with just enough room. */
const LIMITS = [
  {
    what: "burden",
    claim: "LIMIT.1",
    cause: "burden",
    kinds: ["dagger", "cap"],
    leave: (given: Given, who: Actor, items: Item[], short: number) =>
      given.roomForBurden(
        who,
        items.reduce((total, { burden }) => total + burden, -short),
      ),
  },
  {
    what: "item slots",
    claim: "LIMIT.2",
    cause: "slots",
    kinds: ["dagger", "apple", "pack"],
    leave: (given: Given, who: Actor, _: Item[], short: number) => given.withoutItemSlots(who, { spare: 2 - short }),
  },
  {
    what: "pack slots",
    claim: "LIMIT.3",
    cause: "slots",
    kinds: ["pack", "pack", "dagger"],
    leave: (given: Given, who: Actor, _: Item[], short: number) => given.roomForPacks(who, 2 - short),
  },
] as const;

/** Two centimetres. A teleport places a player to a tenth of a millimetre. */
const HAIR = 0.02;

async function refusedThenTraded(
  { alice, bob, given, step }: Stage,
  items: Item[],
  [what, cause]: [string, "burden" | "slots"],
  leave: (short: number) => Promise<unknown>,
) {
  await leave(1);
  await given.offer(...items);
  await given.accept(alice);
  await step(
    noting(bob.accepts(), `one short of the ${what}`),
    inTurn(accepted(bob, alice), refused(cause, bob, alice)),
  );
  await given.move(alice.resets(), reset(alice, bob));
  await leave(0);
  await given.offer(...items);
  await given.accept(bob);
  await step(noting(alice.accepts(), `with exactly the ${what}`), traded([alice, items], [bob, []]));
}

export default [
  scenario(
    "limit/of-a-trade",
    LIMITS.map(({ claim }) => claim),
    async (stage) => {
      const { alice, bob, given, testing } = stage;
      await given.trade(alice, bob);
      for (const { what, claim, cause, kinds, leave } of LIMITS) {
        testing(claim);
        const items: Item[] = [];
        for (const kind of kinds) items.push(await given.item(alice, kind));
        await given.roomForBurden(bob, 5000);
        await given.withoutItemSlots(bob, { spare: 10 });
        await refusedThenTraded(stage, items, [what, cause], (short) => leave(given, bob, items, short));
      }
    },
  ),

  scenario("limit/side-packs-and-foci", ["LIMIT.2", "LIMIT.3"], async ({ alice, bob, given, step, testing }) => {
    const pouch = await given.item(bob, "pack", { as: "pouch", properties: { ItemSlots: 2 } });
    await given.item(bob, "apple", { inside: pouch });
    const [dagger, cap] = [await given.item(alice, "dagger"), await given.item(alice, "cap")];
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
    const leaving = inTurn(
      accepted(bob, alice),
      started(alice, bob),
      givenUp(alice, dagger, [bob]),
      givenUp(alice, focus, [bob]),
    );
    await step(
      bob.accepts(),
      inTurn(leaving, delivered(bob, dagger, pouch), delivered(bob, focus), completed(alice, bob)),
    );
  }),

  scenario("limit/augmented-burden", ["LIMIT.4"], { leaves: "an augmentation" }, async (stage) => {
    const { alice, bob, given } = stage;
    const dagger = await given.item(alice, "dagger");
    await given.properties(bob, bob, { CarryingAugmentations: 2 });
    await given.trade(alice, bob);
    await refusedThenTraded(stage, [dagger], ["burden", "burden"], (short) =>
      given.roomForBurden(bob, dagger.burden - short),
    );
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

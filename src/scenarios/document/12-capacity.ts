import {
  accepted,
  ClearTradeAcceptance,
  inTurn,
  refused,
  reset,
  scenario,
  Transient,
  traded,
} from "../../script/vocabulary.js";

const TEXTS = {
  burden: [
    "You are too encumbered to complete the trade!",
    "Your trading partner is too encumbered to complete the trade!",
  ],
  slots: [
    "You do not have enough free slots to complete the trade!",
    "Your trading partner does not have enough free slots to complete the trade!",
  ],
} as const;

export default [
  ...(
    [
      ["burden", "overloaded", "dagger", TEXTS.burden],
      ["item-slots", "withoutItemSlots", "dagger", TEXTS.slots],
      ["pack-slots", "withoutPackSlots", "pack", TEXTS.slots],
    ] as const
  ).flatMap(([what, lack, kind, [own, partners]]) =>
    ["first", "second"].map((place) =>
      scenario(
        `capacity/${what}-of-the-${place}-accepter`,
        ["HAPPY.18", "FAIL.14", "FAIL.15", "QUIRK.11"],
        async ({ alice, bob, given, step, testing }) => {
          const [first, second] = place === "first" ? [bob, alice] : [alice, bob];
          const item = await given.item(alice, kind);
          await given[lack](bob);
          await given.trade(alice, bob, { offered: [item], acceptedBy: first });
          const refusal = {
            alice: [Transient(partners), ClearTradeAcceptance()],
            bob: [Transient(own), ClearTradeAcceptance()],
          };
          await step(second.accepts(), inTurn(accepted(second, first), refusal));
          testing("HAPPY.18");
          await alice.mustHold(item);
          await step(bob.accepts(), accepted(bob, alice));
        },
      ),
    ),
  ),

  scenario("capacity/keeps-the-offer", ["HAPPY.19", "FAIL.16"], async ({ alice, bob, given, step, testing }) => {
    const dagger = await given.item(alice, "dagger");
    const makeRoom = await given.withoutItemSlots(bob);
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    testing();
    await step(bob.accepts(), inTurn(accepted(bob, alice), refused("slots", bob, alice)));
    await makeRoom();
    await given.accept(alice);
    testing("HAPPY.19", "FAIL.16");
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),

  scenario("capacity/both-lack-it", ["FAIL.15"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    const cap = await given.item(bob, "cap");
    await given.overloaded(alice);
    await given.withoutItemSlots(bob);
    await given.trade(alice, bob, { offered: [dagger, cap], acceptedBy: alice });
    await step(bob.accepts(), inTurn(accepted(bob, alice), refused("slots", bob, alice)));
  }),

  scenario("capacity/burden-comes-before-slots", ["FAIL.15"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.overloaded(bob);
    await given.withoutItemSlots(bob);
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await step(bob.accepts(), inTurn(accepted(bob, alice), refused("burden", bob, alice)));
  }),

  scenario("capacity/counts-every-incoming-item", ["HAPPY.18"], async ({ alice, bob, given, step }) => {
    const [dagger, apple] = await given.oneOfEach(alice, "dagger", "apple");
    const cap = await given.item(bob, "cap");
    await given.withoutItemSlots(bob, { spare: 1 });
    await given.trade(alice, bob, { offered: [dagger, apple, cap], acceptedBy: alice });
    await step(bob.accepts(), inTurn(accepted(bob, alice), refused("slots", bob, alice)));
    await given.move(alice.resets(), reset(alice, bob));
    await given.offer(dagger);
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),

  scenario("capacity/an-overloaded-player-can-give", ["HAPPY.18", "FIXED.4"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.overloaded(alice);
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),
];

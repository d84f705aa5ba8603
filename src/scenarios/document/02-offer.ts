import {
  AddToTrade,
  accepted,
  CreateObject,
  closed,
  inOneTick,
  inTurn,
  offered,
  reset,
  scenario,
  to,
  traded,
} from "../../script/vocabulary.js";

export default [
  scenario(
    "offer/tells-both",
    ["T1.3", "T2.5", "HAPPY.9", "HAPPY.10", "HAPPY.11", "HAPPY.12"],
    async ({ alice, bob, given, step, testing }) => {
      const dagger = await given.item(alice, "dagger");
      const cap = await given.item(bob, "cap");
      await given.trade(alice, bob);
      testing("T1.3", "T2.5", "HAPPY.9", "HAPPY.10", "HAPPY.11");
      await step(alice.offers(dagger), {
        alice: [AddToTrade({ item: dagger, side: "Own" })],
        bob: [AddToTrade({ item: dagger, side: "Partner" }), CreateObject(dagger, alice)],
      });
      testing("HAPPY.12");
      await step(bob.offers(cap), {
        alice: [AddToTrade({ item: cap, side: "Partner" }), CreateObject(cap, bob)],
        bob: [AddToTrade({ item: cap, side: "Own" })],
      });
    },
  ),

  scenario("offer/reaches-the-partner-in-a-moment", ["HAPPY.11"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.trade(alice, bob);
    await step(alice.offersAndTimes(dagger, bob), offered(alice, bob, dagger));
  }),

  scenario("offer/slot-is-ignored", ["T1.3", "QUIRK.7"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.trade(alice, bob);
    await step(alice.offers(dagger, { slot: 7 }), offered(alice, bob, dagger));
  }),

  scenario("offer/withdraws-the-own-acceptance", ["HAPPY.8"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.trade(alice, bob, { acceptedBy: alice });
    await step(alice.offers(dagger), offered(alice, bob, dagger));
    await step(bob.accepts(), accepted(bob, alice));
  }),

  scenario("offer/withdraws-the-partners-acceptance", ["HAPPY.8"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.trade(alice, bob, { acceptedBy: bob });
    await step(alice.offers(dagger), offered(alice, bob, dagger));
    await step(alice.accepts(), accepted(alice, bob));
  }),

  scenario(
    "offer/cannot-be-withdrawn",
    ["T1.4", "T2.6", "QUIRK.3", "QUIRK.4"],
    async ({ alice, bob, given, step, testing }) => {
      const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
      testing("T1.4", "T2.6");
      await step(alice.triesToWithdraw(dagger), { alice: [], bob: [] });
      testing("QUIRK.3", "QUIRK.4");
      await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
    },
  ),

  ...(
    [
      ["reset", "resets", reset],
      ["close", "closes", closed],
      ["accept", "accepts", accepted],
    ] as const
  ).map(([what, follows, answer]) =>
    scenario(`offer/overtaken-by-${what}`, ["HAPPY.11", "SILENT.8"], async ({ alice, bob, given, step }) => {
      const dagger = await given.item(alice, "dagger");
      await given.trade(alice, bob);
      await step(
        inOneTick(alice.offers(dagger), alice[follows]()),
        inTurn(
          to(alice, AddToTrade({ item: dagger, side: "Own" })),
          answer(alice, bob),
          to(bob, CreateObject(dagger, alice), AddToTrade({ item: dagger, side: "Partner" })),
        ),
      );
    }),
  ),
];

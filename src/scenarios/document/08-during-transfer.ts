import { duringTransfer, offered, scenario, traded } from "../../script/vocabulary.js";
import { tooBusyFor } from "../common.js";

export default [
  ...(
    [
      ["decline", "declines", "DECLINE.1"],
      ["reset", "resets", "RESET.2"],
      ["close", "closes", "CLOSE.2"],
      ["accept", "accepts", "SILENT.13"],
    ] as const
  ).map(([what, request, claim]) =>
    scenario(`during-transfer/${what}-is-ignored`, [claim], async ({ alice, bob, given, step }) => {
      const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
      await step(duringTransfer(bob.accepts(), bob[request](), alice[request]()), traded([bob, []], [alice, [dagger]]));
      await step(bob.offers(dagger), offered(bob, alice, dagger));
    }),
  ),

  scenario("during-transfer/offer-is-ignored", ["HAPPY.7"], async ({ alice, bob, given, step }) => {
    const cap = await given.item(bob, "cap");
    const apple = await given.item(alice, "apple");
    const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
    await step(
      duringTransfer(bob.accepts(), bob.offers(cap), alice.offers(apple)),
      traded([bob, []], [alice, [dagger]]),
    );
  }),

  scenario("during-transfer/both-are-busy", ["HAPPY.20", "SILENT.13"], async ({ alice, bob, given, step }) => {
    const cap = await given.item(bob, "cap");
    const apple = await given.item(alice, "apple");
    const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
    await step(
      duringTransfer(bob.accepts(), bob.drops(cap), bob.gives(cap, alice), bob.moves(cap), alice.moves(apple)),
      traded([bob, []], [alice, [dagger]], { alice: tooBusyFor(apple), bob: [cap, cap, cap].flatMap(tooBusyFor) }),
    );
  }),
];

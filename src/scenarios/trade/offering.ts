import {
  Appraisal,
  accepted,
  closed,
  guidZero,
  nothing,
  offered,
  reset,
  scenario,
  Transient,
  traded,
  transferred,
  UseDone,
} from "../../script/vocabulary.js";

export default [
  scenario("accept/with-nothing-on-offer", ["SILENT.11"], async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob, { acceptedBy: bob });
    await step(alice.accepts(), transferred(alice, bob));
  }),

  scenario("offer/twice", ["SILENT.10", "FIXED.3"], async ({ alice, bob, given, step, testing }) => {
    const { dagger } = await given.onOffer({ dagger: alice });
    testing("SILENT.10");
    await step(alice.offers(dagger), offered(alice, bob, dagger));
    await given.accept(alice);
    testing("SILENT.10", "FIXED.3");
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),

  scenario("offer/what-one-does-not-hold", ["SILENT.9"], async ({ alice, bob, given, step }) => {
    const bobs = await given.item(bob, "dagger");
    await given.trade(alice, bob, { acceptedBy: bob });
    await step(alice.offers(nothing), { alice: [], bob: [] });
    await step(alice.accepts(), accepted(alice, bob));
    await step(alice.offers(bobs), { alice: [], bob: [] });
    await step(bob.accepts(), accepted(bob, alice));
    await step(alice.accepts(), traded([alice, []], [bob, []]));
  }),

  scenario("offer/guid-zero", ["SILENT.9"], async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob, { acceptedBy: alice });
    await step(alice.offers(guidZero), { alice: [], bob: [] });
    await step(bob.accepts(), accepted(bob, alice));
    await step(alice.offers(guidZero), { alice: [], bob: [] });
    await step(alice.accepts(), traded([alice, []], [bob, []]));
  }),

  scenario("offer/can-be-appraised", ["SILENT.27", "FIXED.2"], async ({ alice, bob, given, step, testing }) => {
    const dagger = await given.item(alice, "dagger");
    await given.appraised(alice, dagger);
    await given.trade(alice, bob);
    testing("SILENT.27");
    await step(bob.appraises(dagger), { alice: [], bob: [Appraisal(dagger, { isFound: false })] });
    await given.offer(dagger);
    testing("SILENT.27", "FIXED.2");
    await step(bob.appraises(dagger), { alice: [], bob: [Appraisal(dagger)] });
    testing("SILENT.27");
    await step(alice.resets(), reset(alice, bob));
    await step(alice.closes(), closed(alice, bob));
  }),

  scenario("offer/stays-a-target-for-spells", ["SILENT.27"], { leaves: "a learnt spell" }, async (stage) => {
    const { alice, bob, given, step } = stage;
    const [dagger, cap] = await given.oneOfEach(alice, "dagger", "cap");
    await given.trade(alice, bob, { offered: [dagger] });
    await given.move(bob.closes(), closed(alice, bob));
    await given.readyToCast(bob);
    await step(bob.castsOn(cap), { alice: [], bob: [UseDone("TargetNotFound")] });
    await step(bob.castsOn(dagger), { alice: [], bob: [Transient(`Vitae cannot be cast on ${dagger}.`), UseDone()] });
  }),
];

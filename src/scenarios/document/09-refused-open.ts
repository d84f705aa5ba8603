import {
  Chat,
  changedStance,
  duringTransfer,
  guidZero,
  inTurn,
  type Named,
  nobody,
  opened,
  patiently,
  scenario,
  to,
  traded,
  UseDone,
  Walk,
  WeenieError,
} from "../../script/vocabulary.js";

const OLTHOI_ASKS = "As a mindless engine of destruction an Olthoi cannot participate in trade negotiations!";
const OLTHOI_IS_ASKED =
  "The Olthoi's hunger for destruction is too great to understand a request for trade negotiations!";

const walksInVain = (by: Named, other: Named) =>
  inTurn(to([by, other], Walk(by, other)), to(by, WeenieError("TooFarToTrade")));

export default [
  scenario("refused/olthoi", ["HAPPY.1", "HAPPY.2"], { olthoi: true }, async ({ alice, bob, given, step, testing }) => {
    testing("HAPPY.2");
    await step(bob.opensWith(alice), { alice: [], bob: [Chat(OLTHOI_ASKS, "Magic")] });
    testing("HAPPY.1");
    await step(bob.opensWith(nobody), { alice: [], bob: [Chat(OLTHOI_ASKS, "Magic")] });
    await step(bob.opensWith(bob), { alice: [], bob: [Chat(OLTHOI_ASKS, "Magic")] });
    await given.move(bob.ignoresRequests());
    await step(alice.opensWith(bob), { alice: [Chat(OLTHOI_IS_ASKED)], bob: [] });
  }),

  scenario("refused/partner-is-offline", ["HAPPY.1", "HAPPY.2"], async ({ alice, bob, given, step, testing }) => {
    const dagger = await given.item(alice, "dagger");
    testing("HAPPY.2");
    await step(alice.opensWith(nobody), { alice: [], bob: [] });
    await step(alice.opensWith(dagger), { alice: [], bob: [] });
    await given.trade(alice, bob);
    testing("HAPPY.1");
    await step(alice.opensWith(nobody), { alice: [], bob: [] });
  }),

  scenario("refused/partner-ignores-requests", ["FAIL.5"], async ({ alice, bob, given, step }) => {
    await given.move(bob.ignoresRequests());
    await step(alice.opensWith(bob), { alice: [WeenieError("IgnoringTrades")], bob: [] });
    await step(bob.opensWith(alice), opened(bob, alice));
  }),

  scenario("refused/ignoring-comes-before-trading", ["HAPPY.1"], async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob);
    await given.move(bob.ignoresRequests());
    await step(alice.opensWith(bob), { alice: [WeenieError("IgnoringTrades")], bob: [] });
  }),

  scenario("refused/already-trading", ["FAIL.3"], async ({ alice, bob, given, step }) => {
    const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
    await step(alice.opensWith(bob), { alice: [WeenieError("AlreadyTrading")], bob: [] });
    await step(bob.opensWith(alice), { alice: [], bob: [WeenieError("AlreadyTrading")] });
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),

  // Combat closes a trade except during the transfer, so only then can a player be in both.
  scenario("refused/trading-comes-before-combat", ["HAPPY.1"], async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob, { acceptedBy: alice });
    await given.move(duringTransfer(bob.accepts(), bob.entersCombat()), traded([bob, []], [alice, []]));
    await step(alice.opensWith(bob), { alice: [WeenieError("AlreadyTrading")], bob: [] });
  }),

  scenario("refused/in-combat", ["FAIL.4"], async ({ alice, bob, given, step }) => {
    await given.inCombat(alice);
    await step(alice.opensWith(bob), { alice: [WeenieError("NotAtPeace")], bob: [] });
    await step(bob.opensWith(alice), { alice: [], bob: [WeenieError("NotAtPeace")] });
    await step(alice.leavesCombat(), changedStance(alice, "Peace", bob));
    await step(bob.opensWith(alice), opened(bob, alice));
  }),

  scenario("refused/combat-comes-before-distance", ["HAPPY.1"], async ({ alice, bob, given, step }) => {
    await given.move(bob.teleportsFarAway());
    await given.inCombat(alice);
    await step(alice.opensWith(bob), { alice: [WeenieError("NotAtPeace")], bob: [] });
  }),

  scenario("refused/too-far-away", ["FAIL.1", "FAIL.2"], async ({ alice, bob, given, step, testing }) => {
    const dagger = await given.item(alice, "dagger");
    await given.move(bob.teleportsFarAway());
    testing("FAIL.1");
    await step(alice.opensWith(bob), walksInVain(alice, bob));
    testing("FAIL.2");
    await step(alice.offers(dagger), { alice: [], bob: [] });
  }),

  scenario("refused/approach-is-abandoned", ["FAIL.1", "FAIL.2"], async ({ alice, bob, given, step, testing }) => {
    const dagger = await given.item(alice, "dagger");
    await given.move(alice.stepsOutOfReach());
    await given.move(alice.setsOutFor(bob));
    testing("FAIL.1");
    await step(patiently(alice.uses(guidZero)), { alice: [UseDone(), WeenieError("TooFarToTrade")], bob: [] });
    testing("FAIL.2");
    await step(alice.comesBack(), { alice: [], bob: [] });
    await step(alice.offers(dagger), { alice: [], bob: [] });
  }),

  scenario("refused/approach-times-out", ["FAIL.1"], { waits: 15 }, async ({ alice, bob, given, step }) => {
    await given.move(alice.stepsOutOfReach());
    await step(alice.opensWith(bob), walksInVain(alice, bob));
  }),
];

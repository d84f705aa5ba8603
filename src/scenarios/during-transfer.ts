import {
  changedStance,
  closed,
  duringTransfer,
  Emote,
  type Item,
  inTurn,
  offered,
  SaveFailed,
  type Stage,
  scenario,
  to,
  traded,
  WeenieError,
} from "../script/vocabulary.js";

async function aboutToTrade({ alice, bob, given }: Stage) {
  const dagger = await given.item(alice, "dagger");
  await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
  return dagger;
}

export default [
  ...(
    [
      ["decline", "declines", "DECLINE.1"],
      ["reset", "resets", "RESET.2"],
      ["close", "closes", "CLOSE.2"],
      ["accept", "accepts", "SILENT.13"],
    ] as const
  ).map(([what, request, claim]) =>
    scenario(`during-transfer/${what}-is-ignored`, [claim], async (stage) => {
      const { alice, bob, step } = stage;
      const dagger = await aboutToTrade(stage);
      await step(duringTransfer(bob.accepts(), bob[request](), alice[request]()), traded([bob, []], [alice, [dagger]]));
      await step(bob.offers(dagger), offered(bob, alice, dagger));
    }),
  ),

  scenario("during-transfer/offer-is-ignored", ["HAPPY.7"], async (stage) => {
    const { alice, bob, given, step } = stage;
    const cap = await given.item(bob, "cap");
    const apple = await given.item(alice, "apple");
    const dagger = await aboutToTrade(stage);
    await step(
      duringTransfer(bob.accepts(), bob.offers(cap), alice.offers(apple)),
      traded([bob, []], [alice, [dagger]]),
    );
  }),

  scenario("during-transfer/both-are-busy", ["HAPPY.20", "SILENT.13"], async (stage) => {
    const { alice, bob, given, step } = stage;
    const cap = await given.item(bob, "cap");
    const apple = await given.item(alice, "apple");
    const dagger = await aboutToTrade(stage);
    const tooBusy = (item: Item) => [WeenieError("TooBusy"), SaveFailed(item)];
    await step(
      duringTransfer(bob.accepts(), bob.drops(cap), bob.gives(cap, alice), bob.moves(cap), alice.moves(apple)),
      traded([bob, []], [alice, [dagger]], { alice: tooBusy(apple), bob: [cap, cap, cap].flatMap(tooBusy) }),
    );
  }),

  scenario("during-transfer/combat-closes-nothing", ["SILENT.12"], async (stage) => {
    const { alice, bob, step } = stage;
    const dagger = await aboutToTrade(stage);
    const combat = inTurn(to([alice, bob], WeenieError("NotAtPeace")), changedStance(bob, "Melee", alice));
    await step(duringTransfer(bob.accepts(), bob.entersCombat()), traded([bob, []], [alice, [dagger]], combat));
    await step(bob.offers(dagger), offered(bob, alice, dagger));
  }),

  scenario("during-transfer/teleport", ["SILENT.17"], async (stage) => {
    const { alice, bob, step } = stage;
    const dagger = await aboutToTrade(stage);
    await step(duringTransfer(bob.accepts(), bob.teleportsFarAway()), traded([bob, []], [alice, [dagger]]));
    await bob.mustHold(dagger);
  }),

  scenario("during-transfer/disconnect", ["SILENT.15"], { waits: 2 }, async (stage) => {
    const { alice, bob, step } = stage;
    const dagger = await stage.given.item(bob, "dagger");
    await stage.given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await step(
      duringTransfer(bob.accepts(), bob.disconnects()),
      inTurn(traded([bob, [dagger]], [alice, []]), closed(alice), to(alice, Emote(bob, "LogOut"))),
    );
    await alice.mustHold(dagger);
  }),

  scenario("during-transfer/logout", ["SILENT.14", "SILENT.16"], { waits: 7 }, async ({ alice, bob, given, step }) => {
    const dagger = await given.item(bob, "dagger");
    const cap = await given.item(alice, "cap");
    await given.trade(alice, bob, { offered: [dagger, cap], acceptedBy: alice });
    await step(
      duringTransfer(bob.accepts(), bob.logsOut()),
      traded([bob, [dagger]], [alice, [cap]], to([alice, bob], Emote(bob, "LogOut"))),
    );
    await given.loggedInAgain();
    await alice.mustHold(dagger);
    await bob.mustHold(cap);
  }),

  scenario("during-transfer/death", ["SILENT.18"], { leaves: "a corpse", waits: 3 }, async (stage) => {
    const { alice, bob, given } = stage;
    const dagger = await aboutToTrade(stage);
    await given.move(duringTransfer(bob.accepts(), alice.smites(bob)), traded([bob, []], [alice, [dagger]]));
    await given.revived(bob);
    await bob.mustHold(dagger);
  }),
];

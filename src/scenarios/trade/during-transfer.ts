import {
  changedStance,
  closed,
  duringTransfer,
  Emote,
  inTurn,
  offered,
  opened,
  refusable,
  scenario,
  to,
  traded,
  WeenieError,
} from "../../script/vocabulary.js";
import { ONE_DEATH, ONE_LOGOUT } from "../common.js";

export default [
  scenario("during-transfer/combat-closes-nothing", ["SILENT.12"], async ({ alice, bob, given, step }) => {
    const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
    const combat = inTurn(to([alice, bob], WeenieError("NotAtPeace")), changedStance(bob, "Melee", alice));
    await step(duringTransfer(bob.accepts(), bob.entersCombat()), traded([bob, []], [alice, [dagger]], combat));
    await step(bob.offers(dagger), offered(bob, alice, dagger));
  }),

  scenario("during-transfer/teleport", ["SILENT.17"], async ({ alice, bob, given, step }) => {
    const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
    await step(duringTransfer(bob.accepts(), bob.teleportsFarAway()), traded([bob, []], [alice, [dagger]]));
    await bob.mustHold(dagger);
  }),

  scenario("during-transfer/disconnect", ["SILENT.15"], { waits: 2 }, async ({ alice, bob, given, step }) => {
    const { dagger } = await given.onOffer({ dagger: bob }, { acceptedBy: alice });
    await step(
      duringTransfer(bob.accepts(), bob.disconnects()),
      inTurn(traded([bob, [dagger]], [alice, []]), closed(alice), to(alice, Emote(bob, "LogOut"))),
    );
    await alice.mustHold(dagger);
  }),

  scenario(
    "during-transfer/logout",
    ["SILENT.14", "SILENT.16"],
    ONE_LOGOUT,
    async ({ alice, bob, given, step, testing }) => {
      const { dagger, cap } = await given.onOffer({ dagger: bob, cap: alice }, { acceptedBy: alice });
      testing("SILENT.14", "SILENT.16");
      const transfer = traded([bob, [dagger]], [alice, [cap]], to([alice, bob], Emote(bob, "LogOut")));
      // A server that has fixed B2 may close the trade at the end, for the partner or for both.
      const closings = [closed(alice), closed(alice, bob)].map((closing) => inTurn(transfer, closing));
      await step(duringTransfer(bob.accepts(), bob.logsOut()), transfer, ...closings);
      await given.loggedInAgain();
      testing("SILENT.16");
      await alice.mustHold(dagger);
      await bob.mustHold(cap);
    },
  ),

  scenario("during-transfer/death", ["SILENT.18"], ONE_DEATH, async ({ alice, bob, given }) => {
    const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
    await given.move(duringTransfer(bob.accepts(), alice.smites(bob)), traded([bob, []], [alice, [dagger]]));
    await given.revived(bob);
    await bob.mustHold(dagger);
  }),

  scenario("defect/stuck-after-the-partners-logout", ["SILENT.16"], ONE_LOGOUT, async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob, { acceptedBy: alice });
    await given.move(refusable(duringTransfer(bob.accepts(), bob.logsOut())));
    await given.offline(bob);
    await given.move(alice.closes());
    await given.loggedInAgain();
    await step(alice.opensWith(bob), opened(alice, bob));
  }),

  // Whoever ends up with the dagger, the ledger that ends every scenario must find it.
  scenario("defect/item-lost-for-want-of-a-slot", ["SILENT.19"], async ({ alice, bob, given }) => {
    const dagger = await given.item(alice, "dagger");
    const arrows = await given.item(bob, "arrows", { count: 2 });
    await given.withoutItemSlots(bob, { spare: 1 });
    await given.trade(alice, bob, { offered: [dagger], acceptedBy: alice });
    await given.move(refusable(duringTransfer(bob.accepts(), bob.splits(arrows, 1))));
    given.leftToTheLedger(arrows);
  }),
];

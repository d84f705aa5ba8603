import {
  accepted,
  Chat,
  closed,
  Emote,
  inTurn,
  offered,
  refused,
  scenario,
  to,
  traded,
} from "../../script/vocabulary.js";
import { ONE_DEATH, ONE_LOGOUT } from "../common.js";

export default [
  scenario("leaving/logout", ["SILENT.14"], ONE_LOGOUT, async ({ alice, bob, given, step }) => {
    const { dagger, cap } = await given.onOffer({ dagger: alice, cap: bob }, { acceptedBy: alice });
    await step(bob.logsOut(), inTurn(closed(alice), to([alice, bob], Emote(bob, "LogOut"))));
    await given.loggedInAgain();
    await alice.mustHold(dagger);
    await bob.mustHold(cap);
  }),

  ...(
    [
      ["disconnect", false, 2],
      ["silence", true, 62],
    ] as const
  ).map(([what, silently, waits]) =>
    scenario(`leaving/${what}`, ["SILENT.15"], { waits }, async ({ alice, bob, given, step }) => {
      const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
      await step(bob.disconnects({ silently }), inTurn(closed(alice), to(alice, Emote(bob, "LogOut"))));
      await alice.mustHold(dagger);
    }),
  ),

  scenario("leaving/recall", ["SILENT.17"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.mayRecall(bob);
    await given.trade(alice, bob);
    const notice = [Chat(`${bob} is recalling to the marketplace.`, "Recall"), Emote(bob, "MarketplaceRecall")];
    await step(bob.recalls(), { alice: notice, bob: notice });
    await bob.mustBeBusy();
    await step(alice.offers(dagger), offered(alice, bob, dagger));
  }),

  scenario("leaving/death", ["SILENT.18"], ONE_DEATH, async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.trade(alice, bob, { acceptedBy: alice });
    await given.move(alice.smites(bob));
    await step(bob.accepts(), inTurn(accepted(bob, alice), refused("busy", bob, alice)));
    await given.revived(bob);
    await given.offer(dagger);
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),
];

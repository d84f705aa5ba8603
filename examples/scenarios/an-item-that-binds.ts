import { inTurn, notTradable, offered, scenario, to, traded } from "ace-trade-conformance";

// A shard's own rule: a keepsake changes hands once, and then binds to its new owner.
// Play it with: ace-trade run example/keepsake --scenarios examples/scenarios

/** Any class id or class name of your world database. */
const KEEPSAKE = "capcloth";

export default scenario("example/keepsake-binds", ["FORK.2"], async ({ alice, bob, given, step }) => {
  const keepsake = await given.item(alice, KEEPSAKE, {
    as: "keepsake",
    properties: { Value: 5000, "PropertyString.LongDesc": "It binds to whoever is traded it." },
  });
  await given.trade(alice, bob);
  await step(alice.offers(keepsake), offered(alice, bob, keepsake));
  await given.accept(alice);
  await step(bob.accepts(), traded([bob, []], [alice, [keepsake]]));

  // Stock ACE has no such rule, so this line does the binding. Delete it to test a server that does.
  await given.properties(bob, keepsake, { Attuned: 1 });

  await step(bob.offers(keepsake), inTurn(notTradable(bob, keepsake), to(alice)));
  await bob.mustHold(keepsake);
});

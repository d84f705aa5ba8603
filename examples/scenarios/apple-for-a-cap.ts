import { accepted, offered, scenario, traded } from "ace-trade-conformance";

// Play it with: ace-trade run example --scenarios examples/scenarios
scenario("example/apple-for-a-cap", ["FORK.1"], async ({ alice, bob, given, step }) => {
  const apple = await given.item(alice, "apple");
  const cap = await given.item(bob, "cap");
  await given.trade(alice, bob, { offered: [apple] });

  await step(bob.offers(cap), offered(bob, alice, cap));
  await step(alice.accepts(), accepted(alice, bob));
  await step(bob.accepts(), traded([bob, [cap]], [alice, [apple]]));
  await bob.mustHold(apple);
});

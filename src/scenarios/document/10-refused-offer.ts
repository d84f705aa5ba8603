import { accepted, Chat, notTradable, scenario, TradeFailure, Transient, traded } from "../../script/vocabulary.js";
import { PET_IS_OUT } from "../common.js";

const ATTUNED = { properties: { Attuned: 1 } };
const UNIQUE = { properties: { Unique: 1 } };

export default [
  scenario(
    "offer-refused/attuned",
    ["T2.10", "FAIL.6", "FAIL.8", "QUIRK.12"],
    async ({ alice, bob, given, step, testing }) => {
      const dagger = await given.item(alice, "dagger", ATTUNED);
      const cap = await given.item(bob, "cap", ATTUNED);
      await given.trade(alice, bob);
      testing("T2.10", "FAIL.6", "FAIL.8");
      await step(alice.offers(dagger), {
        alice: [Transient("You cannot trade that!"), TradeFailure({ item: dagger, reason: "Attuned" })],
        bob: [],
      });
      await step(bob.offers(cap), { alice: [], ...notTradable(bob, cap) });
      await given.accept(alice);
      testing("FAIL.8", "QUIRK.12");
      await step(bob.accepts(), traded([bob, []], [alice, []]));
    },
  ),

  scenario(
    "offer-refused/attuned-inside-a-pack",
    ["FAIL.6", "FAIL.8"],
    async ({ alice, bob, given, step, testing }) => {
      const pack = await given.item(alice, "pack");
      await given.item(alice, "dagger", { ...ATTUNED, inside: pack });
      await given.trade(alice, bob);
      await step(alice.offers(pack), { ...notTradable(alice, pack), bob: [] });
      await given.accept(alice);
      testing("FAIL.8");
      await step(bob.accepts(), traded([bob, []], [alice, []]));
    },
  ),

  scenario("offer-refused/pet-is-out", ["FAIL.7", "FAIL.8"], async ({ alice, bob, given, step, testing }) => {
    const device = await given.item(alice, "petDevice", PET_IS_OUT);
    await given.trade(alice, bob);
    const why = Transient("You must unsummon your pet before you can trade this item!");
    await step(alice.offers(device), { alice: [why, TradeFailure({ item: device, reason: "Attuned" })], bob: [] });
    await given.accept(alice);
    testing("FAIL.8");
    await step(bob.accepts(), traded([bob, []], [alice, []]));
  }),

  scenario("offer-refused/unique-without-a-word", ["FAIL.10"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger", UNIQUE);
    await given.item(bob, "dagger");
    await given.trade(alice, bob);
    await step(alice.offers(dagger), { alice: [TradeFailure({ item: dagger, reason: "None" })], bob: [] });
  }),

  scenario("offer-refused/unique", ["FAIL.8", "FAIL.9"], async ({ alice, bob, given, step, testing }) => {
    await given.item(alice, "dagger");
    const dagger = await given.item(bob, "dagger", UNIQUE);
    await given.trade(alice, bob);
    testing("FAIL.9");
    await step(bob.offers(dagger), {
      alice: [],
      bob: [Chat(`${bob} cannot pick up more than 1 ${dagger}!`), TradeFailure({ item: dagger, reason: "None" })],
    });
    await given.accept(alice);
    testing("FAIL.8");
    await step(bob.accepts(), traded([bob, []], [alice, []]));
  }),

  scenario(
    "offer-refused/keeps-the-rest-but-not-the-acceptance",
    ["HAPPY.8", "QUIRK.12"],
    async ({ alice, bob, given, step, testing }) => {
      const cap = await given.item(alice, "cap");
      const dagger = await given.item(alice, "dagger", ATTUNED);
      await given.trade(alice, bob, { offered: [cap], acceptedBy: bob });
      testing("QUIRK.12");
      await step(alice.offers(dagger), { ...notTradable(alice, dagger), bob: [] });
      testing("HAPPY.8");
      await step(alice.accepts(), accepted(alice, bob));
      testing("QUIRK.12");
      await step(bob.accepts(), traded([bob, []], [alice, [cap]]));
    },
  ),
];

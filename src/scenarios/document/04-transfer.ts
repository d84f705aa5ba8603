import {
  AcceptTrade,
  accepted,
  Burden,
  Container,
  ContainId,
  CreateObject,
  DeleteObject,
  delivered,
  givenUp,
  type Item,
  noting,
  ObjDesc,
  offered,
  PickupEvent,
  ResetTrade,
  Sound,
  scenario,
  Transient,
  to,
  traded,
  transferred,
  ViewContents,
  WeenieError,
  WieldedLocation,
  Wielder,
} from "../../script/vocabulary.js";

export default [
  scenario(
    "transfer/carried-item",
    ["T2.9", "HAPPY.15", "HAPPY.20", "HAPPY.21", "HAPPY.24", "HAPPY.26", "HAPPY.28", "SILENT.11", "SILENT.25"],
    async ({ alice, bob, given, step, testing }) => {
      const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
      await step(bob.accepts(), {
        alice: [
          AcceptTrade({ who: bob }),
          Transient(`${bob} has accepted the offer`),
          Transient("The items are being traded"),
          Container(dagger),
          Burden(-dagger.burden),
          DeleteObject(dagger),
          WeenieError("TradeComplete"),
          ResetTrade({ who: alice }),
        ],
        bob: [
          AcceptTrade({ who: bob }),
          Transient("You have accepted the offer"),
          Transient("The items are being traded"),
          CreateObject(dagger, bob),
          ContainId(dagger, bob),
          Burden(dagger.burden),
          WeenieError("TradeComplete"),
          ResetTrade({ who: bob }),
        ],
      });
      testing("HAPPY.15");
      await bob.mustHold(dagger);
    },
  ),

  scenario("transfer/worn-item", ["HAPPY.9", "HAPPY.22", "SILENT.24"], async ({ alice, bob, given, step, testing }) => {
    const cap = await given.equipped(alice, "cap");
    await given.trade(alice, bob);
    testing("HAPPY.9");
    await step(alice.offers(cap), offered(alice, bob, cap));
    await given.accept(alice);
    const takenOff = {
      alice: [Wielder(cap), WieldedLocation(cap), Burden(-cap.burden)],
      bob: [ObjDesc(alice)],
    };
    const inTheWorld = to(alice, ObjDesc(alice), PickupEvent(cap), Sound(alice, "Unwield"), DeleteObject(cap));
    testing("HAPPY.22", "SILENT.24");
    await step(bob.accepts(), transferred(bob, alice, takenOff, inTheWorld, delivered(bob, cap)));
    testing("HAPPY.9");
    await bob.mustHold(cap);
  }),

  scenario(
    "transfer/wielded-item",
    ["HAPPY.9", "HAPPY.22", "SILENT.24"],
    async ({ alice, bob, given, step, testing }) => {
      const dagger = await given.equipped(bob, "dagger");
      await given.trade(alice, bob);
      testing("HAPPY.9");
      await step(bob.offers(dagger), offered(bob, alice, dagger));
      await given.accept(alice);
      testing("HAPPY.22", "SILENT.24");
      await step(bob.accepts(), traded([bob, [dagger]], [alice, []]));
      testing("HAPPY.9");
      await alice.mustHold(dagger);
    },
  ),

  scenario("transfer/from-every-slot", ["HAPPY.22", "SILENT.24"], async ({ alice, bob, given, step }) => {
    await given.trade(alice, bob);
    for (const kinds of [["bow", "arrows"], ["shield", "darts"], ["wand"]] as const) {
      const gear: Item[] = [];
      for (const kind of kinds) gear.push(await given.equipped(alice, kind));
      const cap = await given.equipped(bob, "cap");
      await given.offer(...gear, cap);
      await given.accept(alice);
      await step(noting(bob.accepts(), `for ${kinds.join(" and ")}`), traded([bob, [cap]], [alice, gear]));
    }
  }),

  scenario("transfer/pack-with-contents", ["HAPPY.25"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    const dagger = await given.item(alice, "dagger", { inside: pack });
    const cap = await given.item(alice, "cap", { inside: pack });
    await given.trade(alice, bob, { offered: [pack], acceptedBy: alice });
    const arrival = to(
      bob,
      CreateObject(pack, bob),
      ViewContents(pack, [cap, dagger]),
      CreateObject(dagger, bob),
      CreateObject(cap, bob),
      ContainId(pack, bob),
      Burden(pack.burden),
    );
    await step(bob.accepts(), transferred(bob, alice, givenUp(alice, pack, [bob]), arrival));
    await bob.mustHold(pack, dagger, cap);
  }),

  scenario(
    "transfer/several-items-each-way",
    ["HAPPY.12", "HAPPY.21", "HAPPY.24"],
    async ({ alice, bob, given, step, testing }) => {
      const alices = await given.oneOfEach(alice, "dagger", "apple");
      const bobs = await given.oneOfEach(bob, "cap", "pack");
      await given.trade(alice, bob, { offered: [...alices, ...bobs], acceptedBy: bob });
      await step(alice.accepts(), traded([alice, alices], [bob, bobs]));
      testing("HAPPY.12");
      await alice.mustHold(...bobs);
      await bob.mustHold(...alices);
    },
  ),

  scenario("transfer/second-round", ["HAPPY.27", "HAPPY.29"], async ({ alice, bob, given, step, testing }) => {
    const { dagger } = await given.onOffer({ dagger: alice });
    await given.bothAccept();
    testing("HAPPY.27");
    await alice.mustBeBusy(false);
    await bob.mustBeBusy(false);
    testing("HAPPY.29");
    await step(bob.accepts(), accepted(bob, alice));
    await step(bob.offers(dagger), offered(bob, alice, dagger));
    await step(bob.accepts(), accepted(bob, alice));
    await step(alice.accepts(), traded([alice, []], [bob, [dagger]]));
    await step(alice.accepts(), accepted(alice, bob));
  }),

  scenario("transfer/takes-half-a-second", ["HAPPY.23"], { isTimed: true }, async ({ alice, bob, given, step }) => {
    const { dagger } = await given.onOffer({ dagger: alice }, { acceptedBy: alice });
    await step(bob.acceptsAndTimesTheTransfer(), traded([bob, []], [alice, [dagger]]));
  }),

  scenario("transfer/at-any-distance", ["QUIRK.10", "SILENT.17"], async ({ alice, bob, given, step, testing }) => {
    const dagger = await given.item(alice, "dagger");
    await given.trade(alice, bob);
    testing("SILENT.17");
    await step(bob.teleportsFarAway(), { alice: [], bob: [] });
    testing("QUIRK.10", "SILENT.17");
    await step(alice.offers(dagger), offered(alice, bob, dagger));
    await step(alice.accepts(), accepted(alice, bob));
    await step(bob.accepts(), traded([bob, []], [alice, [dagger]]));
  }),
];

import {
  gaveAway,
  type Item,
  inOneTick,
  patiently,
  SaveFailed,
  scenario,
  Transient,
  WeenieErrorWithText,
} from "../../script/vocabulary.js";
import { offeredMeanwhile, PET_IS_OUT, SHOP_OPENS, turnsTo, UNSUMMON } from "../common.js";

export default [
  scenario("giving/to-a-shopkeeper", ["GUARD.11"], SHOP_OPENS, async ({ alice, bob, given, step }) => {
    const shop = await given.shop(alice);
    const arrows = await given.item(alice, "arrows", { count: 10 });
    const pack = await given.item(alice, "pack");
    const sticky = await given.item(alice, "cap", { as: "sticky", inside: pack, properties: { Attuned: 2 } });
    const attuned = await given.item(alice, "dagger", { as: "attuned", properties: { Attuned: 1 } });
    const device = await given.item(alice, "petDevice", PET_IS_OUT);
    const unwanted = (item: Item) =>
      turnsTo(alice, bob, shop, WeenieErrorWithText("NotWanted", "{shop}"), SaveFailed(item));
    await step(patiently(alice.gives(arrows, shop)), unwanted(arrows));

    await given.properties(alice, shop, { AcceptsEverything: true });
    for (const item of [sticky, pack]) await step(patiently(alice.gives(item, shop)), unwanted(item));
    await step(
      patiently(alice.gives(device, shop)),
      turnsTo(alice, bob, shop, UNSUMMON, SaveFailed(device, "Attuned")),
    );
    await step(patiently(alice.gives(arrows, shop, 3)), gaveAway(alice, bob, shop, arrows, 3));
    await step(patiently(alice.gives(attuned, shop)), gaveAway(alice, bob, shop, attuned));

    await given.trade(alice, bob);
    await step(
      patiently(inOneTick(alice.gives(arrows, shop), alice.offers(arrows))),
      offeredMeanwhile(alice, bob, shop, arrows),
    );
  }),

  scenario("giving/and-an-olthoi", ["GUARD.46"], { olthoi: true, waits: 2 }, async ({ alice, bob, given, step }) => {
    const shop = await given.shop(alice);
    const [dagger, cap] = [await given.item(alice, "dagger"), await given.item(bob, "cap")];
    const barred = Transient("Olthoi cannot trade items with other players!");
    await step(patiently(alice.gives(dagger, bob)), turnsTo(alice, bob, bob, barred, SaveFailed(dagger)));
    await step(patiently(bob.gives(cap, alice)), turnsTo(bob, alice, alice, barred, SaveFailed(cap)));
    await step(
      patiently(bob.gives(cap, shop)),
      turnsTo(bob, alice, shop, SaveFailed(cap), WeenieErrorWithText("Cowers", "{shop}")),
    );
    await step(bob.equips(cap, "Head"), { alice: [], bob: [SaveFailed(cap, "NeedsOwnArmor")] });
  }),
];

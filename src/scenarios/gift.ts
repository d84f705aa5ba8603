import {
  Burden,
  Chat,
  ContainId,
  CreateObject,
  DeleteObject,
  InventoryRemove,
  patiently,
  SaveFailed,
  Sound,
  scenario,
  Turn,
  WeenieErrorWithText,
} from "../script/vocabulary.js";

export default [
  scenario("gift/accepted", ["GIFT.1"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await step(patiently(alice.gives(dagger, bob)), {
      alice: [
        Turn(alice, bob),
        InventoryRemove(dagger),
        Burden(-dagger.burden),
        ContainId(dagger, bob),
        Chat(`You give ${bob} ${dagger}.`),
        DeleteObject(dagger),
        Sound(bob, "Receive"),
      ],
      bob: [
        Turn(alice, bob),
        CreateObject(dagger, bob),
        ContainId(dagger, bob),
        Burden(dagger.burden),
        Chat(`${alice} gives you ${dagger}.`),
        Sound(bob, "Receive"),
      ],
    });
    await bob.mustHold(dagger);
  }),

  scenario("gift/refused", ["GIFT.2"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.move(bob.refusesGifts());
    await step(patiently(alice.gives(dagger, bob)), {
      alice: [Turn(alice, bob), WeenieErrorWithText("NotAcceptingGifts", `${bob}`), SaveFailed(dagger)],
      bob: [Turn(alice, bob), Chat(`${alice} tries to give you ${dagger}.`)],
    });
    await alice.mustHold(dagger);
  }),
];

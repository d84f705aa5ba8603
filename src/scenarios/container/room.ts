import {
  gave,
  type Item,
  lookedInto,
  moved,
  nothing,
  noting,
  patiently,
  putAway,
  SaveFailed,
  scenario,
  stooped,
  Transient,
  takenOut,
  to,
  toAlice,
  WeenieError,
} from "../../script/vocabulary.js";
import { IN_VIEW, noRoomFor, PET_IS_OUT, UNSUMMON } from "../common.js";

export default [
  scenario("container/refusals", ["GUARD.18", "GUARD.19"], IN_VIEW, async ({ alice, bob, given, step, testing }) => {
    const chest = await given.chest(alice);
    const [dagger, pack, other] = await given.oneOfEach(alice, "dagger", "pack", "pack");
    const stuck = await given.item(alice, "cap", { as: "stuck", properties: { Stuck: true } });
    const attuned = await given.item(alice, "cap", { as: "attuned", inside: pack, properties: { Attuned: 1 } });
    const device = await given.item(alice, "petDevice", PET_IS_OUT);
    for (const [item, container, ...refusal] of [
      [nothing, alice, Transient("Source item not found!"), SaveFailed(nothing)],
      [stuck, pack, WeenieError("Stuck"), SaveFailed(stuck)],
      [bob, alice, WeenieError("Stuck"), SaveFailed(bob)],
      [chest, alice, WeenieError("Stuck"), SaveFailed(chest)],
      [dagger, nothing, Transient("Target container not found!"), SaveFailed(dagger)],
      [dagger, stuck, Transient("Target container not found!"), SaveFailed(dagger)],
      [other, pack, SaveFailed(other)],
      [dagger, bob, SaveFailed(dagger, "ContainerClosed")],
      [dagger, chest, SaveFailed(dagger, "ContainerClosed")],
    ] as const) {
      testing("GUARD.18");
      await step(alice.moves(item, container), toAlice(...refusal));
    }
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    for (const [item, ...refusal] of [
      [attuned, SaveFailed(attuned, "Attuned")],
      [pack, SaveFailed(pack, "Attuned")],
      [other, SaveFailed(other)],
      [device, UNSUMMON, SaveFailed(device)],
    ] as const) {
      testing("GUARD.19");
      await step(alice.moves(item, chest), toAlice(...refusal));
    }
    for (const item of [attuned, device])
      await step(alice.moves(item, other), { ...moved(alice, item, other), bob: [] });

    const cap = await given.item(bob, "cap");
    testing("GUARD.18");
    await step(patiently(alice.moves(dagger, chest)), putAway(alice, bob, dagger, chest));
    await step(bob.moves(cap, chest), { alice: [], bob: [SaveFailed(cap, "ContainerClosed")] });
    await step(bob.moves(dagger), { alice: [], bob: [Transient("Source item not found!"), SaveFailed(dagger)] });
    await step(bob.stopsViewing(chest), toAlice());
    await step(patiently(alice.moves(dagger)), takenOut(alice, bob, dagger));
  }),

  scenario("container/full", ["FIXED.7", "LIMIT.11"], IN_VIEW, async ({ alice, bob, given, step, testing }) => {
    const chest = await given.chest(alice);
    const pouch = await given.item(alice, "pack", { as: "pouch", properties: { ItemSlots: 1 } });
    const [apple, dagger] = await given.oneOfEach(alice, "apple", "dagger");
    testing("LIMIT.11");
    await step(alice.moves(apple, pouch), { ...moved(alice, apple, pouch), bob: [] });
    await step(alice.moves(dagger, pouch), toAlice(...noRoomFor(dagger)));
    testing("FIXED.7");
    await alice.mustHold(dagger);

    const cap = await given.item(alice, "cap");
    await given.properties(alice, chest, { ItemSlots: 1 });
    testing("LIMIT.11");
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    await step(patiently(alice.moves(cap, chest)), putAway(alice, bob, cap, chest));
    await step(patiently(alice.moves(dagger, chest)), stooped(alice, bob, to(alice, ...noRoomFor(dagger))));
    testing("FIXED.7");
    await alice.mustHold(dagger);

    testing("LIMIT.11");
    await step(patiently(alice.moves(cap, pouch)), stooped(alice, bob, to(alice, ...noRoomFor(cap))));
    await given.properties(alice, pouch, { ItemSlots: 2 });
    await given.withoutItemSlots(alice, { sidePacks: false });
    await step(patiently(noting(alice.moves(cap), "which is full")), stooped(alice, bob, to(alice, ...noRoomFor(cap))));
    testing("FIXED.7");
    await step(patiently(alice.moves(cap, pouch)), takenOut(alice, bob, cap, pouch));
    await step(patiently(alice.gives(pouch, bob)), gave(alice, bob, pouch));
  }),

  scenario("container/slots", ["GUARD.47"], async ({ alice, bob, given, step }) => {
    const lanes = [await given.items(alice, "cap", 4), await given.items(alice, "pack", 4)].map((made) =>
      made.reverse(),
    );
    for (const lane of lanes) {
      for (const [from, slot] of [
        [0, 2],
        [3, 1],
      ] as const) {
        const [item] = lane.splice(from, 1) as [Item];
        lane.splice(slot, 0, item);
        await step(alice.moves(item, alice, { slot }), { ...moved(alice, item, alice, slot), bob: [] });
      }
      await given.gift(alice, lane.splice(1, 1)[0] as Item, bob);
      for (const each of lanes) await alice.mustKeepInOrder(...each);
    }
  }),
];

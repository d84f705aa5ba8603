import {
  CloseContainer,
  Container,
  ContainId,
  CreateObject,
  destroyed,
  dropped,
  equipped,
  gave,
  type Item,
  inTurn,
  Locked,
  lookedInto,
  moved,
  nothing,
  noting,
  patiently,
  pickedUp,
  putAway,
  SaveFailed,
  Sound,
  scenario,
  stooped,
  Transient,
  Turn,
  takenOut,
  to,
  toAlice,
  UseDone,
  ViewContents,
  WeenieError,
  weighed,
} from "../script/vocabulary.js";

const IN_VIEW = { waits: 1 };
const noRoomFor = (item: Item) => [Transient(`Unable to put ${item} into container`), SaveFailed(item)];

export default [
  scenario("container/refusals", ["GUARD.18", "GUARD.19"], IN_VIEW, async ({ alice, bob, given, step }) => {
    const chest = await given.chest(alice);
    const [dagger, pack, other] = [
      await given.item(alice, "dagger"),
      await given.item(alice, "pack"),
      await given.item(alice, "pack"),
    ];
    const stuck = await given.item(alice, "cap", { as: "stuck", properties: { Stuck: true } });
    const attuned = await given.item(alice, "cap", { as: "attuned", inside: pack, properties: { Attuned: 1 } });
    const device = await given.item(alice, "petDevice", { properties: { Attuned: 0, Pet: 1 } });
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
      await step(alice.moves(item, container), toAlice(...refusal));
    }
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    for (const [item, ...refusal] of [
      [attuned, SaveFailed(attuned, "Attuned")],
      [pack, SaveFailed(pack, "Attuned")],
      [other, SaveFailed(other)],
      [device, Transient("You must unsummon your pet before you can transfer this item!"), SaveFailed(device)],
    ] as const) {
      await step(alice.moves(item, chest), toAlice(...refusal));
    }
    for (const item of [attuned, device])
      await step(alice.moves(item, other), inTurn(moved(alice, item, other), to(bob)));

    const cap = await given.item(bob, "cap");
    await step(patiently(alice.moves(dagger, chest)), putAway(alice, bob, dagger, chest));
    await step(bob.moves(cap, chest), { alice: [], bob: [SaveFailed(cap, "ContainerClosed")] });
    await step(bob.moves(dagger), { alice: [], bob: [Transient("Source item not found!"), SaveFailed(dagger)] });
    await step(bob.stopsViewing(chest), toAlice());
    await step(patiently(alice.moves(dagger)), takenOut(alice, bob, dagger));
  }),

  scenario("container/full", ["FIXED.7", "LIMIT.11"], IN_VIEW, async ({ alice, bob, given, step }) => {
    const chest = await given.chest(alice);
    const pouch = await given.item(alice, "pack", { as: "pouch", properties: { ItemSlots: 1 } });
    const [apple, dagger] = [await given.item(alice, "apple"), await given.item(alice, "dagger")];
    await step(alice.moves(apple, pouch), inTurn(moved(alice, apple, pouch), to(bob)));
    await step(alice.moves(dagger, pouch), toAlice(...noRoomFor(dagger)));
    await alice.mustHold(dagger);

    const cap = await given.item(alice, "cap");
    await given.properties(alice, chest, { ItemSlots: 1 });
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    await step(patiently(alice.moves(cap, chest)), putAway(alice, bob, cap, chest));
    await step(patiently(alice.moves(dagger, chest)), stooped(alice, bob, to(alice, ...noRoomFor(dagger))));
    await alice.mustHold(dagger);

    await step(patiently(alice.moves(cap, pouch)), stooped(alice, bob, to(alice, ...noRoomFor(cap))));
    await given.properties(alice, pouch, { ItemSlots: 2 });
    await given.withoutItemSlots(alice, { sidePacks: false });
    await step(patiently(noting(alice.moves(cap), "which is full")), stooped(alice, bob, to(alice, ...noRoomFor(cap))));
    await step(patiently(alice.moves(cap, pouch)), takenOut(alice, bob, cap, pouch));
    await step(patiently(alice.gives(pouch, bob)), gave(alice, bob, pouch));
  }),

  scenario("container/order", ["GUARD.20"], IN_VIEW, async ({ alice, bob, given, step }) => {
    const chest = await given.chest(alice);
    const [coins, dagger] = [await given.item(alice, "coins", { count: 30 }), await given.equipped(alice, "dagger")];
    const [apple, cap] = [await given.item(alice, "apple"), await given.item(alice, "cap")];
    const items = [coins, dagger, apple, cap];
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    for (const item of items) await step(patiently(alice.moves(item, chest)), putAway(alice, bob, item, chest));
    for (const [item, slot, order] of [
      [cap, 2, [apple, dagger, cap, coins]],
      [coins, 1, [apple, coins, dagger, cap]],
      [apple, 3, [coins, dagger, cap, apple]],
    ] as const) {
      await step(alice.moves(item, chest, { slot }), toAlice(Container(item, chest), ContainId(item, chest, slot)));
      await step(patiently(noting(alice.uses(chest), "which closes it")), toAlice(CloseContainer(chest), UseDone()));
      const described = items.map((each) => CreateObject(each, chest));
      await step(
        patiently(alice.uses(chest)),
        inTurn(to([alice, bob], Turn(alice, chest)), to(alice, ViewContents(chest, order), UseDone(), ...described)),
      );
    }
    for (const item of [coins, apple, cap]) await step(patiently(alice.moves(item)), takenOut(alice, bob, item));
    const wields = inTurn(equipped(alice, bob, dagger, "MeleeWeapon"), weighed(alice, dagger, 1));
    await step(patiently(alice.equips(dagger, "MeleeWeapon")), stooped(alice, bob, wields, "PickUp"));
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
        await step(alice.moves(item, alice, { slot }), toAlice(Container(item, alice), ContainId(item, alice, slot)));
      }
      await given.gift(alice, lane.splice(1, 1)[0] as Item, bob);
      for (const each of lanes) await alice.mustKeepInOrder(...each);
    }
  }),

  scenario("container/one-open-at-a-time", ["GUARD.48"], IN_VIEW, async ({ alice, bob, given, step }) => {
    await given.clearSight();
    const chest = await given.chest(alice);
    const pack = await given.item(alice, "pack", { properties: { UseRadius: 5 } });
    await step(patiently(alice.drops(pack)), dropped(alice, bob, pack));
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    await step(patiently(alice.uses(pack)), inTurn(to(alice, CloseContainer(chest)), lookedInto(alice, bob, pack)));
    await step(patiently(bob.uses(chest)), lookedInto(bob, alice, chest));
    await step(patiently(alice.moves(pack)), inTurn(to(alice, CloseContainer(pack)), pickedUp(alice, bob, pack)));
    await step(patiently(noting(alice.uses(pack), "which she carries")), toAlice(UseDone()));
  }),

  scenario("container/locked-and-emptied", ["GUARD.21", "GUARD.22"], IN_VIEW, async ({ alice, bob, given, step }) => {
    const chest = await given.chest(alice);
    const dagger = await given.item(alice, "dagger");
    await given.properties(alice, chest, { Locked: true });
    const rattles = inTurn(to([alice, bob], Turn(alice, chest), Sound(chest, "Locked")), to(alice, UseDone()));
    await step(patiently(alice.uses(chest)), rattles);
    await given.properties(alice, chest, { Locked: false });
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    await step(patiently(alice.moves(dagger, chest)), putAway(alice, bob, dagger, chest));
    await step(patiently(alice.stopsViewing(chest)), toAlice(CloseContainer(chest)));
    await step(
      noting(alice.moves(dagger), "from the closed chest"),
      toAlice(Transient("Source item not found!"), SaveFailed(dagger)),
    );

    await given.properties(alice, chest, { EmptiesOnClose: true });
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest, [dagger]));
    await step(patiently(alice.stopsViewing(chest)), inTurn(toAlice(CloseContainer(chest)), destroyed(dagger)));
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));

    await given.properties(alice, chest, { "PropertyBool.DefaultLocked": true });
    await step(
      patiently(alice.stopsViewing(chest)),
      inTurn(toAlice(CloseContainer(chest)), to([alice, bob], Locked(chest))),
    );
    await step(patiently(noting(alice.uses(chest), "which has locked itself")), rattles);
  }),
];

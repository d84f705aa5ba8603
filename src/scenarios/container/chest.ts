import {
  CloseContainer,
  CreateObject,
  destroyed,
  dropped,
  equipped,
  inTurn,
  Locked,
  lookedInto,
  moved,
  noting,
  patiently,
  pickedUp,
  putAway,
  SaveFailed,
  Sound,
  scenario,
  shifted,
  Transient,
  Turn,
  takenOut,
  to,
  toAlice,
  UseDone,
  ViewContents,
} from "../../script/vocabulary.js";
import { IN_VIEW } from "../common.js";

export default [
  scenario(
    "chest/passes-an-item-on",
    ["CHEST.1", "CHEST.2", "CHEST.4"],
    IN_VIEW,
    async ({ alice, bob, given, step, testing }) => {
      const chest = await given.chest(alice);
      const dagger = await given.item(alice, "dagger");
      testing("CHEST.1");
      await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
      testing("CHEST.2");
      await step(patiently(alice.moves(dagger, chest)), putAway(alice, bob, dagger, chest));
      testing("CHEST.4");
      await step(patiently(alice.stopsViewing(chest)), toAlice(CloseContainer(chest)));

      testing("CHEST.1", "CHEST.4");
      await step(patiently(bob.uses(chest)), lookedInto(bob, alice, chest, [dagger]));
      testing("CHEST.2");
      await step(patiently(bob.moves(dagger)), takenOut(bob, alice, dagger));
      await bob.mustHold(dagger);
    },
  ),

  scenario("chest/serves-one-at-a-time", ["CHEST.3"], IN_VIEW, async ({ alice, bob, given, step }) => {
    const chest = await given.chest(alice);
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    await step(patiently(bob.uses(chest)), {
      alice: [Turn(bob, chest)],
      bob: [Turn(bob, chest), Transient("The {chest} is already in use by someone else!"), UseDone()],
    });
  }),

  scenario("container/order", ["GUARD.20"], IN_VIEW, async ({ alice, bob, given, step }) => {
    const chest = await given.chest(alice);
    const [coins, dagger] = [await given.item(alice, "coins", { count: 30 }), await given.equipped(alice, "dagger")];
    const [apple, cap] = await given.oneOfEach(alice, "apple", "cap");
    const items = [coins, dagger, apple, cap];
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    for (const item of items) await step(patiently(alice.moves(item, chest)), putAway(alice, bob, item, chest));
    for (const [item, slot, order] of [
      [cap, 2, [apple, dagger, cap, coins]],
      [coins, 1, [apple, coins, dagger, cap]],
      [apple, 3, [coins, dagger, cap, apple]],
    ] as const) {
      await step(alice.moves(item, chest, { slot }), { ...moved(alice, item, chest, slot), bob: [] });
      await step(patiently(noting(alice.uses(chest), "which closes it")), toAlice(CloseContainer(chest), UseDone()));
      const described = items.map((each) => CreateObject(each, chest));
      await step(
        patiently(alice.uses(chest)),
        inTurn(to([alice, bob], Turn(alice, chest)), to(alice, ViewContents(chest, order), UseDone(), ...described)),
      );
    }
    for (const item of [coins, apple, cap]) await step(patiently(alice.moves(item)), takenOut(alice, bob, item));
    const wields = equipped(alice, bob, dagger, "MeleeWeapon");
    await step(patiently(alice.equips(dagger, "MeleeWeapon")), shifted(alice, bob, dagger, 1, wields));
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

  scenario(
    "container/locked-and-emptied",
    ["GUARD.21", "GUARD.22"],
    IN_VIEW,
    async ({ alice, bob, given, step, testing }) => {
      const chest = await given.chest(alice);
      const dagger = await given.item(alice, "dagger");
      await given.properties(alice, chest, { Locked: true });
      const rattles = inTurn(to([alice, bob], Turn(alice, chest), Sound(chest, "Locked")), to(alice, UseDone()));
      testing("GUARD.21");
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
      testing("GUARD.22");
      await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest, [dagger]));
      await step(patiently(alice.stopsViewing(chest)), inTurn(toAlice(CloseContainer(chest)), destroyed(dagger)));
      await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));

      await given.properties(alice, chest, { "PropertyBool.DefaultLocked": true });
      await step(
        patiently(alice.stopsViewing(chest)),
        inTurn(toAlice(CloseContainer(chest)), to([alice, bob], Locked(chest))),
      );
      await step(patiently(noting(alice.uses(chest), "which has locked itself")), rattles);
    },
  ),
];

import {
  CloseContainer,
  CreateObject,
  changedStance,
  DeleteObject,
  dropped,
  type Expected,
  Gesture,
  guidZero,
  type Item,
  inOneTick,
  inTurn,
  type Lists,
  lifted,
  lookedInto,
  Mode,
  type Move,
  merged,
  type Named,
  nothing,
  noting,
  patiently,
  pickedUp,
  putAway,
  queued,
  SaveFailed,
  Stoop,
  scenario,
  shifted,
  splitFromTheGround,
  splitToGround,
  stooped,
  TakeStance,
  Transient,
  Turn,
  to,
  toAlice,
  UseDone,
  Walk,
  WeenieErrorWithText,
  wieldedFromTheGround,
} from "../script/vocabulary.js";
import { IN_VIEW, mergedFromOutside, noRoomFor, PET_IS_OUT, tooBusyFor, tooMany } from "./common.js";

/** To refuse a split or a merge to a busy player is one way to fix B3 and B10. Only the first move is then made. */
const orTooBusy = (by: Named, item: Item, first: Lists) => inTurn(to(by, ...tooBusyFor(item)), first);

export default [
  scenario("ground/refusals", ["GUARD.23", "GUARD.24"], IN_VIEW, async ({ alice, bob, given, step, testing }) => {
    await given.clearSight();
    const pack = await given.item(alice, "pack");
    const attuned = await given.item(alice, "cap", { as: "attuned", inside: pack, properties: { Attuned: 1 } });
    const device = await given.item(alice, "petDevice", PET_IS_OUT);
    for (const [item, ...refusal] of [
      [nothing, Transient("Item not found!"), SaveFailed(nothing)],
      [attuned, SaveFailed(attuned, "Attuned")],
      [pack, SaveFailed(pack, "Attuned")],
      [device, Transient("You must unsummon your pet before you can drop this item!"), SaveFailed(device)],
    ] as const) {
      testing("GUARD.23");
      await step(alice.drops(item), toAlice(...refusal));
    }

    const has = given.carried(alice, "cap");
    const unique = await given.item(bob, "cap", {
      as: "unique",
      properties: { Unique: has, NeedsQuest: "NoSuchQuest" },
    });
    testing("GUARD.24");
    await step(patiently(bob.drops(unique)), dropped(bob, alice, unique));
    await step(alice.moves(unique), toAlice(tooMany("You", has, unique), SaveFailed(unique)));
    await given.deleted(alice, attuned);
    for (const move of [alice.moves(unique), alice.equips(unique, "Head")]) {
      await step(
        patiently(noting(move, "without its quest")),
        stooped(alice, bob, to(alice, SaveFailed(unique, "NeedsQuest"))),
      );
    }
    await given.properties(alice, unique, { NeedsQuest: null, Attuned: 1 });
    await step(patiently(alice.moves(unique, pack)), pickedUp(alice, bob, unique, pack));
  }),

  scenario("ground/from-every-place", ["GUARD.25"], IN_VIEW, async ({ alice, bob, given, step }) => {
    await given.clearSight();
    const pack = await given.item(alice, "pack");
    const coins = await given.item(alice, "coins", { count: 70, inside: pack });
    const [dagger, cap] = [await given.equipped(alice, "dagger"), await given.item(alice, "cap")];
    const device = await given.item(alice, "petDevice", { properties: { Attuned: 0 } });
    for (const item of [coins, device, dagger, cap])
      await step(patiently(alice.drops(item)), dropped(alice, bob, item));
    for (const item of [coins, device])
      await step(patiently(alice.moves(item, pack)), pickedUp(alice, bob, item, pack));

    await given.freeSlot(bob, "cap");
    await given.roomForBurden(bob, dagger.burden - 1);
    const wields = bob.equips(dagger, "MeleeWeapon");
    const bobHears = (text: string) => ({ alice: [], bob: [Transient(text), SaveFailed(dagger)] });
    await step(noting(wields, "one short of the burden"), bobHears("You are too encumbered to carry that!"));
    await given.roomForBurden(bob, dagger.burden);
    await step(
      patiently(noting(wields, "with exactly the burden")),
      wieldedFromTheGround(bob, alice, dagger, "MeleeWeapon"),
    );
    await given.roomForBurden(bob, cap.burden);
    await step(bob.entersCombat(), inTurn(to(bob, Mode("Melee")), to([alice, bob], TakeStance(bob, "Sword"))));
    await step(bob.equips(cap, "Head"), {
      alice: [],
      bob: [Transient("Cannot pick that up and wield it while not at peace!"), SaveFailed(cap)],
    });
    await step(bob.leavesCombat(), changedStance(bob, "Peace", alice));
    await step(patiently(bob.equips(cap, "Head")), wieldedFromTheGround(bob, alice, cap, "Head"));
  }),

  scenario("ground/a-pack-lying-open", ["GUARD.26"], IN_VIEW, async ({ alice, bob, given, step }) => {
    await given.clearSight();
    const pack = await given.item(alice, "pack", { properties: { UseRadius: 5 } });
    const apple = await given.item(alice, "apple", { inside: pack });
    const [dagger, cap] = await given.oneOfEach(alice, "dagger", "cap");
    for (const item of [pack, cap]) await step(patiently(alice.drops(item)), dropped(alice, bob, item));
    await step(patiently(alice.uses(pack)), lookedInto(alice, bob, pack, [apple]));
    await step(alice.moves(cap, pack), toAlice(SaveFailed(cap), Transient(`You must first pick up the ${cap}`)));
    await step(patiently(alice.moves(cap)), pickedUp(alice, bob, cap));
    await step(patiently(alice.moves(dagger, pack)), putAway(alice, bob, dagger, pack));

    const inUse = to(bob, Transient(`The ${pack} is already in use by someone else!`), UseDone());
    await step(patiently(bob.uses(pack)), inTurn(to([alice, bob], Turn(bob, pack)), inUse));
    await step(bob.moves(pack), { alice: [], bob: [WeenieErrorWithText("InUse", `${pack}`), SaveFailed(pack)] });
    await step(patiently(noting(alice.uses(pack), "which closes it")), toAlice(CloseContainer(pack), UseDone()));
    await step(patiently(bob.uses(pack)), lookedInto(bob, alice, pack, [apple, dagger]));
    await step(patiently(bob.moves(pack)), inTurn(to(bob, CloseContainer(pack)), pickedUp(bob, alice, pack)));
  }),

  scenario("ground/a-pack-opened-meanwhile", ["GUARD.26"], IN_VIEW, async ({ alice, bob, given, step }) => {
    await given.clearSight();
    const pack = await given.item(bob, "pack", { properties: { UseRadius: 2 } });
    await step(patiently(bob.drops(pack)), dropped(bob, alice, pack));
    await given.move(alice.stepsOutOfReach());
    await step(alice.moves(pack), to([alice, bob], Walk(alice, pack)));
    await step(patiently(bob.uses(pack)), lookedInto(bob, alice, pack));
    const inUse = to(alice, WeenieErrorWithText("InUse", `${pack}`), SaveFailed(pack));
    await step(patiently(alice.comesBack()), stooped(alice, bob, inUse));
    await step(patiently(bob.moves(pack)), inTurn(to(bob, CloseContainer(pack)), pickedUp(bob, alice, pack)));
  }),

  scenario("ground/no-room", ["GUARD.24", "LIMIT.11"], { waits: 2 }, async ({ alice, bob, given, step, testing }) => {
    await given.clearSight();
    const pack = await given.item(bob, "pack");
    testing();
    await step(patiently(bob.drops(pack)), dropped(bob, alice, pack));
    await given.roomForPacks(alice, 0);
    const refusal = inTurn(lifted(pack, alice, bob), to(alice, ...noRoomFor(pack)));
    const comesBack = inTurn(to(alice, DeleteObject(pack)), to([alice, bob], CreateObject(pack)));
    testing("GUARD.24", "LIMIT.11");
    await step(
      patiently({ ...noting(alice.moves(pack), "with no pack slot"), waits: 2 }),
      inTurn(stooped(alice, bob, refusal), comesBack),
    );
    await given.roomForPacks(alice, 1);
    await step(patiently(alice.moves(pack)), pickedUp(alice, bob, pack));
  }),

  scenario("ground/out-of-reach", ["GUARD.35"], IN_VIEW, async ({ alice, bob, given, step }) => {
    await given.clearSight();
    await given.freeSlot(alice, "arrows");
    const [heap, own] = [await given.item(bob, "arrows", { as: "heap", count: 10 }), await given.item(alice, "arrows")];
    await step(patiently(bob.drops(heap)), dropped(bob, alice, heap));
    await given.properties(bob, heap, { UseRadius: 2 });
    const walks = to([alice, bob], Walk(alice, heap));
    const cancelled = SaveFailed(heap, "Cancelled");

    await given.move(alice.stepsOutOfReach());
    const wanted = [alice.splits(heap, 1), alice.splits(heap, 1, "hand"), alice.merges(heap, own, 1)];
    for (const move of [alice.moves(heap), alice.equips(heap, "Ammunition"), ...wanted]) {
      await step(move, walks);
      await step(patiently(alice.uses(guidZero)), toAlice(UseDone(), cancelled));
    }

    // Each time bob leaves just too few.
    for (const [move, text] of [
      [alice.splits(heap, 9), "Split failed!"],
      [alice.splits(heap, 8, "hand"), "Split failed!"],
      [alice.merges(heap, own, 8), "Merge Failed!"],
    ] as const) {
      await step(move, walks);
      const part = await given.awaited(bob, "arrows");
      await step(patiently(bob.splits(heap, 1)), splitFromTheGround(bob, alice, heap, part));
      await step(patiently(alice.comesBack()), toAlice(Transient(text), cancelled));
      await given.move(alice.stepsOutOfReach());
    }
    await step(alice.moves(heap), walks);
    await step(patiently(bob.moves(heap)), inTurn(pickedUp(bob, alice, heap), to(alice, cancelled)));
  }),

  // Both requests pass the first checks, and the second finds too little left once the player has bent down.
  scenario("ground/asked-twice", ["GUARD.36"], IN_VIEW, async ({ alice, bob, given, step }) => {
    await given.clearSight();
    await given.freeSlot(alice, "arrows");
    const both = [alice, bob];
    const twice = (move: Move, second = move) => patiently(inOneTick(move, second));
    const bends = to(both, Gesture(alice, "PickUp"));
    const [dagger, cap] = [await given.item(alice, "dagger"), await given.equipped(alice, "cap")];
    for (const [item, text] of [
      [dagger, "Failed to remove item from inventory!"],
      [cap, "Failed to dequip item!"],
    ] as const) {
      await step(
        twice(alice.drops(item)),
        inTurn(bends, dropped(alice, bob, item), to(alice, Transient(text), SaveFailed(item))),
      );
      await given.deleted(alice, item);
    }

    const own = await given.item(alice, "arrows", { count: 32 });
    const heap = await given.awaited(alice, "arrows", 16);
    const cancelled = SaveFailed(heap, "Cancelled");
    await step(
      twice(alice.splits(own, 16, "ground")),
      inTurn(bends, splitToGround(alice, bob, own, heap), to(alice, SaveFailed(own, "Cancelled"))),
    );
    for (const [amount, second, text] of [
      [8, alice.splits(heap, 8), "Split failed!"],
      [4, alice.splits(heap, 4, "hand"), "Split failed!"],
      [2, alice.merges(heap, own, 3), "Merge Failed!"],
    ] as const) {
      const part = await given.awaited(alice, "arrows", amount);
      const tooLate = inTurn(to(alice, Transient(text), cancelled), to(both, TakeStance(alice, "Peace")));
      await step(
        twice(alice.splits(heap, amount), second),
        inTurn(to(both, Stoop(alice)), splitFromTheGround(alice, bob, heap, part), tooLate),
        orTooBusy(alice, heap, splitFromTheGround(alice, bob, heap, part)),
      );
    }
    await step(patiently(alice.moves(heap)), pickedUp(alice, bob, heap));
  }),

  scenario("ground/gone-meanwhile", ["GUARD.45"], IN_VIEW, async ({ alice, bob, given, step }) => {
    await given.clearSight();
    await given.freeSlot(alice, "arrows");
    const both = [alice, bob];
    const own = await given.item(alice, "arrows", { as: "own", properties: { MaxStack: 6 } });
    const heap = await given.item(alice, "arrows", { as: "heap", count: 10 });
    const cancelled = SaveFailed(heap, "Cancelled");
    const overtaken = (first: Move, second: Move, lists: Lists, ...refusal: Expected[]) =>
      step(
        patiently(inOneTick(first, second)),
        stooped(alice, bob, inTurn(lists, to(alice, ...refusal))),
        orTooBusy(alice, heap, lists),
      );
    for (const [second, ...refusal] of [
      [alice.equips(heap, "Ammunition"), cancelled],
      [alice.splits(heap, 1), Transient("Split failed!"), cancelled],
      [alice.splits(heap, 1, "hand"), Transient("Split failed!"), cancelled],
      [alice.merges(heap, own, 1), Transient("Merge Failed!"), cancelled],
    ] as const) {
      await step(patiently(alice.drops(heap)), dropped(alice, bob, heap));
      await overtaken(alice.moves(heap), second, pickedUp(alice, bob, heap), ...refusal);
    }

    // The first merge leaves no room for the second.
    await step(patiently(alice.drops(heap)), dropped(alice, bob, heap));
    const fills = shifted(alice, bob, own, 3, mergedFromOutside(alice, heap, own, 3, both));
    await overtaken(alice.merges(heap, own, 3), alice.merges(heap, own, 3), fills, SaveFailed(heap));

    // A merge between two stacks on the ground takes no time, so it uses up what the player is bending to.
    let lying = heap;
    for (const [reach, reason] of [
      [(stack: Item) => alice.moves(stack), "Cancelled"],
      [(stack: Item) => alice.merges(stack, own, 1), "None"],
    ] as const) {
      const next = await given.item(alice, "arrows");
      await step(patiently(alice.drops(next)), dropped(alice, bob, next));
      const race = inOneTick(reach(lying), alice.merges(lying, next));
      const usedUp = inTurn(
        merged(alice, lying, next, lying.count, { into: both }),
        to(alice, SaveFailed(lying, reason)),
      );
      // It vanishes a tick later, so each player may see that before or after the end of the gesture.
      const [early, late] = [DeleteObject(lying), queued(DeleteObject(lying))];
      const seen = (alices: Expected, bobs: Expected) =>
        stooped(alice, bob, inTurn(usedUp, to(alice, alices), to(bob, bobs)));
      await step(patiently(race), seen(late, late), seen(early, early), seen(late, early), seen(early, late));
      lying = next;
    }
    await step(patiently(alice.moves(lying)), pickedUp(alice, bob, lying));
  }),
];

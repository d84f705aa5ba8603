import { NO_ROLE } from "../assert/judge/roles.js";
import {
  absorbed,
  Burden,
  CreateObject,
  DeleteObject,
  dropped,
  gave,
  InventoryRemove,
  type Item,
  inTurn,
  type Lists,
  lookedInto,
  type Move,
  merged,
  type Named,
  nothing,
  noting,
  patiently,
  pickedUp,
  queued,
  reachedIntoHand,
  SaveFailed,
  SetStackSize,
  scenario,
  splitFromTheGround,
  splitInto,
  splitToGround,
  splitToHand,
  stooped,
  Transient,
  takenOff,
  takenOut,
  to,
  toAlice,
  WeenieError,
  weighed,
} from "../script/vocabulary.js";

const BAD_SPLIT = Transient("Split amount not valid!");
const BAD_MERGE = Transient("Merge amount not valid!");
const TOO_HEAVY = Transient("You are too encumbered to carry that!");
const PLACES = ["pack", "ground", "hand"] as const;
/** A part that ACE made for a split, and destroyed again before anyone was told of it. */
const unborn = { role: NO_ROLE };

/** A split to a hand that is full. The `watchers` see the stack shrink and grow again. */
function splitUndone(by: Named, stack: Item, amount: number, watchers: Named[]): Lists {
  const count = stack.count - amount;
  return inTurn(
    to(watchers, SetStackSize({ role: stack.role, count, value: count * stack.sample.value })),
    to(by, Transient(`You must remove your ${stack} to wield ${stack}`), SaveFailed(unborn), Burden(0)),
    to(watchers, SetStackSize(stack)),
  );
}

export default [
  scenario("stack/split-refusals", ["GUARD.12"], async ({ alice, given, step }) => {
    const arrows = await given.item(alice, "arrows", { count: 10 });
    const dagger = await given.item(alice, "dagger");
    for (const place of PLACES) {
      for (const amount of [0, -1, 10, 11])
        await step(alice.splits(arrows, amount, place), toAlice(BAD_SPLIT, SaveFailed(arrows)));
      const missing = Transient(place === "ground" ? "Stack not found!" : "Source stack not found!");
      await step(alice.splits(nothing, 1, place), toAlice(missing, SaveFailed(nothing)));
      await step(alice.splits(dagger, 1, place), toAlice(Transient("You cannot split that!"), SaveFailed(dagger)));
    }
    const stuck = await given.item(alice, "arrows", { as: "stuck", count: 2, properties: { Stuck: true } });
    const attuned = await given.item(alice, "arrows", { as: "attuned", count: 2, properties: { Attuned: 1 } });
    const apples = await given.item(alice, "apple", { count: 2 });
    const full = await given.item(alice, "pack", { as: "fullPack", properties: { ItemSlots: 0 } });
    for (const [stack, place, ...refusal] of [
      [stuck, "pack", WeenieError("Stuck"), SaveFailed(stuck)],
      [stuck, "hand", WeenieError("Stuck"), SaveFailed(stuck)],
      [alice, "pack", WeenieError("Stuck"), SaveFailed(alice)],
      [alice, "hand", WeenieError("Stuck"), SaveFailed(alice)],
      [attuned, "ground", SaveFailed(attuned, "Attuned")],
      [attuned, "hand", SaveFailed(attuned)],
      [apples, "hand", WeenieError("CannotBeEquipped"), SaveFailed(apples)],
      [arrows, dagger, Transient("Target container not found!"), SaveFailed(arrows)],
      [arrows, full, Transient("TryAddToInventory failed!"), SaveFailed(arrows)],
    ] as const) {
      await step(alice.splits(stack, 1, place), toAlice(...refusal));
    }
    await given.item(alice, "pack", { as: "roomy" });
    await given.withoutItemSlots(alice, { sidePacks: false });
    await step(
      noting(alice.splits(arrows, 1), "with room in a side pack only"),
      toAlice(Transient("TryAddToInventory failed!"), SaveFailed(arrows)),
    );
  }),

  scenario("stack/merge-refusals", ["GUARD.13", "LIMIT.9"], async ({ alice, bob, given, step }) => {
    const arrows = await given.item(alice, "arrows", { count: 10 });
    const small = await given.item(alice, "arrows", { as: "small", count: 5, properties: { MaxStack: 8 } });
    const stuck = await given.item(alice, "arrows", { as: "stuck", properties: { Stuck: true } });
    const [apple, dagger] = [await given.item(alice, "apple"), await given.item(alice, "dagger")];
    const unlike = Transient("You cannot merge those items!");
    for (const [from, into, amount, ...refusal] of [
      [arrows, small, 0, BAD_MERGE, SaveFailed(arrows)],
      [arrows, small, -1, BAD_MERGE, SaveFailed(arrows)],
      [small, arrows, 6, BAD_MERGE, SaveFailed(small)],
      [nothing, arrows, 1, Transient("Source stack not found!"), SaveFailed(nothing)],
      [arrows, nothing, 1, Transient("Target stack not found!"), SaveFailed(arrows)],
      [stuck, arrows, 1, WeenieError("Stuck"), SaveFailed(stuck)],
      [arrows, stuck, 1, WeenieError("Stuck"), SaveFailed(stuck)],
      [alice, arrows, 1, WeenieError("Stuck"), SaveFailed(alice)],
      [arrows, alice, 1, WeenieError("Stuck"), SaveFailed(alice)],
      [dagger, arrows, 1, unlike, SaveFailed(dagger)],
      [arrows, dagger, 1, unlike, SaveFailed(dagger)],
      [apple, arrows, 1, Transient("Stacks not compatible!"), SaveFailed(apple, "DifferentStacks")],
      [arrows, small, 4, SaveFailed(arrows)],
    ] as const) {
      await step(alice.merges(from, into, amount), toAlice(...refusal));
    }
    await step(
      noting(alice.merges(arrows, small, 3), "which fills it"),
      inTurn(merged(alice, arrows, small, 3), to(bob)),
    );
    await step(alice.merges(arrows, small, 1), toAlice(Transient("Target not valid!"), SaveFailed(arrows)));
    await step(alice.merges(small, arrows, 7), inTurn(merged(alice, small, arrows, 7), to(bob)));
    await step(
      noting(alice.merges(arrows, small, 7), "which fills it"),
      inTurn(merged(alice, arrows, small, 7), to(bob)),
    );
  }),

  // The gifts at the end show the weight and value that each pack was left with.
  scenario("stack/among-the-packs", ["GUARD.14"], async ({ alice, bob, given, step }) => {
    const [left, right] = [
      await given.item(alice, "pack", { as: "left" }),
      await given.item(alice, "pack", { as: "right" }),
    ];
    const apples = await given.item(alice, "apple", { count: 20 });
    async function split(stack: Item, amount: number, pack?: Item): Promise<Item> {
      const part = await given.awaited(alice, stack.kind, amount);
      await step(alice.splits(stack, amount, pack), inTurn(splitInto(alice, stack, part, pack ?? alice), to(bob)));
      part.liesIn(pack);
      return part;
    }
    const merge = (from: Item, into: Item, amount?: number) =>
      step(alice.merges(from, into, amount), inTurn(merged(alice, from, into, amount), to(bob)));

    const inLeft = await split(apples, 19, left);
    const inRight = await split(inLeft, 6, right);
    const loose = await split(inLeft, 1);
    const beside = await split(inRight, 2, right);
    await merge(inLeft, apples, 3);
    await merge(apples, inRight, 2);
    await merge(inRight, inLeft, 1);
    await merge(beside, inLeft);
    await merge(loose, inRight);
    const attuned = await given.item(alice, "arrows", { as: "attuned", count: 4, properties: { Attuned: 1 } });
    await merge(attuned, await split(attuned, 1, left));
    for (const item of [left, right, apples]) await step(patiently(alice.gives(item, bob)), gave(alice, bob, item));
  }),

  scenario("stack/in-the-quiver", ["GUARD.15"], async ({ alice, bob, given, step }) => {
    await given.freeSlot(alice, "arrows");
    const arrows = await given.item(alice, "arrows", { count: 10 });
    const quiver = await given.awaited(alice, "arrows", 1);
    await step(patiently(alice.splits(arrows, 1, "hand")), splitToHand(alice, bob, arrows, quiver));

    await step(alice.splits(arrows, 8, "hand"), inTurn(splitUndone(alice, arrows, 8, [alice]), to(bob)));

    await step(alice.merges(arrows, quiver, 4), inTurn(merged(alice, arrows, quiver, 4), to(bob)));
    const part = await given.awaited(alice, "arrows", 2);
    await step(alice.splits(quiver, 2), inTurn(splitInto(alice, quiver, part, alice), to(bob)));
    await step(
      patiently(alice.merges(quiver, arrows)),
      inTurn(to(alice, InventoryRemove(quiver)), takenOff(alice, bob, quiver), absorbed(alice, quiver, arrows)),
    );
    await step(patiently(alice.gives(arrows, bob)), gave(alice, bob, arrows));
  }),

  scenario("stack/and-a-chest", ["GUARD.16", "FIXED.10"], { waits: 1 }, async ({ alice, bob, given, step }) => {
    const chest = await given.chest(alice);
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    for (const kind of ["coins", "arrows"]) {
      const own = await given.item(alice, kind, { count: 20 });
      const change = (units: number, sound: "Drop" | "PickUp", lists: Lists) =>
        stooped(alice, bob, inTurn(lists, weighed(alice, own, units)), sound);
      const stored = await given.awaited(alice, kind, 19);
      await step(patiently(alice.splits(own, 19, chest)), change(-19, "Drop", splitInto(alice, own, stored, chest)));
      const part = await given.awaited(alice, kind, 3);
      await step(patiently(alice.splits(stored, 3)), change(3, "PickUp", splitInto(alice, stored, part, alice)));
      await step(patiently(alice.merges(part, stored, 1)), change(-1, "Drop", merged(alice, part, stored, 1)));
      await step(patiently(alice.merges(part, stored)), change(-2, "Drop", merged(alice, part, stored)));
      await step(
        patiently(alice.merges(stored, own, 9)),
        change(9, "PickUp", inTurn(merged(alice, stored, own, 9), to(alice, CreateObject(stored, chest)))),
      );

      const attuned = await given.item(alice, kind, { as: `attuned-${kind}`, count: 5, properties: { Attuned: 1 } });
      await step(alice.splits(attuned, 2, chest), toAlice(SaveFailed(attuned)));
      for (const amount of [2, 5]) await step(alice.merges(attuned, stored, amount), toAlice(SaveFailed(attuned)));
      await step(patiently(alice.moves(stored)), takenOut(alice, bob, stored));
    }
  }),

  scenario("stack/and-the-ground", ["GUARD.17"], { waits: 1 }, async ({ alice, bob, given, step }) => {
    await given.clearSight();
    const both = [alice, bob];
    for (const kind of ["coins", "arrows"]) {
      const own = await given.item(alice, kind, { count: 20 });
      const change = (units: number, sound: "Drop" | "PickUp", lists: Lists) =>
        stooped(alice, bob, inTurn(lists, weighed(alice, own, units)), sound);
      const heap = await given.awaited(alice, kind, 19);
      await step(patiently(alice.splits(own, 19, "ground")), splitToGround(alice, bob, own, heap));
      const part = await given.awaited(alice, kind, 3);
      await step(patiently(alice.splits(heap, 3)), splitFromTheGround(alice, bob, heap, part));
      await step(
        patiently(alice.merges(part, heap, 1)),
        change(-1, "Drop", merged(alice, part, heap, 1, { from: [alice], into: both })),
      );
      await step(
        patiently(alice.merges(part, heap)),
        change(-2, "Drop", merged(alice, part, heap, 2, { from: [alice], into: both })),
      );
      const some = merged(alice, heap, own, 9, { from: both, into: [alice] });
      await step(
        patiently(alice.merges(heap, own, 9)),
        change(9, "PickUp", inTurn(some, to(alice, CreateObject(heap)))),
      );
      const rest = inTurn(
        merged(alice, heap, own),
        to(both, queued(DeleteObject(heap))),
        to(alice, CreateObject(heap)),
      );
      await step(patiently(alice.merges(heap, own)), change(10, "PickUp", rest));
    }
  }),

  scenario("stack/from-a-chest-to-the-quiver", ["GUARD.15"], { waits: 1 }, async ({ alice, bob, given, step }) => {
    await given.freeSlot(alice, "arrows");
    const chest = await given.chest(alice);
    const stored = await given.item(alice, "arrows", { count: 10 });
    await given.chestOpened(alice, chest);
    await given.putInto(alice, stored, chest);
    const quiver = await given.awaited(alice, "arrows", 3);
    await step(patiently(alice.splits(stored, 3, "hand")), reachedIntoHand(alice, bob, stored, quiver, [alice]));
    await step(
      patiently(noting(alice.splits(stored, 1, "hand"), "which is taken")),
      stooped(alice, bob, splitUndone(alice, stored, 1, [alice])),
    );
    await step(patiently(alice.moves(stored)), takenOut(alice, bob, stored));
  }),

  scenario("stack/merge-at-the-burden-limit", ["LIMIT.16"], async ({ alice, bob, given, step }) => {
    const [from, into] = [await given.item(alice, "arrows", { count: 5 }), await given.item(alice, "arrows")];
    await given.roomForBurden(alice, from.burden - 1);
    await step(noting(alice.merges(from, into, 1), "one short of the burden"), toAlice(SaveFailed(from)));
    await given.roomForBurden(alice, from.burden);
    await step(
      noting(alice.merges(from, into, 1), "with exactly the burden"),
      inTurn(merged(alice, from, into, 1), to(bob)),
    );
  }),

  // ACE weighs the whole stack that a part is taken from.
  scenario("stack/burden-limit", ["LIMIT.10", "GUARD.15"], { waits: 1 }, async ({ alice, bob, given, step }) => {
    await given.clearSight();
    await given.freeSlot(alice, "arrows");
    const [heap, own] = [await given.item(bob, "arrows", { as: "heap", count: 10 }), await given.item(alice, "arrows")];
    await step(patiently(bob.drops(heap)), dropped(bob, alice, heap));
    const taken = (lists: Lists) => stooped(alice, bob, inTurn(lists, weighed(alice, own, 1)), "PickUp");
    async function atTheLimit(move: Move, lists: () => Lists) {
      await given.roomForBurden(alice, heap.burden - 1);
      await step(noting(move, "one short of the burden"), toAlice(TOO_HEAVY, SaveFailed(heap)));
      await given.roomForBurden(alice, heap.burden);
      await step(patiently(noting(move, "with exactly the burden")), lists());
    }
    const part = await given.awaited(alice, "arrows");
    await atTheLimit(alice.splits(heap, 1), () => splitFromTheGround(alice, bob, heap, part));
    await atTheLimit(alice.merges(heap, own, 1), () =>
      taken(inTurn(merged(alice, heap, own, 1, { from: [alice, bob], into: [alice] }), to(alice, CreateObject(heap)))),
    );
    const quiver = await given.awaited(alice, "arrows");
    await atTheLimit(alice.splits(heap, 1, "hand"), () => reachedIntoHand(alice, bob, heap, quiver, [alice, bob]));
    await given.roomForBurden(alice, heap.burden);
    const undone = splitUndone(alice, heap, 1, [alice, bob]);
    await step(patiently(noting(alice.splits(heap, 1, "hand"), "which is taken")), stooped(alice, bob, undone));
    await atTheLimit(alice.moves(heap), () => pickedUp(alice, bob, heap));
  }),
];

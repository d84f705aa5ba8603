import {
  describedInHand,
  gave,
  type Item,
  inTurn,
  merged,
  nothing,
  noting,
  patiently,
  refusable,
  SaveFailed,
  scenario,
  splitInto,
  splitToHand,
  Transient,
  takenOff,
  toAlice,
  WeenieError,
} from "../../script/vocabulary.js";
import { splitUndone } from "../common.js";

const BAD_SPLIT = Transient("Split amount not valid!");
const BAD_MERGE = Transient("Merge amount not valid!");
const PLACES = ["pack", "ground", "hand"] as const;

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

  scenario("stack/merge-refusals", ["GUARD.13", "LIMIT.9"], async ({ alice, given, step, testing }) => {
    const arrows = await given.item(alice, "arrows", { count: 10 });
    const small = await given.item(alice, "arrows", { as: "small", count: 5, properties: { MaxStack: 8 } });
    const stuck = await given.item(alice, "arrows", { as: "stuck", properties: { Stuck: true } });
    const [apple, dagger] = await given.oneOfEach(alice, "apple", "dagger");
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
      testing("GUARD.13");
      await step(alice.merges(from, into, amount), toAlice(...refusal));
    }
    testing("LIMIT.9");
    const fills = (amount: number) => noting(alice.merges(arrows, small, amount), "which fills it");
    await step(fills(3), { ...merged(alice, arrows, small, 3), bob: [] });
    await step(alice.merges(arrows, small, 1), toAlice(Transient("Target not valid!"), SaveFailed(arrows)));
    await step(alice.merges(small, arrows, 7), { ...merged(alice, small, arrows, 7), bob: [] });
    await step(fills(7), { ...merged(alice, arrows, small, 7), bob: [] });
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
      await step(alice.splits(stack, amount, pack), { ...splitInto(alice, stack, part, pack), bob: [] });
      return part;
    }
    const merge = (from: Item, into: Item, amount?: number) =>
      step(alice.merges(from, into, amount), { ...merged(alice, from, into, amount), bob: [] });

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
    await step(
      patiently(alice.splits(arrows, 1, "hand")),
      inTurn(splitToHand(alice, bob, arrows, quiver), describedInHand(alice, quiver)),
    );

    await step(alice.splits(arrows, 8, "hand"), { ...splitUndone(alice, arrows, 8, [alice]), bob: [] });

    await step(alice.merges(arrows, quiver, 4), { ...merged(alice, arrows, quiver, 4), bob: [] });
    const part = await given.awaited(alice, "arrows", 2);
    await step(alice.splits(quiver, 2), { ...splitInto(alice, quiver, part), bob: [] });
    await step(
      patiently(alice.merges(quiver, arrows)),
      merged(alice, quiver, arrows, quiver.count, { meanwhile: takenOff(alice, bob, quiver) }),
    );
    await step(patiently(alice.gives(arrows, bob)), gave(alice, bob, arrows));
  }),

  scenario("stack/merge-at-the-burden-limit", ["LIMIT.16"], async ({ alice, given, step }) => {
    const [from, into] = [await given.item(alice, "arrows", { count: 5 }), await given.item(alice, "arrows")];
    const merges = alice.merges(from, into, 1);
    await given.roomForBurden(alice, from.burden - 1);
    await step(noting(merges, "one short of the burden"), toAlice(SaveFailed(from)));
    await given.roomForBurden(alice, from.burden);
    await step(noting(merges, "with exactly the burden"), { ...merged(alice, from, into, 1), bob: [] });
  }),

  scenario("race/stack-merged-into-itself", ["RACE.5"], async ({ alice, given }) => {
    const arrows = await given.item(alice, "arrows", { count: 10 });
    await given.move(refusable(alice.merges(arrows, arrows)));
    given.leftToTheLedger(arrows);
  }),
];

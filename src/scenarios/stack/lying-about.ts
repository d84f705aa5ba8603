import {
  CreateObject,
  DeleteObject,
  dropped,
  inTurn,
  type Lists,
  lookedInto,
  type Move,
  merged,
  noting,
  patiently,
  pickedUp,
  queued,
  reachedIntoHand,
  refusable,
  SaveFailed,
  scenario,
  shifted,
  splitFromTheGround,
  splitInto,
  splitToGround,
  stooped,
  Transient,
  takenOut,
  to,
  toAlice,
} from "../../script/vocabulary.js";
import { IN_VIEW, mergedFromOutside, splitUndone } from "../common.js";

const TOO_HEAVY = Transient("You are too encumbered to carry that!");

export default [
  scenario("stack/and-a-chest", ["GUARD.16", "FIXED.10"], IN_VIEW, async ({ alice, bob, given, step, testing }) => {
    const chest = await given.chest(alice);
    testing();
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    for (const kind of ["coins", "arrows"]) {
      const own = await given.item(alice, kind, { count: 20 });
      const change = (units: number, lists: Lists) => shifted(alice, bob, own, units, lists);
      const stored = await given.awaited(alice, kind, 19);
      testing("GUARD.16");
      await step(patiently(alice.splits(own, 19, chest)), change(-19, splitInto(alice, own, stored, chest)));
      const part = await given.awaited(alice, kind, 3);
      await step(patiently(alice.splits(stored, 3)), change(3, splitInto(alice, stored, part)));
      await step(patiently(alice.merges(part, stored, 1)), change(-1, merged(alice, part, stored, 1)));
      await step(patiently(alice.merges(part, stored)), change(-2, merged(alice, part, stored)));
      await step(
        patiently(alice.merges(stored, own, 9)),
        change(9, mergedFromOutside(alice, stored, own, 9, [alice], chest)),
      );

      const attuned = await given.item(alice, kind, { as: `attuned-${kind}`, count: 5, properties: { Attuned: 1 } });
      testing("FIXED.10");
      await step(alice.splits(attuned, 2, chest), toAlice(SaveFailed(attuned)));
      for (const amount of [2, 5]) await step(alice.merges(attuned, stored, amount), toAlice(SaveFailed(attuned)));
      testing("GUARD.16");
      await step(patiently(alice.moves(stored)), takenOut(alice, bob, stored));
    }
  }),

  scenario("stack/and-the-ground", ["GUARD.17"], IN_VIEW, async ({ alice, bob, given, step }) => {
    await given.clearSight();
    const both = [alice, bob];
    for (const kind of ["coins", "arrows"]) {
      const own = await given.item(alice, kind, { count: 20 });
      const change = (units: number, lists: Lists) => shifted(alice, bob, own, units, lists);
      const heap = await given.awaited(alice, kind, 19);
      await step(patiently(alice.splits(own, 19, "ground")), splitToGround(alice, bob, own, heap));
      const part = await given.awaited(alice, kind, 3);
      await step(patiently(alice.splits(heap, 3)), splitFromTheGround(alice, bob, heap, part));
      await step(patiently(alice.merges(part, heap, 1)), change(-1, merged(alice, part, heap, 1, { into: both })));
      await step(patiently(alice.merges(part, heap)), change(-2, merged(alice, part, heap, 2, { into: both })));
      await step(patiently(alice.merges(heap, own, 9)), change(9, mergedFromOutside(alice, heap, own, 9, both)));
      const rest = inTurn(
        merged(alice, heap, own),
        to(both, queued(DeleteObject(heap))),
        to(alice, CreateObject(heap)),
      );
      await step(patiently(alice.merges(heap, own)), change(10, rest));
    }
  }),

  scenario("stack/from-a-chest-to-the-quiver", ["GUARD.15"], IN_VIEW, async ({ alice, bob, given, step }) => {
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

  // ACE weighs the whole stack that a part is taken from.
  scenario("stack/burden-limit", ["LIMIT.10", "GUARD.15"], IN_VIEW, async ({ alice, bob, given, step, testing }) => {
    await given.clearSight();
    await given.freeSlot(alice, "arrows");
    const [heap, own] = [await given.item(bob, "arrows", { as: "heap", count: 10 }), await given.item(alice, "arrows")];
    testing("LIMIT.10");
    await step(patiently(bob.drops(heap)), dropped(bob, alice, heap));
    const taken = (lists: Lists) => shifted(alice, bob, own, 1, lists);
    async function atTheLimit(move: Move, lists: Lists) {
      await given.roomForBurden(alice, heap.burden - 1);
      await step(noting(move, "one short of the burden"), toAlice(TOO_HEAVY, SaveFailed(heap)));
      await given.roomForBurden(alice, heap.burden);
      await step(patiently(noting(move, "with exactly the burden")), lists);
    }
    const part = await given.awaited(alice, "arrows");
    await atTheLimit(alice.splits(heap, 1), splitFromTheGround(alice, bob, heap, part));
    await atTheLimit(alice.merges(heap, own, 1), taken(mergedFromOutside(alice, heap, own, 1, [alice, bob])));
    const quiver = await given.awaited(alice, "arrows");
    await atTheLimit(alice.splits(heap, 1, "hand"), reachedIntoHand(alice, bob, heap, quiver, [alice, bob]));
    await given.roomForBurden(alice, heap.burden);
    const undone = splitUndone(alice, heap, 1, [alice, bob]);
    testing("GUARD.15");
    await step(patiently(noting(alice.splits(heap, 1, "hand"), "which is taken")), stooped(alice, bob, undone));
    await atTheLimit(alice.moves(heap), pickedUp(alice, bob, heap));
  }),

  // The ledger must find the stack whole.
  scenario(
    "defect/split-into-what-is-closed",
    ["GUARD.39"],
    { waits: 1, leaves: "arrows that their holder was not told of" },
    async ({ alice, bob, given }) => {
      const chest = await given.chest(alice);
      const arrows = await given.item(alice, "arrows", { count: 10 });
      for (const container of [chest, bob]) await given.move(refusable(alice.splits(arrows, 1, container)));
    },
  ),
];

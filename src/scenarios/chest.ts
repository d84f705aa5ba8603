import {
  CloseContainer,
  lookedInto,
  patiently,
  putAway,
  scenario,
  Transient,
  Turn,
  takenOut,
  toAlice,
  UseDone,
} from "../script/vocabulary.js";

/** A new chest takes a second to come into view. */
const CHEST_OPENS = { waits: 1 };

export default [
  scenario(
    "chest/passes-an-item-on",
    ["CHEST.1", "CHEST.2", "CHEST.4"],
    CHEST_OPENS,
    async ({ alice, bob, given, step }) => {
      const chest = await given.chest(alice);
      const dagger = await given.item(alice, "dagger");
      await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
      await step(patiently(alice.moves(dagger, chest)), putAway(alice, bob, dagger, chest));
      await step(patiently(alice.stopsViewing(chest)), toAlice(CloseContainer(chest)));

      await step(patiently(bob.uses(chest)), lookedInto(bob, alice, chest, [dagger]));
      await step(patiently(bob.moves(dagger)), takenOut(bob, alice, dagger));
      await bob.mustHold(dagger);
    },
  ),

  scenario("chest/serves-one-at-a-time", ["CHEST.3"], CHEST_OPENS, async ({ alice, bob, given, step }) => {
    const chest = await given.chest(alice);
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    await step(patiently(bob.uses(chest)), {
      alice: [Turn(bob, chest)],
      bob: [Turn(bob, chest), Transient("The {chest} is already in use by someone else!"), UseDone()],
    });
  }),
];

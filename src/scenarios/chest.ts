import {
  type Actor,
  Burden,
  CloseContainer,
  Container,
  ContainId,
  CreateObject,
  type Item,
  inTurn,
  type Named,
  patiently,
  Sound,
  Stoop,
  scenario,
  TakeStance,
  Transient,
  Turn,
  to,
  UseDone,
  ViewContents,
} from "../script/vocabulary.js";

const opens = (by: Actor, onlooker: Actor, chest: Named, contents: Item[]) =>
  inTurn(
    to([by, onlooker], Turn(by, chest)),
    to(by, ViewContents(chest, contents), UseDone(), ...contents.map((item) => CreateObject(item, chest))),
  );

const stoops = (by: Actor, onlooker: Actor, sound: "Drop" | "PickUp") =>
  to([by, onlooker], Stoop(by), Sound(by, sound), TakeStance(by, "Peace"));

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
      await step(patiently(alice.uses(chest)), opens(alice, bob, chest, []));
      await step(
        patiently(alice.moves(dagger, chest)),
        inTurn(
          to(alice, Container(dagger, chest), ContainId(dagger, chest), Burden(-dagger.burden)),
          stoops(alice, bob, "Drop"),
        ),
      );
      await step(patiently(alice.stopsViewing(chest)), { alice: [CloseContainer(chest)], bob: [] });

      await step(patiently(bob.uses(chest)), opens(bob, alice, chest, [dagger]));
      await step(
        patiently(bob.moves(dagger)),
        inTurn(
          to(bob, Container(dagger, bob), ContainId(dagger, bob), Burden(dagger.burden)),
          stoops(bob, alice, "PickUp"),
        ),
      );
      await bob.mustHold(dagger);
    },
  ),

  scenario("chest/serves-one-at-a-time", ["CHEST.3"], CHEST_OPENS, async ({ alice, bob, given, step }) => {
    const chest = await given.chest(alice);
    await step(patiently(alice.uses(chest)), opens(alice, bob, chest, []));
    await step(patiently(bob.uses(chest)), {
      alice: [Turn(bob, chest)],
      bob: [Turn(bob, chest), Transient("The {chest} is already in use by someone else!"), UseDone()],
    });
  }),
];

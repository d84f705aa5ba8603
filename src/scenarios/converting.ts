import { HAND_IN, SURE_RECIPE } from "../sandbox/weenies/own.js";
import {
  atOnce,
  Chat,
  delivered,
  Emote,
  Gesture,
  gaveAway,
  type Item,
  ItemType,
  inTurn,
  type Lists,
  Material,
  Message,
  nothing,
  OtherClassId,
  type PropertyValues,
  patiently,
  Sound,
  scenario,
  spent,
  TakeStance,
  TinkeringSkill,
  Transient,
  to,
  toAlice,
  UseDone,
} from "../script/vocabulary.js";
import { SHOP_OPENS, tooBusyFor } from "./common.js";

const ANIMATION = { waits: 2 };

/** A skilled character gets more out of an item, so the figures hold only for a new one. */
const UNSKILLED = { leaves: "bags of salvage" };

/** With no tinkering skill trained, ACE names whichever is highest. */
function SalvageResult(material: number, workmanship: number, units: number) {
  const yielded = Buffer.alloc(16);
  yielded.writeUInt32LE(units, yielded.writeDoubleLE(workmanship, yielded.writeUInt32LE(material)));
  return Message("SalvageResult", {
    skill: Object.values(TinkeringSkill).map(String),
    "yields.0": yielded.toString("hex"),
    bonus: 0,
  });
}

export default [
  scenario("converting/hand-in", ["CONVERT.1"], SHOP_OPENS, async ({ alice, bob, given, step }) => {
    const { classId, units } = HAND_IN.reward;
    const [arrows, dagger] = [await given.item(alice, "arrows", { count: 10 }), await given.item(alice, "dagger")];
    const rewards = [await given.awaited(alice, classId, units), await given.awaited(alice, classId, units)];
    const collector = await given.standing(alice, "collector");
    const rewarded = (item: Item, reward = rewards.shift() as Item) =>
      inTurn(
        gaveAway(alice, bob, collector, item, 1),
        delivered(alice, reward),
        to(alice, Chat(`{collector} gives you ${units} ${reward.plural}.`)),
        to([alice, bob], Sound(alice, "Receive")),
      );
    await step(patiently(alice.gives(arrows, collector, 4)), rewarded(arrows));
    await step(patiently(alice.gives(dagger, collector)), rewarded(dagger));
  }),

  scenario("converting/salvage", ["CONVERT.2", "CONVERT.3"], UNSKILLED, async (stage) => {
    const { alice, bob, given, step, testing } = stage;
    const tool = await given.item(alice, "salvager");
    const iron = { Material: Material.Iron };
    const dagger = await given.item(alice, "dagger", { properties: { ...iron, Workmanship: 2, Value: 1 } });
    const arrows = await given.item(alice, "arrows", { count: 5, properties: { ...iron, Workmanship: 1, Value: 0 } });
    const plain = await given.item(alice, "dagger", { as: "plain", properties: iron });
    const retained = await given.item(alice, "dagger", {
      as: "retained",
      properties: { ...iron, Workmanship: 2, Retained: true },
    });
    const bag = await given.awaited(alice, OtherClassId.salvage);
    const filled = { Name: "Salvage (6)", Uses: 6, Workmanship: 7, "PropertyInt.NumItemsInMaterial": 6 };
    bag.looksLike = await given.item(alice, OtherClassId.salvage, { as: "pattern", properties: filled });
    await given.described(alice, bob, bag.looksLike);
    testing("CONVERT.3");
    await step(alice.salvages([retained, plain], tool), toAlice());
    testing("CONVERT.2");
    await step(
      alice.salvages([dagger, arrows], tool),
      inTurn(
        spent(alice, dagger),
        spent(alice, arrows),
        delivered(alice, bag),
        toAlice(SalvageResult(Material.Iron, 1.5, 6)),
      ),
    );
  }),

  scenario("converting/two-bags-into-one", ["CONVERT.8"], UNSKILLED, async ({ alice, bob, given, step }) => {
    const tool = await given.item(alice, "salvager");
    const bagOf = (as: string, properties: PropertyValues) =>
      given.item(alice, OtherClassId.salvage, { as, properties });
    const filled = (Uses: number, items: number, Workmanship: number) => ({
      Uses,
      Workmanship,
      "PropertyInt.NumItemsInMaterial": items,
    });
    const stock = { ItemType: ItemType.Salvage, Material: Material.Iron };
    const first = await bagOf("first", { ...stock, ...filled(60, 6, 30), Value: 11 });
    const second = await bagOf("second", { ...stock, ...filled(80, 8, 80), Value: 23 });
    const bag = await given.awaited(alice, OtherClassId.salvage);
    // Half of the second bag fits, and brings half its items and workmanship, but all its value.
    bag.sample = { ...bag.sample, value: bag.value + first.value + second.value };
    bag.looksLike = await bagOf("pattern", { ...filled(100, 10, 70), Name: "Salvage (100)", Value: bag.value });
    await given.described(alice, bob, bag.looksLike);
    const joined = inTurn(spent(alice, first), spent(alice, second), delivered(alice, bag), to(bob));
    await step(alice.salvages([first, second], tool), joined);
  }),

  scenario("converting/craft", ["CONVERT.4", "CONVERT.5", "CONVERT.6"], ANIMATION, async (stage) => {
    const { alice, bob, given, step, testing } = stage;
    const tool = await given.item(alice, SURE_RECIPE.tool, { count: 5 });
    const [darts, cap] = [await given.item(alice, "darts", { count: 10 }), await given.item(alice, "cap")];
    const product = await given.awaited(alice, SURE_RECIPE.product.classId);
    const crafted = inTurn(
      to([alice, bob], Emote(alice, "ClapHands")),
      to(alice, ...tooBusyFor(nothing)),
      spent(alice, darts, 1),
      spent(alice, tool, 1),
      delivered(alice, product),
      to(alice, UseDone()),
    );
    testing("CONVERT.4", "CONVERT.6");
    const crafts = atOnce(alice.uses(tool, darts), alice.drops(nothing));
    await step(patiently(crafts), crafted);
    testing("CONVERT.5");
    await step(alice.uses(tool, cap), toAlice(Transient(`Cannot use the ${tool} with the ${cap}`), UseDone()));
    await given.inCombat(alice);
    await step(alice.uses(tool, darts), toAlice(UseDone("NeedsPeace")));
  }),

  scenario("converting/eat", ["CONVERT.6", "CONVERT.7"], ANIMATION, async ({ alice, bob, given, step }) => {
    // What it restores depends on the world and on the character.
    const apples = await given.item(alice, "apple", { count: 2, properties: { "PropertyInt.BoosterEnum": 0 } });
    const seen = to([alice, bob], Gesture(alice, "Eat"), Sound(alice, "Eat"), TakeStance(alice, "Peace"));
    const done = to(alice, UseDone());
    // Two timers of the same length end the meal and answer the request, in either order.
    const eaten = (meanwhile: Lists = {}) =>
      [
        inTurn(seen, meanwhile, spent(alice, apples, 1), done),
        inTurn(seen, meanwhile, done, spent(alice, apples, 1)),
      ] as const;
    await step(
      patiently(atOnce(alice.uses(apples), alice.drops(nothing))),
      ...eaten(to(alice, ...tooBusyFor(nothing))),
    );
    await given.idle(alice);
    await step(patiently(alice.uses(apples)), ...eaten());
  }),
];

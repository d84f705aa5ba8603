import {
  Appraisal,
  AppraisedText,
  atOnce,
  bought,
  Chat,
  CloseContainer,
  Dye,
  dropped,
  gave,
  type Item,
  lookedInto,
  Material,
  patiently,
  pickedUp,
  putAway,
  SpellId,
  type Stage,
  scenario,
  sold,
  spent,
  takenOut,
  toAlice,
  total,
  traded,
  Wares,
  withContents,
} from "../script/vocabulary.js";
import { AT_COST, SHOP_OPENS } from "./common.js";

/** Things that have something to lose. None is a stack or has uses left, so a shop keeps them for sale. */
const HEIRLOOMS = {
  inscribed: { properties: { Inscription: "To Bob, with love", Scribe: "Old Tom", Inscribable: true, Bonded: 0 } },
  enchanted: {
    properties: { Mana: 321, MaxMana: 400, Workmanship: 7, Value: 120, Bonded: 1 },
    spells: [SpellId.Vitae],
  },
};
/** Not the colour or the shade that any stock item is made in. */
const DYED = { "PropertyInt.PaletteTemplate": Dye.Red, "PropertyFloat.Shade": 0.9 };
/** What treasure has, and a plain item lacks. */
const LOOTED = {
  ...DYED,
  Material: Material.Iron,
  Workmanship: 9,
  "PropertyInt.UiEffects": 1,
  "PropertyInt.NumTimesTinkered": 2,
  "PropertyInt.ArmorLevel": 120,
  "PropertyFloat.DefaultScale": 1.2,
  "PropertyFloat.Translucency": 0.25,
  "PropertyDataId.IconOverlay": 0x06001037,
  "PropertyDataId.IconUnderlay": 0x06001039,
};
const WORN_DOWN = { Uses: 17, MaxUses: 50, Inscription: "Mind the handle", Bonded: 1 };

type Route = (stage: Stage, items: Item[]) => Promise<void>;

/** Each takes the things from alice to bob. Every description on the way is held against the first. */
const ROUTES = {
  async trade({ alice, bob, given, step }, items) {
    await given.trade(alice, bob, { offered: items, acceptedBy: alice });
    await step(bob.accepts(), traded([bob, []], [alice, items]));
  },
  async gift({ alice, bob, step }, items) {
    for (const item of items) {
      const name = item.role === "looted" ? `Iron ${item}` : undefined;
      await step(patiently(alice.gives(item, bob)), gave(alice, bob, item, { name }));
    }
  },
  async ground({ alice, bob, given, step }, items) {
    await given.clearSight();
    for (const item of items) {
      await step(patiently(alice.drops(item)), dropped(alice, bob, item));
      await step(patiently(bob.moves(item)), pickedUp(bob, alice, item));
    }
  },
  async chest({ alice, bob, given, step }, items) {
    const chest = await given.chest(alice);
    await step(patiently(alice.uses(chest)), lookedInto(alice, bob, chest));
    for (const item of items) await step(patiently(alice.moves(item, chest)), putAway(alice, bob, item, chest));
    await step(patiently(alice.stopsViewing(chest)), toAlice(CloseContainer(chest)));
    await step(patiently(bob.uses(chest)), lookedInto(bob, alice, chest, items));
    for (const item of items) await step(patiently(bob.moves(item)), takenOut(bob, alice, item));
  },
  async shop({ alice, bob, given, step }, items) {
    given.emptyPurse(bob);
    const shop = await given.shop(alice, AT_COST);
    const price = total(items, "value");
    const purse = await given.item(bob, "coins", { count: price });
    const payout = await given.awaited(alice, "coins", price);
    await step(alice.sells(items, shop), sold(alice, bob, shop, items, [payout], items));
    await step(bob.buys(items, shop), bought(bob, alice, spent(bob, purse), items, Wares(shop)));
  },
} satisfies Record<string, Route>;

const ALSO = {
  trade: { claim: "INTACT.1", takes: ["uses", "pack"] },
  gift: { claim: "INTACT.2", takes: ["uses", "pack"] },
  ground: { claim: "INTACT.3", takes: ["uses", "pack"] },
  chest: { claim: "INTACT.4", takes: ["uses"] },
  shop: { claim: "INTACT.5", takes: [] },
};

async function heirlooms({ alice, given }: Stage, takes: string[]): Promise<Item[]> {
  const items = [
    await given.item(alice, "cap", { as: "inscribed", ...HEIRLOOMS.inscribed }),
    await given.item(alice, "dagger", { as: "enchanted", ...HEIRLOOMS.enchanted }),
    await given.item(alice, "cap", { as: "looted", properties: LOOTED }),
    await given.equipped(alice, "cap", { as: "worn", properties: { Inscription: "Size seven", Workmanship: 3 } }),
  ];
  if (takes.includes("uses")) {
    items.push(await given.item(alice, "salvager", { as: "wornDown", properties: WORN_DOWN }));
    items.push(await given.item(alice, "arrows", { as: "stack", count: 12, properties: { Inscription: "A dozen" } }));
  }
  if (takes.includes("pack")) {
    const inside = await given.item(alice, "pack", { properties: { Inscription: "Property of Alice" } });
    await given.item(alice, "dagger", { as: "packed", inside, ...HEIRLOOMS.enchanted });
    await given.item(alice, "coins", { count: 45, inside });
    items.push(inside);
  }
  return items;
}

export default [
  ...Object.entries(ALSO).map(([route, { claim, takes }]) =>
    scenario(`intact/${route}`, [claim], { waits: 2 }, async (stage) => {
      const { alice, bob, given, step } = stage;
      const items = await heirlooms(stage, takes);
      const all = withContents(...items);
      await given.appraised(alice, ...all);
      await given.described(alice, bob, ...all);
      await ROUTES[route as keyof typeof ROUTES](stage, items);
      const appraisals = all.map((item) => bob.appraises(item));
      await step(
        { ...atOnce(...appraisals), title: "bob appraises it all" },
        { alice: [], bob: all.map((item) => Appraisal(item)) },
      );
    }),
  ),

  scenario("intact/from-the-stock", ["INTACT.7"], SHOP_OPENS, async ({ alice, bob, given, step }) => {
    given.emptyPurse(alice);
    const shop = await given.shop(alice, AT_COST);
    const dagger = await given.awaited(alice, "dagger");
    dagger.looksLike = await given.item(alice, "dagger", { as: "pattern", properties: DYED });
    await given.described(alice, bob, dagger.looksLike);
    await given.properties(alice, shop.stock("dagger"), DYED);
    const purse = await given.item(alice, "coins", { count: dagger.value });
    await step(alice.buys(shop.stock("dagger"), shop), bought(alice, bob, spent(alice, purse), [dagger], Wares(shop)));
  }),

  scenario("intact/inscription", ["INTACT.6"], async ({ alice, bob, given, step }) => {
    const properties = { Inscribable: true, Material: Material.Iron, "PropertyString.LongDesc": "A plain blade." };
    const dagger = await given.item(alice, "dagger", { properties });
    const apple = await given.item(alice, "apple", { properties: { Inscribable: false } });
    await step(alice.inscribes(apple, "Eat me"), toAlice(Chat("Target item cannot be inscribed.", "System")));
    await step(alice.inscribes(dagger, "Mine"), toAlice());
    await given.appraised(alice, dagger);

    const { Scribe, Inscription, ScribeAccount } = AppraisedText;
    const wiped = Object.fromEntries([Scribe, Inscription, ScribeAccount].map((key) => [`strings.${key}`, "absent"]));
    await step(
      atOnce(alice.inscribes(dagger, ""), alice.appraises(dagger)),
      toAlice(Appraisal(dagger, { changes: wiped })),
    );
    await step(alice.inscribes(dagger, "For Bob"), toAlice());
    await step(patiently(alice.gives(dagger, bob)), gave(alice, bob, dagger, { name: `Iron ${dagger}` }));
    const changes = { [`strings.${Inscription}`]: '"For Bob"' };
    await step(bob.appraises(dagger), { alice: [], bob: [Appraisal(dagger, { changes })] });
  }),
];

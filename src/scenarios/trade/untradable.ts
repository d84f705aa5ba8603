import {
  type Item,
  type Kind,
  nobody,
  noting,
  notTradable,
  offered,
  type PropertyValues,
  refusable,
  scenario,
  TradeFailure,
  Transient,
  toAlice,
  traded,
} from "../../script/vocabulary.js";
import { tooMany } from "../common.js";

const PET_BARS_THE_OFFER = Transient("You must unsummon your pet before you can trade this item!");
const BOUND = { attuned: { Attuned: 1 }, sticky: { Attuned: 2 } };

/** They limit an item in other ways, or only come close to a rule on trading. */
const LOOK_ALIKES: [string, Kind, PropertyValues][] = [
  ["unattuned", "dagger", { Attuned: 0 }],
  ["bonded", "dagger", { Bonded: 1 }],
  ["retained", "dagger", { Retained: true }],
  ["unsellable", "dagger", { Sellable: false, DestroyOnSell: true }],
  ["personal", "dagger", { AllowedWielder: nobody.guid }],
  ["idleDevice", "petDevice", { Attuned: 0 }],
  ["noDevice", "cap", { Pet: 1 }],
];

export default [
  scenario("untradable/wherever-it-lies", ["GUARD.2"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    await given.trade(alice, bob);
    for (const [name, properties] of Object.entries(BOUND)) {
      const loose = await given.item(alice, "dagger", { as: name, properties });
      const worn = await given.equipped(alice, "cap", { as: `${name}Worn`, properties });
      const packed = await given.item(alice, "arrows", { as: `${name}Packed`, count: 3, inside: pack, properties });
      const bound = await given.item(alice, "pack", { as: `${name}Pack`, properties });
      for (const item of [loose, worn, packed, pack, bound]) {
        await step(alice.offers(item), { ...notTradable(alice, item), bob: [] });
      }
      await given.deleted(alice, loose, worn, packed, bound);
    }
    const device = await given.item(alice, "petDevice", { inside: pack, properties: { Attuned: 0, Pet: 1 } });
    await step(alice.offers(device), toAlice(PET_BARS_THE_OFFER, TradeFailure({ item: device, reason: "Attuned" })));
    await given.deleted(alice, device);
    await step(noting(alice.offers(pack), "now that it is empty"), offered(alice, bob, pack));
  }),

  scenario("untradable/uniques", ["LIMIT.7"], async ({ alice, bob, given, step }) => {
    const bobsPack = await given.item(bob, "pack");
    await given.item(bob, "cap", { inside: bobsPack });
    await given.item(bob, "cap");
    const has = given.carried(bob, "cap");
    const limited = (as: string, limit: number) => ({ as, properties: { Unique: limit } });
    const [full, roomy] = await given.oneOfEach(alice, "pack", "pack");
    const worn = await given.equipped(alice, "cap", limited("worn", has));
    const packed = await given.items(alice, "cap", 2, { ...limited("packed", has + 1), inside: full });
    await given.items(alice, "cap", 2, { ...limited("roomyPacked", has + 2), inside: roomy });
    const uniquePack = await given.item(alice, "pack", limited("uniquePack", given.carried(bob, "pack")));
    const overTheLimit = (item: Item, limit: number, unique = item) =>
      toAlice(tooMany(alice, limit, unique), TradeFailure({ item, reason: "None" }));

    await given.trade(alice, bob);
    await step(alice.offers(worn), overTheLimit(worn, has));
    await step(noting(alice.offers(full), "which holds one too many"), overTheLimit(full, has + 1, worn));
    await step(alice.offers(uniquePack), overTheLimit(uniquePack, given.carried(bob, "pack")));
    for (const item of [roomy, ...packed.slice(1)]) await step(alice.offers(item), offered(alice, bob, item));
  }),

  scenario("untradable/look-alikes", ["GUARD.3"], async ({ alice, bob, given, step }) => {
    const items: Item[] = [];
    for (const [as, kind, properties] of LOOK_ALIKES) items.push(await given.item(alice, kind, { as, properties }));
    await given.trade(alice, bob);
    for (const item of items) await step(alice.offers(item), offered(alice, bob, item));
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, items]));
  }),

  scenario("offer-refused/unique-limit-has-gaps", ["SILENT.26"], async ({ alice, bob, given, step }) => {
    await given.equipped(bob, "cap");
    const roomForOne = { properties: { Unique: given.carried(bob, "cap") + 1 } };
    const first = await given.item(alice, "cap", roomForOne);
    const second = await given.item(alice, "cap", roomForOne);
    await given.trade(alice, bob);
    await step(alice.offers(first), offered(alice, bob, first));
    await step(alice.offers(second), offered(alice, bob, second));
    await given.accept(alice);
    await step(bob.accepts(), traded([bob, []], [alice, [first, second]]));
  }),

  scenario("defect/pet-device-traded-in-a-pack", ["GUARD.42"], async ({ alice, bob, given, step }) => {
    const pack = await given.item(alice, "pack");
    await given.item(alice, "petDevice", { inside: pack, properties: { Attuned: 0, Pet: 1, Value: 100, Burden: 50 } });
    await given.trade(alice, bob);
    const failure = (reason: "Attuned" | "None") => TradeFailure({ item: pack, reason });
    const inOtherWords = [toAlice(failure("Attuned")), toAlice(failure("None")), toAlice()];
    await step(refusable(alice.offers(pack)), toAlice(PET_BARS_THE_OFFER, failure("Attuned")), ...inOtherWords);
  }),
];

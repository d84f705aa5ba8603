import {
  atOnce,
  Burden,
  Chat,
  ContainId,
  CreateObject,
  DeleteObject,
  dropped,
  gave,
  InventoryRemove,
  type Item,
  inTurn,
  nobody,
  nothing,
  noting,
  patiently,
  pickedUp,
  SaveFailed,
  Sound,
  scenario,
  Transient,
  Turn,
  to,
  toAlice,
  UseDone,
  WeenieError,
  WeenieErrorWithText,
} from "../../script/vocabulary.js";
import { PET_IS_OUT, SHOP_OPENS, tooBusyFor, tooMany, turnsTo, UNSUMMON } from "../common.js";

const BAD_AMOUNT = Transient("Give amount not valid!");

export default [
  scenario("gift/accepted", ["GIFT.1"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await step(patiently(alice.gives(dagger, bob)), {
      alice: [
        Turn(alice, bob),
        InventoryRemove(dagger),
        Burden(-dagger.burden),
        ContainId(dagger, bob),
        Chat(`You give ${bob} ${dagger}.`),
        DeleteObject(dagger),
        Sound(bob, "Receive"),
      ],
      bob: [
        Turn(alice, bob),
        CreateObject(dagger, bob),
        ContainId(dagger, bob),
        Burden(dagger.burden),
        Chat(`${alice} gives you ${dagger}.`),
        Sound(bob, "Receive"),
      ],
    });
    await bob.mustHold(dagger);
  }),

  scenario("gift/refused", ["GIFT.2"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    await given.move(bob.refusesGifts());
    await step(patiently(alice.gives(dagger, bob)), {
      alice: [Turn(alice, bob), WeenieErrorWithText("NotAcceptingGifts", `${bob}`), SaveFailed(dagger)],
      bob: [Turn(alice, bob), Chat(`${alice} tries to give you ${dagger}.`)],
    });
    await alice.mustHold(dagger);
  }),

  scenario("giving/refusals", ["GUARD.5", "GUARD.6"], async ({ alice, bob, given, step, testing }) => {
    const arrows = await given.item(alice, "arrows", { count: 10 });
    const bobs = await given.item(bob, "dagger");
    testing("GUARD.5");
    for (const amount of [0, -1, 11])
      await step(alice.gives(arrows, bob, amount), toAlice(BAD_AMOUNT, SaveFailed(arrows)));
    for (const target of [nobody, arrows]) {
      await step(alice.gives(arrows, target), toAlice(Transient("Target not found!"), SaveFailed(arrows)));
    }
    for (const item of [nothing, bobs])
      await step(alice.gives(item, bob), toAlice(Transient("Item not found!"), SaveFailed(item)));

    const pack = await given.item(alice, "pack");
    const attuned = await given.item(alice, "arrows", {
      as: "attuned",
      count: 5,
      inside: pack,
      properties: { Attuned: 1 },
    });
    const device = await given.item(alice, "petDevice", PET_IS_OUT);
    for (const [move, ...refusal] of [
      [alice.gives(attuned, bob, 2), SaveFailed(attuned, "Attuned")],
      [alice.gives(pack, bob), SaveFailed(pack, "Attuned")],
      [alice.gives(device, bob), UNSUMMON, SaveFailed(device, "Attuned")],
    ] as const) {
      testing("GUARD.6");
      await step(patiently(move), turnsTo(alice, bob, bob, ...refusal));
    }

    await given.move(bob.refusesGifts());
    const unwelcome = turnsTo(alice, bob, bob, WeenieErrorWithText("NotAcceptingGifts", `${bob}`), SaveFailed(arrows));
    testing("GUARD.5");
    await step(
      patiently(alice.gives(arrows, bob)),
      inTurn(unwelcome, to(bob, Chat(`${alice} tries to give you 10 ${arrows.plural}.`))),
    );
  }),

  scenario("giving/parts-and-wholes", ["GUARD.7", "FIXED.8"], async ({ alice, bob, given, step, testing }) => {
    const pack = await given.item(alice, "pack");
    const arrows = await given.item(alice, "arrows", { count: 10, inside: pack });
    const coins = await given.item(alice, "coins", { count: 2500 });
    const quiver = await given.equipped(alice, "arrows", { as: "quiver", count: 6 });
    for (const [from, amount] of [
      [arrows, 1],
      [arrows, 7],
      [arrows, 1],
      [coins, 1200],
      [quiver, 2],
    ] as const) {
      const part = await given.awaited(bob, from.kind, amount);
      await step(patiently(alice.gives(from, bob, amount)), gave(alice, bob, part, { from }));
    }
    const dagger = await given.equipped(alice, "dagger");
    const device = await given.item(alice, "petDevice", { properties: { Attuned: 0 } });
    for (const item of [coins, quiver, dagger, device, pack]) {
      testing("GUARD.7");
      await step(patiently(alice.gives(item, bob)), gave(alice, bob, item));
    }
    await step(patiently(bob.gives(arrows, alice)), gave(bob, alice, arrows));
  }),

  scenario("giving/limits", ["LIMIT.8"], async ({ alice, bob, given, step }) => {
    async function atTheLimit(item: Item, what: string, leave: (short: number) => Promise<unknown>, into?: Item) {
      const gives = patiently(alice.gives(item, bob));
      await leave(1);
      await step(noting(gives, `one short of the ${what}`), turnsTo(alice, bob, bob, SaveFailed(item)));
      await leave(0);
      await step(noting(gives, `with exactly the ${what}`), gave(alice, bob, item, { into }));
    }
    await given.item(bob, "cap");
    const has = given.carried(bob, "cap");
    const unique = await given.item(alice, "cap", { as: "unique", properties: { Unique: has } });
    await step(
      patiently(alice.gives(unique, bob)),
      turnsTo(alice, bob, bob, tooMany(alice, has, unique), SaveFailed(unique)),
    );
    const rare = await given.item(alice, "cap", { as: "rare", properties: { Unique: has + 1 } });
    await step(patiently(alice.gives(rare, bob)), gave(alice, bob, rare));

    const pack = await given.item(alice, "pack");
    await atTheLimit(pack, "pack slots", (short) => given.roomForPacks(bob, 1 - short));
    await atTheLimit(await given.item(alice, "apple"), "item slots", (short) =>
      given.withoutItemSlots(bob, { spare: 1 - short }),
    );
    const inPack = (short: number) => given.properties(bob, pack, { ItemSlots: 1 - short });
    await atTheLimit(await given.item(alice, "apple"), "slots in a side pack", inPack, pack);
    await given.withoutItemSlots(bob, { spare: 1 });
    const dagger = await given.item(alice, "dagger");
    await atTheLimit(dagger, "burden", (short) => given.roomForBurden(bob, dagger.burden - short));
  }),

  scenario("giving/while-busy", ["FIXED.9", "GUARD.9"], SHOP_OPENS, async ({ alice, bob, given, step, testing }) => {
    const shop = await given.shop(alice);
    const dagger = await given.item(alice, "dagger");
    const gifts = [await given.item(bob, "cap"), await given.item(bob, "arrows", { count: 2 })];
    testing();
    // ACE queues a move, and does not refuse it, while a player straightens up. That state must be over by now.
    await step(patiently(alice.drops(dagger)), dropped(alice, bob, dagger));
    await step(patiently(alice.moves(dagger)), pickedUp(alice, bob, dagger));
    await given.recalling(alice);
    for (const gift of gifts) {
      testing("FIXED.9");
      await step(
        patiently(bob.gives(gift, alice)),
        inTurn(
          turnsTo(bob, alice, alice, WeenieErrorWithText("TooBusyForGifts", `${alice}`), SaveFailed(gift)),
          to(alice, Chat(`${bob} tries to give you ${gift.count > 1 ? `${gift.count} ${gift.plural}` : gift}.`)),
        ),
      );
    }
    for (const move of [alice.gives(dagger, bob), alice.drops(dagger), alice.moves(dagger)]) {
      testing("GUARD.9");
      await step(move, toAlice(...tooBusyFor(dagger)));
    }
    for (const move of [alice.sells(dagger, shop), alice.buys(shop.anyStock, shop)]) {
      await step(move, toAlice(SaveFailed(alice), UseDone("TooBusy")));
    }
    await step(patiently(alice.uses(shop)), toAlice(WeenieError("TooBusy"), UseDone()));
  }),

  scenario("giving/from-portal-space", ["GUARD.49"], async ({ alice, bob, given, step }) => {
    const dagger = await given.item(alice, "dagger");
    const moves = atOnce(alice.comesBack(), alice.drops(dagger), alice.gives(dagger, bob));
    await step(moves, toAlice(...tooBusyFor(dagger), ...tooBusyFor(dagger)));
  }),

  scenario("giving/into-the-next-side-pack", ["LIMIT.8"], async ({ alice, bob, given, step }) => {
    const packs = await given.items(bob, "pack", 3);
    await given.withoutItemSlots(bob);
    for (const pack of packs) {
      await given.properties(bob, pack, { ItemSlots: 1 });
      const apple = await given.item(alice, "apple");
      await step(patiently(alice.gives(apple, bob)), gave(alice, bob, apple, { into: pack }));
    }
  }),
];

import { closed, type Item, moved, type Stage } from "../../script/vocabulary.js";

// Each way in which ACE hands items over, and so has to save them.

const [DAGGER_VALUE, CAP_VALUE] = [40, 5];

type Way = "trade" | "gift" | "ground" | "chest" | "shop";

/** By now alice has let go of the items. With a trade or a gift, bob has them already. */
interface HalfDone {
  items: Item[];
  /** Bob takes them. Gives the stack that he has paid from, which a server may save on a timer. */
  finish(): Promise<Item | undefined>;
}

/** One item from each place: the main pack, a side pack that stays behind, and the head. */
async function oneFromEachPlace({ alice, given }: Stage): Promise<Item[]> {
  const sidePack = await given.item(alice, "pack");
  const items = [await given.item(alice, "dagger"), await given.item(alice, "dagger", { inside: sidePack })];
  return [...items, await given.equipped(alice, "cap")];
}

/** ACE does not save a move from the main pack into a side pack, so the database is out of date about the apple. */
async function withAFilledPack(stage: Stage): Promise<Item[]> {
  const { alice, given } = stage;
  const items = await oneFromEachPlace(stage);
  const [pack, apple] = await given.oneOfEach(alice, "pack", "apple");
  await given.saved(alice);
  await given.move(alice.moves(apple, pack), moved(alice, apple, pack));
  return [...items, pack];
}

const nothingLeftToDo = async () => undefined;

async function takeAll({ bob, given }: Stage, items: Item[]): Promise<undefined> {
  for (const item of items) await given.taken(bob, item);
}

export const WAYS: Record<Way, (stage: Stage) => Promise<HalfDone>> = {
  async trade(stage) {
    const { alice, bob, given } = stage;
    const items = await withAFilledPack(stage);
    await given.trade(alice, bob, { offered: items });
    await given.bothAccept();
    await given.move(alice.closes(), closed(alice, bob));
    return { items, finish: nothingLeftToDo };
  },

  async gift(stage) {
    const items = await withAFilledPack(stage);
    for (const item of items) await stage.given.gift(stage.alice, item, stage.bob);
    return { items, finish: nothingLeftToDo };
  },

  async ground(stage) {
    const items = await withAFilledPack(stage);
    for (const item of items) await stage.given.dropped(stage.alice, item);
    return { items, finish: () => takeAll(stage, items) };
  },

  async chest(stage) {
    const { alice, bob, given } = stage;
    const chest = await given.chest(alice);
    // A chest takes no packs.
    const items = await oneFromEachPlace(stage);
    await given.saved(alice);
    await given.chestOpened(alice, chest);
    for (const item of items) await given.putInto(alice, item, chest);
    await given.chestClosed(alice, chest);
    return { items, finish: () => given.chestOpened(bob, chest).then(() => takeAll(stage, items)) };
  },

  async shop(stage) {
    const { alice, bob, given } = stage;
    given.emptyPurse(bob);
    const shop = await given.shop(alice);
    const items = await oneFromEachPlace(stage);
    // A pin gives a doubling in exact coins, so the prices must be the same in every world.
    for (const item of items) {
      const value = item.kind === "cap" ? CAP_VALUE : DAGGER_VALUE;
      if (item.value === value) continue;
      await given.properties(alice, item, { Value: value });
      item.sample = { ...item.sample, value };
    }
    const purse = await given.item(bob, "coins", { count: 5000 });
    await given.saved(alice);
    for (const item of items) {
      await given.awaited(alice, "coins", Math.floor(item.value * shop.buyRate + 0.1));
      await given.move(alice.sells(item, shop));
    }
    async function finish(): Promise<Item> {
      await given.shopOpened(bob, shop);
      for (const item of items) {
        await given.move(bob.buys(item, shop));
        purse.count -= item.value * shop.sellRate;
      }
      return purse;
    }
    return { items, finish };
  },
};

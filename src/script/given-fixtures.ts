import type { ShopTerms } from "../assert/expect/expected.js";
import type { Kind } from "../assert/expect/item.js";
import { Occasion } from "../assert/judge/set-up.js";
import { askToDelete, changeProperties, changeProperty, checkWeenie, command, remove, run } from "../bot/commands.js";
import { nearTo } from "../holders/asking.js";
import { STANDING } from "../holders/in-the-world.js";
import type { Thing } from "../moves/move.js";
import type { Ware } from "../moves/shopping.js";
import { request } from "../protocol/client-messages.js";
import { ClassId, nameOf } from "../protocol/numbers.js";
import type { Ledger } from "../record/ledger.js";
import { fixtureName } from "../targets/seating.js";
import { Skipped } from "../targets/target.js";
import type { Actor } from "./actor.js";
import { hideNames } from "./given-items.js";
import type { Scene } from "./scene.js";

export interface Shop extends ShopTerms, Thing {
  /** The ware of that kind in the shop's own stock. */
  stock(kind: Kind): Ware;
  anyStock: Thing;
  /** What messages call a ware of the stock. */
  roleOf(ware: Thing): string;
}

/** It buys weapons, clothing and food, pays half their value, and asks double. */
const TERMS = { itemTypes: 0x25, buyRate: 0.5, sellRate: 2 };
/** Both players can use a fixture from their seats. */
const REACH_METRES = 8;

export function fixtureGivens(scene: Scene<Actor>) {
  async function spawn({ bot, guid: player }: Actor, role: keyof typeof STANDING): Promise<Thing> {
    const kind = STANDING[role];
    const [name, start] = [fixtureName(player), bot.received.length];
    checkWeenie(await run(bot, command("createnamed", kind.classId, 1, name)), kind.classId);
    const made = () => bot.since(start, "CreateObject").find(({ weenie }) => weenie.name === name);
    await bot.need(`to see its ${role}`, () => made() !== undefined);
    scene.guest?.check();
    const fixture = { role, guid: made()?.object ?? 0, classId: kind.classId };
    scene.books.holders.push({ ...fixture, kind, keeper: bot });
    scene.roles.give(fixture.guid, role);
    scene.roles.hide(name, role);
    await changeProperty(bot, fixture.guid, "UseRadius", REACH_METRES);
    return fixture;
  }

  return {
    /** An empty chest in front of the player. */
    chest: (actor: Actor) => scene.arrange("a chest appears", () => spawn(actor, "chest")),

    /** Any other holder that stands in the world. */
    standing: (actor: Actor, kind: Exclude<keyof typeof STANDING, "shop">) =>
      scene.arrange(`a ${kind} appears`, () => spawn(actor, kind)),

    /** A shop in front of the player, who has looked at its stock once. */
    shop: (actor: Actor, terms: Partial<typeof TERMS> = {}) =>
      scene.arrange("a shop appears", async (): Promise<Shop> => {
        const { bot } = actor;
        const shop = await spawn(actor, "shop");
        const { itemTypes, buyRate, sellRate } = { ...TERMS, ...terms };
        await changeProperties(bot, shop.guid, { MerchandiseTypes: itemTypes, BuyRate: buyRate, SellRate: sellRate });
        const start = bot.received.length;
        await bot.exchange(request("Use", { object: shop.guid }));
        const isOpen = () => bot.since(start, "Wares").length > 0 && bot.since(start, "UseDone").length > 0;
        await scene.mustWork(actor, `${actor.role} looks at the wares`, isOpen);
        const wares = bot.since(start, "Wares")[0]?.wares ?? [];
        for (const [index, { object, weenie }] of wares.entries()) {
          scene.roles.give(object, `ware${index + 1}`);
          scene.books.stock.set(object, shop.guid);
          const kind = nameOf(ClassId, weenie.classId);
          if (kind) hideNames(scene.roles, weenie, kind);
        }
        const stock = (kind: Kind) => {
          const ware = wares.find(({ weenie }) => weenie.classId === ClassId[kind]);
          if (!ware) throw new Skipped(`weenie ${ClassId.shop} of this world sells no ${kind}`, "missing-weenie");
          const { classId, value = 0, stack = 1, maxStack } = ware.weenie;
          const sample = { value: value / stack, maxStack };
          return { role: `the shop's ${kind}`, guid: ware.object, classId, sample, isStock: true };
        };
        const [first] = wares;
        if (!first) throw new Skipped(`weenie ${ClassId.shop} of this world sells nothing`, "missing-weenie");
        return {
          ...shop,
          itemTypes,
          buyRate,
          sellRate,
          stock,
          roleOf: ({ guid }) => scene.roles.show(guid),
          anyStock: { role: "a ware", guid: first.object },
        };
      }),
  };
}

/** What lies on the ground goes too, so that the next players there start with nothing. */
export async function removeFixtures(scene: Scene<Actor>, { held }: Ledger): Promise<void> {
  const onTheGround = held.filter(({ guid }) => guid === undefined).flatMap(({ objects }) => objects);
  const bots = scene.playing.map(({ bot }) => bot);
  for (const { guid } of [...scene.books.holders, ...onTheGround]) {
    const [bot] = nearTo(guid, bots);
    if (bot?.view.objects.get(guid)?.holder !== 0) continue;
    // Some forks let nobody delete a player's corpse, and say so. It then rots.
    const isCorpse = bot.view.objects.get(guid)?.classId === STANDING.corpse.classId;
    const clear = async () => {
      scene.guest?.check();
      if (scene.isOurs(guid)) await (isCorpse ? askToDelete : remove)(bot, [guid], { areFixtures: true });
    };
    await scene.arrange("the ground is cleared", clear, isCorpse ? [Occasion.refusal] : []);
  }
}

import type { ShopTerms } from "../assert/expect/expected.js";
import type { Kind } from "../assert/expect/item.js";
import { changeProperties, changeProperty, checkWeenie, command, remove, run } from "../bot/commands.js";
import { request } from "../protocol/client-messages.js";
import { ClassId, nameOf } from "../protocol/numbers.js";
import { fixtureName } from "../targets/seating.js";
import { Skipped } from "../targets/target.js";
import type { Actor } from "./actor.js";
import { hideNames } from "./given-items.js";
import type { Thing } from "./player.js";
import type { Scene } from "./scene.js";

export interface Shop extends ShopTerms, Thing {
  /** The ware of that kind in the shop's own stock. */
  stock(kind: Kind): Thing;
  anyStock: Thing;
  /** What messages call a ware of the stock. */
  roleOf(ware: Thing): string;
}

/** It buys weapons, clothing and food, pays half their value, and asks double. */
const TERMS = { itemTypes: 0x25, buyRate: 0.5, sellRate: 2 };
/** Both players can use a fixture from their seats. */
const REACH_METRES = 8;

export function fixtureGivens(scene: Scene<Actor>) {
  async function spawn({ bot, guid: player }: Actor, role: "shop" | "chest"): Promise<Thing> {
    const [name, start] = [fixtureName(player), bot.received.length];
    checkWeenie(await run(bot, command("createnamed", ClassId[role], 1, name)), ClassId[role]);
    const made = () => bot.since(start, "CreateObject").find(({ weenie }) => weenie.name === name);
    await bot.need(`to see its ${role}`, () => made() !== undefined);
    const fixture = { role, guid: made()?.object ?? 0 };
    scene.guest?.check();
    scene.fixtures.push(fixture);
    scene.roles.give(fixture.guid, role);
    scene.roles.hide(name, role);
    await changeProperty(bot, fixture.guid, "UseRadius", REACH_METRES);
    return fixture;
  }

  return {
    /** An empty chest in front of the player. */
    chest: (actor: Actor) => scene.arrange("a chest appears", () => spawn(actor, "chest")),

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
          scene.stock.add(object);
          const kind = nameOf(ClassId, weenie.classId);
          if (kind) hideNames(scene.roles, weenie, kind);
        }
        const stock = (kind: Kind) => {
          const ware = wares.find(({ weenie }) => weenie.classId === ClassId[kind]);
          if (!ware) throw new Skipped(`weenie ${ClassId.shop} of this world sells no ${kind}`, "missing-weenie");
          return { role: `the shop's ${kind}`, guid: ware.object };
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

    /** What lies on the ground goes too, so that the next players there start with nothing. */
    async fixturesRemoved(): Promise<void> {
      const bot = scene.playing[0]?.bot;
      const loose = scene.items.filter(({ guid }) => bot?.view.objects.get(guid)?.isLoose);
      for (const { guid, role } of [...scene.fixtures.splice(0), ...loose]) {
        await scene.arrange(`the ${role} is removed`, async () => {
          scene.guest?.check();
          if (bot && scene.isOurs(guid)) await remove(bot, [guid], { areFixtures: true });
        });
      }
    },
  };
}

import type { ShopTerms } from "../assert/expected.js";
import type { Kind } from "../assert/item.js";
import { changeProperty, checkWeenie, command, deleteFixture } from "../bot/commands.js";
import { request } from "../protocol/client-messages.js";
import { ClassId, hex } from "../protocol/numbers.js";
import type { Actor, Thing } from "./actor.js";
import type { Scene } from "./scene.js";
import { Skipped } from "./target.js";

export interface Shop extends ShopTerms, Thing {
  /** The ware of that kind in the shop's own stock. */
  stock(kind: Kind): Thing;
  anyStock: Thing;
}

/** It buys weapons, clothing and food, pays half their value, and asks double. */
const TERMS = { itemTypes: 0x25, buyRate: 0.5, sellRate: 2 };
/** Both players can use a fixture from their seats. */
const REACH_METRES = 8;

/** The name by which a later run knows a fixture that this player left behind. */
export const fixtureName = (player: number) => `Fixture${hex(player, 8)}`;

export function fixtureGivens(scene: Scene) {
  async function spawn({ bot, guid: player }: Actor, role: "shop" | "chest"): Promise<Thing> {
    const [name, start] = [fixtureName(player), bot.received.length];
    checkWeenie(await bot.exchange(command("createnamed", ClassId[role], 1, name)), ClassId[role]);
    const made = () => bot.since(start, "CreateObject").find(({ weenie }) => weenie.name === name);
    await bot.need(`to see its ${role}`, () => made() !== undefined);
    const fixture = { role, guid: made()?.object ?? 0 };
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
    shop: (actor: Actor) =>
      scene.arrange("a shop appears", async (): Promise<Shop> => {
        const { bot } = actor;
        const shop = await spawn(actor, "shop");
        await changeProperty(bot, shop.guid, "MerchandiseTypes", TERMS.itemTypes);
        await changeProperty(bot, shop.guid, "BuyRate", TERMS.buyRate);
        await changeProperty(bot, shop.guid, "SellRate", TERMS.sellRate);
        const start = bot.received.length;
        await bot.exchange(request("Use", { object: shop.guid }));
        const isOpen = () => bot.since(start, "Wares").length > 0 && bot.since(start, "UseDone").length > 0;
        await bot.need("the shop's wares", isOpen);
        const wares = bot.since(start, "Wares")[0]?.wares ?? [];
        for (const [index, { object }] of wares.entries()) scene.roles.give(object, `ware${index + 1}`);
        const stock = (kind: Kind) => {
          const ware = wares.find(({ weenie }) => weenie.classId === ClassId[kind]);
          if (!ware) throw new Skipped(`weenie ${ClassId.shop} of this world sells no ${kind}`);
          return { role: `the shop's ${kind}`, guid: ware.object };
        };
        const [first] = wares;
        if (!first) throw new Skipped(`weenie ${ClassId.shop} of this world sells nothing`);
        return { ...shop, ...TERMS, stock, anyStock: { role: "a ware", guid: first.object } };
      }),

    async fixturesRemoved(): Promise<void> {
      const bot = scene.playing[0]?.bot;
      for (const { guid, role } of scene.fixtures) {
        await scene.arrange(`the ${role} is removed`, async () => {
          await bot?.exchange(...deleteFixture(guid));
          await bot?.need(`the ${role} removed`, () => !bot.view.objects.has(guid));
        });
      }
    },
  };
}

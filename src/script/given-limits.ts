import { bodiesOf, NoAnswer } from "../bot/bot.js";
import { askProperty, changeProperty, command, getProperties, type PropertyName, reported } from "../bot/commands.js";
import { takesAPackSlot } from "../bot/view.js";
import type { Actor } from "./actor.js";
import type { Scene } from "./scene.js";

/** What a point of strength carries, plain and for each augmentation, and how many times that a player may be handed. */
const CAPACITY = { plain: 150, augmented: 30, overload: 3 };

/** Puts a player right at a limit, which is worked out from what the server says of that player. */
export function limitGivens(scene: Scene<Actor>) {
  /** What the server says of the player. */
  const figures = ({ bot, guid, role }: Actor) =>
    scene.arrange(`${role} asks about itself`, async () => {
      const asked = ["CarryingAugmentations", "Level", "Species", "Heritage"] as const;
      const replies = await bot.exchange(...getProperties(guid, ...asked));
      const { attributes, maxHealth = 0 } = bodiesOf(replies, "Appraisal").at(-1)?.creature ?? {};
      if (!attributes) throw new NoAnswer(`The server did not tell ${role} its strength.`);
      const figure = (property: PropertyName) => Number(reported(replies, guid, property));
      const [augmentations = 0, level = 0, species = 0, heritage = 0] = asked.map(figure);
      return { strength: attributes.strength, health: maxHealth, augmentations, level, species, heritage };
    });

  return {
    figures,

    /** The player can take on exactly so much more burden. */
    async roomForBurden(actor: Actor, burden: number): Promise<void> {
      const { strength, augmentations } = await figures(actor);
      const limit = CAPACITY.overload * strength * (CAPACITY.plain + CAPACITY.augmented * augmentations);
      const title = `${actor.role} has room for a burden of ${burden}`;
      await scene.arrange(title, () => changeProperty(actor.bot, actor.guid, "Burden", limit - burden));
    },

    /** The player can take exactly so many more packs. */
    roomForPacks: ({ bot, guid, role }: Actor, spare: number) =>
      scene.arrange(`${role} has room for ${spare} packs`, () => {
        const isFocus = (object: number) => scene.items.some((item) => item.guid === object && item.sample.isFocus);
        const used = bot.view.belongings.filter((each) => takesAPackSlot(each) || isFocus(each.guid)).length;
        return changeProperty(bot, guid, "PackSlots", used + spare);
      }),

    /** How many more items and packs fit in the player's main pack. */
    freeSlots: ({ bot, guid, role }: Actor) =>
      scene.arrange(`${role} counts its slots`, async () => {
        const held = bot.view.belongings.filter(({ holder, location }) => holder === guid && !location);
        const packs = held.filter(takesAPackSlot).length;
        return {
          items: Number(await askProperty(bot, guid, "ItemSlots")) - (held.length - packs),
          packs: Number(await askProperty(bot, guid, "PackSlots")) - packs,
        };
      }),

    /** How far apart, centre to centre, the player can still reach the other. They must not be touching. */
    reach: ({ bot, role }: Actor, other: Actor) =>
      scene.arrange(`${role} measures its reach`, async () => {
        const replies = await bot.exchange(...getProperties(other.guid, "UseRadius"), command("dist"));
        const said = bodiesOf(replies, "Chat").map(({ text }) => text.replace(",", "."));
        const measured = (label: string) => Number(said.find((text) => text.startsWith(label))?.slice(label.length));
        const radius = Number(reported(replies, other.guid, "UseRadius")?.replace(",", "."));
        const reach = measured("2D Dist: ") - measured("CylDist: ") + radius;
        if (Number.isNaN(reach)) throw new NoAnswer(`The server did not tell ${role} how far off ${other.role} is.`);
        return reach;
      }),
  };
}

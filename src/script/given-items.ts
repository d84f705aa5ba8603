import { Item, type Kind, type Sample } from "../assert/item.js";
import { bodiesOf, NoAnswer } from "../bot/bot.js";
import {
  changeProperty,
  checkWeenie,
  command,
  deleteObject,
  type PropertyName,
  type PropertyValue,
} from "../bot/commands.js";
import { request } from "../protocol/client-messages.js";
import { ClassId, EquipSlot } from "../protocol/numbers.js";
import { Skipped } from "../targets/target.js";
import type { Actor } from "./actor.js";
import type { Scene } from "./scene.js";

export interface ItemOptions {
  /** The size of the stack. */
  count?: number;
  inside?: Item;
  properties?: Partial<Record<PropertyName, PropertyValue>>;
}

const SLOTS = { dagger: "MeleeWeapon", cap: "Head" } as const;

export function itemGivens(scene: Scene) {
  function enlist(kind: Kind, sample: Sample, count: number): Item {
    const others = scene.items.filter((item) => item.kind === kind).length;
    const item = new Item(others === 0 ? kind : `${kind}${others + 1}`, kind, sample, count);
    scene.items.push(item);
    return item;
  }

  async function create({ bot, role }: Actor, kind: Kind, count: number): Promise<Item> {
    const replies = await bot.exchange(command("ci", ClassId[kind], ...(count > 1 ? [count] : [])));
    checkWeenie(replies, ClassId[kind]);
    const made = bodiesOf(replies, "CreateObject").find(
      ({ weenie }) => weenie.classId === ClassId[kind] && weenie.container,
    );
    if (!made) throw new NoAnswer(`The server gave ${role} no ${kind}. The character may be full or overloaded.`);
    const { value = 0, burden = 0, stack, name } = made.weenie;
    const sample = { value: value / count, burden: burden / count, isStackable: stack !== undefined };
    const item = enlist(kind, { ...sample, placement: made.physics.placement }, count);
    item.guid = made.object;
    scene.roles.give(item.guid, item.role);
    scene.roles.hide(name, kind);
    return item;
  }

  async function putInto({ bot, role }: Actor, item: number, container: number): Promise<void> {
    await bot.exchange(request("PutInContainer", { item, container, slot: 0 }));
    const isThere = () => bot.view.objects.get(item)?.holder === container && !bot.view.objects.get(item)?.location;
    await bot.need(`an item of ${role} moved`, isThere);
  }

  const item = (owner: Actor, kind: Kind, { count = 1, inside, properties = {} }: ItemOptions = {}) =>
    scene.arrange(`${owner.role} gets ${kind}`, async () => {
      const made = await create(owner, kind, count);
      for (const [name, value] of Object.entries(properties)) {
        await changeProperty(owner.bot, made.guid, name as PropertyName, value ?? null);
      }
      if (inside) await putInto(owner, made.guid, inside.guid);
      made.liesIn(inside);
      return made;
    });

  /** Deletes it with a command, which gets past every guard of the trade. */
  const deleted = (owner: Actor, gone: Item) =>
    scene.arrange(`${gone.role} is deleted`, async () => {
      // What was split off it without the scenario's saying so is still about.
      const units = gone.count - (owner.bot.view.objects.get(gone.guid)?.units ?? gone.count);
      if (units !== 0) scene.unnamed.push({ role: gone.role, kind: gone.kind, classId: gone.classId, units });
      await owner.bot.exchange(...deleteObject(gone.guid));
      gone.isGone = true;
    });

  /** Takes off whatever the player has in the slot for that kind. */
  const freeSlot = (owner: Actor, kind: keyof typeof SLOTS) =>
    scene.arrange(`${owner.role} makes room for ${kind}`, async () => {
      const inTheWay = owner.bot.view.belongings.filter(({ location }) => location & EquipSlot[SLOTS[kind]]);
      for (const { guid } of inTheWay) await putInto(owner, guid, owner.guid);
    });

  return {
    item,
    deleted,
    freeSlot,

    async equipped(owner: Actor, kind: keyof typeof SLOTS, options?: ItemOptions): Promise<Item> {
      await freeSlot(owner, kind);
      const made = await item(owner, kind, options);
      made.slot = EquipSlot[SLOTS[kind]];
      await scene.arrange(`${owner.role} equips ${made.role}`, async () => {
        await owner.bot.exchange(request("Wield", { item: made.guid, location: EquipSlot[SLOTS[kind]] }));
        await owner.bot.need(
          `${made.role} equipped`,
          () => owner.bot.view.objects.get(made.guid)?.location === made.slot,
        );
      });
      return made;
    },

    /** An item that the server is about to make, such as the change at a shop or the part split off a stack. */
    async awaited(owner: Actor, kind: Kind, count = 1): Promise<Item> {
      let known = scene.items.find((each) => each.kind === kind);
      if (!known) {
        known = await item(owner, kind);
        await deleted(owner, known);
      }
      return enlist(kind, known.sample, count);
    },

    /** The owner's appraisal, which later ones are held against. */
    appraised: (owner: Actor, { guid, role }: Item) =>
      scene.arrange(`${owner.role} appraises ${role}`, () => owner.bot.exchange(request("Identify", { object: guid }))),

    /** How many of that kind lie in the player's packs, its own things included. */
    carried: ({ bot }: Actor, kind: Kind) =>
      bot.view.belongings.filter(({ classId, location }) => classId === ClassId[kind] && !location).length,

    /** A shop takes its price from any stack that it finds, and the character's own coins must not be spent. */
    emptyPurse({ role, seat }: Actor): void {
      if (scene.start[seat]?.coins) throw new Skipped(`the character that plays ${role} carries coins of its own`);
    },
  };
}

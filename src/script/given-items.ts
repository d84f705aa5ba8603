import { Item, type Kind, type Sample, withContents } from "../assert/expect/item.js";
import type { Roles } from "../assert/judge/roles.js";
import { bodiesOf, NoAnswer } from "../bot/bot.js";
import {
  changeProperties,
  changeProperty,
  checkWeenie,
  command,
  fullNameOf,
  getProperties,
  type PropertyName,
  type PropertyValues,
  remove,
  reported,
  run,
} from "../bot/commands.js";
import type { Thing } from "../moves/move.js";
import { type Request, request } from "../protocol/client-messages.js";
import { ClassId, EquipSlot, kindOfClass } from "../protocol/numbers.js";
import type { Weenie } from "../protocol/objects.js";
import type { Body } from "../protocol/server-messages.js";
import type { Actor } from "./actor.js";
import { objectionToDeleting, objectionToPaying, objectionToSetting, refuse } from "./objections.js";
import type { Scene } from "./scene.js";

export interface ItemOptions {
  /** The size of the stack. */
  count?: number;
  inside?: Item;
  properties?: PropertyValues;
  spells?: readonly number[];
  /** Its name in steps and messages, in place of its kind. */
  as?: string;
}

/** A stock kind, a class id, or a class name of the world database. */
export type ItemClass = Kind | number | (string & {});

/** Such as "2 arrows in pack with Attuned=1", since a report shows set-up by its title alone. */
function summaryOf(itemClass: ItemClass, copies: number, { count, inside, properties = {}, as }: ItemOptions): string {
  const settings = Object.entries(properties).map(([name, value]) => `${name}=${value}`);
  const words = [
    copies > 1 && `${copies} times`,
    count,
    itemClass,
    as && `as ${as}`,
    inside && `in ${inside.role}`,
    settings.length > 0 && `with ${settings.join(" ")}`,
  ];
  return words.filter(Boolean).join(" ");
}

const SLOTS = {
  dagger: "MeleeWeapon",
  cap: "Head",
  arrows: "Ammunition",
  shield: "Shield",
  bow: "MissileWeapon",
  darts: "MissileWeapon",
  wand: "Wand",
} as const;
type Wearable = keyof typeof SLOTS;

function weenieOf(itemClass: ItemClass): number | string {
  if (!/^[\w-]+$/.test(String(itemClass)))
    throw new RangeError(`"${itemClass}" is neither a class id nor a class name.`);
  return Object.hasOwn(ClassId, itemClass) ? ClassId[itemClass as Kind] : itemClass;
}

/** Texts then read the same whatever the world calls such a thing. */
export function hideNames(roles: Roles, { name, plural = `${name}s` }: Weenie, kind: string): void {
  roles.hide(plural, `${kind} plural`);
  roles.hide(name, kind);
}

export function itemGivens(scene: Scene<Actor>) {
  const { custody } = scene.seats;

  function enlist(kind: string, sample: Sample, count: number, name = kind): Item {
    // Class names often end in a number of their own.
    const numbered = (place: number) => (place === 1 ? name : `${name}${/\d$/.test(name) ? "-" : ""}${place}`);
    let place = 1;
    while (scene.items.some(({ role }) => role === numbered(place))) place++;
    const item = new Item(numbered(place), kind, sample, count);
    scene.items.push(item);
    return item;
  }

  function enlistMade({ object, weenie, physics }: Body<"CreateObject">, itemClass: ItemClass, as?: string): Item {
    const { classId, value = 0, burden = 0, stack, maxStack, itemCapacity } = weenie;
    const count = stack ?? 1;
    const known = kindOfClass(classId) ?? scene.items.find(({ sample }) => sample.classId === classId)?.kind;
    const kind = known ?? (typeof itemClass === "number" ? `class${classId}` : itemClass);
    const shape = {
      isStackable: stack !== undefined,
      isPack: itemCapacity !== undefined,
      placement: physics.placement,
    };
    const item = enlist(kind, { classId, maxStack, value: value / count, burden: burden / count, ...shape }, count, as);
    item.guid = object;
    scene.books.made(item);
    scene.roles.give(object, item.role);
    hideNames(scene.roles, weenie, kind);
    return item;
  }

  async function create(actor: Actor, itemClass: ItemClass, copies: number, { count, as }: ItemOptions) {
    const { bot, role } = actor;
    const weenie = weenieOf(itemClass);
    const make = command("ci", weenie, ...(count && count > 1 ? [count] : []));
    const requests = Array<Request>(copies).fill(make);
    await scene.guest?.before([{ actor, requests }]);
    const replies = await run(bot, ...requests);
    await scene.guest?.after();
    checkWeenie(replies, weenie);
    const made = bodiesOf(replies, "CreateObject").filter(
      ({ object, weenie }) => weenie.container && scene.isOurs(object),
    );
    const items = made.map((each) => enlistMade(each, itemClass, as));
    if (items.length < copies) {
      throw new NoAnswer(`The server gave ${role} no ${itemClass}. The character may be full or overloaded.`);
    }
    return items;
  }

  /** What the scenario expects of the item follows what the server now says of it. */
  async function alter({ bot, guid: owner }: Actor, item: Item, { properties = {}, spells = [] }: ItemOptions) {
    const { guid, sample, count, burden: before } = item;
    await changeProperties(bot, guid, properties);
    const replies = await bot.exchange(
      ...getProperties(guid, "Value", "Burden", "NeedsPackSlot", "StackSize", "Name"),
      ...spells.map((spell) => command("additemspell", spell)),
      request("Identify", { object: guid }),
    );
    item.alteredAt = replies.at(-1)?.order;
    const known = bodiesOf(replies, "Appraisal").at(-1)?.spells ?? [];
    const lacking = spells.find((spell) => !known.includes(spell));
    if (lacking !== undefined) throw new NoAnswer(`The server did not put the spell ${lacking} on ${item.role}.`);
    const now = (property: PropertyName) => reported(replies, guid, property) ?? "";
    item.count = Number(now("StackSize")) || count;
    scene.books.made(item);
    const [value, burden] = [Number(now("Value")) / item.count, Number(now("Burden")) / item.count];
    item.sample = { ...sample, value, burden, isFocus: now("NeedsPackSlot") === "True" };
    scene.roles.hide(now("Name"), item.kind);
    // ACE adds up a player's burden only at login.
    if (item.burden !== before) await changeProperty(bot, owner, "Burden", bot.view.burden + item.burden - before);
  }

  async function putInto(owner: Actor, item: number, container: number): Promise<void> {
    const { bot, role } = owner;
    await bot.exchange(request("PutInContainer", { item, container, slot: 0 }));
    const isThere = () => bot.view.objects.get(item)?.holder === container && !bot.view.objects.get(item)?.location;
    await scene.mustWork(owner, `${role} puts an item away`, isThere);
  }

  /** Several alike, made at once. */
  const items = (owner: Actor, itemClass: ItemClass, copies: number, options: ItemOptions = {}) =>
    scene.arrange(`${owner.role} gets ${summaryOf(itemClass, copies, options)}`, async () => {
      const made = await create(owner, itemClass, copies, options);
      for (const each of made) {
        if (options.properties || options.spells) await alter(owner, each, options);
        if (options.inside) await putInto(owner, each.guid, options.inside.guid);
        each.liesIn(options.inside);
      }
      return made;
    });

  const item = async (owner: Actor, itemClass: ItemClass, options?: ItemOptions) =>
    (await items(owner, itemClass, 1, options))[0] as Item;

  /** Deletes it with a command, which gets past every guard of the trade. */
  const deleted = (owner: Actor, ...gone: Item[]) =>
    scene.arrange(`${gone.map(({ role }) => role).join(", ")} is deleted`, async () => {
      scene.guest?.check();
      if (custody) for (const { guid } of gone) refuse(objectionToDeleting(custody, owner.bot, guid));
      // What was awaited and never came has no units to take off.
      for (const each of withContents(...gone).filter(({ guid }) => guid !== 0)) {
        scene.books.deleted(each, owner.bot.view.objects.get(each.guid)?.units ?? each.count);
      }
      await remove(
        owner.bot,
        gone.map(({ guid }) => guid),
      );
      for (const each of withContents(...gone)) each.isGone = true;
      for (const each of gone) each.liesIn();
    });

  /** Takes off whatever the player has in the slot for that kind. */
  const freeSlot = (owner: Actor, kind: Wearable) =>
    scene.arrange(`${owner.role} makes room for ${kind}`, async () => {
      const inTheWay = owner.bot.view.belongings.filter(({ location }) => location & EquipSlot[SLOTS[kind]]);
      for (const { guid } of inTheWay) await putInto(owner, guid, owner.guid);
    });

  return {
    item,
    items,

    /** A plain item of each of these kinds, in their order. */
    async oneOfEach<const K extends readonly Kind[]>(owner: Actor, ...kinds: K) {
      const made: Item[] = [];
      for (const kind of kinds) made.push(await item(owner, kind));
      return made as { -readonly [place in keyof K]: Item };
    },

    /** Sets properties of a fixture, or of an item whose value and burden they leave alone. */
    properties: ({ bot }: Actor, thing: Thing, properties: PropertyValues) =>
      scene.arrange(`${thing.role} is changed`, async () => {
        const names = (Object.keys(properties) as PropertyName[]).map(fullNameOf);
        refuse(custody && objectionToSetting(custody, thing.guid, names));
        await changeProperties(bot, thing.guid, properties);
        if (thing instanceof Item) thing.alteredAt = bot.received.at(-1)?.order;
      }),

    deleted,
    freeSlot,

    async equipped(owner: Actor, kind: Wearable, options: ItemOptions & { slot?: keyof typeof EquipSlot } = {}) {
      await freeSlot(owner, kind);
      const made = await item(owner, kind, options);
      const location = EquipSlot[options.slot ?? SLOTS[kind]];
      made.slot = location;
      const title = `${owner.role} equips ${made.role}`;
      await scene.arrange(title, async () => {
        await owner.bot.exchange(request("Wield", { item: made.guid, location }));
        await scene.mustWork(owner, title, () => owner.bot.view.objects.get(made.guid)?.location === location);
      });
      return made;
    },

    /** An item that the server is about to make, such as the change at a shop or the part split off a stack. */
    async awaited(owner: Actor, kind: ItemClass, count = 1): Promise<Item> {
      let known = scene.items.find((each) => (each.kind === kind || each.sample.classId === kind) && !each.alteredAt);
      if (!known) {
        known = await item(owner, kind);
        await deleted(owner, known);
      }
      return enlist(known.kind, known.sample, count);
    },

    /** The owner's appraisal, which later ones are held against. */
    appraised: (owner: Actor, ...items: Item[]) =>
      scene.arrange(`${owner.role} appraises ${items.map(({ role }) => role).join(", ")}`, () =>
        owner.bot.exchange(...items.map(({ guid }) => request("Identify", { object: guid }))),
      ),

    /** The stacks may end up merged, split or with anyone. Only their units must still add up. */
    leftToTheLedger(...stacks: Item[]): void {
      for (const stack of stacks) scene.books.pool(stack);
    },

    /** How many of that kind lie in the player's packs, its own things included. */
    carried: ({ bot }: Actor, kind: Kind) =>
      bot.view.belongings.filter(({ classId, location }) => classId === ClassId[kind] && !location).length,

    /** Skips the scenario at once if the character has coins of its own. A purchase would do so later. */
    emptyPurse: ({ bot }: Actor) => refuse(custody && objectionToPaying(custody, bot, ClassId.coins)),
  };
}

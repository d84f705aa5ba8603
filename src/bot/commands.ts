import { type Request, request } from "../protocol/client-messages.js";
import { ErrorCode, hex } from "../protocol/numbers.js";
import type { Position } from "../protocol/objects.js";
import { type Bot, bodiesOf, NoAnswer, type Received } from "./bot.js";
import { LoginFailed } from "./login.js";

/** Properties under the names that ACE's Developer commands know them by. */
export const Property = {
  AcceptsEverything: "PropertyBool.AiAcceptEverything",
  AllowedWielder: "PropertyInstanceId.AllowedWielder",
  AmmoType: "PropertyInt.AmmoType",
  Attuned: "PropertyInt.Attuned",
  Bonded: "PropertyInt.Bonded",
  Burden: "PropertyInt.EncumbranceVal",
  BuyRate: "PropertyFloat.BuyPrice",
  CarryingAugmentations: "PropertyInt.AugmentationIncreasedCarryingCapacity",
  Coins: "PropertyInt.CoinValue",
  CombatStyle: "PropertyInt.DefaultCombatStyle",
  Container: "PropertyInstanceId.Container",
  Currency: "PropertyDataId.AlternateCurrency",
  DestroyOnSell: "PropertyBool.DestroyOnSell",
  EmptiesOnClose: "PropertyBool.ChestRegenOnClose",
  Heritage: "PropertyInt.HeritageGroup",
  Inscribable: "PropertyBool.Inscribable",
  Inscription: "PropertyString.Inscription",
  ItemSlots: "PropertyInt.ItemsCapacity",
  ItemType: "PropertyInt.ItemType",
  Level: "PropertyInt.Level",
  Locked: "PropertyBool.Locked",
  Mana: "PropertyInt.ItemCurMana",
  KillerStatus: "PropertyInt.PlayerKillerStatus",
  Material: "PropertyInt.MaterialType",
  MaxMana: "PropertyInt.ItemMaxMana",
  MaxStack: "PropertyInt.MaxStackSize",
  MaxUses: "PropertyInt.MaxStructure",
  MerchandiseMaxValue: "PropertyInt.MerchandiseMaxValue",
  MerchandiseTypes: "PropertyInt.MerchandiseItemTypes",
  Name: "PropertyString.Name",
  NeedsComponents: "PropertyBool.SpellComponentsRequired",
  NeedsPackSlot: "PropertyBool.RequiresBackpackSlot",
  NeedsQuest: "PropertyString.QuestRestriction",
  Open: "PropertyBool.Open",
  OpenForBusiness: "PropertyBool.OpenForBusiness",
  Owner: "PropertyInstanceId.Owner",
  PackSlots: "PropertyInt.ContainersCapacity",
  Pet: "PropertyInstanceId.Pet",
  RecallsDisabled: "PropertyBool.RecallsDisabled",
  Retained: "PropertyBool.Retained",
  Scribe: "PropertyString.ScribeName",
  Sellable: "PropertyBool.IsSellable",
  SellRate: "PropertyFloat.SellPrice",
  Slot: "PropertyInt.PlacementPosition",
  Species: "PropertyInt.CreatureType",
  StackSize: "PropertyInt.StackSize",
  Stuck: "PropertyBool.Stuck",
  Unique: "PropertyInt.Unique",
  UseRadius: "PropertyFloat.UseRadius",
  Uses: "PropertyInt.Structure",
  ValidLocations: "PropertyInt.ValidLocations",
  Value: "PropertyInt.Value",
  WeaponSkill: "PropertyInt.WeaponSkill",
  Wielder: "PropertyInstanceId.Wielder",
  Workmanship: "PropertyInt.ItemWorkmanship",
} as const;
/** One of the short names above, or any of ACE's own, such as `PropertyInt.ArmorLevel`. */
export type PropertyName = keyof typeof Property | `Property${string}.${string}`;
export type PropertyValue = string | number | boolean | null;

export type PropertyValues = Partial<Record<PropertyName, PropertyValue>>;

export const fullNameOf = (name: PropertyName) => (name in Property ? Property[name as keyof typeof Property] : name);

/** ACE splits a command at spaces, and joins again what stands between double quotes. It has no escapes. */
export function wordFor(value: PropertyValue): string {
  if (typeof value !== "string") return String(value);
  if (value === "null" || /"|^ | $| {2}/.test(value)) {
    const limits = "double quotes, spaces in a row or at an end, or the word null alone";
    throw new RangeError(`ACE's commands cannot set the text ${JSON.stringify(value)}: they take no ${limits}.`);
  }
  return /^\S+$/.test(value) ? value : `"${value}"`;
}

export const command = (...words: (string | number)[]) => request("Talk", { text: `@${words.join(" ")}` });

/** A failed appraisal leaves the previous object selected, so the selection is cleared first. */
export const select = (object: number) => [request("Identify", { object: 0 }), request("Identify", { object })];

export const getProperties = (object: number, ...properties: PropertyName[]): Request[] => [
  ...select(object),
  ...properties.map((property) => command("getproperty", fullNameOf(property))),
];

const deleteObject = (object: number): Request[] => [...select(object), command("delete")];

/** Appraising a creature can fail by chance, and asking for its health selects it for certain. */
const deleteFixture = (object: number): Request[] => [
  request("QueryHealth", { object }),
  ...deleteObject(object),
  request("QueryHealth", { object: 0 }),
];

/** Sends the commands, and says yes where a fork asks first. True if it did ask. */
export async function askToDelete(bot: Bot, objects: readonly number[], { areFixtures = false } = {}) {
  const replies = await run(bot, ...objects.flatMap(areFixtures ? deleteFixture : deleteObject));
  const [question] = bodiesOf(replies, "ConfirmationRequest");
  if (question) await bot.exchange(request("Confirm", { ...question, isYes: 1 }));
  return question !== undefined;
}

/** Deletes the objects with a command, and waits until the bot has seen them go. */
export async function remove(bot: Bot, objects: readonly number[], { areFixtures = false } = {}): Promise<void> {
  const loose = objects.filter((object) => bot.view.objects.get(object)?.isLoose);
  // Someone may pick up a loose one first, and it then stays in the view.
  const isThere = (object: number) =>
    loose.includes(object) ? bot.view.objects.get(object)?.isLoose : bot.view.objects.has(object);
  const left = () => objects.filter(isThere);
  const ask = (some: readonly number[]) => askToDelete(bot, some, { areFixtures });
  // An item that the server never made has the guid 0. Only one question can be open at a time.
  const made = objects.filter((object) => object !== 0);
  if (made.length > 0 && (await ask(made))) for (const object of left()) await ask([object]);
  await bot.need("an object deleted", () => left().length === 0);
}

/** Spelt as @loc prints a place. ACE takes other spellings too, and some forks only this one. */
export function teleportTo({ cell, x, y, z, qw, qx, qy, qz }: Position): Request {
  const numbers = (...values: number[]) => values.map((value) => value.toFixed(4)).join(" ");
  return command("teleloc", hex(cell, 8), `[${numbers(x, y, z)}]`, numbers(qw, qx, qy, qz));
}

/** A command that failed is a fault of the set-up, and says nothing about trading. */
export function checkCommands(requests: readonly Request[], replies: readonly Received[]): void {
  const said = bodiesOf(replies, "Chat").map(({ text }) => text);
  const commands = requests.flatMap(({ name, body }) => (name === "Talk" && /@([\w-]+)/.exec(String(body))?.[1]) || []);
  for (const name of commands) {
    if (said.includes(`Unknown command: ${name}`)) throw new NoAnswer(`The server has no command @${name}.`);
    if (name === "teleloc" && bodiesOf(replies, "Teleport").length === 0)
      throw new NoAnswer(`@teleloc did not move the player. The server said: ${said[0] ?? "nothing"}`);
  }
}

/** Like `Bot.exchange`, for commands. */
export async function run(bot: Bot, ...requests: Request[]): Promise<Received[]> {
  const replies = await bot.exchange(...requests);
  checkCommands(requests, replies);
  return replies;
}

/** The value that a reply reports: empty for a property that is not set, and undefined for an object not found. */
export function reported(replies: readonly Received[], object: number, property: PropertyName): string | undefined {
  const label = `(${hex(object, 8).slice(2)}): ${fullNameOf(property)} = `;
  const reply = bodiesOf(replies, "Chat").findLast(({ text }) => text.includes(label));
  return reply?.text.slice(reply.text.indexOf(label) + label.length);
}

/** A command above the account's level gets no reply at all. */
export async function checkAccess(bot: Bot): Promise<void> {
  const replies = await bot.exchange(command("echo", "developer"));
  if (bodiesOf(replies, "Chat").some(({ text }) => text === "developer")) return;
  const { account } = bot.view;
  const fix = `On the server's console, run "set-accountaccess ${account} 4".`;
  throw new LoginFailed("access", `The account ${account} has too little access: the bots need Developer. ${fix}`);
}

/** Dropping nothing is harmless, and ACE checks for a busy player first. */
export async function isBusy(bot: Bot): Promise<boolean> {
  const replies = await bot.exchange(request("Drop", { item: 0 }));
  return bodiesOf(replies, "WeenieError").some(({ code }) => code === ErrorCode.TooBusy);
}

/** Their values in turn, each as `reported` gives it. */
export async function askProperties(bot: Bot, object: number, ...properties: PropertyName[]) {
  const replies = await run(bot, ...getProperties(object, ...properties));
  return properties.map((property) => reported(replies, object, property));
}

export async function askProperty(bot: Bot, object: number, property: PropertyName): Promise<string> {
  const [value] = await askProperties(bot, object, property);
  if (value === undefined) throw new NoAnswer(`The server did not report ${fullNameOf(property)} to ${bot.view.name}.`);
  return value;
}

export async function changeProperties(bot: Bot, object: number, properties: PropertyValues): Promise<void> {
  const changes = Object.entries(properties).filter(([, value]) => value !== undefined) as [
    PropertyName,
    PropertyValue,
  ][];
  const commands = changes.map(([property, value]) => command("setproperty", fullNameOf(property), wordFor(value)));
  const replies = await run(bot, ...select(object), ...commands);
  const [refused] = changes.find(([property]) => reported(replies, object, property) === undefined) ?? [];
  if (refused) throw new NoAnswer(`The server did not let ${bot.view.name} set ${fullNameOf(refused)}.`);
}

export const changeProperty = (bot: Bot, object: number, property: PropertyName, value: PropertyValue) =>
  changeProperties(bot, object, { [property]: value });

export async function teleport(bot: Bot, position: Position): Promise<void> {
  const start = bot.received.length;
  const order = teleportTo(position);
  bot.send(order);
  try {
    await bot.need("to its seat", () => bot.since(start, "Teleport").length > 0 && bot.view.hasArrived);
  } catch (error) {
    if (error instanceof NoAnswer) checkCommands([order], bot.received.slice(start));
    throw error;
  }
}

export async function askServerVersion(bot: Bot): Promise<string | undefined> {
  const chat = bodiesOf(await bot.exchange(request("GetServerVersion", {})), "Chat");
  return chat.map(({ text }) => /^Server binaries version (\S+)/.exec(text)?.[1]).find(Boolean);
}

/** The world database lacks a weenie. */
export class NoSuchWeenie extends NoAnswer {
  override name = "NoSuchWeenie";
}

export function checkWeenie(replies: readonly Received[], classId: number | string): void {
  if (bodiesOf(replies, "Chat").some(({ text }) => text === `${classId} is not a valid weenie.`)) {
    throw new NoSuchWeenie(`the world has no weenie ${classId}`);
  }
}

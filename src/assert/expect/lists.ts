import { type Fields, type Message, messageWith, parseMessage } from "../../record/message.js";
import type { ExpectedLists } from "../../record/record.js";
import { Item, type Named } from "./item.js";
import { textOf } from "./notation.js";

// Building an expectation changes no item. One that moves an item is built on copies, and keeps its recipe. The step
// that is given it follows the recipes in the order in which they were written, this time on the items themselves.

interface Recipe {
  serial: number;
  movesItems: boolean;
  /** What was built on copies, and what is built on the items. */
  preview: Lists;
  build(): Lists;
  built?: Lists;
}

export interface Expected extends Partial<Message> {
  queue: "ui" | "world";
  /** The message in the notation. One that is written by hand needs nothing else. */
  line: string;
  /** ACE sends it only once it has finished all that the player is doing. */
  isQueued?: boolean;
}

/** What each player receives, by role. Order counts within a queue. */
export type Lists = Record<string, readonly Expected[]>;

/** A recipe is found through each message that it made, and through a key of its lists that a spread copies. */
const recipes = new WeakMap<Expected, Recipe>();
const recipesIn = (lists: Lists): Recipe[] => Object.getOwnPropertySymbols(lists).map((key) => Reflect.get(lists, key));
let serials = 0;
let isInsideRecipe = false;

function expectedOn(queue: Expected["queue"]) {
  return (name: string, fields?: Fields): Expected => {
    const message = messageWith(name, fields);
    return { queue, line: textOf(message), ...message };
  };
}
export const [ui, world] = [expectedOn("ui"), expectedOn("world")];

export const to = (players: Named | readonly Named[], ...messages: Expected[]): Lists =>
  Object.fromEntries([players].flat().map(({ role }) => [role, messages]));

/** Joins the lists player by player. */
export function inTurn(...parts: Lists[]): Lists {
  const lists: Lists = Object.assign({}, ...parts);
  for (const role of Object.keys(lists)) lists[role] = parts.flatMap((part) => part[role] ?? []);
  return lists;
}

function insideRecipe<T>(build: () => T): T {
  isInsideRecipe = true;
  try {
    return build();
  } finally {
    isInsideRecipe = false;
  }
}

function withCopies<T>(value: T, copies: Map<Item, Item>): T {
  if (value instanceof Item) return value.copy(copies) as T;
  if (Array.isArray(value)) return value.map((each) => withCopies(each, copies)) as T;
  if (!value || value.constructor !== Object || isLists(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withCopies(each, copies)])) as T;
}

/** For a run of messages whose builder notes where the items end up, or depends on where they are. */
export function updatingItems<A extends unknown[]>(builder: (...args: A) => Lists): (...args: A) => Lists {
  return (...args) => {
    if (isInsideRecipe) return builder(...args);
    const lists = insideRecipe(() => builder(...withCopies(args, new Map())));
    const preview = Object.fromEntries(
      Object.entries(lists).map(([role, list]) => [role, list.map((each) => ({ ...each }))]),
    );
    // Lists that were passed in have been written earlier, and so are followed first.
    const build = () => {
      const followed = args.map((each) => (isLists(each) ? followRecipes(each) : each)) as A;
      return insideRecipe(() => builder(...followed));
    };
    const recipe: Recipe = { serial: serials++, movesItems: true, preview, build };
    for (const message of Object.values(preview).flat()) recipes.set(message, recipe);
    return { ...preview, [Symbol("recipe")]: recipe };
  };
}

const isLists = (value: unknown): value is Lists =>
  value?.constructor === Object && Object.values(value).every((list) => Array.isArray(list));

/** For one message that describes an item as the same step's earlier messages have left it. */
export function followingItems<A extends unknown[]>(builder: (...args: A) => Expected): (...args: A) => Expected {
  return (...args) => {
    const message = builder(...args);
    const build = () => ({ anyone: [insideRecipe(() => builder(...args))] });
    if (!isInsideRecipe)
      recipes.set(message, { serial: serials++, movesItems: false, preview: { anyone: [message] }, build });
    return message;
  };
}

/** Replaces each whole run of a recipe's messages with what the recipe gives on the items themselves. */
function replaced(list: readonly Expected[], { preview, built = preview }: Recipe): readonly Expected[] {
  let result = list;
  for (const [role, run] of Object.entries(preview)) {
    const start = result.findIndex((_, from) => run.length > 0 && run.every((each, at) => result[from + at] === each));
    if (start >= 0) result = result.toSpliced(start, run.length, ...(built[role] ?? []));
  }
  return result;
}

const waiting = new WeakMap<Item, Lists>();

/** Lists with no message may be written as a statement of their own, so the next step follows them unasked. */
export function forTheNextStep(item: Item, lists: Lists): Lists {
  waiting.set(item, lists);
  return lists;
}

/** Updates the items as the lists say. Each recipe is followed once, however many steps are given it. */
export function followRecipes(lists: Lists, items: readonly Item[] = []): Lists {
  const unasked = items.flatMap((item) => recipesIn(waiting.get(item) ?? {})).filter(({ built }) => !built);
  const found = [
    ...unasked,
    ...recipesIn(lists),
    ...Object.values(lists).flatMap((list) => list.flatMap((each) => recipes.get(each) ?? [])),
  ];
  const ordered = [...new Set(found)].sort((a, b) => a.serial - b.serial);
  const firstMove = ordered.findIndex(({ movesItems }) => movesItems);
  const followed = firstMove < 0 ? [] : ordered.slice(firstMove);
  for (const recipe of followed) recipe.built ??= recipe.build();
  return Object.fromEntries(Object.entries(lists).map(([role, list]) => [role, followed.reduce(replaced, list)]));
}

/** The lists as the record holds them. */
export function recorded(lists: Lists): ExpectedLists {
  const messageOf = ({ queue, line, name = "", fields = {} }: Expected) => ({
    queue,
    ...(textOf({ name, fields }) === line ? { name, fields } : parseMessage(line)),
  });
  return Object.fromEntries(Object.entries(lists).map(([role, list]) => [role, list.map(messageOf)]));
}

import type { Kind } from "../assert/expect/item.js";
import { type Bot, bodiesOf, waitUntil } from "../bot/bot.js";
import { askProperty, type PropertyName } from "../bot/commands.js";
import { UserError } from "../errors.js";
import type { Request } from "../protocol/client-messages.js";
import { ClassId } from "../protocol/numbers.js";
import { type HolderKind, Unread } from "./holder.js";

export type BalanceOptions = {
  /** The kind of item whose units it counts. */
  of: Kind;
  /** The seconds that the server wants between two commands that concern it. */
  pause?: number;
} & ({ property: PropertyName } | { ask: Request; reply: RegExp });

/** A number that a fork keeps for each player in place of items, as a bank does. */
export interface Balance extends HolderKind {
  name: string;
  of: Kind;
  pause: number;
}

/** A server that limits how often it may be asked gets this long to answer. */
const ASKING = { times: 20, everyMs: 1500 };

async function numberInReply(bot: Bot, ask: Request, reply: RegExp): Promise<string> {
  for (let asked = 0; asked < ASKING.times; asked++) {
    const start = bot.received.length;
    const said = () => bot.received.slice(start);
    const figure = () =>
      [...bodiesOf(said(), "Chat"), ...bodiesOf(said(), "Transient")]
        .map(({ text }) => text.match(reply)?.[1])
        .find(Boolean);
    await bot.exchange(ask);
    if (await waitUntil([bot], () => figure() !== undefined, ASKING.everyMs)) return String(figure());
  }
  throw new Unread(`no reply matched ${reply}`);
}

export function balanceOf(name: string, options: BalanceOptions): Balance {
  const { of, pause = 0 } = options;
  if (!/^[a-z0-9-]+$/.test(name))
    throw new UserError(`The balance "${name}" needs a name in lower case, with no spaces.`);
  if (!Object.hasOwn(ClassId, of)) throw new UserError(`The balance ${name} is of "${of}", which is no kind of item.`);
  if (!("property" in options) && !(options.ask && options.reply instanceof RegExp)) {
    throw new UserError(`The balance ${name} needs a property, or a request under ask and a pattern under reply.`);
  }
  const read =
    "property" in options
      ? (bot: Bot) => askProperty(bot, bot.view.guid, options.property)
      : (bot: Bot) =>
          numberInReply(bot, options.ask, new RegExp(options.reply.source, options.reply.flags.replace("g", "")));
  return {
    name,
    of,
    pause,
    saving: "never",
    outlivesAKill: true,
    async list({ keeper }) {
      // Thousands are set apart in many ways, and a property that was never set is empty.
      const text = await read(keeper);
      const units = Number(text.replace(/[\s,.'](?=\d{3}\b)/g, ""));
      if (!Number.isInteger(units)) throw new Unread(`"${text}" is no whole number`);
      return { objects: [{ guid: 0, classId: ClassId[of], units }] };
    },
  };
}

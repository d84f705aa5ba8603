import { z } from "zod";
import type { Bot } from "../bot/bot.js";
import { askProperty, changeProperty, command } from "../bot/commands.js";
import { enteredAsKiller } from "./seating.js";

const MARK = "ace-trade:";

const originalState = z.object({
  /** Each of the character's own things, with the slot that it is equipped in, or 0. */
  belongings: z.array(z.tuple([z.int(), z.int()])),
  /** The size of the main pack and of each side pack. */
  itemSlots: z.array(z.tuple([z.int(), z.string()])),
  recallsDisabled: z.string(),
  /** Only of a player killer, who is made peaceful for the run. */
  killerStatus: z.string().optional(),
});

/** How a character was before the run. It is kept on the character, where the run after a killed one finds it. */
export type OriginalState = z.infer<typeof originalState>;

export async function rememberOriginalState(bot: Bot): Promise<OriginalState> {
  const { guid: self, belongings } = bot.view;
  const inscription = await askProperty(bot, self, "Inscription");
  if (inscription.startsWith(MARK)) {
    return originalState.parse(JSON.parse(Buffer.from(inscription.slice(MARK.length), "base64url").toString()));
  }
  const fresh: OriginalState = {
    belongings: belongings.map(({ guid, location }) => [guid, location]),
    itemSlots: [],
    recallsDisabled: await askProperty(bot, self, "RecallsDisabled"),
    killerStatus: enteredAsKiller(bot) ? await askProperty(bot, self, "KillerStatus") : undefined,
  };
  for (const pack of [self, ...belongings.filter(({ isPack }) => isPack).map(({ guid }) => guid)]) {
    fresh.itemSlots.push([pack, await askProperty(bot, pack, "ItemSlots")]);
  }
  await inscribe(bot, MARK + Buffer.from(JSON.stringify(fresh)).toString("base64url"));
  return fresh;
}

export const forgetOriginalState = (bot: Bot) => inscribe(bot, null);

/** ACE saves a new item at once but a character only now and then, and the server may be killed in between. */
async function inscribe(bot: Bot, text: string | null): Promise<void> {
  await changeProperty(bot, bot.view.guid, "Inscription", text);
  await bot.exchange(command("save-now"));
}

import type { Bot } from "../bot/bot.js";
import { enterWorld } from "../bot/character.js";
import { askServerVersion, checkAccess, checkWeenie, command, NoSuchWeenie, run } from "../bot/commands.js";
import { type LoginOptions, login } from "../bot/login.js";
import { ClassId } from "../protocol/numbers.js";
import { listedCharacter } from "./borrowed-account.js";
import { readNotes } from "./borrowed-character.js";

/** ACE looks the weenie up before it refuses an amount of none, so nothing is made. */
async function checkWeenies(bot: Bot): Promise<void> {
  const classes = Object.values(ClassId);
  const replies = await run(bot, ...classes.map((classId) => command("createnamed", classId, 0, "none")));
  try {
    for (const classId of classes) checkWeenie(replies, classId);
  } catch (error) {
    if (!(error instanceof NoSuchWeenie)) throw error;
    throw new Error(`${error.message}. Import the stock world, or some scenarios are skipped.`);
  }
}

/** Finds out whether a run could use the account, by asking alone. Says what it found. */
export async function inspectAccount(options: LoginOptions): Promise<string> {
  const bot = await login(options);
  try {
    const character = listedCharacter(bot);
    if (!character) return "logs in. Its access was not checked: that takes the character which the first run makes";
    await enterWorld(bot, character);
    await checkAccess(bot);
    await checkWeenies(bot);
    const version = (await askServerVersion(bot)) ?? "of an unknown version";
    const { noted } = await readNotes(bot);
    const left = noted ? ". A run was cut short, and the next one puts its character back" : "";
    return `logs in to ACE ${version}, has Developer access, and finds the stock weenies${left}`;
  } finally {
    await bot.link.close();
  }
}

import { type Bot, needAll } from "../bot/bot.js";
import { Connection } from "../bot/connection.js";
import { pcapOf } from "../capture/write.js";

/** A player gets another's motions only once it has that player in view. */
export async function takeSeats(bots: readonly Bot[], { areTogether }: { areTogether: boolean }): Promise<void> {
  const seesAll = ({ view }: Bot) => bots.every((other) => view.objects.has(other.view.guid));
  if (areTogether) await needAll(bots, "The bots do not see each other", () => bots.every(seesAll));
  await Promise.all(bots.map((bot) => bot.exchange()));
  for (const bot of bots) bot.clearTranscript();
}

/** Hands over the datagrams so far, and starts afresh. */
export const takeCaptures = (bots: readonly Bot[]) =>
  bots.map(({ link }) => (link instanceof Connection ? pcapOf(link.datagrams.splice(0)) : undefined));

/** Character names hold letters only. */
export function lettersFor(number: number): string {
  const letters = [...number.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26)));
  // Consonants between them keep the result clear of the server's list of banned words.
  return `Q${letters.join("z")}`;
}

/** Unlike `Promise.all`, it lets every bot finish before it reports the first failure. */
export async function allFinished<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

import { type Bot, needAll } from "../bot/bot.js";
import { changeProperty, teleport } from "../bot/commands.js";
import { Connection } from "../bot/connection.js";
import { pcapOf } from "../capture/write.js";
import { nameOfRequest, type Request, reportNoKeys } from "../protocol/client-messages.js";
import { hex, KillerStatus, Queue, Trait } from "../protocol/numbers.js";
import type { Position } from "../protocol/objects.js";
import type { Entry } from "../record/transcript.js";

export const ownDescription = (bot: Bot) =>
  bot.since(0, "CreateObject").findLast(({ object }) => object === bot.view.guid);

/** ACE simulates a player killer's movement, so its turns and approaches would send other messages. */
export const enteredAsKiller = (bot: Bot) =>
  ((ownDescription(bot)?.weenie.traits ?? 0) & (Trait.PlayerKiller | Trait.PlayerKillerLite)) !== 0;

const NEAR_ENOUGH_METRES = 0.05;

/** Brings a new character to its place, at peace. A fork may start it anywhere, whatever start area it asked for. */
export async function settle(bot: Bot, place: Position): Promise<void> {
  const at = ownDescription(bot)?.physics.position;
  if (enteredAsKiller(bot)) await changeProperty(bot, bot.view.guid, "KillerStatus", KillerStatus.Peaceful);
  const isThere = at?.cell === place.cell && Math.hypot(at.x - place.x, at.y - place.y) < NEAR_ENOUGH_METRES;
  if (isThere) return;
  await teleport(bot, place);
  // A real client has done this before it walks, and a fork that simulates movement crashes without it.
  bot.send(reportNoKeys(place));
}

/** A player gets another's motions only once it has that player in view. */
export async function takeSeats(
  bots: readonly Bot[],
  { areTogether, lastly = [] }: { areTogether: boolean; lastly?: Request[] },
): Promise<void> {
  const seesAll = ({ view }: Bot) => bots.every((other) => view.objects.has(other.view.guid));
  if (areTogether) await needAll(bots, "The bots do not see each other", () => bots.every(seesAll));
  await Promise.all(bots.map((bot) => bot.exchange(...lastly)));
  for (const bot of bots) bot.clearTranscript();
}

/** Hands over the datagrams so far, and starts afresh. */
export const takeCaptures = (bots: readonly Bot[]) =>
  bots.map(({ link }) => (link instanceof Connection ? pcapOf(link.datagrams.splice(0)) : undefined));

export function transcriptOf({ sent, received }: Bot): Entry[] {
  const entries = sent.map(({ order, time, bytes }): Entry => {
    return { order, time, direction: "sent", name: nameOfRequest(bytes), queue: Queue.ui, packet: 0, bytes };
  });
  for (const { order, time, queue, packet, bytes, message, isBarrier, change, sequenceError } of received) {
    const [direction, name] = ["received" as const, message.name];
    entries.push({ order, time, direction, name, queue, packet, bytes, message, isBarrier, change, sequenceError });
  }
  return entries.sort((a, b) => a.order - b.order);
}

/** The old connection stays open until the new login has thrown it out. The bot's capture carries on. */
export async function replaceConnection(bot: Bot, logIn: () => Promise<Bot>): Promise<void> {
  const old = bot.link;
  bot.turnDeaf();
  try {
    bot.takeOver(await logIn());
  } finally {
    await old.close({ silently: true });
  }
  if (old instanceof Connection && bot.link instanceof Connection) bot.link.datagrams.unshift(...old.datagrams);
}

/** The name by which a later run knows a fixture that this player left behind. */
export const fixtureName = (player: number) => `Fixture${hex(player, 8)}`;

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

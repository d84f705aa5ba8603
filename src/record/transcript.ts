import { z } from "zod";
import { Queue } from "../protocol/numbers.js";
import type { ServerMessage } from "../protocol/server-messages.js";

export const entry = z.object({
  /** The place among the messages of all the scenario's players. */
  order: z.number(),
  /** Milliseconds since the suite started. */
  time: z.number(),
  direction: z.enum(["sent", "received"]),
  /** For the reader. Only the bytes are judged and replayed. */
  name: z.string(),
  queue: z.int().default(Queue.ui),
  packet: z.int().default(0),
  /** It answers one of the bot's own barriers. */
  isBarrier: z.boolean().optional(),
  /** The rise in burden or coins that it reports. */
  change: z.number().optional(),
  /** How far its event sequence is from the number after the last one. */
  sequenceError: z.number().optional(),
  bytes: z.hex().transform((digits): Buffer => Buffer.from(digits, "hex")),
});
export type Entry = z.infer<typeof entry> & {
  /** What the bytes decode as, where a bot has decoded them already. It is not stored. */
  message?: ServerMessage;
};

/** Written out by hand, since a run has 100,000 lines. A name is one of ours, and needs no escapes. */
function lineOf(entry: Entry): string {
  const { order, time, direction, name, queue, packet, isBarrier, change, sequenceError, bytes } = entry;
  let line = `{"order":${order},"time":${Math.round(time)},"direction":"${direction}","name":"${name}"`;
  if (direction === "received") line += `,"queue":${queue},"packet":${packet}`;
  if (isBarrier) line += ',"isBarrier":true';
  if (change !== undefined) line += `,"change":${change}`;
  if (sequenceError) line += `,"sequenceError":${sequenceError}`;
  return `${line},"bytes":"${bytes.toString("hex")}"}\n`;
}

export const linesOf = (transcript: readonly Entry[]) => transcript.map(lineOf).join("");

import { z } from "zod";
import { Queue } from "../protocol/numbers.js";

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
export type Entry = z.infer<typeof entry>;

function lineOf({
  order,
  time,
  direction,
  name,
  queue,
  packet,
  isBarrier,
  change,
  sequenceError,
  bytes,
}: Entry): string {
  const isReceived = direction === "received";
  return JSON.stringify({
    order,
    time: Math.round(time),
    direction,
    name,
    queue: isReceived ? queue : undefined,
    packet: isReceived ? packet : undefined,
    isBarrier: isBarrier || undefined,
    change,
    sequenceError: sequenceError || undefined,
    bytes: bytes.toString("hex"),
  });
}

export const linesOf = (transcript: readonly Entry[]) => transcript.map((each) => `${lineOf(each)}\n`).join("");

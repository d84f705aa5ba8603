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

export function linesOf(transcript: readonly Entry[]): string {
  const lines = transcript.map(({ order, time, direction, name, bytes, ...rest }) => {
    const { queue, packet, isBarrier, change, sequenceError } = rest;
    const arrival = {
      queue,
      packet,
      isBarrier: isBarrier || undefined,
      change,
      sequenceError: sequenceError || undefined,
    };
    const more = direction === "received" ? arrival : {};
    return JSON.stringify({ order, time: Math.round(time), direction, name, ...more, bytes: bytes.toString("hex") });
  });
  return lines.map((line) => `${line}\n`).join("");
}

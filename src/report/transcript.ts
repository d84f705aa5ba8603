import { z } from "zod";
import type { ScenarioResult } from "../assert/results.js";
import type { Bot } from "../bot/bot.js";
import { viewState } from "../bot/view.js";
import { nameOfRequest } from "../protocol/client-messages.js";
import { Queue } from "../protocol/numbers.js";

export const entry = z.object({
  /** The place among the messages of all the scenario's players. */
  order: z.number(),
  /** Milliseconds since the suite started. */
  time: z.number(),
  direction: z.enum(["sent", "received"]),
  /** For the reader. Only the bytes are replayed. */
  name: z.string(),
  queue: z.int().default(Queue.ui),
  packet: z.int().default(0),
  bytes: z.hex().transform((digits): Buffer => Buffer.from(digits, "hex")),
});
export type Entry = z.infer<typeof entry>;

/** Where the players stood and what they knew when their transcripts began. */
export const start = z.object({
  spot: z.object({ landblock: z.int().min(0).max(0xffff), x: z.number(), y: z.number() }),
  views: z.array(viewState).max(3),
});

/** Everything that one scenario leaves in the run folder. */
export interface Played {
  result: ScenarioResult;
  start?: z.infer<typeof start>;
  players: { role: string; transcript: Entry[]; capture?: Buffer }[];
}

export function transcriptOf({ sent, received }: Bot): Entry[] {
  const entries = [
    ...sent.map(
      (each): Entry => ({ ...each, direction: "sent", name: nameOfRequest(each.bytes), queue: Queue.ui, packet: 0 }),
    ),
    ...received.map((each): Entry => ({ ...each, direction: "received", name: each.message.name })),
  ];
  return entries.sort((a, b) => a.order - b.order);
}

export function linesOf(transcript: readonly Entry[]): string {
  const lines = transcript.map(({ order, time, direction, name, queue, packet, bytes }) => {
    const place = direction === "received" ? { queue, packet } : {};
    return JSON.stringify({ order, time: Math.round(time), direction, name, ...place, bytes: bytes.toString("hex") });
  });
  return lines.map((line) => `${line}\n`).join("");
}

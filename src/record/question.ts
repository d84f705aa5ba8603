import { z } from "zod";

const named = z.object({ role: z.string(), guid: z.int() });

/** Something that the suite asked the server in the middle of a scenario, with the answer as it came. */
export const question = z.discriminatedUnion("asks", [
  z.object({
    asks: z.literal("holder"),
    player: z.int(),
    items: z.array(named),
    /** For each item and pack that the player found, the guid of its container or wielder. */
    holders: z.array(z.tuple([z.int(), z.int()])),
  }),
  z.object({ asks: z.literal("slots"), items: z.array(z.object({ role: z.string(), slot: z.string().optional() })) }),
  z.object({ asks: z.literal("size"), item: z.string(), held: z.number().optional(), told: z.number().optional() }),
  z.object({ asks: z.literal("busy"), shouldBe: z.boolean(), is: z.boolean() }),
  /** From the last request before the accept to the end of the transfer, if that came before the suite gave up. */
  z.object({ asks: z.literal("transfer time"), ms: z.number().optional() }),
  z.object({ asks: z.literal("offer time"), hasHeard: z.boolean() }),
  /** A game move of set-up that showed no effect. */
  z.object({ asks: z.literal("effect") }),
]);
export type Question = z.infer<typeof question>;

import { z } from "zod";

/** What a finding does, worst first. `says` means that only messages differ. */
export const EFFECTS = ["doubles", "destroys", "alters", "bypasses", "sticks", "logs", "says"] as const;
export type Effect = (typeof EFFECTS)[number];

/** What sets it off, worst first. */
export const TRIGGERS = ["player", "crash"] as const;

export const harm = z.object({
  effect: z.enum(EFFECTS),
  trigger: z.enum(TRIGGERS),
  /** The properties that an admin had to change first. A player may not be able to get there. */
  adminChanges: z.array(z.string()).optional(),
});
export type Harm = z.infer<typeof harm>;

export const isAtLeast = (effect: Effect, bound: Effect) => EFFECTS.indexOf(effect) <= EFFECTS.indexOf(bound);

/** Worse than a message or a line in the log. */
export const doesHarm = ({ effect }: Pick<Harm, "effect">) => isAtLeast(effect, "sticks");

function rankOf({ effect = "says", trigger = "player", adminChanges }: Partial<Harm>): number {
  return (EFFECTS.indexOf(effect) * TRIGGERS.length + TRIGGERS.indexOf(trigger)) * 2 + (adminChanges ? 1 : 0);
}

export const worstFirst = (a: Partial<Harm>, b: Partial<Harm>) => rankOf(a) - rankOf(b);

export function worstHarmOf(harms: readonly Harm[]): Harm | undefined {
  const [worst] = harms.toSorted(worstFirst);
  return worst && { effect: worst.effect, trigger: worst.trigger, adminChanges: worst.adminChanges };
}

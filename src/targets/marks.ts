import { z } from "zod";
import type { Bot } from "../bot/bot.js";
import { command, fullNameOf, getProperties, type PropertyName, reported, run, select } from "../bot/commands.js";
import type { SeenObject } from "../bot/view.js";
import type { Request } from "../protocol/client-messages.js";

// What a run writes on the server, so that the run after a killed one can prove what is the suite's.

/** Texts under numbers that ACE has no name for. It saves them with the object, and shows them to nobody. */
export const Written = {
  /** On an item that the suite has made. */
  mark: "PropertyString.31001",
  /** On a character: how it was before the run. */
  original: "PropertyString.31002",
  /** On a character: what its last requests may have done that no mark shows yet. */
  pending: "PropertyString.31003",
} as const satisfies Record<string, PropertyName>;

/** ACE's commands take no quotes. */
export const wordOf = (value: unknown) => Buffer.from(JSON.stringify(value)).toString("base64url");

export function parseWord<T>(schema: z.ZodType<T>, word: string): T | undefined {
  try {
    return schema.parse(JSON.parse(Buffer.from(word, "base64url").toString()));
  } catch {
    return undefined;
  }
}

export const writing = (object: number, property: PropertyName, word: string | number | null): Request[] => [
  ...select(object),
  command("setproperty", fullNameOf(property), word ?? "null"),
];

/** The mark dies with its object, so a recycled guid has none. Once a stack has another size, it no longer fits. */
export const markOf = ({ guid, units }: { guid: number; units: number }, player: number) =>
  `ace-trade/${guid}/${units}/${player}`;

/** The character that made the object, if the mark is the object's own and still fits it. */
export function makerOf(object: { guid: number; units: number }, mark = ""): number | undefined {
  const player = Number(mark.split("/")[3]);
  return mark === markOf(object, player) ? player : undefined;
}

export async function readMarks(bot: Bot, objects: readonly SeenObject[]): Promise<Map<number, string | undefined>> {
  const replies = await run(bot, ...objects.flatMap(({ guid }) => getProperties(guid, Written.mark)));
  return new Map(objects.map(({ guid }) => [guid, reported(replies, guid, Written.mark)]));
}

export const pending = z.object({
  /** For each class, the most units of the suite's that the character can have once its requests are handled. */
  most: z.array(z.tuple([z.int(), z.int()])),
  /** What it had of those classes that is not the suite's. */
  except: z.array(z.int()),
  /** The scenario has changed an option for trades or gifts. */
  hasSetOptions: z.boolean(),
});
export type Pending = z.infer<typeof pending>;

/**
 * Which of a character's things a killed run has left. A kill can fall between a request and the marking of its answer.
 * `awaited` closes that gap, and is given only if nobody can have played the character or given it anything since.
 */
export function provenLeftovers(
  held: readonly SeenObject[],
  marks: ReadonlyMap<number, string | undefined>,
  awaited?: Pending,
): number[] {
  const marked = held.filter((each) => makerOf(each, marks.get(each.guid)) !== undefined);
  const answers = (awaited?.most ?? []).flatMap(([classId, most]) => {
    const alike = held.filter((each) => each.classId === classId && !awaited?.except.includes(each.guid));
    return alike.reduce((total, { units }) => total + units, 0) <= most ? alike : [];
  });
  return [...new Set([...marked, ...answers].map(({ guid }) => guid))];
}

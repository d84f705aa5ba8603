import { z } from "zod";

/** A message by its fields, with guids as roles. An expected field may list several values, any of which will do. */
export const message = z.object({
  name: z.string(),
  fields: z.record(z.string(), z.union([z.string(), z.array(z.string())])),
});
export type Message = z.infer<typeof message>;
export type Value = Message["fields"][string];

export type Fields = Record<string, Value | number | undefined>;

export function messageWith(name: string, given: Fields = {}): Message {
  const fields: Message["fields"] = {};
  for (const [key, value] of Object.entries(given)) {
    if (value !== undefined) fields[key] = typeof value === "number" ? String(value) : value;
  }
  return { name, fields };
}

/** Reads a line of the notation, as pins and format 1 runs hold it. */
export function parseMessage(line: string): Message {
  const [name = "", ...words] = line.match(/(?:[^\s"]|"(?:[^"\\]|\\.)*"?)+/g) ?? [];
  const fields = words.map((word): [string, Value] => {
    const [key = "", ...rest] = word.split("=");
    const value = rest.join("=");
    return [key, value.includes("|") && !value.includes('"') ? value.split("|") : value];
  });
  return { name, fields: Object.fromEntries(fields) };
}

import { closest } from "fastest-levenshtein";
import { UserError } from "../errors.js";
import { SECRET, WEB_ADDRESS } from "./configuration.js";

// Server properties, which ACE keeps in its shard database, in one table for each type.

type Query = <Row>(sql: string, values?: unknown[]) => Promise<Row[]>;
export type Properties = Record<string, string>;

const COUNTING_PROPERTY = "player_config_command";
const TRUTHS: Record<string, boolean> = { true: true, false: false, 1: true, 0: false };

/** `stored` gives nothing for a value that is not of the type. */
const TYPES = {
  boolean: { takes: "true or false", stored: (text: string) => TRUTHS[text.toLowerCase()] },
  long: { takes: "a whole number", stored: (text: string) => (/^-?\d{1,18}$/.test(text) ? text : undefined) },
  double: { takes: "a number", stored: (text: string) => (/^-?(\d+\.?\d*|\.\d+)$/.test(text) ? text : undefined) },
  string: { takes: "text", stored: (text: string) => text },
};
type Type = keyof typeof TYPES;
const tableOf = (type: string) => `config_properties_${type}`;

/** A dump of a live shard may close the world, name its folders, and post to its Discord. */
const isForALiveShard = (key: string, value: string) =>
  ["world_closed", "content_folder"].includes(key) ||
  WEB_ADDRESS.test(value) ||
  (SECRET.test(key) && !/^(true|false|[\d.-]*)$/.test(value));

/** Gives every property that the database then sets. Only the server knows a property's type, so all that fit are set. */
export async function setProperties(query: Query, wanted: Properties): Promise<Properties> {
  const all: Properties = {};
  for (const [type, { stored }] of Object.entries(TYPES)) {
    const shown = type === "boolean" ? "IF(value, 'true', 'false')" : "CAST(value AS CHAR)";
    const rows = await query<{ key: string; text: string }>(`SELECT \`key\`, ${shown} text FROM ${tableOf(type)}`);
    for (const { key, text } of rows) {
      if (isForALiveShard(key, text)) await query(`DELETE FROM ${tableOf(type)} WHERE \`key\` = ?`, [key]);
      else all[key] = text;
    }
    for (const [key, text] of Object.entries(wanted)) {
      if (stored(text) === undefined) continue;
      await query(`REPLACE INTO ${tableOf(type)} (\`key\`, value) VALUES (?, ?)`, [key, stored(text)]);
    }
  }
  // The closing count lists a player's pack with the command that this allows. It changes nothing else.
  await query(`REPLACE INTO ${tableOf("boolean")} (\`key\`, value) VALUES (?, true)`, [COUNTING_PROPERTY]);
  return Object.fromEntries(Object.entries({ ...all, ...wanted }).sort(([a], [b]) => a.localeCompare(b, "en")));
}

/** Reads what the console command "showprops" prints. */
function typesIn(listing: string): Map<string, Type> {
  const types = new Map<string, Type>();
  let type: Type | undefined;
  for (const line of listing.split(/\r?\n/)) {
    const heading = /(\w+) properties:$/.exec(line)?.[1]?.toLowerCase().replace("int64", "long");
    if (heading && heading in TYPES) type = heading as Type;
    const name = /^(?:\t|- )([\w.-]+): /.exec(line)?.[1];
    if (name && type) types.set(name, type);
  }
  return types;
}

/** ACE passes over a property that it does not know, and the run would then be of its default. */
export function checkProperties(wanted: Properties, listing: string, program: Buffer): void {
  const types = typesIn(listing);
  // Of a server that cannot list its properties, we can at least tell whether its code holds the name.
  const isInTheCode = (name: string) => program.includes(name, 0, "utf16le") || program.includes(`${name}\0`);
  for (const [name, value] of Object.entries(wanted)) {
    const type = types.size === 0 && isInTheCode(name) ? "string" : types.get(name);
    const nearest = () => (types.size > 0 ? ` The nearest is ${closest(name, [...types.keys()])}.` : "");
    if (!type) throw new UserError(`This server has no property ${name}.${nearest()}`);
    const { takes, stored } = TYPES[type];
    if (stored(value) === undefined) throw new UserError(`The property ${name} takes ${takes}, not "${value}".`);
  }
}

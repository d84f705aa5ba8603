import { basename } from "node:path";
import { UserError } from "../errors.js";
import type { Script } from "./sql-files.js";
import { statementsIn } from "./sql-statements.js";

// Says which of the sandbox's databases each part of a script belongs in, whatever the script calls it.

/** The name of each database, under the name of its entry in Config.js. */
export type DatabaseNames = Record<string, string> & Record<"Authentication" | "Shard" | "World", string>;

export const STOCK_NAMES: DatabaseNames = { Authentication: "ace_auth", Shard: "ace_shard", World: "ace_world" };
/** These tell the databases apart before any schema is loaded. */
const TELLING_TABLES = { account: "Authentication", biota: "Shard", weenie: "World" } as const;
const SERVERS_OWN = /^(mysql|sys|performance_schema|information_schema)$/i;

const NAME = "(?:`([^`]+)`|([\\w$]+))";
const USE = new RegExp(`^USE\\s*${NAME}\\s*$`, "i");
const TABLE = new RegExp(
  `^(?:(?:CREATE|ALTER|DROP|TRUNCATE)\\s+TABLE(?:\\s+IF(?:\\s+NOT)?\\s+EXISTS)?|(?:INSERT|REPLACE)(?:\\s+IGNORE)?\\s+INTO|UPDATE|DELETE\\s+FROM)\\s+${NAME}(?:\\.${NAME})?`,
  "i",
);

export function databaseUsedBy(statement: string): string | undefined {
  const [, quoted, bare] = USE.exec(statement) ?? [];
  return quoted ?? bare;
}

/** What comes before the first USE. */
export const UNNAMED = "";

/** The tables that a script works on, under each database that it names. */
async function tablesIn(script: Script): Promise<Map<string, Set<string>>> {
  const parts = new Map([[UNNAMED, new Set<string>()]]);
  const part = (name: string) => parts.get(name) ?? (parts.set(name, new Set()).get(name) as Set<string>);
  let [current, isEmpty] = [UNNAMED, true];
  for await (const { text } of statementsIn(script.read())) {
    isEmpty = false;
    current = databaseUsedBy(text) ?? current;
    const [table, database = current] = (TABLE.exec(text)?.slice(1).filter(Boolean) ?? []).reverse();
    const tables = part(database);
    if (table) tables.add(table.toLowerCase());
  }
  return isEmpty ? new Map() : parts;
}

export interface Table {
  database: string;
  name: string;
}

function holderOfMost(tables: Set<string>, existing: Table[], names: DatabaseNames): string | undefined {
  const telling = Object.entries(TELLING_TABLES).map(([name, entry]) => ({ database: names[entry], name }));
  const held = [...telling, ...existing].filter(({ name }) => tables.has(name.toLowerCase()));
  const count = (database: string) => held.filter((table) => table.database === database).length;
  return Object.values(names)
    .filter(count)
    .sort((a, b) => count(b) - count(a))[0];
}

/** "live_shard" and "ShardBase.sql" both hint at the shard. */
function hintedBy(text: string, names: DatabaseNames): string | undefined {
  const words = text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  const isNamed = (entry: string) => new RegExp(`(?<![a-z])(${entry}|${entry.slice(0, 4)})(?![a-z])`, "i").test(words);
  return Object.entries(names).find(([entry]) => /^\w+$/.test(entry) && isNamed(entry))?.[1];
}

export interface Routing {
  names: DatabaseNames;
  existing(): Promise<Table[]>;
  /** Where the script is meant to go, if that is known. */
  into?: string;
}

/** Maps each database of the script to one of the sandbox. One that is left out must be passed over. */
export async function routesFor(script: Script, { names, existing, into }: Routing): Promise<Map<string, string>> {
  const known = new Map(Object.entries(names).map(([entry, name]) => [STOCK_NAMES[entry] ?? name, name]));
  for (const name of Object.values(names)) known.set(name, name);
  const routes = new Map(known);
  if (into) routes.set(UNNAMED, into);
  const parts = [...(await tablesIn(script))].filter(([name]) => !SERVERS_OWN.test(name));
  if (parts.length === 0 && !into) throw new UserError(`${script.name} holds no SQL.`);
  const filled = parts.filter(([, tables]) => tables.size > 0).map(([name]) => name);
  for (const [name, tables] of parts) {
    if (routes.has(name) || (name === UNNAMED && tables.size === 0)) continue;
    // Beside ACE's databases, a dump of a whole server holds others. They keep their names.
    const isAlone = name === UNNAMED || filled.length <= 1;
    const route =
      holderOfMost(tables, await existing(), names) ??
      hintedBy(name, names) ??
      (isAlone ? (into ?? hintedBy(basename(script.name), names)) : name);
    if (!route) {
      const fix = `Name the database in it, as in "USE ${names.Shard};".`;
      throw new UserError(`${script.name} holds no table that tells which of ACE's databases it is for.\n${fix}`);
    }
    routes.set(name, route);
  }
  if (!routes.has(UNNAMED)) routes.set(UNNAMED, hintedBy(basename(script.name), names) ?? names.World);
  return routes;
}

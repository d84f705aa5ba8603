import { basename } from "node:path";
import { UserError } from "../../errors.js";
import type { Table } from "../database.js";
import { type Part, type Survey, UNNAMED } from "./survey.js";

// Says which of the sandbox's databases each part of a script belongs in, whatever the script calls it.

/** The name of each database, under the name of its entry in Config.js. */
export type DatabaseNames = Record<string, string> & Record<"Authentication" | "Shard" | "World", string>;

export const STOCK_NAMES: DatabaseNames = { Authentication: "ace_auth", Shard: "ace_shard", World: "ace_world" };
/** These tell the databases apart before any schema is loaded. */
const TELLING_TABLES = { account: "Authentication", biota: "Shard", weenie: "World" } as const;
const SERVERS_OWN = /^(mysql|sys|performance_schema|information_schema)$/i;

/** A web site's `account` is not ACE's. */
function isAlike(columns: string[] | undefined, table: Table): boolean {
  if (!columns?.length || table.columns.length === 0) return true;
  const shared = table.columns.filter(({ name }) => columns.includes(name.toLowerCase()));
  return shared.length * 2 > Math.min(columns.length, table.columns.length);
}

function holderOfMost(part: Part, existing: Table[], names: DatabaseNames, least: number): string | undefined {
  const telling = Object.entries(TELLING_TABLES)
    .map(([name, entry]) => ({ database: names[entry], name, columns: [] }))
    .filter(({ name }) => !existing.some((table) => table.name === name));
  const uses = new Map([...part].map(([name, use]) => [name.toLowerCase(), use]));
  const held = [...telling, ...existing].filter((table) => {
    const use = uses.get(table.name.toLowerCase());
    return use && isAlike(use.columns, table);
  });
  const count = (database: string) => held.filter((table) => table.database === database).length;
  const isEmpty = (database: string) => !existing.some((table) => table.database === database);
  return Object.values(names)
    .filter((database) => count(database) >= (isEmpty(database) ? 1 : least))
    .sort((a, b) => count(b) - count(a))[0];
}

/** "live_shard" and "ShardBase.sql" both hint at the shard. */
function hintedBy(text: string, names: DatabaseNames): string | undefined {
  const words = text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  const isNamed = (entry: string) => new RegExp(`(?<![a-z])(${entry}|${entry.slice(0, 4)})(?![a-z])`, "i").test(words);
  return Object.entries(names).find(([entry]) => /^\w+$/.test(entry) && isNamed(entry))?.[1];
}

/** Under each name that a script may use, the sandbox's database. One that is missing is passed over. */
export type Routes = Map<string, string>;

interface Routing {
  names: DatabaseNames;
  existing(): Promise<Table[]>;
  /** Where the script is meant to go, if that is known. */
  into?: string;
  /** Given for the user's own SQL: which databases to load, if it holds several. None leaves the choice to us. */
  chosen?: string[];
}

/** The databases that the scripts name, each with its tables from all of them. */
export function databasesIn(surveys: Survey[]): Map<string, Part> {
  const all = new Map<string, Part>();
  for (const { parts, heading } of surveys) {
    for (const [name, part] of parts) {
      const source = name === UNNAMED ? heading : name;
      if (!source || part.size === 0 || SERVERS_OWN.test(source)) continue;
      const tables: Part = all.get(source) ?? new Map();
      for (const [table, use] of part) if (use.columns || !tables.has(table)) tables.set(table, use);
      all.set(source, tables);
    }
  }
  return all;
}

async function routeOfOne(file: string, name: string, part: Part, { names, existing, into }: Routing): Promise<string> {
  const route =
    holderOfMost(part, await existing(), names, 1) ?? hintedBy(name, names) ?? into ?? hintedBy(basename(file), names);
  if (route) return route;
  const fix = `Name the database in it, as in "USE ${names.Shard};".`;
  throw new UserError(`${file} holds no table that tells which of ACE's databases it is for.\n${fix}`);
}

/** Beside ACE's databases, a dump of a whole server holds others, which are loaded only if the user asks. */
async function routeAmongSeveral(name: string, part: Part, { names, existing, chosen }: Routing) {
  const [tables, hinted, isWanted] = [await existing(), hintedBy(name, names), !chosen || chosen.includes(name)];
  const holder = holderOfMost(part, tables, names, isWanted ? 1 : Math.max(1, part.size / 3));
  const isUnfilled = !tables.some(({ database }) => database === hinted);
  return holder ?? (isUnfilled || !chosen ? hinted : undefined) ?? (isWanted ? name : undefined);
}

function checkItIsPlain(path: string, sources: string[], routes: Routes): void {
  const loaded = sources.filter((name) => routes.has(name));
  const rivalsOf = (name: string) => loaded.filter((other) => routes.get(other) === routes.get(name));
  const firsts = loaded.filter((name) => rivalsOf(name)[0] === name);
  if (firsts.length === loaded.length && loaded.length > 0) return;
  const doubts = firsts
    .filter((name) => rivalsOf(name).length > 1)
    .map((name) => `${rivalsOf(name).join(" and ")} would be loaded into one database.`);
  const example = (firsts.length > 0 ? firsts : ["NAME"]).map((name) => `--database ${name}`).join(" ");
  throw new UserError(`${path} holds the databases ${sources.join(", ")}.
${doubts.join("\n") || "None of them is plainly one of ACE's, or chosen."}
Choose those to load, as in "${example}", or dump only those, with mysqldump --databases.`);
}

/** Routes the databases that a dump names. It may be spread over the files of a folder or a zip. */
export async function routesOfDump(path: string, surveys: Survey[], routing: Routing): Promise<Routes> {
  const { names, chosen } = routing;
  const routes = new Map(Object.entries(names).map(([entry, name]) => [STOCK_NAMES[entry] ?? name, name]));
  for (const name of Object.values(names)) routes.set(name, name);
  const sources = databasesIn(surveys);
  for (const [name, part] of sources) {
    if (sources.size > 1 && chosen?.length && !chosen.includes(name)) routes.delete(name);
    else if (!routes.has(name)) {
      const route =
        sources.size > 1 ? await routeAmongSeveral(name, part, routing) : await routeOfOne(path, name, part, routing);
      if (route) routes.set(name, route);
    }
  }
  if (chosen && sources.size > 1) checkItIsPlain(path, [...sources.keys()], routes);
  return routes;
}

/** Adds what one file of a dump does not name, and the databases in which it only makes routines. */
export async function routesOfFile(
  file: string,
  { parts, heading }: Survey,
  ofDump: Routes,
  routing: Routing,
): Promise<Routes> {
  const { names, into } = routing;
  if (parts.size === 0 && !into) throw new UserError(`${file} holds no SQL.`);
  const routes = new Map(ofDump);
  const unnamed = parts.get(UNNAMED);
  const hasTables = [...parts.values()].some(({ size }) => size > 0);
  for (const name of hasTables ? [] : parts.keys())
    if (name && !routes.has(name) && !SERVERS_OWN.test(name))
      routes.set(name, await routeOfOne(file, name, new Map(), routing));
  let route = ofDump.get(heading ?? "");
  if (!unnamed?.size) route ??= into ?? hintedBy(basename(file), names) ?? names.World;
  else if (!heading) route = into ?? (await routeOfOne(file, "", unnamed, routing));
  return route ? routes.set(UNNAMED, route) : routes;
}

import { basename, join } from "node:path";
import { UserError } from "../errors.js";
import { Access } from "./configuration.js";
import { DatId, type StandIns } from "./dat/files.js";
import type { Database } from "./database.js";
import { counted, type Installation, type InstalledBuild } from "./installation.js";
import { type Properties, setProperties } from "./properties.js";
import { scriptOf } from "./sql/files.js";
import { SqlLoader } from "./sql/loader.js";
import type { DatabaseNames } from "./sql/routes.js";
import { isSetupFolder, loadEach, loadSchema, SETUP_SCRIPTS, updateAgain } from "./sql/schema.js";
import { PROPERTY_IDS } from "./weenies/parts.js";
import { WEENIES } from "./weenies/stock.js";
import { flatWorldSql, ownWorldSql } from "./world.js";

/** Without an Admin in the database, ACE would make the first bot one. Nobody can log in to this account. */
const PLACEHOLDER_ADMIN = `INSERT IGNORE INTO account (accountName, passwordHash, passwordSalt, accessLevel)
  VALUES ('placeholder', '-', 'use bcrypt', ${Access.Admin})`;
const NEEDED_TABLES = { Authentication: "account", Shard: "config_properties_boolean", World: "weenie" } as const;

export interface OwnContents {
  /** Dumps, schemas and folders of scripts, loaded after the build's own scripts. */
  sql?: string[];
  /** The databases of those dumps that are to be loaded, if not all. */
  databases?: string[];
  /** Loaded over the flat world. */
  worldSql?: string;
  properties?: Properties;
}

async function checkSchema(loader: SqlLoader, failures: string[]): Promise<void> {
  const tables = await loader.tables();
  for (const [entry, table] of Object.entries(NEEDED_TABLES)) {
    if (tables.some(({ database, name }) => database === loader.names[entry] && name === table)) continue;
    const cause = failures[0] ?? `The build's ${SETUP_SCRIPTS} do not make the ${entry} database.`;
    throw new UserError(`${cause}\nPass the Database folder of its source, or a dump of your schema, with --sql.`);
  }
}

/** Fills the databases, and tells `note` of each script that failed where ACE would carry on too. */
export async function fillDatabases(
  database: Database,
  names: DatabaseNames,
  build: InstalledBuild,
  { sql = [], databases = [], worldSql, properties = {} }: OwnContents,
  note: (text: string) => void,
): Promise<Omit<Installation, "mods">> {
  const loader = await SqlLoader.open(database, names);
  const inWorld = <Row>(text: string) => database.query<Row>(names.World, text);
  /** A world with a human in it is someone's own. Any other gets what it lacks of the flat one. */
  async function completeWorld(): Promise<void> {
    if ((await inWorld("SELECT 1 FROM weenie WHERE class_Name = 'human'")).length > 0) return;
    await loader.load(scriptOf("the flat world", flatWorldSql()));
  }

  const setUps = [join(build.folder, SETUP_SCRIPTS), ...sql.filter(isSetupFolder)];
  const found = new Set<string>();
  async function loadOwn(path: string, into?: string): Promise<void> {
    const { replaced, sources } = await loader.loadOwn(path, databases, into);
    for (const [name, route] of sources) {
      found.add(name);
      note(route ? `Loaded ${name} of ${path} into ${route}.` : `Passed over ${name} of ${path}.`);
    }
    await updateAgain(loader, setUps, replaced, note);
  }

  const failures: string[] = [];
  for (const folder of setUps) failures.push(...(await loadSchema(loader, folder)));
  for (const path of sql.filter((each) => !setUps.includes(each))) await loadOwn(path);
  failures.forEach(note);
  await checkSchema(loader, failures);
  await completeWorld();
  if (worldSql) await loadOwn(worldSql, names.World).then(completeWorld);
  const unknown = databases.filter((name) => !found.has(name));
  if (unknown.length > 0)
    throw new UserError(
      `--database names ${unknown.join(", ")}, but the dumps hold ${[...found].join(", ") || "no named database"}.`,
    );
  await loader.load(scriptOf("the suite's own weenies", ownWorldSql()));
  const refused: string[] = [];
  for (const script of build.contentScripts) {
    const [failure] = await loadEach(loader, [script], names.World);
    if (!failure) continue;
    note(failure);
    refused.push(basename(script));
  }

  await database.query(names.Authentication, PLACEHOLDER_ADMIN);
  const [version] = await inWorld<{ base_Version?: string; patch_Version?: string }>("SELECT * FROM version");
  // ACE cannot tell a player its own version while the world has none.
  if (!version) await inWorld("INSERT INTO version (id, base_Version, patch_Version) VALUES (1, 'none', 'none')");
  return {
    properties: await setProperties((text, values) => database.query(names.Shard, text, values), properties),
    worldVersion: version?.patch_Version || version?.base_Version || undefined,
    leftOut: [...build.leftOut, ...counted(refused, "failed Content script")],
  };
}

/** Someone's own world gives our weenies retail's shapes, and ACE does not spawn a thing whose shape it lacks. */
export async function standInsFor(database: Database, { World }: DatabaseNames): Promise<StandIns> {
  const { setup, motionTable } = PROPERTY_IDS.d_i_d;
  const sql = "SELECT object_Id, type, value FROM weenie_properties_d_i_d WHERE object_Id IN (?) AND type IN (?)";
  const values = [WEENIES.map(({ id }) => id), [setup, motionTable]];
  const standIns: StandIns = new Map();
  for (const row of await database.query<{ object_Id: number; type: number; value: number }>(World, sql, values)) {
    const isCreature = WEENIES.some(({ id, properties }) => id === row.object_Id && properties.creatureType);
    if (row.type === setup) standIns.set(row.value, isCreature ? DatId.bodySetup : DatId.itemSetup);
    else if (isCreature) standIns.set(row.value, DatId.motionTable);
  }
  return standIns;
}

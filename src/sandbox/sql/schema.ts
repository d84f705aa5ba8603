import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isFolder } from "../../files.js";
import type { Table } from "../database.js";
import { scriptAt, sqlFilesIn } from "./files.js";
import type { SqlLoader } from "./loader.js";
import type { DatabaseNames } from "./routes.js";
import { SqlRefused } from "./session.js";

// A folder of set-up scripts: DatabaseSetupScripts in a build, or Database in ACE's source.

export const SETUP_SCRIPTS = "DatabaseSetupScripts";

export const foldersIn = (folder: string) =>
  (isFolder(folder) ? readdirSync(folder) : []).map((name) => join(folder, name)).filter(isFolder);

export const isSetupFolder = (folder: string) => sqlFilesIn(join(folder, "Base")).length > 0;

/** ShardBase.sql is for the entry Shard. */
const entryOf = (script: string) => basename(script).replace(/(Base)?\.sql$/i, "");

/** The entries of Config.js that the scripts are for. */
export const entriesIn = (folder: string) => sqlFilesIn(join(folder, "Base")).map(entryOf);

/**
 * A fork with several rule sets keeps a schema for each under Base, which names the databases of that rule set.
 * One that has left ACE's schema behind keeps its own beside it, as Base-Something.
 */
export function baseScriptsIn(folder: string, names: DatabaseNames): string[] {
  const base = join(folder, "Base");
  const namesTheShard = (script: string) => readFileSync(script, "latin1").includes(`USE \`${names.Shard}\``);
  const ruleSet = foldersIn(base).find((each) => sqlFilesIn(each).some(namesTheShard));
  const own = foldersIn(folder).filter((each) => /^Base./.test(basename(each)) && sqlFilesIn(each).length > 0);
  const chosen = [base, ...(own.length === 1 ? own : []), ...(ruleSet ? [ruleSet] : [])];
  // Of two scripts with one name, the later one counts.
  return [...new Map(chosen.flatMap((each) => sqlFilesIn(each)).map((path) => [basename(path), path])).values()];
}

/** As in ACE, a script that fails does not stop the next. Gives the failures. */
export async function loadEach(loader: SqlLoader, paths: string[], into: string): Promise<string[]> {
  const failures: string[] = [];
  for (const path of paths) {
    await loader.load(scriptAt(path), into).catch((error) => {
      if (!(error instanceof SqlRefused)) throw error;
      failures.push(error.message);
    });
  }
  return failures;
}

/** Runs the base scripts and then the update scripts. Gives the failures, since some are harmless on a new database. */
export async function loadSchema(loader: SqlLoader, folder: string): Promise<string[]> {
  const { names } = loader;
  const bases = baseScriptsIn(folder, names).map((path) =>
    loadEach(loader, [path], names[entryOf(path)] ?? names.World),
  );
  const failures = (await Promise.all(bases)).flat();
  for (const [entry, name] of Object.entries(names))
    failures.push(...(await loadEach(loader, sqlFilesIn(join(folder, "Updates", entry)), name)));
  return failures;
}

/**
 * A dump has put an older server's tables in place of `replaced`, so the update scripts run again, as in the upgrade.
 * Much of what they do is done already, which is why they carry on past a failure.
 */
export async function updateAgain(
  loader: SqlLoader,
  folders: string[],
  replaced: Table[],
  note: (text: string) => void,
): Promise<void> {
  const now = replaced.length > 0 ? await loader.tables() : [];
  const hasLostColumns = (old: Table) => {
    const { columns = [] } = now.find(({ database, name }) => database === old.database && name === old.name) ?? {};
    return old.columns.some(({ name }) => !columns.some((column) => column.name === name));
  };
  for (const [entry, into] of Object.entries(loader.names)) {
    const tables = replaced.filter(({ database }) => database === into);
    for (const updates of tables.length > 0 ? folders.map((folder) => join(folder, "Updates", entry)) : []) {
      // ACE's own list of what it has run is of this dump's server only if the dump is up to date.
      const list = join(updates, "applied_updates.txt");
      const applied = existsSync(list) && !tables.some(hasLostColumns) ? readFileSync(list, "utf8").split(/\r?\n/) : [];
      for (const path of sqlFilesIn(updates).filter((each) => !applied.includes(basename(each))))
        await loader.load(scriptAt(path), into, note);
    }
  }
}

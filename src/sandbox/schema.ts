import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isFolder } from "../files.js";
import { scriptAt, sqlFilesIn } from "./sql-files.js";
import { type SqlLoader, SqlRefused } from "./sql-loader.js";
import type { DatabaseNames } from "./sql-routes.js";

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

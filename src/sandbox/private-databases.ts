import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { MEGABYTE, readText, SizeLimit, writeFile } from "../files.js";
import { Assembly } from "./code/assembly.js";
import { DeclaredDatabases } from "./code/declared-databases.js";
import { CONFIG, isSection, peekAt, type Setting, type Surroundings, settingAt } from "./configuration.js";
import { privateJson, privateText } from "./database-entries.js";

const JSON_FILE = /\.(js|jsonc?)$/i;
const OTHER_SETTINGS_FILE = /\.(config|xml|ini|cfg|conf|ya?ml|toml|env|properties)$/i;
const DEPENDENCIES = /\.deps\.json$/i;
const NOT_LOOKED_AT = /^(Content|wwwroot|runtimes)[\\/]|\.resources\.dll$|\.runtimeconfig\.json$|[\\/]Meta\.json$/i;

const sectionsOf = (value: Setting | undefined) => Object.entries(isSection(value) ? value : {});

/** The files of the libraries that a build or a mod takes from NuGet or from .NET itself. */
function librariesIn(dependencies: string): string[] {
  const { libraries, targets } = peekAt(dependencies);
  return sectionsOf(targets)
    .flatMap(([, target]) => sectionsOf(target))
    .filter(([name]) => /^(package|runtimepack)$/.test(String(settingAt(libraries, name, "type"))))
    .flatMap(([, library]) => sectionsOf(settingAt(library, "runtime")).map(([path]) => basename(path)));
}

function assemblyAt(path: string): Assembly[] {
  try {
    return [new Assembly(path)];
  } catch {
    // It is native code, or damaged, and ACE says so if it needs it.
    return [];
  }
}

/** Points every database of a build's copy at the private one, and adds each to `around.names`. Gives the build's code. */
export function keepDatabasesPrivate(copy: string, around: Surroundings): Assembly[] {
  const names = readdirSync(copy, { recursive: true, encoding: "utf8" }).filter((name) => !NOT_LOOKED_AT.test(name));
  const paths = [...new Set([CONFIG, ...names])].map((name) => join(copy, name));
  const libraries = new Set(paths.filter((path) => DEPENDENCIES.test(path)).flatMap(librariesIn));
  const dlls = paths.filter((path) => /\.dll$/i.test(path));
  const code = dlls.filter((path) => !libraries.has(basename(path))).flatMap(assemblyAt);
  const lenders = new Set(
    code.flatMap(({ types }) => types.flatMap(({ setters }) => setters.map(({ type }) => `${type.split(":")[0]}.dll`))),
  );
  const isALender = (file: string) => libraries.has(file) && lenders.has(file) && !/^(System|Microsoft)\./.test(file);
  const declared = new DeclaredDatabases(code, dlls.filter((path) => isALender(basename(path))).flatMap(assemblyAt));
  for (const path of paths) {
    const isJson = JSON_FILE.test(path) && !DEPENDENCIES.test(path);
    const stats = isJson || OTHER_SETTINGS_FILE.test(path) ? statSync(path) : undefined;
    if (!stats?.isFile() || stats.size > SizeLimit.settings * MEGABYTE) continue;
    const text = readText(path, SizeLimit.settings);
    const changed = isJson
      ? privateJson(text, (names) => declared.placesFor(path, names), around)
      : privateText(text, basename(path), around);
    if (changed !== text) writeFile(path, changed);
  }
  declared.checkAllAreCovered();
  return code;
}

import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { UserError } from "../errors.js";
import { isFolder, writeFile } from "../files.js";
import { copyFolder, glanceAt } from "./build.js";
import type { Assembly } from "./code/assembly.js";
import {
  CONFIG,
  confined,
  databaseNamesIn,
  merged,
  peekAt,
  readSettings,
  type Settings,
  type Surroundings,
  settingAt,
} from "./configuration.js";
import { keepDatabasesPrivate } from "./private-databases.js";
import { sqlFilesIn } from "./sql/files.js";
import type { DatabaseNames } from "./sql/routes.js";
import { entriesIn, foldersIn, SETUP_SCRIPTS } from "./sql/schema.js";

/** What the server runs with, besides its code. */
export interface Installation {
  mods: string[];
  properties: Record<string, string>;
  worldVersion?: string;
  /** What the build's folder holds and the sandbox did without, such as "2 mods (A, B)". */
  leftOut: string[];
}

export const MODS = "Mods";
const CONTENT = "Content";
/** Config.js, and those that forks add, such as Config.realms.js. */
const SETTINGS_FILE = /^(Config(?:\.[^.]+)?\.js)(?:\.example)?$/;
/** A folder in use holds settings that point at a live shard, and much else that the copy must not or need not have. */
const LEFT_BEHIND =
  /^(Config(\.[^./]+)?\.js|log4net\.config|Mods|Logs|Content|Dats|DatabaseSetupScripts\/Archive)$|\.(dat|log|zip)$/i;
const LOG_TO_CONSOLE = `<log4net>
  <appender name="console" type="log4net.Appender.ConsoleAppender">
    <layout type="log4net.Layout.PatternLayout">
      <conversionPattern value="%date %-5level [%logger] %message%newline"/>
    </layout>
  </appender>
  <root><level value="INFO"/><appender-ref ref="console"/></root>
</log4net>`;

/** Gives one phrase, or none if there are no names. */
export function counted(names: string[], what: string): string[] {
  const shown = [...names.slice(0, 5), ...(names.length > 5 ? ["..."] : [])].join(", ");
  return names.length > 0 ? [`${names.length} ${what}${names.length === 1 ? "" : "s"} (${shown})`] : [];
}

/** How much of a build's folder is used, besides its code. */
export interface Keeping {
  /** Keeps its mods, content and game settings. */
  asInstalled?: boolean;
  /** Does without its mods, even as installed. */
  withoutMods?: boolean;
}

/** A build's folder as its owner has set it up. It is only read. */
export class InstalledBuild {
  private readonly own: Settings;
  private readonly asInstalled: boolean;
  private readonly keepsMods: boolean;

  constructor(
    readonly folder: string,
    { asInstalled = false, withoutMods = false }: Keeping = {},
  ) {
    this.asInstalled = asInstalled;
    this.keepsMods = asInstalled && !withoutMods;
    this.own = peekAt(join(folder, CONFIG));
  }

  get databaseNames(): DatabaseNames {
    const others = [this.own, peekAt(join(this.folder, `${CONFIG}.example`))];
    return databaseNamesIn(this.settingsOf(CONFIG), others, entriesIn(join(this.folder, SETUP_SCRIPTS)));
  }

  /** The folders of the mods that ACE would load, by name. */
  get mods(): string[] {
    const isEnabled = (meta: string) => existsSync(meta) && peekAt(meta).Enabled !== false;
    const folders = foldersIn(this.modsFolder).filter((folder) => isEnabled(join(folder, "Meta.json")));
    return folders.map((folder) => basename(folder)).sort();
  }

  /** ACE lists its mods as it starts. One that it does not list as active has failed to load. */
  modsIn(log: string): Pick<Installation, "mods" | "leftOut"> {
    const listed = log.matchAll(/\tSource: .*[\\/](.+)\r?\n\tStatus: Active/g);
    const mods = [...new Set([...listed].map(([, name = ""]) => name))].sort();
    const failed = this.keepsMods ? this.mods.filter((mod) => !mods.includes(mod)) : [];
    return { mods, leftOut: counted(failed, "unloadable mod") };
  }

  /** ACE applies these only after it has downloaded a world. */
  get contentScripts(): string[] {
    if (!this.asInstalled) return [];
    const recursive = settingAt(this.own, "Offline", "RecurseWorldCustomizationPaths") !== false;
    return this.contentFolders.filter(isFolder).flatMap((folder) => sqlFilesIn(folder, recursive));
  }

  get leftOut(): string[] {
    const mods = counted(this.keepsMods ? [] : this.mods, "mod");
    if (this.asInstalled) {
      const absent = this.addedContent.filter((folder) => !isFolder(this.pathOf(folder)));
      return [...mods, ...counted(absent, "missing content folder")];
    }
    const hasContent = this.contentFolders.some((folder) => isFolder(folder) && readdirSync(folder).length > 0);
    return [
      ...mods,
      ...this.settingsFiles.filter((name) => existsSync(join(this.folder, name))),
      ...(hasContent ? [CONTENT] : []),
    ];
  }

  async copyTo(copy: string): Promise<void> {
    await copyFolder(this.folder, copy, LEFT_BEHIND);
    const content = join(this.folder, CONTENT);
    if (this.keepsMods && isFolder(this.modsFolder)) await copyFolder(this.modsFolder, join(copy, MODS));
    // Its scripts are read where they are.
    if (this.asInstalled && isFolder(content)) await copyFolder(content, join(copy, CONTENT), /\.sql$|(^|\/)\.git$/i);
  }

  /** Gives the code of the copy. */
  async configure(copy: string, around: Surroundings, overrides: Settings): Promise<Assembly[]> {
    writeFile(join(copy, "log4net.config"), LOG_TO_CONSOLE);
    for (const name of this.settingsFiles) {
      const settings = await confined(this.settingsOf(name), around);
      writeFile(join(copy, name), JSON.stringify(merged(settings, name === CONFIG ? overrides : {}), null, 2));
    }
    return keepDatabasesPrivate(copy, around);
  }

  private get settingsFiles(): string[] {
    return [...new Set([CONFIG, ...readdirSync(this.folder).flatMap((name) => SETTINGS_FILE.exec(name)?.[1] ?? [])])];
  }

  private settingsOf(name: string): Settings {
    const candidates = [...(this.asInstalled ? [name] : []), `${name}.example`].map((each) => join(this.folder, each));
    const path = candidates.find((each) => existsSync(each));
    return path ? readSettings(path) : {};
  }

  private pathOf(configured: string): string {
    return resolve(this.folder, configured.replaceAll("\\", "/"));
  }

  /** A folder that was copied from another machine names a place that is not here. */
  private get modsFolder(): string {
    const configured = settingAt(this.own, "Server", "ModsDirectory");
    const named = typeof configured === "string" && configured !== "" && this.pathOf(configured);
    return named && isFolder(named) ? named : join(this.folder, MODS);
  }

  private get addedContent(): string[] {
    const added = settingAt(this.own, "Offline", "WorldCustomizationAddedPaths");
    return Array.isArray(added) ? added.map(String) : [];
  }

  private get contentFolders(): string[] {
    return [CONTENT, ...this.addedContent].map((folder) => this.pathOf(folder)).sort();
  }
}

/** A mod can change any trade, so a verdict that did without it unasked would be of a server that nobody runs. */
export function checkModsAreChosen({ build, asInstalled, withoutMods }: { build: string } & Keeping): void {
  if (asInstalled || withoutMods) return;
  const mods = glanceAt(build, /(^|\/)(Config\.js|Meta\.json)$/, (folder) => new InstalledBuild(folder).mods);
  if (mods.length === 0) return;
  throw new UserError(`${build} has ${counted(mods, "enabled mod")}. Choose what to test:
  --as-installed   the server with its mods, Content and game settings (ACE_AS_INSTALLED=true)
  --without-mods   the server without its mods (ACE_WITHOUT_MODS=true)`);
}

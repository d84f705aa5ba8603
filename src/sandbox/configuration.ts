import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { UserError } from "../errors.js";
import { readText, SizeLimit } from "../files.js";
import { LOOPBACK } from "./ports.js";
import { type DatabaseNames, STOCK_NAMES } from "./sql/routes.js";

export type Setting = string | number | boolean | null | Setting[] | Settings;
export interface Settings {
  [name: string]: Setting | undefined;
}

export const CONFIG = "Config.js";
export const Access = { Developer: 4, Admin: 5 } as const;

export const isSection = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Some forks read names without regard to case. */
const keyOf = (settings: Settings, name: string) =>
  Object.keys(settings).find((key) => key.toLowerCase() === name.toLowerCase()) ?? name;

export const settingAt = (settings: Setting | undefined, ...path: string[]) =>
  path.reduce((at, name) => (isSection(at) ? at[keyOf(at, name)] : undefined), settings);

/** Reads JSON as ACE does: with comments, and with commas after the last entry. */
export function readSettings(path: string): Settings {
  const text = readText(path, SizeLimit.settings);
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw new UserError(`${path}, line ${line}: this is not JSON (${printParseErrorCode(error.error)}).`);
  }
  if (!isSection(settings)) throw new UserError(`${path} holds no settings.`);
  return settings;
}

/** For what is only looked at: a file that the run does without need not be readable. */
export function peekAt(path: string): Settings {
  try {
    return readSettings(path);
  } catch {
    return {};
  }
}

/** A setting of `over` takes the place of every spelling of its name. */
export function merged(under: Settings, over: Settings): Settings {
  const result = { ...under };
  for (const [name, value] of Object.entries(over)) {
    const old = settingAt(result, name);
    for (const key of Object.keys(result)) if (key.toLowerCase() === name.toLowerCase()) delete result[key];
    result[name] = isSection(value) && isSection(old) ? merged(old, value) : value;
  }
  return result;
}

/** An entry that the settings omit would take its address from ACE's code, which is that of a live database. */
export function databaseNamesIn(chosen: Settings, others: Settings[], moreEntries: string[]): DatabaseNames {
  const names: DatabaseNames = { ...STOCK_NAMES };
  for (const entry of moreEntries) names[entry] ??= `ace_${entry.toLowerCase()}`;
  for (const settings of [...others, chosen]) {
    const entries = settingAt(settings, "MySql");
    for (const [entry, value] of Object.entries(isSection(entries) ? entries : {})) {
      if (!isSection(value)) continue;
      const [key, name] = [keyOf(names, entry), settingAt(value, "Database")];
      names[key] =
        typeof name === "string" && /^[\w$-]+$/.test(name) ? name : (names[key] ?? `ace_${key.toLowerCase()}`);
    }
  }
  return names;
}

/** What the sandbox has in place of the world outside it. */
export interface Surroundings {
  database: { host: string; port: number; user: string; password: string };
  names: DatabaseNames;
  /** Each call gives a new one. */
  freePort(): Promise<number>;
  emptyFolder(): string;
}

export const WEB_ADDRESS = /^\s*[a-z][a-z+]*:\/\//i;
export const SECRET = /webhook|token|secret|password|api_?key/i;
const REACHES_OUT = /^Auto(Server|Update|Apply)|UpdateCheck|Download|Discord|Webhook|Telemetry/i;
const ABSOLUTE_PATH = /^([a-z]:[\\/]|\\\\|\/[^\s/]+\/)/i;

function databaseEntry({ database }: Surroundings, name: string): Settings {
  const { host, port, user, password } = database;
  return { Host: host, Port: port, Database: name, Username: user, Password: password };
}

async function confinedSetting(name: string, value: Setting | undefined, around: Surroundings): Promise<Setting> {
  if (isSection(value)) return confined(value, around);
  if (Array.isArray(value)) {
    const kept: Setting[] = [];
    for (const each of value) kept.push(await confinedSetting(name, each, around));
    return kept;
  }
  if (/(^port|Port)$/.test(name) && /^\d+$/.test(String(value))) return around.freePort();
  if (value === true) return !REACHES_OUT.test(name);
  if (typeof value !== "string") return value ?? null;
  if (WEB_ADDRESS.test(value) || (SECRET.test(name) && !/^\d*$/.test(value))) return "";
  if (/(host|hostname|address|addresses)$/i.test(name) || /^\d+(\.\d+){3}$/.test(value)) return LOOPBACK;
  return ABSOLUTE_PATH.test(value) || value.startsWith("..") ? around.emptyFolder() : value;
}

/** Turns every address, port and path towards the sandbox, by its look, since forks add their own. */
export async function confined(settings: Settings, around: Surroundings): Promise<Settings> {
  const isAService = Object.values(settings).some((value) => typeof value === "string" && WEB_ADDRESS.test(value));
  const result: Settings = {};
  for (const [name, value] of Object.entries(settings)) {
    const isItsSwitch = isAService && value === true && /^Enabled?$/i.test(name);
    result[name] = isItsSwitch ? false : await confinedSetting(name, value, around);
  }
  return result;
}

/** What the sandbox sets in Config.js, whatever that said. */
export function overrides(around: Surroundings, own: { port: number; dats: string; mods: string }): Settings {
  return {
    Server: {
      WorldName: "Sandbox",
      Network: {
        Host: LOOPBACK,
        Port: own.port,
        MaximumAllowedSessions: 4096,
        MaximumAllowedSessionsPerIPAddress: -1,
        AllowUnlimitedSessionsFromIPAddresses: [LOOPBACK],
        DefaultSessionTimeout: 60,
      },
      Accounts: {
        OverrideCharacterPermissions: true,
        DefaultAccessLevel: Access.Developer,
        AllowAutoAccountCreation: true,
        PasswordHashWorkFactor: 4,
      },
      DatFilesDirectory: own.dats,
      ModsDirectory: own.mods,
      LandblockPreloading: false,
      WorldDatabasePrecaching: false,
      ServerPerformanceMonitorAutoStart: false,
      // One world thread, since several now and then zero a broadcast.
      Threading: {
        WorldThreadCountMultiplier: 0.01,
        DatabaseThreadCountMultiplier: 0.66,
        MultiThreadedLandblockGroupPhysicsTicking: false,
        MultiThreadedLandblockGroupTicking: false,
      },
    },
    MySql: Object.fromEntries(
      Object.entries(around.names).map(([entry, name]) => [entry, databaseEntry(around, name)]),
    ),
    Offline: {
      AutoServerUpdateCheck: false,
      AutoUpdateWorldDatabase: false,
      AutoApplyDatabaseUpdates: false,
      AutoApplyWorldCustomizations: false,
      WorldCustomizationAddedPaths: [],
      PurgeDeletedCharacters: false,
      PurgeOrphanedBiotas: false,
      PruneDeletedCharactersFromFriendLists: false,
    },
    DDD: { EnableDATPatching: false },
  };
}

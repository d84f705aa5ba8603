import { UserError } from "../errors.js";
import { SavedRun } from "../record/saved-run.js";
import { checkModsAreChosen } from "../sandbox/installation.js";
import { checkSandbox } from "../sandbox/sandbox.js";
import type { BuildChoice, ServerChoice, TargetChoice } from "../targets/open.js";
import { warn } from "./console.js";
import {
  accountsIn,
  clientIn,
  EMPTY_FILE,
  listIn,
  readLayers,
  settingIn,
  switchIn,
  type Variables,
} from "./environment.js";

const DEFAULT_PORT = 9000;
/** ACE uses the next port too. */
const LAST_PORT = 65_534;
/** These describe the machine, and so hint at no target. */
const PROGRAMS = ["ACE_DOTNET", "ACE_MARIADB"];

export interface TargetFlags {
  build?: string;
  host?: string;
  port?: string;
  recording?: string;
  dats?: string;
  worldSql?: string;
  asInstalled?: boolean;
  withoutMods?: boolean;
  property?: string[];
  sql?: string[];
  database?: string[];
  timeoutScale?: number;
}

export function portOf(text: string, name: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= LAST_PORT) return Number(text);
  throw new UserError(`${name} must be a number from 1 to ${LAST_PORT}, not "${text.replace(/\s.*/s, " ...")}".`);
}

function serverChoice(address: string, flags: TargetFlags, layers: Variables[]): ServerChoice {
  const [, host, attached] = /^([\w.-]+)(?::([^:/]*))?$/.exec(address) ?? [];
  // What stands before an @ or after a space may be a password.
  const shown = address.replace(/^.*@/s, "...@").replace(/\s.*/s, " ...");
  if (!host || address !== shown)
    throw new UserError(`"${shown}" is not a host. Give a name or an IPv4 address, with or without :port.`);
  // A port in the --host flag wins over a setting, as any flag does.
  const apart = flags.port ?? (flags.host && attached !== undefined ? undefined : settingIn(layers, "ACE_PORT"));
  const ports = [
    ...(apart === undefined ? [] : [portOf(apart, flags.port ? "--port" : "ACE_PORT")]),
    ...(attached === undefined ? [] : [portOf(attached, `The port in "${address}"`)]),
  ];
  if (new Set(ports).size > 1 && Boolean(flags.port) === Boolean(flags.host)) {
    throw new UserError(`The host "${address}" holds a port, and the port is also given as ${apart}. Keep one.`);
  }
  return {
    kind: "server",
    host,
    port: ports[0] ?? DEFAULT_PORT,
    accounts: accountsIn(layers),
    notify: warn,
    ...clientIn(layers),
    timeoutScale: flags.timeoutScale,
  };
}

function propertiesOf(pairs: string[], where: string): [string, string][] {
  return pairs.map((pair) => {
    const [, name, value = ""] = /^\s*([\w.-]+)\s*=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new UserError(`${where} takes NAME=VALUE, such as pk_server=true.`);
    return [name.toLowerCase(), value.trim().replace(/^(true|false)$/i, (truth) => truth.toLowerCase())];
  });
}

/** Repeatable flags add to their settings, so `.env` can hold what a fork always needs. */
export function buildChoice(build: string, flags: TargetFlags, layers = readLayers()): BuildChoice {
  return {
    kind: "build",
    build,
    asInstalled: flags.asInstalled ?? switchIn(layers, "ACE_AS_INSTALLED"),
    withoutMods: flags.withoutMods ?? (!flags.asInstalled && switchIn(layers, "ACE_WITHOUT_MODS")),
    properties: Object.fromEntries([
      ...propertiesOf(listIn(layers, "ACE_PROPERTIES"), "ACE_PROPERTIES"),
      ...propertiesOf(flags.property ?? [], "--property"),
    ]),
    sql: [...new Set([...listIn(layers, "ACE_LOAD_SQL"), ...(flags.sql ?? [])])],
    databases: [...new Set([...listIn(layers, "ACE_DATABASES"), ...(flags.database ?? [])])],
    dats: flags.dats ?? settingIn(layers, "ACE_DAT_FILES"),
    worldSql: flags.worldSql ?? settingIn(layers, "ACE_WORLD_SQL"),
    timeoutScale: flags.timeoutScale,
    dotnet: settingIn(layers, "ACE_DOTNET"),
    mariadb: settingIn(layers, "ACE_MARIADB"),
    ...clientIn(layers),
  };
}

/** A flag wins over the environment, and that over `.env`. The recording is the default only if nothing hints at more. */
export function chooseTarget(flags: TargetFlags, layers = readLayers()): TargetChoice {
  const named = (["build", "host", "recording"] as const).filter((flag) => flags[flag] !== undefined);
  if (named.length > 1)
    throw new UserError(`Choose one target, not ${named.map((flag) => `--${flag}`).join(" and ")}.`);
  const layer = named.length > 0 ? {} : (layers.find((each) => "ACE_BUILD" in each || "ACE_HOST" in each) ?? {});
  const [build = settingIn([layer], "ACE_BUILD"), host = settingIn([layer], "ACE_HOST")] = [flags.build, flags.host];
  if (build && host) throw new UserError("Both ACE_BUILD and ACE_HOST are set. Remove one, or choose with a flag.");
  if (!build && (flags.dats || flags.worldSql || flags.database))
    throw new UserError("--dats, --database and --world-sql go with --build.");
  if (!build && (flags.asInstalled || flags.withoutMods || flags.property || flags.sql))
    throw new UserError("--as-installed, --without-mods, --property and --sql go with --build.");
  if (!host && flags.port) throw new UserError("--port goes with --host.");
  if (build) return buildChoice(build, flags, layers);
  if (host) return serverChoice(host, flags, layers);
  const hint = layers.flatMap(Object.keys).find((name) => !PROGRAMS.includes(name));
  if (hint && !flags.recording) {
    const [setting, flag] = /^(BOT_|ACE_PORT)/.test(hint) ? ["ACE_HOST", "--host"] : ["ACE_BUILD", "--build"];
    throw new UserError(`${hint} is set, but ${setting} is not. Set it, or pass ${flag}.`);
  }
  if (layers.includes(EMPTY_FILE) && !flags.recording)
    throw new UserError(".env holds no setting. Set ACE_BUILD or ACE_HOST in it, or remove it to play the recording.");
  for (const name of PROGRAMS) settingIn(layers, name);
  return { kind: "recording", path: flags.recording };
}

/** The flags that would choose it again. They hold no password. */
export function flagsOf(choice: TargetChoice): Record<string, string | number | true | string[] | undefined> {
  if (choice.kind === "recording") return { recording: choice.path };
  if (choice.kind === "server") return { host: choice.host, port: choice.port, "timeout-scale": choice.timeoutScale };
  const property = Object.entries(choice.properties ?? {}).map(([name, value]) => `${name}=${value}`);
  return {
    build: choice.build,
    "as-installed": choice.asInstalled || undefined,
    "without-mods": choice.withoutMods || undefined,
    property: property.length > 0 ? property : undefined,
    sql: choice.sql?.length ? choice.sql : undefined,
    database: choice.databases?.length ? choice.databases : undefined,
    dats: choice.dats,
    "world-sql": choice.worldSql,
    "timeout-scale": choice.timeoutScale,
  };
}

/** Refuses at once what could never start, before any run folder is touched. */
export function checkChoice(choice: TargetChoice): void {
  if (choice.kind === "recording" && choice.path) SavedRun.open(choice.path);
  if (choice.kind !== "build") return;
  checkModsAreChosen(choice);
  checkSandbox(choice);
}

import { UserError } from "../errors.js";
import { openRecordingTarget } from "../harness/recording-target.js";
import { openSandboxTarget, type SandboxTargetOptions } from "../harness/sandbox-target.js";
import { openServerTarget, type ServerTargetOptions } from "../harness/server-target.js";
import type { Target } from "../harness/target.js";
import { SavedRun } from "../report/saved-run.js";
import { checkSandbox } from "../sandbox/sandbox.js";
import { accountsIn, readLayers, settingIn, type Variables } from "./environment.js";

const DEFAULT_PORT = 9000;
/** ACE uses the next port too. */
const LAST_PORT = 65_534;

export interface TargetFlags {
  build?: string;
  host?: string;
  port?: string;
  recording?: string;
  dats?: string;
  worldSql?: string;
  timeoutScale?: number;
}

export type BuildChoice = { kind: "build" } & SandboxTargetOptions;
export type ServerChoice = { kind: "server" } & ServerTargetOptions;
export type TargetChoice = BuildChoice | ServerChoice | { kind: "recording"; path?: string };

export function portOf(text: string, name: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= LAST_PORT) return Number(text);
  throw new UserError(`${name} must be a number from 1 to ${LAST_PORT}, not "${text}".`);
}

function serverChoice(address: string, flags: TargetFlags, layers: Variables[]): ServerChoice {
  const [, host, attached] = /^([\w.-]+)(?::([^:/]*))?$/.exec(address) ?? [];
  if (!host) throw new UserError(`"${address}" is not a host. Give a name or an IPv4 address, with or without :port.`);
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
    timeoutScale: flags.timeoutScale,
  };
}

export function buildChoice(
  build: string,
  { dats, worldSql, timeoutScale }: TargetFlags,
  layers = readLayers(),
): BuildChoice {
  const programs = { dotnet: settingIn(layers, "ACE_DOTNET"), mariadb: settingIn(layers, "ACE_MARIADB") };
  return { kind: "build", build, dats, worldSql, timeoutScale, ...programs };
}

/** A flag wins over the environment, and that over `.env`. The recording is the default only if nothing hints at more. */
export function chooseTarget(flags: TargetFlags, layers = readLayers()): TargetChoice {
  const named = (["build", "host", "recording"] as const).filter((flag) => flags[flag] !== undefined);
  if (named.length > 1)
    throw new UserError(`Choose one target, not ${named.map((flag) => `--${flag}`).join(" and ")}.`);
  const layer = named.length > 0 ? {} : (layers.find((each) => "ACE_BUILD" in each || "ACE_HOST" in each) ?? {});
  const [build = settingIn([layer], "ACE_BUILD"), host = settingIn([layer], "ACE_HOST")] = [flags.build, flags.host];
  if (build && host) throw new UserError("Both ACE_BUILD and ACE_HOST are set. Remove one, or choose with a flag.");
  if (!build && (flags.dats || flags.worldSql)) throw new UserError("--dats and --world-sql go with --build.");
  if (!host && flags.port) throw new UserError("--port goes with --host.");
  if (build) return buildChoice(build, flags, layers);
  if (host) return serverChoice(host, flags, layers);
  const hint = layers.flatMap(Object.keys).find((name) => /^(BOT_|ACE_PORT)/.test(name));
  if (hint && !flags.recording) throw new UserError(`${hint} is set, but ACE_HOST is not. Set it, or pass --host.`);
  for (const name of ["ACE_DOTNET", "ACE_MARIADB"]) settingIn(layers, name);
  return { kind: "recording", path: flags.recording };
}

export async function openTarget(choice: TargetChoice, signal?: AbortSignal): Promise<Target> {
  if (choice.kind === "recording") return openRecordingTarget(choice.path);
  return choice.kind === "build" ? openSandboxTarget({ ...choice, signal }) : openServerTarget({ ...choice, signal });
}

export function nameOf(choice: TargetChoice): string {
  if (choice.kind === "recording") return choice.path ?? "the bundled recording";
  return choice.kind === "build" ? choice.build : `${choice.host}:${choice.port}`;
}

/** The flags that would choose it again. They hold no password. */
export function flagsOf(choice: TargetChoice): Record<string, string | number | undefined> {
  if (choice.kind === "recording") return { recording: choice.path };
  if (choice.kind === "server") return { host: choice.host, port: choice.port, "timeout-scale": choice.timeoutScale };
  return { build: choice.build, dats: choice.dats, "world-sql": choice.worldSql, "timeout-scale": choice.timeoutScale };
}

/** Refuses at once what could never start, before any run folder is touched. */
export function checkChoice(choice: TargetChoice): void {
  if (choice.kind === "recording" && choice.path) SavedRun.open(choice.path);
  if (choice.kind === "build") checkSandbox(choice);
}

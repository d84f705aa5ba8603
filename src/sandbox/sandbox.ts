import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../errors.js";
import { checkFile, SizeLimit } from "../files.js";
import { checkBuild, copyBuild, SERVER_DLL, schemaScripts } from "./build.js";
import { DAT_NAMES, writeDatFiles } from "./dat-files.js";
import { Database, waitForStart } from "./database.js";
import { LOOPBACK, reservePorts } from "./ports.js";
import { type Child, Workspace } from "./processes.js";
import { findDotnet, findMariaDb, type ProgramSettings } from "./programs.js";
import { flatWorldSql } from "./world.js";

const START_LIMIT_MS = 180_000;
const Access = { Developer: 4, Admin: 5 } as const;
/** Without an Admin in the database, ACE would make the first bot one. Nobody can log in to this account. */
const PLACEHOLDER_ADMIN = `INSERT INTO ace_auth.account (accountName, passwordHash, passwordSalt, accessLevel)
  VALUES ('placeholder', '-', 'use bcrypt', ${Access.Admin});`;
const LOG_TO_CONSOLE = `<log4net>
  <appender name="console" type="log4net.Appender.ConsoleAppender">
    <layout type="log4net.Layout.PatternLayout"><conversionPattern value="%date %-5level [%logger] %message%newline"/></layout>
  </appender>
  <root><level value="INFO"/><appender-ref ref="console"/></root>
</log4net>`;

export interface SandboxOptions extends ProgramSettings {
  /** A folder that holds ACE.Server.dll, or a release zip. */
  build: string;
  dats?: string;
  worldSql?: string;
  port?: number;
  signal?: AbortSignal;
}

export interface Sandbox {
  host: string;
  port: number;
  installation: Installation;
  /** The id of ACE's process, which a restart changes. */
  readonly pid: number | undefined;
  logFile: string;
  query<Row>(database: "shard" | "world" | "auth", sql: string, values?: unknown[]): Promise<Row[]>;
  /** Ends ACE at once, with no chance to save. */
  kill(): Promise<void>;
  /** Starts ACE again on the same database and port, and resolves when the world is open. The log carries on. */
  restart(): Promise<void>;
  readLog(): string;
  /** The listener is called when ACE or the database ends, other than by `kill` or `stop`. */
  onEnded(listener: (reason: string) => void): void;
  stop(): Promise<void>;
}

/** What the server runs with, besides its code. */
export interface Installation {
  mods: string[];
  properties: Record<string, string>;
  worldVersion?: string;
  /** What the build's folder holds and the sandbox did without, such as "2 mods (A, B)". */
  leftOut: string[];
}

export class StartFailed extends UserError {
  constructor(
    message: string,
    readonly log: string,
  ) {
    super(message);
  }
}

export function checkOwnData({ dats, worldSql }: Pick<SandboxOptions, "dats" | "worldSql">): void {
  const missing = dats && Object.values(DAT_NAMES).find((name) => !existsSync(join(dats, name)));
  if (missing) throw new UserError(`${dats} is not a folder of DAT files: it holds no ${missing}.`);
  if (worldSql) checkFile(worldSql, SizeLimit.worldSql);
}

/** Returns the programs that the sandbox will run. */
export function checkSandbox(options: SandboxOptions) {
  checkBuild(options.build);
  checkOwnData(options);
  return { dotnet: findDotnet(options), mariadb: findMariaDb(options) };
}

function configuration(port: number, socket: string, dats: string, mods: string) {
  const database = (name: string) => ({ Host: socket, Port: 3306, Database: name, Username: "root", Password: "" });
  return {
    Server: {
      WorldName: "Sandbox",
      Network: { Host: LOOPBACK, Port: port, MaximumAllowedSessions: 4096, DefaultSessionTimeout: 60 },
      Accounts: {
        OverrideCharacterPermissions: true,
        DefaultAccessLevel: Access.Developer,
        AllowAutoAccountCreation: true,
        PasswordHashWorkFactor: 4,
      },
      DatFilesDirectory: dats,
      ModsDirectory: mods,
      LandblockPreloading: false,
      // One world thread, since several now and then zero a broadcast.
      Threading: { WorldThreadCountMultiplier: 0.01, DatabaseThreadCountMultiplier: 0.66 },
    },
    MySql: { Authentication: database("ace_auth"), Shard: database("ace_shard"), World: database("ace_world") },
    Offline: {
      AutoServerUpdateCheck: false,
      AutoUpdateWorldDatabase: false,
      AutoApplyDatabaseUpdates: false,
      AutoApplyWorldCustomizations: false,
    },
  };
}

const RUNTIME_SETTINGS = {
  DOTNET_RUNNING_IN_CONTAINER: "false",
  DOTNET_ROLL_FORWARD: "Major",
  DOTNET_EnableDiagnostics: "0",
  // The server lives for seconds: it collects late, and optimises only its hottest code, but at once. Numbers are hex.
  DOTNET_gcServer: "0",
  DOTNET_gcConcurrent: "0",
  DOTNET_GCgen0size: "4000000",
  DOTNET_TC_CallCountingDelayMs: "0",
  DOTNET_TC_CallCountThreshold: "400",
  DOTNET_TieredPGO: "0",
  // It shares the cores with MariaDB and the bots, so an idle worker must not spin.
  DOTNET_ThreadPool_UnfairSemaphoreSpinLimit: "0",
};

/** Starts a copy of an ACE build on loopback, with a database and a world of its own. */
export async function startSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { dotnet, mariadb } = checkSandbox(options);
  const { port, release } = await reservePorts(options.port);
  const workspace = new Workspace();
  const stop = () => workspace.dispose().finally(release);
  const logFile = workspace.path("server.log");
  const readLog = () => (existsSync(logFile) ? readFileSync(logFile, "utf8") : "");
  options.signal?.addEventListener("abort", stop);
  try {
    options.signal?.throwIfAborted();
    const dats = options.dats ? resolve(options.dats) : workspace.path("dats");
    const starting = [Database.start(workspace, mariadb), copyBuild(options.build, workspace.path("ace"))] as const;
    if (!options.dats) writeDatFiles(dats);
    await Promise.allSettled(starting);
    const [database, folder] = await Promise.all(starting);
    await Promise.all(schemaScripts(folder).map((script) => database.runFile(script)));
    await database.run(PLACEHOLDER_ADMIN + flatWorldSql());
    if (options.worldSql) await database.runFile(options.worldSql, "ace_world");

    const config = configuration(port, database.socket, dats, workspace.path("mods"));
    for (const [name, text] of Object.entries({
      "Config.js": JSON.stringify(config),
      "log4net.config": LOG_TO_CONSOLE,
    })) {
      rmSync(join(folder, name), { force: true });
      writeFileSync(join(folder, name), text);
    }
    const env = { ...process.env, ...RUNTIME_SETTINGS };
    const listeners: ((reason: string) => void)[] = [];
    const watch = (name: string, child: Child) =>
      child.ended.then((how) => {
        if (!child.wasKilled) for (const listener of listeners) listener(`${name} ended during the run (${how}).`);
      });
    const launch = async () => {
      const from = readLog().length;
      const child = workspace.start(dotnet, [SERVER_DLL], { cwd: folder, env, log: logFile });
      await waitForStart("ACE", child, () => /World is now open/i.test(readLog().slice(from)), START_LIMIT_MS);
      void watch("ACE", child);
      return child;
    };
    let server = await launch();
    void watch("The database", database.server);
    const query: Sandbox["query"] = (name, sql, values) => database.query(`ace_${name}`, sql, values);
    const [version] = await query<{ patch_Version: string }>("world", "SELECT patch_Version FROM version");
    return {
      host: LOOPBACK,
      port,
      installation: { mods: [], properties: {}, worldVersion: version?.patch_Version, leftOut: [] },
      get pid() {
        return server.pid;
      },
      logFile,
      query,
      kill: () => server.kill(),
      async restart() {
        await server.kill();
        server = await launch();
      },
      readLog,
      onEnded: (listener) => void listeners.push(listener),
      stop,
    };
  } catch (error) {
    const log = readLog();
    await stop();
    options.signal?.throwIfAborted();
    throw error instanceof UserError ? new StartFailed(error.message, log) : error;
  } finally {
    options.signal?.removeEventListener("abort", stop);
  }
}

import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, UserError } from "../errors.js";
import { checkBuild, openBuild, SERVER_DLL } from "./build.js";
import { crashIn, fatalErrorIn } from "./causes.js";
import { neededColumns } from "./code/needed-columns.js";
import { overrides, type Surroundings } from "./configuration.js";
import { fillDatabases, type OwnContents, standInsFor } from "./contents.js";
import { DAT_NAMES, writeLandFiles, writePortalFile } from "./dat/files.js";
import { Database } from "./database.js";
import { type Installation, InstalledBuild, type Keeping, MODS } from "./installation.js";
import type { LoggedError } from "./log.js";
import { LOOPBACK, Ports } from "./ports.js";
import { type Child, Workspace } from "./processes.js";
import { findDatabase, findDotnet, type ProgramSettings } from "./programs.js";
import { checkProperties } from "./properties.js";
import { askConsole, environmentFor, launchServer, ServerLog } from "./server.js";
import { scriptsIn } from "./sql/files.js";
import { isSetupFolder } from "./sql/schema.js";
import { checkNoneIsNeeded, described, lacksOf, SUPPLY_THE_SCHEMA } from "./sql/schema-check.js";

export type { Installation };

export interface SandboxOptions extends ProgramSettings, OwnContents, Keeping {
  /** A folder that holds ACE.Server.dll, or a release zip. */
  build: string;
  dats?: string;
  port?: number;
  signal?: AbortSignal;
}

const ENTRIES = { auth: "Authentication", shard: "Shard", world: "World" } as const;

/** `fatal` is the exception of its own that ended ACE, if one did. */
type EndListener = (reason: string, fatal?: LoggedError) => void;

export interface Sandbox {
  host: string;
  port: number;
  installation: Installation;
  /** The id of ACE's process, which a restart changes. */
  readonly pid: number | undefined;
  logFile: string;
  query<Row>(database: keyof typeof ENTRIES, sql: string, values?: unknown[]): Promise<Row[]>;
  /** Ends ACE at once, with no chance to save. */
  kill(): Promise<void>;
  /** Starts ACE again on the same database and port, and resolves when the world is open. The log carries on. */
  restart(): Promise<void>;
  readLog(): string;
  /** The listener is called when ACE or the database ends, other than by `kill` or `stop`. */
  onEnded(listener: EndListener): void;
  stop(): Promise<void>;
}

export class StartFailed extends UserError {
  constructor(
    message: string,
    readonly log: string,
  ) {
    super(message);
  }
}

export function checkOwnData({ dats, worldSql, sql = [] }: Pick<SandboxOptions, "dats" | "worldSql" | "sql">): void {
  const missing = dats && Object.values(DAT_NAMES).find((name) => !existsSync(join(dats, name)));
  if (missing) throw new UserError(`${dats} is not a folder of DAT files: it holds no ${missing}.`);
  for (const path of worldSql ? [...sql, worldSql] : sql) scriptsIn(path);
}

/** Returns the programs that the sandbox will run. */
export function checkSandbox(options: SandboxOptions) {
  checkBuild(options.build);
  checkOwnData(options);
  return { dotnet: findDotnet(options), database: findDatabase(options) };
}

type Programs = ReturnType<typeof checkSandbox>;

/** Makes all that ACE needs to start: a copy of the build, its settings, DAT files and filled databases. */
async function prepare(
  options: SandboxOptions,
  programs: Programs,
  workspace: Workspace,
  ports: Ports,
  log: ServerLog,
) {
  const port = await ports.udpPair(options.port);
  const folder = workspace.path("ace");
  const dats = options.dats ? resolve(options.dats) : workspace.path("dats");
  async function copy(): Promise<InstalledBuild> {
    const build = new InstalledBuild(await openBuild(options.build, workspace.path("release")), options);
    await build.copyTo(folder);
    if (!options.dats) writeLandFiles(dats);
    return build;
  }
  const starting = [Database.start(workspace, programs.database, await ports.tcp()), copy()] as const;
  await Promise.allSettled(starting);
  const [database, build] = await Promise.all(starting);

  const names = build.databaseNames;
  const around: Surroundings = {
    database: database.access,
    names,
    freePort: () => ports.tcp(),
    emptyFolder: () => mkdtempSync(workspace.path("folder-")),
  };
  const code = await build.configure(folder, around, overrides(around, { port, dats, mods: join(folder, MODS) }));
  const contents = await fillDatabases(database, names, build, options, (text) => log.note(text));
  if (!options.dats) writePortalFile(dats, await standInsFor(database, names));
  return { port, folder, database, names, contents, build, code };
}

/** Starts a copy of an ACE build on loopback, with a database and a world of its own. */
export async function startSandbox(options: SandboxOptions): Promise<Sandbox> {
  const programs = checkSandbox(options);
  const [ports, workspace] = [new Ports(), new Workspace()];
  const log = new ServerLog(workspace.path("server.log"));
  const stop = () => workspace.dispose().finally(() => ports.release());
  const listeners: EndListener[] = [];
  function watched(name: string, child: Child): Child {
    void child.ended.then((how) => {
      if (child.wasKilled) return;
      const output = child.readLog();
      const reason = [`${name} ended during the run (${how}).`, crashIn(output)].filter(Boolean).join(" ");
      for (const listener of listeners) listener(reason, fatalErrorIn(output));
    });
    return child;
  }

  options.signal?.addEventListener("abort", stop);
  try {
    options.signal?.throwIfAborted();
    const { port, folder, database, names, contents, build, code } = await prepare(
      options,
      programs,
      workspace,
      ports,
      log,
    );
    watched("The database", database.server);
    const env = environmentFor(`${LOOPBACK}:${port}`);
    const launch = { dotnet: programs.dotnet, folder, env, log, leftOut: options.asInstalled ? [] : contents.leftOut };
    const launching = launchServer(workspace, launch);
    // While ACE starts.
    const needed = neededColumns(code);
    // ACE adds some tables and columns itself as it starts.
    async function checkTables(hasFailed: boolean): Promise<void> {
      const lacks = lacksOf(needed, await database.tablesIn(Object.values(names)));
      checkNoneIsNeeded(lacks, hasFailed, options.sql?.some((path) => !isSetupFolder(path)) ?? false);
      if (lacks.length > 0) log.note(`The build's code names what the databases lack:\n${described(lacks)}`);
    }
    const first = await launching.catch(async (error: unknown) => {
      if (messageOf(error).includes(SUPPLY_THE_SCHEMA)) await checkTables(true);
      throw error;
    });
    let server = watched("ACE", first);
    await checkTables(false);
    const { properties = {} } = options;
    if (Object.keys(properties).length > 0)
      checkProperties(properties, await askConsole(server, log, "showprops"), readFileSync(join(folder, SERVER_DLL)));
    const { mods, leftOut } = build.modsIn(log.read());
    return {
      host: LOOPBACK,
      port,
      installation: { ...contents, mods, leftOut: [...contents.leftOut, ...leftOut] },
      get pid() {
        return server.pid;
      },
      logFile: log.file,
      query: (name, sql, values) => database.query(names[ENTRIES[name]], sql, values),
      kill: () => server.kill(),
      async restart() {
        await server.kill();
        server = watched("ACE", await launchServer(workspace, launch));
      },
      readLog: () => log.read(),
      onEnded: (listener) => void listeners.push(listener),
      stop,
    };
  } catch (error) {
    const text = log.read();
    await stop();
    options.signal?.throwIfAborted();
    // The system's errors and the database's carry a code, and their messages name the cause.
    const isExplained = error instanceof UserError || (error instanceof Error && "code" in error);
    throw isExplained ? new StartFailed(messageOf(error), text) : error;
  } finally {
    options.signal?.removeEventListener("abort", stop);
  }
}

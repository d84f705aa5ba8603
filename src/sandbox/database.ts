import { existsSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { createConnection } from "mysql2/promise";
import { UserError } from "../errors.js";
import type { Child, Workspace } from "./processes.js";
import type { MariaDbPrograms } from "./programs.js";

const START_LIMIT_MS = 60_000;
const POLL_MS = 20;

/** The data is thrown away, so nothing needs to survive a crash. */
const DISPOSABLE = [
  "--innodb-flush-log-at-trx-commit=0",
  "--innodb-doublewrite=0",
  "--innodb-file-per-table=0",
  "--innodb-flush-method=nosync",
  "--innodb-log-file-size=32M",
  "--innodb-stats-persistent=0",
  "--skip-sync-frm",
  "--debug-no-sync",
];

export async function waitForStart(name: string, child: Child, isReady: () => boolean, limitMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  while (!isReady()) {
    const problem = !child.isRunning
      ? "ended while starting"
      : performance.now() > deadline && `did not start in ${limitMs / 1000} s`;
    if (problem) throw new UserError(`${name} ${problem}. The end of its log:\n${child.logTail()}`);
    await pause(POLL_MS);
  }
}

/** A MariaDB of our own, reachable only through a socket in the workspace. ACE's schema scripts drop databases. */
export class Database {
  private scripts = 0;

  private constructor(
    readonly socket: string,
    readonly server: Child,
    private readonly workspace: Workspace,
    private readonly client: string,
  ) {}

  static async start(workspace: Workspace, programs: MariaDbPrograms): Promise<Database> {
    const [socket, log] = [workspace.path("db.sock"), workspace.path("db.log")];
    const common = [
      "--no-defaults",
      `--datadir=${workspace.path("db")}`,
      `--tmpdir=${workspace.folder}`,
      ...DISPOSABLE,
    ];
    if (userInfo().uid === 0) common.push("--user=root");
    const install = ["--auth-root-authentication-method=normal", "--skip-test-db", "--skip-name-resolve"];
    const installer = workspace.start(programs.installer, [...common, ...install], { log });
    if ((await installer.ended) !== 0)
      throw new UserError(`MariaDB could not make its data folder:\n${installer.logTail()}`);
    const serve = ["--skip-networking", `--socket=${socket}`, "--max-connections=500", "--max-allowed-packet=1G"];
    const server = workspace.start(programs.server, [...common, ...serve], { log });
    await waitForStart("MariaDB", server, () => existsSync(socket), START_LIMIT_MS);
    return new Database(socket, server, workspace, programs.client);
  }

  async runFile(path: string, database?: string): Promise<void> {
    const args = [
      "--no-defaults",
      "--binary-mode",
      "--default-character-set=utf8mb4",
      "--max-allowed-packet=1G",
      `--socket=${this.socket}`,
      "--user=root",
    ];
    const log = this.workspace.path(`script-${this.scripts++}.log`);
    const client = this.workspace.start(this.client, database ? [...args, database] : args, { log, input: path });
    if ((await client.ended) === 0) return;
    throw new UserError(`MariaDB refused ${path}: ${client.readLog().match(/^ERROR.*/m)?.[0] ?? client.logTail()}`);
  }

  async query<Row>(database: string, sql: string, values?: unknown[]): Promise<Row[]> {
    const connection = await createConnection({ socketPath: this.socket, user: "root", database });
    const [rows] = await connection.query(sql, values).finally(() => connection.destroy());
    return rows as Row[];
  }

  async run(sql: string): Promise<void> {
    const path = this.workspace.path(`script-${this.scripts++}.sql`);
    writeFileSync(path, sql);
    await this.runFile(path);
  }
}

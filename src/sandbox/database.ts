import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { type ConnectionOptions, createPool, type Pool } from "mysql2/promise";
import { UserError } from "../errors.js";
import { writeFile } from "../files.js";
import { LOOPBACK } from "./ports.js";
import type { Child, Workspace } from "./processes.js";
import type { DatabaseProgram } from "./programs.js";

const START_LIMIT_MS = 120_000;
const USER = "sandbox";

/** The data is thrown away, so nothing needs to survive a crash. A server passes over a "loose" option that it lacks. */
const DISPOSABLE = [
  "--innodb-flush-log-at-trx-commit=0",
  "--innodb-doublewrite=0",
  "--innodb-file-per-table=0",
  "--innodb-stats-persistent=0",
  "--innodb-use-native-aio=0",
  "--performance-schema=0",
  "--skip-log-bin",
  "--loose-innodb-log-file-size=32M",
  "--loose-skip-sync-frm",
  "--loose-debug-no-sync",
  // Windows has no such method.
  ...(process.platform === "win32" ? [] : ["--innodb-flush-method=nosync"]),
];

/** MariaDB's own tables need no InnoDB, which on a busy machine takes a second to shut down. */
const BOOTSTRAPPING = ["--bootstrap", "--skip-innodb", "--default-storage-engine=Aria"];

const SERVING = [
  `--bind-address=${LOOPBACK}`,
  // The default socket is that of the user's own server.
  "--socket=",
  "--skip-name-resolve",
  "--loose-skip-ssl",
  "--loose-mysqlx=0",
  // A script may write files only within the data folder.
  "--secure-file-priv=.",
  // A live shard's dump may hold nightly jobs.
  "--event-scheduler=OFF",
  "--max-connections=500",
  "--max-allowed-packet=1G",
];

function failure(child: Child, problem: string): UserError {
  const lines = child.readLog().trim().split(/\r?\n/);
  const cause = lines.find((line) => /\bERROR\b/i.test(line)) ?? lines.at(-1);
  return new UserError(`The database ${problem}: ${cause}\nThe sandbox needs MariaDB 10.5 or MySQL 8, or later.`);
}

export interface Column {
  name: string;
  isGenerated: boolean;
  isBinary: boolean;
}

export interface Table {
  database: string;
  name: string;
  columns: Column[];
}

/** A MariaDB or MySQL of our own, on loopback and behind a random password. ACE's schema scripts drop databases. */
export class Database {
  private readonly pools = new Map<string | undefined, Pool>();

  private constructor(
    readonly server: Child,
    readonly access: Required<
      Pick<ConnectionOptions, "host" | "port" | "user" | "password" | "allowPublicKeyRetrieval">
    >,
  ) {}

  static async start(workspace: Workspace, { server, systemTables }: DatabaseProgram, port: number): Promise<Database> {
    const [data, log, accounts] = [workspace.path("db"), workspace.path("db.log"), workspace.path("accounts.sql")];
    // The option for temporary files is a list, which a path with a semicolon would spoil.
    const common = ["--no-defaults", `--datadir=${data}`, "--tmpdir=..", ...DISPOSABLE];
    if (process.getuid?.() === 0) common.push("--user=root");
    if (process.platform === "win32") common.push("--console");
    // Or MySQL on Windows serves from a second process, which would outlive the one that we end.
    if (process.platform === "win32" && !systemTables) common.push("--no-monitor");

    mkdirSync(data);
    const installer = workspace.start(server, [...common, ...(systemTables ? BOOTSTRAPPING : ["--initialize"])], {
      log,
    });
    installer.input?.end(systemTables ? `CREATE DATABASE mysql;\nUSE mysql;\n${readFileSync(systemTables)}` : "");
    await installer.until(() => !installer.isRunning, START_LIMIT_MS);
    if (installer.isRunning || (await installer.ended) !== 0) throw failure(installer, "could not make its folder");

    const password = randomBytes(16).toString("hex");
    const account = `'${USER}'@'${LOOPBACK}'`;
    writeFile(accounts, `CREATE USER ${account} IDENTIFIED BY '${password}';\nGRANT ALL ON *.* TO ${account};\n`);
    const from = installer.readLog().length;
    const child = workspace.start(server, [...common, ...SERVING, `--port=${port}`, `--init-file=${accounts}`], {
      log,
    });
    const problem = await child.until(() => child.readLog().includes("ready for connections", from), START_LIMIT_MS);
    if (problem) throw failure(child, problem);
    // MySQL sends its key for the password unasked only over TLS, which our own server on loopback does without.
    return new Database(child, { host: LOOPBACK, port, user: USER, password, allowPublicKeyRetrieval: true });
  }

  async query<Row>(database: string | undefined, sql: string, values?: unknown[]): Promise<Row[]> {
    const pool = this.pools.get(database) ?? createPool({ ...this.access, database, connectionLimit: 4, trace: false });
    this.pools.set(database, pool);
    const [rows] = await pool.query(sql, values);
    return rows as Row[];
  }

  async tablesIn(databases: string[], only?: string): Promise<Table[]> {
    const rows = await this.query<Record<"db" | "tab" | "name" | "type" | "extra", string>>(
      undefined,
      `SELECT table_schema db, table_name tab, column_name name, column_type type, extra extra FROM information_schema.columns
      WHERE table_schema IN (?) ${only ? "AND table_name = ?" : ""} ORDER BY ordinal_position`,
      [databases, only],
    );
    const tables = new Map<string, Table>();
    for (const { db, tab, name, type, extra } of rows) {
      const table = tables.get(`${db}.${tab}`) ?? { database: db, name: tab, columns: [] };
      const isBinary = /^(\w*blob|\w*binary|bit\((?!1\))|geometry|point)/i.test(type);
      table.columns.push({ name, isGenerated: /\b(VIRTUAL|STORED|PERSISTENT)\b/i.test(extra), isBinary });
      tables.set(`${db}.${tab}`, table);
    }
    return [...tables.values()];
  }

  /** The names of the foreign keys of a database's other tables. */
  async foreignKeysBeside(database: string, table: string): Promise<string[]> {
    const sql =
      "SELECT constraint_name name FROM information_schema.referential_constraints WHERE constraint_schema = ? AND table_name <> ?";
    return (await this.query<{ name: string }>(undefined, sql, [database, table])).map(({ name }) => name);
  }

  async columnsOf(database: string, table: string): Promise<Column[]> {
    return (await this.tablesIn([database], table))[0]?.columns ?? [];
  }
}

import mysql, { type Connection, createConnection, escapeId } from "mysql2";
import { messageOf, UserError } from "../errors.js";
import { MEGABYTE } from "../files.js";
import type { Database } from "./database.js";
import type { Script } from "./sql-files.js";
import { type DatabaseNames, databaseUsedBy, routesFor, type Table, UNNAMED } from "./sql-routes.js";
import { type Statement, statementsIn } from "./sql-statements.js";

export class SqlRefused extends UserError {}

const ROWS = /^(INSERT|REPLACE)\b/i;
/** The sandbox makes its databases itself, and has no use for a live server's accounts and replication. */
const NOT_FOR_THE_SANDBOX =
  /^(\/\*!\d+\s*)?((CREATE|DROP|ALTER)\s+(DATABASE|SCHEMA|USER)|GRANT|CHANGE\s+(MASTER|REPLICATION)|SET\s+(@@GLOBAL\.|GLOBAL\s))/i;
/** To a server older than its version this is an empty statement, which is allowed only on its own. */
const FOR_NEWER_SERVERS = /^\/\*(M!|![^34])/;
const DEFINER = /\bDEFINER\s*=\s*(`[^`]*`|'[^']*'|\w+)@(`[^`]*`|'[^']*'|[\w.%]+)/gi;
const COLLATION = /(\bCOLLATE[\s=]+['`]?|\bcollation_\w+\s*=\s*'?)(utf8(?:mb[34])?)_(\w+)/gi;
const QUALIFIER = /(?<=^|[\s(,=])(?:`([^`]+)`|(\w+))\.(?=[`a-z])/gi;
/** Rows are data, so only the name of their table is looked at. */
const HEAD_OF_ROWS = /^[^('"]*/;

/** Makes a statement from another server fit this one. */
export function adapted(text: string, routes: Map<string, string>, collations: Set<string>): string {
  const renamed = (sql: string) =>
    sql.replace(QUALIFIER, (whole, quoted?: string, bare?: string) => {
      const route = routes.get(quoted ?? String(bare));
      return route ? `${escapeId(route, true)}.` : whole;
    });
  if (ROWS.test(text) && !/\bSELECT\b/i.test(text.slice(0, 1000))) return text.replace(HEAD_OF_ROWS, renamed);
  return renamed(text)
    .replace(DEFINER, "")
    .replace(/,NO_AUTO_CREATE_USER|NO_AUTO_CREATE_USER,?/g, "")
    .replace(COLLATION, (whole, before: string, charset: string, kind: string) => {
      if (collations.has(`${charset}_${kind}`.toLowerCase()) || /^(general_ci|unicode_ci|bin)$/.test(kind))
        return whole;
      return `${before}${charset}_${/(bin|cs)$/.test(kind) ? "bin" : "general_ci"}`;
    });
}

/** Sends many statements in one round trip, and still knows which one failed. */
async function send(connection: Connection, script: Script, batch: Statement[]): Promise<void> {
  // The text is already bytes. The library follows each SET NAMES, and once it has, it must not encode them again.
  await new Promise((caughtUp) => connection.ping(caughtUp));
  connection.config.charsetNumber = mysql.Charsets.BINARY;
  return new Promise((resolve, reject) => {
    let answered = 0;
    const refused = (error: unknown) => {
      const cause = Buffer.from(messageOf(error), "latin1").toString().replace(/\s+/g, " ");
      reject(
        new SqlRefused(
          `The database refused ${script.name}, line ${(batch[answered] ?? batch.at(-1))?.line}: ${cause}`,
        ),
      );
    };
    connection.once("error", refused);
    connection
      .query(batch.map(({ text }) => text).join("\n;"))
      .on("fields", () => answered++)
      .on("error", refused)
      .on("end", () => {
        connection.off("error", refused);
        resolve();
      });
  });
}

/** Runs scripts and dumps in the sandbox's databases. */
export class SqlLoader {
  private constructor(
    private readonly database: Database,
    readonly names: DatabaseNames,
    private readonly collations: Set<string>,
  ) {}

  static async open(database: Database, names: DatabaseNames): Promise<SqlLoader> {
    for (const name of Object.values(names)) await database.query(undefined, creation(name));
    const collations = await database.query<{ Collation: string }>(undefined, "SHOW COLLATION LIKE 'utf8%'");
    return new SqlLoader(database, names, new Set(collations.map(({ Collation }) => Collation)));
  }

  tables(): Promise<Table[]> {
    const sql =
      "SELECT table_schema `database`, table_name name FROM information_schema.tables WHERE table_schema IN (?)";
    return this.database.query(undefined, sql, [Object.values(this.names)]);
  }

  /** Stops at the first statement that the database refuses. */
  async load(script: Script, into?: string): Promise<void> {
    const routes = await routesFor(script, { names: this.names, existing: () => this.tables(), into });
    const scripted = { flags: ["-LOCAL_FILES"], multipleStatements: true, database: routes.get(UNNAMED) };
    const connection = createConnection({ ...this.database.access, ...scripted });
    connection.on("error", () => {});
    let batch: Statement[] = [{ text: "SET NAMES utf8mb4", line: 1 }];
    let size = 0;
    const flush = async () => {
      if (batch.length > 0) await send(connection, script, batch);
      [batch, size] = [[], 0];
    };
    try {
      await flush();
      let route = routes.get(UNNAMED);
      for await (const { text, line } of statementsIn(script.read())) {
        const used = databaseUsedBy(text);
        if (used) route = routes.get(used);
        if (!route || NOT_FOR_THE_SANDBOX.test(text)) continue;
        const isAlone = FOR_NEWER_SERVERS.test(text);
        if (isAlone) await flush();
        const texts = used
          ? [creation(route), `USE ${escapeId(route, true)}`]
          : [adapted(text, routes, this.collations)];
        batch.push(...texts.map((each) => ({ text: each, line })));
        size += text.length;
        if (isAlone || size > MEGABYTE) await flush();
      }
      await flush();
    } finally {
      connection.destroy();
    }
  }
}

const creation = (name: string) => `CREATE DATABASE IF NOT EXISTS ${escapeId(name, true)} CHARACTER SET utf8mb4`;

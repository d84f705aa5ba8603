import { escapeId } from "mysql2";
import type { Column, Database, Table } from "../database.js";
import { adapted, asText, roomForRoutine, withoutGeneratedValues, withoutKeyNames } from "./dialect.js";
import { type Script, scriptsIn } from "./files.js";
import { type DatabaseNames, databasesIn, type Routes, routesOfDump, routesOfFile } from "./routes.js";
import { SqlSession } from "./session.js";
import { statementsIn } from "./statements.js";
import { DEFINITION, databaseUsedBy, ROWS, type Survey, surveyOf, tableIn, UNNAMED } from "./survey.js";

/** The sandbox makes its databases itself, and has no use for a live server's accounts and replication. */
const NOT_FOR_THE_SANDBOX =
  /^(\/\*M?!\d+\s*)?((CREATE(\s+OR\s+REPLACE)?|DROP|ALTER)\s+(DATABASE|SCHEMA|USER|ROLE|SERVER)|GRANT|INSTALL|FLUSH|(CHANGE|START|STOP)\s+(ALL\s+)?(MASTER|SLAVE|REPLICA)|SET\s+(@@GLOBAL\.|GLOBAL\s|(DEFAULT\s+)?ROLE\b))/i;
const CHARSET = /^(?:\/\*!\d+\s*)?SET\s+NAMES\s+'?(\w+)/i;
const BEYOND_ASCII = /[\x80-\xff]/;
/** Holds the rows of a table while a dump defines it anew. */
const SHELF = "ace_trade_shelf";

const creation = (name: string) => `CREATE DATABASE IF NOT EXISTS ${escapeId(name, true)} CHARACTER SET utf8mb4`;
const entering = (name: string) => [creation(name), `USE ${escapeId(name, true)}`];
const pathOf = (database: string, table: string) => `${escapeId(database, true)}.${escapeId(table, true)}`;

type Replaced = Table & { getsRows?: boolean };

/** Runs scripts and dumps in the sandbox's databases. */
export class SqlLoader {
  /** The tables that the user's SQL has defined so far. */
  private readonly defined = new Set<string>();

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
    return this.database.tablesIn(Object.values(this.names));
  }

  /** Runs a script as ACE does. It stops at the first statement that the database refuses, unless told to `tolerate` it. */
  async load(script: Script, into?: string, tolerate?: (failure: string) => void): Promise<void> {
    const [survey, routing] = [await surveyOf(script), { names: this.names, existing: () => this.tables(), into }];
    const routes = await routesOfFile(script.name, survey, await routesOfDump(script.name, [survey], routing), routing);
    await this.run(script, routes, [], false, tolerate);
  }

  /**
   * Loads the user's own SQL, whose tables and rows take the place of those that are there.
   * Gives the tables that it replaced, as they were, and where each database that it names has gone.
   */
  async loadOwn(path: string, chosen: string[] = [], into?: string) {
    const files: [Script, Survey][] = [];
    for (const script of scriptsIn(path)) files.push([script, await surveyOf(script)]);
    const surveys = files.map(([, survey]) => survey);
    const routing = { names: this.names, existing: () => this.tables(), into, chosen };
    const ofDump = await routesOfDump(path, surveys, routing);
    const replaced: Table[] = [];
    for (const [script, survey] of files) {
      const routes = await routesOfFile(script.name, survey, ofDump, routing);
      const tables = await this.replacedBy(survey, routes);
      // A dump lists its tables in any order. A patch counts on a deletion to take the rows that depend on it along.
      await this.run(script, routes, tables, tables.length > 0 || !survey.deletes);
      replaced.push(...tables);
    }
    return { replaced, sources: new Map([...databasesIn(surveys).keys()].map((name) => [name, ofDump.get(name)])) };
  }

  private async run(
    script: Script,
    routes: Routes,
    replaced: Replaced[],
    isDump: boolean,
    tolerate?: (failure: string) => void,
  ): Promise<void> {
    const first = routes.get(UNNAMED);
    const session = new SqlSession(this.database, script.name, tolerate);
    try {
      await session.run("SET NAMES utf8mb4");
      await session.flush();
      if (isDump) await session.run("SET foreign_key_checks = 0");
      if (replaced.length > 0) await session.run(`SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO'`);
      if (first) for (const text of entering(first)) await session.run(text);
      // A dump without data would empty the tables that the build's scripts fill, such as the access levels.
      const emptied = replaced.filter(({ getsRows }) => !getsRows);
      for (const [index, table] of emptied.entries()) await shelve(session, table, index);
      await this.runAll(script, session, routes, replaced, isDump);
      await session.flush();
      for (const [index, table] of emptied.entries()) await this.unshelve(session, table, index);
      await session.flush();
    } finally {
      session.close();
    }
  }

  private async replacedBy({ parts }: Survey, routes: Routes): Promise<Replaced[]> {
    const definitions = [...parts].flatMap(([name, part]) => {
      const route = routes.get(name);
      return [...part].flatMap(([table, use]) =>
        route && use.columns ? [{ path: pathOf(route, table), ...use }] : [],
      );
    });
    const existing = definitions.length > 0 ? await this.tables() : [];
    const replaced = existing.flatMap((table) => {
      const use = definitions.find(({ path }) => path === pathOf(table.database, table.name));
      return use && !(use.isDefinedOnlyIfNew && this.defined.has(use.path))
        ? [{ ...table, getsRows: use.hasRows }]
        : [];
    });
    for (const { path } of definitions) this.defined.add(path);
    return replaced;
  }

  private async runAll(
    script: Script,
    session: SqlSession,
    routes: Routes,
    replaced: Table[],
    isDump: boolean,
  ): Promise<void> {
    const inTheWay = new Set(replaced.map(({ database, name }) => pathOf(database, name)));
    const known = new Map<string, Column[]>();
    const columnsOf = async (database: string, table: string) => {
      const path = pathOf(database, table);
      if (!known.has(path))
        await session.flush().then(async () => known.set(path, await this.database.columnsOf(database, table)));
      return known.get(path) ?? [];
    };
    let [route, isUtf8] = [routes.get(UNNAMED), true];
    for await (const statement of statementsIn(script.read())) {
      const run = (text: string) => session.run(text, statement.line);
      const used = databaseUsedBy(statement.text);
      if (used) route = routes.get(used);
      const { table, database } = tableIn(statement.text);
      const holder = database === undefined ? route : routes.get(database);
      isUtf8 = CHARSET.exec(statement.text)?.[1]?.toLowerCase().startsWith("utf8") ?? isUtf8;
      if (!holder || NOT_FOR_THE_SANDBOX.test(statement.text)) continue;
      if (used) {
        for (const text of entering(holder)) await run(text);
        continue;
      }
      let text = adapted(statement.text, routes, this.collations);
      const mayBeMisread = isUtf8 && BEYOND_ASCII.test(text);
      const columns = table && ROWS.test(text) && (isDump || mayBeMisread) ? await columnsOf(holder, table) : [];
      if (mayBeMisread && !columns.some(({ isBinary }) => isBinary) && !/\b_binary\s*'/i.test(text))
        text = asText(text);
      if (/^(CREATE|ALTER)\b/i.test(text)) known.clear();
      if (table && DEFINITION.test(text) && inTheWay.delete(pathOf(holder, table)))
        await run(`DROP TABLE IF EXISTS ${pathOf(holder, table)}`);
      if (isDump) {
        if (table && DEFINITION.test(text))
          text = withoutKeyNames(text, await this.database.foreignKeysBeside(holder, table));
        for (const room of roomForRoutine(text)) await run(room);
        if (!/\bON\s+DUPLICATE\s+KEY\b/i.test(text)) text = text.replace(/^INSERT(?=\s+INTO)/i, "REPLACE");
        text = withoutGeneratedValues(text, columns);
      }
      await run(text);
    }
  }

  private async unshelve(session: SqlSession, old: Table, index: number): Promise<void> {
    const now = await this.database.columnsOf(old.database, old.name);
    const names = now.filter(({ isGenerated }) => !isGenerated).map(({ name }) => name);
    const shared = escapeId(
      names.filter((name) => old.columns.some((each) => each.name === name)),
      true,
    );
    const [table, shelf] = [pathOf(old.database, old.name), `${SHELF}.t${index}`];
    await session.run("SET foreign_key_checks = 0, sql_mode = 'NO_AUTO_VALUE_ON_ZERO'");
    if (shared) await session.run(`INSERT IGNORE INTO ${table} (${shared}) SELECT ${shared} FROM ${shelf}`);
    await session.run(`DROP TABLE ${shelf}`);
  }
}

async function shelve(session: SqlSession, { database, name }: Table, index: number): Promise<void> {
  await session.run(creation(SHELF));
  await session.run(`CREATE TABLE ${SHELF}.t${index} AS SELECT * FROM ${pathOf(database, name)}`);
}

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import AdmZip from "adm-zip";
import fc from "fast-check";
import { createConnection } from "mysql2/promise";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import which from "which";
import { Database } from "../src/sandbox/database.js";
import { Ports } from "../src/sandbox/ports.js";
import { Workspace } from "../src/sandbox/processes.js";
import { findDatabase } from "../src/sandbox/programs.js";
import { setProperties } from "../src/sandbox/properties.js";
import { scriptOf, scriptsIn } from "../src/sandbox/sql/files.js";
import { SqlLoader } from "../src/sandbox/sql/loader.js";
import { STOCK_NAMES } from "../src/sandbox/sql/routes.js";
import { updateAgain } from "../src/sandbox/sql/schema.js";
import { checkNoneIsNeeded, lacksOf } from "../src/sandbox/sql/schema-check.js";
import { statementsIn } from "../src/sandbox/sql/statements.js";
import { folderWith } from "./support.js";

test("a script gives the same statements wherever it is cut", async () => {
  const script = [
    "/*M!999999\\- enable the sandbox mode */",
    "-- it's a comment; really",
    "INSERT INTO `a;b` VALUES ('x;\\'', \"y;\", 1--1) /* it's; */;",
    "DELIMITER ;;",
    "CREATE PROCEDURE p() BEGIN SELECT 1; END ;;",
    "delimiter ;",
    "/*!40101 SET a = 1 */; # the end;",
    "SELECT 2",
  ].join("\r\n");
  const cuts = fc.uniqueArray(fc.nat(script.length)).map((all) => [0, ...all.sort((a, b) => a - b)]);
  const property = fc.asyncProperty(cuts, async (at) => {
    const found = [];
    for await (const { text, line } of statementsIn(at.map((start, index) => script.slice(start, at[index + 1]))))
      found.push([line, text.trim()]);
    expect(found).toEqual([
      [3, "INSERT INTO `a;b` VALUES ('x;\\'', \"y;\", 1--1) /* it's; */"],
      [5, "CREATE PROCEDURE p() BEGIN SELECT 1; END"],
      [7, "/*!40101 SET a = 1 */"],
      [8, "SELECT 2"],
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("all that the code needs and the schema lacks is named at once, if a trade needs any of it", () => {
  const tables = [{ name: "biota", columns: [{ name: "ID" }] }];
  const lacking = (needed) => lacksOf(new Map(Object.entries(needed)), tables);
  expect(() => checkNoneIsNeeded(lacking({ biota: ["id", "realm", "age"], bank: ["id"] }), false, false)).toThrow(
    /in biota: realm, age\n {2}the table bank\n.*--sql/,
  );
  checkNoneIsNeeded(lacking({ biota: ["id"], bank: ["id"] }), false, false);
  expect(() => checkNoneIsNeeded(lacking({ bank: ["id"] }), true, false)).toThrow(/the table bank/);
});

function zipped(files) {
  const zip = new AdmZip();
  for (const [name, text] of Object.entries(files)) zip.addFile(name, Buffer.from(text));
  return zip.toBuffer();
}

const mariadb = process.env.ACE_MARIADB;
const hasDatabase = [mariadb ?? "mariadbd", "mysqld", "/usr/sbin/mysqld"].some((name) =>
  which.sync(name, { nothrow: true }),
);

describe.runIf(hasDatabase)("the sandbox's database", () => {
  let [workspace, ports, database, loader] = [];
  beforeAll(async () => {
    [workspace, ports] = [new Workspace(), new Ports()];
    database = await Database.start(workspace, findDatabase({ mariadb }), await ports.tcp());
    loader = await SqlLoader.open(database, { ...STOCK_NAMES, World: "our_world" });
    await loader.load(scriptOf("schema", "USE ace_world; CREATE TABLE version (patch text)"));
  });
  afterAll(() => workspace.dispose().finally(() => ports.release()));

  const load = (name, content, chosen) => loader.loadOwn(join(folderWith({ [name]: content }), name), chosen);
  const dump = (tail = "") =>
    `DROP TABLE IF EXISTS \`version\`;\nCREATE TABLE \`version\` (patch text) ${tail};\nINSERT INTO version VALUES ('é; ace_world.x');\n`;

  test("lets nobody in without the password", async () => {
    for (const user of ["sandbox", "root", ""])
      await expect(createConnection({ ...database.access, user, password: "" })).rejects.toThrow(/denied/);
  });

  test.each([
    ["plain", "a.sql", dump()],
    ["under another name", "a.sql", `DROP DATABASE IF EXISTS x; CREATE DATABASE x; USE \`x\`;\n${dump()}`],
    ["with the name before each table", "a.sql", dump().replace(/ `?version`?/g, " `live`.`version`")],
    [
      "from MySQL 8",
      "a.sql",
      `SET @@GLOBAL.GTID_PURGED='1';/*!80099 SET @a=1 */;${dump("COLLATE=utf8mb4_0900_ai_ci")}`,
    ],
    ["from MariaDB 11", "a.sql", `/*M!999999\\- sandbox */\n${dump("COLLATE=utf8mb4_uca1400_ai_ci")}`],
    ["of a whole server", "a.sql", `USE mysql; DROP TABLE db; USE blog; CREATE TABLE post (a int); USE w; ${dump()}`],
    ["with a BOM and CRLF", "a.sql", `\ufeff${dump().replaceAll("\n", "\r\n")}`],
    ["in UTF-16", "a.sql", Buffer.from(`\ufeff${dump()}`, "utf16le")],
    ["gzipped", "a.sql.gz", gzipSync(dump())],
    ["zipped", "a.ZIP", zipped({ "dump/a.sql": dump(), "__MACOSX/dump/._a.sql": "\0", "read me.txt": "hello" })],
  ])("loads a dump %s where ACE looks", async (_, name, content) => {
    await database.query("our_world", "DELETE FROM version");
    await load(name, content);
    expect(await database.query("our_world", "SELECT patch FROM version")).toEqual([{ patch: "é; ace_world.x" }]);
  });

  test("keeps binary values, and routines whose owner is unknown", async () => {
    const script = `SET NAMES utf8mb4; /*!80099 SET @a=1 */; CREATE TABLE biota (b blob); INSERT INTO biota VALUES (_binary '\xff\x80');
      DELIMITER //\nCREATE DEFINER=\`live\`@\`%\` PROCEDURE p() BEGIN SELECT HEX(b) hex FROM biota; END //`;
    await load("a.sql", Buffer.from(script, "latin1"));
    expect((await database.query("ace_shard", "CALL p()"))[0]).toEqual([{ hex: "FF80" }]);
  });

  test.each([
    ["a.sql", `${dump()}SELECT 1;\n\nINSERT INTO nowhere VALUES (1);\nSELECT 2;`, /a\.sql, line 6: .*nowhere/],
    ["a.sql", `${dump()}INSERT INTO version VALUES ('cut sh`, /a\.sql, line 4: .*syntax/],
    ["a.sql", "CREATE TABLE mystery (a int);", /which of ACE's databases.*\n.*USE ace_shard/],
    ["a.sql", "-- The dump failed.\n", /a\.sql holds no SQL/],
    ["a.sql.gz", gzipSync(dump()).subarray(0, 40), /a\.sql\.gz cannot be read/],
    ["a.zip", zipped({ "a.txt": "" }), /holds no \.sql file/],
    ["a.sql.7z", "7z", /Unpack it/],
  ])("names the fault in %s (%#)", async (name, content, cause) => {
    await expect(load(name, content)).rejects.toThrow(cause);
  });

  describe("over a build's schema", () => {
    const ACCOUNT = `CREATE TABLE account (id int PRIMARY KEY, name varchar(20), level int, ip varbinary(16),
      twice int GENERATED ALWAYS AS (id * 2) VIRTUAL, FOREIGN KEY (level) REFERENCES levels (level))`;
    const LEVELS = "CREATE TABLE levels (level int PRIMARY KEY, title text)";
    const rows = (sql) => database.query("ace_auth", sql).then((all) => all.map(Object.values));
    const rebuild = `DROP TABLE IF EXISTS account, levels; ${LEVELS}; ${ACCOUNT}; INSERT INTO levels VALUES (0, 'player')`;
    beforeEach(async () => {
      loader = await SqlLoader.open(database, loader.names);
      await loader.load(scriptOf("base", rebuild), "ace_auth");
    });
    const named = (name) => `INSERT INTO account (id, name) VALUES (1, '${name}');`;
    const WEBSITE = "USE website; DROP TABLE IF EXISTS account; CREATE TABLE account (uid int, nickname text);";

    test("two databases of one kind are named, and the user chooses", async () => {
      const server = `USE ace_auth; ${named("live")} USE ace_auth_test; ${named("test")} ${WEBSITE}`;
      const heading = (name) => `-- Host: localhost    Database: ${name}\n`;
      const files = { "a.sql": heading("ace_auth") + named("live"), "b.sql": heading("ace_auth_test") + named("test") };
      for (const [file, content] of Object.entries({ "a.sql": server, "a.zip": zipped(files) })) {
        await database.query("ace_auth", "DELETE FROM account");
        await expect(load(file, content)).rejects.toThrow(
          /ace_auth and ace_auth_test would be.*--database ace_auth\b/s,
        );
        expect(await rows("SELECT name FROM account")).toEqual([]);
        await load(file, content, ["ace_auth_test"]);
        expect(await rows("SELECT name FROM account")).toEqual([["test"]]);
      }
    });

    test("a web site's account table is not taken for ACE's", async () => {
      const { sources } = await load("a.sql", `USE live; ${named("ours")} ${WEBSITE}`);
      expect(Object.fromEntries(sources)).toEqual({ live: "ace_auth", website: undefined });
      expect(await rows("SELECT name FROM account")).toEqual([["ours"]]);
      await expect(load("a.sql", WEBSITE)).rejects.toThrow(/which of ACE's databases/);
    });

    test.each(["CREATE TABLE", "CREATE TABLE IF NOT EXISTS"])("%s replaces the build's table", async (create) => {
      const wider = LEVELS.replace("title text", "title text, rank_ int").replace("CREATE TABLE", create);
      await load(
        "a.sql",
        `${ACCOUNT}; INSERT INTO account (id, level) VALUES (1, 5); ${wider}; INSERT INTO levels VALUES (5, 'a', 7)`,
      );
      expect(await rows("SELECT * FROM levels")).toEqual([[5, "a", 7]]);
    });

    test("a dump without data keeps the build's rows, and one of data alone replaces them", async () => {
      await load("a.sql", `DROP TABLE IF EXISTS levels; ${LEVELS.replace("title text", "added int, title text")}`);
      expect(await rows("SELECT * FROM levels")).toEqual([[0, null, "player"]]);
      await load("a.sql", "INSERT INTO levels VALUES (0, 1, 'guest')");
      expect(await rows("SELECT * FROM levels")).toEqual([[0, 1, "guest"]]);
    });

    test.each([
      "INSERT INTO `account` VALUES (1,'a,\\')(',0,NULL,99),\n(2,'b''c',0,UNHEX('00'),NULL)",
      "INSERT INTO `account` (`twice`, `id`, `name`) VALUES (99,1,'a,\\')('),(NULL,2,'b''c')",
    ])("a generated column's values are left to the server: %s", async (insert) => {
      await load("a.sql", `SET sql_mode = 'STRICT_ALL_TABLES'; ${insert}`);
      expect(await rows("SELECT name, twice FROM account")).toEqual([
        ["a,')(", 2],
        ["b'c", 4],
      ]);
    });

    test("Windows-1252 is read as ACE reads it, and binary values stay", async () => {
      const sql = "INSERT INTO levels VALUES (1, 'Caf\xe9'); INSERT INTO account (id, ip) VALUES (1, '\xe9\xff')";
      for (const script of scriptsIn(folderWith({ "a.sql": Buffer.from(sql, "latin1") })))
        await loader.load(script, "ace_auth");
      expect(await rows("SELECT title, HEX(ip) FROM levels, account WHERE levels.level = 1")).toEqual([
        ["Caf\ufffd", "E9FF"],
      ]);
    });

    test("an older server's table may have a key whose name a newer table has taken", async () => {
      const table = (name) =>
        `CREATE TABLE ${name} (a int, CONSTRAINT \`moved\` FOREIGN KEY (a) REFERENCES levels (level))`;
      await loader.load(scriptOf("base", table("newer")), "ace_auth");
      await load("a.sql", `USE ace_auth; ${table("older")}; INSERT INTO older VALUES (0)`);
      expect(await rows("SELECT a FROM older")).toEqual([[0]]);
      await database.query("ace_auth", "DROP TABLE older, newer");
    });

    test("the update scripts run again over an older server's dump", async () => {
      const folder = folderWith();
      const updates = join(folder, "Updates", "Authentication");
      mkdirSync(updates, { recursive: true });
      writeFileSync(
        join(updates, "1.sql"),
        `${ACCOUNT}; ALTER TABLE levels ADD title text; UPDATE levels SET title = 'new'`,
      );
      writeFileSync(join(updates, "applied_updates.txt"), "1.sql\r\n");
      async function titleAfter(dump) {
        await updateAgain(loader, [folder], (await load("a.sql", dump)).replaced, () => {});
        return rows("SELECT title FROM levels");
      }
      expect(await titleAfter("CREATE TABLE levels (level int PRIMARY KEY); INSERT INTO levels VALUES (3)")).toEqual([
        ["new"],
      ]);
      expect(await titleAfter(`${LEVELS}; INSERT INTO levels VALUES (3, 'mine')`)).toEqual([["mine"]]);
    });
  });

  test("sets properties as text, and drops those that reach out of the sandbox", async () => {
    const types = { boolean: "bit(1)", long: "bigint", double: "double", string: "text" };
    const query = (sql, values) => database.query("ace_shard", sql, values);
    for (const [name, type] of Object.entries(types))
      await query(`CREATE TABLE config_properties_${name} (\`key\` varchar(99) PRIMARY KEY, value ${type})`);
    await query("INSERT INTO config_properties_boolean VALUES ('world_closed', 1), ('pk_server', 1), ('olthoi', 1)");
    await query("INSERT INTO config_properties_string VALUES ('chat', 'https://chat.example/secret')");
    const wanted = { pk_server: "false", motd: "'); DROP TABLE biota; --" };
    expect(await setProperties(query, wanted)).toEqual({ ...wanted, olthoi: "true" });
    expect(await query("SELECT `key` FROM config_properties_boolean WHERE value")).toEqual([
      { key: "olthoi" },
      { key: "player_config_command" },
    ]);
    expect(await query("SELECT value FROM config_properties_string")).toEqual([
      { value: wanted.motd },
      { value: "false" },
    ]);
  });
});

import { join } from "node:path";
import { gzipSync } from "node:zlib";
import AdmZip from "adm-zip";
import fc from "fast-check";
import { createConnection } from "mysql2/promise";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { Database } from "../src/sandbox/database.js";
import { Ports } from "../src/sandbox/ports.js";
import { Workspace } from "../src/sandbox/processes.js";
import { findDatabase } from "../src/sandbox/programs.js";
import { setProperties } from "../src/sandbox/properties.js";
import { scriptOf, scriptsIn } from "../src/sandbox/sql-files.js";
import { SqlLoader } from "../src/sandbox/sql-loader.js";
import { STOCK_NAMES } from "../src/sandbox/sql-routes.js";
import { statementsIn } from "../src/sandbox/sql-statements.js";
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

  async function load(name, content) {
    for (const script of scriptsIn(join(folderWith({ [name]: content }), name))) await loader.load(script);
  }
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

  test("sets properties as text, and drops those that reach out of the sandbox", async () => {
    const types = { boolean: "bit(1)", long: "bigint", double: "double", string: "text" };
    const query = (sql, values) => database.query("ace_shard", sql, values);
    for (const [name, type] of Object.entries(types))
      await query(`CREATE TABLE config_properties_${name} (\`key\` varchar(99) PRIMARY KEY, value ${type})`);
    await query("INSERT INTO config_properties_boolean VALUES ('world_closed', 1), ('pk_server', 1), ('olthoi', 1)");
    await query("INSERT INTO config_properties_string VALUES ('chat', 'https://chat.example/secret')");
    const wanted = { pk_server: "false", motd: "'); DROP TABLE biota; --" };
    expect(await setProperties(query, wanted)).toEqual({ ...wanted, olthoi: "true" });
    expect(await query("SELECT `key` FROM config_properties_boolean WHERE value")).toEqual([{ key: "olthoi" }]);
    expect(await query("SELECT value FROM config_properties_string")).toEqual([
      { value: wanted.motd },
      { value: "false" },
    ]);
  });
});

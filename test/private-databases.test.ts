import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { neededColumns } from "../src/sandbox/code/needed-columns.js";
import { keepDatabasesPrivate } from "../src/sandbox/private-databases.js";
import { STOCK_NAMES } from "../src/sandbox/sql/routes.js";
import { folderWith } from "./support.js";

const PRIVATE = { Host: "127.0.0.1", Port: 20001, Username: "sandbox", Password: "random" };

function confine(copy) {
  const database = { host: "127.0.0.1", port: 20001, user: "sandbox", password: "random" };
  const names = { ...STOCK_NAMES };
  const code = keepDatabasesPrivate(copy, { database, names });
  return { code, names, read: (name) => readFileSync(join(copy, name), "utf8") };
}

test.each([
  ["log.json", '{ "Sinks": [{ "DbServer": "db.lan", "DbUser": "root", "DbPass": "hunter2", "DbName": "logs" }] }'],
  ["appsettings.json", '{ "ConnectionStrings": { "A": "Server=db.lan;Uid=root;Pwd=hunter2;Database=logs" } }'],
  ["ACE.Server.dll.config", '<add name="a" connectionString="Server=db.lan;Pwd=hunter2;Database=logs" />'],
  [
    "log.xml",
    "<MySql><Host>db.lan</Host><Port>3306</Port><Password>hunter2</Password><Database>logs</Database></MySql>",
  ],
  ["log.ini", "[log]\r\nhost = db.lan\r\nport = 3306\r\npassword = hunter2\r\ndatabase = logs\r\n"],
  ["log.yaml", 'log:\n  db_host: "db.lan"\n  db_port: 3306\n  db_password: hunter2\n  db_name: logs\n'],
])("the database in %s becomes the private one", (name, text) => {
  const { read, names } = confine(folderWith({ "Config.js": "{}", [name]: text }));
  expect(read(name)).not.toMatch(/db\.lan|3306|hunter2/);
  expect(read(name)).toMatch(/20001/);
  expect(Object.values(names)).toContain("logs");
});

test("what is no database stays as it is written", () => {
  const text =
    '{ "Irc": { "Host": "irc.lan", "Port": 6667, "Name": "bot", "Password": "x" }, "Id": 12345678901234567890 }';
  expect(confine(folderWith({ "Config.js": "{}", "chat.json": text })).read("chat.json")).toBe(text);
});

const sdks = spawnSync("dotnet", ["--list-sdks"], { encoding: "utf8" }).stdout ?? "";
const [, version, sdkFolder] = /(\S+) \[(.+)\]\s*$/.exec(sdks) ?? [];

describe.runIf(sdkFolder)("a database that only the code declares", () => {
  /** Compiles a library of the test's own into the folder. */
  function compile(folder, name, source, ...libraries) {
    const runtimes = join(dirname(sdkFolder), "shared", "Microsoft.NETCore.App");
    const runtime = join(runtimes, readdirSync(runtimes).at(-1));
    const system = ["Private.CoreLib", "Runtime", "Text.Json"].map((each) => join(runtime, `System.${each}.dll`));
    const file = join(folderWith({ "a.cs": source }), "a.cs");
    const references = [...system, ...libraries].map((path) => `-r:${path}`);
    const compiler = join(sdkFolder, version, "Roslyn", "bincore", "csc.dll");
    execFileSync("dotnet", [compiler, "-t:library", `-out:${join(folder, name)}`, ...references, file]);
    return join(folder, name);
  }

  const COMMON = `using System.Text.Json.Serialization;
    public class Sql { public string Host {get;set;} = "127.0.0.1"; public uint Port {get;set;} = 3306;
      public string Database {get;set;} public string Username {get;set;} = "root"; public string Password {get;set;} }
    public class Archive : Sql {}
    public class Databases { public Sql Shard {get;set;} = new(); public Sql Kills {get;init;} = new(); public bool Verbose {get;set;} }
    public class Stats { [JsonPropertyName("cold")] public Archive Archive {get;set;} = new();
      public string ConnectionString {get;set;} = "server=localhost;user=root;database=web"; }
    public class Master { public Databases MySql {get;set;} = new(); public Stats Stats {get;set;} = new(); }
    public class Model { public void ToTable(string name) {} public void HasColumnName(string name) {} }`;
  const CONFIG = '{ "MySql": { "Shard": { "Host": "db.lan", "Port": 3306, "Database": "ace_shard" } }, "Stats": null }';
  let common: Buffer | undefined;
  function build(files = {}) {
    const folder = folderWith({ "Config.js": CONFIG, ...files });
    common ??= readFileSync(compile(folder, "Common.dll", COMMON));
    writeFileSync(join(folder, "Common.dll"), common);
    return folder;
  }

  test("is set in Config.js, however deep it is and whatever it is called", () => {
    const { read, names } = confine(build());
    const { MySql, Stats } = JSON.parse(read("Config.js"));
    expect(MySql).toEqual({
      Shard: { ...PRIVATE, Database: "ace_shard" },
      Kills: { ...PRIVATE, Database: "ace_kills" },
    });
    expect(Stats).toMatchObject({ cold: PRIVATE, ConnectionString: expect.stringContaining("port=20001") });
    expect(names.Kills).toBe("ace_kills");
  });

  test("is set when its class comes from a package", () => {
    const [targets, libraries] = [
      { net: { "C/1": { runtime: { "lib/Common.dll": {} } } } },
      { "C/1": { type: "package" } },
    ];
    const folder = build({ "Config.js": '{ "Own": {} }', "Server.deps.json": JSON.stringify({ targets, libraries }) });
    compile(folder, "Server.dll", "public class All { public Databases Own {get;set;} }", join(folder, "Common.dll"));
    expect(JSON.parse(confine(folder).read("Config.js")).Own.Kills).toMatchObject(PRIVATE);
  });

  test("is set in a mod's own settings file, and stops the run if the mod has none", () => {
    const folder = build();
    const mod = join(folder, "Mods", "Bank");
    mkdirSync(mod, { recursive: true });
    const source = `public class Settings { public int Fee {get;set;} public string SqlHost {get;set;} = "localhost";
      public int? SqlPort {get;set;} = 3306; public string SqlUser {get;set;} = "root"; }`;
    compile(mod, "Bank.dll", source);
    expect(() => confine(folder)).toThrow(/Bank\.dll has a database in its code, in Settings/);
    writeFileSync(join(mod, "Settings.json"), '{ "Fee": 3 }');
    expect(JSON.parse(confine(folder).read("Mods/Bank/Settings.json"))).toMatchObject({ Fee: 3, SqlPort: 20001 });
  });

  test.each([
    ["a static entry", "static Sql log = new Sql();"],
    ["a set of fields", 'static string dbHost = "localhost", dbUser = "root";'],
    ["a connection string", 'string Open(string name) => "server=10.0.0.5;user=root;database=" + name;'],
  ])("stops the run if it is %s, which no file can set", (_, member) => {
    const folder = build();
    compile(folder, "Server.dll", `class Logger { ${member} }`, join(folder, "Common.dll"));
    expect(() => confine(folder)).toThrow(/Server\.dll has a database in its code, in Logger/);
  });

  test("is not suspected in code that follows the settings, whose tables are read", () => {
    const folder = build();
    const source = `class Context {
      Sql Second(Master all) => new Sql { Host = all.MySql.Shard.Host, Port = all.MySql.Shard.Port };
      void Describe(Model it) { it.ToTable("bank"); it.HasColumnName("id"); it.HasColumnName("coins"); } }`;
    compile(folder, "Server.dll", source, join(folder, "Common.dll"));
    expect([...neededColumns(confine(folder).code)]).toEqual([["bank", ["id", "coins"]]]);
  });
});

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import AdmZip from "adm-zip";
import { pEvent } from "p-event";
import { expect, onTestFinished, test } from "vitest";
import { isFolder } from "../src/files.js";
import { copyFolder } from "../src/sandbox/build.js";
import { overrides } from "../src/sandbox/configuration.js";
import { checkModsAreChosen, InstalledBuild } from "../src/sandbox/installation.js";
import { startSandbox } from "../src/sandbox/sandbox.js";
import { STOCK_NAMES } from "../src/sandbox/sql/routes.js";
import { baseScriptsIn } from "../src/sandbox/sql/schema.js";
import { cli, folderWith } from "./support.js";

function tree(files, folder = folderWith()) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const live = (port, name) => JSON.stringify({ Host: "127.0.0.1", Port: port, Database: name, Password: "hunter2" });
const liveSettings = (port) => `\ufeff{ // As an operator keeps it.
  "Server": { "Rules": "Classic", "Network": { "Host": "0.0.0.0", "Port": ${port} }, "DatFilesDirectory": "c:\\\\Dats", },
  "MySql": { "Authentication": ${live(port, "live_auth")}, "Shard": ${live(port, "live_shard")},
    "World": ${live(port, "live_world")}, "Bank": ${live(port, "live_bank")} },
  "Stats": { "Store": ${live(port, "stats")}, "Connection": "server=127.0.0.1;port=${port};password=hunter2" },
  "Metrics": { "Enabled": true, "Endpoint": "http://127.0.0.1:${port}/", "ApiToken": "hunter2" },
  "Portal": { "BindHost": "*", "BindPort": ${port}, "Exports": ["/srv/live/exports"] },
  "Offline": { "AutoServerUpdateCheck": true, "AutoUpdateForkDatabase": true },
}`;
const INSTALLED = {
  "Config.js": liveSettings(3306),
  "Config.js.example": `{ "Server": { "Rules": "Retail" }, "MySql": { "Log": ${live(3306, "ace_log")} } }`,
  "Config.realms.js.example": '{ "DefaultRealm": "default" }',
  "DatabaseSetupScripts/Base/KillsBase.sql": "",
  "Mods/Tax/Meta.json": '{ "Enabled": true }',
  "Mods/Off/Meta.json": '{ "Enabled": false }',
  "Content/sql/b.sql": "",
  "Content/a.sql": "",
};

async function configured(asInstalled) {
  const [build, copy] = [new InstalledBuild(tree(INSTALLED), { asInstalled }), folderWith()];
  const database = { host: "127.0.0.1", port: 20001, user: "sandbox", password: "random" };
  const around = { database, names: build.databaseNames, freePort: async () => 20003, emptyFolder: () => "empty" };
  await build.copyTo(copy);
  await build.configure(copy, around, overrides(around, { port: 20000, dats: "dats", mods: "mods" }));
  return { build, copy, text: readFileSync(join(copy, "Config.js"), "utf8") };
}

test.each([
  [true, "Classic"],
  [false, "Retail"],
])("as installed: %s. The game settings are %s, and nothing points at the live shard", async (asInstalled, rules) => {
  const { text, copy } = await configured(asInstalled);
  const { Server, MySql } = JSON.parse(text);
  expect(Server.Rules).toBe(rules);
  expect(Object.keys(MySql).sort()).toEqual(["Authentication", "Bank", "Kills", "Log", "Shard", "World"]);
  for (const entry of Object.values(MySql)) expect(entry).toMatchObject({ Port: 20001, Password: "random" });
  expect(text).not.toMatch(/3306|hunter2|0\.0\.0\.0|"\*"|\/srv|c:|http|"(Enabled|Auto\w+)": true/);
  expect(JSON.parse(readFileSync(join(copy, "Config.realms.js"), "utf8"))).toEqual({ DefaultRealm: "default" });
  expect(isFolder(join(copy, "Mods", "Tax"))).toBe(asInstalled);
});

test("what a folder holds is either used or named as left out", async () => {
  const [plain, installed] = [(await configured(false)).build, (await configured(true)).build];
  expect([plain.leftOut, plain.contentScripts]).toEqual([["1 mod (Tax)", "Config.js", "Content"], []]);
  expect(installed.leftOut).toEqual([]);
  expect(installed.contentScripts).toEqual(
    ["a.sql", "sql/b.sql"].map((name) => join(installed.folder, "Content", name)),
  );
});

test("a Config.js that is not JSON is named with its line, if it is needed", () => {
  const folder = tree({ "Config.js": '{\n"Password": hunter2\n}' });
  expect(() => new InstalledBuild(folder, { asInstalled: true }).databaseNames).toThrow(
    /Config\.js, line 2: this is not JSON \(\w+\)\.$/,
  );
  expect(new InstalledBuild(folder).databaseNames).toEqual(STOCK_NAMES);
});

test("only a mod that ACE lists as active has loaded", () => {
  const listed = (name, status) => `${name} is Enabled\r\n\tSource: C:\\ace\\Mods\\${name}\r\n\tStatus: ${status}\r\n`;
  const folder = tree({ "Mods/Tax/Meta.json": "{}", "Mods/Old/Meta.json": "{}", "Mods/Bad/Meta.json": "{ oops" });
  expect(
    new InstalledBuild(folder, { asInstalled: true }).modsIn(listed("Tax", "Active") + listed("Old", "LoadFailure")),
  ).toEqual({ mods: ["Tax"], leftOut: ["2 unloadable mods (Bad, Old)"] });
});

function asZip(folder) {
  const [zip, path] = [new AdmZip(), join(folderWith(), "release.zip")];
  zip.addLocalFolder(folder, "release");
  zip.writeZip(path);
  return path;
}

test.each([
  [{ "Mods/Tax/Meta.json": "{}" }, true],
  [{ "Mods/Tax/Meta.json": '{ "enabled": false }' }, true],
  [{ "Plugins/Tax/Meta.json": "{}", "Config.js": '{ "Server": { "ModsDirectory": ".\\\\Plugins" } }' }, true],
  [{ "Mods/Tax/Meta.json": '{ "Enabled": false }', "Mods/Notes/read me.txt": "" }, false],
])("with %j, a folder or a zip needs a choice about mods: %s", (files, needsChoice) => {
  const folder = tree({ "ACE.Server.dll": "", ...files });
  for (const build of [folder, asZip(folder)]) {
    if (needsChoice) expect(() => checkModsAreChosen({ build })).toThrow(/1 enabled mod \(Tax\)/);
    else checkModsAreChosen({ build });
    checkModsAreChosen({ build, asInstalled: true });
    checkModsAreChosen({ build, withoutMods: true });
  }
});

test.each(["run", "diff"])("%s stops for a build with mods, and names both choices", (command) => {
  const build = tree({ "ACE.Server.dll": "", "Mods/Tax/Meta.json": "{}" });
  const { status, stderr, cwd } = cli(command === "run" ? ["run", "--build", build] : ["diff", build, build]);
  expect([status, isFolder(join(cwd, "runs"))]).toEqual([2, false]);
  expect(stderr).toMatch(/Tax.*--as-installed.*--without-mods/s);
});

test("as installed but without mods, the rest is kept and the mods are named as left out", async () => {
  const [build, copy] = [new InstalledBuild(tree(INSTALLED), { asInstalled: true, withoutMods: true }), folderWith()];
  await build.copyTo(copy);
  expect([isFolder(join(copy, "Mods")), isFolder(join(copy, "Content"))]).toEqual([false, true]);
  expect(build.leftOut).toEqual(["1 mod (Tax)"]);
});

test.each([
  ["ACE's own", {}, "ace_shard", "Base"],
  ["a fork's beside ACE's", { "Base-Fork/ShardBase.sql": "" }, "ace_shard", "Base-Fork"],
  ["the rule set's", { "Base/Old/ShardBase.sql": "USE `old_shard`;" }, "old_shard", "Base/Old"],
  ["not another rule set's", { "Base/Old/ShardBase.sql": "USE `old_shard`;" }, "ace_shard", "Base"],
])("the schema is %s", (_, files, Shard, expected) => {
  const folder = tree({ "Base/ShardBase.sql": "", ...files });
  expect(baseScriptsIn(folder, { ...STOCK_NAMES, Shard })).toEqual([join(folder, expected, "ShardBase.sql")]);
});

const { ACE_BUILD } = process.env;
test.runIf(ACE_BUILD && isFolder(ACE_BUILD))("a real ACE never calls at the addresses in its Config.js", async () => {
  let calls = 0;
  const decoy = createServer((caller) => caller.destroy()).on("connection", () => calls++);
  await pEvent(decoy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void decoy.close());
  const build = folderWith();
  await copyFolder(ACE_BUILD, build);
  tree({ "Config.js": liveSettings(decoy.address().port) }, build);
  const sandbox = await startSandbox({ build, asInstalled: true });
  onTestFinished(sandbox.stop);
  expect(await sandbox.query("shard", "SELECT DATABASE() name")).toEqual([{ name: "live_shard" }]);
  expect(calls).toBe(0);
});

import { spawn } from "node:child_process";
import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { createConnection } from "node:net";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { pEvent } from "p-event";
import { afterEach, expect, test, vi } from "vitest";
import { packageFile } from "../src/files.js";
import { copyFolder } from "../src/sandbox/build.js";
import { whyNotStarted } from "../src/sandbox/causes.js";
import { reservePorts } from "../src/sandbox/ports.js";
import { Workspace } from "../src/sandbox/processes.js";
import { checkProperties } from "../src/sandbox/properties.js";
import { environmentFor } from "../src/sandbox/server.js";
import { folderWith } from "./support.js";

afterEach(() => vi.unstubAllEnvs());

test("a program that ends at start is not waited for, and its folder goes with the workspace", async () => {
  const workspace = new Workspace();
  const script = "console.log('no DAT files'); process.exit(3)";
  const child = workspace.start(process.execPath, ["-e", script], { log: workspace.path("log") });
  expect(await child.until(() => false, 30_000)).toBe("ended while starting (3)");
  expect(child.readLog()).toContain("no DAT files");
  await workspace.dispose();
  expect(existsSync(workspace.folder)).toBe(false);
});

test("a workspace's programs and folder do not outlive a SIGKILL of their owner", async () => {
  const listener = "const s = net.createServer().listen(0, '127.0.0.1', () => console.log(s.address().port))";
  const script = `import { Workspace } from "${pathToFileURL(packageFile("dist", "sandbox", "processes.js"))}";
    const workspace = new Workspace();
    const child = workspace.start(process.execPath, ["-e", "${listener}"], { log: workspace.path("log") });
    await child.until(() => child.readLog() !== "", 20000);
    console.log(JSON.stringify({ port: Number(child.readLog()), folder: workspace.folder }));`;
  const owner = spawn(process.execPath, ["--input-type=module", "-e", script], {
    env: { ...process.env, FORCE_COLOR: "0" },
  });
  const { port, folder } = JSON.parse(await pEvent(owner.stdout, "data"));
  const line = createConnection(port, "127.0.0.1").on("error", () => {});
  await pEvent(line, "connect");
  owner.kill("SIGKILL");
  await pEvent(line.resume(), "close", { rejectionEvents: [] });
  await expect.poll(() => existsSync(folder), { timeout: 20_000 }).toBe(false);
});

test.each([
  ["is missing", "absent", /cannot be written.*\nSet TMPDIR/],
  ["would split .NET's list of paths", `a${delimiter}b`, /\.NET cannot run from there/],
])("a temporary folder that %s is refused with the cause", (_, name, cause) => {
  const folder = join(folderWith({}), name);
  for (const variable of ["TMPDIR", "TEMP"]) vi.stubEnv(variable, folder);
  expect(() => new Workspace()).toThrow(cause);
});

test("a pair of ports is reserved for one run at a time", async () => {
  const { port, release } = await reservePorts();
  await expect(reservePorts(port)).rejects.toThrow(/is taken/);
  release();
});

test("the copy of a read-only folder can be written", async () => {
  const [source, copy] = [folderWith({ "a.dll": "a" }), join(folderWith({}), "copy")];
  chmodSync(join(source, "a.dll"), 0o444);
  chmodSync(source, 0o555);
  await copyFolder(source, copy).finally(() => chmodSync(source, 0o755));
  expect(readFileSync(join(copy, "a.dll"), "utf8")).toBe("a");
  for (const path of [copy, join(copy, "a.dll")]) expect(statSync(path).mode & 0o200).toBe(0o200);
});

test("ACE inherits no password and no setting for a live database", () => {
  for (const name of ["BOT_1_PASSWORD", "ACE_SQL_SHARD_DATABASE_HOST", "https_proxy"]) vi.stubEnv(name, "live");
  expect(Object.values(environmentFor("127.0.0.1:1"))).not.toContain("live");
});

const logged = (level, text) =>
  `2026-01-01 00:00:00,000 ${level} [ACE.Server.Program] ${text}\n   at A.B()\n   at C.D()\n`;

test.each([
  [logged("ERROR", "MySqlException: Table 'ace_shard.bank' doesn't exist"), /table ace_shard\.bank.*\n.*--sql/],
  [logged("ERROR", "MySqlException: Unknown column 'b.variation' in 'SELECT'"), /column variation.*\n.*--sql/],
  ["Framework: 'Microsoft.AspNetCore.App', version '11.0.0' (x64)\n", /AspNetCore\.App 11\.0\.0.*\nInstall/],
  [logged("FATAL", "Network Socket has thrown: Address already in use"), /port: Address already in use/],
  [logged("ERROR", "No rules were found."), /ended: No rules were found\.\nIf it needs Content, pass --as-installed/],
])("a failed start is told in two lines: %j", (log, cause) => {
  const told = whyNotStarted("ended", log, ["Content"]);
  expect(told).toMatch(cause);
  expect(told.split("\n")).toHaveLength(2);
});

test.each([
  "Boolean properties:\n\tpk_server: kill (current is False)\n\nLong properties:\n\tmax_level: top (current is 1)\n",
  "Boolean properties:\r\n- pk_server: kill (Current: no)\r\nInt64 properties:\r\n- max_level: top (Current: 1)\r\n",
])("a property that the server would pass over is an error", (listing) => {
  checkProperties({ pk_server: "true", max_level: "-3" }, listing, Buffer.alloc(0));
  expect(() => checkProperties({ pk_sever: "true" }, listing, Buffer.alloc(0))).toThrow(
    /no property pk_sever.*nearest is pk_server/,
  );
  expect(() => checkProperties({ pk_server: "yes" }, listing, Buffer.alloc(0))).toThrow(/takes true or false/);
  expect(() => checkProperties({ max_level: "1.5" }, listing, Buffer.alloc(0))).toThrow(/takes a whole number/);
});

test("a server that lists no properties must at least hold their names", () => {
  const program = Buffer.from("\0pk_server\0", "utf16le");
  checkProperties({ pk_server: "true" }, "", program);
  expect(() => checkProperties({ pk_sever: "true" }, "", program)).toThrow(/no property pk_sever\.$/);
});

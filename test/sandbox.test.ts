import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { pEvent } from "p-event";
import { expect, test } from "vitest";
import { packageFile } from "../src/files.js";
import { waitForStart } from "../src/sandbox/database.js";
import { reservePorts } from "../src/sandbox/ports.js";
import { Workspace } from "../src/sandbox/processes.js";

test("a program that dies at start is reported with the end of its log", async () => {
  const workspace = new Workspace();
  const child = workspace.start("/bin/sh", ["-c", "echo no DAT files"], { log: workspace.path("log") });
  await expect(waitForStart("ACE", child, () => false, 30_000)).rejects.toThrow(
    /ACE ended while starting.*\nno DAT files/,
  );
  await workspace.dispose();
  expect(existsSync(workspace.folder)).toBe(false);
});

test("a workspace's programs and folder do not outlive a SIGKILL of their owner", async () => {
  const script = `import { Workspace } from "${pathToFileURL(packageFile("dist", "sandbox", "processes.js"))}";
    const workspace = new Workspace();
    const beats = 'while echo beat; do sleep 0.05; done';
    const { pid } = workspace.start("/bin/sh", ["-c", beats], { log: workspace.path("log") });
    console.log(JSON.stringify({ pid, folder: workspace.folder }));`;
  const owner = spawn(process.execPath, ["--input-type=module", "-e", script]);
  const { pid, folder } = JSON.parse(await pEvent(owner.stdout, "data"));
  await expect.poll(() => readFileSync(`${folder}/log`, "utf8")).toContain("beat");
  owner.kill("SIGKILL");
  await expect.poll(() => existsSync(folder), { timeout: 20_000 }).toBe(false);
  const state = await pEvent(spawn("/bin/sh", ["-c", `cat /proc/${pid}/stat; echo .`]).stdout, "data");
  expect(String(state)).not.toMatch(/\) [RS] /);
});

test("a pair of ports is reserved for one run at a time", async () => {
  const { port, release } = await reservePorts();
  await expect(reservePorts(port)).rejects.toThrow(/is taken/);
  release();
});

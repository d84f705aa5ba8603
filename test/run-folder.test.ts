import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { packageFile } from "../src/files.js";
import { lock } from "../src/lock.js";
import { scenarioResult } from "../src/record/results.js";
import { NOT_REACHED } from "../src/record/run.js";
import { RunFolder } from "../src/record/run-folder.js";
import { SavedRun } from "../src/record/saved-run.js";
import { cli, folderWith, recording } from "./support.js";

const ID = "transfer/carried-item";
const summary = recording.run.scenarios.find(({ id }) => id === ID);
const [result, record] = [recording.result(summary), recording.record(summary)];
const unplayed = (id, more) => scenarioResult.parse({ id, claims: [], ms: 0, verdict: "not-run", ...more });

function begin(path, ids, target = { kind: "server", name: "" }) {
  const scenarios = ids.map((id) => unplayed(id, { reason: NOT_REACHED }));
  return new RunFolder(path, { ...recording.run, target, findings: [], scenarios });
}

function played(path, ids) {
  const folder = begin(path, ids);
  for (const id of ids) folder.add({ ...result, id }, record);
  folder.close();
  folder.writeIndex();
  return folder;
}

const contentOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name.replaceAll("\\", "/"), readFileSync(join(folder, name), "latin1")]),
  );

function put(folder, names) {
  for (const name of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), "mine");
  }
}

const MANY = Array.from({ length: 26 }, (_, index) => `many/n${index}`);

describe("an earlier run", () => {
  test("is untouched by a run that plays nothing, which goes to another folder", () => {
    const { path } = played(folderWith(), ["a/one"]);
    const before = contentOf(path);
    const next = begin(path, ["a/one", "a/two"]);
    next.add(unplayed("a/one", { verdict: "skipped", skip: "asked" }));
    next.add(unplayed("a/two", { reason: "Wrong password." }));
    next.close();
    onTestFinished(() => rmSync(next.path, { recursive: true }));
    next.write("server.log", "why");
    expect(contentOf(path)).toEqual(before);
    expect(SavedRun.open(next.path).whole().scenarios).toMatchObject([
      { skip: "asked" },
      { reason: "Wrong password." },
    ]);
  });

  test.each([[["a/one", "a/two"]], [["a/one", ...MANY]]])(
    "is replaced, but for the user's files at any depth",
    (ids) => {
      const { path } = played(folderWith(), ids);
      const mine = [
        "notes.txt",
        "diff.md",
        "server.log",
        "scenarios/x",
        "scenarios/a/one/my.pcap",
        "scenarios/c/d/bob.pcap",
      ];
      put(path, mine);
      played(path, ["b/new"]);
      const left = Object.entries(contentOf(path)).filter(([name]) => !/^run.json|^scenarios.b.new/.test(name));
      expect(Object.fromEntries(left)).toEqual(Object.fromEntries(mine.map((name) => [name, "mine"])));
    },
  );

  test("is kept, with a file of the user's that the new run would overwrite", () => {
    const { path } = played(folderWith(), ["a/one"]);
    put(path, ["server.log", "diff.md", "scenarios/b/new/bob.pcap"]);
    const before = contentOf(path);
    expect(() => begin(path, ["b/new"])).toThrow(/bob\.pcap is left alone/);
    expect(() => begin(path, ["a/one"], { kind: "build", name: "" })).toThrow(/server\.log is left alone/);
    expect(() => begin(path, ["a/one"]).write("diff.md", "ours")).toThrow(/diff\.md is left alone/);
    expect(contentOf(path)).toEqual(before);
  });
});

describe("the lock of a folder", () => {
  test("goes to one of several that ask at once", async () => {
    const folder = folderWith();
    const unlocks = (await Promise.all([lock(folder, "x"), lock(folder, "x")])).filter(Boolean);
    expect(unlocks).toHaveLength(1);
    unlocks[0]();
    expect(readdirSync(folder)).toEqual([]);
  });

  test("keeps a second run out, until its holder is killed", async () => {
    const out = folderWith();
    const module = pathToFileURL(packageFile("dist", "record", "earlier-run.js"));
    const script = `await (await import("${module}")).lockRunFolder(process.argv[1]); console.log(); process.stdin.resume();`;
    const holder = spawn(process.execPath, ["--input-type=module", "-e", script, out]);
    onTestFinished(() => void holder.kill());
    await once(holder.stdout, "data");
    expect(cli(["run", ID, "--out", out])).toMatchObject({ status: 2, stderr: expect.stringContaining("Another run") });
    holder.kill("SIGKILL");
    await once(holder, "close");
    expect(cli(["run", ID, "--out", out]).status).toBe(0);
    expect(readdirSync(out).filter((name) => name.startsWith("."))).toEqual([]);
  });
});

describe("a long run", () => {
  test("is packed, reads as before, and unpacks to the files of a short one", () => {
    const [long, short] = [played(folderWith(), MANY).path, played(folderWith(), [MANY[0]]).path];
    const capture = (folder) => cli(["read", join(folder, "scenarios", MANY[0], "bob.pcap")]).stdout;
    expect(Object.keys(contentOf(long)).filter((name) => !name.endsWith(".br"))).toEqual(["run.json"]);
    const saved = SavedRun.open(long);
    expect(saved.record(saved.run.scenarios[3])).toEqual(record);
    expect(saved.result(saved.run.scenarios[3])).toEqual({ ...result, id: MANY[3] });
    expect(capture(long)).toBe(capture(short));
    expect(capture(long)).toContain("RegisterTrade");
    expect(cli(["unpack", long]).status).toBe(0);
    expect(contentOf(join(long, "scenarios", MANY[0]))).toEqual(contentOf(join(short, "scenarios", MANY[0])));
    expect(Object.keys(contentOf(long)).filter((name) => name.endsWith(".br"))).toEqual([]);
  });

  test("says in its index that a log is clean, leaves the pack as it is, and reads as a short one", () => {
    const unread = { ...result, steps: result.steps.slice(0, -1), evidence: undefined, isLogClean: undefined };
    const [long, short] = [MANY, [MANY[0]]].map((ids) => {
      const folder = begin(folderWith(), ids);
      folder.add({ ...unread, id: MANY[0] }, record);
      folder.writeIndex();
      const before = contentOf(join(folder.path, "scenarios"));
      const read = () => SavedRun.open(folder.path).whole().scenarios[0];
      expect(read().steps).toEqual(unread.steps);
      folder.addCleanLog(MANY[0]);
      folder.writeIndex();
      expect(read()).toEqual({ ...result, id: MANY[0], isLogClean: true });
      return { before, after: contentOf(join(folder.path, "scenarios")) };
    });
    expect(long.after).toEqual(long.before);
    expect(short.after[`${MANY[0]}/scenario.json`]).toContain("the server logs no error");
  });

  test("takes a later result, unpacks one that turns out to differ, and names a pack that is damaged", () => {
    const folder = played(folderWith(), MANY);
    folder.add({ ...result, id: MANY[1], verdict: "new-divergence" });
    folder.add({ ...result, id: MANY[2], ms: 7 });
    const again = SavedRun.open(folder.path);
    expect([again.result(again.run.scenarios[2]).ms, again.record(again.run.scenarios[2])]).toEqual([7, record]);
    const names = Object.keys(contentOf(folder.path)).filter((name) => /\/n1\b/.test(name));
    expect(names).toContain("scenarios/many/n1/bob.pcap");
    expect(names.filter((name) => name.endsWith(".br"))).toEqual([]);
    put(folder.path, ["scenarios/many/n0.tar.br"]);
    const saved = SavedRun.open(folder.path);
    expect(() => saved.record(saved.run.scenarios[0])).toThrow(/n0\.tar\.br cannot be unpacked/);
  });
});

// A limit on the size of files cuts a write short just as a full disk does.
test.skipIf(process.platform === "win32")("a write that finds no room names its file, and leaves the old one", () => {
  const path = join(folderWith({ "fork.yaml": "mine" }), "fork.yaml");
  const module = pathToFileURL(packageFile("dist", "files.js"));
  const script = `(await import("${module}")).writeWhole(process.argv[1], "x".repeat(1e5))`;
  const limited = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, "--input-type=module", "-e", script, path];
  expect(String(spawnSync("sh", limited).stderr)).toContain(`${path} cannot be written`);
  expect(contentOf(dirname(path))).toEqual({ "fork.yaml": "mine" });
});

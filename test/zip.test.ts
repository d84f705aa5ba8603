import { readFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { expect, test } from "vitest";
import { SavedRun } from "../src/record/saved-run.js";
import { openBuild } from "../src/sandbox/build.js";
import { BUNDLED_RECORDING } from "../src/targets/recording-target.js";
import { Zip } from "../src/zip.js";
import { folderWith, recording } from "./support.js";

/** `rename` changes the bytes of the names, for those that the library would not write. */
function zipOf(files, rename = (text) => text) {
  const zip = new AdmZip();
  for (const [name, content] of Object.entries(files)) zip.addFile(name, Buffer.from(content));
  return join(folderWith({ "a.zip": Buffer.from(rename(zip.toBuffer().toString("latin1")), "latin1") }), "a.zip");
}

test("a run zipped with its top folder opens, and two runs in one zip are refused", () => {
  const bundled = new Zip(BUNDLED_RECORDING, 256);
  const [first] = recording.run.scenarios;
  const names = bundled.names.filter((name) => name === "run.json" || name.includes(first.id));
  const within = (top) => Object.fromEntries(names.map((name) => [top + name, bundled.bytes(name, 32)]));
  const path = zipOf({ ...within("runs/tonight/"), "__MACOSX/run.json": "" });
  expect(SavedRun.isAt(path)).toBe(true);
  expect(SavedRun.open(path).record(first)).toEqual(recording.record(first));
  expect(() => SavedRun.open(zipOf({ ...within("a/"), ...within("b/") }))).toThrow(/holds 2 runs/);
});

test("a release that PowerShell zipped, with backslashes, unpacks into folders", async () => {
  const path = zipOf({ "ace@@ACE.Server.dll": "dll" }, (text) => text.replaceAll("ace@@", "a\\ce\\"));
  expect(readFileSync(join(await openBuild(path, folderWith()), "ACE.Server.dll"), "utf8")).toBe("dll");
});

test("a zip whose files would land outside its folder, or would unpack past the limit, is refused", () => {
  expect(
    () =>
      new Zip(
        zipOf({ "@@@a": "" }, (text) => text.replaceAll("@@@", "../")),
        1,
      ),
  ).toThrow(/relative path/);
  expect(() => new Zip(zipOf({ a: Buffer.alloc(2 ** 20 + 1) }), 1)).toThrow(/unpacked, is larger than the limit/);
});

test("a file in a zip is streamed whole, and is refused by name once it is damaged", async () => {
  const text = Array.from({ length: 40_000 }, (_, line) => `INSERT ${line};`).join("\n");
  const streamed = async (path) => {
    let all = "";
    for await (const bytes of new Zip(path, 1).stream("a.sql")) all += bytes;
    return all;
  };
  expect(await streamed(zipOf({ "a.sql": text }))).toBe(text);
  const damaged = zipOf({ "a.sql": text }, (bytes) => `${bytes.slice(0, 5000)}ab${bytes.slice(5002)}`);
  await expect(streamed(damaged)).rejects.toThrow(/a\.zip.a\.sql cannot be unpacked/);
  expect(() => new Zip(damaged, 1).bytes("a.sql")).toThrow(/a\.zip.a\.sql cannot be unpacked/);
});

import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.js";
import { isFolder, writeWhole } from "../files.js";
import { lockRunFolder } from "../record/earlier-run.js";
import { folderOf } from "../record/run.js";
import { PACK, RunFiles } from "../record/run-files.js";
import { SavedRun } from "../record/saved-run.js";
import { say } from "./console.js";

/** Turns the packs of the scenarios whose ids begin so, or of all, back into folders. */
export async function unpackCommand(path: string, ids: string[]): Promise<number> {
  const { scenarios } = SavedRun.open(path).run;
  if (!isFolder(path)) throw new UserError(`${path} is a zip. Unzip it first.`);
  const unknown = ids.find((start) => !scenarios.some(({ id }) => id.startsWith(start)));
  if (unknown) throw new UserError(`${path} holds no scenario whose id begins with ${unknown}.`);
  await lockRunFolder(path);
  const chosen = scenarios.filter(({ id }) => ids.length === 0 || ids.some((start) => id.startsWith(start)));
  const packed = chosen.map(folderOf).filter((folder) => existsSync(join(path, folder + PACK)));
  for (const folder of packed) {
    const files = new RunFiles(path).scenario(folder);
    mkdirSync(join(path, folder), { recursive: true });
    for (const [name, bytes] of files) writeWhole(join(path, folder, name), bytes);
    rmSync(join(path, folder + PACK));
  }
  say(`Scenarios unpacked in ${join(path, "scenarios")}: ${packed.length}.`);
  return 0;
}

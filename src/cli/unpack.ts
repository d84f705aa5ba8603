import { join } from "node:path";
import { UserError } from "../errors.js";
import { isFolder } from "../files.js";
import { lockRunFolder } from "../record/earlier-run.js";
import { folderOf } from "../record/run.js";
import { unpack } from "../record/run-files.js";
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
  const packed = chosen.filter((scenario) => unpack(path, folderOf(scenario)));
  say(`Scenarios unpacked in ${join(path, "scenarios")}: ${packed.length}.`);
  return 0;
}

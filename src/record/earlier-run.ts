import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UserError } from "../errors.js";
import { isFolder } from "../files.js";
import { lock } from "../lock.js";
import { folderOf, type RunFile, SERVER_LOG } from "./run.js";
import { filesOf, PACK, removeFrom } from "./run-files.js";
import { SavedRun } from "./saved-run.js";

// The folder that `--out` names is the user's. It may hold an earlier run, and anything else beside or within that.

export const ReportFile = {
  page: "report.html",
  summary: "summary.md",
  junit: "junit.xml",
  diffMarkdown: "diff.md",
  diffPage: "diff.html",
} as const;

/** What a run keeps in its folder only while it writes. */
const PASSING = ".ace-trade-";
const LOCK = `${PASSING}lock`;
export const DRAFT = `${PASSING}draft`;

/** Every path that such a run may write, but for its index. */
const pathsOf = ({ target, history, scenarios }: RunFile) => [
  ...[ReportFile.page, ReportFile.summary, ReportFile.junit],
  ...(history ? [ReportFile.diffMarkdown, ReportFile.diffPage] : []),
  ...(target.kind === "build" ? [SERVER_LOG] : []),
  ...scenarios.map(folderOf).flatMap((folder) => [folder + PACK, ...filesOf(folder)]),
];

function runIn(path: string): RunFile | undefined {
  if (!existsSync(path) || (isFolder(path) && readdirSync(path).every((name) => name.startsWith(PASSING))))
    return undefined;
  try {
    if (!isFolder(path)) throw new Error("It is a file.");
    return SavedRun.open(path).run;
  } catch (error) {
    throw new UserError(`${path} is left alone, since it is neither empty nor an earlier run. ${messageOf(error)}`);
  }
}

export const inTheWay = (path: string) =>
  new UserError(`${path} is left alone, since no run wrote it. Move it, or choose another folder for --out.`);

/** Gives the way to remove the earlier run, if there is one. Refuses if `next` would overwrite anything else. */
export function earlierRunIn(path: string, next: RunFile): { remove(): void } | undefined {
  const earlier = runIn(path);
  if (!earlier) return undefined;
  const isThere = (name: string) => existsSync(join(path, name));
  const own = new Set(pathsOf(earlier).filter(isThere));
  const taken = pathsOf(next).find((name) => !own.has(name) && isThere(name));
  if (taken) throw inTheWay(join(path, taken));
  // Its index stays until the next one takes its place, so that a kill in between leaves a folder that is known as a run.
  return { remove: () => removeFrom(path, [...own]) };
}

/** Keeps other runs out of the folder until this process ends, however that happens. */
export async function lockRunFolder(path: string): Promise<string> {
  if (!isFolder(path)) runIn(path);
  mkdirSync(path, { recursive: true });
  if (await lock(path, LOCK)) return path;
  throw new UserError(`Another run is writing to ${path}. Wait for it, or choose another folder for --out.`);
}

import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import writeFileAtomic from "write-file-atomic";
import { UserError } from "./errors.js";

export const MEGABYTE = 1024 * 1024;

/** The largest file of each kind that is read, in megabytes. */
export const SizeLimit = {
  settings: 1,
  divergences: 2,
  runFile: 32,
  capture: 512,
  recording: 256,
  build: 1024,
  worldSql: 2048,
} as const;

export const packageFile = (...parts: string[]) => join(fileURLToPath(new URL("..", import.meta.url)), ...parts);

export const SUITE_VERSION: string = JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version;

export const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

export function checkSize(name: string, bytes: number, limitMb: number): void {
  if (bytes > limitMb * MEGABYTE) throw new UserError(`${name} is larger than the limit of ${limitMb} MB.`);
}

export function checkFile(path: string, limitMb: number): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${path} does not exist.`);
  if (!stats.isFile()) throw new UserError(`${path} is not a file.`);
  checkSize(path, stats.size, limitMb);
}

export function readText(path: string, limitMb: number): string {
  checkFile(path, limitMb);
  return legacyHookDecode(readFileSync(path), "utf-8");
}

const NO_ROOM: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "your share of the disk is used up",
  EFBIG: "the system allows no file so large",
};

/** Node names the file when it cannot be opened, but not when it cannot be written to. */
export function writeFailure(path: string, error: unknown): unknown {
  const { code = "", syscall, message } = error as NodeJS.ErrnoException;
  return syscall ? new UserError(`${path} cannot be written: ${NO_ROOM[code] ?? message}.`) : error;
}

export function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw writeFailure(path, error);
  }
}

export const writeFile = (path: string, content: string | Uint8Array, flag: "w" | "a" | "wx" = "w") =>
  writing(path, () => writeFileSync(path, content, { flag }));

/** A reader never finds half a file. A run is not worth waiting for the disk, as a user's own file is. */
export function writeWhole(path: string, content: string | Uint8Array, { fsync = false } = {}): void {
  // Given the content itself, the library would take a write that a full disk cut short for a whole one.
  const tmpfileCreated = (draft: string) => writeFileSync(draft, content);
  writing(path, () => writeFileAtomic.sync(path, "", { fsync, tmpfileCreated }));
}

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { UserError } from "./errors.js";

export const MEGABYTE = 1024 * 1024;

/** The largest file of each kind that is read, in megabytes. */
export const SizeLimit = {
  settings: 1,
  divergences: 2,
  runFile: 32,
  capture: 128,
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

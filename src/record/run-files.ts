import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { Header } from "tar/header";
import { messageOf, UserError } from "../errors.js";
import { checkFile, isFolder, MEGABYTE, SizeLimit, writeWhole } from "../files.js";
import type { Zip } from "../zip.js";
import { RECORD_FILE, SCENARIO_FILE } from "./run.js";

/** A scenario's folder may be packed into one file of its name with this ending. */
export const PACK = ".tar.br";

/** All that any release writes into a scenario's folder. */
const SCENARIO_FILES = [
  SCENARIO_FILE,
  RECORD_FILE,
  ...["jsonl", "pcap"].flatMap((kind) => ["alice", "bob", "carol"].map((role) => `${role}.${kind}`)),
];

export const filesOf = (folder: string) => SCENARIO_FILES.map((name) => `${folder}/${name}`);

export type Files = ReadonlyMap<string, Buffer>;

/** Below the usual quality a green run no longer fits in 7 MB. Above it, packing takes much longer and gains little. */
export const Quality = { usual: 5, best: 11 } as const;
/** As a power of two. A larger window costs more to set up than a scenario can gain from it. */
const WINDOW_BITS = 18;
const CHUNK_SIZE = 2 ** 16;
const TAR_BLOCK = 512;
const READABLE = 0o644;

const inBlocks = (size: number) => Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;

export function packOf(files: Files, quality: number = Quality.usual): Buffer {
  const size = [...files.values()].reduce((sum, { length }) => sum + TAR_BLOCK + inBlocks(length), 0);
  // Two empty blocks end it.
  const tar = Buffer.alloc(size + 2 * TAR_BLOCK);
  let at = 0;
  for (const [path, bytes] of files) {
    new Header({ path, size: bytes.length, type: "File", mode: READABLE, mtime: new Date() }).encode(tar, at);
    tar.set(bytes, at + TAR_BLOCK);
    at += TAR_BLOCK + inBlocks(bytes.length);
  }
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: quality,
    [constants.BROTLI_PARAM_LGWIN]: WINDOW_BITS,
    // At the usual quality it takes a quarter of the time and saves nothing.
    [constants.BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING]: Number(quality === Quality.usual),
  };
  return brotliCompressSync(tar, { params, chunkSize: CHUNK_SIZE });
}

function filesIn(pack: Buffer): Files {
  const tar = brotliDecompressSync(pack, { maxOutputLength: SizeLimit.recording * MEGABYTE, chunkSize: CHUNK_SIZE });
  const files = new Map<string, Buffer>();
  for (let at = 0; at < tar.length; ) {
    const { path = "", size = 0, nullBlock, cksumValid } = new Header(tar, at);
    if (nullBlock) break;
    at += TAR_BLOCK;
    if (!cksumValid || !(size >= 0 && at + size <= tar.length)) throw new Error("it is damaged");
    files.set(path, tar.subarray(at, at + size));
    at += inBlocks(size);
  }
  return files;
}

/** Removes these paths within `top`, and the folders that this leaves empty. */
export function removeFrom(top: string, paths: readonly string[]): void {
  const folders = new Set<string>();
  for (const path of paths) {
    rmSync(join(top, path), { force: true });
    for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder)) folders.add(folder);
  }
  for (const folder of [...folders].sort((a, b) => b.length - a.length).map((each) => join(top, each))) {
    if (isFolder(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

/** Turns a scenario's pack back into its folder. False if it has none. */
export function unpack(top: string, folder: string): boolean {
  if (!existsSync(join(top, folder + PACK))) return false;
  const files = new RunFiles(top).scenario(folder);
  mkdirSync(join(top, folder), { recursive: true });
  for (const [name, bytes] of files) writeWhole(join(top, folder, name), bytes);
  rmSync(join(top, folder + PACK));
  return true;
}

/** The files of a run, by their paths within it, whether they lie in a folder, a zip or a pack. */
export class RunFiles {
  private latest?: { name: string; files: Files };

  constructor(
    private readonly path: string,
    private readonly zip?: Zip,
    /** The run's folder within the zip. */
    private readonly top = "",
  ) {}

  has(name: string): boolean {
    return this.isLoose(name) || this.packed(posix.dirname(name)).has(posix.basename(name));
  }

  bytes(name: string): Buffer {
    const packed = this.isLoose(name) ? undefined : this.packed(posix.dirname(name)).get(posix.basename(name));
    return packed ?? this.loose(name);
  }

  /** Those of a scenario's files that it has. */
  scenario(folder: string): Map<string, Buffer> {
    const names = filesOf(folder).filter((name) => this.has(name));
    return new Map(names.map((name) => [posix.basename(name), this.bytes(name)]));
  }

  /** The files in a folder's pack, if it has one. */
  packed(folder: string): Files {
    const name = folder + PACK;
    if (this.latest?.name === name) return this.latest.files;
    if (!this.isLoose(name)) return new Map();
    const pack = this.loose(name);
    try {
      this.latest = { name, files: filesIn(pack) };
      return this.latest.files;
    } catch (error) {
      throw new UserError(`${join(this.path, name)} cannot be unpacked: ${messageOf(error)}`);
    }
  }

  private isLoose(name: string): boolean {
    return this.zip ? this.zip.has(this.top + name) : existsSync(join(this.path, name));
  }

  private loose(name: string): Buffer {
    if (this.zip) return this.zip.bytes(this.top + name, SizeLimit.runFile);
    const path = join(this.path, name);
    checkFile(path, SizeLimit.runFile);
    return readFileSync(path);
  }
}

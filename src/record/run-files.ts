import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, brotliDecompressSync, constants } from "node:zlib";
import { createTar, parseTar } from "nanotar";
import { messageOf, UserError } from "../errors.js";
import { checkFile, isFolder, MEGABYTE, SizeLimit } from "../files.js";
import type { Zip } from "../zip.js";
import { RECORD_FILE, SCENARIO_FILE } from "./run.js";

/** A scenario's folder may be packed into one file of its name with this ending. */
export const PACK = ".tar.br";

/** All that any release writes into a scenario's folder. Like files stand together, since they then pack better. */
export const SCENARIO_FILES = [
  SCENARIO_FILE,
  RECORD_FILE,
  ...["jsonl", "pcap"].flatMap((kind) => ["alice", "bob", "carol"].map((role) => `${role}.${kind}`)),
];

export type Pack = ReadonlyMap<string, Uint8Array>;

/** Past this quality, packing takes much longer and gains little. */
const QUICK_PACKING = 5;
/** As a power of two. A larger window costs more to set up than a scenario can gain from it. */
const WINDOW_BITS = 18;

export function packOf(files: Pack, quality = QUICK_PACKING): Promise<Buffer> {
  const tar = createTar([...files].map(([name, data]) => ({ name, data })));
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: WINDOW_BITS };
  return promisify(brotliCompress)(tar, { params, chunkSize: 2 ** 16 });
}

function filesIn(pack: Buffer, path: string): Pack {
  try {
    // The library reads a buffer's whole store, which Node may share among several.
    const tar = new Uint8Array(brotliDecompressSync(pack, { maxOutputLength: SizeLimit.recording * MEGABYTE }));
    return new Map(parseTar(tar).map(({ name, data = new Uint8Array() }) => [name, data]));
  } catch (error) {
    throw new UserError(`${path} cannot be unpacked: ${messageOf(error)}`);
  }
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

/** The files of a run, by their paths within it, whether they lie in a folder, a zip or a pack. */
export class RunFiles {
  private latest?: { name: string; pack: Pack };

  constructor(
    private readonly path: string,
    private readonly zip?: Zip,
    /** The run's folder within the zip. */
    private readonly top = "",
  ) {}

  has(name: string): boolean {
    return this.isLoose(name) || this.packed(name) !== undefined;
  }

  bytes(name: string): Buffer {
    const packed = this.isLoose(name) ? undefined : this.packed(name);
    return packed ? Buffer.from(packed.buffer, packed.byteOffset, packed.length) : this.loose(name);
  }

  /** Those of a scenario's files that it has. */
  scenario(folder: string): Pack {
    const names = SCENARIO_FILES.filter((name) => this.has(`${folder}/${name}`));
    return new Map(names.map((name) => [name, this.bytes(`${folder}/${name}`)]));
  }

  private packed(path: string): Uint8Array | undefined {
    const name = posix.dirname(path) + PACK;
    if (this.latest?.name !== name) {
      if (!this.isLoose(name)) return undefined;
      this.latest = { name, pack: filesIn(this.loose(name), join(this.path, name)) };
    }
    return this.latest.pack.get(posix.basename(path));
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

import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32, createInflateRaw } from "node:zlib";
import AdmZip, { type IZipEntry } from "adm-zip";
import { messageOf, UserError } from "./errors.js";
import { checkFile, checkSize, writeFile } from "./files.js";

/** Folders, and what macOS adds beside each file that it zips. */
const NO_FILE = /^__MACOSX\/|\/$/;
const LEADS_OUTSIDE = /^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i;
const STORED = 0;

const causeOf = (error: unknown) => messageOf(error).replace("ADM-ZIP: ", "");

/** A zip that a user gave. The limit holds for it packed and unpacked, and only what is asked for is unpacked. */
export class Zip {
  private readonly entries: Map<string, IZipEntry>;

  constructor(
    readonly path: string,
    private readonly limitMb: number,
  ) {
    checkFile(path, limitMb);
    const bytes = readFileSync(path);
    try {
      // PowerShell writes backslashes.
      const named = new AdmZip(bytes).getEntries().map((each) => [each.entryName.replaceAll("\\", "/"), each] as const);
      this.entries = new Map(named.filter(([name]) => !NO_FILE.test(name)));
    } catch (error) {
      throw new UserError(`${path} is neither a folder nor a zip file: ${causeOf(error)}`);
    }
    const outside = this.names.find((name) => LEADS_OUTSIDE.test(name));
    if (outside) throw new UserError(`${path} holds ${JSON.stringify(outside)}, which is no relative path within it.`);
    const unpacked = [...this.entries.values()].reduce((total, { header }) => total + header.size, 0);
    checkSize(`${path}, unpacked,`, unpacked, limitMb);
  }

  /** The paths of its files, with forward slashes. */
  get names(): string[] {
    return [...this.entries.keys()];
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  /** The topmost folders that hold a file of this name, each as a prefix for paths. */
  foldersWith(name: string): string[] {
    const folders = this.names
      .filter((each) => `/${each}`.endsWith(`/${name}`))
      .map((each) => each.slice(0, -name.length));
    const depthOf = (folder: string) => folder.split("/").length;
    const least = Math.min(...folders.map(depthOf));
    return folders.filter((folder) => depthOf(folder) === least);
  }

  bytes(name: string, limitMb = this.limitMb): Buffer {
    const entry = this.entry(name);
    checkSize(join(this.path, name), entry.header.size, limitMb);
    try {
      return entry.getData();
    } catch (error) {
      throw this.unpackable(name, causeOf(error));
    }
  }

  /** For a file that is too large to hold unpacked, such as a world's dump. */
  async *stream(name: string): AsyncGenerator<Buffer> {
    const entry = this.entry(name);
    let sum = 0;
    try {
      const packed = entry.getCompressedData();
      for await (const bytes of entry.header.method === STORED ? slicesOf(packed) : createInflateRaw().end(packed)) {
        sum = crc32(bytes, sum);
        yield bytes;
      }
    } catch (error) {
      throw this.unpackable(name, causeOf(error));
    }
    if (sum !== entry.header.crc) throw this.unpackable(name, "it is damaged");
  }

  async unpack(folder: string, names = this.names): Promise<void> {
    for (const name of names) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFile(join(folder, name), this.bytes(name));
    }
  }

  private entry(name: string): IZipEntry {
    const entry = this.entries.get(name);
    if (!entry) throw new UserError(`${join(this.path, name)} does not exist.`);
    if (entry.header.encrypted) throw this.unpackable(name, "it has a password");
    return entry;
  }

  private unpackable(name: string, cause: string): UserError {
    return new UserError(`${join(this.path, name)} cannot be unpacked: ${cause}`);
  }
}

function* slicesOf(bytes: Buffer, size = 2 ** 16): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

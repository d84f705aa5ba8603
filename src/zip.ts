import { closeSync, createReadStream, createWriteStream, openSync, readSync, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { crc32, inflateRawSync } from "node:zlib";
import { type Entry, fromRandomAccessReader, RandomAccessReader, type ZipFile } from "yauzl";
import { messageOf, UserError } from "./errors.js";
import { checkFile, checkSize } from "./files.js";

/** What macOS adds beside each file that it zips. */
const RESOURCE_FORK = /^__MACOSX\//;

function bytesAt(path: string, position: number, length: number): Buffer {
  const [file, bytes] = [openSync(path, "r"), Buffer.alloc(length)];
  try {
    if (readSync(file, bytes, 0, length, position) < length) throw new Error("it is cut short");
    return bytes;
  } finally {
    closeSync(file);
  }
}

/** It answers at once, so yauzl does too, and it keeps no file open. */
class FileReader extends RandomAccessReader {
  constructor(private readonly path: string) {
    super();
  }

  override read(buffer: Buffer, offset: number, length: number, position: number, done: (error: null) => void): void {
    bytesAt(this.path, position, length).copy(buffer, offset);
    done(null);
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return createReadStream(this.path, { start, end: end - 1 });
  }
}

function answerOf<T>(ask: (answer: (error: Error | null, value: T) => void) => void): T {
  const answers: [Error | null, T][] = [];
  ask((error, value) => answers.push([error, value]));
  const [answer] = answers;
  if (!answer || answer[0]) throw answer?.[0] ?? new Error("it is empty");
  return answer[1];
}

/** Reads a zip's list of files, and then only those that are asked for. The limit holds for it packed and unpacked. */
export class Zip {
  private readonly zip: ZipFile;
  private readonly entries = new Map<string, Entry>();

  constructor(
    readonly path: string,
    limitMb: number,
  ) {
    checkFile(path, limitMb);
    try {
      const options = { lazyEntries: true, autoClose: false };
      this.zip = answerOf((answer) =>
        fromRandomAccessReader(new FileReader(path), statSync(path).size, options, answer),
      );
      for (let count = 0; count < this.zip.entryCount; count++) {
        const entry = answerOf<Entry>((answer) => {
          this.zip.removeAllListeners().once("error", answer);
          this.zip.once("entry", (found) => answer(null, found)).readEntry();
        });
        if (!entry.fileName.endsWith("/") && !RESOURCE_FORK.test(entry.fileName))
          this.entries.set(entry.fileName, entry);
      }
    } catch (error) {
      throw new UserError(`${path} is neither a folder nor a zip file: ${messageOf(error)}`);
    }
    const unpacked = [...this.entries.values()].reduce((total, entry) => total + entry.uncompressedSize, 0);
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

  bytes(name: string, limitMb: number): Buffer {
    const entry = this.entry(name);
    checkSize(join(this.path, name), entry.uncompressedSize, limitMb);
    try {
      if (entry.isEncrypted()) throw new Error("it has a password");
      const { fileDataStart } = answerOf<{ fileDataStart: number }>((answer) =>
        this.zip.readLocalFileHeader(entry, { minimal: true }, answer),
      );
      const packed = bytesAt(this.path, fileDataStart, entry.compressedSize);
      const bytes = entry.isCompressed()
        ? inflateRawSync(packed, { maxOutputLength: entry.uncompressedSize + 1 })
        : packed;
      if (crc32(bytes) !== entry.crc32) throw new Error("it is damaged");
      return bytes;
    } catch (error) {
      throw this.unpackable(name, error);
    }
  }

  async *stream(name: string): AsyncGenerator<Buffer> {
    const entry = this.entry(name);
    try {
      let sum = 0;
      for await (const bytes of await this.zip.openReadStreamPromise(entry)) {
        sum = crc32(bytes, sum);
        yield bytes;
      }
      if (sum !== entry.crc32) throw new Error("it is damaged");
    } catch (error) {
      throw this.unpackable(name, error);
    }
  }

  async unpack(folder: string, names = this.names): Promise<void> {
    for (const name of names) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await pipeline(this.stream(name), createWriteStream(join(folder, name)));
    }
  }

  private entry(name: string): Entry {
    const entry = this.entries.get(name);
    if (!entry) throw new UserError(`${join(this.path, name)} does not exist.`);
    return entry;
  }

  private unpackable(name: string, error: unknown): UserError {
    return new UserError(`${join(this.path, name)} cannot be unpacked: ${messageOf(error)}`);
  }
}

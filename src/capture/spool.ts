import { randomUUID } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writing } from "../files.js";

/** Bytes that may be too many to hold. A Buffer is one too. */
export interface Source {
  readonly length: number;
  subarray(start: number, end: number): Buffer;
}

/** An open file, read a window at a time. */
export class FileSource implements Source {
  length: number;
  private window = Buffer.alloc(0);
  private windowAt = 0;

  constructor(
    protected readonly file: number,
    private readonly windowSize = 2 ** 16,
  ) {
    this.length = fstatSync(file).size;
  }

  subarray(start: number, end: number): Buffer {
    if (start < this.windowAt || end > this.windowAt + this.window.length) {
      const fresh = Buffer.allocUnsafe(Math.max(this.windowSize, end - start));
      this.window = fresh.subarray(0, readSync(this.file, fresh, 0, fresh.length, start));
      this.windowAt = start;
    }
    return this.window.subarray(start - this.windowAt, end - this.windowAt);
  }

  close(): void {
    closeSync(this.file);
  }
}

const ONLY_THE_OWNER = 0o600;
const WRITE_SIZE = 2 ** 16;

/** A temporary file to add to and read back. It has no name once it is open, so not even a kill leaves it behind. */
export class Spool extends FileSource {
  private readonly path: string;
  private unwritten: Buffer[] = [];
  private written = 0;

  constructor(windowSize?: number) {
    const path = join(tmpdir(), `ace-trade-read-${randomUUID()}`);
    const file = writing(path, () => openSync(path, "ax+", ONLY_THE_OWNER));
    rmSync(path);
    super(file, windowSize);
    this.path = path;
  }

  add(bytes: Buffer): void {
    this.unwritten.push(bytes);
    this.length += bytes.length;
    if (this.length - this.written >= WRITE_SIZE) this.flush();
  }

  override subarray(start: number, end: number): Buffer {
    if (end > this.written) this.flush();
    return super.subarray(start, end);
  }

  private flush(): void {
    writing(this.path, () => writeFileSync(this.file, Buffer.concat(this.unwritten)));
    this.unwritten = [];
    this.written = this.length;
  }
}

import { align, Writer } from "../../protocol/codec.js";

/** A landblock fills one exactly. */
const BLOCK_SIZE = 256;
const HEADER_SIZE = 1024;
const BLOCK_PAYLOAD = BLOCK_SIZE - 4;
const HEADER_OFFSET = 0x140;
const SIGNATURE = 0x5442;
const NODE_BRANCHES = 62;
const NODE_ENTRIES = 61;
const ENTRY_WORDS = 6;
const ITERATION_RECORD = 0xffff0001;

export interface DatRecord {
  id: number;
  /** The first word is the place of the id, which the archive fills in. So records may share their bytes. */
  bytes: Buffer;
}

/** Pads to a multiple of four, counted from the start of the record. */
export const ALIGN = null;
export type Part = Buffer | typeof ALIGN | readonly Part[];

export function concat(...parts: Part[]): Buffer {
  const writer = new Writer();
  function add(part: Part): void {
    if (part === ALIGN) align.write(writer, undefined, {});
    else if (Buffer.isBuffer(part)) writer.put(part);
    else part.forEach(add);
  }
  add(parts);
  return writer.finish();
}

type Entry = [flags: number, id: number, offset: number, size: number, date: number, iteration: number];

function words(values: number[]): Buffer {
  const bytes = Buffer.allocUnsafe(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeInt32LE(value | 0, 4 * index);
  return bytes;
}

const padded = (values: number[], length: number) => values.concat(Array(length - values.length).fill(0));
const roomFor = (bytes: Buffer) => Math.ceil(bytes.length / BLOCK_PAYLOAD) * BLOCK_SIZE;

/** The DAT container: chains of blocks, found through a B-tree of record ids. */
export function datArchive(dataSet: number, iteration: number, records: DatRecord[]): Buffer {
  const stored: Buffer[] = [];
  let size = HEADER_SIZE;

  function store(bytes: Buffer): number {
    stored.push(bytes);
    size += roomFor(bytes);
    return size - roomFor(bytes);
  }

  function storeNode(entries: Entry[]): number {
    let own = entries;
    const branches: number[] = [];
    if (entries.length > NODE_ENTRIES) {
      const children = Math.min(NODE_BRANCHES, Math.ceil((entries.length + 1) / (NODE_ENTRIES + 1)));
      const cut = (child: number) => Math.floor((child * (entries.length + 1)) / children);
      own = [];
      for (let child = 0; child < children; child++) {
        branches.push(storeNode(entries.slice(cut(child), cut(child + 1) - 1)));
        own.push(...entries.slice(cut(child + 1) - 1, cut(child + 1)));
      }
    }
    const fields = ([] as number[]).concat(...own);
    return store(words(padded(branches, NODE_BRANCHES).concat(own.length, padded(fields, ENTRY_WORDS * NODE_ENTRIES))));
  }

  const iterations = { id: ITERATION_RECORD, bytes: words([iteration, -iteration, 1]) };
  const sorted = records.concat(iterations).sort((a, b) => a.id - b.id);
  const entries = sorted.map(({ id, bytes }): Entry => [0, id, store(bytes), bytes.length, 0, 1]);
  const root = storeNode(entries);
  const archive = Buffer.alloc(size);
  archive.set(words([SIGNATURE, BLOCK_SIZE, size, dataSet, 0, 0, 0, 0, root]), HEADER_OFFSET);
  let block = HEADER_SIZE;
  for (const bytes of stored) {
    for (let start = 0; start < bytes.length; start += BLOCK_PAYLOAD, block += BLOCK_SIZE) {
      if (start + BLOCK_PAYLOAD < bytes.length) archive.writeUInt32LE(block + BLOCK_SIZE, block);
      archive.set(bytes.length > BLOCK_PAYLOAD ? bytes.subarray(start, start + BLOCK_PAYLOAD) : bytes, block + 4);
    }
  }
  for (const [, id, offset] of entries) if (id !== ITERATION_RECORD) archive.writeUInt32LE(id, offset + 4);
  return archive;
}

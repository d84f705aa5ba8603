import { encode, i32, paddingAfter, u32 } from "../protocol/codec.js";

const BLOCK_SIZE = 1024;
const BLOCK_PAYLOAD = BLOCK_SIZE - 4;
const HEADER_OFFSET = 0x140;
const SIGNATURE = 0x5442;
const NODE_BRANCHES = 62;
const NODE_ENTRIES = 61;
const ENTRY_SIZE = 24;
const ITERATION_RECORD = 0xffff0001;

export interface DatRecord {
  id: number;
  bytes: Buffer;
}

/** Pads to a multiple of four, counted from the start of the record. */
export const ALIGN = null;
export type Part = Buffer | typeof ALIGN | readonly Part[];

export function concat(...parts: Part[]): Buffer {
  const chunks: Buffer[] = [];
  let length = 0;
  const add = (part: Part): void => {
    if (part !== ALIGN && !Buffer.isBuffer(part)) {
      for (const inner of part) add(inner);
      return;
    }
    const chunk = part === ALIGN ? Buffer.alloc(paddingAfter(length)) : part;
    chunks.push(chunk);
    length += chunk.length;
  };
  add(parts);
  return Buffer.concat(chunks);
}

const words = (...values: number[]) => values.map((value) => encode(u32, value));

/** The DAT container: chains of blocks, found through a B-tree of record ids. */
export function datArchive(dataSet: number, iteration: number, records: DatRecord[]): Buffer {
  const blocks: Buffer[] = [];
  const nextOffset = () => BLOCK_SIZE * (blocks.length + 1);

  function store(bytes: Buffer): number {
    const first = nextOffset();
    for (let start = 0; start < bytes.length; start += BLOCK_PAYLOAD) {
      const block = Buffer.alloc(BLOCK_SIZE);
      blocks.push(block);
      if (start + BLOCK_PAYLOAD < bytes.length) block.writeUInt32LE(nextOffset());
      bytes.copy(block, 4, start, start + BLOCK_PAYLOAD);
    }
    return first;
  }

  function storeNode(entries: Buffer[]): number {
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
    const unusedBranches = Buffer.alloc(4 * (NODE_BRANCHES - branches.length));
    const unusedEntries = Buffer.alloc(ENTRY_SIZE * (NODE_ENTRIES - own.length));
    return store(concat(words(...branches), unusedBranches, words(own.length), own, unusedEntries));
  }

  const iterations = concat([iteration, -iteration, 1].map((value) => encode(i32, value)));
  const sorted = [...records, { id: ITERATION_RECORD, bytes: iterations }].sort((a, b) => a.id - b.id);
  const root = storeNode(sorted.map(({ id, bytes }) => concat(words(0, id, store(bytes), bytes.length, 0, 1))));
  const header = Buffer.alloc(BLOCK_SIZE);
  concat(words(SIGNATURE, BLOCK_SIZE, nextOffset(), dataSet, 0, 0, 0, 0, root)).copy(header, HEADER_OFFSET);
  return concat(header, blocks);
}

import { type Codec, count16, count32, list, type Names, type Reader, u16, u32 } from "./codec.js";

// Entries are traced by key, as `ints.19`, so that one which goes missing does not shift those after it.

/** Reads entries that begin with a 32-bit key. A key that comes again is traced as `19#2`, so that it hides nothing. */
function readByKey<T>(reader: Reader, count: number, readRest: (key: number, offset: number) => T): T[] {
  if (count > reader.remaining) reader.fail(`claims ${count} items in ${reader.remaining} bytes`);
  const copies = new Map<number, number>();
  return Array.from({ length: count }, () => {
    const offset = reader.offset;
    const key = reader.take(4).readUInt32LE();
    const copy = (copies.get(key) ?? 0) + 1;
    copies.set(key, copy);
    return reader.within(copy === 1 ? key : `${key}#${copy}`, () => readRest(key, offset));
  });
}

export interface Table<T> {
  /** Means nothing to a reader. */
  buckets: number;
  entries: { key: number; value: T }[];
}

/** The protocol's hash table. */
export const table = <T>(value: Codec<T>, keyNames?: Names): Codec<Table<T>> => ({
  read(reader) {
    const length = reader.member("length", count16);
    const buckets = reader.member("buckets", u16);
    const entries = readByKey(reader, length, (key, offset) => {
      reader.within("key", () => reader.note(offset, "count", key, keyNames));
      return { key, value: value.read(reader, {}) };
    });
    return { buckets, entries };
  },
  write(writer, { buckets, entries }) {
    count16.write(writer, entries.length, {});
    u16.write(writer, buckets, {});
    for (const entry of entries) {
      u32.write(writer, entry.key, {});
      value.write(writer, entry.value, {});
    }
  },
});

/** A list of ids whose order means nothing. */
export const idSet: Codec<number[]> = {
  ...list(u32),
  read: (reader) =>
    readByKey(reader, reader.member("length", count32), (id, offset) => {
      reader.note(offset, "integer", id);
      return id;
    }),
};

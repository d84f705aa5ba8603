import { windows1252fromString, windows1252toString } from "@exodus/bytes/single-byte.js";

/** Bytes that do not fit their layout. The message names the field. */
export class DecodeError extends Error {
  override name = "DecodeError";
}

export type Names = Readonly<Record<string, number>>;

/** One value as it lay on the wire. A `count` only says how many fields follow, or which: a table's key is one. */
export interface Field {
  path: string;
  offset: number;
  size: number;
  kind: "integer" | "float" | "guid" | "text" | "bytes" | "count";
  value: number | string;
  names?: Names;
}

const NO_SIBLINGS: Siblings = {};

export class Reader {
  offset = 0;
  readonly path: (string | number)[] = [];

  constructor(
    readonly bytes: Buffer,
    /** Filled with every field read, when given. */
    readonly trace?: Field[],
  ) {}

  get remaining(): number {
    return this.bytes.length - this.offset;
  }

  fail(problem: string): never {
    throw new DecodeError(`${this.path.join(".") || "start"} at byte ${this.offset}: ${problem}`);
  }

  /** Moves past so many bytes, and gives the offset of the first. */
  pass(size: number): number {
    if (size > this.remaining) this.fail(`needs ${size} bytes, ${this.remaining} left`);
    this.offset += size;
    return this.offset - size;
  }

  take(size: number): Buffer {
    return this.bytes.subarray(this.pass(size), this.offset);
  }

  skipPadding(size: number): void {
    for (let at = this.pass(size); at < this.offset; at++) if (this.bytes[at] !== 0) this.fail("padding is not zero");
  }

  note(offset: number, kind: Field["kind"], value: number | string, names?: Names): void {
    this.trace?.push({ path: this.path.join("."), offset, size: this.offset - offset, kind, value, names });
  }

  within<T>(key: string | number, read: () => T): T {
    this.path.push(key);
    const value = read();
    this.path.pop();
    return value;
  }

  member<T>(key: string | number, codec: Codec<T>, siblings = NO_SIBLINGS): T {
    this.path.push(key);
    const value = codec.read(this, siblings);
    this.path.pop();
    return value;
  }
}

export class Writer {
  bytes = Buffer.allocUnsafe(64);
  length = 0;

  /** Makes room for so many more bytes, and gives the offset of the first. */
  extend(size: number): number {
    const start = this.length;
    this.length += size;
    if (this.length > this.bytes.length) {
      const grown = Buffer.allocUnsafe(2 * this.length);
      grown.set(this.bytes);
      this.bytes = grown;
    }
    return start;
  }

  put(bytes: Uint8Array): void {
    const start = this.extend(bytes.length);
    this.bytes.set(bytes, start);
  }

  pad(size: number): void {
    for (let at = this.extend(size); at < this.length; at++) this.bytes[at] = 0;
  }

  finish(): Buffer {
    return this.bytes.subarray(0, this.length);
  }
}

/** The earlier fields of the enclosing struct, on which a later one may depend. */
export type Siblings = Readonly<Record<string, unknown>>;

/** A layout, declared once for both directions. */
export interface Codec<T> {
  read(reader: Reader, siblings: Siblings): T;
  write(writer: Writer, value: T, siblings: Siblings): void;
}
export type ValueOf<C> = C extends Codec<infer T> ? T : never;

export function encode<T>(codec: Codec<T>, value: T): Buffer {
  const writer = new Writer();
  codec.write(writer, value, {});
  return writer.finish();
}

interface Scalar {
  size: number;
  get(bytes: Buffer, at: number): number;
  set(bytes: Buffer, value: number, at: number): void;
}

// Spelt out, since a method that is looked up by its name is several times slower.
const U8: Scalar = { size: 1, get: (b, at) => b.readUInt8(at), set: (b, value, at) => b.writeUInt8(value, at) };
const U16: Scalar = { size: 2, get: (b, at) => b.readUInt16LE(at), set: (b, value, at) => b.writeUInt16LE(value, at) };
const U32: Scalar = { size: 4, get: (b, at) => b.readUInt32LE(at), set: (b, value, at) => b.writeUInt32LE(value, at) };
const I32: Scalar = { size: 4, get: (b, at) => b.readInt32LE(at), set: (b, value, at) => b.writeInt32LE(value, at) };
const F32: Scalar = { size: 4, get: (b, at) => b.readFloatLE(at), set: (b, value, at) => b.writeFloatLE(value, at) };
const F64: Scalar = { size: 8, get: (b, at) => b.readDoubleLE(at), set: (b, value, at) => b.writeDoubleLE(value, at) };

const scalar = ({ size, get, set }: Scalar, kind: Field["kind"], names?: Names): Codec<number> => ({
  read(reader) {
    const value = get(reader.bytes, reader.pass(size));
    if (reader.trace) reader.note(reader.offset - size, kind, value, names);
    return value;
  },
  write(writer, value) {
    const start = writer.extend(size);
    set(writer.bytes, value, start);
  },
});

export const u8 = scalar(U8, "integer");
export const u16 = scalar(U16, "integer");
export const u32 = scalar(U32, "integer");
export const i32 = scalar(I32, "integer");
export const f32 = scalar(F32, "float");
export const f64 = scalar(F64, "float");
export const guid = scalar(U32, "guid");
export const count8 = scalar(U8, "count");
export const count16 = scalar(U16, "count");
export const count32 = scalar(U32, "count");
export const enum8 = (names: Names) => scalar(U8, "integer", names);
export const enum16 = (names: Names) => scalar(U16, "integer", names);
export const enum32 = (names: Names) => scalar(U32, "integer", names);

const long = (type: "BigUInt64LE" | "BigInt64LE"): Codec<bigint> => ({
  read(reader) {
    const value = reader.take(8)[`read${type}`]();
    reader.note(reader.offset - 8, "integer", String(value));
    return value;
  },
  write(writer, value) {
    const bytes = Buffer.allocUnsafe(8);
    bytes[`write${type}`](value);
    writer.put(bytes);
  },
});

export const u64 = long("BigUInt64LE");
export const i64 = long("BigInt64LE");

export const paddingAfter = (length: number) => -length & 3;

/** Zeros up to a multiple of four bytes, counted from the start of the message. */
export const align: Codec<undefined> = {
  read: (reader) => void reader.skipPadding(paddingAfter(reader.offset)),
  write: (writer) => writer.pad(paddingAfter(writer.length)),
};

/** A 16-bit length, code page 1252 text, and padding of its own. */
export const text: Codec<string> = {
  read(reader) {
    const length = reader.member("length", count16);
    const value = windows1252toString(reader.take(length));
    reader.note(reader.offset - length, "text", value);
    reader.skipPadding(paddingAfter(2 + length));
    return value;
  },
  write(writer, value) {
    count16.write(writer, value.length, {});
    writer.put(windows1252fromString(value));
    writer.pad(paddingAfter(2 + value.length));
  },
};

const PACKED_IS_LONG = 0x8000;

/** Two bytes below 0x8000 and four from there on. */
export const packed: Codec<number> = {
  read(reader) {
    const start = reader.offset;
    const high = U16.get(reader.bytes, reader.pass(2));
    const value =
      high & PACKED_IS_LONG ? (high - PACKED_IS_LONG) * 0x10000 + U16.get(reader.bytes, reader.pass(2)) : high;
    reader.note(start, "integer", value);
    return value;
  },
  write(writer, value) {
    if (value >= PACKED_IS_LONG) u16.write(writer, (value >>> 16) | PACKED_IS_LONG, {});
    u16.write(writer, value & 0xffff, {});
  },
};

/** Uninterpreted bytes: by default, all that are left. */
export const bytes = (size?: (siblings: Siblings) => number): Codec<Buffer> => ({
  read(reader, siblings) {
    const value = reader.take(size?.(siblings) ?? reader.remaining);
    if (reader.trace && value.length) reader.note(reader.offset - value.length, "bytes", value.toString("hex"));
    return value;
  },
  write: (writer, value) => writer.put(value),
});

type Shape = Record<string, Codec<unknown>>;
export type Struct<S extends Shape> = {
  [K in keyof S as undefined extends ValueOf<S[K]> ? never : K]: ValueOf<S[K]>;
} & {
  [K in keyof S as undefined extends ValueOf<S[K]> ? K : never]?: ValueOf<S[K]>;
};

export function struct<S extends Shape>(shape: S): Codec<Struct<S>> {
  const members = Object.entries(shape).map(([key, codec]) => ({ key, codec }));
  return {
    read(reader) {
      const value: Record<string, unknown> = {};
      for (const { key, codec } of members) {
        const member = reader.member(key, codec, value);
        if (member !== undefined) value[key] = member;
      }
      return value as Struct<S>;
    },
    write(writer, value: Siblings) {
      for (const { key, codec } of members) codec.write(writer, value[key], value);
    },
  };
}

export function when<T>(present: (siblings: Siblings) => boolean, codec: Codec<T>): Codec<T | undefined> {
  return {
    read: (reader, siblings) => (present(siblings) ? codec.read(reader, siblings) : undefined),
    write(writer, value, siblings) {
      if (present(siblings)) codec.write(writer, value as T, siblings);
    },
  };
}

/** Present when a bit of an earlier field is set. */
export const ifBit = <T>(bit: number, codec: Codec<T>, flags = "flags") =>
  when((siblings) => (Number(siblings[flags] ?? 0) & bit) !== 0, codec);

/** The end of a message, which some senders leave out. */
export const ifMore = <T>(codec: Codec<T>): Codec<T | undefined> => ({
  read: (reader, siblings) => (reader.remaining > 0 ? codec.read(reader, siblings) : undefined),
  write(writer, value, siblings) {
    if (value !== undefined) codec.write(writer, value, siblings);
  },
});

/** As many items as an earlier field says. */
export function repeat<T>(times: (siblings: Siblings) => number, item: Codec<T>): Codec<T[]> {
  return {
    read(reader, siblings) {
      const length = times(siblings);
      if (length > reader.remaining) reader.fail(`claims ${length} items in ${reader.remaining} bytes`);
      const items: T[] = [];
      for (let index = 0; index < length; index++) items.push(reader.member(index, item));
      return items;
    },
    write(writer, items) {
      for (const value of items) item.write(writer, value, {});
    },
  };
}

/** A count, then that many items. */
export function list<T>(item: Codec<T>, count = count32): Codec<T[]> {
  const items = repeat((siblings) => Number(siblings.length), item);
  return {
    read: (reader) => items.read(reader, { length: reader.member("length", count) }),
    write(writer, value) {
      count.write(writer, value.length, {});
      items.write(writer, value, {});
    },
  };
}

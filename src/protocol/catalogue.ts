import { type Codec, DecodeError, encode, enum32, type Field, type Names, Reader, u32, type ValueOf } from "./codec.js";
import { hex } from "./numbers.js";

/** Each message's number and layout, by name. Of two with one number, the later is the one that is decoded. */
type Layouts = Record<string, readonly [number, Codec<unknown>]>;

/** The bodies of messages that fit no layout. */
interface Undecoded {
  Unknown: { id: string; data: Buffer };
  Malformed: { problem: string };
}

/** The body of each message, by name. */
export type BodiesOf<L extends Layouts> = { [K in keyof L]: ValueOf<L[K][1]> } & Undecoded;
/** Any one of them, as it was decoded. */
export type Decoded<Bodies, Frame> = {
  [K in keyof Bodies]: { name: K; body: Bodies[K]; frame?: Frame; leftover?: number };
}[keyof Bodies];

/** The messages that share one opcode, and are told apart by a type after their frame. */
interface Family<Frame> {
  name: string;
  /** What a member with no layout is called, before its number. */
  noun: string;
  opcode: number;
  frame: Codec<Frame>;
  layouts: Layouts;
}

function index(layouts: Layouts, otherNames: Names = {}) {
  const byId = new Map(Object.entries(layouts).map(([name, [id, codec]]) => [id, { name, codec }]));
  const names = Object.fromEntries([...byId].map(([id, { name }]) => [name, id]));
  return { byId, idCodec: enum32({ ...names, ...otherNames }) };
}

/** All the messages of one direction. */
export class Catalogue<Frame> {
  private readonly opcodes;
  private readonly types;

  constructor(
    private readonly messages: Layouts,
    private readonly family: Family<Frame>,
  ) {
    this.opcodes = index(messages, { [family.name]: family.opcode });
    this.types = index(family.layouts);
  }

  decode(data: Buffer, trace?: Field[]): { name: string; body: unknown; frame?: Frame; leftover?: number } {
    const reader = new Reader(data, trace);
    let head: ReturnType<typeof this.readHead> | undefined;
    try {
      head = this.readHead(reader);
      const { name, codec, frame } = head;
      if (!codec) return { name: "Unknown", body: { id: name, data: data.subarray(reader.offset) }, frame };
      return { name, body: codec.read(reader, {}), frame, leftover: reader.remaining };
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      const problem = `${head?.name ?? "message"} ${error.message}`;
      return { name: "Malformed", body: { problem }, frame: head?.frame };
    }
  }

  nameOf(data: Buffer): string {
    try {
      return this.readHead(new Reader(data)).name;
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      return "Malformed";
    }
  }

  encode(name: string, body: unknown, frame?: Frame): Buffer {
    const layout = this.family.layouts[name] ?? this.messages[name];
    if (!layout) throw new Error(`${name} has no layout`);
    const [id, codec] = layout;
    // The frame is a multiple of four bytes, so a body aligns the same without it.
    const head = frame ? [encode(u32, this.family.opcode), encode(this.family.frame, frame)] : [];
    return Buffer.concat([...head, encode(u32, id), encode(codec, body)]);
  }

  /** A message with no layout has its number for a name. */
  private readHead(reader: Reader): { name: string; codec?: Codec<unknown>; frame?: Frame } {
    reader.path.push("frame");
    const opcode = reader.member("opcode", this.opcodes.idCodec);
    const frame = opcode === this.family.opcode ? this.family.frame.read(reader, {}) : undefined;
    const id = frame ? reader.member("type", this.types.idCodec) : opcode;
    reader.path.pop();
    const known = (frame ? this.types : this.opcodes).byId.get(id);
    return { name: known?.name ?? (frame ? `${this.family.noun}-${hex(id)}` : hex(id)), codec: known?.codec, frame };
  }
}

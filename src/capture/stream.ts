import { DecodeError } from "../protocol/codec.js";
import { Isaac } from "../protocol/isaac.js";
import type { Direction } from "../protocol/layout.js";
import { type Fragment, type Packet, USUAL_ID } from "../protocol/packet.js";
import { withoutPassword } from "./passwords.js";
import type { Spool } from "./spool.js";

/** How far from its packet's number ACE lets a key be. */
const KEY_WINDOW = 256;
const FIRST_KEYED_PACKET = 2;
/** After a longer gap in the capture, the keys are not checked. */
const MAX_MISSED_PACKETS = 4096;

export interface Arrival {
  frame: number;
  time: number;
}

export interface CapturedMessage extends Arrival {
  direction: Direction;
  queue: number;
  bytes: Buffer;
}

/** What stays in memory of each message, as four words. The rest is in the spool, at `place`. */
const Word = { id: 0, sequence: 1, frame: 2, place: 3, count: 4 } as const;
/** What stands before a message's bytes in the spool. */
const Head = { time: 0, queue: 8, length: 10, size: 14 } as const;

/**
 * One direction of a session, as a bystander sees it. Unlike a bot, it cannot ask for what it missed,
 * so it waits for nothing and may begin anywhere.
 */
export class Stream {
  private readonly partial = new Map<string, { sequence: number; count: number; pieces: Map<number, Buffer> }>();
  private words = new Uint32Array(0);
  private joined = 0;
  private readonly keys: number[] = [];
  private keystream?: Isaac;
  /** How far a key's place is behind its packet's number. A packet may take a number and no key. */
  private lag = FIRST_KEYED_PACKET;
  private packets = 0;

  constructor(
    private readonly direction: Direction,
    private readonly spool: Spool,
  ) {}

  /** Without the seed from the handshake, a keyed checksum cannot be checked. */
  seed(seed: number): void {
    this.keystream ??= new Isaac(seed);
  }

  add({ sequence, key, fragments = [] }: Packet, arrival: Arrival): void {
    this.packets++;
    if (key !== undefined && sequence < this.packets + MAX_MISSED_PACKETS) this.checkKey(key, sequence);
    for (const fragment of fragments) this.join(fragment, arrival);
  }

  /** By frame, and in the order of their numbers. One that overtook another counts as arriving with it. */
  *messages(): Generator<CapturedMessage> {
    const ordered = this.distinct();
    const arrivedWith = new Uint32Array(this.joined);
    let latest = ordered[0] ?? 0;
    for (const each of ordered) {
      if (this.differ(each, latest, Word.id) !== 0 || this.differ(each, latest, Word.frame) > 0) latest = each;
      arrivedWith[each] = latest;
    }
    const frameOf = (each: number) => this.word(arrivedWith[each] ?? 0, Word.frame);
    ordered.sort((a, b) => frameOf(a) - frameOf(b) || this.differ(a, b, Word.sequence));
    for (const each of ordered) {
      const time = this.stored(arrivedWith[each] ?? 0, 0, Head.size).readDoubleLE(Head.time);
      const head = this.stored(each, 0, Head.size);
      const bytes = this.stored(each, Head.size, head.readUInt32LE(Head.length));
      yield { frame: frameOf(each), time, direction: this.direction, queue: head.readUInt16LE(Head.queue), bytes };
    }
  }

  /** The messages that the capture holds only in part, or skips. */
  get missing(): number {
    const unjoined = new Map(this.partial);
    const numbers: number[] = [];
    for (let each = 0; each < this.joined; each++) {
      const sequence = this.word(each, Word.sequence);
      // A piece may come again after its message was whole.
      if (unjoined.size > 0) unjoined.delete(`${this.word(each, Word.id)} ${sequence}`);
      numbers.push(sequence);
    }
    for (const { sequence } of unjoined.values()) numbers.push(sequence);
    const gapBefore = (number: number, index: number, all: Uint32Array) =>
      Math.max(0, number - (all[index - 1] ?? number) - 1);
    return new Uint32Array(numbers).sort().reduce((sum, ...place) => sum + gapBefore(...place), unjoined.size);
  }

  private checkKey(key: number, sequence: number): void {
    if (!this.keystream) return;
    const due = sequence - this.lag;
    while (this.keys.length <= due) this.keys.push(this.keystream.next());
    if (this.keys[due] === key) return;
    while (this.keys.length <= due + KEY_WINDOW) this.keys.push(this.keystream.next());
    const from = Math.max(0, due - KEY_WINDOW);
    const found = this.keys.slice(from, due + KEY_WINDOW + 1).indexOf(key);
    if (found < 0) throw new DecodeError("the checksum is wrong");
    this.lag = sequence - from - found;
  }

  private word(message: number, word: number): number {
    return this.words[message * Word.count + word] ?? 0;
  }

  private differ(a: number, b: number, word: number): number {
    return this.word(a, word) - this.word(b, word);
  }

  private stored(message: number, offset: number, length: number): Buffer {
    const start = this.word(message, Word.place) + offset;
    return this.spool.subarray(start, start + length);
  }

  /** The first copy of each message, in the order of their ids. */
  private distinct(): number[] {
    const byId = (a: number, b: number) => this.differ(a, b, Word.id) || this.differ(a, b, Word.sequence);
    const all = Array.from({ length: this.joined }, (_, each) => each).sort(byId);
    return all.filter((each, index) => index === 0 || byId(each, all[index - 1] ?? 0) !== 0);
  }

  private join({ sequence, id = USUAL_ID, count, index, queue, data }: Fragment, { frame, time }: Arrival): void {
    const name = `${id} ${sequence}`;
    const message = this.partial.get(name) ?? { sequence, count, pieces: new Map<number, Buffer>() };
    if (index >= count || count !== message.count) {
      throw new DecodeError(`message ${sequence} cannot have a piece ${index} of ${count}`);
    }
    // A copy, since the piece would keep a whole window of the file in memory.
    if (message.pieces.set(index, count > 1 ? Buffer.copyBytesFrom(data) : data).size < count) {
      this.partial.set(name, message);
      return;
    }
    this.partial.delete(name);
    const pieces = [...message.pieces].sort(([a], [b]) => a - b).map(([, piece]) => piece);
    const bytes = withoutPassword(Buffer.concat(pieces), this.direction);
    if (this.words.length === this.joined * Word.count) {
      const grown = new Uint32Array(2 * this.words.length + Word.count);
      grown.set(this.words);
      this.words = grown;
    }
    this.words.set([id, sequence, frame, this.spool.length], this.joined++ * Word.count);
    const head = Buffer.allocUnsafe(Head.size);
    head.writeDoubleLE(time, Head.time);
    head.writeUInt16LE(queue, Head.queue);
    head.writeUInt32LE(bytes.length, Head.length);
    this.spool.add(head);
    this.spool.add(bytes);
  }
}

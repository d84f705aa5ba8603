import { DecodeError } from "./codec.js";
import { FRAGMENT_HEADER_SIZE, type Fragment, MAX_FRAGMENT_DATA } from "./packet.js";

/** ACE's largest ordinary messages, a full shop or a player's description, are a few dozen pieces. */
const MAX_PIECES = 2048;
const MAX_HELD_PIECES = 8192;

export interface WholeMessage {
  queue: number;
  bytes: Buffer;
}

export function split(sequence: number, { queue, bytes }: WholeMessage): Fragment[] {
  const count = Math.ceil(bytes.length / MAX_FRAGMENT_DATA);
  if (count === 1) return [{ sequence, count, index: 0, queue, data: bytes }];
  return Array.from({ length: count }, (_, index) => {
    const data = bytes.subarray(index * MAX_FRAGMENT_DATA, (index + 1) * MAX_FRAGMENT_DATA);
    return { sequence, count, index, queue, data };
  });
}

/** Groups fragments, in order, into as few packet bodies as hold them. */
export function fill(fragments: Fragment[]): Fragment[][] {
  const bodies: Fragment[][] = [];
  let room = 0;
  for (const fragment of fragments) {
    const size = FRAGMENT_HEADER_SIZE + fragment.data.length;
    if (size > room) {
      bodies.push([]);
      room = FRAGMENT_HEADER_SIZE + MAX_FRAGMENT_DATA;
    }
    bodies.at(-1)?.push(fragment);
    room -= size;
  }
  return bodies;
}

/** Joins fragments and releases messages in sequence order, since ACE lets short ones overtake long ones. */
export class Assembler {
  private readonly partial = new Map<number, { count: number; queue: number; pieces: Map<number, Buffer> }>();
  private held = 0;

  constructor(private next = 0) {}

  add({ sequence, count, index, queue, data }: Fragment): WholeMessage[] {
    if (sequence < this.next) return [];
    // Nearly every message is one piece that comes in its turn.
    if (sequence === this.next && count === 1 && index === 0 && this.held === 0) {
      this.next++;
      return [{ queue, bytes: data }];
    }
    const message = this.partial.get(sequence) ?? { count, queue, pieces: new Map<number, Buffer>() };
    if (index >= count || count > MAX_PIECES || count !== message.count) {
      throw new DecodeError(`message ${sequence} cannot have a piece ${index} of ${count}`);
    }
    if (message.pieces.has(index)) return [];
    if (this.held >= MAX_HELD_PIECES) {
      throw new DecodeError(`${MAX_HELD_PIECES} pieces are waiting for message ${this.next}, which never came`);
    }
    message.pieces.set(index, data);
    this.held++;
    this.partial.set(sequence, message);
    return this.release();
  }

  private release(): WholeMessage[] {
    const whole: WholeMessage[] = [];
    for (;;) {
      const message = this.partial.get(this.next);
      if (!message || message.pieces.size < message.count) return whole;
      const pieces = [...message.pieces].sort(([a], [b]) => a - b).map(([, data]) => data);
      whole.push({ queue: message.queue, bytes: Buffer.concat(pieces) });
      this.held -= message.count;
      this.partial.delete(this.next++);
    }
  }
}

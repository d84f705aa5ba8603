import { DecodeError } from "../protocol/codec.js";
import { Isaac } from "../protocol/isaac.js";
import type { Fragment, Packet } from "../protocol/packet.js";

/** How far ahead of its packet's number ACE lets a key be. */
const KEY_WINDOW = 256;
/** After a longer gap in the capture, the keys are not checked. */
const MAX_MISSED_PACKETS = 4096;

export interface Arrival {
  frame: number;
  time: number;
}

export interface Joined extends Arrival {
  queue: number;
  bytes: Buffer;
}

/**
 * One direction of a session, as a bystander sees it. Unlike a bot, it cannot ask for what it missed,
 * so it waits for nothing and may begin anywhere.
 */
export class Stream {
  private readonly partial = new Map<number, { count: number; pieces: Map<number, Buffer> }>();
  private readonly whole = new Map<number, Joined>();
  private readonly keys = new Set<number>();
  private keystream?: Isaac;
  private packets = 0;

  /** Without the seed from the handshake, a keyed checksum cannot be checked. */
  seed(seed: number): void {
    this.keystream ??= new Isaac(seed);
  }

  add({ sequence, key, fragments = [] }: Packet, arrival: Arrival): void {
    this.packets++;
    if (key !== undefined && this.keystream && sequence < this.packets + MAX_MISSED_PACKETS) {
      while (this.keys.size < sequence + KEY_WINDOW) this.keys.add(this.keystream.next());
      if (!this.keys.has(key)) throw new DecodeError("the checksum is wrong");
    }
    for (const fragment of fragments) this.join(fragment, arrival);
  }

  /** In the order of their numbers. One that overtook another counts as arriving with it. */
  messages(): Joined[] {
    let latest: Arrival = { frame: 0, time: 0 };
    return [...this.whole]
      .sort(([a], [b]) => a - b)
      .map(([, { queue, bytes, ...arrival }]) => {
        if (arrival.frame > latest.frame) latest = arrival;
        return { ...latest, queue, bytes };
      });
  }

  /** The messages that the capture holds only in part, or skips. */
  get missing(): number {
    const numbers = [...this.whole.keys(), ...this.partial.keys()].sort((a, b) => a - b);
    return (numbers.at(-1) ?? -1) - (numbers[0] ?? 0) + 1 - this.whole.size;
  }

  private join({ sequence, count, index, queue, data }: Fragment, arrival: Arrival): void {
    if (this.whole.has(sequence)) return;
    const message = this.partial.get(sequence) ?? { count, pieces: new Map<number, Buffer>() };
    if (index >= count || count !== message.count) {
      throw new DecodeError(`message ${sequence} cannot have a piece ${index} of ${count}`);
    }
    this.partial.set(sequence, message);
    if (message.pieces.set(index, data).size < count) return;
    const pieces = [...message.pieces].sort(([a], [b]) => a - b).map(([, piece]) => piece);
    this.whole.set(sequence, { ...arrival, queue, bytes: Buffer.concat(pieces) });
    this.partial.delete(sequence);
  }
}

import { Isaac } from "../protocol/isaac.js";
import { encodePacket, type Packet, PacketFlag } from "../protocol/packet.js";

const FIRST_SEQUENCE = 2;
/** Further ahead than this, a packet is dropped; it is asked for again when its turn comes. */
const MAX_PACKETS_AHEAD = 2048;
const MAX_NAK_LENGTH = 100;

/** Puts the server's numbered packets in order and checks their keys, which only works in order. */
export class Inbox {
  private readonly keys: Isaac;
  private readonly early = new Map<number, Packet>();
  private expected = FIRST_SEQUENCE;
  private highest = 0;

  constructor(seed: number) {
    this.keys = new Isaac(seed);
  }

  get lastInOrder(): number {
    return this.expected - 1;
  }

  /** Returns the packets that are now in order. */
  accept(packet: Packet): Packet[] {
    if (packet.sequence >= this.expected + MAX_PACKETS_AHEAD) return [];
    // A lone ack repeats the last number used, which reveals a lost final packet.
    this.highest = Math.max(this.highest, packet.sequence);
    const isNumbered = packet.key !== undefined || packet.reject !== undefined;
    if (packet.sequence === this.expected && this.early.size === 0 && packet.key === this.keys.peek()) {
      this.keys.next();
      this.expected++;
      return [packet];
    }
    if (isNumbered && packet.sequence >= this.expected) this.early.set(packet.sequence, packet);
    const inOrder: Packet[] = [];
    for (let next = this.early.get(this.expected); next; next = this.early.get(this.expected)) {
      this.early.delete(this.expected);
      if (next.key !== undefined) {
        if (next.key !== this.keys.peek()) break;
        this.keys.next();
      }
      inOrder.push(next);
      this.expected++;
    }
    return inOrder;
  }

  missing(): number[] {
    const sequences: number[] = [];
    for (let sequence = this.expected; sequence <= this.highest && sequences.length < MAX_NAK_LENGTH; sequence++) {
      if (!this.early.has(sequence)) sequences.push(sequence);
    }
    return sequences;
  }
}

/** Numbers and keys the bot's packets, and keeps each until the server is known to have handled it. */
export class Outbox {
  private readonly keys: Isaac;
  private readonly unconfirmed = new Map<number, Packet>();
  private next = FIRST_SEQUENCE;

  constructor(
    seed: number,
    readonly id: number,
  ) {
    this.keys = new Isaac(seed);
  }

  get size(): number {
    return this.unconfirmed.size;
  }

  number({ fragments, echoRequest, ack }: Pick<Packet, "fragments" | "echoRequest" | "ack">): Buffer {
    const packet = { fragments, echoRequest, ack, sequence: this.next++, id: this.id, key: this.keys.next() };
    this.unconfirmed.set(packet.sequence, packet);
    return encodePacket(packet);
  }

  confirmUpTo(last: number): void {
    for (const sequence of this.unconfirmed.keys()) if (sequence <= last) this.unconfirmed.delete(sequence);
  }

  /** ACE handles packets in order, so the answer to an echo confirms everything up to it. */
  confirmEcho(echoed: number): void {
    const probe = [...this.unconfirmed.values()].find((packet) => packet.echoRequest === echoed);
    if (probe) this.confirmUpTo(probe.sequence);
  }

  again(sequences: Iterable<number> = this.unconfirmed.keys()): Buffer[] {
    return [...sequences].flatMap((sequence) => {
      const packet = this.unconfirmed.get(sequence);
      return packet ? [encodePacket({ ...packet, flags: PacketFlag.Retransmission })] : [];
    });
  }
}

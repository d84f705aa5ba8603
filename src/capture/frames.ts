import { DecodeError } from "../protocol/codec.js";
import type { Source } from "./spool.js";

/** What the network card saw, or the start of it. */
export interface Frame {
  /** Milliseconds since 1970. */
  time: number;
  /** The kind of link, by tcpdump's numbers. */
  link: number;
  bytes: Buffer;
}

/** Ends with the offset where the file stops making sense, if it is cut short or damaged. */
export type Frames = Generator<Frame, number | undefined>;

/** Wireshark takes a longer record for damage too. */
const LONGEST_RECORD = 2 ** 24;

/** Reads numbers in the byte order of the machine that wrote the file. */
function numbersOf(bytes: Buffer, isLittle: boolean) {
  return {
    u16: (at: number) => (isLittle ? bytes.readUInt16LE(at) : bytes.readUInt16BE(at)),
    u32: (at: number) => (isLittle ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at)),
  };
}
type Numbers = ReturnType<typeof numbersOf>;

const Pcap = { micro: 0xa1b2c3d4, nano: 0xa1b23c4d, headerSize: 24, linkAt: 20, recordSize: 16 } as const;

function* readPcap(file: Source, isLittle: boolean): Frames {
  if (file.length < Pcap.headerSize) return 0;
  const header = numbersOf(file.subarray(0, Pcap.headerSize), isLittle);
  const ticksPerMs = header.u32(0) === Pcap.nano ? 1e6 : 1e3;
  // The upper half describes the frames' checksums.
  const link = header.u32(Pcap.linkAt) & 0xffff;
  for (let at: number = Pcap.headerSize; at < file.length; ) {
    const start = at + Pcap.recordSize;
    if (start > file.length) return at;
    const { u32 } = numbersOf(file.subarray(at, start), isLittle);
    if (u32(8) > LONGEST_RECORD || start + u32(8) > file.length) return at;
    at = start + u32(8);
    yield { time: u32(0) * 1000 + u32(4) / ticksPerMs, link, bytes: file.subarray(start, at) };
  }
  return undefined;
}

const Block = { section: 0x0a0d0d0a, device: 1, oldPacket: 2, simplePacket: 3, packet: 6 } as const;
const BYTE_ORDER_MARK = 0x1a2b3c4d;
/** A block's type and size come before its body, and the size comes again after it. */
const [BLOCK_HEAD, BLOCK_TAIL] = [8, 4];
const PACKET_HEAD = 20;
const RESOLUTION_OPTION = 9;
const RESOLUTION_IS_BINARY = 0x80;

interface Device {
  link: number;
  ticksPerSecond: number;
}

function deviceOf(body: Buffer, { u16 }: Numbers): Device {
  const device = { link: u16(0), ticksPerSecond: 1e6 };
  for (let at = 8; at + 4 < body.length; at += 4 + ((u16(at + 2) + 3) & ~3)) {
    if (u16(at) !== RESOLUTION_OPTION) continue;
    const power = body.readUInt8(at + 4);
    device.ticksPerSecond = power & RESOLUTION_IS_BINARY ? 2 ** (power - RESOLUTION_IS_BINARY) : 10 ** power;
  }
  return device;
}

function* readPcapng(file: Source): Frames {
  let devices: Device[] = [];
  let [isLittle, time] = [true, 0];
  for (let at = 0; at < file.length; ) {
    if (file.length - at < BLOCK_HEAD + BLOCK_TAIL) return at;
    const start = file.subarray(at, at + BLOCK_HEAD + BLOCK_TAIL);
    // Files that were joined have a section each, with a byte order and devices of its own.
    if (start.readUInt32LE() === Block.section) {
      isLittle = start.readUInt32LE(BLOCK_HEAD) === BYTE_ORDER_MARK;
      devices = [];
    }
    const head = numbersOf(start, isLittle);
    const [type, size] = [head.u32(0), head.u32(4)];
    if (size < BLOCK_HEAD + BLOCK_TAIL || size > Math.min(LONGEST_RECORD, file.length - at)) return at;
    const block = file.subarray(at, at + size);
    if (numbersOf(block, isLittle).u32(size - BLOCK_TAIL) !== size) return at;
    const body = block.subarray(BLOCK_HEAD, size - BLOCK_TAIL);
    const numbers = numbersOf(body, isLittle);
    const { u16, u32 } = numbers;
    if (type === Block.device) {
      if (body.length < 8) return at;
      devices.push(deviceOf(body, numbers));
    } else if (type === Block.packet || type === Block.oldPacket) {
      const device = body.length >= PACKET_HEAD && devices[type === Block.packet ? u32(0) : u16(0)];
      if (!device) return at;
      time = ((u32(4) * 2 ** 32 + u32(8)) / device.ticksPerSecond) * 1000;
      yield { time, link: device.link, bytes: body.subarray(PACKET_HEAD, PACKET_HEAD + u32(12)) };
    } else if (type === Block.simplePacket) {
      if (!devices[0]) return at;
      yield { time, link: devices[0].link, bytes: body.subarray(4) };
    }
    at += size;
  }
  return undefined;
}

/** The frames of a pcap or pcapng file, as far as it goes. */
export function framesIn(file: Source): Frames {
  for (const isLittle of file.length >= 4 ? [true, false] : []) {
    const magic = numbersOf(file.subarray(0, 4), isLittle).u32(0);
    if (magic === Block.section) return readPcapng(file);
    if (magic === Pcap.micro || magic === Pcap.nano) return readPcap(file, isLittle);
  }
  throw new DecodeError("it is neither a pcap nor a pcapng file");
}

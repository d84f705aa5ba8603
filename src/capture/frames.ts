import { DecodeError } from "../protocol/codec.js";

/** What the network card saw, or the start of it. */
export interface Frame {
  /** Milliseconds since 1970. */
  time: number;
  /** The kind of link, by tcpdump's numbers. */
  link: number;
  bytes: Buffer;
}

export interface CaptureFile {
  frames: Frame[];
  /** Where the file stops making sense, if it is cut short or damaged. */
  brokenAt?: number;
}

/** Reads numbers in the byte order of the machine that wrote the file. */
function numbersOf(bytes: Buffer, isLittle: boolean) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return { u16: (at: number) => view.getUint16(at, isLittle), u32: (at: number) => view.getUint32(at, isLittle) };
}
type Numbers = ReturnType<typeof numbersOf>;

const Pcap = { micro: 0xa1b2c3d4, nano: 0xa1b23c4d, headerSize: 24, linkAt: 20, recordSize: 16 } as const;

function readPcap(file: Buffer, { u32 }: Numbers): CaptureFile {
  if (file.length < Pcap.headerSize) return { frames: [], brokenAt: 0 };
  const ticksPerMs = u32(0) === Pcap.nano ? 1e6 : 1e3;
  // The upper half describes the frames' checksums.
  const link = u32(Pcap.linkAt) & 0xffff;
  const frames: Frame[] = [];
  for (let at: number = Pcap.headerSize; at < file.length; ) {
    const start = at + Pcap.recordSize;
    if (start > file.length || start + u32(at + 8) > file.length) return { frames, brokenAt: at };
    const time = u32(at) * 1000 + u32(at + 4) / ticksPerMs;
    at = start + u32(at + 8);
    frames.push({ time, link, bytes: file.subarray(start, at) });
  }
  return { frames };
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

function readPcapng(file: Buffer): CaptureFile {
  const frames: Frame[] = [];
  let devices: Device[] = [];
  let isLittle = true;
  for (let at = 0; at < file.length; ) {
    const broken = { frames, brokenAt: at };
    const rest = file.subarray(at);
    if (rest.length < BLOCK_HEAD + BLOCK_TAIL) return broken;
    // Files that were joined have a section each, with a byte order and devices of its own.
    if (rest.readUInt32LE() === Block.section) {
      isLittle = rest.readUInt32LE(BLOCK_HEAD) === BYTE_ORDER_MARK;
      devices = [];
    }
    const head = numbersOf(rest, isLittle);
    const [type, size] = [head.u32(0), head.u32(4)];
    if (size < BLOCK_HEAD + BLOCK_TAIL || size > rest.length || head.u32(size - BLOCK_TAIL) !== size) return broken;
    const body = rest.subarray(BLOCK_HEAD, size - BLOCK_TAIL);
    const numbers = numbersOf(body, isLittle);
    const { u16, u32 } = numbers;
    if (type === Block.device) {
      if (body.length < 8) return broken;
      devices.push(deviceOf(body, numbers));
    } else if (type === Block.packet || type === Block.oldPacket) {
      const device = body.length >= PACKET_HEAD && devices[type === Block.packet ? u32(0) : u16(0)];
      if (!device) return broken;
      const time = ((u32(4) * 2 ** 32 + u32(8)) / device.ticksPerSecond) * 1000;
      frames.push({ time, link: device.link, bytes: body.subarray(PACKET_HEAD, PACKET_HEAD + u32(12)) });
    } else if (type === Block.simplePacket) {
      if (!devices[0]) return broken;
      frames.push({ time: frames.at(-1)?.time ?? 0, link: devices[0].link, bytes: body.subarray(4) });
    }
    at += size;
  }
  return { frames };
}

/** The frames of a pcap or pcapng file, as far as it goes. */
export function framesIn(file: Buffer): CaptureFile {
  for (const isLittle of file.length >= 4 ? [true, false] : []) {
    const numbers = numbersOf(file, isLittle);
    const magic = numbers.u32(0);
    if (magic === Block.section) return readPcapng(file);
    if (magic === Pcap.micro || magic === Pcap.nano) return readPcap(file, numbers);
  }
  throw new DecodeError("it is neither a pcap nor a pcapng file");
}

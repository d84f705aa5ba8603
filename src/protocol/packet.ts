import {
  bytes,
  type Codec,
  encode,
  f32,
  f64,
  list,
  paddingAfter,
  Reader,
  struct,
  text,
  u16,
  u32,
  u64,
  type ValueOf,
  Writer,
} from "./codec.js";

export const PacketFlag = {
  Retransmission: 0x1,
  Keyed: 0x2,
  Fragments: 0x4,
  ServerSwitch: 0x100,
  LogonServer: 0x200,
  Referral: 0x800,
  Nak: 0x1000,
  Reject: 0x2000,
  Ack: 0x4000,
  Disconnect: 0x8000,
  LoginRequest: 0x10000,
  WorldLoginRequest: 0x20000,
  ConnectRequest: 0x40000,
  ConnectResponse: 0x80000,
  NetError: 0x100000,
  NetErrorDisconnect: 0x200000,
  Command: 0x400000,
  TimeSync: 0x1000000,
  EchoRequest: 0x2000000,
  EchoResponse: 0x4000000,
  Flow: 0x8000000,
} as const;

export const HEADER_SIZE = 20;
export const FRAGMENT_HEADER_SIZE = 16;
export const MAX_FRAGMENT_DATA = 448;
const CHECKSUM_PLACEHOLDER = 0xbadd70dd;
/** The upper half of every message's id, where ACE or a bot sends it. */
export const USUAL_ID = 0x80000000;

// Every datagram has these two headers, so they are read in place, by offset. A time and an iteration are left at 0.
const Header = { sequence: 0, flags: 4, checksum: 8, id: 12, size: 16 } as const;
const FragmentHeader = { sequence: 0, id: 4, count: 8, size: 10, index: 12, queue: 14 } as const;

const netError = struct({ text: u32, table: u32 });
const socketAddress = bytes(() => 16);

/** In the order of the wire. The bots need few of them, and the rest are in captures of the retail client. */
const optionalHeaders = {
  serverSwitch: [PacketFlag.ServerSwitch, struct({ sequence: u32, kind: u32 })],
  logonServer: [PacketFlag.LogonServer, socketAddress],
  referral: [PacketFlag.Referral, struct({ cookie: u64, address: socketAddress, server: u16, unused: bytes(() => 6) })],
  nak: [PacketFlag.Nak, list(u32)],
  reject: [PacketFlag.Reject, list(u32)],
  ack: [PacketFlag.Ack, u32],
  login: [PacketFlag.LoginRequest, bytes()],
  worldLogin: [PacketFlag.WorldLoginRequest, u64],
  connectRequest: [
    PacketFlag.ConnectRequest,
    struct({ time: f64, cookie: u64, clientId: u32, serverSeed: u32, clientSeed: u32, unused: u32 }),
  ],
  connectResponse: [PacketFlag.ConnectResponse, u64],
  netError: [PacketFlag.NetError, netError],
  netErrorDisconnect: [PacketFlag.NetErrorDisconnect, netError],
  command: [PacketFlag.Command, struct({ command: u32, parameter: u32 })],
  timeSync: [PacketFlag.TimeSync, f64],
  echoRequest: [PacketFlag.EchoRequest, f32],
  echoResponse: [PacketFlag.EchoResponse, struct({ echoed: f32, difference: f32 })],
  flow: [PacketFlag.Flow, struct({ bytesReceived: u32, interval: u16 })],
} as const;

export type Options = { [K in keyof typeof optionalHeaders]?: ValueOf<(typeof optionalHeaders)[K][1]> };
const OPTIONS = Object.entries(optionalHeaders).map(([name, [flag, codec]]) => ({
  name: name as keyof Options,
  flag,
  codec: codec as Codec<unknown>,
}));
const OPTION_FLAGS = OPTIONS.reduce((all, { flag }) => all | flag, 0);

export interface Fragment {
  /** These two are the halves of its message's 64-bit id. */
  sequence: number;
  id?: number;
  count: number;
  index: number;
  queue: number;
  data: Buffer;
}

export interface Packet extends Options {
  sequence: number;
  id: number;
  /** Only flags that no other member implies need to be given. */
  flags?: number;
  fragments?: Fragment[];
  /** What the checksum was keyed with. A plain checksum has none. */
  key?: number;
}

function hash32(data: Buffer, start = 0, end = data.length): number {
  let sum = (end - start) << 16;
  let at = start;
  for (; at + 4 <= end; at += 4) sum = (sum + data.readInt32LE(at)) | 0;
  for (let shift = 24; at < end; at++, shift -= 8) sum = (sum + (data.readUInt8(at) << shift)) | 0;
  return sum >>> 0;
}

export function encodePacket(packet: Packet): Buffer {
  const { sequence, id, key, fragments = [] } = packet;
  let flags = (packet.flags ?? 0) | (key === undefined ? 0 : PacketFlag.Keyed);
  const writer = new Writer();
  writer.pad(HEADER_SIZE);
  for (const { name, flag, codec } of OPTIONS) {
    if (packet[name] === undefined) continue;
    flags |= flag;
    codec.write(writer, packet[name], {});
  }
  let sum = hash32(writer.bytes, HEADER_SIZE, writer.length);
  for (const fragment of fragments) {
    flags |= PacketFlag.Fragments;
    const size = FRAGMENT_HEADER_SIZE + fragment.data.length;
    const at = writer.extend(size);
    const { bytes } = writer;
    bytes.writeUInt32LE(fragment.sequence, at + FragmentHeader.sequence);
    bytes.writeUInt32LE(fragment.id ?? USUAL_ID, at + FragmentHeader.id);
    bytes.writeUInt16LE(fragment.count, at + FragmentHeader.count);
    bytes.writeUInt16LE(size, at + FragmentHeader.size);
    bytes.writeUInt16LE(fragment.index, at + FragmentHeader.index);
    bytes.writeUInt16LE(fragment.queue, at + FragmentHeader.queue);
    bytes.set(fragment.data, at + FRAGMENT_HEADER_SIZE);
    // ACE hashes the header and the data apart. The sum is the same, since the header is whole words.
    sum += hash32(bytes, at, at + size);
  }
  const datagram = writer.finish();
  datagram.writeUInt32LE(sequence, Header.sequence);
  datagram.writeUInt32LE(flags, Header.flags);
  datagram.writeUInt32LE(CHECKSUM_PLACEHOLDER, Header.checksum);
  datagram.writeUInt16LE(id, Header.id);
  datagram.writeUInt16LE(datagram.length - HEADER_SIZE, Header.size);
  datagram.writeUInt32LE((hash32(datagram, 0, HEADER_SIZE) + (sum ^ (key ?? 0))) >>> 0, Header.checksum);
  return datagram;
}

const KNOWN_FLAGS = Object.values(PacketFlag).reduce<number>((all, flag) => all | flag, 0);

/** Whether a datagram of `size` bytes that begins so has the game's header. */
export function looksLikePacket(start: Buffer, size: number): boolean {
  if (start.length < HEADER_SIZE) return false;
  const [flags, claimed] = [start.readUInt32LE(Header.flags), start.readUInt16LE(Header.size)];
  return claimed === size - HEADER_SIZE && flags !== 0 && (flags & ~KNOWN_FLAGS) === 0;
}

/** Refuses a wrong plain checksum. A keyed one yields `key`, which the caller must compare with its keystream. */
export function decodePacket(datagram: Buffer): Packet & { flags: number; fragments: Fragment[] } {
  const reader = new Reader(datagram);
  reader.pass(HEADER_SIZE);
  const flags = datagram.readUInt32LE(Header.flags);
  const size = datagram.readUInt16LE(Header.size);
  if (size !== reader.remaining) reader.fail(`the header claims ${size} bytes, and ${reader.remaining} follow`);
  const packet: ReturnType<typeof decodePacket> = {
    sequence: datagram.readUInt32LE(Header.sequence),
    flags,
    id: datagram.readUInt16LE(Header.id),
    fragments: [],
    key: undefined,
  };
  if (flags & OPTION_FLAGS) {
    const options: Partial<Record<keyof Options, unknown>> = packet;
    for (const { name, flag, codec } of OPTIONS) if (flags & flag) options[name] = reader.member(name, codec);
  }
  let sum = hash32(datagram, HEADER_SIZE, reader.offset);
  while (flags & PacketFlag.Fragments && reader.remaining > 0) {
    const at = reader.pass(FRAGMENT_HEADER_SIZE);
    const size = datagram.readUInt16LE(at + FragmentHeader.size);
    const length = size - FRAGMENT_HEADER_SIZE;
    if (length < 0 || length > MAX_FRAGMENT_DATA) reader.fail(`a fragment cannot be ${size} bytes long`);
    packet.fragments.push({
      sequence: datagram.readUInt32LE(at + FragmentHeader.sequence),
      id: datagram.readUInt32LE(at + FragmentHeader.id),
      count: datagram.readUInt16LE(at + FragmentHeader.count),
      index: datagram.readUInt16LE(at + FragmentHeader.index),
      queue: datagram.readUInt16LE(at + FragmentHeader.queue),
      data: reader.take(length),
    });
    sum += hash32(datagram, at, reader.offset);
  }
  if (reader.remaining > 0) reader.fail(`${reader.remaining} bytes belong to no header or fragment`);
  const checksum = datagram.readUInt32LE(Header.checksum);
  const headerHash = hash32(datagram, 0, HEADER_SIZE) - checksum + CHECKSUM_PLACEHOLDER;
  const key = ((checksum - headerHash) ^ sum) >>> 0;
  if (flags & PacketFlag.Keyed) packet.key = key;
  else if (key !== 0) reader.fail("the checksum is wrong");
  return packet;
}

const CLIENT_VERSION = "1802";
const PASSWORD_AUTHENTICATION = 2;
const credentials = struct({
  kind: u32,
  flags: u32,
  time: u32,
  account: text,
  loginAs: text,
  size: u32,
  password: bytes(),
});

export function loginRequest(account: string, password: string, version = CLIENT_VERSION): Buffer {
  const counted = Buffer.concat([Buffer.of(password.length), Buffer.from(password, "ascii")]);
  const body = encode(credentials, {
    kind: PASSWORD_AUTHENTICATION,
    flags: 0,
    time: 0,
    account,
    loginAs: "",
    size: counted.length,
    password: Buffer.concat([counted, Buffer.alloc(paddingAfter(counted.length))]),
  });
  const login = Buffer.concat([encode(text, version), encode(u32, body.length), body]);
  return encodePacket({ sequence: 0, id: 0, login });
}

import type { ValueOf } from "./codec.js";
import { bytes, encode, f32, f64, ifBit, list, paddingAfter, Reader, struct, text, u16, u32, u64 } from "./codec.js";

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
const CHECKSUM_OFFSET = 8;
const CHECKSUM_PLACEHOLDER = 0xbadd70dd;

const header = struct({ sequence: u32, flags: u32, checksum: u32, id: u16, time: u16, size: u16, iteration: u16 });
const fragmentHeader = struct({ sequence: u32, id: u32, count: u16, size: u16, index: u16, queue: u16 });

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
  codec: ifBit<unknown>(flag, codec),
}));

export interface Fragment {
  sequence: number;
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

export function hash32(data: Buffer): number {
  let sum = data.length * 0x10000;
  const whole = data.length & ~3;
  for (let i = 0; i < whole; i += 4) sum += data.readUInt32LE(i);
  for (let i = whole; i < data.length; i++) sum += data.readUInt8(i) * 2 ** (24 - 8 * (i - whole));
  return sum >>> 0;
}

const hashAll = (parts: Buffer[]) => parts.reduce((sum, part) => (sum + hash32(part)) >>> 0, 0);

export function encodePacket(packet: Packet): Buffer {
  const present = OPTIONS.filter(({ name }) => packet[name] !== undefined);
  let flags = present.reduce((all, { flag }) => all | flag, packet.flags ?? 0);
  if (packet.key !== undefined) flags |= PacketFlag.Keyed;
  if (packet.fragments?.length) flags |= PacketFlag.Fragments;
  const parts: Buffer[] = [
    Buffer.concat(present.map(({ name }) => encode<unknown>(optionalHeaders[name][1], packet[name]))),
  ];
  for (const { data, ...place } of packet.fragments ?? []) {
    parts.push(encode(fragmentHeader, { ...place, id: 0x80000000, size: FRAGMENT_HEADER_SIZE + data.length }), data);
  }
  const size = parts.reduce((total, part) => total + part.length, 0);
  const { sequence, id } = packet;
  const head = encode(header, { sequence, flags, checksum: CHECKSUM_PLACEHOLDER, id, time: 0, size, iteration: 0 });
  head.writeUInt32LE((hash32(head) + (hashAll(parts) ^ (packet.key ?? 0))) >>> 0, CHECKSUM_OFFSET);
  return Buffer.concat([head, ...parts]);
}

const KNOWN_FLAGS = Object.values(PacketFlag).reduce<number>((all, flag) => all | flag, 0);

/** Whether a datagram of `size` bytes that begins so has the game's header. */
export function looksLikePacket(start: Buffer, size: number): boolean {
  if (start.length < HEADER_SIZE) return false;
  const { flags, size: claimed } = header.read(new Reader(start), {});
  return claimed === size - HEADER_SIZE && flags !== 0 && (flags & ~KNOWN_FLAGS) === 0;
}

/** Refuses a wrong plain checksum. A keyed one yields `key`, which the caller must compare with its keystream. */
export function decodePacket(datagram: Buffer): Packet & { flags: number; fragments: Fragment[] } {
  const reader = new Reader(datagram);
  const { sequence, flags, checksum, id, size } = header.read(reader, {});
  if (size !== reader.remaining) reader.fail(`the header claims ${size} bytes, and ${reader.remaining} follow`);
  const options: Record<string, unknown> = {};
  for (const { name, flag, codec } of OPTIONS) {
    if (flags & flag) options[name] = reader.within(name, () => codec.read(reader, { flags }));
  }
  const parts = [datagram.subarray(HEADER_SIZE, reader.offset)];
  const fragments: Fragment[] = [];
  while (flags & PacketFlag.Fragments && reader.remaining > 0) {
    const place = reader.within("fragment", () => fragmentHeader.read(reader, {}));
    const length = place.size - FRAGMENT_HEADER_SIZE;
    if (length < 0 || length > MAX_FRAGMENT_DATA) reader.fail(`a fragment cannot be ${place.size} bytes long`);
    const head = datagram.subarray(reader.offset - FRAGMENT_HEADER_SIZE, reader.offset);
    const data = reader.take(length);
    parts.push(head, data);
    fragments.push({ sequence: place.sequence, count: place.count, index: place.index, queue: place.queue, data });
  }
  if (reader.remaining > 0) reader.fail(`${reader.remaining} bytes belong to no header or fragment`);
  const headerHash = hash32(datagram.subarray(0, HEADER_SIZE)) - checksum + CHECKSUM_PLACEHOLDER;
  const key = ((checksum - headerHash) ^ hashAll(parts)) >>> 0;
  if (!(flags & PacketFlag.Keyed) && key !== 0) reader.fail("the checksum is wrong");
  return { ...(options as Options), sequence, flags, id, fragments, key: flags & PacketFlag.Keyed ? key : undefined };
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

import { DecodeError } from "../protocol/codec.js";
import type { Frame } from "./frames.js";

export interface Endpoint {
  address: string;
  port: number;
}

export interface UdpDatagram {
  /** The number of its frame, from 1, as Wireshark shows it. */
  frame: number;
  time: number;
  from: Endpoint;
  to: Endpoint;
  /** Its length on the wire. A capture may have kept less. */
  size: number;
  bytes: Buffer;
}

export const ETHERTYPE_IPV4 = 0x0800;
export const PROTOCOL_UDP = 17;
export const [ETHERNET_SIZE, IP_SIZE, UDP_SIZE] = [14, 20, 8];
const VLAN_TAGS = [0x8100, 0x88a8, 0x9100];
const VLAN_TAG_SIZE = 4;
const [MORE_FRAGMENTS, FRAGMENT_OFFSET, FRAGMENT_UNIT] = [0x2000, 0x1fff, 8];

/** The size of each link's header, and where that names the protocol, by tcpdump's numbers. */
const LINKS: Record<number, { kind: string; size: number; typeAt?: number }> = {
  0: { kind: "loopback", size: 4 },
  1: { kind: "Ethernet", size: ETHERNET_SIZE, typeAt: 12 },
  12: { kind: "raw IP", size: 0 },
  101: { kind: "raw IP", size: 0 },
  108: { kind: "loopback", size: 4 },
  113: { kind: "Linux cooked", size: 16, typeAt: 14 },
  228: { kind: "raw IP", size: 0 },
  276: { kind: "Linux cooked", size: 20, typeAt: 0 },
};

/** The game runs over IPv4 alone. */
function ipv4In({ link, bytes }: Frame): Buffer | undefined {
  const layout = LINKS[link];
  if (!layout) return undefined;
  const typeAt = (at?: number) =>
    at !== undefined && at + 2 <= bytes.length ? bytes.readUInt16BE(at) : ETHERTYPE_IPV4;
  let { size } = layout;
  let type = typeAt(layout.typeAt);
  for (; VLAN_TAGS.includes(type); size += VLAN_TAG_SIZE) type = typeAt(size + 2);
  const ip = bytes.subarray(size);
  return type === ETHERTYPE_IPV4 && ip.length >= IP_SIZE && ip.readUInt8(0) >> 4 === 4 ? ip : undefined;
}

interface Pieces {
  byOffset: Map<number, Buffer>;
  /** The pieces from the start, as far as none is missing. */
  joined: Buffer[];
  length: number;
  end?: number;
  origin: Origin;
}
type Origin = { frame: number; time: number; ip: Buffer };

function datagramOf({ frame, time, ip }: Origin, udp: Buffer): UdpDatagram[] {
  if (udp.length < UDP_SIZE) return [];
  const from = { address: ip.subarray(12, 16).join("."), port: udp.readUInt16BE(0) };
  const to = { address: ip.subarray(16, 20).join("."), port: udp.readUInt16BE(2) };
  // The length in the IP header is not used: tools that log from inside the client leave it at 0.
  const end = udp.readUInt16BE(4);
  return [{ frame, time, from, to, size: end - UDP_SIZE, bytes: udp.subarray(UDP_SIZE, end) }];
}

/** The UDP datagrams among the frames. Those that IP cut into pieces are joined, as far as their pieces came. */
export function udpIn(frames: readonly Frame[]): UdpDatagram[] {
  if (frames[0] && !frames.some(({ link }) => link in LINKS)) {
    const kinds = [...new Set(Object.values(LINKS).map(({ kind }) => kind))].join(", ");
    throw new DecodeError(`its link type is ${frames[0].link}, and only these are read: ${kinds}`);
  }
  const partial = new Map<string, Pieces>();
  const whole = frames.flatMap((frame, index) => {
    const ip = ipv4In(frame);
    if (ip?.[9] !== PROTOCOL_UDP) return [];
    const origin = { frame: index + 1, time: frame.time, ip };
    const [start, place] = [(ip.readUInt8(0) & 0xf) * 4, ip.readUInt16BE(6)];
    if (!(place & (MORE_FRAGMENTS | FRAGMENT_OFFSET))) return datagramOf(origin, ip.subarray(start));

    const id = `${ip.toString("hex", 12, 20)} ${ip.readUInt16BE(4)}`;
    const pieces: Pieces = partial.get(id) ?? { byOffset: new Map(), joined: [], length: 0, origin };
    partial.set(id, pieces);
    const [offset, data] = [(place & FRAGMENT_OFFSET) * FRAGMENT_UNIT, ip.subarray(start, ip.readUInt16BE(2))];
    pieces.byOffset.set(offset, data);
    if (!(place & MORE_FRAGMENTS)) pieces.end = offset + data.length;
    for (let next = pieces.byOffset.get(pieces.length); next?.length; next = pieces.byOffset.get(pieces.length)) {
      pieces.joined.push(next);
      pieces.length += next.length;
    }
    if (pieces.length !== pieces.end) return [];
    partial.delete(id);
    return datagramOf(origin, Buffer.concat(pieces.joined));
  });
  const unfinished = [...partial.values()].flatMap(({ origin, joined }) => datagramOf(origin, Buffer.concat(joined)));
  return [...whole, ...unfinished].sort((a, b) => a.frame - b.frame);
}

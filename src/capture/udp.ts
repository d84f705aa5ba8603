import { DecodeError } from "../protocol/codec.js";
import type { Frame, Frames } from "./frames.js";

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
  const addressAt = (at: number) => `${ip[at]}.${ip[at + 1]}.${ip[at + 2]}.${ip[at + 3]}`;
  const from = { address: addressAt(12), port: udp.readUInt16BE(0) };
  const to = { address: addressAt(16), port: udp.readUInt16BE(2) };
  // The length in the IP header is not used: tools that log from inside the client leave it at 0.
  const end = udp.readUInt16BE(4);
  return [{ frame, time, from, to, size: end - UDP_SIZE, bytes: udp.subarray(UDP_SIZE, end) }];
}

/** Gives the datagram that this piece completes, if any. */
function joinPiece(partial: Map<string, Pieces>, origin: Origin, start: number, place: number): UdpDatagram[] {
  const { ip } = origin;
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
}

/**
 * Visits the UDP datagrams among the frames. Those that IP cut into pieces are joined, as far as their pieces came.
 * Returns where the file is broken, if it is.
 */
export function eachDatagram(frames: Frames, visit: (datagram: UdpDatagram) => void): number | undefined {
  const partial = new Map<string, Pieces>();
  const links = new Set<number>();
  let next = frames.next();
  for (let frame = 1; !next.done; next = frames.next(), frame++) {
    const { time, link } = next.value;
    links.add(link);
    const ip = ipv4In(next.value);
    if (ip?.[9] !== PROTOCOL_UDP) continue;
    const [start, place] = [(ip.readUInt8(0) & 0xf) * 4, ip.readUInt16BE(6)];
    // A piece is copied, since it would keep a whole window of the file in memory.
    const datagrams =
      place & (MORE_FRAGMENTS | FRAGMENT_OFFSET)
        ? joinPiece(partial, { frame, time, ip: Buffer.copyBytesFrom(ip) }, start, place)
        : datagramOf({ frame, time, ip }, ip.subarray(start));
    for (const datagram of datagrams) visit(datagram);
  }
  if (links.size > 0 && ![...links].some((link) => link in LINKS)) {
    const kinds = [...new Set(Object.values(LINKS).map(({ kind }) => kind))].join(", ");
    throw new DecodeError(`its link type is ${[...links][0]}, and only these are read: ${kinds}`);
  }
  for (const { origin, joined } of partial.values()) datagramOf(origin, Buffer.concat(joined)).forEach(visit);
  return next.value;
}

import { encode, struct, u16, u32 } from "../protocol/codec.js";
import { ETHERNET_SIZE, ETHERTYPE_IPV4, IP_SIZE, PROTOCOL_UDP, UDP_SIZE } from "./udp.js";

/** One datagram between a client and its server. */
export interface Datagram {
  /** Milliseconds since 1970. */
  time: number;
  fromServer: boolean;
  /** ACE uses its port and the next one. */
  onSecondPort: boolean;
  bytes: Buffer;
}

// aclogview takes the direction of a datagram from its ports, so these stand for the true ones.
const SERVER = { address: [127, 0, 0, 1], port: 9000 };
const CLIENT = { address: [127, 0, 0, 2], port: 50000 };
const [IP_VERSION_AND_LENGTH, TIME_TO_LIVE] = [0x45, 64];

const FILE_HEADER = encode(
  struct({ magic: u32, major: u16, minor: u16, zone: u32, accuracy: u32, limit: u32, link: u32 }),
  {
    magic: 0xa1b2c3d4,
    major: 2,
    minor: 4,
    zone: 0,
    accuracy: 0,
    limit: 0x40000,
    link: 1,
  },
);
const recordHeader = struct({ seconds: u32, microseconds: u32, kept: u32, size: u32 });

function frameOf({ fromServer, onSecondPort, bytes }: Datagram): Buffer {
  const server = { ...SERVER, port: SERVER.port + Number(onSecondPort) };
  const [from, to] = fromServer ? [server, CLIENT] : [CLIENT, server];
  const head = Buffer.alloc(ETHERNET_SIZE + IP_SIZE + UDP_SIZE);
  head.writeUInt16BE(ETHERTYPE_IPV4, ETHERNET_SIZE - 2);
  const ip = head.subarray(ETHERNET_SIZE, ETHERNET_SIZE + IP_SIZE);
  ip.set([
    IP_VERSION_AND_LENGTH,
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    TIME_TO_LIVE,
    PROTOCOL_UDP,
    0,
    0,
    ...from.address,
    ...to.address,
  ]);
  ip.writeUInt16BE(IP_SIZE + UDP_SIZE + bytes.length, 2);
  let sum = 0;
  for (let offset = 0; offset < IP_SIZE; offset += 2) sum += ip.readUInt16BE(offset);
  ip.writeUInt16BE(0xffff - (sum % 0xffff || 0xffff), 10);
  const udp = head.subarray(ETHERNET_SIZE + IP_SIZE);
  for (const [index, word] of [from.port, to.port, UDP_SIZE + bytes.length].entries())
    udp.writeUInt16BE(word, 2 * index);
  return Buffer.concat([head, bytes]);
}

/** Classic pcap: little-endian, microseconds, Ethernet. */
export function pcapOf(datagrams: readonly Datagram[]): Buffer {
  const records = datagrams.flatMap((datagram) => {
    const frame = frameOf(datagram);
    const [seconds, microseconds] = [Math.floor(datagram.time / 1000), Math.floor((datagram.time % 1000) * 1000)];
    return [encode(recordHeader, { seconds, microseconds, kept: frame.length, size: frame.length }), frame];
  });
  return Buffer.concat([FILE_HEADER, ...records]);
}

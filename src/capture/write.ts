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
const RECORD_SIZE = 16;
const HEADERS_SIZE = ETHERNET_SIZE + IP_SIZE + UDP_SIZE;
const [IP_AT, UDP_AT] = [ETHERNET_SIZE, ETHERNET_SIZE + IP_SIZE];

/** The headers of a frame, but for its ports, its lengths and its checksum. */
function headersOf(from: typeof SERVER, to: typeof SERVER): Buffer {
  const head = Buffer.alloc(HEADERS_SIZE);
  head.writeUInt16BE(ETHERTYPE_IPV4, IP_AT - 2);
  head[IP_AT] = IP_VERSION_AND_LENGTH;
  head.set([TIME_TO_LIVE, PROTOCOL_UDP, 0, 0, ...from.address, ...to.address], IP_AT + 8);
  return head;
}
const [FROM_SERVER, FROM_CLIENT] = [headersOf(SERVER, CLIENT), headersOf(CLIENT, SERVER)];

/** Classic pcap: little-endian, microseconds, Ethernet. */
export function pcapOf(datagrams: readonly Datagram[]): Buffer {
  const size = datagrams.reduce(
    (sum, { bytes }) => sum + RECORD_SIZE + HEADERS_SIZE + bytes.length,
    FILE_HEADER.length,
  );
  const file = Buffer.allocUnsafe(size);
  file.set(FILE_HEADER);
  const view = new DataView(file.buffer, file.byteOffset, size);
  let at = FILE_HEADER.length;
  for (const { time, fromServer, onSecondPort, bytes } of datagrams) {
    const length = HEADERS_SIZE + bytes.length;
    view.setUint32(at, time / 1000, true);
    view.setUint32(at + 4, (time % 1000) * 1000, true);
    view.setUint32(at + 8, length, true);
    view.setUint32(at + 12, length, true);
    at += RECORD_SIZE;
    file.set(fromServer ? FROM_SERVER : FROM_CLIENT, at);
    view.setUint16(at + IP_AT + 2, length - IP_AT);
    let sum = 0;
    for (let word = at + IP_AT; word < at + UDP_AT; word += 2) sum += view.getUint16(word);
    view.setUint16(at + IP_AT + 10, 0xffff - (sum % 0xffff || 0xffff));
    const serverPort = SERVER.port + Number(onSecondPort);
    view.setUint16(at + UDP_AT, fromServer ? serverPort : CLIENT.port);
    view.setUint16(at + UDP_AT + 2, fromServer ? CLIENT.port : serverPort);
    view.setUint16(at + UDP_AT + 4, length - UDP_AT);
    file.set(bytes, at + HEADERS_SIZE);
    at += length;
  }
  return file;
}

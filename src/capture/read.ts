import { DecodeError } from "../protocol/codec.js";
import type { Packet } from "../protocol/packet.js";
import { framesIn } from "./frames.js";
import { addressOf, packetIn, Sides } from "./sides.js";
import { type Source, Spool } from "./spool.js";
import { type CapturedMessage, Stream } from "./stream.js";
import { type Endpoint, eachDatagram, type UdpDatagram } from "./udp.js";

/** One client's connection. Its login is not kept. */
export interface Session {
  client: string;
  server: string;
  /** When its first packet passed, in milliseconds since 1970. */
  start: number;
  /** Reads them back from a temporary file. */
  messages(): Iterable<CapturedMessage>;
  /** How many messages the capture holds only in part, or skips. */
  missing: number;
}

export interface Capture {
  sessions: Session[];
  /** The packets of the game, decoded or not. */
  packets: number;
  refused: { frame: number; problem: string }[];
  /** Where the file stops making sense, if it is cut short or damaged. */
  brokenAt?: number;
  /** Gives up the messages. */
  close(): void;
}

/** Sessions lie mixed in the spool, so little is read at a time. */
const SPOOL_WINDOW = 2048;
/** The retail client may talk to a few servers at one address, each on its own pair of ports. */
const MAX_SERVERS = 8;

function* byFrame(first: Iterable<CapturedMessage>, second: Iterator<CapturedMessage>): Generator<CapturedMessage> {
  let other = second.next();
  for (const message of first) {
    for (; !other.done && other.value.frame < message.frame; other = second.next()) yield other.value;
    yield message;
  }
  for (; !other.done; other = second.next()) yield other.value;
}

class Conversation {
  private readonly sent: Stream;
  private readonly received: Stream;
  private cookie?: bigint;
  private isPastLogin = false;

  constructor(
    private readonly client: Endpoint,
    private server: Endpoint,
    private readonly start: number,
    spool: Spool,
  ) {
    this.sent = new Stream("sent", spool);
    this.received = new Stream("received", spool);
  }

  /** A server uses its port and the next one. */
  uses({ port }: Endpoint): boolean {
    return Math.abs(port - this.server.port) <= 1;
  }

  /** A client that logs in again may do so from the same port. */
  isEndedBy({ login, connectRequest }: Packet): boolean {
    if (!connectRequest) return login !== undefined && this.isPastLogin;
    return this.cookie === undefined ? this.isPastLogin : this.cookie !== connectRequest.cookie;
  }

  add(packet: Packet, { from, to, frame, time }: UdpDatagram, fromServer: boolean): void {
    const server = fromServer ? from : to;
    if (server.port < this.server.port) this.server = server;
    if (packet.connectRequest) {
      this.cookie = packet.connectRequest.cookie;
      this.received.seed(packet.connectRequest.serverSeed);
      this.sent.seed(packet.connectRequest.clientSeed);
    }
    this.isPastLogin ||= packet.key !== undefined;
    (fromServer ? this.received : this.sent).add(packet, { frame, time });
  }

  toSession(): Session {
    return {
      client: addressOf(this.client),
      server: addressOf(this.server),
      start: this.start,
      messages: () => byFrame(this.sent.messages(), this.received.messages()),
      missing: this.sent.missing + this.received.missing,
    };
  }
}

/** The game's sessions in a pcap or pcapng file. Throws a DecodeError if it is neither. */
export function readCapture(file: Source): Capture {
  const sides = new Sides();
  eachDatagram(framesIn(file), (datagram) => sides.learn(datagram));
  const spool = new Spool(SPOOL_WINDOW);
  const all: Conversation[] = [];
  const byEnds = new Map<string, Conversation[]>();
  const refused: Capture["refused"] = [];

  function conversationOf(packet: Packet, { from, to, time }: UdpDatagram, fromServer: boolean): Conversation {
    const [client, server] = fromServer ? [to, from] : [from, to];
    const ends = `${addressOf(client)} ${server.address}`;
    const open = byEnds.get(ends) ?? [];
    const latest = open.findLast((each) => each.uses(server));
    if (latest && !latest.isEndedBy(packet)) return latest;
    const begun = new Conversation(client, server, time, spool);
    byEnds.set(ends, [...open.slice(-MAX_SERVERS), begun]);
    all.push(begun);
    return begun;
  }

  let packets = 0;
  const brokenAt = eachDatagram(framesIn(file), (datagram) => {
    const fromServer = sides.sentByServer(datagram);
    if (fromServer === undefined) return;
    packets++;
    try {
      const packet = packetIn(datagram);
      if (packet instanceof DecodeError) throw packet;
      conversationOf(packet, datagram, fromServer).add(packet, datagram, fromServer);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      refused.push({ frame: datagram.frame, problem: error.message });
    }
  });
  refused.sort((a, b) => a.frame - b.frame);
  return { sessions: all.map((each) => each.toSession()), packets, refused, brokenAt, close: () => spool.close() };
}

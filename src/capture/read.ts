import { encodeRequest, nameOfRequest, request } from "../protocol/client-messages.js";
import { DecodeError } from "../protocol/codec.js";
import type { Direction } from "../protocol/layout.js";
import type { Packet } from "../protocol/packet.js";
import { framesIn } from "./frames.js";
import { addressOf, type GameDatagram, gameTrafficIn, packetIn } from "./sides.js";
import { type Joined, Stream } from "./stream.js";
import { type Endpoint, udpIn } from "./udp.js";

export interface CapturedMessage extends Joined {
  direction: Direction;
}

/** One client's connection. Its login is not kept. */
export interface Session {
  client: string;
  server: string;
  /** When its first packet passed, in milliseconds since 1970. */
  start: number;
  messages: CapturedMessage[];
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
}

/** ACE's commands that take a password: passwd, accountcreate and set-accountpassword. */
const PASSWORD_COMMAND = /[@/]\s*(?:[\w-]*passw[\w-]*|accountcreate)/i;
const ACTION_SEQUENCE_AT = 4;
/** The retail client may talk to a few servers at one address, each on its own pair of ports. */
const MAX_SERVERS = 8;

function withoutPassword(message: Joined): Joined {
  const { bytes } = message;
  const command = nameOfRequest(bytes) === "Talk" && PASSWORD_COMMAND.exec(bytes.toString("latin1"));
  if (!command) return message;
  const talk = request("Talk", { text: `${command[0].slice(0, 40)} ********` });
  return { ...message, bytes: encodeRequest(talk, bytes.readUInt32LE(ACTION_SEQUENCE_AT)) };
}

class Conversation {
  private readonly sent = new Stream();
  private readonly received = new Stream();
  private cookie?: bigint;
  private isPastLogin = false;

  constructor(
    private readonly client: Endpoint,
    private server: Endpoint,
    private readonly start: number,
  ) {}

  /** A server uses its port and the next one. */
  uses({ port }: Endpoint): boolean {
    return Math.abs(port - this.server.port) <= 1;
  }

  /** A client that logs in again may do so from the same port. */
  isEndedBy({ login, connectRequest }: Packet): boolean {
    if (!connectRequest) return login !== undefined && this.isPastLogin;
    return this.cookie === undefined ? this.isPastLogin : this.cookie !== connectRequest.cookie;
  }

  add(packet: Packet, { fromServer, from, to, frame, time }: GameDatagram): void {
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
    const messages: CapturedMessage[] = [
      ...this.sent.messages().map((each) => ({ ...withoutPassword(each), direction: "sent" as const })),
      ...this.received.messages().map((each) => ({ ...each, direction: "received" as const })),
    ];
    return {
      client: addressOf(this.client),
      server: addressOf(this.server),
      start: this.start,
      messages: messages.sort((a, b) => a.frame - b.frame),
      missing: this.sent.missing + this.received.missing,
    };
  }
}

/** The game's sessions in a pcap or pcapng file. Throws a DecodeError if it is neither. */
export function readCapture(file: Buffer): Capture {
  const { frames, brokenAt } = framesIn(file);
  const traffic = gameTrafficIn(udpIn(frames));
  const all: Conversation[] = [];
  const byEnds = new Map<string, Conversation[]>();
  const refused: Capture["refused"] = [];

  function conversationOf({ fromServer, from, to, time }: GameDatagram, packet: Packet): Conversation {
    const [client, server] = fromServer ? [to, from] : [from, to];
    const ends = `${addressOf(client)} ${server.address}`;
    const open = byEnds.get(ends) ?? [];
    const latest = open.findLast((each) => each.uses(server));
    if (latest && !latest.isEndedBy(packet)) return latest;
    const begun = new Conversation(client, server, time);
    byEnds.set(ends, [...open.slice(-MAX_SERVERS), begun]);
    all.push(begun);
    return begun;
  }

  for (const datagram of traffic) {
    try {
      const packet = packetIn(datagram);
      if (packet instanceof DecodeError) throw packet;
      conversationOf(datagram, packet).add(packet, datagram);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      refused.push({ frame: datagram.frame, problem: error.message });
    }
  }
  const sessions = all.map((each) => each.toSession());
  return { sessions, packets: traffic.length, refused, brokenAt };
}

import { decodeRequest } from "../protocol/client-messages.js";
import { DecodeError } from "../protocol/codec.js";
import { decodePacket, looksLikePacket, type Packet } from "../protocol/packet.js";
import { decodeServerMessage } from "../protocol/server-messages.js";
import type { Endpoint, UdpDatagram } from "./udp.js";

export const addressOf = ({ address, port }: Endpoint) => `${address}:${port}`;
const pairOf = (a: string, b: string) => (a < b ? `${a} ${b}` : `${b} ${a}`);

export function packetIn({ bytes, size }: UdpDatagram): Packet | DecodeError {
  if (bytes.length < size) return new DecodeError(`the capture kept ${bytes.length} of its ${size} bytes`);
  try {
    return decodePacket(bytes);
  } catch (error) {
    if (error instanceof DecodeError) return error;
    throw error;
  }
}

const hasLayout = ({ name }: { name: string }) => !["Unknown", "Malformed", "Zeroed"].includes(name);

/** Undefined if either side could have sent it. */
function isFromServer(packet: Packet): boolean | undefined {
  if (packet.connectRequest || packet.echoResponse) return true;
  if (packet.login || packet.connectResponse !== undefined || packet.echoRequest !== undefined) return false;
  for (const { index, data } of packet.fragments ?? []) {
    if (index > 0) continue;
    const [asServer, asClient] = [decodeServerMessage(data), decodeRequest(data)].map(
      (message) => message.frame !== undefined || hasLayout(message),
    );
    if (asServer !== asClient) return asServer;
  }
  return undefined;
}

/**
 * Picks out the game's traffic and tells server from client, both by what they say, since a server may use any port.
 * All that passes between two such ends is the game's, so that a damaged packet is counted and not passed over.
 */
export class Sides {
  private readonly pairs = new Set<string>();
  private readonly isServer = new Map<string, boolean>();

  learn(datagram: UdpDatagram): void {
    if (!looksLikePacket(datagram.bytes, datagram.size)) return;
    const [from, to] = [addressOf(datagram.from), addressOf(datagram.to)];
    this.pairs.add(pairOf(from, to));
    if (this.isServer.has(from) && this.isServer.has(to)) return;
    const packet = packetIn(datagram);
    const fromServer = packet instanceof DecodeError ? undefined : isFromServer(packet);
    if (fromServer !== undefined) this.isServer.set(from, fromServer).set(to, !fromServer);
  }

  /** To be asked once it has learnt from the whole capture. Undefined for a datagram that is not the game's. */
  sentByServer(datagram: UdpDatagram): boolean | undefined {
    const [from, to] = [addressOf(datagram.from), addressOf(datagram.to)];
    if (!this.pairs.has(pairOf(from, to))) return undefined;
    return this.isServer.get(from) ?? !(this.isServer.get(to) ?? datagram.to.port < datagram.from.port);
  }
}

import { decodeRequest } from "../protocol/client-messages.js";
import { DecodeError } from "../protocol/codec.js";
import { decodePacket, looksLikePacket, type Packet } from "../protocol/packet.js";
import { decodeServerMessage } from "../protocol/server-messages.js";
import type { Endpoint, UdpDatagram } from "./udp.js";

export interface GameDatagram extends UdpDatagram {
  fromServer: boolean;
}

export const addressOf = ({ address, port }: Endpoint) => `${address}:${port}`;
const pairOf = ({ from, to }: UdpDatagram) => [addressOf(from), addressOf(to)].sort().join(" ");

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
export function gameTrafficIn(datagrams: readonly UdpDatagram[]): GameDatagram[] {
  const pairs = new Set(datagrams.filter(({ bytes, size }) => looksLikePacket(bytes, size)).map(pairOf));
  const traffic = datagrams.filter((datagram) => pairs.has(pairOf(datagram)));
  const isServer = new Map<string, boolean>();
  for (const datagram of traffic) {
    if (isServer.has(addressOf(datagram.from)) && isServer.has(addressOf(datagram.to))) continue;
    const packet = packetIn(datagram);
    const fromServer = packet instanceof DecodeError ? undefined : isFromServer(packet);
    if (fromServer === undefined) continue;
    isServer.set(addressOf(datagram.from), fromServer).set(addressOf(datagram.to), !fromServer);
  }
  return traffic.map((datagram) => {
    const { from, to } = datagram;
    const toServer = isServer.get(addressOf(to)) ?? to.port < from.port;
    return { ...datagram, fromServer: isServer.get(addressOf(from)) ?? !toServer };
  });
}

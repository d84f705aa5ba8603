import { randomInt } from "node:crypto";
import { createServer } from "node:net";
import { DgramAsPromised } from "dgram-as-promised";
import { pEvent } from "p-event";
import { UserError } from "../errors.js";

export const LOOPBACK = "127.0.0.1";
/** Below the range from which systems hand out ports to clients, such as our own bots. */
const [FIRST_PORT, PORT_PAIRS, ATTEMPTS] = [20_000, 5000, 50];

export interface PortPair {
  port: number;
  release(): void;
}

/** ACE binds its two UDP ports seconds from now. Holding the same number on TCP keeps other runs off them until then. */
async function tryReserve(port: number): Promise<PortPair | undefined> {
  const lock = createServer((visitor) => visitor.destroy()).unref();
  const sockets = [DgramAsPromised.createSocket("udp4"), DgramAsPromised.createSocket("udp4")];
  try {
    await pEvent(lock.listen(port, LOOPBACK), "listening");
    for (const [offset, socket] of sockets.entries()) await socket.bind({ port: port + offset, address: LOOPBACK });
    return { port, release: () => lock.close() };
  } catch {
    lock.close();
    return undefined;
  } finally {
    for (const socket of sockets) await new Promise<void>((closed) => socket.socket.close(closed));
  }
}

export async function reservePorts(wanted?: number): Promise<PortPair> {
  for (let attempt = 0; attempt < (wanted ? 1 : ATTEMPTS); attempt++) {
    const pair = await tryReserve(wanted ?? FIRST_PORT + 2 * randomInt(PORT_PAIRS));
    if (pair) return pair;
  }
  throw new UserError(
    wanted ? `Port ${wanted} or ${wanted + 1} is taken. Choose another.` : "No free pair of UDP ports was found.",
  );
}

async function isFreeForTcp(port: number): Promise<boolean> {
  const probe = createServer();
  try {
    await pEvent(probe.listen(port, LOOPBACK), "listening");
    return true;
  } catch {
    return false;
  } finally {
    await new Promise((closed) => probe.close(closed));
  }
}

/** The ports of one sandbox. */
export class Ports {
  private readonly pairs: PortPair[] = [];

  async udpPair(wanted?: number): Promise<number> {
    const pair = await reservePorts(wanted);
    this.pairs.push(pair);
    return pair.port;
  }

  /** The second port of a pair, since the first holds the reservation. */
  async tcp(): Promise<number> {
    const port = (await this.udpPair()) + 1;
    return (await isFreeForTcp(port)) ? port : this.tcp();
  }

  release(): void {
    for (const pair of this.pairs) pair.release();
  }
}

import { createSocket, type RemoteInfo, type Socket } from "node:dgram";
import fc from "fast-check";
import { pEvent } from "p-event";
import { LOOPBACK, reservePorts } from "../src/sandbox/ports.js";

export interface Weather {
  /** The share of datagrams that is lost, and the share that is doubled, and the share that is held back. */
  share: number;
  /** In each direction. */
  latencyMs: number;
  seed: number;
}

const MOST_EXTRA_DELAY_MS = 150;

/** A bad network between the bots and a server on loopback. It listens on two ports, as ACE does. */
export async function startRelay(serverPort: number, { share, latencyMs, seed }: Weather) {
  const { port, release } = await reservePorts();
  const dice = fc.sample(fc.noBias(fc.nat({ max: 999 })), { seed, numRuns: 100_003 });
  const roll = () => Number(dice[counts.rolls++ % dice.length]) / 1000;
  const counts = { rolls: 0, datagrams: 0, lost: 0, doubled: 0, delayed: 0 };
  const happens = (what: keyof typeof counts) => roll() < share && ++counts[what] > 0;
  const fronts = [createSocket("udp4"), createSocket("udp4")];
  const backs = new Map<number, Socket>();
  let isClosed = false;

  function pass(socket: Socket | undefined, bytes: Buffer, to: number): void {
    counts.datagrams++;
    if (happens("lost")) return;
    const delay = latencyMs + (happens("delayed") ? roll() * MOST_EXTRA_DELAY_MS : 0);
    for (let copies = happens("doubled") ? 2 : 1; copies > 0; copies--) {
      setTimeout(() => isClosed || socket?.send(bytes, to, LOOPBACK), delay);
    }
  }

  function backFor(client: RemoteInfo): Socket {
    const known = backs.get(client.port);
    if (known) return known;
    const back = createSocket("udp4").bind(0, LOOPBACK);
    back.on("message", (bytes, from) => pass(fronts[from.port - serverPort], bytes, client.port));
    backs.set(client.port, back);
    return back;
  }

  for (const [offset, front] of fronts.entries()) {
    front.on("message", (bytes, client) => pass(backFor(client), bytes, serverPort + offset));
    await pEvent(front.bind(port + offset, LOOPBACK), "listening");
    front.setRecvBufferSize(4 * 1024 * 1024);
  }
  function close(): void {
    isClosed = true;
    for (const socket of [...fronts, ...backs.values()]) socket.close();
    release();
  }
  return { port, counts, close };
}

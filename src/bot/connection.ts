import { createSocket, type RemoteInfo } from "node:dgram";
import { once } from "node:events";
import type { Datagram } from "../capture/write.js";
import { DecodeError } from "../protocol/codec.js";
import { Assembler, fill, split } from "../protocol/fragments.js";
import { Queue } from "../protocol/numbers.js";
import {
  decodePacket,
  encodePacket,
  type Fragment,
  loginRequest,
  type Packet,
  PacketFlag,
} from "../protocol/packet.js";
import { type Link, type LinkListener, ServerLost } from "./link.js";
import { Inbox, Outbox } from "./reliability.js";

const TICK_MS = 40;
const MIN_RESEND_MS = 100;
const MAX_RESEND_MS = 800;
const KEEP_ALIVE_MS = 1000;
export const SILENCE_LIMIT_MS = 10_000;
/** A longer gap between ticks means that this process stood still, which is not the server's silence. */
const MAX_COUNTED_GAP_MS = 500;
const REDACTED_PASSWORD = "********";

export interface Endpoint {
  /** An IPv4 address. */
  address: string;
  port: number;
}

const { timeOrigin } = performance;

/** Hundreds of connections share one timer, which wakes the process far less often than one each. */
const ticks = new Set<(now: number) => void>();
let ticker: NodeJS.Timeout | undefined;

function startTicking(tick: (now: number) => void): void {
  ticks.add(tick);
  ticker ??= setInterval(() => {
    const now = performance.now();
    for (const each of ticks) each(now);
  }, TICK_MS);
}

function stopTicking(tick: (now: number) => void): void {
  ticks.delete(tick);
  if (ticks.size > 0) return;
  clearInterval(ticker);
  ticker = undefined;
}

function isGreeting(bytes: Buffer): boolean {
  try {
    return decodePacket(bytes).connectRequest !== undefined;
  } catch (error) {
    if (error instanceof DecodeError) return false;
    throw error;
  }
}

/**
 * One login attempt and the reliable session that follows it.
 * ACE acks only every 2 s and never notices a lost last packet, so echo requests stand in for prompt acks.
 */
export class Connection implements Link {
  readonly isLive = true;
  /** Everything sent and received, with the password replaced. */
  datagrams: Datagram[] = [];
  /** Its addresses are numbers already, so nothing is looked up for each datagram. */
  private readonly socket = createSocket({ type: "udp4", lookup: (address, _, found) => found(null, address, 4) });
  private readonly assembler = new Assembler();
  private readonly startedAt = performance.now();
  private session?: { inbox: Inbox; outbox: Outbox; cookie: bigint };
  /** Where an answer came from that was not on the server's ports, as behind a router that changes them. */
  strayAnswerFrom?: string;
  /** A server that listens on all its addresses may answer from another than the one that was asked. */
  private answersFrom?: string;
  private listener?: LinkListener;
  private closing?: Promise<void>;
  private unsent = 0;
  private nextMessage = 1;
  private silentFor = 0;
  private lastTick = this.startedAt;
  private roundTrip = MIN_RESEND_MS / 2;
  private unansweredProbes = 0;
  private probeDue = 0;
  private nakDue = 0;

  constructor(
    private readonly server: Endpoint,
    private readonly timeoutScale = 1,
  ) {}

  get wasAnswered(): boolean {
    return this.session !== undefined;
  }

  /** The server has answered one of the last few keep-alives. */
  get isLively(): boolean {
    return !this.isClosed && this.wasAnswered && this.silentFor < 3 * KEEP_ALIVE_MS;
  }

  get isClosed(): boolean {
    return this.closing !== undefined;
  }

  now(): number {
    return performance.now();
  }

  listen(listener: LinkListener): void {
    this.listener = listener;
  }

  async open(account: string, password: string, clientVersion?: string): Promise<void> {
    const bound = once(this.socket, "listening");
    this.socket.on("message", (bytes, from) => this.receive(bytes, from));
    this.socket.on("error", (error) => this.lose(`The network failed: ${error.message}`));
    this.socket.bind({ port: 0, address: this.server.address.startsWith("127.") ? "127.0.0.1" : "0.0.0.0" });
    await bound;
    const requestWith = (secret: string) => loginRequest(account, secret, clientVersion);
    this.transmit(requestWith(password), false, requestWith(REDACTED_PASSWORD));
    if (!this.closing) startTicking(this.tick);
  }

  send(messages: Buffer[]): void {
    const outbox = this.session?.outbox;
    if (!outbox) throw new Error("Nothing can be sent before the handshake.");
    if (outbox.size === 0) this.probeDue = this.now() + this.resendDelay;
    const fragments: Fragment[] = [];
    for (const bytes of messages) fragments.push(...split(this.nextMessage++, { queue: Queue.ui, bytes }));
    for (const body of fill(fragments)) this.transmit(outbox.number({ fragments: body }));
  }

  close({ silently = false } = {}): Promise<void> {
    if (this.closing) return this.closing;
    stopTicking(this.tick);
    if (this.session && !silently) {
      // Nothing answers a disconnect, so it is repeated against loss.
      const goodbye = encodePacket({ sequence: 0, id: this.session.outbox.id, flags: PacketFlag.Disconnect });
      for (let copy = 0; copy < 3; copy++) this.transmit(goodbye);
    }
    this.closing = new Promise((closed) => this.socket.once("close", closed));
    if (this.unsent === 0) this.socket.close();
    return this.closing;
  }

  private get resendDelay(): number {
    return Math.min(MAX_RESEND_MS, Math.max(MIN_RESEND_MS, 1.5 * this.roundTrip) * (1 + this.unansweredProbes / 2));
  }

  private transmit(bytes: Buffer, onSecondPort = false, shown = bytes): void {
    if (this.closing) return;
    this.datagrams.push({ time: timeOrigin + this.now(), fromServer: false, onSecondPort, bytes: shown });
    this.unsent++;
    try {
      this.socket.send(bytes, this.server.port + Number(onSecondPort), this.server.address, this.onSent);
    } catch (error) {
      process.nextTick(this.onSent, error);
    }
  }

  private readonly onSent = (error: Error | null): void => {
    if (--this.unsent === 0 && this.closing) this.socket.close();
    if (error) this.lose(`Cannot send to the server: ${error.message}`);
  };

  private lose(reason: string): void {
    if (this.closing) return;
    void this.close();
    this.listener?.onLost(new ServerLost(reason));
  }

  private receive(bytes: Buffer, from: RemoteInfo): void {
    const onSecondPort = from.port === this.server.port + 1;
    const isOnItsPorts = onSecondPort || from.port === this.server.port;
    if (!this.session && isGreeting(bytes)) {
      if (isOnItsPorts) this.answersFrom = from.address;
      else this.strayAnswerFrom = `${from.address}:${from.port}`;
    }
    const isTheServer = isOnItsPorts && (from.address === this.server.address || from.address === this.answersFrom);
    if (this.closing || !isTheServer) return;
    const time = this.now();
    this.datagrams.push({ time: timeOrigin + time, fromServer: true, onSecondPort, bytes });
    let packet: Packet | undefined;
    try {
      packet = decodePacket(bytes);
      this.handle(packet, time);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      // A damaged datagram is like a lost one, but an authentic packet that makes no sense cannot be had again.
      if (packet) this.lose(`The server sent fragments that cannot be joined: ${error.message}`);
    }
  }

  private handle(packet: Packet, time: number): void {
    if (packet.connectRequest && !this.session) {
      const { serverSeed, clientSeed, clientId, cookie } = packet.connectRequest;
      this.session = { inbox: new Inbox(serverSeed), outbox: new Outbox(clientSeed, clientId), cookie };
    }
    if (!this.session) return;
    const { inbox, outbox } = this.session;
    if (packet.key === undefined) {
      if (packet.ack !== undefined) outbox.confirmUpTo(packet.ack);
      for (const again of outbox.again(packet.nak ?? [])) this.transmit(again);
    }
    for (const { sequence, echoResponse, fragments = [] } of inbox.accept(packet)) {
      this.silentFor = 0;
      if (echoResponse) this.onEcho(outbox, echoResponse.echoed);
      for (const fragment of fragments) {
        for (const { queue, bytes } of this.assembler.add(fragment))
          this.listener?.onMessage({ queue, bytes, time, packet: sequence });
      }
    }
  }

  private onEcho(outbox: Outbox, echoed: number): void {
    outbox.confirmEcho(echoed);
    const sample = Math.min(MAX_RESEND_MS, this.now() - this.startedAt - echoed * 1000);
    this.roundTrip = (this.roundTrip + sample) / 2;
    this.unansweredProbes = 0;
    this.probeDue = this.now() + (outbox.size > 0 ? this.resendDelay : KEEP_ALIVE_MS);
  }

  private readonly tick = (now: number): void => {
    this.silentFor += Math.min(now - this.lastTick, MAX_COUNTED_GAP_MS);
    this.lastTick = now;
    const limit = SILENCE_LIMIT_MS * this.timeoutScale;
    if (this.silentFor > limit) this.lose(`The server stopped answering: nothing came for ${limit / 1000} s.`);
    if (!this.session) return;
    const { inbox, outbox, cookie } = this.session;
    const missing = inbox.missing();
    if (missing.length > 0 && now >= this.nakDue) {
      this.transmit(encodePacket({ sequence: 0, id: outbox.id, nak: missing }));
      this.nakDue = now + this.resendDelay;
    }
    if (inbox.lastInOrder < 2) {
      // ACE ignores this until it has checked the password.
      this.transmit(encodePacket({ sequence: 0, id: outbox.id, connectResponse: cookie }), true);
    } else if (now >= this.probeDue) {
      if (this.unansweredProbes > 0) for (const again of outbox.again()) this.transmit(again);
      const echoRequest = Math.fround((now - this.startedAt) / 1000);
      this.transmit(outbox.number({ echoRequest, ack: inbox.lastInOrder }));
      this.probeDue = now + this.resendDelay;
      this.unansweredProbes++;
    }
  };
}

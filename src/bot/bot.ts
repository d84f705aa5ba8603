import { EventEmitter } from "node:events";
import { encodeRequest, type Request, request } from "../protocol/client-messages.js";
import { CharacterError } from "../protocol/numbers.js";
import { type Body, decodeServerMessage, type MessageName, type ServerMessage } from "../protocol/server-messages.js";
import { type Arrival, type Link, ServerLost } from "./link.js";
import { type Changes, View } from "./view.js";

/** How long a live server may take over something that it owes at once. Its silence is noticed sooner. */
const ANSWER_LIMIT_MS = 20_000;

export interface Sent {
  /** The place among all messages of all bots. */
  order: number;
  time: number;
  bytes: Buffer;
}

export interface Received extends Arrival, Changes {
  order: number;
  message: ServerMessage;
  /** True for the answers to the bot's own barriers. */
  isBarrier: boolean;
}

/** The server is there, but did not do what the bot needed. */
export class NoAnswer extends Error {
  override name = "NoAnswer";
}

const SETTLED = Promise.resolve();
const PING = request("Ping", {});

let nextOrder = 0;

/** Every message so far has a lower `order`, and every later one has not. */
export const orderNow = () => nextOrder;

/** A headless player. It keeps an append-only transcript, and every wait reads from that. */
export class Bot {
  sent: Sent[] = [];
  received: Received[] = [];
  /** Why the bot can no longer play. Every send and wait throws it. */
  lost?: Error;
  readonly changes = new EventEmitter();
  private pingsAwaited = 0;
  private descriptionsAwaited = 0;

  constructor(
    public link: Link,
    readonly view = new View(),
    readonly timeoutScale = 1,
  ) {
    this.listenTo(link);
  }

  /** Stops hearing its connection, which is about to be thrown out or to lose its server. */
  turnDeaf(): void {
    this.link.listen({ onMessage() {}, onLost() {} });
    this.pingsAwaited = this.descriptionsAwaited = 0;
  }

  /** Carries on, with the same transcript, over the connection of a new login. */
  takeOver({ link }: Bot): void {
    this.link = link;
    this.listenTo(link);
  }

  /** True once both halves of every barrier sent so far have been answered. */
  get isCaughtUp(): boolean {
    return this.pingsAwaited === 0 && this.descriptionsAwaited === 0;
  }

  /** How much had arrived when the latest barrier was answered. Unlike the transcript's length, a replay repeats it. */
  get lastBarrierEnd(): number {
    return this.received.findLastIndex(({ isBarrier }) => isBarrier) + 1;
  }

  send(...requests: Request[]): void {
    if (this.lost) throw this.lost;
    const messages = requests.map((each) => encodeRequest(each, each.isAction ? ++this.view.actionSequence : 0));
    const time = this.link.now();
    for (const bytes of messages) this.sent.push({ order: nextOrder++, time, bytes });
    this.link.send(messages);
  }

  /** Sends the requests, and then one more for each of the server's two queues, which ACE answers in order. */
  sendWithBarrier(...requests: Request[]): void {
    this.pingsAwaited++;
    this.descriptionsAwaited++;
    this.send(...requests, PING, request("DescribeObject", { object: this.view.marker }));
  }

  /** Returns all that arrived by the time the server had handled the requests. */
  async exchange(...requests: Request[]): Promise<Received[]> {
    const start = this.received.length;
    this.sendWithBarrier(...requests);
    await this.need("an answer to its barrier", () => this.isCaughtUp);
    return this.received.slice(start);
  }

  /** The bodies of the messages of one kind that arrived from `start` on. */
  since<K extends MessageName>(start: number, name: K): Body<K>[] {
    return bodiesOf(this.received.slice(start), name);
  }

  async need(what: string, condition: () => boolean, limitMs = ANSWER_LIMIT_MS): Promise<void> {
    await needAll([this], `${this.view.name || "The bot"} did not get ${what}`, condition, limitMs);
  }

  /** Starts an empty transcript, for a bot that plays many scenarios. */
  clearTranscript(): void {
    this.sent = [];
    this.received = [];
  }

  abandon(reason: Error): void {
    this.lost ??= reason;
    this.changes.emit("change");
  }

  private listenTo(link: Link): void {
    link.listen({ onMessage: (arrival) => this.receive(arrival), onLost: (reason) => this.abandon(reason) });
  }

  private receive(arrival: Arrival): void {
    const message = decodeServerMessage(arrival.bytes);
    const isBarrier = this.answersABarrier(message);
    const { queue, bytes, time, packet } = arrival;
    const { change, sequenceError } = this.view.apply(message);
    this.received.push({ order: nextOrder++, time, queue, packet, bytes, message, isBarrier, change, sequenceError });
    if (message.name === "Teleport" && !this.lost) this.send(request("LoginComplete", {}));
    const dismissal = this.view.guid !== 0 && dismissalIn(message);
    if (dismissal) this.abandon(new ServerLost(`The server ended the session of ${this.view.account}: ${dismissal}.`));
    this.changes.emit("change");
  }

  private answersABarrier({ name, body, frame }: ServerMessage): boolean {
    if (name === "PingResponse" && frame?.recipient !== 0 && this.pingsAwaited > 0) this.pingsAwaited--;
    else if (name === "ObjDesc" && body.object === this.view.marker && this.descriptionsAwaited > 0)
      this.descriptionsAwaited--;
    else return false;
    return true;
  }
}

function dismissalIn({ name, body }: ServerMessage): string | undefined {
  if (name === "AccountBoot" || name === "AccountBanned") return "the account was thrown out";
  if (name !== "CharacterError") return undefined;
  if (body.code === CharacterError.AccountInUse) return "someone else logged in to the account";
  return body.code === CharacterError.ShuttingDown ? "it is shutting down" : undefined;
}

export function bodiesOf<K extends MessageName>(entries: readonly Received[], name: K): Body<K>[] {
  const bodies: Body<K>[] = [];
  for (const { message } of entries) if (message.name === name) bodies.push(message.body as Body<K>);
  return bodies;
}

/** Resolves at the first change to any of the bots after which `isOver` holds, or when the time runs out. */
function watch(bots: readonly Bot[], isOver: () => boolean, limitMs: number): Promise<void> {
  return new Promise((resolve, reject) => {
    let [isQueued, hasEnded] = [false, false];
    const end = () => {
      hasEnded = true;
      for (const bot of bots) bot.changes.off("change", wake);
      clearTimeout(timer);
    };
    const giveUp = () => resolve(end());
    const look = () => {
      isQueued = false;
      try {
        if (!hasEnded && isOver()) resolve(end());
      } catch (error) {
        end();
        reject(error);
      }
    };
    // A datagram can hold many messages, and one look after the last is enough.
    const wake = () => {
      if (!isQueued) void SETTLED.then(look);
      isQueued = true;
    };
    // A recording has no more to give once every other bot has had its turn.
    const timer = bots.some(({ link }) => link.isLive) ? setTimeout(giveUp, limitMs) : void setImmediate(giveUp);
    for (const bot of bots) bot.changes.on("change", wake);
  });
}

/** Waits until the condition holds, checking after each message to any of the bots. False if the time runs out. */
export async function waitUntil(bots: readonly Bot[], condition: () => boolean, limitMs: number): Promise<boolean> {
  const isOver = () => bots.some((bot) => bot.lost) || condition();
  if (!isOver()) await watch(bots, isOver, limitMs);
  const lost = bots.find((bot) => bot.lost)?.lost;
  if (lost) throw lost;
  return condition();
}

/** Like `waitUntil`, but running out of time is an error that says what did arrive. */
export async function needAll(
  bots: readonly Bot[],
  failure: string,
  condition: () => boolean,
  limitMs = ANSWER_LIMIT_MS,
): Promise<void> {
  if (await waitUntil(bots, condition, limitMs * (bots[0]?.timeoutScale ?? 1))) return;
  const last = bots.flatMap((bot) => bot.received.slice(-3).map(({ message }) => message.name));
  throw new NoAnswer(`${failure}. Last received: ${last.join(", ") || "nothing"}.`);
}

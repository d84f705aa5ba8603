import { Bot } from "../bot/bot.js";
import type { Link, LinkListener } from "../bot/link.js";
import { View } from "../bot/view.js";
import { nameOfRequest } from "../protocol/client-messages.js";
import type { PlayRecord } from "../record/record.js";
import type { Entry } from "../record/transcript.js";
import { Custody } from "./custody.js";
import type { Seats } from "./target.js";

/** A bot sent something that the recorded one did not. */
export class NotRecorded extends Error {
  override name = "NotRecorded";
}

/** The frame of an action, and the fields of an accept that ACE needs. */
const WHOLE_ACCEPT_BYTES = 40;

/** An accept repeats what the bot has been told, which an altered recording changes. ACE makes no use of it. */
const isSameRequest = (recorded: Buffer, sent: Buffer) =>
  recorded.equals(sent) ||
  [recorded, sent].every((bytes) => nameOfRequest(bytes) === "AcceptTrade" && bytes.length >= WHOLE_ACCEPT_BYTES);

interface Cue extends Entry {
  link: ReplayLink;
  isDone?: boolean;
}

/** All the players' messages in their recorded order. Whatever came before the next unsent message is delivered. */
class Playback {
  private next = 0;
  private isDelivering = false;
  cues: Cue[] = [];

  advance(): void {
    if (this.isDelivering) return;
    this.isDelivering = true;
    try {
      for (
        let cue = this.cues[this.next];
        cue && (cue.isDone || cue.direction === "received");
        cue = this.cues[++this.next]
      ) {
        if (cue.direction === "received") cue.link.deliver(cue);
      }
    } finally {
      this.isDelivering = false;
    }
  }
}

class ReplayLink implements Link {
  readonly isLive = false;
  readonly cues: Cue[];
  private listener?: LinkListener;
  private readonly unsent: Cue[];

  constructor(
    private readonly role: string,
    transcript: readonly Entry[],
    private readonly playback: Playback,
  ) {
    this.cues = transcript.map((entry) => ({ ...entry, link: this }));
    this.unsent = this.cues.filter(({ direction }) => direction === "sent");
  }

  now(): number {
    return (this.unsent[0] ?? this.cues.at(-1))?.time ?? 0;
  }

  listen(listener: LinkListener): void {
    this.listener = listener;
  }

  deliver({ queue, bytes, time, packet }: Entry): void {
    this.listener?.onMessage({ queue, bytes, time, packet });
  }

  send(messages: Buffer[]): void {
    for (const bytes of messages) {
      const cue = this.unsent.shift();
      if (!cue || !isSameRequest(cue.bytes, bytes)) {
        const recorded = cue ? `a different ${nameOfRequest(cue.bytes)}` : "nothing more";
        throw new NotRecorded(
          `The recording lacks this: ${this.role} sent ${nameOfRequest(bytes)} where it holds ${recorded}.`,
        );
      }
      cue.isDone = true;
    }
    this.playback.advance();
  }

  async close(): Promise<void> {}
}

/** The same bots as ever, fed with what a real server once sent. A kill or a new login needs nothing but those messages. */
export function replaySeats({ players, start, ledger }: Pick<PlayRecord, "players" | "start" | "ledger">): Seats {
  if (start.views.length !== players.length) throw new NotRecorded("The recording lacks a player of this scenario.");
  const playback = new Playback();
  const links = players.map(({ role, transcript }) => new ReplayLink(role, transcript, playback));
  playback.cues = links.flatMap(({ cues }) => cues).sort((a, b) => a.order - b.order);
  const bots = start.views.flatMap((view, seat) => (links[seat] ? [new Bot(links[seat], View.restore(view))] : []));
  const done = async () => {};
  return {
    ...start,
    bots,
    // A recording holds an attempt that no stranger disturbed.
    custody: start.isAudited ? undefined : new Custody(bots, () => true),
    server: { untilStored: done, untilAllAreReady: done, kill: done, storedOnTheGround: async () => [] },
    storedRows: start.isAudited ? async () => ledger?.stored ?? [] : undefined,
    logInAgain: done,
    captures: () => players.map(({ capture }) => capture),
    release: done,
  };
}

import type { Named } from "../assert/expect/item.js";
import type { Bot, Received } from "../bot/bot.js";
import type { Request } from "../protocol/client-messages.js";
import type { Conversion } from "../record/ledger.js";

/** Anything that a request can name. */
export interface Thing extends Named {
  readonly guid: number;
  readonly classId?: number;
}

/** A bot in its role, as far as making a move needs to know it. */
export interface Player extends Thing {
  readonly bot: Bot;
  readonly seat: number;
  /** One who is leaving still listens, but answers no barrier. */
  presence: "playing" | "leaving" | "gone";
}

/** A player who is not online, and an item that does not exist. */
export const nobody: Thing = { role: "nobody", guid: 0x5ffffffe };
export const nothing: Thing = { role: "nothing", guid: 0xfffffff0 };
export const guidZero: Thing = { role: "guid 0", guid: 0 };

/** What a player has received since the move began. */
export type Seen = (actor: Player) => Received[];

export interface Part {
  actor: Player;
  /** They travel in one packet, with the actor's barrier behind them. */
  requests: Request[];
  /** Runs once the server has handled them. */
  afterwards?(): void | Promise<void>;
}

/** How far a move gets before the play goes on: it is sent, or handled, or what it has set going is over. */
export type Until = "sent" | "handled" | "over";

/** Something that players do, as data. Nothing is sent until a step or a given takes it. */
export interface Move {
  title: string;
  parts: Part[];
  /** What it may turn into what. A move that only shifts things about has none. */
  conversions?: Conversion[];
  /** Every move waits for the work that ACE shows it has begun. This names any further end. */
  isOver?(seen: Seen, hasAllThatIsExpected: () => boolean): boolean;
  /** The seconds that this end may take, where it is more than a moment. A move with no parts lasts that long. */
  waits?: number;
  /** Says why the move did not land when it was meant to, if it did not. */
  missed?(seen: Seen): string | undefined;
  /** For a move that missed: the `order` of the first message that may answer it too late. By default, all may. */
  lateFrom?(seen: Seen): number;
  /** The move starts a state that the server ends by itself, and that the following steps rely on. */
  startsTimer?: { what: string; seconds: number };
  /** The exception that the server may log, since the request is broken on purpose. */
  provokes?: string;
  /** A server may refuse it in words of its own, which no list has to name. */
  isRefusable?: boolean;
}

/** Any requests at all. */
export const does = (actor: Player, what: string, requests: Request | Request[], more: Partial<Move> = {}): Move => ({
  title: `${actor.role} ${what}`,
  parts: [{ actor, requests: [requests].flat() }],
  ...more,
});

/** The move is not over until this holds too. */
export const awaiting = (move: Move, holds: NonNullable<Move["isOver"]>): Move => ({
  ...move,
  isOver: (...progress) => (move.isOver?.(...progress) ?? true) && holds(...progress),
});

/** For an answer that comes on a timer with no earlier sign: the step waits for as much as it expects. */
export const patiently = (move: Move) => awaiting(move, (_, hasAllThatIsExpected) => hasAllThatIsExpected());

/** For a move that stock ACE should refuse and does not: any text or error will do beside the listed messages. */
export const refusable = (move: Move): Move => ({ ...move, isRefusable: true });

/** Adds to the step's title what sets this row of a table apart. */
export const noting = (move: Move, note: string): Move => ({ ...move, title: `${move.title}, ${note}` });

/** Lets the server's own time pass, where that is what a claim is about. */
export const nobodyActs = (seconds: number): Move => ({
  title: `nobody acts for ${seconds} s`,
  parts: [],
  waits: seconds,
});

import type { Received } from "../bot/bot.js";
import type { Request } from "../protocol/client-messages.js";
import { ErrorCode, IntProperty } from "../protocol/numbers.js";
import type { Player } from "./player.js";

/** What a player has received since the move began. */
export type Seen = (actor: Player) => Received[];

export interface Part {
  actor: Player;
  /** They travel in one packet, with the actor's barrier behind them. */
  requests: Request[];
  /** Runs once the server has handled them. */
  afterwards?(): void | Promise<void>;
}

/** Something that players do, as data. Nothing is sent until a step or a given takes it. */
export interface Move {
  title: string;
  parts: Part[];
  /** Set where the answer comes on a timer with no earlier sign: the step then waits for as much as it expects. */
  isDeferred?: boolean;
  /** The timer's length in seconds, where it is more than a moment. */
  waits?: number;
  /** The step listens for this many seconds, whatever arrives. */
  listensFor?: number;
  /** @deprecated The earlier name of `listensFor`. */
  lasts?: number;
  isOver?(seen: Seen): boolean;
  /** Says why the move did not land when it was meant to, if it did not. */
  missed?(seen: Seen): string | undefined;
  /** For a move that missed: the `order` of the first message that may answer it too late. By default, all may. */
  lateFrom?(seen: Seen): number;
  /** The move starts a state that the server ends by itself, and that the following steps rely on. */
  startsTimer?: ServerTimer;
  /** @deprecated The earlier name of `startsTimer`. */
  starts?: ServerTimer;
  /** The exception that the server may log, since the request is broken on purpose. */
  provokes?: string;
  /** The step ends once the requests are handled, with what they set going still under way. */
  isCutOff?: boolean;
}

export interface ServerTimer {
  what: string;
  seconds: number;
}

export const timerOf = (move: Move) => move.startsTimer ?? move.starts;

function combined(title: string, parts: Part[], moves: Move[]): Move {
  return {
    title,
    parts,
    isDeferred: moves.some((move) => move.isDeferred),
    waits: Math.max(...moves.map((move) => move.waits ?? 0)),
    isOver: (seen) => moves.every((move) => move.isOver?.(seen) ?? true),
    missed: (seen) => moves.map((move) => move.missed?.(seen)).find(Boolean),
    startsTimer: moves.map(timerOf).findLast(Boolean),
    provokes: moves.find((move) => move.provokes)?.provokes,
  };
}

/** Neighbouring parts of one player share a packet. */
function joined(moves: Move[]): Part[] {
  const parts: Part[] = [];
  for (const part of moves.flatMap((move) => move.parts)) {
    const last = parts.at(-1);
    if (last?.actor === part.actor && !last.afterwards) {
      parts[parts.length - 1] = { ...part, requests: [...last.requests, ...part.requests] };
    } else parts.push(part);
  }
  return parts;
}

const titles = (moves: Move[], joint: string) => moves.map(({ title }) => title).join(joint);

/** Makes the moves without waiting for what each defers. */
export const atOnce = (...moves: Move[]): Move => combined(titles(moves, ", and at once "), joined(moves), moves);

const timeCritical = (move: Move, missed: Move["missed"], lateFrom?: Move["lateFrom"]): Move => ({
  ...move,
  lateFrom: (seen) => (move.missed?.(seen) ? 0 : (lateFrom?.(seen) ?? 0)),
  missed: (seen) => move.missed?.(seen) ?? missed?.(seen),
});

const isPingAnswer = ({ message, isBarrier }: Received) => isBarrier && message.name === "PingResponse";

export const isTradeComplete = ({ message }: Received) =>
  message.name === "WeenieError" && message.body.code === ErrorCode.TradeComplete;

const earliest = (entries: (Received | undefined)[]) => Math.min(...entries.map((entry) => entry?.order ?? Infinity));

/** Makes the moves while the items that `accept` sets going are under way. */
export function duringTransfer(accept: Move, ...moves: Move[]): Move {
  const all = [accept, ...moves];
  const parts = joined(all);
  const move = combined(`${accept.title}; during the transfer ${titles(moves, ", ")}`, parts, all);
  return timeCritical(
    move,
    (seen) => {
      const isLate = parts.some(({ actor }) => {
        const entries = seen(actor);
        const end = entries.findIndex(isTradeComplete);
        if (end < 0) return false;
        const answered = entries.slice(0, end).filter(isPingAnswer).length;
        // ACE puts off a change of stance until the last one's animation is over.
        const wasPutOff = entries
          .slice(end)
          .some(({ message }) => message.name === "PrivateInt" && message.body.property === IntProperty.CombatMode);
        return wasPutOff || answered < parts.filter((part) => part.actor === actor).length;
      });
      return isLate ? "a request reached the server after the transfer was over" : undefined;
    },
    (seen) => earliest(parts.map(({ actor }) => seen(actor).find(isTradeComplete))),
  );
}

/** Like `atOnce`, for one player's moves that the server must handle before its next tick. */
export function inOneTick(...moves: Move[]): Move {
  const move = atOnce(...moves);
  const firstOfALaterTick = (seen: Seen) =>
    earliest(
      move.parts.map(({ actor }) => {
        const entries = seen(actor);
        // Staff hear of every command on the server, at any moment.
        const answers = entries
          .slice(0, entries.findIndex(isPingAnswer) + 1)
          .filter(({ message }) => message.frame && message.name !== "ChannelBroadcast");
        return answers.find(({ packet }) => packet !== answers[0]?.packet);
      }),
    );
  const missed = (seen: Seen) =>
    firstOfALaterTick(seen) < Infinity ? "the server's tick fell between two requests" : undefined;
  return timeCritical(move, missed, firstOfALaterTick);
}

/** A half turn takes 1.4 s. */
const SURELY_STILL_TURNING_MS = 1000;

/** Makes the moves while the player of `open`, who must be facing away, is still turning. */
export function duringTurn(open: Move, ...moves: Move[]): Move {
  const all = [open, ...moves];
  const parts = joined(all);
  let [start, end] = [0, 0];
  const timed = parts.map((part, index): Part => {
    const afterwards = () => {
      if (index === 0) start = part.actor.bot.sent.at(-1)?.time ?? 0;
      end = part.actor.bot.link.now();
      return part.afterwards?.();
    };
    return { ...part, afterwards };
  });
  return timeCritical(combined(`${open.title}; during the turn ${titles(moves, ", ")}`, timed, all), () =>
    end - start > SURELY_STILL_TURNING_MS ? "a request may have reached the server after the turn" : undefined,
  );
}

/** Marks a move whose answer follows a turn or an animation. */
export const patiently = (move: Move): Move => ({ ...move, isDeferred: true });

/** For a gift, drop or split with no list to wait for. It is over with a refusal, or the sound of its working. */
export const untilAnswered = (move: Move): Move => ({
  ...move,
  isOver: (seen) =>
    move.parts.every(({ actor }) =>
      seen(actor).some(({ message: { name } }) => name === "SaveFailed" || name === "Sound"),
    ),
});

/** Adds to the step's title what sets this row of a table apart. */
export const noting = (move: Move, note: string): Move => ({ ...move, title: `${move.title}, ${note}` });

/** Lets the server's own time pass, where that is what a claim is about. */
export const nobodyActs = (seconds: number): Move => ({
  title: `nobody acts for ${seconds} s`,
  parts: [],
  listensFor: seconds,
});

import type { Received } from "../bot/bot.js";
import { ErrorCode, IntProperty } from "../protocol/numbers.js";
import type { Move, Part, Seen } from "./move.js";

// Several moves made into one, placed in time against each other.

function combined(title: string, parts: Part[], moves: Move[]): Move {
  return {
    title,
    parts,
    conversions: moves.flatMap((move) => move.conversions ?? []),
    waits: Math.max(...moves.map((move) => move.waits ?? 0)),
    isOver: (...progress) => moves.every((move) => move.isOver?.(...progress) ?? true),
    missed: (seen) => moves.map((move) => move.missed?.(seen)).find(Boolean),
    startsTimer: moves.findLast((move) => move.startsTimer)?.startsTimer,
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

/** A timer that the server has started is trusted for this share of its length. */
export const TRUSTED_SHARE = 0.9;

/** Makes the moves while what `first` has set going, which takes so many seconds, is still under way. */
export function during(what: string, seconds: number, first: Move, ...moves: Move[]): Move {
  let [start, end] = [0, 0];
  const parts = [...first.parts, ...joined(moves)].map((part, index): Part => {
    const afterwards = () => {
      if (index === first.parts.length - 1) start = part.actor.bot.sent.at(-1)?.time ?? 0;
      end = part.actor.bot.link.now();
      return part.afterwards?.();
    };
    return { ...part, afterwards };
  });
  const move = combined(`${first.title}; during the ${what} ${titles(moves, ", ")}`, parts, [first, ...moves]);
  const isLate = () => end - start > seconds * 1000 * TRUSTED_SHARE;
  return timeCritical(move, () => (isLate() ? `a request may have reached the server after the ${what}` : undefined));
}

export const HALF_TURN_SECONDS = 1.3;

/** The player of `first` must be facing away. */
export const duringTurn = (first: Move, ...moves: Move[]) => during("turn", HALF_TURN_SECONDS, first, ...moves);

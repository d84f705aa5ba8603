import { bodiesOf } from "../bot/bot.js";
import type { Move, Player, Seen } from "../moves/move.js";
import type { Message } from "../record/message.js";
import type { ExpectedLists } from "../record/record.js";

/** A list for someone who cannot receive anything would never be compared. */
export function checkRecipients(
  move: Move,
  outcomes: ExpectedLists[],
  players: readonly Player[],
  listeners: readonly Player[],
): void {
  for (const [role, list] of outcomes.flatMap(Object.entries<Message[]>)) {
    if (list.length === 0 || listeners.some((actor) => actor.role === role)) continue;
    const why = players.some((actor) => actor.role === role) ? "who has left" : "who is not one of its players";
    throw new Error(`The step "${move.title}" expects messages for ${role}, ${why}.`);
  }
}

/** A player who is leaving answers no barrier, so its copy of an opening may lag behind the asker's. */
export function isLeaverUntold(listeners: readonly Player[], seen: Seen): boolean {
  const openings = (player: Player) => bodiesOf(seen(player), "RegisterTrade");
  const invited = listeners.flatMap(openings).map(({ partner }) => partner);
  return listeners.some(
    (each) =>
      each.presence === "leaving" &&
      !each.bot.view.isAtCharacterList &&
      invited.includes(each.guid) &&
      openings(each).length === 0,
  );
}

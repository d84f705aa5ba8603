import type { Item } from "../assert/expect/item.js";
import type { Roles } from "../assert/judge/roles.js";
import { bodiesOf, type Received } from "../bot/bot.js";
import type { Seats } from "../targets/target.js";

/** An item that the scenario awaits takes the guid of the first new object of its class to reach a player or the ground. */
export function nameNewItems(
  { roles, items, seats }: { roles: Roles; items: readonly Item[]; seats: Seats },
  entries: readonly Received[],
): void {
  for (const { message } of entries) roles.notice(message);
  for (const { object, weenie, physics } of bodiesOf(entries, "CreateObject")) {
    const holder = weenie.container ?? weenie.wielder;
    // On someone's server, what appears on the ground may be anybody's.
    const isInReach = holder === undefined ? !(seats.custody && physics.position) : roles.has(holder);
    if (roles.has(object) || !isInReach) continue;
    const awaited = items.find(({ guid, classId }) => guid === 0 && classId === weenie.classId);
    if (!awaited) continue;
    awaited.guid = object;
    roles.give(object, awaited.role);
  }
}

import type { Ledger } from "../record/ledger.js";
import type { PlayRecord } from "../record/record.js";
import { transcriptOf } from "../targets/seating.js";
import type { Scene } from "./scene.js";

/** All that the judge needs. Without a ledger, the scene was cut short. */
export function recordOf(scene: Scene, ledger?: Ledger): PlayRecord {
  const captures = scene.seats.captures();
  return {
    start: { spot: scene.spot, isPrivate: scene.seats.isPrivate, isAudited: scene.seats.isAudited, views: scene.start },
    naming: {
      ...scene.roles.naming,
      items: scene.items.map(({ guid }) => guid).filter(Boolean),
      looks: scene.items.map(({ role, look }) => [role, look]),
      altered: scene.items.flatMap(({ guid, alteredAt }) => (alteredAt ? [[guid, alteredAt] as [number, number]] : [])),
    },
    steps: scene.steps,
    ledger,
    provoked: scene.provoked,
    isClosed: ledger !== undefined,
    players: scene.actors.map(({ role, bot, seat }) => ({
      role,
      transcript: transcriptOf(bot),
      capture: captures[seat],
    })),
  };
}

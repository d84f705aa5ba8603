import { command } from "../bot/commands.js";
import { request } from "../protocol/client-messages.js";
import { ClassId } from "../protocol/numbers.js";
import { does, type Move, type Player, patiently } from "./move.js";

const Seconds = { disconnect: 2, silence: 62, death: 1 } as const;

export function logsOut(actor: Player): Move {
  const afterwards = () => {
    actor.presence = "leaving";
  };
  return patiently({
    title: `${actor.role} logs out`,
    parts: [{ actor, requests: [request("LogOff", {})], afterwards }],
  });
}

export function disconnects(actor: Player, { silently = false } = {}): Move {
  const afterwards = () => {
    actor.presence = "gone";
    return actor.bot.link.close({ silently });
  };
  return patiently({
    title: `${actor.role} ${silently ? "falls silent" : "disconnects"}`,
    parts: [{ actor, requests: [], afterwards }],
    waits: silently ? Seconds.silence : Seconds.disconnect,
  });
}

/** Kills with a command, in place of a monster. A death may cost half of the victim's coins. */
export const smites = (by: Player, { role, bot }: Player) =>
  does(by, `smites ${role}`, command("smite", bot.view.name), {
    // The victim is busy for its animation, which some DAT files give no length, and a second more.
    startsTimer: { what: "the death", seconds: Seconds.death },
    conversions: [{ outcomes: [], forfeits: { classId: ClassId.coins, share: 0.5 } }],
  });

export const dies = (by: Player): Move => ({ ...smites(by, by), title: `${by.role} dies` });

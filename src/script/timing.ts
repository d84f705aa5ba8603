import { waitUntil } from "../bot/bot.js";
import type { Move, Player } from "../moves/move.js";
import { isTradeComplete } from "../moves/together.js";
import type { Scene } from "./scene.js";

const TOO_LATE_MS = 650;
/** Each takes the server through at least one more tick. They are always sent, so that a replay has them too. */
const BARRIERS_OF_GRACE = 3;

/**
 * Each bound is measured from the side on which a slow machine or network cannot break it. The transfer is too quick if
 * it ends sooner than the bound after the last message before the accept was sent. It is too slow if the server, asked
 * later than the bound after it answered the accept, has still not ended it.
 */
export function timedTransfer(scene: Scene, actor: Player, accept: Move): Move {
  const { bot } = actor;
  const parts = accept.parts.map((part) => {
    const afterwards = async () => {
      const accepted = bot.sent.at(-part.requests.length - 2);
      const before = bot.sent.at(-part.requests.length - 3);
      const end = () => bot.received.find((entry) => entry.order > Number(accepted?.order) && isTradeComplete(entry));
      await waitUntil([bot], () => end() !== undefined, TOO_LATE_MS);
      for (let barrier = 0; barrier < BARRIERS_OF_GRACE; barrier++) await bot.exchange();
      const ms = end() && Math.round(Number(end()?.time) - Number(before?.time));
      scene.note("the transfer takes half a second", actor, { asks: "transfer time", ms });
    };
    return { ...part, afterwards };
  });
  return { ...accept, parts };
}

const A_MOMENT_MS = 100;

/** The partner's copy is late if the server, asked later than a moment after the offer, has still not sent it. */
export function timedOffer(scene: Scene, partner: Player, offer: Move): Move {
  const { bot } = partner;
  const start = bot.received.length;
  const hasHeard = () => bot.since(start, "AddToTrade").length > 0;
  const afterwards = async () => {
    await waitUntil([bot], hasHeard, A_MOMENT_MS);
    for (let barrier = 0; barrier < BARRIERS_OF_GRACE; barrier++) await bot.exchange();
    scene.note("the partner is told within a moment", partner, { asks: "offer time", hasHeard: hasHeard() });
  };
  return { ...offer, parts: offer.parts.map((part) => ({ ...part, afterwards })) };
}

import { waitUntil } from "../bot/bot.js";
import { messageWith } from "../record/message.js";
import { isTradeComplete, type Move } from "./moves.js";
import type { Player } from "./player.js";
import type { Scene } from "./scene.js";

const [TOO_SOON_MS, TOO_LATE_MS] = [450, 650];
/** Each takes the server through at least one more tick. They are always sent, so that a replay has them too. */
const BARRIERS_OF_GRACE = 3;
const ON_TIME = "0.5s";
const transfer = (takes: string) => [messageWith("Transfer", { takes })];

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
      const took = Number(end()?.time) - Number(before?.time);
      const outcome = !end() ? "longer" : took < TOO_SOON_MS ? "less" : ON_TIME;
      scene.answer("the transfer takes half a second", actor.role, transfer(ON_TIME), transfer(outcome));
    };
    return { ...part, afterwards };
  });
  return { ...accept, parts };
}

const A_MOMENT_MS = 100;

/** The partner's copy is late if the server, asked later than a moment after the offer, has still not sent it. */
export function timedOffer(scene: Scene, { role, bot }: Player, offer: Move): Move {
  const start = bot.received.length;
  const hasHeard = () => bot.since(start, "AddToTrade").length > 0;
  const told = (when: string) => [messageWith("Told", { when })];
  const afterwards = async () => {
    await waitUntil([bot], hasHeard, A_MOMENT_MS);
    for (let barrier = 0; barrier < BARRIERS_OF_GRACE; barrier++) await bot.exchange();
    scene.answer("the partner is told within a moment", role, told("soon"), told(hasHeard() ? "soon" : "later"));
  };
  return { ...offer, parts: offer.parts.map((part) => ({ ...part, afterwards })) };
}

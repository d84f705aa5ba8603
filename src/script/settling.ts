import { Occasion } from "../assert/judge/set-up.js";
import { waitUntil } from "../bot/bot.js";
import { isBusy } from "../bot/commands.js";
import type { Player, Seen } from "../moves/move.js";
import { isOfferUnderWay, isStoopUnderWay, isTransferUnderWay, isTurnUnderWay } from "../moves/signs.js";
import type { Question } from "../record/question.js";
import type { PlayedStep } from "../record/record.js";
import { isLeaverUntold } from "./recipients.js";

const BUSY = { pollMs: 100, polls: 200 };

/** What it takes of a scene to wait in it. */
interface Waiting {
  steps: readonly PlayedStep[];
  arrange(title: string, work: () => Promise<void>, rules: string[]): Promise<void>;
  note(title: string, player: Player, question: Question): void;
}

/** Whether the messages so far promise more, whatever the move was. */
export function isAnythingUnderWay(listening: Player[], seen: Seen): boolean {
  const isMoving = (player: Player) =>
    isStoopUnderWay(seen(player), player.guid) || isTurnUnderWay(seen(player), player.guid);
  return (
    isOfferUnderWay(listening.flatMap(seen)) ||
    isLeaverUntold(listening, seen) ||
    listening.some((player) => isTransferUnderWay(seen(player)) || (player.presence === "playing" && isMoving(player)))
  );
}

/** The last message of a stoop, a meal or a death comes before the player is free again, so this asks until it is. */
export function untilIdle(scene: Waiting, player: Player): Promise<void> {
  const { bot, role } = player;
  // After a step that listed all its messages, only what a player has used can still move an item.
  const hasUsed = scene.steps.some(({ sent }) => sent?.some(({ requests }) => requests.includes("Use")));
  const isQuiet = scene.steps.at(-1)?.kind === "step" && !hasUsed;
  return scene.arrange(
    `${role} is no longer busy`,
    async () => {
      for (let poll = 0; await isBusy(bot); poll++) {
        // A player who stays busy is the server's doing, so it is a finding that can be pinned.
        if (poll === BUSY.polls)
          return scene.note(`${role} is not busy`, player, { asks: "busy", shouldBe: false, is: true });
        await waitUntil([bot], () => false, BUSY.pollMs);
      }
      await bot.need("out of portal space", () => bot.view.hasArrived);
    },
    isQuiet ? [] : [Occasion.meal],
  );
}

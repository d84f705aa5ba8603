import { Item, type Kind } from "../assert/expect/item.js";
import { Occasion } from "../assert/judge/set-up.js";
import { bodiesOf, waitUntil } from "../bot/bot.js";
import { getProperties, isBusy, reported } from "../bot/commands.js";
import type { SeenObject } from "../bot/view.js";
import { request } from "../protocol/client-messages.js";
import { ClassId } from "../protocol/numbers.js";
import type { MessageName } from "../protocol/server-messages.js";
import type { Actor } from "./actor.js";
import { isTransferUnderWay } from "./deferred.js";
import { itemGivens } from "./given-items.js";
import { loginGivens } from "./given-logins.js";
import { atOnce, type Move, type Seen } from "./moves.js";
import { nothing } from "./player.js";
import type { Scene } from "./scene.js";

/** How far a racing move gets before the next is made: it is sent, or handled, or what it set going is over. */
export type Headway = "sent" | "handled" | "over";

/** The longest that ACE works on a move without a word: a half turn takes 1.4 s. */
const LONGEST_SILENCE_MS = 1600;
/** A server that never falls quiet is judged as it stands after this many tries. */
const MOST_SILENCES = 12;
/** Each says that a move is under way, or has just led to something. */
const SIGNS_OF_WORK: MessageName[] = ["Motion", "CreateObject", "DeleteObject", "ContainId"];
const ANY_SAMPLE = { value: 0, burden: 0, isStackable: false, isPack: false };

/** Going by the player's last accept and what has followed it. */
function isInATransfer({ bot: { received } }: Actor): boolean {
  return isTransferUnderWay(received.slice(received.findLastIndex(({ message }) => message.name === "AcceptTrade")));
}

/** For play whose messages cannot be predicted. A set-up rule accounts for them, and the ledger judges. */
export function raceGivens(scene: Scene<Actor>) {
  const logins = loginGivens(scene);
  const bots = () => scene.listening.map(({ bot }) => bot);
  const silence = () => LONGEST_SILENCE_MS * (bots()[0]?.timeoutScale ?? 1);
  const racing = (work: () => Promise<void>) => scene.arrange("the players race", work, [Occasion.race]);

  function sinceNow(): Seen {
    const starts = new Map(scene.actors.map(({ bot }) => [bot, bot.received.length]));
    return ({ bot }) => bot.received.slice(starts.get(bot));
  }

  /** Where there is none, it gives an item that does not exist, as a client that is behind the times would. */
  function oneOf(objects: SeenObject[], kind: Kind, place: number, skipped = 0): Item {
    const wasThere = (guid: number) =>
      scene.start.some((view) => [...view.belongings, ...view.surroundings].some((each) => each.guid === guid));
    const found = objects.filter(({ guid, classId }) => classId === ClassId[kind] && !wasThere(guid)).slice(skipped);
    const { guid, units } = found[place % found.length] ?? { guid: nothing.guid, units: 1 };
    return Object.assign(new Item(kind, kind, { ...ANY_SAMPLE, classId: ClassId[kind] }, units), { guid });
  }

  async function untilQuiet(): Promise<void> {
    for (let tries = 0; tries < MOST_SILENCES; tries++) {
      const seen = sinceNow();
      await waitUntil(bots(), () => false, silence());
      const busy = await Promise.all(scene.playing.map(({ bot }) => isBusy(bot)));
      const isWork = scene.listening
        .flatMap(seen)
        .filter(({ message }) => SIGNS_OF_WORK.includes(message.name))
        .some(({ message: { body } }) => !("object" in body) || scene.roles.concernsUs(body.object));
      if (!isWork && !busy.includes(true)) return;
    }
  }

  /**
   * In a race, a bot's picture of a stack can be wrong through no loss: its description travels on one queue and its new
   * size on the other, and either may come first. So the server is asked about each.
   */
  async function stacksRecounted({ bot: asker }: Actor): Promise<void> {
    const { belongings, objects } = asker.view;
    const inReach = [...belongings, ...[...objects.values()].filter(({ isLoose }) => isLoose)];
    const stackable = new Set(
      bodiesOf(asker.received, "CreateObject").flatMap(({ object, weenie }) => (weenie.stack ? object : [])),
    );
    const stacks = inReach.filter(({ guid }) => stackable.has(guid));
    const replies = await asker.exchange(...stacks.flatMap(({ guid }) => getProperties(guid, "StackSize")));
    for (const stack of stacks) {
      const units = reported(replies, stack.guid, "StackSize");
      if (units === undefined) objects.delete(stack.guid);
      else stack.units = Number(units);
    }
  }

  return {
    /** From here on, the items so far are only units of their class: they may be split, merged and held by anyone. */
    countedByClass(): Promise<void> {
      itemGivens(scene).leftToTheLedger(...scene.items.filter(({ isGone }) => !isGone));
      return scene.endSetUp();
    },

    /** One of the stacks or items of that kind that the player has just now, counting round from the oldest. */
    held: ({ bot }: Actor, kind: Kind, place = 0) => oneOf(bot.view.belongings, kind, place),

    /** The same, but never the oldest, so that a merge with that names two stacks. */
    alsoHeld: ({ bot }: Actor, kind: Kind, place = 0) => oneOf(bot.view.belongings, kind, place, 1),

    /** The same for what the players have dropped. */
    lying: ({ bot }: Actor, kind: Kind, place = 0) =>
      oneOf(
        [...bot.view.objects.values()].filter(
          ({ guid, isLoose }) => isLoose && (scene.seats.isPrivate || scene.roles.concernsUs(guid)),
        ),
        kind,
        place,
      ),

    race: (move: Move, headway: Headway = "handled") =>
      racing(async () => {
        const seen = sinceNow();
        for (const { actor, requests, afterwards } of move.parts) {
          if (headway === "sent" && !afterwards) actor.bot.send(...requests);
          else await actor.bot.exchange(...requests);
          await afterwards?.();
        }
        if (headway !== "over") return;
        const isOver = () => (move.isOver?.(seen) ?? true) && !scene.playing.some(isInATransfer);
        await waitUntil(bots(), isOver, silence());
      }),

    /** Like `crash`, in a race. All that is under way ends first, and the kill follows at once on these moves. */
    async raceCrashes(...last: Move[]): Promise<void> {
      const first = scene.steps.length;
      // How long the kill waits for other scenarios must not decide how far the earlier moves have got.
      await racing(untilQuiet);
      await racing(() => logins.crash(last.length > 0 ? { during: [atOnce(...last), {}] } : {}));
      // Wherever the kill falls, it is part of the race.
      for (const step of scene.steps.slice(first)) Object.assign(step, { rules: [Occasion.race], missed: undefined });
    },

    /** All that is under way comes to an end, the players close, and those who left come back. None may be busy. */
    async raceEnds(): Promise<void> {
      await racing(async () => {
        for (const leaver of scene.actors.filter(({ presence }) => presence === "leaving"))
          await logins.offline(leaver);
        await untilQuiet();
        for (const { bot } of scene.playing) await bot.exchange(request("CloseTrade", {}));
        await logins.loggedInAgain();
        await Promise.all(scene.playing.map(stacksRecounted));
      });
      await scene.endSetUp();
      for (const actor of scene.playing) await actor.mustBeBusy(false);
    },
  };
}

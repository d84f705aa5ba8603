import { Item, type Kind } from "../assert/expect/item.js";
import { Occasion } from "../assert/judge/set-up.js";
import { type Bot, bodiesOf, waitUntil } from "../bot/bot.js";
import { isBusy } from "../bot/commands.js";
import type { SeenObject } from "../bot/view.js";
import { type Move, nothing, type Until } from "../moves/move.js";
import { isDeathUnderWay } from "../moves/signs.js";
import { atOnce } from "../moves/together.js";
import { request } from "../protocol/client-messages.js";
import { ClassId, ErrorCode } from "../protocol/numbers.js";
import type { MessageName } from "../protocol/server-messages.js";
import type { Actor } from "./actor.js";
import { loginGivens } from "./given-logins.js";
import type { Scene } from "./scene.js";

/** The longest that ACE works on a move without a word: a half turn takes 1.4 s. */
const LONGEST_SILENCE_MS = 1600;
/** A server that never falls quiet is judged as it stands after this many tries. */
const MOST_SILENCES = 12;
/** Each says that a move is under way, or has just led to something. A gift arrives a while after its stack has shrunk. */
const SIGNS_OF_WORK: MessageName[] = [
  "Motion",
  "CreateObject",
  "DeleteObject",
  "ContainId",
  "SetStackSize",
  "Teleport",
];
const ANY_SAMPLE = { value: 0, burden: 0, isStackable: false, isPack: false };

/** Buying nothing from nobody is harmless, and ACE checks for an open trade first. */
async function isStillTrading(bot: Bot): Promise<boolean> {
  const replies = await bot.exchange(request("Buy", { shop: 0, items: [] }));
  return bodiesOf(replies, "UseDone").some(({ code }) => code === ErrorCode.TradeInProgress);
}

/** For play whose messages cannot be predicted. A set-up rule accounts for them, and the ledger judges. */
export function raceGivens(scene: Scene<Actor>) {
  const logins = loginGivens(scene);
  const bots = () => scene.listening.map(({ bot }) => bot);
  const silence = () => LONGEST_SILENCE_MS * (bots()[0]?.timeoutScale ?? 1);
  const racing = (work: () => Promise<unknown>) => scene.arrange("the players race", work, [Occasion.race]);

  /** Where there is none, it gives an item that does not exist, as a client that is behind the times would. */
  function oneOf(objects: SeenObject[], kind: Kind, place: number, skipped = 0): Item {
    const wasThere = (guid: number) =>
      scene.start.some((view) => [...view.belongings, ...view.surroundings].some((each) => each.guid === guid));
    const found = objects.filter(({ guid, classId }) => classId === ClassId[kind] && !wasThere(guid)).slice(skipped);
    const { guid, units } = found[place % found.length] ?? { guid: nothing.guid, units: 1 };
    const known = scene.items.find((item) => item.guid === guid) ?? scene.items.find((item) => item.kind === kind);
    const sample = known?.sample ?? { ...ANY_SAMPLE, classId: ClassId[kind] };
    return Object.assign(new Item(kind, kind, sample, units), { guid });
  }

  /** Gives those who are still busy when it gives up. */
  async function untilQuiet(): Promise<Actor[]> {
    await Promise.all(scene.playing.map(({ bot }) => bot.exchange()));
    for (let tries = 1; ; tries++) {
      const starts = scene.playing.map(({ bot }) => bot.lastBarrierEnd);
      await waitUntil(bots(), () => false, silence());
      const answers = await Promise.all(scene.playing.map(({ bot }) => isBusy(bot)));
      const busy = scene.playing.filter((_, index) => answers[index]);
      const isWork = scene.playing
        .flatMap(({ bot }, index) => bot.received.slice(starts[index], bot.lastBarrierEnd))
        .filter(({ message }) => SIGNS_OF_WORK.includes(message.name))
        .some(({ message: { body } }) => !("object" in body) || scene.roles.concernsUs(body.object));
      // A death outlasts a silence, and the end of a trade makes a dying player cease to be busy.
      const isDying = scene.playing.some(({ bot }) => isDeathUnderWay(bot.received.slice(0, bot.lastBarrierEnd)));
      if ((!isWork && !isDying && busy.length === 0) || tries === MOST_SILENCES) return busy;
    }
  }

  return {
    /** From here on, the items so far are only units of their class: they may be split, merged and held by anyone. */
    countedByClass(): Promise<void> {
      for (const item of scene.items) scene.books.pool(item);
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

    /** Makes the move, and goes on once it has got so far. */
    race: (move: Move, until: Until = "handled") => scene.race(move, until),

    /** All that is under way comes to an end. */
    raceRests: () => racing(untilQuiet),

    /** Like `crash`, in a race. All that is under way ends first, and the kill follows at once on these moves. */
    async raceCrashes(...last: Move[]): Promise<void> {
      const first = scene.steps.length;
      // How long the kill waits for other scenarios must not decide how far the earlier moves have got.
      await racing(untilQuiet);
      await racing(() => logins.crash(last.length > 0 ? { during: [atOnce(...last), {}] } : {}));
      // Wherever the kill falls, it is part of the race.
      for (const step of scene.steps.slice(first)) Object.assign(step, { rules: [Occasion.race], missed: undefined });
    },

    /** All that is under way comes to an end, the players close, and those who left come back. None may be stuck. */
    async raceEnds(): Promise<void> {
      await racing(async () => {
        for (const leaver of scene.actors.filter(({ presence }) => presence === "leaving"))
          await logins.offline(leaver);
        for (const { role } of await untilQuiet()) scene.books.stuck.add(role);
        for (const { bot } of scene.playing) await bot.exchange(request("CloseTrade", {}));
        await logins.loggedInAgain();
        for (const { bot, role } of scene.playing) if (await isStillTrading(bot)) scene.books.stuck.add(role);
      });
      await scene.endSetUp();
    },
  };
}

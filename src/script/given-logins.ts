import type { Item } from "../assert/expect/item.js";
import type { Lists } from "../assert/expect/lists.js";
import { Occasion } from "../assert/judge/set-up.js";
import { needAll } from "../bot/bot.js";
import { enterWorld, untilAtCharacterList } from "../bot/character.js";
import { countOf } from "../holders/count.js";
import type { Move } from "../moves/move.js";
import type { Actor } from "./actor.js";
import type { Scene } from "./scene.js";
import { save, surveyOf } from "./stocktaking.js";

/** The transfer takes 500 ms. */
const SURELY_MID_TRANSFER_MS = 450;

/** ACE loads what lay on the ground some time after the players. */
const LOADING_LIMIT_MS = 45_000;

export interface CrashOptions {
  /** A stack that has paid for a purchase. If the server is about to save it, the kill waits for that. */
  onceStored?: Item;
  /** The kill falls inside the transfer that this accept starts. */
  during?: [accept: Move, expected: Lists];
}

export function loginGivens(scene: Scene<Actor>) {
  /** Returns once the leaver is offline. */
  const offline = ({ bot, role }: Actor) => scene.waitFor(`${role} leaves the world`, () => untilAtCharacterList(bot));

  async function enterAgain(actor: Actor): Promise<void> {
    await scene.seats.logInAgain(actor.seat);
    await enterWorld(actor.bot, actor.guid);
    actor.presence = "playing";
  }

  async function loggedInAgain(): Promise<void> {
    for (const actor of scene.actors.filter(({ presence }) => presence === "leaving")) {
      await offline(actor);
      await enterWorld(actor.bot, actor.guid);
      actor.presence = "playing";
    }
  }

  /** ACE does not mean to keep a shop's resold wares or an ordinary chest over a restart, so those may go with it. */
  async function writeOffWhatIsNotKept(): Promise<void> {
    for (const holder of scene.books.holders.filter(({ kind }) => !kind.outlivesAKill)) {
      const count = () => countOf(holder, surveyOf(scene));
      const { objects, isShop: inShop } = await scene.arrange(`the ${holder.role} is counted`, count, [Occasion.count]);
      const writeOffs = objects.map((each) => [{ ...each, units: -each.units, inShop }]);
      scene.books.conversions.push(...writeOffs.map((lots) => ({ outcomes: [lots], playedAs: "given" as const })));
    }
  }

  return {
    offline,
    /** The players that have logged out come back into the world. */
    loggedInAgain,

    /** The player logs out and in. The others stay, so that nothing of theirs is saved. */
    async relogged(actor: Actor): Promise<void> {
      await scene.given(actor.logsOut());
      await loggedInAgain();
    },

    /** A second login to the account throws out the first, whose connection is still alive. */
    reconnected: (actor: Actor) =>
      scene.waitFor(`${actor.role} connects a second time`, () => enterAgain(actor), ["LogOff"]),

    /**
     * These players are written to the database, with all that they hold. It also waits out the saves that ACE has
     * queued: each writes its item as that is by then, and so would take in whatever is done next.
     */
    saved: (...actors: Actor[]) =>
      scene.waitFor("the database catches up", async () => {
        await save(actors);
        await scene.seats.untilAllIsSaved?.();
      }),

    /** ACE is killed and started again on the same database, and all log in again. Needs the option `crashes`. */
    async crash({ onceStored, during }: CrashOptions = {}): Promise<void> {
      const { server } = scene.seats;
      if (!server) throw new Error("A scenario with given.crash needs the option { crashes: true }.");
      await writeOffWhatIsNotKept();
      await scene.waitFor("the kill is prepared", async () => {
        if (onceStored) await server.untilStored(onceStored.guid, onceStored.count);
        await server.untilAllAreReady();
      });
      await scene.endSetUp();
      const startedAt = performance.now();
      if (during) await scene.given(...during, "handled");
      const accept = during && scene.steps.at(-1);
      await scene.arrange("ACE is killed and started again", async () => {
        await server.kill();
        if (accept && scene.isLive && performance.now() - startedAt > SURELY_MID_TRANSFER_MS) {
          // A slow answer lets the transfer end within the accept's own step, so none of its messages counts.
          accept.missed = { reason: "the kill may have come after the transfer", until: 0 };
        }
        await Promise.all(scene.actors.map(enterAgain));
        const [bots, placed] = [scene.actors.map(({ bot }) => bot), await server.storedOnTheGround(scene.spot)];
        const isLoaded = () => placed.every((guid) => bots[0]?.view.objects.has(guid));
        await needAll(bots, "What lay on the ground did not come back into view", isLoaded, LOADING_LIMIT_MS);
        // The contents of a corpse or a pack are loaded later still, in the same queue as the saves.
        if (placed.length > 0) await scene.seats.untilAllIsSaved?.();
      });
      await scene.endSetUp();
      Object.assign(scene.steps.at(-1) ?? {}, { kills: true });
    },
  };
}

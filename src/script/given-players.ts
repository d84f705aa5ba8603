import { changedStance } from "../assert/expect/sequences.js";
import { Occasion } from "../assert/judge/set-up.js";
import { askProperty, changeProperty, command, type PropertyName, run } from "../bot/commands.js";
import { takesAPackSlot } from "../bot/view.js";
import { nobodyActs } from "../moves/move.js";
import { request } from "../protocol/client-messages.js";
import { CombatMode, SpellId } from "../protocol/numbers.js";
import type { Actor } from "./actor.js";
import { refuse, wouldLeave } from "./objections.js";
import type { Scene } from "./scene.js";
import { untilIdle } from "./settling.js";

/** No character can carry a twentieth of this. */
const CRUSHING_BURDEN = 5_000_000;
const SIGHT_DELAY_SECONDS = 1;

type Undo = () => Promise<void>;

export function playerGivens(scene: Scene<Actor>) {
  /** Sets the property on each object, and returns what sets them back. */
  async function changed(
    { bot, role }: Actor,
    state: string,
    property: PropertyName,
    values: [number, number][],
  ): Promise<Undo> {
    const before: [number, string][] = [];
    await scene.arrange(`${role} ${state}`, async () => {
      for (const [object, value] of values) {
        before.push([object, await askProperty(bot, object, property)]);
        await changeProperty(bot, object, property, value);
      }
    });
    return () =>
      scene.arrange(`${role} restores ${property}`, async () => {
        for (const [object, value] of before) await changeProperty(bot, object, property, value || null);
      });
  }

  const carrying = (actor: Actor, burden: number) =>
    changed(actor, `carries a burden of ${burden}`, "Burden", [[actor.guid, burden]]);

  const idle = (actor: Actor) => untilIdle(scene, actor);

  /** A new character may not. */
  const mayRecall = ({ bot, guid, role }: Actor) =>
    scene.arrange(`${role} is allowed to recall`, () => changeProperty(bot, guid, "RecallsDisabled", false));

  return {
    mayRecall,
    carrying,
    idle,
    overloaded: (actor: Actor) => carrying(actor, CRUSHING_BURDEN),
    withoutPackSlots: (actor: Actor) => changed(actor, "has no slot for a pack", "PackSlots", [[actor.guid, 0]]),

    /** Shrinks the main pack and every side pack to what it holds, but for the spare slots of the main pack. */
    withoutItemSlots(actor: Actor, { spare = 0, sidePacks = true } = {}): Promise<Undo> {
      const { belongings } = actor.bot.view;
      const used = (pack: number) =>
        belongings.filter((it) => it.holder === pack && !takesAPackSlot(it) && !it.location).length;
      const packs = belongings.filter(({ guid, isPack }) => isPack && (sidePacks || !scene.roles.has(guid)));
      const sizes = packs.map(({ guid }): [number, number] => [guid, used(guid)]);
      const state = `has ${spare || "no"} free item ${spare > 1 ? "slots" : "slot"}${sidePacks ? "" : " in the main pack"}`;
      return changed(actor, state, "ItemSlots", [[actor.guid, used(actor.guid) + spare], ...sizes]);
    },

    inCombat: (actor: Actor) => scene.given(actor.entersCombat(), changedStance(actor, "Melee")),

    /** ACE lets a player cast who last asked for the magic stance, even with no wand to take it with. */
    readyToCast: ({ bot, guid, role }: Actor) =>
      scene.arrange(`${role} learns a spell`, async () => {
        refuse(scene.guest && wouldLeave("a learnt spell"));
        await changeProperty(bot, guid, "NeedsComponents", false);
        await run(bot, command("addspell", SpellId.Vitae), request("ChangeCombatMode", { mode: CombatMode.Magic }));
      }),

    /** For a second after a teleport ACE holds back what comes into a player's view, and gives no sign of the end. */
    clearSight: () => scene.given({ ...nobodyActs(SIGHT_DELAY_SECONDS), title: "the players' sight clears" }),

    /** Busy for 14 s. */
    async recalling(actor: Actor): Promise<void> {
      await mayRecall(actor);
      await scene.given(actor.recalls());
    },

    /** The end of a transfer frees a player even in mid-death, so this waits for the teleport too. */
    async revived(actor: Actor): Promise<void> {
      const { bot, role } = actor;
      const isBack = () => bot.since(0, "Teleport").length > 0;
      await scene.waitFor(`${role} is dead`, () => bot.need("back to life", isBack), [Occasion.death]);
      await idle(actor);
      scene.stopTimer();
    },

    /** Ends a trade that is still open, so that nobody finds a partner's offer among its own things. */
    async tradesClosed(): Promise<void> {
      await scene.arrange("the players close", async () => {
        for (const { bot } of scene.playing) await bot.exchange(request("CloseTrade", {}));
      });
    },
  };
}

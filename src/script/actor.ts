import type { Item } from "../assert/expect/item.js";
import { type Bot, bodiesOf } from "../bot/bot.js";
import { command, teleportTo } from "../bot/commands.js";
import { type Request, request } from "../protocol/client-messages.js";
import { CharacterOption, CombatMode } from "../protocol/numbers.js";
import { FAR_SPOT, SEATS_APART_METRES, type Spot, seatAt } from "../sandbox/land.js";
import { acceptAsDocumented, acceptAsRetail } from "./accept-request.js";
import { isApproachUnderWay } from "./deferred.js";
import { Handler } from "./handler.js";
import type { Move } from "./moves.js";
import type { Player, Thing } from "./player.js";
import { mustBeBusy, mustHold, mustKeepInOrder, mustKnowTheSize } from "./questions.js";
import type { Scene } from "./scene.js";
import { timedOffer, timedTransfer } from "./timing.js";

const Seconds = { approach: 15, recall: 14, inViewAfterLeaving: 25, death: 1, disconnect: 2, silence: 62 } as const;
const ALL_CHAT = 1;
const OUT_OF_REACH_METRES = 5;
const FILLER = 0xa5;
export const ACCEPT_FIXED_BYTES = 28;

/** A bot in its role. The methods in the present tense make moves, which a step then plays. */
export class Actor extends Handler implements Player {
  presence: Player["presence"] = "playing";
  readonly guid: number;

  constructor(
    readonly role: string,
    readonly bot: Bot,
    readonly seat: number,
    private readonly scene: Scene,
  ) {
    super();
    this.guid = bot.view.guid;
  }

  /** Its name, as the notation shows it inside a text. */
  override toString(): string {
    return `{${this.role}}`;
  }

  /** Any requests at all, for what has no method here. */
  does(what: string, requests: Request | Request[], more: Partial<Move> = {}): Move {
    return { title: `${this.role} ${what}`, parts: [{ actor: this, requests: [requests].flat() }], ...more };
  }

  opensWith({ role, guid }: Thing): Move {
    return this.does(`opens a trade with ${role}`, request("OpenTrade", { partner: guid }), {
      waits: Seconds.approach,
      isOver: (seen) => !isApproachUnderWay(seen(this), this.guid),
    });
  }

  /** Opens from out of reach, and leaves the approach pending. */
  setsOutFor({ role, guid }: Thing): Move {
    const startsTimer = { what: "the approach", seconds: Seconds.approach };
    return this.does(`asks ${role} to trade from out of reach`, request("OpenTrade", { partner: guid }), {
      startsTimer,
    });
  }

  offers({ role, guid }: Thing, { slot = 0 } = {}): Move {
    return this.does(`offers ${role}${slot ? ` in slot ${slot}` : ""}`, request("AddToTrade", { item: guid, slot }));
  }

  /** An offer, with a check on how soon the partner hears of it. */
  offersAndTimes(item: Thing, partner: Player): Move {
    return timedOffer(this.scene, partner, this.offers(item));
  }

  triesToWithdraw({ role, guid }: Thing): Move {
    return this.does(`tries to withdraw ${role}`, request("RemoveFromTrade", { item: guid, mode: 1 }));
  }

  accepts(): Move {
    return this.does("accepts", acceptAsRetail(this.bot));
  }

  acceptsAsTheDocumentHasIt(): Move {
    return this.does("accepts in the document's form", acceptAsDocumented(this.bot));
  }

  acceptsWithNonsense(size: number): Move {
    const data = Buffer.alloc(size, FILLER);
    return this.does(`accepts with ${size} bytes of nonsense`, request("RawAcceptTrade", { data }), {
      provokes: size < ACCEPT_FIXED_BYTES ? "EndOfStreamException" : undefined,
    });
  }

  /** The second accept, with a check on how long the transfer takes. */
  acceptsAndTimesTheTransfer(): Move {
    return timedTransfer(this.scene, this, this.accepts());
  }

  declines({ sequence }: { sequence?: number } = {}): Move {
    const what = sequence === undefined ? "declines" : `declines with the action sequence ${sequence}`;
    return this.does(what, { ...request("DeclineTrade", {}), sequence });
  }

  resets(): Move {
    return this.does("resets", request("ResetTrade", {}));
  }

  closes(): Move {
    return this.does("closes", request("CloseTrade", {}));
  }

  entersCombat(mode: Exclude<keyof typeof CombatMode, "Peace"> = "Melee"): Move {
    return this.changesMode(
      mode === "Melee" ? "enters combat" : `enters ${mode.toLowerCase()} combat`,
      CombatMode[mode],
    );
  }

  leavesCombat(): Move {
    return this.changesMode("leaves combat", CombatMode.Peace);
  }

  ignoresRequests(on = true): Move {
    const option = request("SetOption", { option: CharacterOption.IgnoreTrades, on: Number(on) });
    return this.does(on ? "ignores requests" : "heeds requests", option);
  }

  refusesGifts(): Move {
    return this.does("refuses gifts", request("SetOption", { option: CharacterOption.AllowGifts, on: 0 }));
  }

  squelches({ role, guid, bot }: Actor): Move {
    const squelch = request("Squelch", { on: 1, player: guid, name: bot.view.name, chatType: ALL_CHAT });
    return this.does(`squelches ${role}`, squelch);
  }

  recalls(): Move {
    const startsTimer = { what: "the recall", seconds: Seconds.recall };
    return this.does("starts to recall", request("RecallToMarketplace", {}), { startsTimer });
  }

  /** Kills with a command. The victim is busy for its animation and a second more. */
  smites({ role, bot }: Actor): Move {
    const startsTimer = { what: "the death", seconds: Seconds.death };
    return this.does(`smites ${role}`, command("smite", bot.view.name), { startsTimer });
  }

  teleportsFarAway(): Move {
    const startsTimer = { what: "the time that a player stays in view", seconds: Seconds.inViewAfterLeaving };
    return { ...this.teleports("teleports far away", FAR_SPOT), startsTimer };
  }

  /** To so many metres from the other player's seat. */
  standsAt(metres: number, where: string): Move {
    const north = (metres - SEATS_APART_METRES) * (this.seat === 0 ? -1 : 1);
    return this.teleports(`stands ${where}`, this.scene.spot, { north });
  }

  stepsOutOfReach(): Move {
    const north = this.seat === 0 ? -OUT_OF_REACH_METRES : OUT_OF_REACH_METRES;
    return this.teleports("steps out of reach", this.scene.spot, { north });
  }

  turnsAway(): Move {
    return this.teleports("turns away", this.scene.spot, { turnedBy: 180 });
  }

  comesBack(): Move {
    return this.teleports("comes back within reach", this.scene.spot);
  }

  logsOut(): Move {
    const afterwards = () => {
      this.presence = "leaving";
    };
    const parts = [{ actor: this, requests: [request("LogOff", {})], afterwards }];
    return { title: `${this.role} logs out`, parts, isDeferred: true };
  }

  disconnects({ silently = false } = {}): Move {
    const afterwards = () => {
      this.presence = "gone";
      return this.bot.link.close({ silently });
    };
    return {
      title: `${this.role} ${silently ? "falls silent" : "disconnects"}`,
      parts: [{ actor: this, requests: [], afterwards }],
      isDeferred: true,
      waits: silently ? Seconds.silence : Seconds.disconnect,
    };
  }

  /** Asks the server whether the items are this player's. */
  mustHold(...items: Item[]): Promise<void> {
    return mustHold(this.scene, this, items);
  }

  /** Asks the server whether the items fill the first slots of their pack, or the first pack slots. */
  mustKeepInOrder(...items: Item[]): Promise<void> {
    return mustKeepInOrder(this.scene, this, items);
  }

  mustKnowTheSizeOf(stack: Item, owner: Actor): Promise<void> {
    return mustKnowTheSize(this.scene, this, stack, owner);
  }

  mustBeBusy(isBusy = true): Promise<void> {
    return mustBeBusy(this.scene, this, isBusy);
  }

  private changesMode(what: string, mode: number): Move {
    return this.does(what, request("ChangeCombatMode", { mode }), { isOver: () => this.bot.view.combatMode === mode });
  }

  private teleports(what: string, spot: Spot, offset?: Parameters<typeof seatAt>[2]): Move {
    return this.does(what, teleportTo(seatAt(spot, this.seat, offset)), {
      isOver: (seen) => bodiesOf(seen(this), "Teleport").length > 0 && this.bot.view.hasArrived,
    });
  }
}

import { type Bot, bodiesOf } from "../bot/bot.js";
import { teleportTo } from "../bot/commands.js";
import * as converting from "../moves/converting.js";
import * as handling from "../moves/handling.js";
import * as leaving from "../moves/leaving.js";
import { does, type Move, type Player, type Thing } from "../moves/move.js";
import * as shopping from "../moves/shopping.js";
import * as trading from "../moves/trading.js";
import { reportPosition, request, setOption } from "../protocol/client-messages.js";
import { CombatMode, SpellId } from "../protocol/numbers.js";
import { FAR_SPOT, SEATS_APART_METRES, type Spot, seatAt } from "../sandbox/land.js";
import { mustBeBusy, mustHold, mustKeepInOrder, mustKnowTheSizeOf } from "./questions.js";
import type { Scene } from "./scene.js";
import { timedOffer, timedTransfer } from "./timing.js";

const Seconds = { recall: 14, inViewAfterLeaving: 25 } as const;
const ALL_CHAT = 1;
const [OUT_OF_REACH_METRES, FAR_METRES] = [5, 16];

/** A bot in its role. The methods in the present tense make moves, which a step then plays. */
export class Actor implements Player {
  presence: Player["presence"] = "playing";
  readonly guid: number;

  constructor(
    readonly role: string,
    readonly bot: Bot,
    readonly seat: number,
    private readonly scene: Scene,
  ) {
    this.guid = bot.view.guid;
  }

  /** Its name, as the notation shows it inside a text. */
  toString(): string {
    return `{${this.role}}`;
  }

  /** Its name in the game, for a command. */
  get name(): string {
    return this.bot.view.name;
  }

  /** Any requests at all, for what has no method here. */
  readonly does = this.own(does);
  readonly opensWith = this.own(trading.opensWith);
  readonly setsOutFor = this.own(trading.setsOutFor);
  readonly offers = this.own(trading.offers);
  readonly triesToWithdraw = this.own(trading.triesToWithdraw);
  readonly accepts = this.own(trading.accepts);
  readonly acceptsAsTheDocumentHasIt = this.own(trading.acceptsAsTheDocumentHasIt);
  readonly acceptsWithNonsense = this.own(trading.acceptsWithNonsense);
  readonly declines = this.own(trading.declines);
  readonly resets = this.own(trading.resets);
  readonly closes = this.own(trading.closes);
  readonly moves = this.own(handling.moves);
  readonly drops = this.own(handling.drops);
  readonly equips = this.own(handling.equips);
  readonly splits = this.own(handling.splits);
  readonly merges = this.own(handling.merges);
  readonly stopsViewing = this.own(handling.stopsViewing);
  readonly gives = this.own(converting.gives);
  readonly uses = this.own(converting.uses);
  readonly salvages = this.own(converting.salvages);
  readonly sells = this.own(shopping.sells);
  readonly buys = this.own(shopping.buys);
  readonly logsOut = this.own(leaving.logsOut);
  readonly disconnects = this.own(leaving.disconnects);
  readonly smites = this.own(leaving.smites);

  readonly mustHold = this.asking(mustHold);
  readonly mustKeepInOrder = this.asking(mustKeepInOrder);
  readonly mustKnowTheSizeOf = this.asking(mustKnowTheSizeOf);
  readonly mustBeBusy = this.asking(mustBeBusy);

  /** An offer, with a check on how soon the partner hears of it. */
  offersAndTimes(item: Thing, partner: Player): Move {
    return timedOffer(this.scene, partner, this.offers(item));
  }

  /** The second accept, with a check on how long the transfer takes. */
  acceptsAndTimesTheTransfer(): Move {
    return timedTransfer(this.scene, this, this.accepts());
  }

  appraises({ role, guid }: Thing): Move {
    return this.does(`appraises ${role}`, request("Identify", { object: guid }));
  }

  inscribes({ role, guid }: Thing, text: string): Move {
    return this.does(text ? `inscribes ${role}` : `wipes ${role}`, request("Inscribe", { item: guid, text }));
  }

  /** Needs `given.readyToCast`. No item is a fit target for the spell, so it is never really cast. */
  castsOn({ role, guid }: Thing): Move {
    return this.does(`casts vitae on ${role}`, request("CastTargeted", { target: guid, spell: SpellId.Vitae }));
  }

  entersCombat(mode: Exclude<keyof typeof CombatMode, "Peace"> = "Melee"): Move {
    const what = mode === "Melee" ? "enters combat" : `enters ${mode.toLowerCase()} combat`;
    return this.changesMode(what, CombatMode[mode]);
  }

  leavesCombat(): Move {
    return this.changesMode("leaves combat", CombatMode.Peace);
  }

  ignoresRequests(on = true): Move {
    return this.does(on ? "ignores requests" : "heeds requests", setOption("IgnoreTrades", on));
  }

  refusesGifts(): Move {
    return this.does("refuses gifts", setOption("AllowGifts", false));
  }

  squelches({ role, guid, bot }: Actor): Move {
    const squelch = request("Squelch", { on: 1, player: guid, name: bot.view.name, chatType: ALL_CHAT });
    return this.does(`squelches ${role}`, squelch);
  }

  recalls(): Move {
    const startsTimer = { what: "the recall", seconds: Seconds.recall };
    return this.does("starts to recall", request("RecallToMarketplace", {}), { startsTimer });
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
    return this.teleports("steps out of reach", this.scene.spot, this.outOfReach);
  }

  /** To the same place on foot, with no teleport. */
  walksAway(): Move {
    return this.walks("walks away", this.outOfReach);
  }

  walksBack(): Move {
    return this.walks("walks back");
  }

  /** Out of reach of any chest or shop too, towards the middle of the landblock. */
  walksFarAway(): Move {
    return this.walks("walks far away", { north: this.scene.spot.y < 2 * FAR_METRES ? FAR_METRES : -FAR_METRES });
  }

  facesAway(): Move {
    return this.walks("faces away", { turnedBy: 180 });
  }

  turnsAway(): Move {
    return this.teleports("turns away", this.scene.spot, { turnedBy: 180 });
  }

  comesBack(): Move {
    return this.teleports("comes back within reach", this.scene.spot);
  }

  private own<A extends unknown[]>(move: (by: Player, ...more: A) => Move): (...more: A) => Move {
    return (...more) => move(this, ...more);
  }

  private asking<A extends unknown[]>(question: (scene: Scene, by: Player, ...more: A) => Promise<void>) {
    return (...more: A) => question(this.scene, this, ...more);
  }

  private get outOfReach() {
    return { north: this.seat === 0 ? -OUT_OF_REACH_METRES : OUT_OF_REACH_METRES };
  }

  private changesMode(what: string, mode: number): Move {
    return this.does(what, request("ChangeCombatMode", { mode }), { isOver: () => this.bot.view.combatMode === mode });
  }

  private walks(what: string, offset?: Parameters<typeof seatAt>[2]): Move {
    const position = seatAt(this.scene.spot, this.seat, offset);
    return this.does(what, reportPosition(position), {
      isOver: (seen) => bodiesOf(seen(this), "UpdatePosition").some(({ object }) => object === this.guid),
    });
  }

  private teleports(what: string, spot: Spot, offset?: Parameters<typeof seatAt>[2]): Move {
    return this.does(what, teleportTo(seatAt(spot, this.seat, offset)), {
      isOver: (seen) => bodiesOf(seen(this), "Teleport").length > 0 && this.bot.view.hasArrived,
    });
  }
}

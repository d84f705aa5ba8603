import { type Bot, waitUntil } from "../src/bot/bot.js";
import { teleport } from "../src/bot/commands.js";
import type { SeenObject } from "../src/bot/view.js";
import { type Request, request } from "../src/protocol/client-messages.js";
import { ClassId, isPlayerGuid } from "../src/protocol/numbers.js";
import { seatAt, townSpot } from "../src/sandbox/land.js";
import { ANIMATION_SECONDS } from "../src/sandbox/motions.js";
import { CARRIED, make } from "./owners.js";

/** Long enough to turn, bend down and straighten up. */
const DEED_MS = 900 + ANIMATION_SECONDS.PickUp * 1000;
const REACH_METRES = 3;
/** ACE lets a loose item rot after five minutes. */
const LEFT_LYING_MS = 30_000;
const STACK = 7;

/** A stranger who stands among the bots, and keeps track of what is its own. */
export class Meddler {
  readonly counts = { drops: 0, gifts: 0, refusedGifts: 0, thefts: 0, merges: 0, stuffings: 0 };
  /** What must still exist when the run is over: its own things, and whatever it has put them into. */
  readonly stakes = new Set<number>();
  private readonly lying = new Map<number, number>();
  private readonly places = new Map<number, { x: number; y: number }>();
  private rounds = 0;

  constructor(
    readonly bot: Bot,
    private readonly lane: number,
  ) {}

  arrive(): Promise<void> {
    return teleport(this.bot, seatAt(townSpot(this.lane), 2));
  }

  /** Drops and gives one class after another, and in between takes or adds to whatever the bots have put down. */
  async round(): Promise<void> {
    const classes = Object.values(CARRIED);
    const round = this.rounds++;
    const item = await this.own(classes[round % classes.length] ?? 0);
    await this.does(request("Drop", { item }));
    if (this.seen(item)?.isLoose) {
      this.counts.drops++;
      this.lying.set(item, performance.now());
    }
    await this.meddle();
    await this.pickUp(item);
    const players = this.near(({ guid, name }) => isPlayerGuid(guid) && name.includes("Tradeb"));
    const to = players[round % players.length]?.guid;
    if (to && this.holds(item)) {
      await this.does(request("Give", { to, item, amount: this.seen(item)?.units ?? 1 }));
      this.counts[this.holds(item) ? "refusedGifts" : "gifts"]++;
    }
    for (const [guid, since] of this.lying) if (performance.now() - since > LEFT_LYING_MS) await this.pickUp(guid);
  }

  private async meddle(): Promise<void> {
    const isTheBots = (each: SeenObject) => !this.stakes.has(each.guid);
    const [heap] = this.near((each) => each.isLoose && isTheBots(each));
    const [chest] = this.near((each) => each.classId === ClassId.chest && isTheBots(each));
    if (heap && heap.units > 1 && this.counts.merges <= this.counts.thefts) {
      const from = await this.own(heap.classId);
      const before = this.seen(from)?.units ?? 0;
      await this.does(request("Merge", { from, to: heap.guid, amount: 1 }));
      if (this.seen(from)?.units === before) return;
      this.counts.merges++;
      this.stakes.add(heap.guid);
      this.lying.set(heap.guid, performance.now());
    } else if (heap) {
      await this.pickUp(heap.guid);
      if (this.holds(heap.guid)) this.counts.thefts++;
    } else if (chest && this.counts.stuffings === 0) {
      const item = await make(this.bot, ClassId.apple, 1);
      await this.does(request("Use", { object: chest.guid }));
      await this.does(request("PutInContainer", { item, container: chest.guid, slot: 0 }));
      await this.bot.exchange(request("StopViewing", { container: chest.guid }));
      if (this.holds(item)) return;
      this.counts.stuffings++;
      this.stakes.add(chest.guid);
    }
  }

  private readonly seen = (guid: number) => this.bot.view.objects.get(guid);
  private readonly holds = (guid: number) => this.bot.view.belongings.some((each) => each.guid === guid);

  private async own(classId: number): Promise<number> {
    const isFit = (each: SeenObject) => each.classId === classId && this.stakes.has(each.guid) && each.units !== 2;
    const guid = this.bot.view.belongings.find(isFit)?.guid ?? (await make(this.bot, classId, STACK));
    if (guid) this.stakes.add(guid);
    return guid;
  }

  private async pickUp(item: number): Promise<void> {
    const put = request("PutInContainer", { item, container: this.bot.view.guid, slot: 0 });
    if (this.seen(item)?.isLoose) await this.does(put);
    if (!this.seen(item)?.isLoose) this.lying.delete(item);
  }

  private near(isWanted: (object: SeenObject) => boolean): SeenObject[] {
    for (const { message } of this.bot.received) {
      const { name, body } = message;
      if (name === "UpdatePosition") this.places.set(body.object, body.at);
      if (name === "CreateObject" && body.physics.position) this.places.set(body.object, body.physics.position);
    }
    this.bot.clearTranscript();
    const here = townSpot(this.lane);
    const isNear = ({ x, y } = { x: 0, y: 0 }) => Math.hypot(x - here.x, y - here.y - 0.5) < REACH_METRES;
    return [...this.bot.view.objects.values()].filter((each) => isWanted(each) && isNear(this.places.get(each.guid)));
  }

  private async does(deed: Request): Promise<void> {
    await this.bot.exchange(deed);
    await waitUntil([this.bot], () => false, DEED_MS);
    await this.bot.exchange();
  }
}

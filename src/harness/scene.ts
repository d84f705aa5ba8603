import { withoutAmbient } from "../assert/ambient.js";
import { Describer } from "../assert/describe.js";
import type { Expected, Lists } from "../assert/expected.js";
import type { Item } from "../assert/item.js";
import { nameIn } from "../assert/notation.js";
import { differingLists, type List, type StepRecord } from "../assert/results.js";
import { Roles } from "../assert/roles.js";
import { bodiesOf, NoAnswer, type Received, waitUntil } from "../bot/bot.js";
import type { ViewState } from "../bot/view.js";
import { ClassId, Queue } from "../protocol/numbers.js";
import { isTradeEvent } from "../protocol/server-messages.js";
import type { Spot } from "../sandbox/land.js";
import { Actor, nobody, nothing, type Thing } from "./actor.js";
import { isOfferUnderWay, isTransferUnderWay } from "./deferred.js";
import type { Move } from "./moves.js";
import { ROLES } from "./scenario.js";
import { type Cast, Missed } from "./target.js";

/** How much later than its timer a deferred message may come before it counts as missing. */
const PATIENCE_MS = 10_000;
/** A timer that the server started for us is trusted for this share of its length. */
const TRUSTED_SHARE = 0.9;
export const ZEROED = "ACE sent a broadcast as all zeros, a fault of its multi-threaded sending code";

const queueOf = ({ queue }: Received) => (queue === Queue.world ? "world" : "ui");

/** One playing of a scenario. It cuts the transcripts into steps, and records what each expected and received. */
export class Scene {
  readonly actors: Actor[];
  readonly start: ViewState[];
  readonly spot: Spot;
  readonly roles = new Roles();
  readonly describer = new Describer(this.roles);
  readonly items: Item[] = [];
  readonly fixtures: Thing[] = [];
  readonly steps: StepRecord[] = [];
  /** How much of each transcript belongs to earlier steps. */
  private readonly cursors = new Map<Actor, number>();
  /** Set while there is set-up traffic that no barrier has closed off. */
  private arranging?: string;
  private timer?: { what: string; endsAt: number };

  constructor(
    { bots, spot }: Cast,
    private readonly signal?: AbortSignal,
  ) {
    this.spot = spot;
    this.start = bots.map(({ view }) => view.save());
    this.actors = bots.map((bot, seat) => new Actor(ROLES[seat] ?? `player${seat}`, bot, seat, this));
    for (const { guid, role } of [...this.actors, nobody, nothing]) this.roles.give(guid, role);
    for (const { role, bot } of this.actors) {
      this.roles.hide(bot.view.name.replace(/^\+/, ""), `${role} without +`);
      this.roles.hide(bot.view.name, role);
    }
  }

  get playing(): Actor[] {
    return this.actors.filter(({ presence }) => presence === "playing");
  }

  get listening(): Actor[] {
    return this.actors.filter(({ presence }) => presence !== "gone");
  }

  /** A recording holds the attempt that counted, so nothing in it is put down to timing. */
  private get isLive(): boolean {
    return this.actors.every(({ bot }) => bot.link.isLive);
  }

  async step(move: Move, expected: Lists): Promise<void> {
    await this.perform(move, expected);
    const lists = this.listening.flatMap((actor) => {
      const wanted = expected[actor.role];
      if (!wanted) throw new Error(`The step "${move.title}" has no list for ${actor.role}. Silence is written [].`);
      return this.listsOf(actor, this.judged(actor), wanted);
    });
    this.record({ title: move.title, isJudged: true, sent: sentIn(move), lists });
    this.cut();
  }

  /** Plays a move that only sets the stage. Of all that it should cause, just the kinds of trade event are checked. */
  async stage(move: Move, expected: Lists = {}): Promise<void> {
    await this.perform(move, expected);
    const owed = new Map(
      this.listening.map((actor) => [actor, (expected[actor.role] ?? []).map(({ line }) => nameIn(line))]),
    );
    const lists = this.listening.flatMap((actor) => this.listsOf(actor, this.judged(actor)));
    this.record({ title: move.title, isJudged: false, sent: sentIn(move), lists });
    const missing = this.closeOff(move.title, owed);
    if (missing) this.fail(`While setting up (${move.title}), ${missing}.`);
  }

  /** Runs set-up that uses the server's commands. Its messages are not judged, but it must cause no trade event. */
  async arrange<T>(title: string, work: () => Promise<T>): Promise<T> {
    this.signal?.throwIfAborted();
    this.arranging = title;
    return work();
  }

  check(title: string, who: string, expected: string[], received: string[]): void {
    this.record({ title, isJudged: true, sent: [], lists: [{ who, queue: "asked", expected, received, raw: [] }] });
  }

  /** Closes off the set-up so far. `allowed` names the trade events that it may have caused. */
  async settle(allowed: readonly string[] = []): Promise<void> {
    if (this.arranging === undefined) return;
    await this.barrier();
    for (const actor of this.listening) {
      for (const entry of this.judged(actor))
        if (this.isWorthKnowing(entry)) this.describer.describe(entry, actor.guid);
    }
    this.closeOff(this.arranging, new Map(this.listening.map((actor) => [actor, [...allowed]])));
    this.arranging = undefined;
  }

  /** The following steps rely on a state that the server ends by itself. */
  private startTimer({ what, seconds }: NonNullable<Move["starts"]>): void {
    this.timer = { what, endsAt: performance.now() + seconds * 1000 * TRUSTED_SHARE };
  }

  stopTimer(): void {
    this.timer = undefined;
  }

  private isWorthKnowing({ message: { name, body } }: Received): boolean {
    if (name === "CreateObject") return this.items.some(({ guid }) => guid === body.object);
    return name === "Wares" || (name === "Appraisal" && this.items.some(({ guid }) => guid === body.item));
  }

  private readonly seen = (actor: Actor) => actor.bot.received.slice(this.cursors.get(actor) ?? 0);

  /** An item that the scenario awaits takes the guid of the first new object of its class to reach a player. */
  private judged(actor: Actor): Received[] {
    const entries = this.seen(actor);
    for (const { object, weenie } of bodiesOf(entries, "CreateObject")) {
      if (this.roles.has(object) || !this.roles.has(weenie.container)) continue;
      const awaited = this.items.find(({ guid, kind }) => guid === 0 && ClassId[kind] === weenie.classId);
      if (!awaited) continue;
      awaited.guid = object;
      this.roles.give(object, awaited.role);
    }
    return withoutAmbient(entries, this.roles);
  }

  private async barrier(): Promise<void> {
    await Promise.all(this.playing.map(({ bot }) => bot.exchange()));
  }

  private async perform(move: Move, expected: Lists): Promise<void> {
    this.signal?.throwIfAborted();
    await this.settle();
    if (move.starts) this.startTimer(move.starts);
    for (const { actor, requests, afterwards } of move.parts) {
      await actor.bot.exchange(...requests);
      await afterwards?.();
    }
    const hasEnough = (actor: Actor) => this.judged(actor).length >= (expected[actor.role]?.length ?? 0);
    const isOver = () =>
      !isOfferUnderWay(this.listening.flatMap(this.seen)) &&
      !this.listening.some((actor) => isTransferUnderWay(this.seen(actor))) &&
      (move.isOver?.(this.seen) ?? true) &&
      (!move.isDeferred || this.listening.every(hasEnough));
    const bots = this.listening.map(({ bot }) => bot);
    if (move.lasts) await waitUntil(bots, () => false, move.lasts * 1000);
    await waitUntil(bots, isOver, (move.waits ?? 0) * 1000 + PATIENCE_MS * (bots[0]?.timeoutScale ?? 1));
    await this.barrier();
    const missed = this.isLive && move.missed?.(this.seen);
    if (missed) throw new Missed(`${move.title}: ${missed}`);
  }

  private listsOf(actor: Actor, entries: Received[], expected: readonly Expected[] = []): List[] {
    return (["ui", "world"] as const).flatMap((queue) => {
      const own = entries.filter((entry) => queueOf(entry) === queue);
      const list = {
        who: actor.role,
        queue,
        expected: expected.filter((each) => each.queue === queue).map(({ line }) => line),
        received: own.map((entry) => this.describer.describe(entry, actor.guid)),
        raw: own.map(({ order, bytes }) => ({ order, bytes: bytes.toString("hex") })),
      };
      return list.expected.length + own.length > 0 ? [list] : [];
    });
  }

  /**
   * Ends a stretch that is not judged, and says which owed trade event did not come. From the first step on, one that
   * nobody is owed may be a step's late answer, and so is a divergence.
   */
  private closeOff(title: string, owed: Map<Actor, string[]>): string | undefined {
    const lists = [...owed].flatMap(([actor, names]) => {
      const strays = this.seen(actor).filter(({ message: { name } }) => {
        return isTradeEvent(name) && !(names.includes(name) && names.splice(names.indexOf(name), 1));
      });
      return this.listsOf(actor, strays);
    });
    if (lists.length > 0 && this.steps.some(({ isJudged }) => isJudged)) {
      this.record({ title: `no stray trade event while ${title}`, isJudged: true, sent: [], lists });
    }
    this.cut();
    const unpaid = [...owed].flatMap(([{ role }, names]) => names.filter(isTradeEvent).map((name) => [role, name]))[0];
    return unpaid?.join(" got no ");
  }

  private cut(): void {
    for (const actor of this.actors) this.cursors.set(actor, actor.bot.received.length);
  }

  private excuseLateness(title: string): void {
    if (this.isLive && this.timer && performance.now() > this.timer.endsAt) {
      throw new Missed(`${title}: ${this.timer.what} may have been over by then`);
    }
  }

  private fail(problem: string): never {
    this.excuseLateness(problem);
    throw new NoAnswer(problem);
  }

  private record(step: StepRecord): void {
    const differing = differingLists(step);
    const mayHideZeroed = ({ who, queue }: List) =>
      this.actors.some(
        (actor) =>
          actor.role === who &&
          this.seen(actor).some((each) => each.message.name === "Zeroed" && queueOf(each) === queue),
      );
    if (differing.length > 0) this.excuseLateness(step.title);
    if (differing.length > 0 && differing.every(mayHideZeroed)) throw new Missed(`${step.title}: ${ZEROED}`);
    const namesakes = this.steps.filter(({ title }) => title.replace(/ \(\d+\)$/, "") === step.title).length;
    this.steps.push(namesakes === 0 ? step : { ...step, title: `${step.title} (${namesakes + 1})` });
  }
}

const sentIn = ({ parts }: Move) =>
  parts.map(({ actor, requests }) => ({ who: actor.role, requests: requests.map(({ name }) => name) }));

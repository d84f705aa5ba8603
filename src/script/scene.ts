import type { Item } from "../assert/expect/item.js";
import { type Lists, noteChanges, recorded } from "../assert/expect/lists.js";
import { ambientRulesOf } from "../assert/judge/ambient.js";
import { ROLES } from "../assert/judge/placeholders.js";
import { Roles } from "../assert/judge/roles.js";
import { Occasion } from "../assert/judge/set-up.js";
import { type Bot, NoAnswer, orderNow, waitUntil } from "../bot/bot.js";
import { checkCommands } from "../bot/commands.js";
import type { ViewState } from "../bot/view.js";
import { type Move, nobody, nothing, type Player, type Seen, type Until } from "../moves/move.js";
import { gearInSight, hasStooped, isGearChangeUnderWay } from "../moves/signs.js";
import { TRUSTED_SHARE } from "../moves/together.js";
import { isTradeEvent } from "../protocol/server-messages.js";
import type { Question } from "../record/question.js";
import type { ExpectedLists, PlayedStep } from "../record/record.js";
import type { Spot } from "../sandbox/land.js";
import type { Seats } from "../targets/target.js";
import { Books } from "./books.js";
import { Guest } from "./guest.js";
import { nameNewItems } from "./new-items.js";
import { refuse } from "./objections.js";
import { hasAllOfOne } from "./outcomes.js";
import { checkRecipients } from "./recipients.js";
import { isAnythingUnderWay, untilIdle } from "./settling.js";

/** How much later than its timer a deferred message may come before it counts as missing. */
const PATIENCE_MS = 10_000;
/** In a race one move can cut another short, and no end is then due. */
const RACE_PATIENCE_MS = 2500;

const ownGear = ({ bot, guid }: Player) => gearInSight(bot.view, guid);

/** A `given` did not bring about what the rest of the scenario needs. */
export class Blocked extends Error {
  override name = "Blocked";
}

/** One playing of a scenario. It notes where each step ends and what it expects, and judges nothing. */
export class Scene<P extends Player = Player> {
  readonly actors: P[];
  readonly start: ViewState[];
  readonly spot: Spot;
  readonly roles: Roles;
  /** Only on someone's server. */
  readonly guest?: Guest;
  readonly items: Item[] = [];
  readonly books = new Books();
  readonly steps: PlayedStep[] = [];
  readonly provoked: string[] = [];
  /** The claims that are being tested, where the scenario tells them apart. */
  claims?: string[];
  /** How much of each transcript belongs to earlier steps. */
  private readonly cursors = new Map<Player, number>();
  /** The set-up since the last step. No barrier has ended it yet. */
  private setUp?: { titles: string[]; rules: string[]; missed?: string };
  /** What each player wielded as the last step ended. */
  private gear: string[];
  private timer?: { what: string; endsAt: number };

  constructor(
    readonly seats: Seats,
    playerFor: (role: string, bot: Bot, seat: number, scene: Scene) => P,
    private readonly signal?: AbortSignal,
  ) {
    this.spot = seats.spot;
    this.start = seats.bots.map(({ view }) => view.save());
    this.roles = new Roles(this.start);
    this.actors = seats.bots.map((bot, seat) => playerFor(ROLES[seat] ?? `player${seat}`, bot, seat, this));
    this.gear = this.actors.map(ownGear);
    this.guest = seats.custody && new Guest(seats.custody, this.actors, this.steps, (work) => this.arrange("", work));
    for (const { guid, role } of [...this.actors, nobody, nothing]) this.roles.give(guid, role);
    for (const { role, bot } of this.actors) {
      this.roles.hide(bot.view.name.replace(/^\+/, ""), `${role} without +`);
      this.roles.hide(bot.view.name, role);
    }
  }

  get playing(): P[] {
    return this.actors.filter(({ presence }) => presence === "playing");
  }

  get listening(): P[] {
    return this.actors.filter(({ presence }) => presence !== "gone");
  }

  /** A recording holds the attempt that counted, so nothing in it is put down to timing. */
  get isLive(): boolean {
    return this.actors.every(({ bot }) => bot.link.isLive);
  }

  /** Provably made by this attempt, and left alone by strangers. In the sandbox there is nothing else. */
  isOurs(guid: number): boolean {
    return this.seats.custody?.isOurs(guid) ?? true;
  }

  /** Why the move may not be played on this server. A step or a given with such a move skips the scenario. */
  async objectionTo(move: Move, outcomes: readonly ExpectedLists[] = []): Promise<string | undefined> {
    return this.guest?.objectionTo(move, outcomes);
  }

  async step(move: Move, expected: Lists, ...orElse: Lists[]): Promise<void> {
    const outcomes = [noteChanges(expected, this.items), ...orElse].map(recorded);
    const { played } = await this.perform("step", move, outcomes);
    const unlisted = this.listening.find(({ role }) => outcomes.some((lists) => !lists[role]));
    if (!unlisted) return;
    this.steps.splice(this.steps.indexOf(played));
    throw new Error(`The step "${move.title}" has no list for ${unlisted.role}. Silence is written [].`);
  }

  /** Plays a move that prepares for a step. */
  async given(move: Move, expected: Lists = {}, until: Until = "over"): Promise<void> {
    const lists = recorded(noteChanges(expected, this.items));
    const { played, seen } = await this.perform("given", move, [lists], until);
    for (const actor of this.listening) {
      const names = seen.get(actor)?.map(({ message }): string => message.name);
      const absent = lists[actor.role]?.find(({ name }) => isTradeEvent(name) && !names?.includes(name));
      if (!absent) continue;
      played.blocks = true;
      throw new Blocked(`It could not go on after "${move.title}": ${actor.role} got no ${absent.name}.`);
    }
  }

  /** Runs set-up that uses the server's commands. `rules` names what it may bring besides their replies. */
  async arrange<T>(title: string, work: () => Promise<T>, rules: string[] = []): Promise<T> {
    this.signal?.throwIfAborted();
    this.setUp ??= { titles: [], rules: [] };
    this.setUp.titles.push(title);
    this.setUp.rules.push(...rules);
    return work().catch((error: unknown) => {
      // A command fails too if a stranger has just taken its object.
      if (error instanceof NoAnswer) this.guest?.check();
      throw error;
    });
  }

  /** A replay delivers all that came before the next request, so a wait that follows a step begins with one. */
  waitFor(title: string, wait: () => Promise<void>, rules?: string[]): Promise<void> {
    return this.arrange(
      title,
      async () => {
        await this.playing[0]?.bot.exchange();
        await wait();
      },
      rules,
    );
  }

  /** For a game move inside set-up. If it has no effect, that is a finding, and the scenario goes no further. */
  async mustWork({ role }: Player, title: string, hasWorked: () => boolean): Promise<void> {
    await this.patientlyUntil(hasWorked);
    if (hasWorked()) return;
    await this.endSetUp();
    this.steps.push({ title, kind: "given", asked: { who: role, question: { asks: "effect" } }, blocks: true });
    throw new Blocked(`It could not go on after "${title}", which had no effect.`);
  }

  note(title: string, { role: who }: Player, question: Question): void {
    this.steps.push({ title, kind: "question", claims: this.claims, asked: { who, question }, late: this.lateness });
  }

  /** Makes a move whose messages nobody predicts. */
  async race(move: Move, until: Until): Promise<void> {
    refuse(await this.objectionTo(move));
    await this.guest?.before(move.parts);
    const starts = new Map(this.actors.map(({ bot }) => [bot, bot.received.length]));
    const seen: Seen = ({ bot }) => bot.received.slice(starts.get(bot));
    await this.arrange(move.title, () => this.send(move, "race", until), [Occasion.race]);
    if (until === "over") await this.untilOver(move, seen, () => true, RACE_PATIENCE_MS);
    const reason = this.isLive && move.missed?.(seen);
    if (reason) this.miss(reason);
  }

  /** The set-up so far did not come about as it was meant to, so the scenario is played again. */
  miss(reason: string): void {
    if (this.setUp) this.setUp.missed = reason;
  }

  /** Waits until all that the set-up so far has caused has arrived. */
  async endSetUp(): Promise<void> {
    if (!this.setUp) return;
    await this.patientlyUntil(this.haveAllSeenTheGear);
    await this.barrier();
    const { titles, rules, missed } = this.setUp;
    this.setUp = undefined;
    this.endStep({
      title: [...new Set(titles)].filter(Boolean).join(", ") || "the suite keeps track of its own",
      kind: "set-up",
      missed: missed ? { reason: missed, until: orderNow() } : undefined,
      rules: rules.length > 0 ? rules : undefined,
    });
  }

  stopTimer(): void {
    this.timer = undefined;
  }

  private get lateness(): string | undefined {
    const isLate = this.isLive && this.timer && performance.now() > this.timer.endsAt;
    return isLate ? `${this.timer?.what} may have been over by then` : undefined;
  }

  private readonly seen = (actor: Player) => actor.bot.received.slice(this.cursors.get(actor) ?? 0);

  private readonly haveAllSeenTheGear = () => {
    const views = this.playing.map(({ bot }) => bot.view);
    const rearmed = this.playing.filter((actor) => ownGear(actor) !== this.gear[actor.seat]);
    return !rearmed.some(({ bot }) => isGearChangeUnderWay(bot.view, views));
  };

  private async barrier(): Promise<void> {
    await Promise.all(this.playing.map(({ bot }) => bot.exchange()));
  }

  private async perform(kind: "step" | "given", move: Move, expected: ExpectedLists[], until: Until = "over") {
    this.signal?.throwIfAborted();
    const present = this.listening;
    checkRecipients(move, expected, this.actors, present);
    refuse(await this.objectionTo(move, expected));
    await this.guest?.before(move.parts);
    await this.endSetUp();
    await this.send(move, kind, "handled");
    const leavers = present.filter((actor) => !this.listening.includes(actor));
    const hasActed = (actor: P) => move.parts.some((part) => part.actor === actor && part.requests.length > 0);
    checkRecipients(move, expected, this.actors, [...this.listening, ...leavers.filter(hasActed)]);
    if (until === "over") await this.untilOver(move, this.seen, () => this.hasAllOf(expected));
    await this.barrier();
    for (const { actor, requests } of move.parts) checkCommands(requests, this.seen(actor));
    const reason = this.isLive ? move.missed?.(this.seen) : undefined;
    const seen = new Map(this.actors.map((actor) => [actor, this.seen(actor)]));
    const played = this.endStep({
      title: move.title,
      kind,
      claims: kind === "step" ? this.claims : undefined,
      sent: move.parts.map(({ actor, requests }) => ({ who: actor.role, requests: requests.map(({ name }) => name) })),
      expected,
      rules: move.isRefusable ? [Occasion.refusal] : undefined,
      leavers: leavers.length > 0 ? leavers.map(({ role }) => role) : undefined,
      missed: reason ? { reason, until: Math.min(move.lateFrom?.(this.seen) ?? 0, orderNow()) } : undefined,
      late: this.lateness,
    });
    if (until === "over") await this.guest?.after();
    const stoopers = this.playing.filter((actor) => until === "over" && hasStooped(seen.get(actor) ?? [], actor.guid));
    for (const stooper of stoopers) await untilIdle(this, stooper);
    return { played, seen };
  }

  private async send(move: Move, playedAs: "step" | "given" | "race", until: Until): Promise<void> {
    const { startsTimer: timer, provokes, conversions = [] } = move;
    if (timer && playedAs !== "race") {
      this.timer = { what: timer.what, endsAt: performance.now() + timer.seconds * 1000 * TRUSTED_SHARE };
    }
    this.seats.custody?.beginMove(this.items.flatMap(({ guid, classId }) => (guid === 0 ? [classId] : [])));
    if (provokes) this.provoked.push(provokes);
    this.books.conversions.push(...conversions.map((each) => ({ ...each, playedAs })));
    for (const { actor, requests, afterwards } of move.parts) {
      if (until === "sent" && !afterwards) actor.bot.send(...requests);
      else await actor.bot.exchange(...requests);
      await afterwards?.();
    }
  }

  private hasAllOf(outcomes: ExpectedLists[]): boolean {
    const arrived = this.listening.map((actor) => {
      const entries = this.seen(actor);
      nameNewItems(this, entries);
      const rules = ambientRulesOf(entries, this.roles);
      return [actor.role, entries.flatMap(({ message }, index) => (rules[index] ? [] : message.name))] as const;
    });
    return hasAllOfOne(outcomes, arrived);
  }

  private async untilOver(move: Move, seen: Seen, hasAllThatIsExpected: () => boolean, patienceMs = PATIENCE_MS) {
    const { parts, waits = 0 } = move;
    const isOver = () =>
      !isAnythingUnderWay(this.listening, seen) &&
      this.haveAllSeenTheGear() &&
      (move.isOver?.(seen, hasAllThatIsExpected) ?? true);
    if (parts.length === 0) await this.patientlyUntil(() => false, waits, 0);
    await this.patientlyUntil(isOver, parts.length > 0 && patienceMs === PATIENCE_MS ? waits : 0, patienceMs);
  }

  /** Running out of time is no error: what is missing then shows when the record is judged. */
  private async patientlyUntil(condition: () => boolean, timerSeconds = 0, patienceMs = PATIENCE_MS): Promise<void> {
    const bots = this.listening.map(({ bot }) => bot);
    await waitUntil(bots, condition, timerSeconds * 1000 + patienceMs * (bots[0]?.timeoutScale ?? 1));
  }

  private endStep(step: PlayedStep): PlayedStep {
    this.guest?.check();
    this.gear = this.actors.map(ownGear);
    for (const actor of this.actors) {
      nameNewItems(this, this.seen(actor));
      this.cursors.set(actor, actor.bot.received.length);
    }
    const played = { ...step, end: orderNow() };
    this.steps.push(played);
    return played;
  }
}

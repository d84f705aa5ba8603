import type { Item } from "../assert/expect/item.js";
import { followRecipes, type Lists, recorded } from "../assert/expect/lists.js";
import { quoted } from "../assert/expect/notation.js";
import { ambientRulesOf } from "../assert/judge/ambient.js";
import { ALTERED } from "../assert/judge/describe.js";
import { ROLES } from "../assert/judge/placeholders.js";
import { Roles } from "../assert/judge/roles.js";
import { type Bot, orderNow, waitUntil } from "../bot/bot.js";
import { checkCommands } from "../bot/commands.js";
import type { ViewState } from "../bot/view.js";
import { isTradeEvent } from "../protocol/server-messages.js";
import { type Message, messageWith } from "../record/message.js";
import type { ExpectedLists, Ledger, PlayedStep, PlayRecord } from "../record/record.js";
import type { Spot } from "../sandbox/land.js";
import { transcriptOf } from "../targets/seating.js";
import type { Seats } from "../targets/target.js";
import { gearInSight, isGearChangeUnderWay, isOfferUnderWay, isStoopUnderWay, isTransferUnderWay } from "./deferred.js";
import { Guest } from "./guest.js";
import { type Move, timerOf } from "./moves.js";
import { nameNewItems } from "./new-items.js";
import { refuse } from "./objections.js";
import { nobody, nothing, type Player, type Thing } from "./player.js";
import { checkRecipients } from "./recipients.js";

/** How much later than its timer a deferred message may come before it counts as missing. */
const PATIENCE_MS = 10_000;
/** A timer that the server started for us is trusted for this share of its length. */
const TRUSTED_SHARE = 0.9;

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
  /** Units that the scenario knows to exist, though it has no item for them. */
  readonly unnamed: Ledger["added"] = [];
  readonly fixtures: Thing[] = [];
  /** The wares that a shop had from the start, of which it has any number. */
  readonly stock = new Set<number>();
  readonly steps: PlayedStep[] = [];
  readonly provoked: string[] = [];
  /** The claims that are being tested, where the scenario tells them apart. */
  claims?: string[];
  /** How much of each transcript belongs to earlier steps. */
  private readonly cursors = new Map<Player, number>();
  /** The set-up since the last step. No barrier has ended it yet. */
  private setUp?: { titles: string[]; rules: string[] };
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
    this.guest = seats.custody && new Guest(seats.custody, this.actors, (work) => this.arrange("", work));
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
    const outcomes = [followRecipes(expected, this.items), ...orElse].map(recorded);
    await this.perform("step", move, outcomes);
    const unlisted = this.listening.find(({ role }) => outcomes.some((lists) => !lists[role]));
    if (!unlisted) return;
    this.steps.pop();
    throw new Error(`The step "${move.title}" has no list for ${unlisted.role}. Silence is written [].`);
  }

  /** Plays a move that prepares for a step. */
  async given(move: Move, expected: Lists = {}): Promise<void> {
    const lists = recorded(followRecipes(expected, this.items));
    const { played, seen } = await this.perform("given", move, [lists]);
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
    return work();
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
    const answers = { who: role, expected: [messageWith("Done", { text: quoted(title) })], received: [] };
    this.steps.push({ title, kind: "given", answers, blocks: true });
    throw new Blocked(`It could not go on after "${title}", which had no effect.`);
  }

  /** Notes the answer to a question, beside the one that the scenario expects. */
  answer(title: string, who: string, expected: Message[], received: Message[], ledger?: Ledger): void {
    this.steps.push({
      title,
      kind: ledger ? "ledger" : "question",
      claims: this.claims,
      answers: { who, expected, received },
      ledger,
      late: this.lateness,
    });
  }

  /** Waits until all that the set-up so far has caused has arrived. */
  async endSetUp(): Promise<void> {
    if (!this.setUp) return;
    await this.patientlyUntil(this.haveAllSeenTheGear);
    await this.barrier();
    const { titles, rules } = this.setUp;
    this.setUp = undefined;
    this.endStep({
      title: [...new Set(titles)].filter(Boolean).join(", ") || "the suite keeps track of its own",
      kind: "set-up",
      rules: rules.length > 0 ? rules : undefined,
    });
  }

  stopTimer(): void {
    this.timer = undefined;
  }

  record(isClosed: boolean): PlayRecord {
    const captures = this.seats.captures();
    return {
      start: { spot: this.spot, isPrivate: this.seats.isPrivate, isAudited: this.seats.isAudited, views: this.start },
      naming: {
        ...this.roles.naming,
        items: this.items.map(({ guid }) => guid).filter(Boolean),
        looks: this.items.map(({ role, kind, alteredAt }) => [role, alteredAt ? role + ALTERED : kind]),
        altered: this.items.flatMap(({ guid, alteredAt }) =>
          alteredAt ? [[guid, alteredAt] as [number, number]] : [],
        ),
      },
      steps: this.steps,
      isClosed,
      players: this.actors.map(({ role, bot, seat }) => ({
        role,
        transcript: transcriptOf(bot),
        capture: captures[seat],
      })),
    };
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

  private async perform(kind: "step" | "given", move: Move, expected: ExpectedLists[]) {
    this.signal?.throwIfAborted();
    const present = this.listening;
    checkRecipients(move, expected, this.actors, present);
    refuse(await this.objectionTo(move, expected));
    await this.guest?.before(move.parts);
    await this.endSetUp();
    this.seats.custody?.beginMove(this.items.flatMap(({ guid, classId }) => (guid === 0 ? [classId] : [])));
    const timer = timerOf(move);
    if (timer) this.timer = { what: timer.what, endsAt: performance.now() + timer.seconds * 1000 * TRUSTED_SHARE };
    if (move.provokes) this.provoked.push(move.provokes);
    for (const { actor, requests, afterwards } of move.parts) {
      await actor.bot.exchange(...requests);
      await afterwards?.();
    }
    const leavers = present.filter((actor) => !this.listening.includes(actor));
    const hasActed = (actor: P) => move.parts.some((part) => part.actor === actor && part.requests.length > 0);
    checkRecipients(move, expected, this.actors, [...this.listening, ...leavers.filter(hasActed)]);
    if (!move.isCutOff) await this.untilOver(move, expected);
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
      leavers: leavers.length > 0 ? leavers.map(({ role }) => role) : undefined,
      missed: reason ? { reason, until: Math.min(move.lateFrom?.(this.seen) ?? 0, orderNow()) } : undefined,
      late: this.lateness,
    });
    if (!move.isCutOff) await this.guest?.after();
    return { played, seen };
  }

  private async untilOver(move: Move, outcomes: ExpectedLists[]): Promise<void> {
    const arrivedFor = (actor: Player) => {
      const entries = this.seen(actor);
      nameNewItems(this, entries);
      return ambientRulesOf(entries, this.roles).filter((rule) => !rule).length;
    };
    const hasEnough = (lists: ExpectedLists) =>
      this.listening.every((actor) => arrivedFor(actor) >= (lists[actor.role]?.length ?? 0));
    const isOver = () =>
      !isOfferUnderWay(this.listening.flatMap(this.seen)) &&
      !this.listening.some((actor) => isTransferUnderWay(this.seen(actor))) &&
      !this.playing.some((actor) => isStoopUnderWay(this.seen(actor), actor.guid)) &&
      this.haveAllSeenTheGear() &&
      (move.isOver?.(this.seen) ?? true) &&
      (!move.isDeferred || outcomes.some(hasEnough));
    const bots = this.listening.map(({ bot }) => bot);
    const seconds = move.listensFor ?? move.lasts;
    if (seconds) await waitUntil(bots, () => false, seconds * 1000);
    await this.patientlyUntil(isOver, move.waits);
  }

  /** Running out of time is no error: what is missing then shows when the record is judged. */
  private async patientlyUntil(condition: () => boolean, timerSeconds = 0): Promise<void> {
    const bots = this.listening.map(({ bot }) => bot);
    await waitUntil(bots, condition, timerSeconds * 1000 + PATIENCE_MS * (bots[0]?.timeoutScale ?? 1));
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

import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import pLimit from "p-limit";
import { ROLES } from "../assert/judge/placeholders.js";
import { type Bot, bodiesOf } from "../bot/bot.js";
import { CreationRefused, createCharacter, enterWorld } from "../bot/character.js";
import { askServerVersion } from "../bot/commands.js";
import { Connection } from "../bot/connection.js";
import { ServerLost } from "../bot/link.js";
import { type Client, login } from "../bot/login.js";
import { Heritage, isDynamicGuid } from "../protocol/numbers.js";
import type { TargetInfo } from "../record/run.js";
import { orphanedRows, storedRows } from "../sandbox/audit.js";
import { LANE_COUNT, PATCH_COUNT, patchSpot, type Spot, seatAt, startAreaOf, townSpot } from "../sandbox/land.js";
import type { LoggedError } from "../sandbox/log.js";
import { GENDER_FOR } from "../sandbox/motions.js";
import { type Sandbox, type SandboxOptions, startSandbox } from "../sandbox/sandbox.js";
import { SandboxControl } from "./sandbox-control.js";
import { tieEvidence } from "./sandbox-evidence.js";
import { allFinished, lettersFor, replaceConnection, settle, takeCaptures, takeSeats } from "./seating.js";
import { type Needs, type RunEvidence, type Seats, Skipped, type Target, type Traces } from "./target.js";

/** ACE makes characters on one thread, so more logins at once only make each slower. */
const LOGINS_AT_ONCE = 12;
/** The sandbox knows that its ACE is there, and on a busy machine the first logins are slow. */
const LOGIN_PATIENCE_MS = 45_000;
const SCENARIOS_AT_ONCE = 176;
const SPARE_PATCHES = 24;

export interface SandboxTargetOptions extends SandboxOptions, Client {
  timeoutScale?: number;
  /** Gives the port that the bots should use in place of the server's, such as a relay's. */
  via?(sandbox: Sandbox): Promise<number>;
}

/** The transcript begins after the login, so a gift for new characters is only in the view. */
const shownTo = ({ received, view }: Bot) =>
  [...view.objects.keys(), ...bodiesOf(received, "CreateObject").map(({ object }) => object)].filter(isDynamicGuid);

/** Every scenario gets new characters, on a patch of land that has been empty the longest. */
class SandboxTarget implements Target {
  readonly capacity: number;
  fatalError?: LoggedError;
  /** Someone's own DAT files have neither the patches nor their start areas. */
  private readonly hasPatches: boolean;
  private readonly places: number[];
  private readonly online = new Set<Bot>();
  private readonly finished: number[] = [];
  private readonly shown: number[] = [];
  private readonly gate = pLimit(LOGINS_AT_ONCE);
  private readonly ended = new AbortController();
  private readonly password = randomUUID();
  private readonly control: SandboxControl;
  private accounts = 0;
  private spoilt = 0;
  private readonly interrupt = () => this.end(this.options.signal?.reason);

  constructor(
    readonly info: TargetInfo,
    private readonly sandbox: Sandbox,
    private readonly port: number,
    private readonly options: SandboxTargetOptions,
    /** What a user's own dump has put in the shard database. */
    private readonly storedBefore: ReadonlySet<number>,
  ) {
    this.hasPatches = !options.dats;
    this.places = Array.from({ length: this.hasPatches ? PATCH_COUNT : LANE_COUNT }, (_, place) => place);
    // The clerk needs a place too.
    this.capacity = Math.min(SCENARIOS_AT_ONCE, this.places.length - 1);
    this.control = new SandboxControl(sandbox, info, {
      online: this.online,
      finished: this.finished,
      takeShown: () => [...this.shown.splice(0), ...[...this.online].flatMap(shownTo)],
      signal: this.ended.signal,
      timeoutScale: options.timeoutScale ?? 1,
      newPlayer: () => this.enter([], this.places.shift() ?? 0, 0),
      logInAgain: (bot) => this.logInAgain(bot),
      end: (reason) => this.end(reason),
    });
    setMaxListeners(0, this.ended.signal);
    sandbox.onEnded((reason, fatal) => {
      // A crash that follows the loss of the database says nothing about ACE.
      if (!this.ended.signal.aborted) this.fatalError = fatal;
      this.end(new ServerLost(reason));
    });
    options.signal?.addEventListener("abort", this.interrupt);
  }

  async seat(needs: Needs): Promise<Seats> {
    await this.control.join();
    return this.gate(() => this.seatNow(needs));
  }

  nextKill(): Promise<void> {
    return new Promise((resolve) => (this.control.onKilled = resolve));
  }

  readLog(): string {
    return this.sandbox.readLog();
  }

  async gatherEvidence(traces: readonly Traces[]): Promise<RunEvidence> {
    await this.control.untilAllIsSaved();
    const stored = await orphanedRows(this.sandbox);
    return tieEvidence(
      this.readLog(),
      stored.filter(({ guid }) => !this.storedBefore.has(guid)),
      traces,
    );
  }

  async stop(): Promise<void> {
    this.options.signal?.removeEventListener("abort", this.interrupt);
    await this.dismiss(this.online);
    await this.sandbox.stop();
  }

  private spotOf(place: number): Spot {
    return (this.hasPatches ? patchSpot : townSpot)(place);
  }

  /** ACE drops a single session without a word, as when it cannot save the character. */
  private isServerThere(): boolean {
    return [...this.online].some(({ link, lost }) => !lost && link instanceof Connection && link.isLively);
  }

  private end(reason: Error): void {
    this.ended.abort(reason);
    for (const bot of this.online) bot.abandon(this.ended.signal.reason);
  }

  private logIn(account: string): Promise<Bot> {
    const { sandbox, port, password, options, ended } = this;
    return login({
      ...sandbox,
      port,
      account,
      password,
      timeoutScale: options.timeoutScale,
      clientVersion: options.clientVersion,
      patienceMs: LOGIN_PATIENCE_MS,
      signal: ended.signal,
    });
  }

  private async enter(entered: Bot[], place: number, seat: number, needs?: Needs): Promise<Bot> {
    const isOlthoi = needs?.olthoi && seat === 1;
    const number = this.accounts++;
    const bot = await this.logIn(`bot${number}`);
    this.online.add(bot);
    entered.push(bot);
    this.ended.signal.throwIfAborted();
    const character = await createCharacter(bot, {
      name: `${ROLES[seat]?.replace(/^./, (initial) => initial.toUpperCase())} ${lettersFor(number)}`,
      heritage: isOlthoi ? Heritage.Olthoi : Heritage.Aluvian,
      gender: GENDER_FOR[needs?.racesAStoop || !this.hasPatches ? "lifelike" : "brisk"],
      skillCount: this.options.skillCount,
      startArea: this.hasPatches ? startAreaOf(place, seat) : 0,
    }).catch((error: unknown) => {
      throw isOlthoi && error instanceof CreationRefused
        ? new Skipped(`it needs an Olthoi character. ${error.message}`)
        : error;
    });
    await enterWorld(bot, character);
    if (!isOlthoi) await settle(bot, seatAt(this.spotOf(place), seat));
    return bot;
  }

  private async dismiss(bots: Iterable<Bot>): Promise<void> {
    const leaving = [...bots].filter((bot) => this.online.delete(bot));
    this.finished.push(...leaving.map(({ view }) => view.guid));
    this.shown.push(...leaving.flatMap(shownTo));
    await Promise.all(leaving.map(({ link }) => link.close()));
  }

  private async seatNow(needs: Needs): Promise<Seats> {
    const { players, olthoi, crashes } = needs;
    const place = this.places.shift() ?? 0;
    const entered: Bot[] = [];
    const release = async (wasFinished: boolean) => {
      const lost = entered.find((bot) => bot.lost)?.lost;
      if (lost && !this.isServerThere()) this.end(lost);
      await this.dismiss(entered);
      // What a broken-off scenario has left on the ground would come into the next one's view.
      if (wasFinished || !this.hasPatches || this.spoilt++ >= PATCH_COUNT - this.capacity - SPARE_PATCHES)
        this.places.push(place);
      this.control.leave();
    };
    try {
      const seats = Array.from({ length: players }, (_, seat) => seat);
      const bots = await allFinished(seats.map((seat) => this.enter(entered, place, seat, needs)));
      this.info.serverVersion ??= bots[0] && (await askServerVersion(bots[0]));
      await takeSeats(bots, { areTogether: !olthoi });
      return {
        bots,
        spot: this.spotOf(place),
        isPrivate: this.hasPatches,
        isAudited: true,
        untilAllIsSaved: () => this.control.untilAllIsSaved(),
        storedRows: (guids) => this.control.untilAllIsSaved().then(() => storedRows(this.sandbox, guids)),
        server: crashes ? this.control : undefined,
        logInAgain: (seat) => this.logInAgain(bots[seat] as Bot),
        isServerThere: () => this.isServerThere(),
        captures: () => takeCaptures(bots),
        release,
      };
    } catch (error) {
      if (error instanceof ServerLost) this.end(error);
      await release(true);
      throw error;
    }
  }

  private async logInAgain(bot: Bot): Promise<void> {
    await this.control.untilRunning();
    await replaceConnection(bot, () => this.gate(() => this.logIn(bot.view.account)));
  }
}

export async function openSandboxTarget(options: SandboxTargetOptions): Promise<Target> {
  const startedAt = performance.now();
  const sandbox = await startSandbox(options);
  const startMs = Math.round(performance.now() - startedAt);
  const info: TargetInfo = { kind: "build", name: resolve(options.build), startMs, ...sandbox.installation };
  try {
    const storedBefore = new Set((await orphanedRows(sandbox)).map(({ guid }) => guid));
    return new SandboxTarget(info, sandbox, (await options.via?.(sandbox)) ?? sandbox.port, options, storedBefore);
  } catch (error) {
    await sandbox.stop();
    throw error;
  }
}

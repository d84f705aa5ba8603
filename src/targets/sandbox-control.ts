import { setTimeout as pause } from "node:timers/promises";
import pLimit from "p-limit";
import { type Bot, bodiesOf } from "../bot/bot.js";
import { enterWorld } from "../bot/character.js";
import { command, remove } from "../bot/commands.js";
import { ServerLost } from "../bot/link.js";
import { messageOf } from "../errors.js";
import { ClassId } from "../protocol/numbers.js";
import type { TargetInfo } from "../record/run.js";
import { isStored, reserveGuids, retireCharacters, storedOnTheGround, storedUnits } from "../sandbox/audit.js";
import type { Spot } from "../sandbox/land.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { Rendezvous } from "./rendezvous.js";
import type { ServerControl } from "./target.js";

const SAVE_QUEUE_MS = 60_000;
const RUSH_PROPERTY = "player_receive_immediate_save";
/** With that property, ACE brings a save forward to 5 s from now, and looks at that time every 5 s. */
const RUSHED_SAVE_MS = 15_000;
/** The longer a wait has lasted, the less often the database is asked. */
const POLL = { leastMs: 10, mostMs: 100, shareOfTheWait: 0.2 };

export interface Population {
  online: ReadonlySet<Bot>;
  /** The characters whose scenarios are over. */
  finished: number[];
  /** The objects that any bot has been shown since the last call. */
  takeShown(): number[];
  signal: AbortSignal;
  timeoutScale: number;
  newPlayer(): Promise<Bot>;
  logInAgain(bot: Bot): Promise<void>;
  /** Ends the run. */
  end(reason: Error): void;
}

/** Kills and restarts the sandbox's ACE, at a moment that suits every scenario and that the database confirms. */
export class SandboxControl implements ServerControl {
  private readonly rendezvous = new Rendezvous();
  /** Pending from the moment that a kill is agreed until the world is open again. */
  private running: Promise<void> = Promise.resolve();
  onKilled?: () => void;
  private reopen?: () => void;
  /** A player of no scenario, whose new items show how far the database has got. */
  private clerk?: Promise<Bot>;
  private readonly oneCheckAtATime = pLimit(1);
  private nextCheck?: Promise<void>;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly info: TargetInfo,
    private readonly population: Population,
  ) {
    population.signal.addEventListener("abort", () => this.reopen?.());
  }

  async untilRunning(): Promise<void> {
    await this.running;
    this.population.signal.throwIfAborted();
  }

  /** From now until `leave`, ACE is not killed unless the scenario asks for it. */
  async join(): Promise<void> {
    await this.untilRunning();
    this.rendezvous.join();
  }

  leave(): void {
    // All that had agreed on a kill have given up.
    if (this.rendezvous.leave() === 0) this.reopen?.();
  }

  async untilStored(guid: number, units: number): Promise<void> {
    const rushesSaves = await this.sandbox.query(
      "shard",
      "SELECT 1 FROM config_properties_boolean WHERE `key` = ? AND value",
      [RUSH_PROPERTY],
    );
    if (rushesSaves.length === 0) return;
    await this.untilDatabase(async () => (await storedUnits(this.sandbox, guid)) === units, RUSHED_SAVE_MS);
  }

  storedOnTheGround(spot: Spot): Promise<number[]> {
    return storedOnTheGround(this.sandbox, spot);
  }

  untilAllAreReady(): Promise<void> {
    return this.rendezvous.onceAllHaveArrived(async () => {
      this.running = new Promise((resolve) => (this.reopen = resolve));
      // The kill may have to be quick, so the backlog is worked off now.
      await this.untilAllIsSaved();
    });
  }

  kill(): Promise<void> {
    return this.rendezvous.onceAllHaveArrived(async () => {
      await this.untilAllIsSaved();
      await this.sandbox.kill();
      for (const bot of this.population.online) {
        bot.turnDeaf();
        void bot.link.close({ silently: true });
      }
      this.onKilled?.();
      this.clerk = this.restart(await (this.clerk as Promise<Bot>));
      this.clerk.catch((error: unknown) => this.population.end(new ServerLost(messageOf(error))));
    });
  }

  /** Those who ask while a check is under way share the next one. */
  untilAllIsSaved(): Promise<void> {
    this.nextCheck ??= this.oneCheckAtATime(() => {
      this.nextCheck = undefined;
      return this.checkSaves();
    });
    return this.nextCheck;
  }

  /** ACE saves in the order in which it is asked to, so all that came before a new item is stored once that is. */
  private async checkSaves(): Promise<void> {
    this.clerk ??= this.population.newPlayer();
    const clerk = await this.clerk;
    // The last one goes, or a long run would fill its pack.
    const earlier = clerk.view.belongings.filter(({ classId }) => classId === ClassId.coins);
    await remove(
      clerk,
      earlier.map(({ guid }) => guid),
    );
    const [made] = bodiesOf(await clerk.exchange(command("ci", ClassId.coins), command("save-now")), "ContainId");
    if (!made || !(await this.untilDatabase(() => isStored(this.sandbox, made.item), SAVE_QUEUE_MS))) {
      throw new ServerLost("A new item did not reach the shard database, so there is no telling what ACE has saved.");
    }
    clerk.clearTranscript();
  }

  private async restart(clerk: Bot): Promise<Bot> {
    const startedAt = performance.now();
    await retireCharacters(this.sandbox, this.population.finished.splice(0));
    await reserveGuids(this.sandbox, this.population.takeShown());
    await this.sandbox.restart();
    this.info.restartMs = [...(this.info.restartMs ?? []), Math.round(performance.now() - startedAt)];
    this.reopen?.();
    await this.population.logInAgain(clerk);
    await enterWorld(clerk, clerk.view.guid);
    return clerk;
  }

  private async untilDatabase(shows: () => Promise<boolean>, limitMs: number): Promise<boolean> {
    const { signal, timeoutScale } = this.population;
    const startedAt = performance.now();
    while (!(await shows())) {
      const waitedMs = performance.now() - startedAt;
      if (waitedMs > limitMs * timeoutScale) return false;
      await pause(Math.min(POLL.mostMs, POLL.leastMs + waitedMs * POLL.shareOfTheWait));
      signal.throwIfAborted();
    }
    return true;
  }
}

import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import pLimit from "p-limit";
import type { Bot } from "../bot/bot.js";
import { createCharacter, enterWorld } from "../bot/character.js";
import { askServerVersion, teleport } from "../bot/commands.js";
import { ServerLost } from "../bot/link.js";
import { type Client, login } from "../bot/login.js";
import { Heritage } from "../protocol/numbers.js";
import { LANE_COUNT, PATCH_COUNT, patchSpot, seatAt, startAreaOf, townSpot } from "../sandbox/land.js";
import { type Sandbox, type SandboxOptions, startSandbox } from "../sandbox/sandbox.js";
import { ROLES, type Scenario } from "./scenario.js";
import { allFinished, lettersFor, takeCaptures, takeSeats } from "./seating.js";
import type { Cast, Target } from "./target.js";

/** ACE makes characters on one thread, so more logins at once only make each slower. */
const LOGINS_AT_ONCE = 12;
const SCENARIOS_AT_ONCE = 72;

export interface SandboxTargetOptions extends SandboxOptions, Client {
  timeoutScale?: number;
  /** Gives the port that the bots should use in place of the server's, such as a relay's. */
  via?(sandbox: Sandbox): Promise<number>;
}

/** Every scenario gets new characters, on a patch of land that has been empty the longest. */
export async function openSandboxTarget(options: SandboxTargetOptions): Promise<Target> {
  const startedAt = performance.now();
  const sandbox = await startSandbox(options);
  const startMs = Math.round(performance.now() - startedAt);
  const port = (await options.via?.(sandbox)) ?? sandbox.port;
  // Someone's own DAT files have neither the patches nor their start areas.
  const hasPatches = !options.dats;
  const places = Array.from({ length: hasPatches ? PATCH_COUNT : LANE_COUNT }, (_, place) => place);
  const online = new Set<Bot>();
  const gate = pLimit(LOGINS_AT_ONCE);
  const ended = new AbortController();
  setMaxListeners(0, ended.signal);
  const password = randomUUID();
  let accounts = 0;

  function end(reason: Error): void {
    ended.abort(reason);
    for (const bot of online) bot.abandon(ended.signal.reason);
  }
  sandbox.onEnded((reason) => end(new ServerLost(reason)));
  const interrupt = () => end(options.signal?.reason);
  options.signal?.addEventListener("abort", interrupt);

  async function enter(bots: Bot[], place: number, seat: number, isOlthoi: boolean): Promise<Bot> {
    const number = accounts++;
    const { timeoutScale } = options;
    const bot = await login({
      ...sandbox,
      port,
      account: `bot${number}`,
      password,
      timeoutScale,
      clientVersion: options.clientVersion,
      signal: ended.signal,
    });
    online.add(bot);
    bots.push(bot);
    ended.signal.throwIfAborted();
    const character = await createCharacter(bot, {
      name: `${ROLES[seat]?.replace(/^./, (initial) => initial.toUpperCase())} ${lettersFor(number)}`,
      heritage: isOlthoi ? Heritage.Olthoi : Heritage.Aluvian,
      skillCount: options.skillCount,
      startArea: hasPatches ? startAreaOf(place, seat) : 0,
    });
    await enterWorld(bot, character);
    if (!hasPatches && !isOlthoi) await teleport(bot, seatAt(townSpot(place), seat));
    return bot;
  }

  async function dismiss(bots: Iterable<Bot>): Promise<void> {
    const leaving = [...bots].filter((bot) => online.delete(bot));
    await Promise.all(leaving.map(({ link }) => link.close()));
  }

  async function cast({ players, olthoi = false }: Scenario): Promise<Cast> {
    const place = places.shift() ?? 0;
    const entered: Bot[] = [];
    const release = async () => {
      const lost = entered.find((bot) => bot.lost)?.lost;
      if (lost) end(lost);
      await dismiss(entered);
      places.push(place);
    };
    try {
      const seats = Array.from({ length: players }, (_, seat) => seat);
      const bots = await allFinished(seats.map((seat) => enter(entered, place, seat, olthoi && seat === 1)));
      target.info.serverVersion ??= bots[0] && (await askServerVersion(bots[0]));
      await takeSeats(bots, { areTogether: !olthoi });
      return { bots, spot: (hasPatches ? patchSpot : townSpot)(place), captures: () => takeCaptures(bots), release };
    } catch (error) {
      if (error instanceof ServerLost) end(error);
      await release();
      throw error;
    }
  }

  const target: Target = {
    info: { kind: "build", name: resolve(options.build), startMs },
    capacity: Math.min(SCENARIOS_AT_ONCE, places.length),
    cast: (scenario) => gate(cast, scenario),
    serverLog: () => sandbox.readLog(),
    async close() {
      options.signal?.removeEventListener("abort", interrupt);
      await dismiss(online);
      await sandbox.stop();
    },
  };
  return target;
}

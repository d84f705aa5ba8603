import { EventEmitter, setMaxListeners } from "node:events";
import { pEvent } from "p-event";
import pLimit from "p-limit";
import { askServerVersion, teleport } from "../bot/commands.js";
import { ServerLost } from "../bot/link.js";
import type { Credentials } from "../bot/login.js";
import { LANE_COUNT, seatAt, townSpot } from "../sandbox/land.js";
import { Regular } from "./regular.js";
import type { Scenario } from "./scenario.js";
import { allFinished, takeCaptures, takeSeats } from "./seating.js";
import { type Cast, Skipped, type Target } from "./target.js";

export interface ServerTargetOptions {
  host: string;
  port: number;
  accounts: readonly Credentials[];
  timeoutScale?: number;
  signal?: AbortSignal;
}

/** The given accounts are shared out among the scenarios, and tidied after each. */
export async function openServerTarget(options: ServerTargetOptions): Promise<Target> {
  const { host, port, accounts, timeoutScale, signal } = options;
  const ended = new AbortController();
  setMaxListeners(0, ended.signal);
  const regulars = accounts.map((each) => new Regular({ ...each, host, port, timeoutScale, signal: ended.signal }));
  const free = [...regulars];
  const lanes = Array.from({ length: LANE_COUNT }, (_, lane) => lane);
  const returns = new EventEmitter();
  const inLine = pLimit(1);
  const close = async () => void (await allFinished(regulars.map((regular) => regular.leave())));

  function end(reason: Error): void {
    ended.abort(reason);
    for (const regular of regulars) regular.abandon(reason);
  }

  async function take(count: number): Promise<Regular[]> {
    while (free.length < count) await pEvent(returns, "return");
    return free.splice(0, count);
  }

  async function cast({ players, olthoi = false, leaves }: Scenario): Promise<Cast> {
    if (leaves) throw new Skipped(`it would leave ${leaves} on the server, so it needs --build`);
    if (players > regulars.length) throw new Skipped("it needs a third account (BOT_3_ACCOUNT and BOT_3_PASSWORD)");
    const taken = await inLine(take, players);
    const lane = lanes.shift() ?? 0;
    const spot = townSpot(lane);
    async function release(wasFinished: boolean): Promise<void> {
      try {
        await allFinished(taken.map((regular) => regular.tidy(wasFinished)));
      } catch (error) {
        // Without its tidying, an account would spoil every later scenario.
        end(error instanceof ServerLost ? error : new ServerLost(`A bot could not be tidied up. ${error}`));
        throw ended.signal.reason;
      } finally {
        lanes.unshift(lane);
        free.unshift(...taken);
        returns.emit("return");
      }
    }
    try {
      const seated = taken.map(async (regular, seat) => {
        if (olthoi && seat === 1) return regular.become("olthoi");
        await teleport(regular.bot, seatAt(spot, seat));
        return regular.bot;
      });
      const bots = await allFinished(seated);
      await takeSeats(bots, { areTogether: !olthoi });
      return { bots, spot, captures: () => takeCaptures(bots), release };
    } catch (error) {
      await release(error instanceof Skipped);
      throw error;
    }
  }

  // Once the bots are in, an interruption lets them tidy up.
  const interrupt = () => end(signal?.reason);
  signal?.addEventListener("abort", interrupt);
  try {
    await allFinished(regulars.map((regular) => regular.arrive()));
    const serverVersion = regulars[0] && (await askServerVersion(regulars[0].bot));
    const capacity = Math.min(LANE_COUNT, Math.floor(regulars.length / 2));
    return { info: { kind: "server", name: `${host}:${port}`, serverVersion }, capacity, cast, close };
  } catch (error) {
    await Promise.allSettled([close()]);
    throw error;
  } finally {
    signal?.removeEventListener("abort", interrupt);
  }
}

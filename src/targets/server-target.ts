import { EventEmitter, setMaxListeners } from "node:events";
import { pEvent } from "p-event";
import pLimit from "p-limit";
import { askServerVersion, teleport } from "../bot/commands.js";
import { ServerLost } from "../bot/link.js";
import type { Credentials, LoginOptions } from "../bot/login.js";
import { LANE_COUNT, seatAt, townSpot } from "../sandbox/land.js";
import { BorrowedAccount } from "./borrowed-account.js";
import { allFinished, takeCaptures, takeSeats } from "./seating.js";
import { type Needs, type Seats, Skipped, type Target } from "./target.js";

export interface ServerTargetOptions extends Omit<LoginOptions, keyof Credentials> {
  accounts: readonly Credentials[];
}

/** The given accounts are shared out among the scenarios, and tidied after each. */
export async function openServerTarget(options: ServerTargetOptions): Promise<Target> {
  const { host, port, accounts, signal } = options;
  const ended = new AbortController();
  setMaxListeners(0, ended.signal);
  const borrowed = accounts.map((each) => new BorrowedAccount({ ...options, ...each, signal: ended.signal }));
  const free = [...borrowed];
  const lanes = Array.from({ length: LANE_COUNT }, (_, lane) => lane);
  const returns = new EventEmitter();
  const inLine = pLimit(1);
  const stop = async () => void (await allFinished(borrowed.map((account) => account.leave())));

  function end(reason: Error): void {
    ended.abort(reason);
    for (const account of borrowed) account.abandon(reason);
  }

  async function take(count: number): Promise<BorrowedAccount[]> {
    while (free.length < count) await pEvent(returns, "return");
    return free.splice(0, count);
  }

  async function seat({ players, olthoi = false, leaves, crashes }: Needs): Promise<Seats> {
    if (crashes) throw new Skipped("it kills the server, so it needs --build", "expected");
    if (leaves) throw new Skipped(`it would leave ${leaves} on the server, so it needs --build`, "expected");
    if (players > borrowed.length)
      throw new Skipped("it needs a third account (BOT_3_ACCOUNT and BOT_3_PASSWORD)", "expected");
    const taken = await inLine(take, players);
    const lane = lanes.shift() ?? 0;
    const spot = townSpot(lane);
    async function release(wasFinished: boolean, made: readonly number[] = []): Promise<void> {
      try {
        await allFinished(taken.map((account) => account.tidy(wasFinished, made)));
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
      const seated = taken.map(async (account, seat) => {
        if (olthoi && seat === 1) return account.become("olthoi");
        await teleport(account.bot, seatAt(spot, seat));
        return account.bot;
      });
      const bots = await allFinished(seated);
      await takeSeats(bots, { areTogether: !olthoi });
      const logInAgain = async (seat: number) => taken[seat]?.logInAgain();
      return {
        bots,
        spot,
        isPrivate: false,
        isAudited: false,
        logInAgain,
        captures: () => takeCaptures(bots),
        release,
      };
    } catch (error) {
      await release(error instanceof Skipped);
      throw error;
    }
  }

  // Once the bots are in, an interruption lets them tidy up.
  const interrupt = () => end(signal?.reason);
  signal?.addEventListener("abort", interrupt);
  try {
    await allFinished(borrowed.map((account) => account.arrive()));
    const serverVersion = borrowed[0] && (await askServerVersion(borrowed[0].bot));
    const capacity = Math.min(LANE_COUNT, Math.floor(borrowed.length / 2));
    return { info: { kind: "server", name: `${host}:${port}`, serverVersion }, capacity, seat, stop };
  } catch (error) {
    await Promise.allSettled([stop()]);
    throw error;
  } finally {
    signal?.removeEventListener("abort", interrupt);
  }
}

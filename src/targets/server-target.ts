import { EventEmitter, setMaxListeners } from "node:events";
import { pEvent } from "p-event";
import pLimit from "p-limit";
import { type Bot, waitUntil } from "../bot/bot.js";
import { askServerVersion, teleport } from "../bot/commands.js";
import { ServerLost } from "../bot/link.js";
import type { Credentials, LoginOptions } from "../bot/login.js";
import type { SeenObject } from "../bot/view.js";
import { messageOf } from "../errors.js";
import { request } from "../protocol/client-messages.js";
import { LANE_COUNT, type Spot, seatAt, townSpot } from "../sandbox/land.js";
import { BorrowedAccount } from "./borrowed-account.js";
import { Custody } from "./custody.js";
import { clearTheGround, removeLying } from "./leftovers.js";
import { allFinished, takeCaptures, takeSeats } from "./seating.js";
import { type Needs, type Seats, Skipped, type Target } from "./target.js";

/** For a second after a teleport ACE holds back what comes into a player's view, and gives no sign of the end. */
export const SIGHT_CLEARS_MS = 2000;

export interface ServerTargetOptions extends Omit<LoginOptions, keyof Credentials> {
  accounts: readonly Credentials[];
}

async function lookAround(bot: Bot, spot: Spot): Promise<void> {
  await teleport(bot, seatAt(spot, 0));
  await waitUntil([bot], () => false, SIGHT_CLEARS_MS * bot.timeoutScale);
  await bot.exchange();
}

/** Deletes the fixtures and loose items that an attempt has not deleted itself. Returns what stays. */
async function clearUpAfter(custody: Custody, bot: Bot, spot: Spot): Promise<string[]> {
  const lying = custody.objects.filter(({ place }) => place === "fixture" || place === "ground");
  const provenAmong = async (contents: SeenObject[]) => {
    custody.review();
    return contents.map(({ guid }) => guid).filter((guid) => custody.isOurs(guid));
  };
  if (lying.some(({ guid }) => !bot.view.objects.has(guid))) await lookAround(bot, spot);
  return removeLying(bot, lying, provenAmong);
}

/** The given accounts are shared out among the scenarios, and tidied after each. */
export async function openServerTarget(options: ServerTargetOptions): Promise<Target> {
  const { host, port, accounts, signal, notify } = options;
  const logins = new AbortController();
  setMaxListeners(0, logins.signal);
  const leftBehind: string[] = [];
  function tell(text: string): void {
    leftBehind.push(text);
    notify?.(text);
  }
  const borrowed = accounts.map((each) => new BorrowedAccount({ ...options, ...each, signal: logins.signal }, tell));
  const free = [...borrowed];
  const lanes = Array.from({ length: LANE_COUNT }, (_, lane) => lane);
  const returns = new EventEmitter();
  const inLine = pLimit(1);
  const stop = async () => void (await allFinished(borrowed.map((account) => account.leave())));
  /** Without its tidying, an account would spoil every later scenario. */
  let failure: ServerLost | undefined;

  async function take(count: number): Promise<BorrowedAccount[]> {
    while (!failure && free.length < count) await pEvent(returns, "return");
    if (failure) throw failure;
    return free.splice(0, count);
  }

  /** An account that has been thrown out keeps nobody else from being tidied. */
  async function tidy(taken: BorrowedAccount[], spot: Spot, wasFinished: boolean, custody?: Custody): Promise<void> {
    const resting = taken.map((account) => account.comeToRest(wasFinished));
    const outcomes = await Promise.allSettled(resting);
    const rested = taken.filter((_, seat) => outcomes[seat]?.status === "fulfilled");
    custody?.review();
    try {
      if (custody && rested[0]) for (const note of await clearUpAfter(custody, rested[0].bot, spot)) tell(note);
    } finally {
      const isProven = (guid: number) => custody?.isOurs(guid) ?? false;
      await allFinished([...resting, ...rested.map((account) => account.tidy(isProven))]);
    }
  }

  async function seat({ players, olthoi = false, leaves, crashes }: Needs): Promise<Seats> {
    if (crashes) throw new Skipped("it kills the server, so it needs --build", "expected");
    if (leaves) throw new Skipped(`it would leave ${leaves} on the server, so it needs --build`, "expected");
    if (players > borrowed.length)
      throw new Skipped("it needs a third account (BOT_3_ACCOUNT and BOT_3_PASSWORD)", "expected");
    const taken = await inLine(take, players);
    const bots = taken.map(({ bot }) => bot);
    const lane = lanes.shift() ?? 0;
    const spot = townSpot(lane);
    let custody: Custody | undefined;
    async function release(wasFinished: boolean): Promise<void> {
      try {
        await tidy(taken, spot, wasFinished, custody);
      } catch (error) {
        failure ??=
          error instanceof ServerLost ? error : new ServerLost(`A bot could not be tidied up. ${messageOf(error)}`);
        throw failure;
      } finally {
        lanes.unshift(lane);
        free.unshift(...taken);
        returns.emit("return");
      }
    }
    try {
      if (olthoi) await taken[1]?.becomeOlthoi();
      await allFinished(bots.map((bot, seat) => teleport(bot, seatAt(spot, seat))));
      // A stranger may have opened a trade with a bot that was waiting.
      await takeSeats(bots, { areTogether: true, lastly: [request("CloseTrade", {})] });
      custody = new Custody(bots, (player) => borrowed.some(({ characters }) => characters.includes(player)));
      return {
        bots,
        spot,
        isPrivate: false,
        isAudited: false,
        custody,
        logInAgain: async (seat) => taken[seat]?.logInAgain(),
        captures: () => takeCaptures(bots),
        release,
      };
    } catch (error) {
      await release(error instanceof Skipped);
      throw error;
    }
  }

  // Once the bots are in, an interruption lets them tidy up.
  const interrupt = () => logins.abort(signal?.reason);
  signal?.addEventListener("abort", interrupt);
  try {
    await allFinished(borrowed.map((account) => account.arrive()));
    const bot = borrowed[0]?.bot;
    const characters = borrowed.flatMap((account) => (account.wasLeftBehind ? account.characters : []));
    if (bot && characters.length > 0) {
      await lookAround(bot, townSpot(0));
      for (const note of await clearTheGround(bot, characters)) tell(note);
    }
    const serverVersion = bot && (await askServerVersion(bot));
    const capacity = Math.min(LANE_COUNT, Math.floor(borrowed.length / 2));
    return { info: { kind: "server", name: `${host}:${port}`, serverVersion }, capacity, leftBehind, seat, stop };
  } catch (error) {
    await Promise.allSettled([stop()]);
    throw error;
  } finally {
    signal?.removeEventListener("abort", interrupt);
  }
}

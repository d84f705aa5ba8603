import pLimit, { type LimitFunction } from "p-limit";
import type { Bot } from "../../bot/bot.js";
import { askProperty, changeProperty, remove } from "../../bot/commands.js";
import { type Played, type PlayOptions, play } from "../../engine/play.js";
import type { Count } from "../../record/ledger.js";
import type { Scenario } from "../../script/scenario.js";
import { takeSeats } from "../../targets/seating.js";
import type { Needs, Seats, Target } from "../../targets/target.js";

interface Table {
  seats: Seats;
  /** For each seat, how many slots the main pack and each side pack had before any game. */
  sizes: [pack: number, slots: string][][];
}

async function sizesOf(bot: Bot): Promise<[number, string][]> {
  const { guid: self, belongings } = bot.view;
  const sizes: [number, string][] = [];
  for (const pack of [self, ...belongings.filter(({ isPack }) => isPack).map(({ guid }) => guid)]) {
    sizes.push([pack, await askProperty(bot, pack, "ItemSlots")]);
  }
  return sizes;
}

/**
 * Deletes all that the game has left with the players and on the ground, and gives the packs their sizes back.
 * False if something would not go.
 */
async function clear({ seats, sizes }: Table, { record }: Played): Promise<boolean> {
  const listed = (counts: Count[] = []) =>
    counts.flatMap(({ holder, objects }) => objects.map((each) => ({ ...each, holder })));
  const [before, after] = [listed(record?.ledger?.before), listed(record?.ledger?.held)];
  const left = after.filter(({ guid }) => !before.some((each) => each.guid === guid));
  const sweeps = seats.bots.map(async (bot, seat) => {
    const own = left.filter(({ holder }) => holder === record?.players[seat]?.role || (holder === "ground" && !seat));
    await remove(
      bot,
      own.map(({ guid }) => guid),
    );
    for (const [pack, slots] of sizes[seat] ?? []) await changeProperty(bot, pack, "ItemSlots", slots || null);
  });
  await Promise.all(sweeps);
  return seats.bots.every(({ view }) => view.belongings.every(({ guid }) => !left.some((each) => each.guid === guid)));
}

/** Making a character costs more than a game, so players stay seated for as long as games are waiting. */
export class Tables {
  private readonly limit: LimitFunction;
  private readonly idle: Table[] = [];
  private isReserved = false;

  constructor(
    private readonly target: Target,
    private readonly options: PlayOptions,
    atOnce: number,
  ) {
    this.limit = pLimit(Math.min(atOnce, target.capacity));
  }

  /**
   * `scenario` is called when its turn comes, and nothing is played if it gives none. `isFit` says whether the players
   * can go on to another game.
   */
  play(scenario: () => Scenario | undefined, isFit: (played: Played) => boolean): Promise<Played | undefined> {
    return this.limit(async () => {
      try {
        const due = scenario();
        return due && (await this.playNow(due, isFit));
      } finally {
        // A kill waits for everyone who is seated.
        if (this.limit.pendingCount === 0 && !this.isReserved) await this.dismissIdle();
      }
    });
  }

  /** Players stay seated between the games of `work` too, so none of those may have a kill. */
  async reservedFor<T>(work: () => Promise<T>): Promise<T> {
    this.isReserved = true;
    try {
      return await work();
    } finally {
      this.isReserved = false;
      await this.dismissIdle();
    }
  }

  private async dismissIdle(): Promise<void> {
    await Promise.all(this.idle.splice(0).map(({ seats }) => seats.release(true)));
  }

  private async playNow(scenario: Scenario, isFit: (played: Played) => boolean): Promise<Played> {
    let table: Table | undefined;
    const seat = async (needs: Needs): Promise<Seats> => {
      // A second attempt must not find what the first has left.
      await table?.seats.release(false);
      table = undefined;
      table = await this.take(needs);
      await takeSeats(table.seats.bots, { areTogether: true });
      return { ...table.seats, captures: () => [], release: async () => {} };
    };
    const played = await play(scenario, { seat }, this.options);
    if (!table) return played;
    let staysSeated = false;
    try {
      staysSeated = played.record?.isClosed === true && (await clear(table, played)) && isFit(played);
    } finally {
      if (staysSeated) this.idle.push(table);
      else await table.seats.release(false);
    }
    return played;
  }

  private async take(needs: Needs): Promise<Table> {
    const idle = this.idle.pop();
    if (idle && idle.seats.bots.length >= needs.players) {
      // The datagrams of earlier games would pile up.
      idle.seats.captures();
      return idle;
    }
    await idle?.seats.release(true);
    const seats = await this.target.seat({ ...needs, crashes: this.target.info.kind === "build" });
    try {
      return { seats, sizes: await Promise.all(seats.bots.map(sizesOf)) };
    } catch (error) {
      await seats.release(false);
      throw error;
    }
  }
}

import type { Bot } from "../bot/bot.js";
import type { TargetInfo } from "../report/run.js";
import type { Spot } from "../sandbox/land.js";
import type { Scenario } from "./scenario.js";

/** The players of one scenario: seated, at peace, in no trade, and with empty transcripts. */
export interface Cast {
  /** In the order of the roles. */
  bots: Bot[];
  spot: Spot;
  /** Each bot's datagrams as a pcap file, where there are any. */
  captures(): (Buffer | undefined)[];
  /** A scenario that did not reach its end may have left its players in any state. */
  release(wasFinished: boolean): Promise<void>;
}

export interface Target {
  info: TargetInfo;
  /** How many scenarios it can play at once. */
  capacity: number;
  cast(scenario: Scenario): Promise<Cast>;
  serverLog?(): string;
  close(): Promise<void>;
}

/** The target lacks something that the scenario needs. */
export class Skipped extends Error {
  override name = "Skipped";
}

/** The attempt proves nothing, through no fault of the trade code, so another is due. */
export class Missed extends Error {
  override name = "Missed";
}

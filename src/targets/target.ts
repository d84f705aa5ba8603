import type { Bot } from "../bot/bot.js";
import type { StoredRow } from "../record/ledger.js";
import type { Evidence } from "../record/record.js";
import type { ScenarioResult, SkipKind } from "../record/results.js";
import type { TargetInfo } from "../record/run.js";
import type { Spot } from "../sandbox/land.js";
import type { LoggedError } from "../sandbox/log.js";
import type { Custody } from "./custody.js";

/** What a scenario asks of a target. */
export interface Needs {
  id: string;
  players: 1 | 2 | 3;
  /** Bob is an Olthoi. */
  olthoi?: boolean;
  /** What it would leave behind on someone's server, where it is therefore skipped. */
  leaves?: string;
  /** It kills the server and starts it again. */
  crashes?: boolean;
  /** A request is to land inside a stoop, which the sandbox then makes as long as in the game. */
  racesAStoop?: boolean;
}

/** Scenarios that play at the same time share one kill. */
export interface ServerControl {
  /** On a server that saves soon after a purchase, waits until the database holds the stack at that size. */
  untilStored(guid: number, units: number): Promise<void>;
  /** Returns when every scenario that is still playing has come this far. */
  untilAllAreReady(): Promise<void>;
  /** Kills ACE once the database holds all that ACE has set out to save, and starts it again. */
  kill(): Promise<void>;
  /** What ACE will load onto the ground there. */
  storedOnTheGround(spot: Spot): Promise<number[]>;
}

/** The players of one scenario: in their places, at peace, in no trade, and with empty transcripts. */
export interface Seats {
  /** In the order of the roles. */
  bots: Bot[];
  spot: Spot;
  /** No stranger can come near. */
  isPrivate: boolean;
  /** It is the sandbox, whose database can be read. */
  isAudited: boolean;
  /** Only on someone's server: which objects the attempt can prove to be its own. */
  custody?: Custody;
  /** Returns when the database holds all that ACE has set out to save. Only a sandbox can tell. */
  untilAllIsSaved?(): Promise<void>;
  /** Waits for that, and gives the rows of these objects and of all that they hold. */
  storedRows?(guids: readonly number[]): Promise<StoredRow[]>;
  /** Only for a scenario that crashes. */
  server?: ServerControl;
  /** Gives the bot a new connection, at the character list. Its old one is not closed first. */
  logInAgain(seat: number): Promise<void>;
  /** True if the server still answers others, so that the loss of one of these bots need not end the run. */
  isServerThere?(): boolean;
  /** Each bot's datagrams as a pcap file, where there are any. */
  captures(): (Buffer | undefined)[];
  /** A scenario that did not reach its end may have left its players in any state. */
  release(wasFinished: boolean): Promise<void>;
}

/** What ties a line of the log, or a row of the database, to one playing of a scenario. */
export interface Traces {
  id: string;
  /** Of every attempt's characters. */
  names: string[];
  players: number[];
  /** Every object that its bots heard of. */
  objects: number[];
}

export interface RunEvidence {
  /** In the order of the traces. */
  tied: (Evidence | undefined)[];
  untied: Evidence;
  /** Errors from before the world opened. */
  notes: string[];
}

/** A server to play on. Opening one starts it or logs in to it. */
export interface Target {
  info: TargetInfo;
  /** How many scenarios it can play at once. */
  capacity: number;
  /** Throws `Skipped` if the target lacks what is needed. */
  seat(needs: Needs): Promise<Seats>;
  /** For a run that cannot be replayed: the scenarios that it holds, and their stored steps. */
  stored?: ReadonlyMap<string, () => ScenarioResult>;
  /** For a case that was stored without its transcripts. */
  storedInBrief?(id: string): ScenarioResult | undefined;
  /** Reads the log and the database, when all is played. */
  gatherEvidence?(traces: readonly Traces[]): Promise<RunEvidence>;
  /** Resolves when the server has next been killed. */
  nextKill?(): Promise<void>;
  /** The server's own exception, if that is what ended the run. */
  readonly fatalError?: LoggedError;
  /** What stays on someone's server, since the suite cannot prove it to be its own. It is complete after `stop`. */
  readonly leftBehind?: readonly string[];
  readLog?(): string;
  stop(): Promise<void>;
}

/** The target lacks something that the scenario needs. */
export class Skipped extends Error {
  override name = "Skipped";

  constructor(
    reason: string | undefined,
    readonly kind: SkipKind = "unexpected",
  ) {
    super(reason);
  }
}

/** A stranger had a hand in the attempt, so it says nothing about the server. Another attempt may be left alone. */
export class Disturbed extends Skipped {
  override name = "Disturbed";

  constructor(what: string) {
    super(what, "expected");
  }
}

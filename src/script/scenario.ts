import type { Lists } from "../assert/expect/lists.js";
import { isMisspeltClaim } from "../claims/catalogue.js";
import { UserError } from "../errors.js";
import { type Balance, type BalanceOptions, balanceOf } from "../holders/balance.js";
import type { Move } from "../moves/move.js";
import { type OwnMove, rowOf } from "../moves/own-move.js";
import type { Row } from "../moves/row.js";
import type { Needs } from "../targets/target.js";
import type { Actor } from "./actor.js";
import type { Given } from "./given.js";

/** `--quick` leaves out a scenario that waits on a longer timer than this. */
export const QUICK_SECONDS = 3;
/** Only `--slow` includes a scenario that waits this long. */
export const SLOW_SECONDS = 60;

export interface Stage {
  alice: Actor;
  bob: Actor;
  /** Needs the option `players: 3`. */
  carol: Actor;
  given: Given;
  /** The steps and questions from here on test these of the scenario's claims. Until it is called, they test all. */
  testing(...claims: string[]): void;
  /**
   * Makes the move, and compares all that each player receives. Every player's list is required. Where several outcomes
   * are safe, any of the further ones will do too.
   */
  step(move: Move, expected: Lists, ...orElse: Lists[]): Promise<void>;
}

export interface ScenarioOptions extends Partial<Omit<Needs, "id">> {
  /** The longest server timer that it waits on, in seconds. */
  waits?: number;
  /** It measures a delay, so it is played when the rush is over. */
  isTimed?: boolean;
}

type Body = (stage: Stage) => Promise<void>;

export interface Scenario extends Needs, Omit<ScenarioOptions, "players"> {
  claims: string[];
  waits: number;
  body: Body;
  /** Only for a case of the table of moves: the ids of its rows, and whether it asks the unusual or leaves no room. */
  case?: { moves: string[]; isAtAnEdge?: boolean; lacksRoom?: boolean };
  /** A fork's balances, which any move may pay into. */
  balances?: Balance[];
  /** The user's file that it came from. */
  file?: string;
}

/** What users' files define. */
export interface Definitions {
  scenarios: Scenario[];
  rows: Row[];
  balances: Balance[];
}

let collected: Definitions | undefined;

/** What `load` defines, for a user's file that calls `scenario` or `move` and exports nothing. */
export async function definedBy(load: () => Promise<unknown>): Promise<Definitions> {
  const definitions: Definitions = { scenarios: [], rows: [], balances: [] };
  collected = definitions;
  await load().finally(() => (collected = undefined));
  return definitions;
}

/** Adds a fork's own move to the table of moves. */
export function move(id: string, definition: OwnMove): void {
  const row = rowOf(id, definition);
  collected?.rows.push(row);
}

/** Adds a fork's own balance to the holders that every scenario counts. */
export function balance(name: string, options: BalanceOptions): Balance {
  const defined = balanceOf(name, options);
  collected?.balances.push(defined);
  return defined;
}

export function scenario(id: string, claims: string[], ...rest: [Body] | [ScenarioOptions, Body]): Scenario {
  // The id names a folder of the run.
  if (!/^[a-z0-9-]+(\/[a-z0-9-]+)+$/.test(id)) {
    throw new UserError(`The scenario id "${id}" must read like group/what-it-shows, in lower case.`);
  }
  const misspelt = claims.find(isMisspeltClaim);
  if (misspelt) throw new UserError(`The scenario ${id} cites ${misspelt}, which is not in the catalogue.`);
  const [options, body] = rest.length === 1 ? [{}, ...rest] : rest;
  const defined: Scenario = { id, claims, players: 2, waits: 0, ...options, body };
  collected?.scenarios.push(defined);
  return defined;
}

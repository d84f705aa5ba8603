import type { Lists } from "../assert/expected.js";
import { claimById } from "../claims/catalogue.js";
import { UserError } from "../errors.js";
import type { Actor } from "./actor.js";
import type { Given } from "./given.js";
import type { Move } from "./moves.js";

export const ROLES = ["alice", "bob", "carol"] as const;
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
  /** Makes the move, and compares all that each player receives. Every player's list is required. */
  step(move: Move, expected: Lists): Promise<void>;
}

export interface ScenarioOptions {
  players?: 2 | 3;
  /** Bob is an Olthoi, somewhere else in the world. */
  olthoi?: boolean;
  /** The longest server timer that it waits on, in seconds. */
  waits?: number;
  /** What it would leave behind on someone's server, where it is therefore skipped. */
  leaves?: string;
  /** It measures a delay, so it is played when the rush is over. */
  isTimed?: boolean;
}

type Body = (stage: Stage) => Promise<void>;

export interface Scenario extends ScenarioOptions {
  id: string;
  claims: string[];
  players: 2 | 3;
  waits: number;
  body: Body;
}

const registered: Scenario[] = [];
const listeners: ((scenario: Scenario) => void)[] = [];

export const registeredScenarios = (): readonly Scenario[] => registered;
export const onScenario = (listener: (scenario: Scenario) => void) => void listeners.push(listener);

/** A claim id outside the catalogue's groups, such as `FORK.1`, is the author's own. */
export function defineScenario(id: string, claims: string[], options: ScenarioOptions, body: Body): Scenario {
  // The id names a folder of the run.
  if (!/^[a-z0-9-]+(\/[a-z0-9-]+)+$/.test(id)) {
    throw new UserError(`The scenario id "${id}" must read like group/what-it-shows, in lower case.`);
  }
  const misspelt = claims.find((claim) => !claimById(claim) && claimById(claim.replace(/\d+$/, "1")));
  if (misspelt) throw new UserError(`The scenario ${id} cites ${misspelt}, which is not in the catalogue.`);
  return { id, claims, players: 2, waits: 0, ...options, body };
}

export function scenario(id: string, claims: string[], ...rest: [Body] | [ScenarioOptions, Body]): void {
  if (registered.some((other) => other.id === id)) throw new UserError(`There are two scenarios with the id ${id}.`);
  const defined = rest.length === 1 ? defineScenario(id, claims, {}, ...rest) : defineScenario(id, claims, ...rest);
  registered.push(defined);
  for (const listener of listeners) listener(defined);
}

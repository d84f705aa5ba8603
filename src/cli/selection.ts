import { checkDivergences } from "../assert/pins/check.js";
import type { DivergenceFile } from "../assert/pins/divergences.js";
import { mayCiteOtherClaims } from "../assert/pins/older.js";
import { NO_PINS, type Pins } from "../assert/pins/pins.js";
import { ownRows } from "../cases/burst.js";
import { casesWith } from "../cases/index.js";
import { QUICK_CLAIMS } from "../claims/catalogue.js";
import { Bundle, openDivergences, ownFileFor } from "../engine/divergence-files.js";
import { scenariosIn } from "../engine/user-scenarios.js";
import { UserError } from "../errors.js";
import { commandLine } from "../report/facts/commands.js";
import { SCENARIOS } from "../scenarios/index.js";
import { QUICK_SECONDS, type Scenario, SLOW_SECONDS } from "../script/scenario.js";
import { warn } from "./console.js";

/** The bundled scenarios, the user's own, and every case of the table of moves with the user's rows in it. */
export async function loadScenarios(path?: string): Promise<readonly Scenario[]> {
  if (path === undefined) return [...SCENARIOS, ...casesWith()];
  const { scenarios: own, rows, balances } = await scenariosIn(path, await import("../index.js"));
  for (const [what, all] of Object.entries({ scenarios: own, moves: rows })) {
    const twice = all.find(({ id }, index) => all.findIndex((other) => other.id === id) < index);
    if (twice) throw new UserError(`${twice.file}: there are two ${what} with the id ${twice.id}.`);
  }
  ownRows.splice(0, Infinity, ...rows);
  // A later release may bundle a scenario under an id that a user has taken.
  const bundled = [...SCENARIOS, ...casesWith(rows)].filter(({ id }) => !own.some((each) => each.id === id));
  return [...bundled, ...own].map((each) => ({ ...each, balances }));
}

/**
 * A claim id matches whole or by its group, and a divergence id the scenarios in which it is pinned. Anything else is a
 * part of a scenario id, where `*` is any text.
 */
export function matches({ id, claims }: Scenario, pattern: string, { entries }: Pins = NO_PINS): boolean {
  const divergences = entries.filter((entry) => entry.id === pattern);
  if (divergences.some(({ seen }) => seen.some(({ scenario }) => scenario === id))) return true;
  // A change is pinned for all scenarios at once.
  if (
    divergences.some(({ seen, claims: shown }) => seen.length === 0 && shown.every((claim) => claims.includes(claim)))
  )
    return true;
  const expression = pattern
    .split("*")
    .map((part) => part.replace(/\W/g, "\\$&"))
    .join(".*");
  const isClaim = new RegExp(`^${expression}(\\.\\d+)?$`, pattern.includes(".") ? "i" : "");
  return new RegExp(expression).test(id) || claims.some((claim) => isClaim.test(claim));
}

export interface Expectations {
  pins: Pins;
  /** The user's divergence file, and the skips that it asks for. */
  file?: string;
  skips: DivergenceFile["skip"];
}

/** Reads the divergence files for a run, which needs every entry explained and every pin to name a scenario. */
export function expectationsFor(all: readonly Scenario[], flag?: string): Expectations {
  const file = ownFileFor(flag);
  const own = file === undefined ? undefined : openDivergences(file);
  const bundle = new Bundle(all);
  if (!own) return { pins: bundle.pinsWith(), skips: [] };
  const contents = bundle.contentsOf(own);
  const warnings = checkDivergences(
    { ...own, ...contents },
    {
      scenarioIds: all.map(({ id }) => id),
      bundledIds: bundle.contents.divergences.map(({ id }) => id),
      mayCiteOtherClaims: mayCiteOtherClaims(own),
      matchesAScenario: (pattern) => all.some((each) => matches(each, pattern)),
    },
  );
  for (const warning of warnings) warn(`Warning: ${warning}`);
  return { pins: bundle.pinsWith(own, contents), file, skips: own.skip };
}

function matching(all: readonly Scenario[], pattern: string, pins: Pins): Scenario[] {
  const found = all.filter((scenario) => matches(scenario, pattern, pins));
  if (found.length > 0) return found;
  throw new UserError(
    `"${pattern}" matches no scenario or claim, and is no divergence. "${commandLine("claims")}" lists them.`,
  );
}

/** Gives the user's reason for skipping a scenario, where there is one. */
export function skipping(all: readonly Scenario[], { pins, skips }: Expectations, patterns: readonly string[] = []) {
  for (const pattern of patterns) matching(all, pattern, pins);
  const asked = [...patterns.map((match) => ({ match, reason: `--skip ${match}` })), ...skips];
  return (scenario: Scenario) => asked.find(({ match }) => matches(scenario, match, pins))?.reason;
}

export interface SelectionFlags {
  quick?: boolean;
  slow?: boolean;
  exhaustive?: boolean;
}

/** The user's own scenarios, and a small choice of the others that still cites every quick claim. */
function covering(scenarios: readonly Scenario[]): Scenario[] {
  const chosen = new Set(scenarios.filter(({ file }) => file));
  const uncovered = new Set(QUICK_CLAIMS);
  const gainOf = ({ claims }: Scenario) => claims.filter((claim) => uncovered.has(claim)).length;
  for (;;) {
    const [best] = scenarios.toSorted((a, b) => gainOf(b) - gainOf(a) || a.waits - b.waits);
    if (!best || gainOf(best) === 0) return scenarios.filter((each) => chosen.has(each));
    chosen.add(best);
    for (const claim of best.claims) uncovered.delete(claim);
  }
}

/** Each move by itself, and the shortest case of each pinned cause: one that always shows it, and doubles, if any does. */
function ordinaryCases(all: readonly Scenario[], pins: Pins): Set<Scenario> {
  const doubles = ({ id }: Scenario) =>
    Number(JSON.stringify(pins.stepsIn.get(id)?.map((pin) => pin.written))?.includes("Doubled") ?? 0);
  const cases = all.filter((each) => each.case).sort((a, b) => a.waits - b.waits || doubles(b) - doubles(a));
  const pinned = cases.flatMap((each) => (pins.stepsIn.get(each.id) ?? []).map((pin) => ({ pin, each })));
  const shortest = new Map<string, Scenario>();
  for (const { pin, each } of pinned.sort((a, b) => Number(!b.pin.sometimes) - Number(!a.pin.sometimes)))
    if (!pin.isOptional && !shortest.has(pin.id)) shortest.set(pin.id, each);
  return new Set([...cases.filter(({ id }) => id.endsWith("/alone")), ...shortest.values()]);
}

export function select(
  all: readonly Scenario[],
  patterns: readonly string[],
  { quick, slow, exhaustive }: SelectionFlags,
  pins: Pins,
): Scenario[] {
  const isInTime = ({ waits }: Scenario) => (quick ? waits <= QUICK_SECONDS : slow || waits < SLOW_SECONDS);
  const tooSlow = patterns.find((pattern) => !matching(all, pattern, pins).some(isInTime));
  if (tooSlow !== undefined) {
    throw new UserError(
      `All that "${tooSlow}" matches waits on a long timer. ${quick ? "Leave out --quick" : "Add --slow"}.`,
    );
  }
  const inTime = all.filter(isInTime);
  const ordinary = ordinaryCases(all, pins);
  // A word such as "stack" would match hundreds of cases, so a pattern reaches them all only from the start of their id.
  const isMeant = (each: Scenario, pattern = "") =>
    exhaustive || !each.case || ordinary.has(each) || pattern.split("/", 1)[0] === each.id.split("/", 1)[0];
  if (patterns.length === 0) return quick ? covering(inTime) : inTime.filter((each) => isMeant(each));
  const matchedBy = (pattern: string) => {
    const found = inTime.filter((each) => matches(each, pattern, pins));
    const meant = found.filter((each) => isMeant(each, pattern));
    return meant.length > 0 ? meant : found;
  };
  const chosen = new Set(patterns.flatMap(matchedBy));
  return inTime.filter((each) => chosen.has(each));
}

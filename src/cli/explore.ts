import { randomInt } from "node:crypto";
import { ExitCode } from "../assert/exit-code.js";
import { UserError } from "../errors.js";
import { type Exploration, explore } from "../explore/explore.js";
import { exploreRaces, type Races } from "../explore/races/races.js";
import type { ScenarioResult } from "../record/results.js";
import { newCausesOf } from "../report/facts/causes.js";
import { counted, seconds } from "../report/facts/wording.js";
import { causeText, safeLines } from "../report/text/terminal.js";
import { openTarget } from "../targets/open.js";
import { interruption, say, warn } from "./console.js";
import { expectationsFor, loadScenarios } from "./selection.js";
import { checkChoice, chooseTarget, type TargetFlags } from "./target-choice.js";

export interface ExploreFlags extends TargetFlags {
  seed?: number;
  actions: number;
  concurrency?: number;
  races?: boolean;
  divergences?: string;
  scenarios?: string;
}

function showGame(result: ScenarioResult, heading: string, source: string): void {
  for (const cause of newCausesOf([result]).slice(0, 1)) say(`\n${causeText(cause)}`);
  say(`\n${heading} For a file in a --scenarios folder:\n\n${source}`);
}

function exitCodeAfter(problems: readonly string[]): number {
  for (const problem of new Set(problems)) warn(`A game could not be played: ${problem}`);
  return problems.length > 0 ? ExitCode.CouldNotTell : ExitCode.AsExpected;
}

function reportPredictions({ agreed, problems, disagreement }: Exploration, seed: number, elapsed: string): number {
  if (!disagreement) {
    say(`${counted(agreed, "action")} went as predicted, in ${elapsed}.`);
    return exitCodeAfter(problems);
  }
  const { result, actions, source } = disagreement;
  showGame(result, `Seed ${seed}, shrunk to ${counted(actions, "action")} after ${elapsed}.`, source);
  return ExitCode.Differs;
}

function reportRaces({ actions, problems, logged, finding }: Races, seed: number, elapsed: string): number {
  for (const excerpt of logged) say(`\nThe server logged an error that is not pinned:\n${safeLines(excerpt)}`);
  if (finding) {
    const { result, game, source, repeats, replays } = finding;
    const shrunk = `Seed ${seed}, shrunk to ${counted(game.moves.length, "action")} after ${elapsed}.`;
    showGame(result, `${shrunk} It showed in ${repeats} of ${replays} replays.`, source);
  }
  if (finding || logged.length > 0) return ExitCode.Differs;
  say(`${counted(actions, "action")} showed nothing new, in ${elapsed}.`);
  return exitCodeAfter(problems);
}

async function pinsAndScenarios({ divergences, scenarios: folder }: ExploreFlags) {
  const scenarios = await loadScenarios(folder);
  return { scenarios, pins: expectationsFor(scenarios, divergences).pins };
}

export async function exploreCommand({ seed = randomInt(1, 2 ** 31), ...flags }: ExploreFlags): Promise<number> {
  if (!flags.races && (flags.divergences ?? flags.scenarios) !== undefined) {
    throw new UserError("Only races read pins. Add --races, or leave out --divergences and --scenarios.");
  }
  const choice = chooseTarget(flags);
  if (choice.kind === "recording") throw new UserError("Random play needs a real server. Pass --build or --host.");
  checkChoice(choice);
  const pinned = flags.races ? await pinsAndScenarios(flags) : undefined;
  const signal = interruption();
  const startedAt = performance.now();
  const elapsed = () => seconds(performance.now() - startedAt);
  say(`Exploring with --seed ${seed}`);
  const target = await openTarget(choice, signal);
  const progress = (line: string) => say(safeLines(`${elapsed().padStart(8)}  ${line}`));
  const options = { actions: flags.actions, concurrency: flags.concurrency, seed, signal, say: progress };
  try {
    if (pinned) return reportRaces(await exploreRaces(target, { ...options, ...pinned }), seed, elapsed());
    const exploration = await explore(target, options);
    if (!exploration.disagreement) signal.throwIfAborted();
    return reportPredictions(exploration, seed, elapsed());
  } finally {
    await target.stop();
  }
}

import { randomInt } from "node:crypto";
import { ExitCode } from "../assert/exit-code.js";
import { UserError } from "../errors.js";
import { explore } from "../explore/explore.js";
import { newCausesOf } from "../report/causes.js";
import { counted, seconds } from "../report/findings.js";
import { causeText } from "../report/terminal.js";
import { openTarget } from "../targets/open.js";
import { interruption, say, warn } from "./console.js";
import { chooseTarget, type TargetFlags } from "./target-choice.js";

export interface ExploreFlags extends TargetFlags {
  seed?: number;
  actions: number;
  concurrency?: number;
}

export async function exploreCommand({ seed = randomInt(1, 2 ** 31), ...flags }: ExploreFlags): Promise<number> {
  const choice = chooseTarget(flags);
  if (choice.kind === "recording") throw new UserError("Random play needs a real server. Pass --build or --host.");
  const signal = interruption();
  const startedAt = performance.now();
  const elapsed = () => seconds(performance.now() - startedAt);
  say(`Exploring with --seed ${seed}`);
  const target = await openTarget(choice, signal);
  const progress = (line: string) => say(`${elapsed().padStart(8)}  ${line}`);
  const { agreed, problems, disagreement } = await explore(target, { ...flags, seed, signal, say: progress }).finally(
    () => target.stop(),
  );
  if (disagreement) {
    const { result, actions, source } = disagreement;
    for (const cause of newCausesOf([result]).slice(0, 1)) say(`\n${causeText(cause)}`);
    say(
      `\nSeed ${seed}, shrunk to ${counted(actions, "action")} after ${elapsed()}. For a file in a --scenarios folder:\n\n${source}`,
    );
    return ExitCode.Differs;
  }
  signal.throwIfAborted();
  for (const problem of new Set(problems)) warn(`A game could not be played: ${problem}`);
  say(`${counted(agreed, "action")} went as predicted, in ${elapsed()}.`);
  return problems.length > 0 ? ExitCode.CouldNotTell : ExitCode.AsExpected;
}

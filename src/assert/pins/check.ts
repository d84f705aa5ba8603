import { isMisspeltClaim } from "../../claims/catalogue.js";
import { parseMessage } from "../../record/message.js";
import { plainTitle } from "../../record/results.js";
import { WHOLE_RUN } from "../../record/run.js";
import { isCount, isWidened } from "./closing-lines.js";
import type { DivergenceFile, WrittenChange, WrittenStep } from "./divergences.js";
import { hasPins } from "./pins.js";

// What a run needs of a divergence file beyond its shape: every entry explained, and every name known.

export interface Known {
  scenarioIds: readonly string[];
  bundledIds: readonly string[];
  /** A claim that the suite lacks is then a warning, since the file's author cannot have known. */
  mayCiteOtherClaims: boolean;
  matchesAScenario(pattern: string): boolean;
}

const COUNT_LINES = ["Doubled", "Lost", "Altered", "Stuck", "Bypassed", "Mistold", "Orphaned"];

/** A change applies in every scenario, so it never excuses what a count finds. */
export const countLineIn = ({ received }: WrittenChange) =>
  received.find((line) => COUNT_LINES.includes(parseMessage(line).name));

const widenedLineIn = ({ received, edits }: WrittenStep) =>
  Object.entries({ ...received, ...edits })
    .flatMap(([name, lines]) => (isCount({ who: name.split(" ")[0] ?? "" }) ? lines : []))
    .find(isWidened);

const tooWide = (id: string, line: string) =>
  `${id} pins "${line}" for more than one breach, so it excuses none. To pin the exact one, use the pin command ` +
  "on a run that shows it, and then the command with --accept that it prints.";

/** Throws at the first mistake, and returns the warnings. */
export function checkDivergences({ divergences, absent, skip, mistake }: DivergenceFile, known: Known): string[] {
  const warnings: string[] = [];
  const [ids, pinned, scenarios] = [new Set<string>(), new Set<string>(), new Set([...known.scenarioIds, WHOLE_RUN])];
  const checkScenario = (path: PropertyKey[], scenario?: string) => {
    if (scenario && !scenarios.has(scenario)) throw mistake(path, `there is no scenario ${scenario}.`);
  };
  for (const [index, divergence] of divergences.entries()) {
    const { id, reason, seen, changes, claims } = divergence;
    const entry = ["divergences", index];
    if (reason === "") throw mistake([...entry, "reason"], `${id} has no reason. Write why the server differs there.`);
    if (ids.has(id)) throw mistake(entry, `the id ${id} is used twice.`);
    if (!hasPins(divergence) && !known.bundledIds.includes(id))
      throw mistake(entry, `${id} needs pins under changes, steps, cases or seen.`);
    ids.add(id);
    for (const [place, claim] of claims.entries()) {
      if (!isMisspeltClaim(claim)) continue;
      const unknown = mistake(
        [...entry, "claims", place],
        `there is no claim ${claim}. The claims command lists them.`,
      );
      if (!known.mayCiteOtherClaims) throw unknown;
      warnings.push(unknown.message);
    }
    for (const [place, line] of changes.map(countLineIn).entries())
      if (line) warnings.push(mistake([...entry, "changes", place], tooWide(id, line)).message);
    for (const pin of seen) {
      const { scenario, step } = pin;
      const [path, line] = [[...entry, ...(pin.path ?? [])], widenedLineIn(pin)];
      checkScenario(path, scenario);
      if (line) warnings.push(mistake(path, tooWide(id, line)).message);
      if (pin.sometimes || divergence.sometimes) continue;
      if (pinned.has(`${scenario} ${step}`))
        throw mistake(
          path,
          `this step of ${scenario} is pinned twice. A namesake is written "${plainTitle(step)} (2)".`,
        );
      pinned.add(`${scenario} ${step}`);
    }
  }
  for (const [index, { id, scenario }] of absent.entries()) {
    if (!known.bundledIds.includes(id)) throw mistake(["absent", index], `no bundled divergence has the id ${id}.`);
    checkScenario(["absent", index], scenario);
  }
  for (const [index, { match }] of skip.entries()) {
    if (!known.matchesAScenario(match)) throw mistake(["skip", index], `"${match}" matches no scenario or claim.`);
  }
  return [...new Set(warnings)];
}

import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { BUNDLED_DIVERGENCES, loadDivergences } from "../assert/divergences.js";
import { messageOf, UserError } from "../errors.js";
import { isFolder } from "../files.js";
import { QUICK_SECONDS, registeredScenarios, type Scenario, SLOW_SECONDS } from "../harness/scenario.js";
import "../scenarios/index.js";

/** The file's pins may name any scenario that has been loaded. */
export const divergencesIn = (file = BUNDLED_DIVERGENCES) =>
  loadDivergences(
    file,
    registeredScenarios().map(({ id }) => id),
  );

/** The bundled scenarios, and those in the user's folder. */
export async function loadScenarios(folder?: string): Promise<readonly Scenario[]> {
  if (folder === undefined) return registeredScenarios();
  if (!isFolder(folder)) throw new UserError(`${folder} is not a folder of scenarios.`);
  const [{ createJiti }, library] = await Promise.all([import("jiti"), import("../index.js")]);
  // The files get this very copy of the suite, wherever they lie, and nothing is cached in node_modules.
  const jiti = createJiti(import.meta.url, { fsCache: false, virtualModules: { "ace-trade-conformance": library } });
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => /(?<!\.d)\.m?[jt]s$/.test(name) && !/(^|\/)(node_modules\/|\.)/.test(name),
  );
  const bundled = registeredScenarios().length;
  for (const file of files.sort().map((name) => resolve(folder, name))) {
    await jiti.import(file).catch((error) => {
      throw new UserError(`${file} cannot be loaded: ${messageOf(error)}`);
    });
  }
  if (registeredScenarios().length === bundled) throw new UserError(`${folder} holds no scenario.`);
  return registeredScenarios();
}

/** A claim id matches whole, or by its group. Anything else is a part of a scenario id, where `*` is any text. */
function matches({ id, claims }: Scenario, pattern: string): boolean {
  const expression = pattern
    .split("*")
    .map((part) => part.replace(/\W/g, "\\$&"))
    .join(".*");
  const isClaim = new RegExp(`^${expression}(\\.\\d+)?$`, pattern.includes(".") ? "i" : "");
  return new RegExp(expression).test(id) || claims.some((claim) => isClaim.test(claim));
}

export interface SelectionFlags {
  quick?: boolean;
  slow?: boolean;
}

export function select(
  all: readonly Scenario[],
  patterns: readonly string[],
  { quick, slow }: SelectionFlags,
): Scenario[] {
  const isInTime = ({ waits }: Scenario) => (quick ? waits <= QUICK_SECONDS : slow || waits < SLOW_SECONDS);
  for (const pattern of patterns) {
    const matching = all.filter((scenario) => matches(scenario, pattern));
    if (matching.length === 0)
      throw new UserError(`"${pattern}" matches no scenario or claim. "ace-trade claims" lists them.`);
    if (!matching.some(isInTime)) {
      throw new UserError(
        `All that "${pattern}" matches waits on a long timer. ${quick ? "Leave out --quick" : "Add --slow"}.`,
      );
    }
  }
  return all.filter(
    (each) => isInTime(each) && (patterns.length === 0 || patterns.some((pattern) => matches(each, pattern))),
  );
}

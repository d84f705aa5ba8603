import { existsSync, readdirSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, UserError } from "../errors.js";
import { isFolder } from "../files.js";
import { type Definitions, definedBy } from "../script/scenario.js";

/** The file, with the line if the error's stack or message has one in it. */
export function placeIn(file: string, error: unknown): string {
  const trace = error instanceof Error ? `${error.message}\n${error.stack}`.replaceAll("\\", "/") : "";
  const spellings = [file.replaceAll("\\", "/"), pathToFileURL(file).href];
  const line = spellings
    .map((path) => /^:(\d+)/.exec(trace.split(path).find((rest, index) => index > 0 && /^:\d/.test(rest)) ?? "")?.[1])
    .find(Boolean);
  const shown = relative(process.cwd(), file);
  return `${shown.startsWith("..") ? file : shown}${line ? `, line ${line}` : ""}`;
}

const STACK_DEPTH = 50;

const SOURCE = /(?<!\.d)\.m?[jt]s$/;

function sourcesAt(path: string): string[] {
  if (!existsSync(path)) throw new UserError(`There is no file or folder of scenarios at ${path}.`);
  if (!isFolder(path)) {
    if (SOURCE.test(path)) return [path];
    throw new UserError(`${path} is not a file of scenarios, which ends in .ts, .mts, .js or .mjs.`);
  }
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((name) => SOURCE.test(name) && !/(^|[\\/])(node_modules[\\/]|\.)/.test(name))
    .sort()
    .map((name) => resolve(path, name));
}

/** `library` is what the files get for "ace-trade-conformance": this very copy of the suite, wherever they lie. */
export async function scenariosIn(path: string, library: object): Promise<Definitions> {
  const files = sourcesAt(path).map((file) => realpathSync(file));
  // A mistake is thrown many calls below the line that made it.
  Error.stackTraceLimit = Math.max(Error.stackTraceLimit, STACK_DEPTH);
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url, { fsCache: false, virtualModules: { "ace-trade-conformance": library } });
  const { scenarios, rows, balances }: Definitions = { scenarios: [], rows: [], balances: [] };
  for (const file of files) {
    const defined = await definedBy(() => jiti.import(file)).catch((error: unknown) => {
      throw new UserError(`${placeIn(file, error)} cannot be loaded: ${messageOf(error)}`);
    });
    scenarios.push(...defined.scenarios.map((scenario) => ({ ...scenario, file })));
    balances.push(...defined.balances);
    rows.push(...defined.rows.map((row) => ({ ...row, file })));
  }
  if (scenarios.length + rows.length + balances.length === 0)
    throw new UserError(`${path} holds no scenario, move or balance.`);
  return { scenarios, rows, balances };
}

import { readdirSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, UserError } from "../errors.js";
import { isFolder } from "../files.js";
import { definedBy, type Scenario } from "../script/scenario.js";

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

/** `library` is what the files get for "ace-trade-conformance": this very copy of the suite, wherever they lie. */
export async function scenariosIn(folder: string, library: object): Promise<Scenario[]> {
  if (!isFolder(folder)) throw new UserError(`${folder} is not a folder of scenarios.`);
  // A mistake is thrown many calls below the line that made it.
  Error.stackTraceLimit = Math.max(Error.stackTraceLimit, STACK_DEPTH);
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url, { fsCache: false, virtualModules: { "ace-trade-conformance": library } });
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => /(?<!\.d)\.m?[jt]s$/.test(name) && !/(^|[\\/])(node_modules[\\/]|\.)/.test(name),
  );
  const scenarios: Scenario[] = [];
  for (const file of names.sort().map((name) => realpathSync(resolve(folder, name)))) {
    const defined = await definedBy(() => jiti.import(file)).catch((error: unknown) => {
      throw new UserError(`${placeIn(file, error)} cannot be loaded: ${messageOf(error)}`);
    });
    scenarios.push(...defined.map((scenario) => ({ ...scenario, file })));
  }
  if (scenarios.length === 0) throw new UserError(`${folder} holds no scenario.`);
  return scenarios;
}

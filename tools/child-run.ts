import { spawn } from "node:child_process";
import { join } from "node:path";
import { pEvent } from "p-event";
import { packageFile } from "../src/files.js";

const REPORT_USAGE =
  'data:text/javascript,process.on("exit", () => console.log("resource-usage", JSON.stringify(process.resourceUsage())))';

export interface Finished {
  code: number | null;
  output: string;
  /** From the command to its exit. */
  ms: number;
  peakMegabytes: number;
  /** Of all its threads, and of none of the programs that it starts. */
  cpuMs: number;
}

/** Starts `ace-trade run` as a user would, from this checkout or another that is built. */
export function startSuite(out: string, args: string[], env: Record<string, string> = {}, checkout = packageFile()) {
  const startedAt = performance.now();
  const command = [join(checkout, "dist", "cli", "main.js"), "run", "--out", out, ...args];
  const child = spawn(process.execPath, ["--import", REPORT_USAGE, ...command], {
    env: { ...process.env, ...env },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const finished = pEvent(child, "close").then((): Finished => {
    const [printed = "", usage = "{}"] = output.split(/resource-usage (.*)/);
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(usage);
    return {
      code: child.exitCode,
      output: printed,
      ms: performance.now() - startedAt,
      peakMegabytes: maxRSS / 1024,
      cpuMs: (userCPUTime + systemCPUTime) / 1000,
    };
  });
  const hasPlayed = (count: number) => (output.match(/^ *\d+\/\d+ /gm)?.length ?? 0) >= count;
  const untilPlayed = (count: number) =>
    pEvent(child.stderr, "data", { filter: () => hasPlayed(count), rejectionEvents: ["end"] });
  return { child, finished, untilPlayed };
}

export const runSuite = (...args: Parameters<typeof startSuite>) => startSuite(...args).finished;

/** A sandbox makes each account at its first login. */
export const accountsFor = (count: number): Record<string, string> =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => index + 1).flatMap((number) => [
      [`BOT_${number}_ACCOUNT`, `regular${number}`],
      [`BOT_${number}_PASSWORD`, `password${number}`],
    ]),
  );

import { spawn } from "node:child_process";
import { pEvent } from "p-event";
import { packageFile } from "../src/files.js";

const REPORT_PEAK_MEMORY =
  'data:text/javascript,process.on("exit", () => console.log("peak-kilobytes", process.resourceUsage().maxRSS))';

export interface Finished {
  code: number | null;
  output: string;
  /** From the command to its exit. */
  ms: number;
  peakMegabytes: number;
}

/** Starts `ace-trade run` as a user would. */
export function startSuite(out: string, args: string[], env: Record<string, string> = {}) {
  const startedAt = performance.now();
  const command = [packageFile("dist", "cli", "main.js"), "run", "--out", out, ...args];
  const child = spawn(process.execPath, ["--import", REPORT_PEAK_MEMORY, ...command], {
    env: { ...process.env, ...env },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const finished = pEvent(child, "close").then((): Finished => {
    const [printed = "", kilobytes] = output.split("peak-kilobytes");
    return {
      code: child.exitCode,
      output: printed,
      ms: performance.now() - startedAt,
      peakMegabytes: Number(kilobytes) / 1024,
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

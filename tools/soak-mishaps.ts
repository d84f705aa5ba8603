import { execFileSync } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { ExitCode } from "../src/assert/exit-code.js";
import { countOf } from "../src/record/results.js";
import { SavedRun } from "../src/record/saved-run.js";
import { seconds } from "../src/report/facts/wording.js";
import { type Sandbox, startSandbox } from "../src/sandbox/sandbox.js";
import { accountsFor, runSuite, startSuite } from "./child-run.js";
import { isAlike, playBuild, type Soak } from "./soak-conditions.js";
import { report } from "./tool.js";

// Things that go wrong in the middle of a run.

const GIVES_UP_WITHIN_MS = 15_000;
const ORPHANS_GONE_MS = 2000;
const PLAYED_FIRST = 12;
const ACCOUNTS = 12;

function livingProcesses() {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,comm="], { encoding: "utf8" }).trim().split("\n");
  return lines.flatMap((line) => {
    const [pid, parent, state, name = ""] = line.trim().split(/\s+/);
    return state?.startsWith("Z") ? [] : [{ pid: Number(pid), parent: Number(parent), name }];
  });
}
const childrenOf = (pid?: number) => livingProcesses().filter(({ parent }) => parent === pid);
const hostOf = ({ host, port }: Sandbox) => ["--host", `${host}:${port}`];

async function mustGiveUp(what: string, out: string, suite: ReturnType<typeof startSuite>, mishap: () => unknown) {
  await suite.untilPlayed(PLAYED_FIRST);
  const struckAt = performance.now();
  const striking = mishap();
  const { code, output } = await suite.finished;
  const took = performance.now() - struckAt;
  await striking;
  const { scenarios, problem } = SavedRun.open(out).whole();
  const kept = scenarios.length - countOf(scenarios, "not-run");
  const messages = output.match(/^(Not run|Ended early):/gm)?.length;
  report(
    code === ExitCode.CouldNotTell && took < GIVES_UP_WITHIN_MS && messages === 1 && kept >= PLAYED_FIRST,
    `${what}: exit ${code} after ${seconds(took)}, ${messages} message, ${kept} results kept ("${problem}")`,
  );
}

const SIGNALS = [
  ["killed", "SIGKILL"],
  ["frozen", "SIGSTOP"],
] as const;

export const MISHAPS = {
  async "server-lost"({ build, folder }: Soak): Promise<void> {
    for (const [what, signal] of SIGNALS) {
      const out = folder();
      const suite = startSuite(out, ["--build", build]);
      const ace = () => Number(childrenOf(suite.child.pid).find(({ name }) => name.endsWith("dotnet"))?.pid);
      await mustGiveUp(`the sandbox's ACE is ${what}`, out, suite, () => process.kill(ace(), signal));
    }
    for (const [what, signal] of [...SIGNALS, ["restarted", undefined] as const]) {
      const out = folder();
      let sandbox = await startSandbox({ build });
      await mustGiveUp(
        `a running server is ${what}`,
        out,
        startSuite(out, hostOf(sandbox), accountsFor(ACCOUNTS)),
        async () => {
          if (signal) return process.kill(Number(sandbox.pid), signal);
          await sandbox.stop();
          sandbox = await startSandbox({ build, port: sandbox.port });
        },
      );
      await sandbox.stop();
    }
  },

  async "suite-killed"(soak: Soak): Promise<void> {
    const baseline = await soak.baseline();
    for (const signal of ["SIGINT", "SIGKILL"] as const) {
      const out = soak.folder();
      const suite = startSuite(out, ["--build", soak.build]);
      await suite.untilPlayed(PLAYED_FIRST);
      const started = childrenOf(suite.child.pid).map(({ pid }) => pid);
      suite.child.kill(signal);
      await suite.finished;
      await pause(ORPHANS_GONE_MS);
      const left = livingProcesses().filter(({ pid }) => started.includes(pid)).length;
      const { complete, scenarios } = SavedRun.open(out).whole();
      const kept = scenarios.length - countOf(scenarios, "not-run");
      report(
        started.length > 0 && left === 0 && !complete && kept >= PLAYED_FIRST,
        `the suite gets ${signal}: ${left} of ${started.length} processes left, ${kept} results kept`,
      );
    }
    report(isAlike(baseline, await playBuild(soak)), "the next run of the build");

    const sandbox = await startSandbox({ build: soak.build });
    const out = soak.folder();
    const killed = startSuite(out, hostOf(sandbox), accountsFor(ACCOUNTS));
    await killed.untilPlayed(90);
    killed.child.kill("SIGKILL");
    await killed.finished;
    await runSuite(out, hostOf(sandbox), accountsFor(ACCOUNTS));
    await sandbox.stop();
    report(isAlike(baseline, SavedRun.open(out).whole()), "the next run on a running server, straight after SIGKILL");
  },
};

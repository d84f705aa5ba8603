import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { ExitCode } from "../src/assert/exit-code.js";
import * as option from "../src/cli/options.js";
import { loadScenarios } from "../src/cli/selection.js";
import { SavedRun } from "../src/record/saved-run.js";
import { seconds } from "../src/report/facts/wording.js";
import { startSuite } from "./child-run.js";
import { report } from "./tool.js";

const TRANSFER_MS = 500;
const PLAIN_TRADE = "transfer/carried-item";
const REPEATS = 10;
/** Linux counts CPU time in hundredths of a second. */
const [TICK_MS, SAMPLE_MS] = [10, 100];

const command = new Command("npm run bench --")
  .description("Measures the suite's speed, as ratios.")
  .addOption(option.build().makeOptionMandatory())
  .addOption(option.text("--against <checkout>", "a built checkout of an earlier release, to run side by side"))
  .addOption(option.whole("--rounds <n>", "how many runs each median is taken from", 1, 99).default(3))
  .addArgument(new Argument("[more...]", "further measurements").choices(["trade", "repeat", "serial"]))
  .parse();
const { build, against, rounds } = command.opts<{ build: string; against?: string; rounds: number }>();
const chosen = command.args;
const out = mkdtempSync(join(tmpdir(), "ace-trade-bench-"));

/** Notes the CPU time of each ACE that the suite has started, by its process id. Only Linux tells it. */
function sampleAce(suite: number | undefined, cpuMs: Map<string, number>): void {
  try {
    for (const pid of readFileSync(`/proc/${suite}/task/${suite}/children`, "utf8").match(/\d+/g) ?? []) {
      const [, user, system] =
        /\(dotnet\)(?: \S+){11} (\d+) (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, "utf8")) ?? [];
      if (user) cpuMs.set(pid, (Number(user) + Number(system)) * TICK_MS);
    }
  } catch {
    // A process has just ended, and its last sample stands.
  }
}

async function measure(args: string[] = [], checkout?: string) {
  rmSync(out, { recursive: true });
  const suite = startSuite(out, ["--build", build, "--quiet", ...args], {}, checkout);
  const ace = new Map<string, number>();
  const sampler = setInterval(() => sampleAce(suite.child.pid, ace), SAMPLE_MS);
  const finished = await suite.finished.finally(() => clearInterval(sampler));
  if (finished.code !== ExitCode.AsExpected) throw new Error(`A run did not end as expected:\n${finished.output}`);
  const saved = SavedRun.open(out);
  const aceMs = [...ace.values()].reduce((sum, ms) => sum + ms, 0);
  return { ...finished, saved, aceMs, startMs: Number(saved.run.target.startMs) };
}
type Measured = Awaited<ReturnType<typeof measure>>;

const medianBy = <T>(values: T[], size: (value: T) => number) =>
  values.toSorted((a, b) => size(a) - size(b))[values.length >> 1] as T;

const atMost = (what: string, ratio: number, limit: number, figures: string) =>
  report(ratio <= limit, `${what}: ${ratio.toFixed(2)}, at most ${limit} (${figures})`);
const megabytes = ({ peakMegabytes }: { peakMegabytes: number }) => `${Math.round(peakMegabytes)} MB`;

/** From the request to open until the barrier behind the final ResetTrade is answered. */
function plainTradesIn(saved: SavedRun): number[] {
  return saved.run.scenarios.map((summary) => {
    const entries = saved.record(summary)?.players.flatMap(({ transcript }) => transcript) ?? [];
    entries.sort((a, b) => a.order - b.order);
    const reset = entries.findLastIndex(({ name }) => name === "ResetTrade");
    const pings = entries.slice(reset).filter(({ name }) => name === "PingResponse");
    return Number(pings[1]?.time) - Number(entries.find(({ name }) => name === "OpenTrade")?.time);
  });
}

console.log(`${cpus().length} cores, ${cpus()[0]?.model}, Node ${process.versions.node}`);
const runs: Record<"whole" | "earlier" | "quick", Measured[]> = { whole: [], earlier: [], quick: [] };
// They take turns, so that a machine whose speed drifts favours none.
for (let round = 0; round < rounds; round++) {
  if (against) runs.earlier.push(await measure(["--divergences", join(against, "divergences.yaml")], against));
  runs.whole.push(await measure());
  runs.quick.push(await measure(["--quick"]));
}

const whole = medianBy(runs.whole, ({ ms }) => ms);
const timeOf = ({ ms, saved }: Measured) => `${saved.run.scenarios.length} scenarios in ${seconds(ms)}`;
if (against) {
  const earlier = medianBy(runs.earlier, ({ ms }) => ms);
  atMost("whole run / the earlier release's", whole.ms / earlier.ms, 1, `${timeOf(whole)}; ${timeOf(earlier)}`);
} else console.log("      The whole run is compared with an earlier release's only with --against.");
if (existsSync("/proc/self/stat")) {
  const { cpuMs, aceMs } = medianBy(runs.whole, (each) => each.cpuMs / each.aceMs);
  atMost("the suite's CPU / ACE's", cpuMs / aceMs, 0.25, `${seconds(cpuMs)}; ACE ${seconds(aceMs)}`);
} else console.log("      ACE's CPU time is measured only on Linux.");
const quick = medianBy(runs.quick, ({ ms, startMs }) => ms / startMs);
atMost("--quick / start", quick.ms / quick.startMs, 3, `${timeOf(quick)}; start ${seconds(quick.startMs)}`);

const { scenarios, target } = whole.saved.run;
const crashing = new Set((await loadScenarios()).filter(({ crashes }) => crashes).map(({ id }) => id));
const longest = Math.max(...scenarios.filter(({ id }) => !crashing.has(id)).map(({ ms }) => ms));
// With stock properties no crash scenario waits on a timer, so the phase is one restart.
const restart = Math.max(0, ...(target.restartMs ?? []));
const floor = `start ${seconds(whole.startMs)}, longest ordinary scenario ${seconds(longest)}, restart ${seconds(restart)}`;
console.log(`      whole run / its floor: ${(whole.ms / (whole.startMs + longest + restart)).toFixed(2)} (${floor})`);
console.log(`      peak memory: ${megabytes(whole)}`);

if (chosen.includes("trade")) {
  const { saved } = await measure([PLAIN_TRADE, "--repeat", "11", "--concurrency", "1"]);
  const times = plainTradesIn(saved);
  const median = medianBy(times, (ms) => ms);
  atMost("plain trade / ACE's delay", median / TRANSFER_MS, 1.4, `${median} ms, the median of ${times.length}`);
}
if (chosen.includes("repeat")) {
  const repeated = await measure(["--repeat", String(REPEATS)]);
  atMost(`--repeat ${REPEATS} / whole suite, time`, repeated.ms / whole.ms, REPEATS, seconds(repeated.ms));
  atMost(
    `--repeat ${REPEATS} / whole suite, memory`,
    repeated.peakMegabytes / whole.peakMegabytes,
    REPEATS,
    megabytes(repeated),
  );
}
if (chosen.includes("serial")) {
  const { ms } = await measure(["--concurrency", "1"]);
  report(
    ms / whole.ms >= 5,
    `--concurrency 1 / whole suite: ${(ms / whole.ms).toFixed(2)}, at least 5 (${seconds(ms)})`,
  );
}
rmSync(out, { recursive: true });

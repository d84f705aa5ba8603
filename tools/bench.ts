import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { ExitCode } from "../src/assert/exit-code.js";
import { SavedRun } from "../src/record/saved-run.js";
import { seconds } from "../src/report/findings.js";
import { SCENARIOS } from "../src/scenarios/index.js";
import { runSuite } from "./child-run.js";
import { report, toolArguments } from "./tool.js";

const TRANSFER_MS = 500;
const PLAIN_TRADE = "transfer/carried-item";
const REPEATS = 10;
const MOST_MEGABYTES = 300;

const PARTS = ["quick", "trade", "repeat", "serial"] as const;
const { build, chosen } = toolArguments("bench", "Measures the suite's speed, as ratios.", [...PARTS]);
const out = mkdtempSync(join(tmpdir(), "ace-trade-bench-"));

async function measure(...args: string[]) {
  const finished = await runSuite(out, ["--build", build, "--quiet", ...args]);
  if (finished.code !== ExitCode.AsExpected) throw new Error(`A run did not end as expected:\n${finished.output}`);
  const saved = SavedRun.open(out);
  return { ...finished, saved, startMs: Number(saved.run.target.startMs) };
}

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
const whole = await measure();
const { scenarios, target } = whole.saved.run;
const crashes = (id: string) => SCENARIOS.some((each) => each.id === id && each.crashes);
const longest = Math.max(...scenarios.filter(({ id }) => !crashes(id)).map(({ ms }) => ms));
// With stock properties no crash scenario waits on a timer, so the phase is one restart.
const crashPhase = Math.max(0, ...(target.restartMs ?? []));
const floor = `start ${seconds(whole.startMs)}, longest ordinary scenario ${seconds(longest)}, crash phase ${seconds(crashPhase)}`;
atMost(
  "whole suite / floor",
  whole.ms / (whole.startMs + longest + crashPhase),
  1.25,
  `${seconds(whole.ms)}; ${floor}`,
);
report(whole.peakMegabytes < MOST_MEGABYTES, `peak memory: ${megabytes(whole)}, under ${MOST_MEGABYTES} MB`);

if (chosen.includes("quick")) {
  const { ms, startMs } = await measure("--quick");
  atMost("--quick / start", ms / startMs, 3, `${seconds(ms)}; start ${seconds(startMs)}`);
}
if (chosen.includes("trade")) {
  const { saved } = await measure(PLAIN_TRADE, "--repeat", "11", "--concurrency", "1");
  const times = plainTradesIn(saved).sort((a, b) => a - b);
  const median = Number(times[times.length >> 1]);
  atMost("plain trade / ACE's delay", median / TRANSFER_MS, 1.4, `${median} ms, the median of ${times.length}`);
}
if (chosen.includes("repeat")) {
  const repeated = await measure("--repeat", String(REPEATS));
  atMost(`--repeat ${REPEATS} / whole suite, time`, repeated.ms / whole.ms, REPEATS, seconds(repeated.ms));
  atMost(
    `--repeat ${REPEATS} / whole suite, memory`,
    repeated.peakMegabytes / whole.peakMegabytes,
    REPEATS,
    megabytes(repeated),
  );
}
if (chosen.includes("serial")) {
  const { ms } = await measure("--concurrency", "1");
  report(
    ms / whole.ms >= 5,
    `--concurrency 1 / whole suite: ${(ms / whole.ms).toFixed(2)}, at least 5 (${seconds(ms)})`,
  );
}
rmSync(out, { recursive: true });

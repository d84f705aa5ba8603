import { Command } from "commander";
import { expectationsFor, loadScenarios, select } from "../src/cli/selection.js";
import { SavedRun } from "../src/record/saved-run.js";
import { BUNDLED_RECORDING } from "../src/targets/recording-target.js";
import { faultsOf, mayBeAllowed, playWith, quickJudge } from "./seeded-faults.js";
import { report } from "./tool.js";

const command = new Command("npm run faults --")
  .description("Alters a recording, one fault at a time, and counts the faults that turn the run red.")
  .argument("[patterns...]", "all scenarios if none is given")
  .option("--recording <run>", "a run of stock ACE", BUNDLED_RECORDING)
  .parse();
const all = await loadScenarios();
const { pins } = expectationsFor(all);
const saved = SavedRun.open(command.opts().recording);
const tally = new Map<string, { seeded: number; caught: number }>();

for (const scenario of select(all, command.args, { slow: true }, pins)) {
  const summary = saved.run.scenarios.find(({ id }) => id === scenario.id);
  const record = summary && saved.record(summary);
  // The recording holds a generated case in brief, with no messages to alter.
  if (summary?.case && !record?.players.length) continue;
  // A recording that is red as it stands would make every fault count as caught.
  const played = record && (await playWith({ role: "", alter: (entries) => entries }, scenario, record, pins));
  if (!record || !played || !["conforms", "known-divergence"].includes(played.verdict)) {
    report(false, `${scenario.id} is not in the recording, or does not play as it was recorded`);
    continue;
  }
  const isFoundQuickly = quickJudge(record, played, pins);
  for (const fault of faultsOf(record)) {
    const verdict = isFoundQuickly(fault) ? "new-divergence" : (await playWith(fault, scenario, record, pins)).verdict;
    const { seeded = 0, caught = 0 } = tally.get(fault.kind) ?? {};
    tally.set(fault.kind, { seeded: seeded + 1, caught: caught + Number(verdict === "new-divergence") });
    if (verdict !== "new-divergence" && !mayBeAllowed(fault.kind))
      console.log(`${verdict}: ${scenario.id}, ${fault.role}, ${fault.what}`);
  }
}
for (const [kind, { seeded, caught }] of tally) {
  const line = `${kind}: ${caught} of ${seeded} turn the run red`;
  if (mayBeAllowed(kind)) console.log(`      ${line}. The rest came where a rule of set-up allows them.`);
  else report(caught === seeded, line);
}

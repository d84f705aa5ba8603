import { expectationsFor, loadScenarios, select } from "../src/cli/selection.js";
import { SavedRun } from "../src/record/saved-run.js";
import { BUNDLED_RECORDING } from "../src/targets/recording-target.js";
import { faultsOf, playWith } from "./seeded-faults.js";
import { report } from "./tool.js";

const all = await loadScenarios();
const { pins } = expectationsFor(all);
const saved = SavedRun.open(BUNDLED_RECORDING);
const tally = new Map<string, { seeded: number; caught: number }>();

for (const scenario of select(all, process.argv.slice(2), { slow: true })) {
  const summary = saved.run.scenarios.find(({ id }) => id === scenario.id);
  const record = summary && saved.record(summary);
  if (!record) throw new Error(`The recording lacks ${scenario.id}. Record it again.`);
  for (const fault of faultsOf(record)) {
    const { verdict } = await playWith(fault, scenario, record, pins);
    const { seeded = 0, caught = 0 } = tally.get(fault.kind) ?? {};
    tally.set(fault.kind, { seeded: seeded + 1, caught: caught + Number(verdict === "new-divergence") });
    if (verdict !== "new-divergence") console.log(`${verdict}: ${scenario.id}, ${fault.role}, ${fault.what}`);
  }
}
for (const [kind, { seeded, caught }] of tally)
  report(caught === seeded, `${kind}: ${caught} of ${seeded} turn the run red`);

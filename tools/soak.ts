import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ExitCode, exitCodeOf } from "../src/assert/exit-code.js";
import type { Run } from "../src/record/run.js";
import { BORROWING } from "./soak-borrowing.js";
import { CONDITIONS, playBuild, type Soak } from "./soak-conditions.js";
import { CUTS } from "./soak-cuts.js";
import { MISHAPS } from "./soak-mishaps.js";
import { toolArguments } from "./tool.js";

const PARTS = { ...CONDITIONS, ...MISHAPS, ...BORROWING, ...CUTS };
const names = Object.keys(PARTS) as (keyof typeof PARTS)[];
const { build, chosen } = toolArguments("soak", "Checks that bad conditions change no verdict.", names);
const parent = mkdtempSync(join(tmpdir(), "ace-trade-soak-"));
let folders = 0;
let baseline: Run | undefined;

const soak: Soak = {
  build,
  folder: () => join(parent, String(++folders)),
  async baseline() {
    baseline ??= await playBuild(soak);
    if (exitCodeOf(baseline) === ExitCode.AsExpected) return baseline;
    throw new Error(`The undisturbed run did not end as expected. It is in ${parent}.`);
  },
};

for (const name of chosen) await PARTS[name](soak);
if (process.exitCode) console.log(`The runs are kept in ${parent}.`);
else rmSync(parent, { recursive: true });

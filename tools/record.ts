import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { ExitCode } from "../src/assert/exit-code.js";
import { checkFile, packageFile } from "../src/files.js";
import { folderOf, RUN_FILE, SERVER_LOG } from "../src/record/run.js";
import { PACK, packOf, Quality, RunFiles } from "../src/record/run-files.js";
import { SavedRun } from "../src/record/saved-run.js";
import { BUNDLED_RECORDING } from "../src/targets/recording-target.js";
import { runSuite } from "./child-run.js";
import { toolArguments } from "./tool.js";

const MOST_MEGABYTES = 3;
/** It keeps its captures, for the tests of the packet layer. */
const CAPTURED = "transfer/carried-item";

const { build } = toolArguments("record", "Records the bundled run again.");
const out = mkdtempSync(join(tmpdir(), "ace-trade-record-"));
const { code, output } = await runSuite(out, [
  "--build",
  build,
  "--slow",
  "--scenarios",
  packageFile("examples", "scenarios"),
]);
console.log(output);
if (code !== ExitCode.AsExpected)
  throw new Error(`Only a run that ends as expected is recorded. This one is in ${out}.`);

// The paths of the machine that made it stay out.
const { run } = SavedRun.open(out);
const zip = new AdmZip();
zip.addFile(
  RUN_FILE,
  Buffer.from(
    JSON.stringify({ ...run, target: { ...run.target, name: "ace" }, settings: { slow: true }, rerunFlags: [] }),
  ),
);
const log = readFileSync(join(out, SERVER_LOG), "utf8").replace(/ in \S.*?[\\/](Source[\\/])/g, " in $1");
const lines = log
  .split("\n")
  .filter((line) => /^\S+ \S+ (ERROR|FATAL)|^\s+at |Starting ACEmulator|World is now open/.test(line));
zip.addFile(SERVER_LOG, Buffer.from(lines.join("\n")));
for (const summary of run.scenarios) {
  const files = [...new RunFiles(out).scenario(folderOf(summary))];
  const kept = files.filter(([name]) => summary.id === CAPTURED || !name.endsWith(".pcap"));
  zip.addFile(folderOf(summary) + PACK, packOf(new Map(kept), Quality.best));
}
zip.writeZip(BUNDLED_RECORDING);
rmSync(out, { recursive: true });
checkFile(BUNDLED_RECORDING, MOST_MEGABYTES);

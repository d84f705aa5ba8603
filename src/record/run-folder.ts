import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { writeFile, writeWhole } from "../files.js";
import { earlierRunIn, inTheWay } from "./earlier-run.js";
import type { PlayRecord } from "./record.js";
import { type ScenarioResult, scenarioSummary, wasPlayed } from "./results.js";
import { folderOf, labelOf, RECORD_FILE, RUN_FILE, type Run, SCENARIO_FILE } from "./run.js";
import { PACK, packOf, RunFiles, removeFrom } from "./run-files.js";
import { linesOf } from "./transcript.js";

export { writeWhole } from "../files.js";
export { ReportFile } from "./earlier-run.js";

/** The index is written whole, so a longer one is written less often. */
const [INDEX_EVERY_MS, INDEX_MS_PER_SCENARIO] = [1000, 20];
/** A smaller run takes little room, and is mostly played so that its files can be looked at. */
const MOST_UNPACKED = Infinity;
const PACKS_AT_ONCE = 4;

/** A new folder, named after the time, that no other run can take as well. */
export function newRunFolder(parent: string): string {
  mkdirSync(parent, { recursive: true });
  const stamp = new Date().toISOString().replace(/:|\.\d+/g, "");
  for (let twin = 1; ; twin++) {
    const path = join(parent, twin === 1 ? stamp : `${stamp}-${twin}`);
    if (mkdirSync(path, { recursive: true })) return path;
  }
}

const needsALook = ({ verdict }: ScenarioResult) => verdict === "new-divergence" || verdict === "not-run";

/** Writes a run as it goes, so that the folder can be read at whatever moment the run is killed. */
export class RunFolder {
  private readonly places: Map<string, number>;
  private readonly written = new Set([RUN_FILE]);
  /** An earlier run stays until this one has a result of its own. What comes before that waits here. */
  private waiting?: { earlier: { remove(): void }; added: [ScenarioResult, PlayRecord?][] };
  private indexDue = 0;

  constructor(
    /** Changes to a temporary folder if the run ends with nothing worth replacing an earlier one for. */
    public path: string,
    readonly run: Run,
  ) {
    this.places = new Map(run.scenarios.map((scenario, place) => [labelOf(scenario), place]));
    const earlier = earlierRunIn(path, run);
    if (earlier) this.waiting = { earlier, added: [] };
    else this.begin();
  }

  /** Also replaces an earlier result of that scenario and round. */
  add(result: ScenarioResult, record?: PlayRecord): void {
    if (wasPlayed(result)) this.replaceEarlier();
    const place = Number(this.places.get(labelOf(result)));
    this.run.scenarios[place] = result;
    if (this.waiting) {
      this.waiting.added.push([result, record]);
      return;
    }
    const folder = join(this.path, folderOf(result));
    mkdirSync(folder, { recursive: true });
    if (record) writeRecord(folder, record);
    writeWhole(join(folder, SCENARIO_FILE), JSON.stringify(result));
    // The reports show a later round only where it has something new to say.
    if (result.round > 1 && !needsALook(result))
      this.run.scenarios[place] = { ...result, steps: [], descriptions: [], evidence: undefined };
    if (performance.now() > this.indexDue) this.writeIndex();
  }

  /** With its steps, also where those were not kept in memory. */
  resultOf(label: string): ScenarioResult {
    const kept = this.run.scenarios[Number(this.places.get(label))] as ScenarioResult;
    if (kept.steps.length > 0 || this.waiting) return kept;
    return JSON.parse(new RunFiles(this.path).bytes(`${folderOf(kept)}/${SCENARIO_FILE}`).toString());
  }

  /** No more scenarios will be added. Those that went as expected are packed. */
  async close(): Promise<void> {
    if (this.run.findings.length > 0) this.replaceEarlier();
    if (this.waiting) {
      this.path = mkdtempSync(join(tmpdir(), "ace-trade-run-"));
      this.begin();
    }
    if (this.run.scenarios.length <= MOST_UNPACKED) return;
    const quiet = this.run.scenarios.filter((result) => !needsALook(result));
    await pLimit(PACKS_AT_ONCE).map(quiet.map(folderOf), async (folder) => {
      const files = new RunFiles(this.path).scenario(folder);
      writeWhole(join(this.path, folder + PACK), await packOf(files));
      const packed = [...files.keys()].map((name) => `${folder}/${name}`);
      removeFrom(this.path, packed);
    });
  }

  write(name: string, content: string): void {
    const path = join(this.path, name);
    if (!this.written.has(name) && existsSync(path)) throw inTheWay(path);
    this.written.add(name);
    writeWhole(path, content);
  }

  writeIndex(): void {
    if (this.waiting) return;
    const scenarios = this.run.scenarios.map((result) => scenarioSummary.parse(result));
    this.write(RUN_FILE, `${JSON.stringify({ ...this.run, scenarios }, undefined, 2)}\n`);
    this.indexDue = performance.now() + Math.max(INDEX_EVERY_MS, scenarios.length * INDEX_MS_PER_SCENARIO);
  }

  private replaceEarlier(): void {
    if (!this.waiting) return;
    this.waiting.earlier.remove();
    this.begin();
  }

  private begin(): void {
    const added = this.waiting?.added ?? [];
    this.waiting = undefined;
    mkdirSync(this.path, { recursive: true });
    this.writeIndex();
    for (const each of added) this.add(...each);
  }
}

function writeRecord(folder: string, { players, ...record }: PlayRecord): void {
  for (const { role, transcript, capture } of players) {
    writeFile(join(folder, `${role}.jsonl`), linesOf(transcript));
    if (capture) writeFile(join(folder, `${role}.pcap`), capture);
  }
  writeFile(join(folder, RECORD_FILE), JSON.stringify({ ...record, roles: players.map(({ role }) => role) }));
}

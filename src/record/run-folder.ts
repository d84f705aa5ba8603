import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { writeFile, writing } from "../files.js";
import { DRAFT, earlierRunIn, inTheWay } from "./earlier-run.js";
import type { PlayRecord } from "./record.js";
import { type ScenarioResult, type ScenarioSummary, scenarioSummary, wasPlayed, withCleanLog } from "./results.js";
import { folderOf, labelOf, RECORD_FILE, RUN_FILE, type Run, SCENARIO_FILE } from "./run.js";
import { type Files, PACK, packOf, RunFiles, unpack } from "./run-files.js";
import { SavedRun } from "./saved-run.js";
import { type Entry, linesOf } from "./transcript.js";

/** The index is written whole, so a longer one is written less often. */
const [INDEX_EVERY_MS, INDEX_MS_PER_SCENARIO] = [1000, 20];
/** A smaller run takes little room, and is mostly played so that its files can be looked at. */
const MOST_UNPACKED = 25;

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
  private readonly requests = new Map<string, PlayRecord>();
  private readonly written = new Set([RUN_FILE]);
  /** An earlier run stays until this one has a result of its own. What comes before that waits here. */
  private waiting?: { earlier: { remove(): void }; added: [ScenarioResult, PlayRecord?][] };
  private readonly loose = new Set<string>();
  private opened?: SavedRun;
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
    this.store(result, record);
    // The reports show a later round only where it has something new to say.
    if (result.round > 1 && !needsALook(result))
      this.run.scenarios[place] = { ...result, steps: [], descriptions: [], evidence: undefined };
    else if (record) this.requests.set(labelOf(result), requestsIn(record));
    if (performance.now() > this.indexDue) this.writeIndex();
  }

  /** Nearly every scenario ends so. The index says it, since packing them all again would cost more than all else. */
  addCleanLog(label: string): void {
    const place = Number(this.places.get(label));
    const kept = this.run.scenarios[place] as ScenarioResult;
    if (this.waiting || this.loose.has(join(this.path, folderOf(kept)))) this.add(withCleanLog(this.resultOf(label)));
    else this.run.scenarios[place] = kept.steps.length > 0 ? withCleanLog(kept) : { ...kept, isLogClean: true };
  }

  /** With its steps, also where those were not kept in memory. */
  resultOf(label: string): ScenarioResult {
    const kept = this.run.scenarios[Number(this.places.get(label))] as ScenarioResult;
    if (kept.steps.length > 0 || this.waiting) return kept;
    return JSON.parse(new RunFiles(this.path).bytes(`${folderOf(kept)}/${SCENARIO_FILE}`).toString());
  }

  /** For the reports. It may hold no more than the roles, where each step ends, and the requests of the steps. */
  record(summary: ScenarioSummary): PlayRecord | undefined {
    return this.requests.get(labelOf(summary)) ?? this.saved().record(summary);
  }

  /** No more scenarios will be added. */
  close(): void {
    if (this.run.findings.length > 0) this.replaceEarlier();
    if (!this.waiting) return;
    this.path = mkdtempSync(join(tmpdir(), "ace-trade-run-"));
    this.begin();
  }

  write(name: string, content: string): void {
    const path = join(this.path, name);
    if (!this.written.has(name) && existsSync(path)) throw inTheWay(path);
    this.written.add(name);
    this.put(path, content);
  }

  writeIndex(): void {
    if (this.waiting) return;
    const scenarios = this.run.scenarios.map((result) => scenarioSummary.parse(result));
    this.write(RUN_FILE, `${JSON.stringify({ ...this.run, scenarios }, undefined, 2)}\n`);
    this.indexDue = performance.now() + Math.max(INDEX_EVERY_MS, scenarios.length * INDEX_MS_PER_SCENARIO);
  }

  private saved(): SavedRun {
    this.opened ??= SavedRun.open(this.path);
    return this.opened;
  }

  private store(result: ScenarioResult, record?: PlayRecord): void {
    const folder = join(this.path, folderOf(result));
    const isLoose = this.run.scenarios.length <= MOST_UNPACKED || needsALook(result) || this.loose.has(folder);
    mkdirSync(isLoose ? folder : dirname(folder), { recursive: true });
    if (isLoose) {
      this.loose.add(folder);
      unpack(this.path, folderOf(result));
      for (const [name, bytes] of record ? filesFor(record) : []) writeFile(join(folder, name), bytes);
      this.put(join(folder, SCENARIO_FILE), JSON.stringify(result));
    } else {
      const files = record ? filesFor(record) : new RunFiles(this.path).packed(folderOf(result));
      this.put(folder + PACK, packOf(new Map(files).set(SCENARIO_FILE, Buffer.from(JSON.stringify(result)))));
    }
  }

  /** A reader never finds half a file. */
  private put(path: string, content: string | Buffer): void {
    const draft = join(this.path, DRAFT);
    try {
      writing(path, () => {
        writeFileSync(draft, content);
        renameSync(draft, path);
      });
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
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

/** Like files stand together, since they then pack better. */
function filesFor({ players, ...record }: PlayRecord): Files {
  return new Map([
    [RECORD_FILE, Buffer.from(JSON.stringify({ ...record, roles: players.map(({ role }) => role) }))],
    ...players.map(({ role, transcript }) => [`${role}.jsonl`, Buffer.from(linesOf(transcript))] as const),
    ...players.flatMap(({ role, capture }) => (capture ? [[`${role}.pcap`, capture] as const] : [])),
  ]);
}

function requestsIn({ players, ...record }: PlayRecord): PlayRecord {
  const names = new Set(record.steps.flatMap(({ sent = [] }) => sent.flatMap(({ requests }) => requests)));
  const hasRaw = [...names].some((name) => name.startsWith("Raw"));
  const isKept = ({ direction, name }: Entry) => direction === "sent" && (hasRaw || names.has(name));
  // A copy, since the bytes share their memory with much else.
  const copy = (entry: Entry) => ({ ...entry, bytes: Buffer.copyBytesFrom(entry.bytes) });
  return {
    ...record,
    steps: record.steps.map(({ title, kind, end }) => ({ title, kind, end })),
    players: players.map(({ role, transcript }) => ({ role, transcript: transcript.filter(isKept).map(copy) })),
  };
}

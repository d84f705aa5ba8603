import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf, UserError } from "../errors.js";
import { isFolder } from "../files.js";
import type { PlayRecord } from "./record.js";
import { type ScenarioResult, scenarioResult, scenarioSummary } from "./results.js";
import { folderOf, labelOf, RECORD_FILE, RUN_FILE, type Run, SCENARIO_FILE, SERVER_LOG } from "./run.js";
import { SavedRun } from "./saved-run.js";
import { linesOf } from "./transcript.js";

export const ReportFile = {
  page: "report.html",
  summary: "summary.md",
  junit: "junit.xml",
  diffMarkdown: "diff.md",
  diffPage: "diff.html",
} as const;
const OWN_FILES = ["scenarios", SERVER_LOG, ...Object.values(ReportFile)];
const INDEX_EVERY_MS = 1000;

/** A reader never finds half a file. A run is not worth waiting for the disk, as a user's own file is. */
export const writeWhole = (path: string, content: string, { fsync = false } = {}) =>
  writeFileAtomic.sync(path, content, { fsync });

export function checkRunFolder(path: string): void {
  if (!existsSync(path) || (isFolder(path) && readdirSync(path).length === 0)) return;
  try {
    if (!isFolder(path)) throw new Error("It is a file.");
    SavedRun.open(path);
  } catch (error) {
    throw new UserError(`${path} is left alone, since it is neither empty nor an earlier run. ${messageOf(error)}`);
  }
}

/** A new folder, named after the time, that no other run can take as well. */
export function newRunFolder(parent: string): string {
  mkdirSync(parent, { recursive: true });
  const stamp = new Date().toISOString().replace(/:|\.\d+/g, "");
  for (let twin = 1; ; twin++) {
    const path = join(parent, twin === 1 ? stamp : `${stamp}-${twin}`);
    if (mkdirSync(path, { recursive: true })) return path;
  }
}

/** Writes a run as it goes, so that the folder can be read at whatever moment the run is killed. */
export class RunFolder {
  private readonly places: Map<string, number>;
  private indexedAt = 0;

  constructor(
    readonly path: string,
    readonly run: Run,
  ) {
    checkRunFolder(path);
    mkdirSync(path, { recursive: true });
    for (const name of OWN_FILES) rmSync(join(path, name), { recursive: true, force: true });
    this.places = new Map(run.scenarios.map((scenario, place) => [labelOf(scenario), place]));
    this.writeIndex();
  }

  /** Also replaces an earlier result of that scenario and round. */
  add(result: ScenarioResult, record?: PlayRecord): void {
    const folder = join(this.path, folderOf(result));
    mkdirSync(folder, { recursive: true });
    if (record) writeRecord(folder, record);
    writeWhole(join(folder, SCENARIO_FILE), JSON.stringify(result));
    // The reports show a later round only where it has something new to say.
    const isNews = result.round === 1 || result.verdict === "new-divergence" || result.verdict === "not-run";
    const kept = isNews ? result : { ...result, steps: [], descriptions: [], evidence: undefined };
    this.run.scenarios[Number(this.places.get(labelOf(result)))] = kept;
    if (performance.now() - this.indexedAt > INDEX_EVERY_MS) this.writeIndex();
  }

  /** With its steps, also where those were not kept in memory. */
  resultOf(label: string): ScenarioResult {
    const kept = this.run.scenarios[Number(this.places.get(label))] as ScenarioResult;
    if (kept.steps.length > 0) return kept;
    return scenarioResult.parse(JSON.parse(readFileSync(join(this.path, folderOf(kept), SCENARIO_FILE), "utf8")));
  }

  write(name: string, content: string): void {
    writeWhole(join(this.path, name), content);
  }

  writeIndex(): void {
    const scenarios = this.run.scenarios.map((result) => scenarioSummary.parse(result));
    this.write(RUN_FILE, `${JSON.stringify({ ...this.run, scenarios }, undefined, 2)}\n`);
    this.indexedAt = performance.now();
  }
}

function writeRecord(folder: string, { players, ...record }: PlayRecord): void {
  for (const { role, transcript, capture } of players) {
    writeFileSync(join(folder, `${role}.jsonl`), linesOf(transcript));
    if (capture) writeFileSync(join(folder, `${role}.pcap`), capture);
  }
  writeFileSync(join(folder, RECORD_FILE), JSON.stringify({ ...record, roles: players.map(({ role }) => role) }));
}

import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scenarioSummary } from "../assert/results.js";
import { messageOf, UserError } from "../errors.js";
import { isFolder } from "../files.js";
import { runPage } from "./html/run-page.js";
import { junitOf } from "./junit.js";
import { summaryMarkdown } from "./markdown.js";
import { folderOf, labelOf, RUN_FILE, type Run } from "./run.js";
import { SavedRun, SCENARIO_FILE } from "./saved-run.js";
import { linesOf, type Played } from "./transcript.js";

export const REPORT_FILE = "report.html";
const REPORTS = { [REPORT_FILE]: runPage, "summary.md": summaryMarkdown, "junit.xml": junitOf };
const SERVER_LOG = "server.log";
const OWN_FILES = ["scenarios", SERVER_LOG, "diff.md", "diff.html", ...Object.keys(REPORTS)];
const INDEX_EVERY_MS = 1000;

/** A reader never finds half a file. */
export function writeWhole(path: string, content: string | Buffer): void {
  writeFileSync(`${path}.part`, content);
  renameSync(`${path}.part`, path);
}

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

  add({ result, start, players }: Played): void {
    const folder = join(this.path, folderOf(result));
    mkdirSync(folder, { recursive: true });
    for (const { role, transcript, capture } of players) {
      writeFileSync(join(folder, `${role}.jsonl`), linesOf(transcript));
      if (capture) writeFileSync(join(folder, `${role}.pcap`), capture);
    }
    const roles = players.map(({ role }) => role);
    writeWhole(join(folder, SCENARIO_FILE), JSON.stringify({ ...result, start, roles }));
    // The reports show a later round only where it has something new to say.
    const isNews = result.round === 1 || result.verdict === "new-divergence" || result.verdict === "not-run";
    this.run.scenarios[Number(this.places.get(labelOf(result)))] = isNews
      ? result
      : { ...result, steps: [], descriptions: [] };
    if (performance.now() - this.indexedAt > INDEX_EVERY_MS) this.writeIndex();
  }

  finish(serverLog?: string): void {
    this.writeIndex();
    if (serverLog !== undefined) writeFileSync(join(this.path, SERVER_LOG), serverLog);
    for (const [name, render] of Object.entries(REPORTS)) writeWhole(join(this.path, name), render(this.run));
  }

  private writeIndex(): void {
    const scenarios = this.run.scenarios.map((result) => scenarioSummary.parse(result));
    writeWhole(join(this.path, RUN_FILE), `${JSON.stringify({ ...this.run, scenarios }, undefined, 2)}\n`);
    this.indexedAt = performance.now();
  }
}

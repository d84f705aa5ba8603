import { existsSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { z } from "zod";
import { messageOf, UserError } from "../errors.js";
import { isFolder, SizeLimit } from "../files.js";
import { Zip } from "../zip.js";
import { type OpenedRun, openRun, type Reader } from "./older/runs.js";
import { type PlayRecord, recordFile } from "./record.js";
import { type ScenarioResult, type ScenarioSummary, scenarioResult, withCleanLog } from "./results.js";
import { folderOf, NOT_REACHED, RECORD_FILE, RUN_FILE, type Run, type RunFile, SCENARIO_FILE } from "./run.js";
import { RunFiles } from "./run-files.js";
import { entry } from "./transcript.js";

/** A run folder, or a zip of one. Whatever is wrong with it is a `UserError` that names the file. */
export class SavedRun {
  readonly run: RunFile;
  private readonly opened: OpenedRun;

  private constructor(
    readonly path: string,
    readonly files: RunFiles,
  ) {
    if (!this.files.has(RUN_FILE)) throw new UserError(`${path} is not a run: it holds no ${RUN_FILE}.`);
    this.opened = openRun(this.reader(RUN_FILE));
    const { run } = this.opened;
    const escaping = run.scenarios.find(({ id }) => !/^[\w-]+(\/[\w-]+)*$/.test(id));
    if (escaping) throw new UserError(`${join(path, RUN_FILE)}: ${JSON.stringify(escaping.id)} is not a scenario id.`);
    // A killed run has finished more scenarios than its run.json knows of.
    const isLater = (each: ScenarioSummary) => !run.complete && this.files.has(`${folderOf(each)}/${SCENARIO_FILE}`);
    this.run = run;
    run.scenarios = run.scenarios.map((each) => (isLater(each) ? this.details(each) : each));
  }

  static open(path: string): SavedRun {
    if (isFolder(path)) return new SavedRun(path, new RunFiles(path));
    const zip = new Zip(path, SizeLimit.recording);
    const tops = zip.foldersWith(RUN_FILE);
    if (tops.length > 1) throw new UserError(`${path} holds ${tops.length} runs. Unpack it, and name one.`);
    return new SavedRun(path, new RunFiles(path, zip, tops[0]));
  }

  static isAt(path: string): boolean {
    return isFolder(path)
      ? existsSync(join(path, RUN_FILE))
      : new Zip(path, SizeLimit.build).foldersWith(RUN_FILE).length > 0;
  }

  whole(): Run {
    return { ...this.run, scenarios: this.run.scenarios.map((summary) => this.result(summary)) };
  }

  result(summary: ScenarioSummary): ScenarioResult {
    return summary.reason === NOT_REACHED ? scenarioResult.parse(summary) : this.details(summary);
  }

  /** A scenario that lacks a check has none, and nor has one whose players were never seated. */
  record(summary: ScenarioSummary): PlayRecord | undefined {
    const fileOf = (name: string) => `${folderOf(summary)}/${name}`;
    if (summary.lacks || !this.files.has(fileOf(RECORD_FILE))) return undefined;
    const { roles, ...record } = this.reader(fileOf(RECORD_FILE))(recordFile);
    const players = roles.map((role) => {
      const [log, capture] = [fileOf(`${role}.jsonl`), fileOf(`${role}.pcap`)];
      const transcript = this.text(log)
        .split("\n")
        .flatMap((line, index) => (line.trim() ? [this.parse(entry, `${log}, line ${index + 1}`, line)] : []));
      return { role, transcript, capture: this.files.has(capture) ? this.files.bytes(capture) : undefined };
    });
    return { ...record, players };
  }

  private details(summary: ScenarioSummary): ScenarioResult {
    const [scenario, record] = [`${folderOf(summary)}/${SCENARIO_FILE}`, `${folderOf(summary)}/${RECORD_FILE}`];
    const recordReader = this.files.has(record) ? this.reader(record) : undefined;
    const stored = this.opened.resultOf(summary, this.reader(scenario), recordReader);
    const result = summary.isLogClean && !stored.evidence ? withCleanLog(stored) : stored;
    return { ...result, id: summary.id, round: summary.round };
  }

  private reader(name: string): Reader {
    return (schema) => this.parse(schema, name, this.text(name));
  }

  private text(name: string): string {
    return legacyHookDecode(this.files.bytes(name), "utf-8");
  }

  private parse<T>(schema: z.ZodType<T>, name: string, text: string): T {
    try {
      return schema.parse(JSON.parse(text));
    } catch (error) {
      const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
      const problem = issue ? `${issue.path.join(".")}: ${issue.message}` : messageOf(error);
      throw new UserError(`${join(this.path, name)} cannot be read: ${problem}`);
    }
  }
}

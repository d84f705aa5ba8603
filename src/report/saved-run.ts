import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import type AdmZip from "adm-zip";
import { z } from "zod";
import { type ScenarioResult, type ScenarioSummary, scenarioResult } from "../assert/results.js";
import { messageOf, UserError } from "../errors.js";
import { checkFile, checkSize, isFolder, openZip, SizeLimit } from "../files.js";
import { folderOf, NOT_REACHED, RUN_FILE, type Run, type RunFile, runFile } from "./run.js";
import { entry, type Played, start } from "./transcript.js";

export const SCENARIO_FILE = "scenario.json";
const scenarioFile = scenarioResult.extend({
  start: start.optional(),
  roles: z.array(z.string().regex(/^\w+$/)).max(3),
});

/** A run folder, or a zip of one. Whatever is wrong with it is a `UserError` that names the file. */
export class SavedRun {
  readonly run: RunFile;

  private constructor(
    readonly path: string,
    private readonly zip?: AdmZip,
  ) {
    if (!this.has(RUN_FILE)) throw new UserError(`${path} is not a run: it holds no ${RUN_FILE}.`);
    const run = this.parse(runFile, RUN_FILE, this.text(RUN_FILE));
    const escaping = run.scenarios.find(({ id }) => !/^[\w-]+(\/[\w-]+)*$/.test(id));
    if (escaping) throw new UserError(`${join(path, RUN_FILE)}: ${JSON.stringify(escaping.id)} is not a scenario id.`);
    // A killed run has finished more scenarios than its run.json knows of.
    const isLater = (each: ScenarioSummary) => !run.complete && this.has(`${folderOf(each)}/${SCENARIO_FILE}`);
    this.run = { ...run, scenarios: run.scenarios.map((each) => (isLater(each) ? this.details(each) : each)) };
  }

  static open(path: string): SavedRun {
    return new SavedRun(path, isFolder(path) ? undefined : openZip(path, SizeLimit.recording));
  }

  static isAt(path: string): boolean {
    return isFolder(path)
      ? existsSync(join(path, RUN_FILE))
      : openZip(path, SizeLimit.build).getEntry(RUN_FILE) !== null;
  }

  whole(): Run {
    const resultOf = (summary: ScenarioSummary): ScenarioResult =>
      summary.reason === NOT_REACHED ? scenarioResult.parse(summary) : scenarioResult.parse(this.details(summary));
    return { ...this.run, scenarios: this.run.scenarios.map(resultOf) };
  }

  played(summary: ScenarioSummary): Played {
    const { start, roles, ...result } = this.details(summary);
    const players = roles.map((role) => {
      const [log, capture] = ["jsonl", "pcap"].map((type) => `${folderOf(summary)}/${role}.${type}`) as [
        string,
        string,
      ];
      const lines = this.text(log).split("\n");
      const transcript = lines.flatMap((line, index) =>
        line.trim() ? [this.parse(entry, `${log}, line ${index + 1}`, line)] : [],
      );
      return { role, transcript, capture: this.has(capture) ? this.bytes(capture) : undefined };
    });
    return { result, start, players };
  }

  private details(summary: ScenarioSummary) {
    const name = `${folderOf(summary)}/${SCENARIO_FILE}`;
    return { ...this.parse(scenarioFile, name, this.text(name)), id: summary.id, round: summary.round };
  }

  private has(name: string): boolean {
    return this.zip ? this.zip.getEntry(name) !== null : existsSync(join(this.path, name));
  }

  private bytes(name: string): Buffer {
    const path = join(this.path, name);
    if (!this.zip) {
      checkFile(path, SizeLimit.runFile);
      return readFileSync(path);
    }
    const zipped = this.zip.getEntry(name);
    if (!zipped) throw new UserError(`${path} does not exist.`);
    checkSize(path, zipped.header.size, SizeLimit.runFile);
    try {
      return zipped.getData();
    } catch (error) {
      throw new UserError(`${path} cannot be unpacked: ${messageOf(error)}`);
    }
  }

  private text(name: string): string {
    return legacyHookDecode(this.bytes(name), "utf-8");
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

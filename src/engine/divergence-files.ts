import { existsSync, realpathSync } from "node:fs";
import { type Contents, type DivergenceFile, parseDivergences } from "../assert/pins/divergences.js";
import { pinsWith, type Release, type Released, upgraded } from "../assert/pins/older.js";
import type { Pins } from "../assert/pins/pins.js";
import { packageFile, readText, SizeLimit } from "../files.js";
import type { ScenarioResult } from "../record/results.js";
import { SavedRun } from "../record/saved-run.js";
import type { Scenario } from "../script/scenario.js";
import { BUNDLED_RECORDING } from "../targets/recording-target.js";

export const BUNDLED_DIVERGENCES = packageFile("divergences.yaml");
export const OWN_DIVERGENCES = "divergences.yaml";

export const openDivergences = (file: string) => parseDivergences(readText(file, SizeLimit.divergences), file);

export const isBundledFile = (file: string) =>
  existsSync(file) && realpathSync(file) === realpathSync(BUNDLED_DIVERGENCES);

/** The user's file, if there is one. In a checkout, ./divergences.yaml is the bundled file. */
export function ownFileFor(flag?: string): string | undefined {
  const file = flag ?? (existsSync(OWN_DIVERGENCES) ? OWN_DIVERGENCES : undefined);
  return file === undefined || isBundledFile(file) ? undefined : file;
}

/** The bundled divergence file, and what it takes to put a user's beside it. */
export class Bundle {
  readonly contents: Contents;
  private readonly release: Release;
  private recording?: SavedRun;

  /** `file` is left out when the bundled file is itself the one that is being edited. */
  constructor(scenarios: readonly Scenario[], file: string | null = BUNDLED_DIVERGENCES) {
    let released: Released | undefined;
    this.release = {
      released() {
        released ??= JSON.parse(readText(packageFile("recording", "formats-1-and-2.json"), SizeLimit.settings));
        return released as Released;
      },
      ownScenarios: scenarios.filter((each) => each.file).map(({ id }) => id),
      stepsOf: (id) => this.recorded((each) => each === id)[0]?.steps ?? [],
    };
    this.contents = file ? this.contentsOf(openDivergences(file)) : { divergences: [], absent: [] };
  }

  /** In today's format. */
  contentsOf(file: DivergenceFile): Contents {
    return upgraded(file, this.release);
  }

  pinsWith(file?: Pick<DivergenceFile, "format">, own?: Contents): Pins {
    return pinsWith(this.contents, own, file?.format, this.release);
  }

  /** These scenarios, as stock ACE plays them. */
  recorded(isWanted: (id: string) => boolean): ScenarioResult[] {
    this.recording ??= SavedRun.open(BUNDLED_RECORDING);
    const { recording } = this;
    return recording.run.scenarios.filter(({ id }) => isWanted(id)).map((summary) => recording.result(summary));
  }
}

export function loadPins(own: DivergenceFile | undefined, scenarios: readonly Scenario[]): Pins {
  const bundle = new Bundle(scenarios);
  return bundle.pinsWith(own, own && bundle.contentsOf(own));
}

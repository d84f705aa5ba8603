import { existsSync, realpathSync } from "node:fs";
import { type DivergenceFile, parseDivergences } from "../assert/pins/divergences.js";
import { pinsWith, upgraded } from "../assert/pins/older.js";
import type { Pins } from "../assert/pins/pins.js";
import { packageFile, readText, SizeLimit } from "../files.js";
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

export function loadPins(own: DivergenceFile | undefined, scenarios: readonly Scenario[]): Pins {
  let recording: SavedRun | undefined;
  return pinsWith(upgraded(openDivergences(BUNDLED_DIVERGENCES)), own, {
    oldScenarios() {
      const released = readText(packageFile("recording", "format-1-scenarios.json"), SizeLimit.settings);
      return new Set([...JSON.parse(released), ...scenarios.filter(({ file }) => file).map(({ id }) => id)]);
    },
    stepsOf(id) {
      recording ??= SavedRun.open(BUNDLED_RECORDING);
      const summary = recording.run.scenarios.find((each) => each.id === id);
      return summary ? recording.result(summary).steps : [];
    },
  });
}

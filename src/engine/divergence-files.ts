import { existsSync, realpathSync } from "node:fs";
import { type DivergenceFile, parseDivergences } from "../assert/pins/divergences.js";
import { changesBehind } from "../assert/pins/old-pins.js";
import { type Pins, pinsOf } from "../assert/pins/pins.js";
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
  const bundled = openDivergences(BUNDLED_DIVERGENCES);
  const pins = pinsOf(bundled, own);
  if (own?.format !== 1) return pins;
  const released: string[] = JSON.parse(
    readText(packageFile("recording", "format-1-scenarios.json"), SizeLimit.settings),
  );
  const oldScenarios = new Set([...released, ...scenarios.filter(({ file }) => file).map(({ id }) => id)]);
  const recording = SavedRun.open(BUNDLED_RECORDING);
  const stepsOf = (id: string) =>
    recording.run.scenarios.flatMap((each) => (each.id === id ? recording.result(each).steps : []));
  const ownPins = pins.steps.filter(({ isBundled }) => !isBundled);
  return {
    ...pins,
    changes: [...pins.changes, ...changesBehind(ownPins, pinsOf(bundled).steps, stepsOf, oldScenarios)],
  };
}

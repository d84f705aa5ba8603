import { packageFile } from "../files.js";
import { SavedRun } from "../report/saved-run.js";
import { NotRecorded, replayCast } from "./replay.js";
import { Skipped, type Target } from "./target.js";

export const BUNDLED_RECORDING = packageFile("recording", "ace.zip");

export function openRecordingTarget(path = BUNDLED_RECORDING): Target {
  const saved = SavedRun.open(path);
  const { target, startedAt, scenarios } = saved.run;
  return {
    info: {
      kind: "recording",
      name: path === BUNDLED_RECORDING ? "the bundled recording" : path,
      serverVersion: target.serverVersion,
      recordedAt: target.recordedAt ?? startedAt,
    },
    capacity: 1,
    async cast({ id }) {
      const recorded = scenarios.find((each) => each.id === id);
      if (!recorded) throw new Skipped("the recording does not hold this scenario");
      if (recorded.verdict === "skipped") throw new Skipped(recorded.reason);
      if (recorded.verdict === "not-run") throw new NotRecorded(`It did not run when recorded: ${recorded.reason}`);
      return replayCast(saved.played(recorded));
    },
    close: async () => {},
  };
}

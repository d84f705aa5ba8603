import { packageFile } from "../files.js";
import { withOwnFindings } from "../record/run.js";
import { SavedRun } from "../record/saved-run.js";
import { NotRecorded, replaySeats } from "./replay.js";
import { Skipped, type Target } from "./target.js";

export const BUNDLED_RECORDING = packageFile("recording", "ace.zip");
export const BUNDLED_NAME = "the bundled recording";

export function openRecordingTarget(path = BUNDLED_RECORDING): Target {
  const saved = SavedRun.open(path);
  const { target, startedAt, scenarios, evidence, notes } = saved.run;
  const recordedAs = (id: string) => scenarios.find((each) => each.id === id);
  const firstRounds = scenarios.filter(({ round }) => round === 1);
  const stored = scenarios.some(({ lacks }) => lacks)
    ? new Map([
        ...firstRounds.map((summary) => [summary.id, () => saved.result(summary)] as const),
        ...withOwnFindings({ ...saved.run, scenarios: [] }).map((own) => [own.id, () => own] as const),
      ])
    : undefined;
  return {
    info: {
      ...target,
      kind: "recording",
      name: path === BUNDLED_RECORDING ? BUNDLED_NAME : path,
      recordedAt: target.recordedAt ?? startedAt,
      startMs: undefined,
      restartMs: undefined,
    },
    capacity: 1,
    stored,
    storedInBrief(id) {
      const recorded = recordedAs(id);
      return recorded?.case && saved.record(recorded)?.players.length === 0 ? saved.result(recorded) : undefined;
    },
    async seat({ id }) {
      const recorded = recordedAs(id);
      if (!recorded) throw new Skipped("the recording does not hold this scenario");
      const { verdict, reason, skip, blockedAt } = recorded;
      if (verdict === "skipped" && !blockedAt) throw new Skipped(reason, skip === "asked" ? "expected" : skip);
      const record = verdict === "not-run" ? undefined : saved.record(recorded);
      if (!record) throw new NotRecorded(`It did not run when recorded: ${reason}`);
      return replaySeats(record);
    },
    gatherEvidence:
      evidence &&
      (async (traces) => {
        const evidenceOf = (id: string) => {
          const recorded = recordedAs(id);
          if (recorded?.isLogClean) return { logged: [], stored: [] };
          return recorded && saved.result(recorded).evidence;
        };
        return { tied: traces.map(({ id }) => evidenceOf(id)), untied: evidence, notes };
      }),
    stop: async () => {},
  };
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { accountFor } from "../src/assert/judge/account.js";
import { faultsOf, mayBeAllowed, playWith, quickJudge } from "../tools/seeded-faults.js";
import { pins, recording, recordOf, scenarios } from "./support.js";

const FAULTS_PER_SCENARIO = 2;
const DECLINE = "decline/keeps-the-offer";

// A case of the table of moves expects no messages. The tests of the ledger alter its count.
test.each(scenarios.filter((scenario) => !scenario.case))(
  "$id accounts for each message once, and a seeded sample of faults turns it red",
  async (scenario) => {
    const record = recordOf(scenario.id);
    const { steps, unlisted } = accountFor(record);
    const listed = steps.flatMap(({ lists }) =>
      lists.flatMap(({ received }) => received.flatMap(({ order }) => order ?? [])),
    );
    const received = record.players.flatMap(({ transcript }) =>
      transcript.filter(({ direction }) => direction === "received"),
    );
    expect([...listed, ...unlisted.keys()].sort()).toEqual(received.map(({ order }) => order).sort());

    const faults = faultsOf(record).filter(({ kind }) => !mayBeAllowed(kind));
    const places = fc.sample(fc.noBias(fc.nat(faults.length - 1)), {
      seed: scenario.id.length,
      numRuns: FAULTS_PER_SCENARIO,
    });
    for (const fault of places.map((place) => faults[place])) {
      expect((await playWith(fault, scenario, record, pins)).verdict, fault.what).toBe("new-divergence");
    }
  },
);

test("every stray and every wrong queue, in every phase of one scenario, turns it red", async () => {
  const record = recordOf(DECLINE);
  const faults = faultsOf(record).filter(({ kind }) => /^stray|^queue/.test(kind));
  expect([...new Set(faults.map(({ kind }) => kind))].sort()).toEqual([
    "queue",
    "stray in given",
    "stray in set-up",
    "stray in step",
    "stray item message in given",
    "stray item message in set-up",
    "stray item message in step",
  ]);
  expect(faults.some(({ what }) => what.includes("the holders are counted"))).toBe(true);
  const scenario = scenarios.find(({ id }) => id === DECLINE);
  for (const fault of faults) {
    expect((await playWith(fault, scenario, record, pins)).verdict, fault.what).toBe("new-divergence");
  }
});

test("the first description of an item whose properties were set is judged too", async () => {
  const scenario = scenarios.find(({ id }) => id === "offered-item/cannot-be-salvaged");
  const record = recordOf(scenario.id);
  const faults = faultsOf(record).filter(({ kind, what }) => kind === "field" && what.startsWith("CreateObject"));
  expect(faults.some(({ what }) => what.endsWith("weenie.material"))).toBe(true);
  const played = await playWith({}, scenario, record, pins);
  const isFoundQuickly = quickJudge(record, played, pins);
  for (const fault of faults) {
    expect((await playWith(fault, scenario, record, pins)).verdict, fault.what).toBe("new-divergence");
    expect(isFoundQuickly({ ...fault, alter: (entries) => entries })).toBe(false);
  }
});

test("the seeding itself alters nothing else", () => {
  const record = recordOf(DECLINE);
  const { role, alter } = faultsOf(record).find(({ kind }) => kind === "drop");
  const { transcript } = record.players.find((player) => player.role === role);
  const gone = transcript.filter(({ order }) => !alter(transcript).some((entry) => entry.order === order));
  expect(alter(transcript).map(({ name }) => name)).toEqual(
    transcript.filter((entry) => entry !== gone[0]).map(({ name }) => name),
  );
  expect(alter(transcript)).toHaveLength(transcript.length - 1);
});

test("a stored record, with no replay, gives the stored steps", () => {
  const summary = recording.run.scenarios.find(({ id }) => id === DECLINE);
  const shown = (steps) =>
    JSON.stringify(
      steps
        .filter(({ kind }) => kind !== "evidence")
        .map(({ title, lists }) => [title, lists.map(({ received }) => received)]),
    );
  expect(JSON.parse(shown(accountFor(recordOf(DECLINE)).steps))).toEqual(
    JSON.parse(shown(recording.result(summary).steps)),
  );
});

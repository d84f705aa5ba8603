import fc from "fast-check";
import { expect, test } from "vitest";
import { play } from "../src/engine/play.js";
import { replayCast } from "../src/targets/replay.js";
import { Missed } from "../src/targets/target.js";
import { faultsOf, playWith } from "../tools/seeded-faults.js";
import { divergences, editing, recordOf, replay, rewording, scenarios } from "./support.js";

const FAULTS_PER_SCENARIO = 6;
const DECLINE = "decline/keeps-the-offer";
const REGISTER = "open/registers-both";
const unaltered = (transcript) => transcript;

test.each(scenarios)("a seeded sample of faults turns $id red", async (scenario) => {
  const played = recordOf(scenario.id);
  const faults = fc.sample(fc.noBias(fc.constantFrom(...faultsOf(played))), {
    seed: scenario.id.length,
    numRuns: FAULTS_PER_SCENARIO,
  });
  for (const fault of faults) {
    expect((await playWith(fault, scenario, played, divergences)).verdict, fault.what).toBe("new-divergence");
  }
});

test("the seeding itself alters nothing else", async () => {
  const played = recordOf(DECLINE);
  const faults = faultsOf(played);
  expect(new Set(faults.map(({ kind }) => kind)).size).toBe(6);
  const { role, alter } = faults.find(({ kind }) => kind === "drop");
  const { transcript } = played.players.find((player) => player.role === role);
  const copies = structuredClone(transcript).map((entry) => ({ ...entry, bytes: Buffer.from(entry.bytes) }));
  expect(alter(copies)).toEqual(transcript);
  expect(alter(transcript)).toHaveLength(transcript.length - 1);
});

test("a pinned divergence is known, and new without its pin", async () => {
  expect(await replay(REGISTER, "bob", unaltered)).toMatchObject({ verdict: "known-divergence", divergences: ["D1"] });
  expect((await replay(REGISTER, "bob", unaltered, [])).verdict).toBe("new-divergence");
});

test("differing from a pin in another way is new", async () => {
  const stamped = editing("RegisterTrade", (body) => ({ ...body, stamp: 1n }));
  expect(await replay(REGISTER, "bob", stamped)).toMatchObject({ verdict: "new-divergence", divergences: [] });
});

test("a pin that no longer occurs is new", async () => {
  const withoutChat = (transcript) => transcript.filter(({ bytes }) => !bytes.includes("cannot pick up more"));
  const result = await replay("offer-refused/unique-without-a-word", "alice", withoutChat);
  expect(result).toMatchObject({ verdict: "new-divergence", stale: [{ id: "D3" }] });
});

test("a failure in the set-up is not-run, never a divergence", async () => {
  const refused = (transcript) => transcript.filter(({ name }) => name !== "RegisterTrade");
  expect(await replay(DECLINE, "bob", refused)).toMatchObject({
    verdict: "not-run",
    reason: expect.stringContaining("bob got no RegisterTrade"),
  });
});

test("a request that the recording lacks is an error", async () => {
  const other = (transcript) =>
    transcript.filter(({ name, direction }) => !(direction === "sent" && name === "DeclineTrade"));
  expect(await replay(DECLINE, "bob", other)).toMatchObject({
    verdict: "not-run",
    reason: expect.stringContaining("The recording lacks this"),
  });
});

test("a zeroed broadcast is named, and is no divergence", async () => {
  const zeroed = (transcript) =>
    transcript.map((entry) =>
      entry.name === "Motion" ? { ...entry, bytes: Buffer.alloc(entry.bytes.length) } : entry,
    );
  const result = await replay("open/needs-no-answer", "bob", zeroed);
  expect(result).toMatchObject({ verdict: "not-run", notes: [expect.stringContaining("all zeros")] });
});

test("a server's text cannot pass for a player's name", async () => {
  const literal = editing("Transient", ({ text }) => ({ text: text.replace(/^\+Alice \w+/, "{alice}") }));
  expect((await replay("accept/tells-both", "bob", literal)).verdict).toBe("new-divergence");
});

/** Plays the scenario as if live, with an attempt that misses its moment at the very end. */
async function withAMiss(alter) {
  const { players, start } = recordOf(DECLINE);
  const scenario = scenarios.find(({ id }) => id === DECLINE);
  let attempts = 0;
  async function cast() {
    const isFirst = ++attempts === 1;
    const altered = players.map((each) => ({
      ...each,
      transcript: isFirst ? alter(each.transcript) : each.transcript,
    }));
    return replayCast({ players: altered, start });
  }
  async function body(stage) {
    await scenario.body(stage);
    if (attempts > 1) return;
    for (const { bot } of [stage.alice, stage.bob]) bot.link.isLive = true;
    throw new Missed("too late");
  }
  return (await play({ ...scenario, body }, { cast }, { divergences })).result;
}

test("a missed moment is tried again and reported, but a divergence never is", async () => {
  expect(await withAMiss(unaltered)).toMatchObject({ verdict: "conforms", retries: ["too late"] });
  expect(await withAMiss(rewording("No"))).toMatchObject({ verdict: "new-divergence", retries: [] });
});

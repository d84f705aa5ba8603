import { describe, expect, test } from "vitest";
import { textOf } from "../src/assert/expect/notation.js";
import { evidenceSteps, runFindings } from "../src/assert/judge/evidence.js";
import { balance } from "../src/assert/judge/ledger.js";
import { ClassId } from "../src/protocol/numbers.js";
import { decodeServerMessage, encodeServerMessage } from "../src/protocol/server-messages.js";
import { fatalErrorIn } from "../src/sandbox/causes.js";
import { errorsIn } from "../src/sandbox/log.js";
import { Meeting } from "../src/targets/rendezvous.js";
import { tieEvidence } from "../src/targets/sandbox-evidence.js";
import { editing, recordOf, replay } from "./support.js";

const findingsIn = (steps) =>
  steps.flatMap(({ lists }) =>
    lists.filter(({ queue }) => queue === "asked").flatMap(({ received }) => received.map(textOf)),
  );
const ledgerOf = ({ steps }) => steps.filter(({ kind }) => kind === "ledger");

describe("the ledger", () => {
  const RELOG = "relog/trade";
  /** At the player's login, the server lists one thing more: `change` makes it from the description of its shirt. */
  const listingAlso = (change) => (transcript) => {
    const marker = recordOf(RELOG).start.views[0].marker;
    const entry = transcript.find(
      ({ name, bytes }) => name === "CreateObject" && decodeServerMessage(bytes).body.object === marker,
    );
    const { body } = decodeServerMessage(entry.bytes);
    const extra = {
      ...entry,
      order: entry.order + 0.5,
      bytes: encodeServerMessage({ name: "CreateObject", body: change(body) }),
    };
    return transcript.toSpliced(transcript.indexOf(entry) + 1, 0, extra);
  };
  const asADagger = (object) => (body) => ({ ...body, object, weenie: { ...body.weenie, classId: ClassId.dagger } });

  test("finds a copy under a guid that the scenario never knew", async () => {
    const result = await replay(RELOG, "alice", listingAlso(asADagger(0x8000f00d)));
    expect(result.verdict).toBe("new-divergence");
    expect(ledgerOf(result)[0].breaches).toEqual([{ item: "dagger", before: 2, after: 3, where: "alice 1, bob 2" }]);
  });

  test("finds one object with two holders", async () => {
    const [dagger] = recordOf(RELOG).naming.guids.find(([, role]) => role === "dagger");
    const result = await replay(RELOG, "alice", listingAlso(asADagger(dagger)));
    expect(findingsIn(ledgerOf(result))).toContain('Units item=dagger change=+1 heldTwice=1 where="alice 1, bob 2"');
  });

  test("words a breach the same, whatever lay about from the start", () => {
    const arrows = (guid, units) => ({ guid, classId: ClassId.arrows, units, holder: "ground" });
    const findings = (before) =>
      findingsIn([balance({ before, after: [...before, arrows(1, 9)], added: [], untoldBurdens: [] })]);
    expect(findings([])).toEqual(['Units item=arrows change=+9 where="ground 9"']);
    expect(findings([arrows(2, 5)])).toEqual(findings([]));
  });

  test("finds weight that the player was never told of", async () => {
    const heavier = editing("Chat", ({ text, type }) => ({
      text: text.replace(/(EncumbranceVal = )(\d+)/, (_, label, burden) => label + (Number(burden) + 135)),
      type,
    }));
    expect(findingsIn(ledgerOf(await replay("transfer/carried-item", "alice", heavier)))).toContain(
      "UntoldBurden who=alice change=+135",
    );
  });
});

describe("the log and the database", () => {
  const line = (level, text, logger = "Game.Inbound") =>
    `2030-01-02 03:04:05,678 ${level.padEnd(5)} [${logger}] ${text}`;
  const thrown = (name, number) => [
    line("ERROR", `A request threw, from player: +${name}`),
    line("ERROR", "System.InvalidOperationException: No such thing."),
    "   at System.Linq.First()",
    `   at Game.Objects.Player.<>c__DisplayClass9_0.<Barter>b__1(Boolean ok) in /home/me/Source/Player.cs:line ${number}`,
  ];
  const LOG = [
    line("INFO", "Starting ACEmulator..."),
    line("ERROR", "A table is missing"),
    line("INFO", "World is now open"),
    line("INFO", 'Bob Qb says "System.FakeException: hello"'),
    ...thrown("Alice Qa", 10),
    line("WARN", "Something minor"),
    line("ERROR", "Could not save 0x80000ABC after 3 tries", "Game.Database"),
    line("FATAL", "Out of guids", "Game.Guids"),
    line("INFO", "Starting ACEmulator..."),
    line("ERROR", "A table is still missing"),
  ].join("\r\n");
  const TRACES = [
    { id: "a/a", names: ["+Alice Qa"], players: [0x50000001], objects: [0x80000001] },
    { id: "b/b", names: ["+Bob Qb"], players: [0x50000002], objects: [0x80000abc] },
  ];
  const dagger = (guid, holder) => ({ guid, classId: ClassId.dagger, units: 1, holder });
  const NOTHING = { saved: [], holdings: [], amiss: [], provoked: [] };

  test("an error goes to the scenario that it names, or else to the run, and one before the opening is a note", () => {
    const { tied, untied, notes } = tieEvidence(LOG, [], TRACES);
    expect(tied.map((each) => findingsIn(evidenceSteps(each, NOTHING)))).toEqual([
      ["Logged exception=InvalidOperationException in=Player.Barter"],
      ['Logged error="Could not save N after N tries" in=Database'],
    ]);
    expect(findingsIn(runFindings(untied))).toEqual(['Logged error="Out of guids" in=Guids']);
    expect(notes).toEqual(["A table is missing", "A table is still missing"]);
  });

  test("a finding holds no line number and no folder, and one that is provoked is none", () => {
    const errorAt = (number) =>
      errorsIn([line("INFO", "World is now open"), ...thrown("Alice Qa", number)].join("\n")).errors;
    const findings = (logged, provoked) => findingsIn(evidenceSteps({ logged, stored: [] }, { ...NOTHING, provoked }));
    expect(findings([...errorAt(10), ...errorAt(99)], [])).toHaveLength(1);
    expect(errorAt(10)[0].text).not.toContain("/home/me");
    expect(findings(errorAt(10), ["InvalidOperationException"])).toEqual([]);
  });

  test("the exception that ends ACE is a finding, unless it names a fault of the set-up or comes before the opening", () => {
    const opening = line("INFO", "World is now open");
    const crash = (text) => [`Unhandled exception. ${text}`, "   at ACE.Server.Player.Barter(Item item)"];
    const fatal = (...lines) => fatalErrorIn(lines.join("\n"));
    expect(fatal(opening, ...crash("System.InvalidCastException: No"))).toMatchObject({
      exception: "InvalidCastException",
      place: "Player.Barter",
    });
    expect(fatal(opening, ...crash("System.IO.IOException: No space left on device"))).toBeUndefined();
    expect(fatal(...crash("System.InvalidCastException: No"))).toBeUndefined();
    expect(fatal(opening, ...thrown("Alice Qa", 10))).toBeUndefined();
  });

  test("a copy that exists in the database alone is found, with a holder or without", () => {
    const stored = [
      dagger(0x80000001, 0x50000001),
      dagger(0x80000002, 0x50000001),
      dagger(0x80000003, 0),
      dagger(0x80000abc, 0),
    ];
    const { tied, untied } = tieEvidence("", stored, TRACES);
    const testimony = {
      ...NOTHING,
      saved: [{ role: "alice", guid: 0x50000001 }],
      holdings: [dagger(0x80000001, "alice")],
    };
    expect(findingsIn(evidenceSteps(tied[0], testimony))).toEqual(["Stored item=dagger holder=alice change=+1"]);
    expect(findingsIn(runFindings(untied))).toEqual(["Stored item=dagger holder=nobody change=+1"]);
  });
});

test("scenarios that wait for a kill share one, once every other scenario has left", async () => {
  const meeting = new Meeting();
  const events = [];
  for (let members = 0; members < 3; members++) meeting.join();
  const waiting = [1, 2].map(() => meeting.attend(async () => void events.push("kill")));
  await new Promise(setImmediate);
  events.push("the third leaves");
  meeting.leave();
  await Promise.all(waiting);
  expect(events).toEqual(["the third leaves", "kill"]);
});

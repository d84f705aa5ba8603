import { describe, expect, test } from "vitest";
import { textOf } from "../src/assert/expect/notation.js";
import { logStep, runFindings } from "../src/assert/judge/evidence.js";
import { ClassId } from "../src/protocol/numbers.js";
import { fatalErrorIn } from "../src/sandbox/causes.js";
import { errorsIn } from "../src/sandbox/log.js";
import { tieEvidence } from "../src/targets/sandbox-evidence.js";

const findingsIn = (steps) => steps.flatMap(({ lists }) => lists.flatMap(({ received }) => received.map(textOf)));

describe("the log", () => {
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

  test("an error goes to the scenario that it names, or else to the run, and one before the opening is a note", () => {
    const { tied, untied, notes } = tieEvidence(LOG, [], TRACES);
    expect(tied.map((each) => findingsIn([logStep(each)]))).toEqual([
      ["Logged exception=InvalidOperationException in=Player.Barter"],
      ['Logged error="Could not save N after N tries" in=Database'],
    ]);
    expect(findingsIn(runFindings(untied))).toEqual(['Logged error="Out of guids" in=Guids']);
    expect(notes).toEqual(["A table is missing", "A table is still missing"]);
  });

  test("a finding holds no line number and no folder, and one that is provoked is none", () => {
    const errorAt = (number) =>
      errorsIn([line("INFO", "World is now open"), ...thrown("Alice Qa", number)].join("\n")).errors;
    const findings = (logged, provoked) => findingsIn([logStep({ logged, stored: [] }, provoked)]);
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

  test("a row with no holder that no bot saw is a finding of the run", () => {
    const { untied } = tieEvidence("", [dagger(0x80000003, 0), dagger(0x80000abc, 0)], TRACES);
    expect(findingsIn(runFindings(untied))).toEqual(["Orphaned item=dagger"]);
  });
});

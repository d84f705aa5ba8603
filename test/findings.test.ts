import { describe, expect, test } from "vitest";
import { doubtsAbout, exitCodeOf } from "../src/assert/exit-code.js";
import { findingsIn } from "../src/assert/judge/findings.js";
import { titleOf } from "../src/assert/judge/titles.js";
import { compareRuns, exitCodeOfDiff } from "../src/report/diff/compare.js";
import { conclusionOf } from "../src/report/diff/overview.js";
import { accountOf } from "../src/report/facts/overview.js";
import { progressLines, summaryText } from "../src/report/text/summary.js";
import { ledger, log, MOVED, move, played, REFUSED, runWith, said, told } from "./made-up.js";

const DOUBLED = "Doubled item=coins by=400 found=1400";
const LOST = "Lost item=coins by=700 found=300";
const ALTERED = "Altered item=arrows by=-2 found=8";
const OPENED = "RegisterTrade initiator=alice partner=bob stamp=0";
const reworded = move("Decline", [said("No")], [said("No deal")]);
const refused = move("Give", [MOVED], [said("Use the bank"), REFUSED]);
const gave = move("Give", [MOVED]);

describe("the effect", () => {
  test.each([
    ["doubles", [gave, ledger(LOST, DOUBLED)]],
    ["doubles", [refused, ledger(DOUBLED)]],
    ["destroys", [reworded, ledger(LOST)]],
    ["destroys", [gave, ledger("Orphaned item=cap")]],
    ["alters", [reworded, ledger(ALTERED)]],
    ["alters", [move("Buy", ["CreateObject object=cap"], ["CreateObject object=cap weenie.icon=7"])]],
    ["bypasses", [move("Give", [REFUSED], [MOVED]), ledger(ALTERED)]],
    ["bypasses", [move("Give", [], [MOVED], { claims: ["GUARD.39"] })]],
    ["bypasses", [move("Sell", ["Wares shop=shop"], ["Wares shop=shop sold.0.object=cap"], { claims: ["GUARD.41"] })]],
    ["bypasses", [gave, ledger("Bypassed rule=attuned item=dagger")]],
    ["sticks", [move("Open", [OPENED], ["WeenieError code=AlreadyTrading(0x44F)"])]],
    ["sticks", [gave, ledger("Stuck who=alice")]],
    ["logs", [refused, log("Logged exception=NullReferenceException in=Player.Give")]],
    ["says", [refused, ledger(ALTERED)]],
    ["says", [move("Sell", [], [said("Too soon"), REFUSED], { kind: "given" }), ledger(ALTERED)]],
    ["alters", [move("Sell", [], [said("Thanks"), MOVED, REFUSED], { kind: "given" }), ledger(ALTERED)]],
    ["says", [move("Drop", ["CreateObject object=cap"], ["CreateObject object=cap physics.state=1040"])]],
    ["says", [gave, told("Mistold item=arrows holder=alice by=-60")]],
    ["says", [move("Give", [said("No"), REFUSED], [said("Nope"), REFUSED], { claims: ["GUARD.39"] })]],
    ["says", [move("Give", [REFUSED], [MOVED, REFUSED], { claims: ["GUARD.39"] })]],
    ["says", [move("Give", [said("a"), said("b"), MOVED], [MOVED, said("a"), said("b")], { claims: ["GUARD.39"] })]],
  ])("is %s in case %$", (effect, steps) => {
    expect(played("a/b", steps)).toMatchObject({ verdict: "new-divergence", effect, trigger: "player" });
  });

  test("is set off by a crash only from the kill on, and may need an admin", () => {
    const [kill, change] = [
      { ...gave, kills: true },
      { ...gave, kind: "set-up", adminChanges: ["Attuned"] },
    ];
    expect(played("a/b", [change, kill, ledger(LOST)])).toMatchObject({ trigger: "crash", adminChanges: ["Attuned"] });
    expect(played("a/b", [move("Give", [REFUSED], [MOVED]), kill]).trigger).toBe("player");
    const run = runWith([played("a/b", [change, gave, ledger(LOST)])]);
    expect(summaryText(run, accountOf(run), "out")).toContain(
      "change Attuned, so a player may not be able to get there",
    );
  });
});

describe("one cause, one finding", () => {
  const found = (...scenarios) =>
    findingsIn(scenarios.map((steps, at) => played(`a/${at}`, steps))).map(({ effect, places }) =>
      [effect, ...places.map(({ result }) => result.id)].join(" "),
    );

  test("a loss and a gain are two, and so are two losses after other moves", () => {
    const merged = move("Merge", []);
    expect(found([gave, ledger(LOST)], [gave, ledger(DOUBLED)], [merged, ledger(LOST)], [gave, ledger(LOST)])).toEqual([
      "doubles a/1",
      "destroys a/0 a/3",
      "destroys a/2",
    ]);
  });

  test("losses are one if the same thing went wrong first, unless that mostly does no harm", () => {
    const banked = (coins) => move("Sell", [MOVED], [said(`${coins} went to the bank`)]);
    const losses = [
      [banked(20), ledger(LOST)],
      [gave, banked("1,200"), ledger(LOST)],
    ];
    expect(found(...losses, [banked(5)])).toEqual(["destroys a/0 a/1", "says a/2"]);
    expect(found(...losses, [banked(5)], [banked(6)])).toEqual(["destroys a/0", "destroys a/1", "says a/2 a/3"]);
  });

  test("one altered property is one, whatever the move", () => {
    const stripped = (request) => move(request, ["CreateObject object=cap"], ["CreateObject object=cap weenie.icon=7"]);
    expect(found([stripped("Buy")], [stripped("Give")])).toEqual(["alters a/0 a/1"]);
  });

  test("the cases of one pair of moves are one", () => {
    const caseOf = (id, ...moves) => played(id, [{ ...gave, kind: "given" }, ledger(DOUBLED)], { case: { moves } });
    const findings = findingsIn([
      caseOf("pair/a", "drop", "merge"),
      caseOf("pair/b", "merge", "drop"),
      caseOf("pair/c", "give", "merge"),
    ]);
    expect(findings.map((each) => [titleOf(each), each.places.length])).toEqual([
      ['400 coins are doubled after "drop" and "merge"', 2],
      ['400 coins are doubled after "give" and "merge"', 1],
    ]);
  });

  test("a reworded text is one, also where set-up shows it as extra, and hides no harm", () => {
    const inAGiven = move("Decline", [], [said("No deal")], { kind: "given" });
    expect(found([reworded, gave, ledger(DOUBLED)], [inAGiven], [reworded])).toEqual([
      "doubles a/0",
      "says a/0 a/1 a/2",
    ]);
  });

  test("a refusal is one, with the counts that follow from it folded beneath", () => {
    const inAGiven = move("Give", [], [said("Use the bank")], { kind: "given" });
    expect(found([refused, ledger(ALTERED)], [inAGiven, told("Mistold item=coins holder=bob by=+1")])).toEqual([
      "says a/0 a/1",
    ]);
  });

  test("a harm heads its finding, with the message that led to it and its log folded beneath", () => {
    const steps = [move("Accept", [], [MOVED]), ledger(DOUBLED), log('Logged error="Oh" in=Player')];
    const findings = findingsIn([played("a/b", steps)]);
    expect(findings.map((each) => [titleOf(each), each.folded.length])).toEqual([
      ['400 coins are doubled after "alice sends Accept"', 2],
    ]);
  });

  test("a standard message has its name, and a list that was cut short lacks nothing", () => {
    const cut = move("Accept", [said("Hi"), OPENED], ["Unknown id=0x02DD size=33", "Unknown id=event-0x01C0 size=8"]);
    const run = runWith([played("a/b", [{ ...cut, lists: cut.lists.map((list) => ({ ...list, isPartial: true })) }])]);
    const text = summaryText(run, accountOf(run), "out");
    expect(text).toMatch(/extra +PrivateUpdateSkill id=0x02DD.*\n +extra +UpdateHealth /);
    expect(text).not.toMatch(/missing|Unknown/);
  });
});

test("the first lines give the document, then what is new, worst first, then what is known", () => {
  const run = runWith([
    played("a/text", [reworded, ledger()]),
    played("a/crash", [{ ...gave, kills: true }, ledger(LOST)]),
    played("a/gift", [gave, ledger(DOUBLED)]),
    played("a/merge", [move("Merge", []), ledger(DOUBLED)]),
  ]);
  expect(summaryText(run, accountOf(run), "out").split("\n").slice(0, 8)).toEqual([
    "The server differs: ACE 1.2.3, started from ace; 4 played, 0 skipped",
    expect.stringMatching(/^Document: /),
    "New:      2 new ways to double items that a player can set off; 1 new way to destroy items in a crash; 1 changed text.",
    "Known:    No known way to double items; no known way to destroy items.",
    expect.stringMatching(/^ {2}new {2}doubles +player +a\/gift: 400 coins are doubled/),
    expect.stringMatching(/^ {2}new {2}doubles +player +a\/merge/),
    expect.stringMatching(/^ {2}new {2}destroys +crash +a\/crash: 700 coins are lost/),
    expect.stringMatching(/^ {2}new {2}says +a\/text: "No" now reads "No deal"$/),
  ]);
});

test("a long run prints its progress in a few lines, and every scenario that differs", () => {
  const [lineFor, good, bad] = [progressLines(), played("a/b", [gave]), played("a/bad", [refused])];
  const lines = Array.from({ length: 2000 }, (_, at) => lineFor(at === 6 ? bad : good, at + 1, 2000) ?? []).flat();
  expect(lines).toHaveLength(51);
  expect(lines.slice(0, 2)).toEqual([
    expect.stringContaining("a/bad"),
    expect.stringMatching(/40\/2000 {2}about \d+ s left/),
  ]);
});

test.each([
  ["destroys", [reworded, ledger()], 0],
  ["destroys", [gave, ledger("Stuck who=alice")], 0],
  ["destroys", [reworded, ledger(LOST)], 1],
  ["destroys", [reworded, ledger(DOUBLED)], 1],
  ["doubles", [reworded, ledger(LOST)], 0],
  ["says", [reworded, ledger()], 1],
  ["doubles", [reworded], 2],
  ["doubles", [reworded, { ...gave, missed: "too late" }, ledger()], 2],
  ["doubles", [{ ...refused, kind: "given", blocks: true }, ledger()], 2],
])("run --fail-on %s, case %$", (failOn, steps, code) => {
  const run = runWith([played("a/b", steps)], { settings: { failOn } });
  expect(exitCodeOf({ ...run, doubts: doubtsAbout(run, {}) })).toBe(code);
});

describe("a diff", () => {
  const diffOf = (before, after, more = {}) =>
    compareRuns(runWith([played("a/b", before)]), runWith([played("a/b", after, more)]));
  const sorted = (...sides) => diffOf(...sides).causes.map(({ change, effect }) => `${change} ${effect}`);
  const stuck = move("Open", [OPENED], ["WeenieError code=AlreadyTrading(0x44F)"]);
  const smaller = "Doubled item=coins by=5 found=1005";

  test.each([
    [[gave, ledger(DOUBLED)], [gave, ledger()], ["fixed doubles"], ["introduced doubles"]],
    [
      [gave, ledger(DOUBLED)],
      [gave, ledger(LOST)],
      ["introduced destroys", "fixed doubles"],
      ["introduced doubles", "fixed destroys"],
    ],
    [[gave, ledger(DOUBLED)], [gave, ledger(smaller)], ["different says"], ["introduced doubles"]],
    [[move("Give", [REFUSED], [MOVED])], [move("Give", [REFUSED])], ["fixed bypasses"], ["introduced bypasses"]],
    [[stuck], [move("Open", [OPENED], [OPENED.replace("=0", "=7")])], ["fixed sticks"], ["introduced sticks"]],
    [[move("Decline", [said("No")])], [reworded], ["different says"], ["different says"]],
    [[gave], [refused], ["introduced says"], ["fixed says"]],
  ])("sorts case %$ both ways round", (before, after, forward, backward) => {
    expect([sorted(before, after), sorted(after, before)]).toEqual([forward, backward]);
  });

  test("calls nothing fixed that the scenario no longer gets to", () => {
    expect(sorted([gave, ledger(DOUBLED)], [refused, ledger()])).not.toContain("fixed doubles");
  });

  test("ends in a sentence, and fails under --fail-on only for what was introduced", () => {
    const [clean, doubling] = [
      [gave, ledger()],
      [gave, ledger(DOUBLED)],
    ];
    const [worse, better] = [diffOf(clean, doubling), diffOf(doubling, clean)];
    expect(conclusionOf(worse)).toBe("Something got worse: 1 new way to double items that a player can set off.");
    expect(conclusionOf(better)).toMatch(/^Nothing got worse, and this is fixed: 1 way to double/);
    expect([worse, better].map((diff) => [exitCodeOfDiff(diff), exitCodeOfDiff(diff, "destroys")])).toEqual([
      [1, 1],
      [1, 0],
    ]);
  });

  test("does not vouch for counts that it could not compare", () => {
    const diff = diffOf([gave, ledger()], [gave, ledger(DOUBLED)], { lacks: ["count"] });
    expect([exitCodeOfDiff(diff, "doubles"), conclusionOf(diff)]).toEqual([
      2,
      expect.stringContaining("could not be compared"),
    ]);
  });
});

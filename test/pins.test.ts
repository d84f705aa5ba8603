import { describe, expect, test } from "vitest";
import { exitCodeOf } from "../src/assert/exit-code.js";
import { fits } from "../src/assert/judge/placeholders.js";
import { judgeFindings } from "../src/assert/pins/verdict.js";
import { SavedRun } from "../src/record/saved-run.js";
import { closing, judgedWith, pinned, pinsIn, played, step, storedRun } from "./pinned-runs.js";

const DOUBLED = "Doubled item=coins by=999 found=2000";
const LEDGER = "no item or coin is lost or doubled";
const fileWith = (pins) => `format: 3\ndivergences:\n  - id: P1\n    reason: Ours.\n    ${pins}\n`;
const onLedger = (lines) => `{${LEDGER}: {ledger asked: [${lines}]}}`;
const counting = (id, ...lines) => played(id, [step("alice gives coins", ["Sound"]), closing("ledger", ...lines)]);
const saying = (id, text, more) =>
  played(
    id,
    [
      step("alice declines", ['Transient text="Trade confirmation failed..."'], [`Transient text="${text}"`]),
      closing("ledger"),
    ],
    more,
  );
const STOCK = "Trade confirmation failed...";
const verdictOf = (text, result) => judgedWith(text, result).verdict;

describe("a pin excuses one breach", () => {
  const file = fileWith(`steps: {a/b: ${onLedger(`Lost item=cap by=1 found=0, ${DOUBLED}`)}}`);

  test.each([
    ["in any order", [DOUBLED, "Lost item=cap by=1 found=0"], "known-divergence"],
    ["not more of it", ["Doubled item=coins by=5999 found=7000", "Lost item=cap by=1 found=0"], "new-divergence"],
    ["not another beside it", [DOUBLED, "Lost item=cap by=1 found=0", "Lost item=bow by=1 found=0"], "new-divergence"],
    ["not a part of it", [DOUBLED], "new-divergence"],
  ])("%s", (_, lines, verdict) => expect(verdictOf(file, counting("a/b", ...lines))).toBe(verdict));

  test.each([
    `changes: [{received: ${DOUBLED}}]`,
    "changes: [{received: Doubled item=ITEM by=N found=N}]",
    `steps: {a/b: ${onLedger("Doubled item=ITEM by=N found=N")}}`,
    `steps: {a/b: ${onLedger("Doubled item=coins by=999|1 found=2000")}}`,
    `steps: {a/b: ${onLedger("maybe Doubled item=coins")}}`,
    "seen: [{scenario: a/b, step: no item or coin is lost or doubled, received: {ledger asked: [Doubled item=coins by=N found=N]}}]",
  ])("and this excuses none: %s", (pins) => {
    expect(judgedWith(fileWith(pins), counting("a/b", DOUBLED))).toMatchObject({
      verdict: "new-divergence",
      effect: "doubles",
    });
  });

  const refused = fileWith("changes: [{expected: AddToTrade, received: []}]");
  const offering = (more) => step("alice offers dagger", ["AddToTrade item=dagger"], [], more);

  test.each([[{}], [{ blocks: true }]])("a blocked scenario is still counted (%j)", (more) => {
    expect(verdictOf(refused, played("a/b", [offering(more), closing("ledger")]))).toBe("skipped");
    expect(verdictOf(refused, played("a/b", [offering(more), closing("ledger", DOUBLED)]))).toBe("new-divergence");
  });

  test("a blocked scenario that never got to its count could not tell", () => {
    const result = played("a/b", [offering({ blocks: true })], { ending: { reason: "No answer" } });
    expect(verdictOf(refused, result)).toBe("not-run");
  });

  test("a step that differs in another way is not held against the pin of its namesake", () => {
    const file = fileWith("steps: {a/b: {bob accepts (2): {alice ui: [1 as expected, missing ResetTrade]}}}");
    const first = step("bob accepts", ["Sound id=1"], ["Sound id=2"]);
    const second = step("bob accepts (2)", ["Sound id=1", "ResetTrade"], ["Sound id=2"]);
    const { steps } = judgedWith(file, played("a/b", [first, second]));
    expect(steps.map(({ lists }) => lists[0].pinned?.length)).toEqual([undefined, 1]);
  });
});

describe("what occurs only sometimes", () => {
  test.each([
    `cases: [{in: a/b, sometimes: true, steps: ${onLedger(DOUBLED)}}]`,
    `sometimes: yes\n    steps: {a/b: ${onLedger(DOUBLED)}}`,
  ])("is known, or said not to have occurred, and nothing else will do", (pins) => {
    const under = (...lines) => judgedWith(fileWith(pins), counting("a/b", ...lines));
    expect(under(DOUBLED)).toMatchObject({ verdict: "known-divergence", notThisTime: undefined });
    expect(under()).toMatchObject({ verdict: "conforms", stale: [], notThisTime: ["P1"] });
    expect(under("Doubled item=coins by=1 found=1002").verdict).toBe("new-divergence");
  });

  const rounds = (...each) => storedRun(each.map((lines, at) => ({ ...counting("a/b", ...lines), round: at + 1 })));
  const LOST = "Lost item=coins by=1 found=1000";

  test("is pinned from rounds that disagree, and never removed", () => {
    const { text } = pinned(rounds([], [DOUBLED], [LOST]), undefined, "a/b");
    const verdicts = [[], [DOUBLED], [LOST], [DOUBLED, LOST]].map((lines) =>
      verdictOf(text, counting("a/b", ...lines)),
    );
    expect(verdicts).toEqual(["conforms", "known-divergence", "known-divergence", "new-divergence"]);
    expect(pinned(rounds([]), text).text).toBe(text);
  });

  test("is not what rounds that agree show", () => {
    expect(verdictOf(pinned(rounds([DOUBLED], [DOUBLED]), undefined, "a/b").text, counting("a/b"))).toBe(
      "new-divergence",
    );
  });

  test("is what a pin becomes that one round lacks", () => {
    const { text } = pinned(rounds([DOUBLED], []), fileWith(`steps: {a/b: ${onLedger(DOUBLED)}}`));
    expect([verdictOf(text, counting("a/b")), verdictOf(text, counting("a/b", DOUBLED))]).toEqual([
      "conforms",
      "known-divergence",
    ]);
  });
});

describe("a finding of the run itself", () => {
  const findings = (...lines) => [closing("log"), closing("database", ...lines)];
  const whole = (...lines) => storedRun([counting("a/b")], { settings: {}, findings: findings(...lines) });
  const { text } = pinned(whole("Orphaned item=cap"), undefined, "run");
  function exitOf(path) {
    const run = SavedRun.open(path).whole();
    return exitCodeOf({ ...run, findings: judgeFindings(run.findings, pinsIn(text), run) });
  }

  test("is pinned exactly, and goes stale in a whole run alone", () => {
    const runs = [
      whole("Orphaned item=cap"),
      whole("Orphaned item=bow"),
      whole("Orphaned item=cap", "Orphaned item=cap"),
      whole(),
    ];
    expect(runs.map(exitOf)).toEqual([0, 1, 1, 1]);
    expect(exitOf(storedRun([counting("a/b")], { findings: findings() }))).toBe(0);
    expect(pinned(whole(), text).text).not.toContain("Orphaned");
  });
});

describe("pin", () => {
  const both = [saying("a/one", "No deal"), saying("a/two", "No deal"), counting("a/b", DOUBLED)];

  test("writes words, and leaves harm red until it is accepted", () => {
    const first = pinned(storedRun(both));
    expect(both.map((each) => verdictOf(first.text, each))).toEqual([
      "known-divergence",
      "known-divergence",
      "new-divergence",
    ]);
    expect(first.said).toMatch(/left red a\/b \(doubles\): 999 coins are doubled.*\n.* --accept a\/b\n/);
    const { text } = pinned(storedRun(both), first.text, "a/b");
    expect(verdictOf(text, both[2])).toBe("known-divergence");
    expect(text).toMatch(/title: 999 coins are doubled.*\n {4}kind: defect/);
  });

  test("accepts only the finding that is named, and refuses a name that there is not", () => {
    const run = storedRun([counting("a/b", DOUBLED), counting("a/c", "Lost item=cap by=1 found=0")]);
    expect(pinned(run, undefined, "a/c").text).not.toContain("Doubled");
    expect(() => pinned(run, undefined, "a/d")).toThrow(/no finding "a\/d"/);
  });

  test("does not move a pin to a worse breach in passing", () => {
    const file = fileWith(`steps: {a/b: ${onLedger(DOUBLED)}}`);
    expect(pinned(storedRun([counting("a/b", "Doubled item=coins by=5999 found=7000")]), file).text).toBe(file);
  });

  test("names the cases of one cause once, and a further case is new", () => {
    const cases = Array.from({ length: 30 }, (_, index) => counting(`pair/case-${index}`, DOUBLED));
    const { text } = pinned(storedRun(cases), undefined, "pair/case-7");
    expect(text.match(/Doubled|id: P/g)).toEqual(["id: P", "Doubled"]);
    expect(cases.every((each) => verdictOf(text, each) === "known-divergence")).toBe(true);
    expect(verdictOf(text, counting("pair/case-30", DOUBLED))).toBe("new-divergence");
    const fewer = pinned(storedRun([counting("pair/case-3")]), text).text;
    expect(fewer).toBe(text.replace("          - pair/case-3\n", ""));
  });

  const OWN = `format: 3
divergences:
  - id: P1
    title: Our own words
    reason: The players asked for it. # agreed in June
    steps:
      a/one: {alice declines: {alice ui: [Transient text="No deal"]}}
      a/two: {alice declines: {alice ui: [Transient text="No deal"]}}
`;
  const reverted = [saying("a/one", STOCK), saying("a/two", STOCK)];

  test.each([
    ["a recording", { target: { kind: "recording", name: "night.zip" } }, /tested no server/],
    [
      "the bundled recording",
      { target: { kind: "recording", name: "the bundled recording" } },
      /says nothing about your/,
    ],
    ["a killed run", { complete: false }, /ended early/],
  ])("removes nothing on the word of %s", (_, more, why) => {
    expect(pinned(storedRun(reverted, more), OWN)).toEqual({ text: OWN, said: expect.stringMatching(why) });
  });

  test("removes an entry only when all of it was played, and then shows its words", () => {
    expect(pinned(storedRun([reverted[0]]), OWN).text).toBe(OWN.replace(/ +a\/one.*\n/, ""));
    const { text, said } = pinned(storedRun(reverted), OWN);
    expect(text).not.toContain("P1");
    expect(said).toMatch(/P1 title: Our own words.*P1 reason: The players asked for it\..*# agreed in June/s);
  });

  test("keeps a change until every scenario that it covers was played", () => {
    const file = fileWith(`changes: [{expected: 'Transient text="${STOCK}"', received: 'Transient text="No deal"'}]`);
    expect(pinned(storedRun(reverted), file)).toEqual({
      text: file,
      said: expect.stringMatching(/^kept +P1.*also covers /),
    });
  });

  test("gives a change that holds elsewhere an exception", () => {
    const file = fileWith(`changes: [{expected: 'Transient text="${STOCK}"', received: 'Transient text="No deal"'}]`);
    const results = [saying("a/one", "No deal"), saying("a/two", STOCK)];
    const { text } = pinned(storedRun(results), file);
    expect(results.map((each) => verdictOf(text, each))).toEqual(["known-divergence", "known-divergence"]);
  });

  test("edits a file that uses an alias", () => {
    const file = OWN.replace("a/one: {", "a/one: &ours {").replace(/a\/two: .*/, "a/two: *ours");
    const { text } = pinned(storedRun([reverted[0]]), file);
    expect([verdictOf(text, reverted[0]), verdictOf(text, saying("a/two", "No deal"))]).toEqual([
      "conforms",
      "known-divergence",
    ]);
  });

  describe("and a bundled defect", () => {
    const ID = "race/stack-merged-into-itself";
    const [{ written }] = pinsIn("format: 3").stepsIn.get(ID);
    const [broken, fixed] = [counting(ID, ...{ ...written.received, ...written.edits }["ledger asked"]), counting(ID)];

    test("accepts its fix, and not its return", () => {
      const { text } = pinned(storedRun([fixed]));
      expect([verdictOf(text, fixed), verdictOf(text, broken)]).toEqual(["conforms", "new-divergence"]);
      expect(pinned(storedRun([broken]), text).text).toBe(text);
      expect(pinned(storedRun([broken]), text, ID).text).not.toMatch(/B34|P1/);
    });

    test("learns that it comes and goes", () => {
      const { text } = pinned(storedRun([broken, { ...fixed, round: 2 }]));
      expect([verdictOf(text, fixed), verdictOf(text, broken)]).toEqual(["conforms", "known-divergence"]);
    });
  });
});

test("a pinned number still fits once the suite has a name for it", () => {
  expect(["Eat(0x40)", "0x40", "Other(0x140)", "0x400"].map((value) => fits("0x40", value))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { expectationsFor } from "../src/cli/selection.js";
import {
  alteredRecording,
  cli,
  folderWith,
  ignoringDaggers,
  recording,
  rewording,
  runOf,
  scenarios,
  without,
} from "./support.js";

const OWN = `# Our fork
format: 3
absent:
  - B4
skip:
  - match: gift/refused
    reason: We have no such option.
divergences:
  - id: P1
    title: A blunter decline
    kind: fork
    claims: [DECLINE.3, FORK.9]
    reason: The players asked for it.
    changes:
      - expected: Transient text="Trade confirmation failed..."
        received: Transient text="No deal"
  - id: P2
    reason: Nobody needs that.
    source: Trade.cs
    seen:
      - scenario: no-trade/accept-is-confirmed
        step: alice accepts
        received:
          alice ui: []
    steps:
      no-trade/requests-get-no-answer:
        alice resets: {alice ui: [extra ResetTrade who=alice]}
`;
const fileWith = (content) => join(folderWith({ "fork.yaml": content }), "fork.yaml");
const load = (content) => expectationsFor(scenarios, fileWith(content));
const lineOf = (text) => OWN.slice(0, OWN.indexOf(text)).split("\n").length;
const scenariosOf = ({ out }) => JSON.parse(readFileSync(join(out, "run.json"), "utf8")).scenarios;

test.each([
  ["with CRLF", OWN.replaceAll("\n", "\r\n")],
  ["with CR", OWN.replaceAll("\n", "\r")],
  ["with no-break spaces", OWN.replace(/^ +|: /gm, (spaces) => spaces.replaceAll(" ", "\u00a0"))],
  ["with a BOM", `\ufeff${OWN}`],
  ["in UTF-16", Buffer.from(`\ufeff${OWN}`, "utf16le")],
  ["with quotes and trailing spaces", OWN.replace(/(step|id|format): (.*)/g, '$1: "$2"  ')],
  ["with a kind in capitals", OWN.replace("kind: fork", "kind: Fork")],
])("the file reads the same %s", (_, content) => {
  expect(load(content).pins.entries).toEqual(load(OWN).pins.entries);
});

test("the file adds to the bundled one, and takes out what is absent", () => {
  const ids = load(OWN).pins.entries.map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(["D1", "B3", "P1", "P2"]));
  expect(ids).not.toContain("B4");
});

test.each([
  ["kind: fork", "kind: frok", /kind: Invalid option/],
  ["source: Trade", "sauce: Trade", /sauce/],
  ["scenario: no-trade/accept-is-confirmed", "scenario: open/nonesuch", /there is no scenario open\/nonesuch/],
  ["alice resets: {alice ui", "alice resets: {alice iu", /alice iu/],
  ["[extra ResetTrade who=alice]", "[]", /at least one edit/],
  ["id: P2", "id: P1", /used twice/],
  ["    kind: fork", "\tkind: fork", /[Tt]ab/],
  ["format: 3", "format: 4", /reads formats 1 to 3/],
  ["DECLINE.3", "DECLINE.33", /there is no claim DECLINE\.33/],
  ["- B4", "- B444", /no bundled divergence has the id B444/],
  ["match: gift/refused", "match: gfit", /matches no scenario/],
])("%j typed as %j is reported with its line", (right, wrong, cause) => {
  expect(() => load(OWN.replace(right, wrong))).toThrow(cause);
  expect(() => load(OWN.replace(right, wrong))).toThrow(`fork.yaml, line ${lineOf(right)}: `);
});

test("in format 1, an unknown claim is a warning with its line", () => {
  const warnings = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  load(OWN.replace("format: 3", "format: 1").replace("DECLINE.3", "DECLINE.33"));
  expect(warnings.mock.calls.join()).toContain(`line ${lineOf("DECLINE.3")}: there is no claim DECLINE.33`);
  warnings.mockRestore();
});

test("a skip in the file is the user's own", () => {
  const run = runOf(undefined, "gift/accepted", "gift/refused", "--strict", "--divergences", fileWith(OWN));
  expect(run).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Skipped: We have no such option\.\n {2}gift\/refused/),
  });
});

/** A recording's run, as if a build had played it. */
function live({ out }) {
  const run = JSON.parse(readFileSync(join(out, "run.json"), "utf8"));
  writeFileSync(join(out, "run.json"), JSON.stringify({ ...run, target: { kind: "build", name: "ace" } }));
  return out;
}

describe("pin", () => {
  const explain = (file) =>
    writeFileSync(file, readFileSync(file, "utf8").replace('reason: ""', "reason: Ours differs. # agreed"));

  test("adds, updates and removes an entry, keeps the comments and line ends, and wants a reason", () => {
    const start = "# Our fork\r\nformat: 3\r\ndivergences: []\r\n";
    const declines = (text) => alteredRecording(/^decline/, rewording(text));
    const [file, forked, forkedAgain] = [fileWith(start), declines("No deal"), declines("Never")];
    const pin = (path) => cli(["pin", live(runOf(path, "decline/*")), "--divergences", file]);
    const judged = (path) => runOf(path, "decline/*", "--divergences", file);
    expect(pin(forked).stdout).toMatch(/^added {4}P1: .*\nWrite a reason/);
    expect(judged(forked)).toMatchObject({ status: 2, stderr: expect.stringMatching(/line \d+: P1 has no reason/) });

    explain(file);
    expect([judged(forked).status, judged(forkedAgain).status]).toEqual([0, 1]);
    expect(judged(undefined)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/Gone: .* pin .*P1 no longer differs/s),
    });
    expect(pin(forkedAgain).stdout).toMatch(/^updated {2}P1/);
    expect(readFileSync(file, "utf8")).toContain("Ours differs. # agreed\r\n");
    expect(judged(forkedAgain).status).toBe(0);

    expect(pin(undefined).stdout).toMatch(/^kept +P1/);
    const declining = recording
      .whole()
      .scenarios.filter(
        ({ id, steps }) =>
          scenarios.some((each) => each.id === id) && JSON.stringify(steps).includes("Trade confirmation"),
      )
      .map(({ id }) => id);
    const whole = live(runOf(undefined, ...declining));
    expect(cli(["pin", whole, "--divergences", file]).stdout).toMatch(/^removed {2}P1.*Ours differs.*# agreed/s);
    expect(readFileSync(file, "utf8").replaceAll(/\s+/g, " ")).toBe(start.replaceAll(/\s+/g, " "));
  });

  test("a difference in one step is pinned by its edits, which are updated and removed again", () => {
    const id = "no-trade/accept-is-confirmed";
    const answering = (text) => alteredRecording(/^no-trade\/accept/, rewording(text, "You have accepted the offer"));
    const [file, first, second] = [fileWith("format: 3\n"), answering("Of what?"), answering("No trade")];
    const pin = (path) => cli(["pin", live(runOf(path, id)), "--divergences", file]).stdout;
    const statuses = () => [first, second, undefined].map((path) => runOf(path, id, "--divergences", file).status);
    pin(first);
    explain(file);
    expect(readFileSync(file, "utf8")).toContain(
      'alice accepts: {alice ui: [1 as expected, Transient text="Of what?"]}',
    );
    expect(statuses()).toEqual([0, 1, 1]);
    expect(pin(second)).toMatch(/^updated {2}P1/);
    expect(statuses()).toEqual([1, 0, 1]);
    expect(pin(undefined)).toMatch(/^removed {2}P1/);
    expect(readFileSync(file, "utf8")).not.toContain(id);
  });

  test("one changed text is one short entry, also where it shows in givens and in a bundled pin", () => {
    const patterns = ["accept/*", "capacity/*"];
    const fork = alteredRecording(/^accept\/|^capacity\//, rewording("Done deal", "You have accepted the offer"));
    const { cwd } = cli(["pin", runOf(fork, ...patterns).out]);
    const file = join(cwd, "divergences.yaml");
    expect(readFileSync(file, "utf8").split("\n").length).toBeLessThan(16);
    explain(file);
    expect(cli(["run", ...patterns, "--recording", fork], { cwd }).status).toBe(0);
  });

  test("a refused given is one cause, blocks its scenarios once pinned, and shows when it is fixed", () => {
    const patterns = ["decline/*", "offer/tells-both", "close/tells-both", "open/registers-both"];
    const fork = alteredRecording(/^decline\/|^(offer|close)\/tells-both|^open\/registers-both/, ignoringDaggers);
    const red = runOf(fork, ...patterns);
    expect(red.stdout.match(/^NEW DIVERGENCE|^blocks .*/gm)).toEqual([
      "NEW DIVERGENCE",
      "blocks 2 scenarios: decline/keeps-the-offer, close/tells-both",
    ]);
    const file = join(folderWith(), "fork.yaml");
    expect(cli(["pin", red.out, "--divergences", file]).stdout.match(/^added/gm)).toHaveLength(1);
    explain(file);
    const under = (...chosen) => runOf(fork, ...chosen, "--divergences", file);
    const pinned = under("offer/tells-both", "open/registers-both");
    expect(pinned.status).toBe(0);
    expect(scenariosOf(pinned)).toContainEqual(
      expect.objectContaining({ verdict: "skipped", reason: expect.stringMatching(/^blocked by P1/) }),
    );
    expect(under("offer/tells-both").status).toBe(2);
    // The recording went on past the given, so it holds no count from there, and the pin does not excuse that.
    expect(scenariosOf(under("close/tells-both"))).toMatchObject([{ verdict: "not-run" }]);
    expect(runOf(undefined, "close/tells-both", "--divergences", file).stdout).toContain("P1 no longer differs");
  });

  test("says that a bundled divergence is absent, and takes that back when it returns", () => {
    const id = "offer-refused/unique-without-a-word";
    const fixed = alteredRecording(
      /unique-without/,
      without(({ body }) => body.text?.includes("cannot pick up more")),
    );
    const file = join(folderWith(), "fork.yaml");
    cli(["pin", runOf(fixed, "D3").out, "--divergences", file]);
    expect(readFileSync(file, "utf8")).toContain("absent:\n  - D3\n");
    expect(runOf(fixed, id, "--divergences", file).status).toBe(0);
    expect(cli(["pin", live(runOf(undefined, id)), "--divergences", file]).stdout).toMatch(
      /^updated {2}D3 occurs again\n[^\n]*now describes/,
    );
  });
});

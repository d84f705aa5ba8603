import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { CLAIMS } from "../src/claims/catalogue.js";
import { SavedRun } from "../src/record/saved-run.js";
import { compareRuns } from "../src/report/diff/compare.js";
import { DIFF_FORMATS } from "../src/report/diff/formats.js";
import { claimResultOf } from "../src/report/facts/claim-results.js";
import { accountOf } from "../src/report/facts/overview.js";
import { runPage } from "../src/report/html/run-page.js";
import { summaryMarkdown } from "../src/report/text/markdown.js";
import { alteredRecording, cli, editing, folderWith, replay, rewording, runOf, without } from "./support.js";

const HOSTILE =
  '</td></script><script>document.title="owned"</script><img src=x> ]]> & ``` [a](b) @all \u001b[2J\u0000\r\n# x';
const [DECLINE, REGISTERS, SLOT] = [
  "decline/keeps-the-offer",
  "open/registers-both",
  "defect/item-lost-for-want-of-a-slot",
];

// A server that stamps its trades, words a decline differently, and no longer shows D3.
const stamping = editing("RegisterTrade", (body) => ({ ...body, stamp: 7n }));
const withoutD3 = without(({ name, body }) => name === "Chat" && body.text.includes("cannot pick up more"));
const EARLY_ACCEPT = "defect/accept-from-before-the-trade";
const ALTERATIONS = {
  [DECLINE]: (transcript) => stamping(rewording(HOSTILE)(transcript)),
  [REGISTERS]: stamping,
  "offer-refused/unique-without-a-word": withoutD3,
};
const IDS = [
  ...Object.keys(ALTERATIONS),
  SLOT,
  "busy/keeps-the-offer",
  "offered-item/cannot-be-used",
  "transfer/at-any-distance",
  "defect/stack-doubled-by-a-merge",
  "defect/worn-item-lost-for-want-of-a-slot",
  "defect/split-into-what-is-closed",
  EARLY_ACCEPT,
];
const altered = alteredRecording(
  new RegExp(`^(${IDS.join("|")})$`),
  (transcript, _, id) => ALTERATIONS[id]?.(transcript) ?? transcript,
);
const { out, stdout } = runOf(altered, ...IDS);
const read = (name) => readFileSync(join(out, name), "utf8");
const saved = SavedRun.open(out);
const run = saved.whole();
const pageOf = (run) => runPage(run, saved);
const summaryOf = (run) => summaryMarkdown(run, accountOf(run), out);

test("the server's text moves no cursor and starts no line", () => {
  expect(stdout).toContain("\\u001b[2J\\u0000\\r\\n# x");
  for (const text of [stdout, read("summary.md"), read("junit.xml")]) expect(text).not.toMatch(/[^\P{Cc}\n]|^# x/mu);
});

test("in Markdown it is escaped, or fenced beyond its reach", () => {
  const prose = read("summary.md").replace(/^( *`{3,})\w+\n.*?\n\1$/gms, "");
  expect(prose).toContain("\\<script\\>");
  expect(prose).not.toMatch(/(?<!\\)[<`[@]/);
});

test("the summary has every change, and the commands to play it again and to pin it", () => {
  const summary = read("summary.md");
  expect(summary.match(/^### "?\w+/gm)).toEqual(["### RegisterTrade", '### "Trade']);
  expect(summary).toContain(` run ${DECLINE} --recording ${altered}\n`);
  expect(summary).toContain(` pin ${out}\n`);
});

test("scenarios that one cause blocks are listed once, with it", async () => {
  const ids = [DECLINE, SLOT, "busy/keeps-the-offer"];
  const silent = without(({ name }) => name === "RegisterTrade");
  const scenarios = [];
  for (const id of ids) scenarios.push(await replay(id, "bob", silent));
  const page = pageOf({ ...run, scenarios });
  const whatIsNew = page.slice(page.indexOf('id="new"'), page.indexOf('id="known"'));
  expect(whatIsNew.match(/<article|<li/g)).toEqual(["<article"]);
  expect(whatIsNew).toMatch(new RegExp(`It blocks 3 scenarios.*${ids.join(".*")}`));
  expect(summaryOf({ ...run, scenarios })).toContain(`It blocks 3 scenarios: ${ids.join(", ")}.`);
});

test("the header says what the server ran with, and what was left out", () => {
  const more = { mods: ["Tax"], properties: { pk_server: "true" }, worldVersion: "v0.9", leftOut: ["Content"] };
  const installed = { ...run, target: { ...run.target, ...more } };
  for (const text of [pageOf(installed), summaryOf(installed).replaceAll("\\", "")]) {
    expect(text).toMatch(/left out: Content.*Mods: Tax.*Properties: pk_server=true.*World: v0\.9/s);
  }
});

describe("a claim", () => {
  const standingOf = (claim, scenarios = run.scenarios) => claimResultOf({ ...run, scenarios }, claim).standing;
  const citing = (id, claims) => [{ ...run.scenarios.find((each) => each.id === id), claims }];

  test("has a known divergence only where one names it", () => {
    const scenarios = citing(SLOT, ["SILENT.19", "T1.1"]);
    expect([standingOf("SILENT.19", scenarios), standingOf("T1.1", scenarios)]).toEqual(["known divergence", "holds"]);
  });

  test("is blamed for a reworded text only if it is about that text", () => {
    expect([standingOf("DECLINE.3"), standingOf("DECLINE.5")]).toEqual(["new divergence", "holds"]);
  });

  test("is not blamed for a difference in a given", () => {
    const [result] = citing(DECLINE, ["DECLINE.5"]);
    const steps = result.steps.map((step) => (step.kind === "given" ? step : { ...step, outcome: "agrees" }));
    expect(steps.map(({ outcome }) => outcome)).toContain("new");
    expect(standingOf("DECLINE.5", [{ ...result, steps }])).toBe("holds");
    expect(standingOf("DECLINE.5", [{ ...result, steps, blockedAt: "alice offers dagger" }])).toBe("not run");
  });

  test("no longer differs when its pin did not occur", () => expect(standingOf("FAIL.10")).toBe("no longer differs"));
});

const executablePath = which.sync("chromium", { nothrow: true });

test("Chromium is there for the report's tests", ({ skip }) => {
  const problem = "NOT TESTED: the HTML report, since chromium is not on the PATH.";
  if (!executablePath && !process.env.CI) {
    process.stderr.write(`\n${problem}\n`);
    skip(problem);
  }
  expect(executablePath, problem).toBeTruthy();
});

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser = null;
  beforeAll(async () => {
    const args = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
      (what) => `--disable-${what}`,
    );
    browser = await chromium.launch({ executablePath, args });
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser.close());

  async function open(options = {}, address = "", file = join(out, "report.html")) {
    const page = await browser.newPage(options);
    const events = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("pageerror", (error) => events.push(error.message));
    page.on("console", (message) => events.push(message.text()));
    await page.goto(pathToFileURL(file).href + address);
    return { page, events };
  }

  const at = (page, id) => page.locator(`[id="${id}"]`);
  const topOf = async (locator) => Math.round((await locator.boundingBox()).y);
  async function unfold(page, selector) {
    await page.locator(selector).evaluateAll((all) => all.map((each) => each.setAttribute("open", "")));
    await page.locator(".scenario[open]:not(:has(.command))").first().waitFor({ state: "detached" });
  }
  const PHONE = { viewport: { width: 390, height: 800 } };

  test("the report opens on the verdict and what is new, loads nothing, and shows text as text", async () => {
    const { page, events } = await open();
    expect(await page.textContent("h1")).toBe("The server differs");
    expect(await topOf(page.locator(".items li").last())).toBeLessThan(page.viewportSize().height);
    await at(page, DECLINE).locator("> summary").click();
    await at(page, DECLINE).getByLabel("Show all bytes").check();
    await page.locator(".bytes td", { hasText: "</script><script>" }).first().waitFor();
    expect(await page.locator("img, main script").count()).toBe(0);
    expect(await page.locator(".claims tbody tr").count()).toBe(CLAIMS.length);
    expect(events).toEqual([page.url()]);
  });

  test("what is new holds each change once, with only the new field marked and the command to run", async () => {
    const { page } = await open();
    const cards = page.locator("#new .card");
    expect(await cards.count()).toBe(3);
    expect(await cards.nth(0).locator("mark").allTextContents()).toEqual(["stamp=0", "stamp=7", "stamp=0", "stamp=7"]);
    expect(await cards.nth(1).locator("mark", { hasText: "<script>" }).count()).toBe(2);
    expect(await cards.nth(1).textContent()).toContain(` run ${DECLINE} --recording ${altered}`);
    expect(await cards.nth(2).textContent()).toMatch(/D3 no longer differs.* pin /s);
    await cards.nth(0).getByRole("link", { name: REGISTERS }).click();
    const marks = await at(page, `${REGISTERS}:step-1`).locator("mark").allTextContents();
    expect(new Set(marks)).toEqual(new Set(["stamp=0", "stamp=7"]));
  });

  test("a known divergence shows its cause, the ledger's table and the log's lines", async () => {
    const { page } = await open({}, `#${SLOT}`);
    await at(page, SLOT).locator("summary", { hasText: "SplitToContainer" }).waitFor();
    expect(await at(page, SLOT).locator(".breaches tbody").innerText()).toMatch(/dagger\s+1\s+0\s+nowhere/);
    expect(await at(page, "B7").locator("pre").textContent()).toContain("NullReferenceException");
    expect(await at(page, "D2").textContent()).toContain("It should say");
    const firstBreach = (id) => at(page, id).locator(".breaches tbody tr").first().locator("td").allTextContents();
    expect([await firstBreach("B12"), await firstBreach("B13")]).toMatchObject([
      ["arrows", "10", "8", expect.any(String)],
      ["cap", "1", "0", "nowhere"],
    ]);
  });

  test("a card numbers its steps as the diagram does", async () => {
    const { page } = await open({}, `#${SLOT}`);
    await at(page, SLOT).locator(".diagram").waitFor();
    const inTheCard = await at(page, "B3").locator(".steps dt").allTextContents();
    const inTheDiagram = await at(page, SLOT).locator(".step > :first-child > a").allTextContents();
    expect(inTheDiagram.slice(0, inTheCard.length)).toEqual(inTheCard);
    expect(inTheCard).toContain("step 2");
  });

  test("a known divergence stays listed when a new difference lies over it", async () => {
    const recording = alteredRecording(/^defect\/accept-from/, rewording("Swapping", "The items are being traded"));
    const { page } = await open({}, "", join(runOf(recording, EARLY_ACCEPT).out, "report.html"));
    expect(await page.locator("#new .card h3").allTextContents()).toEqual([
      expect.stringContaining('now reads "Swapping"'),
    ]);
    expect(await at(page, "B1").innerText()).toMatch(/bypasses.*a new difference lies over it/s);
  });

  test("the filter finds divergences and messages, and takes an id whole", async () => {
    const { page } = await open();
    const found = async (words) => {
      await page.fill("[name=words]", words);
      return page.locator("[data-words]:visible").evaluateAll((all) => all.map(({ id }) => id));
    };
    expect(await found("b3")).toEqual(["B3", SLOT, "SILENT.19"]);
    expect(await found("QUIRK.1")).toEqual(["finding:1", "D1", REGISTERS, "QUIRK.1"]);
    expect(await found("SplitToContainer accept")).toEqual([SLOT]);
    expect(await page.textContent("output")).toBe("Divergences: 0. Scenarios: 1. Claims: 0.");
    const cards = async (words) => (await found(words)).filter((id) => /^(B\d+|finding:\d+)$/.test(id));
    for (const words of ["dupe", "duplicate", "doubled coins", "money"]) expect(await cards(words)).toEqual(["B10"]);
    expect(await cards("lost")).toEqual(["B3", "B13"]);
    expect(await cards("ignored delivery")).toEqual(["B3"]);
    expect(await cards("stamp")).toEqual(["finding:1"]);
  });

  test("a message opens by keyboard on its bytes, with their names", async () => {
    const { page } = await open({}, `#${REGISTERS}:step-1`);
    await at(page, `${REGISTERS}:step-1`).locator("> summary").focus();
    // Past the step's own link, to its request.
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    expect(await page.locator(".bytes tbody").innerText()).toMatch(
      /^0\tb1 f7 00 00\tframe.opcode\t.*\n8\tf6 01 00 00\tframe.type\tOpenTrade\(0x1F6\)\n12\t.*\(bob\)$/s,
    );
  });

  test("every link leads to one address", async () => {
    const { page } = await open();
    await unfold(page, ".scenario");
    const ids = await page.locator("[id]").evaluateAll((all) => all.map(({ id }) => `#${id}`));
    const links = await page.locator("a").evaluateAll((all) => all.map(({ hash }) => hash));
    expect(new Set(ids).size).toBe(ids.length);
    expect(links.filter((hash) => !ids.includes(hash))).toEqual([]);
    expect(links).toEqual(expect.arrayContaining(["#B3", "#QUIRK.1", `#${SLOT}`, `#${SLOT}:given-4`]));
  });

  test.each([
    ["a desktop", {}],
    ["a phone", PHONE],
  ])(
    "on %s a link lands below the bar, and Back returns to the place, the focus and the filter",
    async (_, options) => {
      const { page } = await open(options);
      await page.selectOption("[name=verdict]", "known-divergence");
      const link = at(page, "SILENT.19").getByRole("link", { name: SLOT });
      await link.scrollIntoViewIfNeeded();
      const before = await topOf(link);
      await link.click();
      await at(page, SLOT).locator("summary:focus").waitFor();
      const bar = await page.locator("form").boundingBox();
      expect((await topOf(at(page, SLOT))) - bar.y - bar.height).toBeGreaterThanOrEqual(0);
      expect((await topOf(at(page, SLOT))) - bar.y - bar.height).toBeLessThan(20);
      await page.goBack();
      await link.and(page.locator(":focus")).waitFor();
      expect(Math.abs((await topOf(link)) - before)).toBeLessThanOrEqual(1);

      await page.click('.items a[href="#finding:2"]');
      await at(page, "finding:2").waitFor();
      await page.goBack();
      await page.locator(".items a:focus").waitFor();
      expect(await page.inputValue("[name=verdict]")).toBe("known-divergence");
    },
  );

  test("it follows the colour scheme, and nothing scrolls sideways on a phone with all unfolded", async () => {
    const { page } = await open(PHONE);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe("rgb(246, 247, 249)");
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).toBe("rgb(15, 18, 23)");
    await unfold(page, ".scenario");
    await unfold(page, `details:not([data-bytes]), [id="${DECLINE}"] details`);
    await page.locator("[data-bytes][open]").last().locator("table").waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  const unplayed = (id, verdict, reason) => ({
    ...run.scenarios[0],
    id,
    verdict,
    reason,
    steps: [],
    divergences: [],
    effect: undefined,
  });
  const calm = run.scenarios.filter(({ verdict }) => verdict !== "new-divergence");
  const diffPageOf = (after) => DIFF_FORMATS.html(compareRuns(run, after));
  const LONG = `No answer from ${"a-very-long-name".repeat(9)}`;

  test.each([
    [
      "could not tell",
      () => pageOf({ ...run, scenarios: [...calm, unplayed("a/b", "not-run", LONG)] }),
      "Could not tell",
      /Unsure\s+1 scenario could not run. No answer/,
    ],
    [
      "skips",
      () => pageOf({ ...run, scenarios: [...calm, unplayed("a/b", "skipped", LONG)] }),
      "As expected",
      /1 skipped.*Skipped: No answer/s,
    ],
    ["an empty diff", () => diffPageOf(run), "The same", /No difference in \d+ scenarios.*Nothing got worse\./s],
    [
      "a diff that could not tell",
      () => diffPageOf({ ...run, scenarios: [unplayed(SLOT, "not-run", LONG)] }),
      "Could not tell",
      /Could not run: after: No answer/,
    ],
  ])("the page for %s says so, in both schemes and on a phone", async (_, source, headline, words) => {
    const file = join(folderWith({ "page.html": source() }), "page.html");
    for (const colorScheme of ["light", "dark"]) {
      const { page, events } = await open({ ...PHONE, colorScheme }, "", file);
      expect(await page.textContent("h1")).toBe(headline);
      expect(await page.innerText("body")).toMatch(words);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      expect(events).toEqual([page.url()]);
    }
  });

  test("a diff links to each change in both runs, and says how to play it again", async () => {
    const file = join(folderWith(), "upgrade #1", "diff.html");
    const before = runOf(undefined, DECLINE).out;
    cli(["diff", before, out, "--out", file]);
    const { page } = await open(PHONE, "", file);
    expect(await page.locator(".card .command").first().textContent()).toContain(
      ` run ${DECLINE} --recording ${altered}`,
    );
    for (const [side, headline] of [
      ["before", "As expected"],
      ["after", "The server differs"],
    ]) {
      await page.locator(".card").getByRole("link", { name: side }).first().click();
      await at(page, DECLINE).locator(".diagram").waitFor();
      expect(await page.textContent("h1")).toBe(headline);
      await page.goBack();
    }
  });

  test("a generated case that went as expected takes one line", async () => {
    const [{ steps }] = calm;
    const cases = Array.from({ length: 2000 }, (_, at) => ({
      ...unplayed(`pair/case-${at}`, "conforms"),
      steps,
      claims: [],
      case: { moves: [] },
    }));
    const source = pageOf({ ...run, scenarios: [...run.scenarios, ...cases] });
    expect(source.length - pageOf(run).length).toBeLessThan(cases.length * 300);
    const { page } = await open({}, "#pair/case-1999", join(folderWith({ "page.html": source }), "page.html"));
    await page.locator('[id="pair/case-1999"]:focus').waitFor();
  });

  test("the diagrams of what is new can be read without scripts", async () => {
    const { page } = await open({ javaScriptEnabled: false });
    await at(page, REGISTERS).locator("> summary").click();
    expect(await at(page, `${REGISTERS}:step-1`).innerText()).toContain("stamp=7");
  });

  test("the JUnit file is well-formed, with the text intact", async () => {
    const { page } = await open();
    const parsed = await page.evaluate((xml) => {
      const all = (name) => [...new DOMParser().parseFromString(xml, "text/xml").querySelectorAll(name)];
      return { errors: all("parsererror").length, failures: all("failure").map(({ textContent }) => textContent) };
    }, read("junit.xml"));
    expect(parsed).toEqual({
      errors: 0,
      failures: expect.arrayContaining([expect.stringContaining("<img src=x> ]]> & ")]),
    });
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { CLAIMS } from "../src/claims/catalogue.js";
import { alteredRecording, rewording, runOf } from "./support.js";

const HOSTILE = '</td><script>document.title="owned"</script><img src=x> ]]> & ``` [a](b) @all \u001b[2J\u0000\r\n# x';
const { out, stdout } = runOf(alteredRecording(/^decline\/keeps/, rewording(HOSTILE)));
const read = (name) => readFileSync(join(out, name), "utf8");

test("the server's text moves no cursor and starts no line", () => {
  expect(stdout).toContain("\\u001b[2J\\u0000\\r\\n# x");
  for (const text of [stdout, read("summary.md"), read("junit.xml")]) expect(text).not.toMatch(/[^\P{Cc}\n]|^# x/mu);
});

test("in Markdown it is escaped, or fenced beyond its reach", () => {
  const prose = read("summary.md").replace(/^````text\n.*?\n````$/gms, "");
  expect(prose).toContain("\\<script\\>");
  expect(prose).not.toMatch(/(?<!\\)[<`[@]/);
});

const executablePath = which.sync("chromium", { nothrow: true });

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser = null;
  beforeAll(async () => {
    const args = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
      (what) => `--disable-${what}`,
    );
    browser = await chromium.launch({ executablePath, args });
  });
  afterAll(() => browser.close());

  async function open(options = {}) {
    const page = await browser.newPage(options);
    const events = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("pageerror", (error) => events.push(error.message));
    page.on("console", (message) => events.push(message.text()));
    await page.goto(pathToFileURL(join(out, "report.html")).href);
    return { page, events };
  }

  test("the report opens on the verdict and what is new, loads nothing, and shows text as text", async () => {
    const { page, events } = await open();
    expect(await page.textContent("h1")).toBe("The server differs");
    const marked = page.locator(".card mark", { hasText: "<script>" }).first();
    expect((await marked.boundingBox()).y).toBeLessThan(page.viewportSize().height);
    expect(await page.locator("img, main script").count()).toBe(0);
    expect(await page.locator(".claims tbody tr").count()).toBe(CLAIMS.length);
    expect(events).toEqual([page.url()]);
  });

  test("the filter, a diagram and its raw bytes work by keyboard", async () => {
    const { page } = await open();
    await page.focus("[name=words]");
    await page.keyboard.type("decline.5");
    expect(await page.textContent("output")).toBe("Scenarios: 1. Claims: 1.");
    const scenario = page.locator(".scenario:visible");
    // Past the other filter and the three links.
    for (const key of [...Array(5).fill("Tab"), "Enter"]) await page.keyboard.press(key);
    expect(await scenario.locator(".names span").allTextContents()).toEqual(["alice", "server", "bob"]);
    expect(await scenario.locator(".differs mark:visible").count()).toBe(4);
    expect(await scenario.locator(".bytes:visible").count()).toBe(0);
    for (const key of ["Tab", "Space"]) await page.keyboard.press(key);
    expect(await scenario.locator(".bytes:visible").first().textContent()).toMatch(/^b0f70000 /);
  });

  test("a link opens its scenario, even one that is filtered out", async () => {
    const { page } = await open();
    await page.selectOption("[name=verdict]", "conforms");
    await page.click('.card a[href="#open/registers-both"]');
    expect(await page.locator('[id="open/registers-both"] .diagram').isVisible()).toBe(true);
  });

  test("it follows the colour scheme, and fits a phone", async () => {
    const looks = async (colorScheme) => {
      const { page } = await open({ colorScheme, viewport: { width: 390, height: 800 } });
      return page.evaluate(() => [
        getComputedStyle(document.body).backgroundColor,
        document.documentElement.scrollWidth,
      ]);
    };
    expect([await looks("light"), await looks("dark")]).toEqual([
      ["rgb(246, 247, 249)", 390],
      ["rgb(15, 18, 23)", 390],
    ]);
  });

  test("the JUnit file is well-formed, with the text intact", async () => {
    const { page } = await open();
    const parsed = await page.evaluate((xml) => {
      const all = (name) => [...new DOMParser().parseFromString(xml, "text/xml").querySelectorAll(name)];
      return { errors: all("parsererror").length, failures: all("failure").map(({ textContent }) => textContent) };
    }, read("junit.xml"));
    expect(parsed).toEqual({ errors: 0, failures: [expect.stringContaining("<img src=x> ]]> & ")] });
  });
});

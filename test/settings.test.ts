import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { chooseTarget } from "../src/cli/target-choice.js";
import { MEGABYTE, packageFile } from "../src/files.js";
import { folderWith } from "./support.js";

const ACCOUNTS = 'BOT_1_ACCOUNT=one\nBOT_1_PASSWORD="a#b c"\nBOT_2_ACCOUNT=two\nBOT_2_PASSWORD=two\n';
const CLEAN = `ACE_HOST=127.0.0.1\nACE_PORT=9010\n${ACCOUNTS}`;
const home = process.cwd();
afterEach(() => {
  process.chdir(home);
  vi.unstubAllEnvs();
});

function chosen(file, flags = {}, env = {}) {
  for (const name of Object.keys(process.env)) if (/^(ACE|BOT)_/.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  process.chdir(folderWith({ ".env": file }));
  return chooseTarget(flags);
}

test.each([
  ["clean", CLEAN],
  ["with CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["with a BOM", `\ufeff${CLEAN}`],
  ["in UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["with spaces and blank lines", CLEAN.replaceAll("=", " = ").replaceAll("\n", "  \n\n  ")],
  ["with quotes, export and comments", `export ACE_HOST='127.0.0.1' # here\nACE_PORT="9010"\n${ACCOUNTS}`],
  ["with the port in the host", `ACE_HOST=127.0.0.1:9010\n${ACCOUNTS}`],
])(".env %s chooses the server", (_, file) => {
  const accounts = [
    { account: "one", password: "a#b c" },
    { account: "two", password: "two" },
  ];
  expect(chosen(file)).toMatchObject({ kind: "server", host: "127.0.0.1", port: 9010, accounts });
});

test.each([
  ["ACE_BUILD=", /ACE_BUILD is empty/],
  ["ACE_HOST=  ", /ACE_HOST is empty/],
  ["ACE_HOTS=127.0.0.1", /ACE_HOTS in \.env is not a setting/],
  ["ACE_HOST 127.0.0.1", /line 1: write it as ACE_HOST=value/],
  [ACCOUNTS, /ACE_HOST is not/],
  [CLEAN.replace("9010", "90l0"), /ACE_PORT must be a number/],
  [CLEAN.replace("127.0.0.1", "127.0.0.1:9000"), /Keep one/],
  [CLEAN.replace("127.0.0.1", "udp://127.0.0.1"), /is not a host/],
  [CLEAN.replace("ACCOUNT=two", "ACCOUNT=One"), /given twice/],
  [`${CLEAN}BOT_3_ACCOUNT=three`, /BOT_3_PASSWORD is not set/],
  [`${CLEAN}ACE_BUILD=ace`, /Both ACE_BUILD and ACE_HOST/],
])("%j is an error, never the recording", (file, cause) => {
  expect(() => chosen(file)).toThrow(cause);
});

test("a .env past its limit is refused", () => {
  expect(() => chosen("#".repeat(MEGABYTE + 1))).toThrow(/larger than the limit of 1 MB/);
});

test("a flag wins over the environment, and that over .env", () => {
  expect(chosen(CLEAN, {}, { ACE_PORT: "9020" }).port).toBe(9020);
  expect(chosen(CLEAN, { port: "9030" }, { ACE_PORT: "9020" }).port).toBe(9030);
  expect(chosen(CLEAN, {}, { ACE_BUILD: "ace" }).kind).toBe("build");
  expect(chosen(CLEAN, { recording: "run" }).kind).toBe("recording");
  expect(chosen("OTHER=1").kind).toBe("recording");
});

test("the example file is a valid .env", () => {
  expect(chosen(readFileSync(packageFile(".env.example")))).toMatchObject({ kind: "server", accounts: [{}, {}] });
});

import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { chooseTarget, flagsOf } from "../src/cli/target-choice.js";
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
  ["beside other programs' variables", `ACE_ROOT=/opt\nACE_SQL_AUTH_DATABASE_HOST=db\nKEY="a\nb c"\n${CLEAN}`],
  ["with the port in the host", `ACE_HOST=127.0.0.1:9010\n${ACCOUNTS}`],
])(".env %s chooses the server", (_, file) => {
  const accounts = [
    { account: "one", password: "a#b c" },
    { account: "two", password: "two" },
  ];
  expect(chosen(file)).toMatchObject({ kind: "server", host: "127.0.0.1", port: 9010, accounts });
});

test.each([
  ["", /\.env holds no setting/],
  ["\ufeff\r\n# ACE_BUILD=ace\r\n", /\.env holds no setting/],
  ["ACE_BUILD=", /ACE_BUILD is empty/],
  ["ACE_HOST=  ", /ACE_HOST is empty/],
  ["ACE_HOTS=127.0.0.1", /ACE_HOTS in \.env is not a setting/],
  ["ACE_HOST 127.0.0.1", /line 1: write it as ACE_HOST=value/],
  ["ACE_HSOT=127.0.0.1", /Did you mean ACE_HOST\?/],
  ["ace_build=ace", /Did you mean ACE_BUILD\?/],
  ['# Mine\n$env:ACE_HOST="127.0.0.1"', /line 2: write it as ACE_HOST=value/],
  ["set ACE_BUILD=ace", /line 1: write it as ACE_BUILD=value/],
  ["./ace", /line 1: write it as NAME=value/],
  [Buffer.concat([Buffer.from("# Mine\r\n"), Buffer.from(CLEAN, "utf16le")]), /line 2: this is UTF-16/],
  ["ACE_AS_INSTALLED=true", /ACE_BUILD is not/],
  ["ACE_BUILD=ace\nACE_AS_INSTALLED=ture", /must be true or false/],
  ["ACE_BUILD=ace\nACE_PROPERTIES=pk_server", /ACE_PROPERTIES takes NAME=VALUE/],
  ["ACE_BUILD=ace\nACE_SKILL_COUNT=0", /ACE_SKILL_COUNT must be a number/],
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

test.each([
  "ACE_HOST=127.0.0.1 BOT_1_ACCOUNT=one BOT_1_PASSWORD=hunter2",
  "OTHER=1; ACE_HOST=127.0.0.1; BOT_1_PASSWORD=hunter2",
  `ACE_HOST=one:hunter2@127.0.0.1\n${ACCOUNTS}`,
  `ACE_HOST=127.0.0.1:9000 one hunter2\n${ACCOUNTS}`,
  'ACE_BUILD="ace\nBOT_1_PASSWORD=hunter2"',
  "BOT_1_PASSWORD hunter2",
  "hunter2",
])("the error for %j repeats no password", (file) => {
  expect(() => chosen(file)).toThrow(/^(?!.*hunter2).+$/s);
});

test("a .env that Notepad saved as .env.txt is named", () => {
  process.chdir(folderWith({ ".env.txt": CLEAN }));
  expect(() => chooseTarget({})).toThrow(/not \.env\.txt/);
});

test("all that a fork needs fits in .env, and flags add to it", () => {
  const file = `ACE_BUILD=ace\nACE_AS_INSTALLED=yes\nACE_LOAD_SQL=C:\\my schema.sql; b.sql\nACE_PROPERTIES=a=True;b=1
    ACE_CLIENT_VERSION=x1\nACE_SKILL_COUNT=41`;
  const choice = chosen(file, { sql: ["b.sql", "c.sql"], property: ["b=x=y"] });
  expect(choice).toMatchObject({ clientVersion: "x1", skillCount: 41 });
  expect(flagsOf(choice)).toEqual({
    build: "ace",
    "as-installed": true,
    sql: ["C:\\my schema.sql", "b.sql", "c.sql"],
    property: ["a=true", "b=x=y"],
  });
  expect(() => chosen(CLEAN, { property: ["a=1"] })).toThrow(/go with --build/);
});

test.each(["C:\\ACE\\new\\release", "\\\\nas\\r#2\\", "#a\\n#"])("%s is read as typed, in quotes or not", (value) => {
  for (const quote of ["", '"', "'"]) {
    const typed = `${quote}${value}${quote} # mine\n`;
    expect(chosen(`ACE_BUILD=${typed}ACE_DOTNET="x"`)).toMatchObject({ build: value, dotnet: "x" });
    expect(chosen(`${CLEAN}BOT_3_PASSWORD=${typed}BOT_3_ACCOUNT="c"`).accounts[2].password).toBe(value);
  }
});

test("an empty .env does not stand in the way of a flag", () => {
  expect(chosen("", { build: "ace" }).kind).toBe("build");
  expect(chosen("", { recording: "run" }).kind).toBe("recording");
});

test("the choice about mods is a setting too, and is among the flags that run it again", () => {
  const file = "ACE_BUILD=ace\nACE_WITHOUT_MODS=true";
  expect(flagsOf(chosen(file))).toEqual({ build: "ace", "without-mods": true });
  expect(flagsOf(chosen(file, { asInstalled: true }))).toEqual({ build: "ace", "as-installed": true });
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

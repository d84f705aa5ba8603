import { InvalidArgumentError, Option } from "commander";

function filled(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It is empty.");
  return value;
}

const between =
  (least: number, most: number, isWhole = true) =>
  (value: string) => {
    const number = Number(filled(value));
    if (number >= least && number <= most && (!isWhole || Number.isInteger(number))) return number;
    throw new InvalidArgumentError(`It must be a ${isWhole ? "whole " : ""}number from ${least} to ${most}.`);
  };

export const text = (flags: string, help: string) => new Option(flags, help).argParser(filled);
export const whole = (flags: string, help: string, least: number, most: number) =>
  new Option(flags, help).argParser(between(least, most));

export const build = () => text("--build <path>", "start this ACE build, a folder or a release zip (ACE_BUILD)");
export const repeatable = (flags: string, help: string) =>
  new Option(flags, help).argParser((value, earlier: string[] = []) => [...earlier, filled(value)]);
export const ownData = () => [
  new Option("--as-installed", "keep the build's mods, Content and game settings (ACE_AS_INSTALLED)"),
  new Option("--without-mods", "test a build that has mods without them (ACE_WITHOUT_MODS)"),
  repeatable("--property <name=value>", "set a server property in the build; repeatable (ACE_PROPERTIES)"),
  repeatable("--sql <file>", "load this dump, schema or folder of scripts; repeatable (ACE_LOAD_SQL)"),
  repeatable("--database <name>", "load only this database of a dump that holds several; repeatable (ACE_DATABASES)"),
  text("--dats <dir>", "give the build these DAT files, not generated ones (ACE_DAT_FILES)"),
  text("--world-sql <file>", "load this SQL into the build's world database (ACE_WORLD_SQL)"),
];
export const timeoutScale = () =>
  new Option("--timeout-scale <x>", "multiply every time limit, for a slow machine").argParser(
    between(0.1, 100, false),
  );
export const liveTarget = () => [
  build(),
  text("--host <host>", "test the server running there, with the BOT_n accounts (ACE_HOST)"),
  text("--port <port>", "that server's port; 9000 if not given (ACE_PORT)"),
  ...ownData(),
  timeoutScale(),
];
export const recording = () => text("--recording <run>", "play against a saved run");
export const concurrency = () => whole("--concurrency <n>", "play at most this many at once", 1, 1000);
export const pace = () => [
  new Option("--quick", "play a short choice that covers the document, with no wait of more than 3 s").conflicts(
    "slow",
  ),
  new Option("--exhaustive", "with --build, add every case of the table of moves").conflicts("quick"),
  new Option("--slow", "include what waits a minute"),
];
export const divergences = () =>
  text("--divergences <file>", "the divergence file; ./divergences.yaml if there is one");
export const scenarios = () => text("--scenarios <path>", "add the scenarios in this file or folder");

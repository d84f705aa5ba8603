import { existsSync } from "node:fs";
import { parse } from "dotenv";
import type { Credentials } from "../bot/login.js";
import { UserError } from "../errors.js";
import { readText, SizeLimit } from "../files.js";

export type Variables = Record<string, string>;

const SETTING = /^(ACE_(BUILD|HOST|PORT|DOTNET|MARIADB)|BOT_[1-9]\d*_(ACCOUNT|PASSWORD))$/;
/** ACE's own Docker settings begin with ACE_ too, but have longer names. */
const LOOKS_LIKE_A_SETTING = /^(ACE[_-]?(HOST|BUILD|PORT)\w*|ACE_[A-Z]+|BOT_?\d+_?\w*)$/i;
const SETTINGS_FILE = ".env";

function settingsAmong(variables: NodeJS.ProcessEnv, where: string): Variables {
  const names = Object.keys(variables).filter((name) => LOOKS_LIKE_A_SETTING.test(name));
  const misspelt = names.find((name) => !SETTING.test(name));
  if (misspelt) {
    const known = "ACE_BUILD, ACE_HOST, ACE_PORT, ACE_DOTNET, ACE_MARIADB, BOT_1_ACCOUNT, BOT_1_PASSWORD and so on";
    throw new UserError(`${misspelt} in ${where} is not a setting. The settings are ${known}.`);
  }
  return Object.fromEntries(names.map((name) => [name, variables[name] ?? ""]));
}

function readSettingsFile(path: string): Variables {
  const text = readText(path, SizeLimit.settings);
  const variables = parse(text);
  // dotenv passes over a line that it cannot read, and the run would then be of the recording.
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const name = /^\s*(?:\w+\s+)?((?:ACE|BOT)_\w+)/.exec(line)?.[1];
    if (name && !(name in variables)) throw new UserError(`${path}, line ${index + 1}: write it as ${name}=value.`);
  }
  return settingsAmong(variables, path);
}

/** The settings of the environment, and then those of `.env`. The first to have one wins. */
export const readLayers = (): Variables[] => [
  settingsAmong(process.env, "the environment"),
  existsSync(SETTINGS_FILE) ? readSettingsFile(SETTINGS_FILE) : {},
];

export function settingIn(layers: readonly Variables[], name: string): string | undefined {
  const value = layers.find((layer) => name in layer)?.[name];
  if (value?.trim() === "") throw new UserError(`${name} is empty. Give it a value, or remove it.`);
  return name.endsWith("_PASSWORD") ? value : value?.trim();
}

export function accountsIn(layers: readonly Variables[]): Credentials[] {
  const numbers = layers.flatMap(Object.keys).flatMap((name) => /^BOT_(\d+)/.exec(name)?.[1] ?? []);
  const required = (name: string) => {
    const value = settingIn(layers, name);
    if (!value) throw new UserError(`${name} is not set. A running server needs two accounts: see .env.example.`);
    if (/[^ -~]/.test(value))
      throw new UserError(`${name} holds a character outside ASCII, which ACE's login garbles.`);
    return value;
  };
  const accounts = [...new Set([1, 2, ...numbers.map(Number)])]
    .sort((a, b) => a - b)
    .map((number) => ({ account: required(`BOT_${number}_ACCOUNT`), password: required(`BOT_${number}_PASSWORD`) }));
  const names = accounts.map(({ account }) => account.toLowerCase());
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) throw new UserError(`The account ${twice} is given twice. Each bot needs its own.`);
  return accounts;
}

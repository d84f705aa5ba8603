import { existsSync, lstatSync } from "node:fs";
import { parse } from "dotenv";
import { distance } from "fastest-levenshtein";
import { z } from "zod";
import type { Client, Credentials } from "../bot/login.js";
import { UserError } from "../errors.js";
import { readText, SizeLimit } from "../files.js";

export type Variables = Record<string, string>;

const NAMES = [
  ...["ACE_BUILD", "ACE_HOST", "ACE_PORT", "ACE_DOTNET", "ACE_MARIADB", "ACE_CLIENT_VERSION", "ACE_SKILL_COUNT"],
  ...[
    "ACE_AS_INSTALLED",
    "ACE_WITHOUT_MODS",
    "ACE_PROPERTIES",
    "ACE_LOAD_SQL",
    "ACE_DATABASES",
    "ACE_WORLD_SQL",
    "ACE_DAT_FILES",
  ],
];
const BOT_SETTING = /^BOT_[1-9]\d*_(ACCOUNT|PASSWORD)$/;
/** Guesses at a name that are further from it than a slip of the finger. */
const GUESSES: [RegExp, string][] = [
  [/^ACE_?(HOST_?(NAME|ADDRESS)|SERVER|ADDRESS)$/, "ACE_HOST"],
  [/^ACE_?BUILD_?(PATH|DIR|FOLDER)$/, "ACE_BUILD"],
  [/^ACE_PROPERTY$/, "ACE_PROPERTIES"],
  [/^ACE_SQL$/, "ACE_LOAD_SQL"],
  [/^ACE_DATS$/, "ACE_DAT_FILES"],
  [/^ACE_MYSQL$/, "ACE_MARIADB"],
  [/^BOT_?\d+/, "BOT_1_ACCOUNT or BOT_1_PASSWORD"],
];
const ANOTHER_SETTING = /[\s;&,]((?:ACE|BOT)_\w+)\s*=/;
const SETTINGS_FILE = ".env";
/** Notepad adds an extension, and Explorer hides it. */
const MISNAMED_FILES = [".env.txt", ".env.text"];

/** The layer of a `.env` that holds only blanks and comments. Whatever was to fill it has failed. */
export const EMPTY_FILE: Variables = {};

const isSetting = (name: string) => NAMES.includes(name) || BOT_SETTING.test(name);

/** Other programs have variables that begin with ACE_ too, so only a near miss is taken for one of ours. */
function meantBy(name: string): string | undefined {
  const typed = name.toUpperCase();
  const letters = (text: string) => [...text].sort().join("");
  const isNear = (known: string) => distance(typed, known) <= 1 || letters(typed) === letters(known);
  return NAMES.find(isNear) ?? GUESSES.find(([guess]) => guess.test(typed))?.[1];
}

/** No message quotes a value or a line, since either may hold a password. */
function settingsAmong(variables: NodeJS.ProcessEnv, where: string): Variables {
  const settings: Variables = {};
  for (const [name, value = ""] of Object.entries(variables)) {
    const meant = !isSetting(name) && meantBy(name);
    if (meant) throw new UserError(`${name} in ${where} is not a setting. Did you mean ${meant}?`);
    const swallowed = (isSetting(name) || where === SETTINGS_FILE) && ANOTHER_SETTING.exec(value)?.[1];
    if (swallowed && isSetting(swallowed))
      throw new UserError(`${name} in ${where} runs on into ${swallowed}. Give each a line, and close every quote.`);
    if (isSetting(name)) settings[name] = value;
  }
  return settings;
}

function adviceFor(line: string): string {
  if (line.includes("\0"))
    return 'this is UTF-16 amid other text, as PowerShell\'s ">>" adds it. Save the file as UTF-8.';
  const name = /(?:ACE|BOT)_\w+/.exec(line)?.[0];
  return `write it as ${name && isSetting(name) ? name : "NAME"}=value.`;
}

/** dotenv would break "C:\new" at its \n, and cut ab#cd short. Stand-ins from Unicode's private area get past it. */
function parseAsTyped(text: string): Variables {
  const [backslash, hash] = ["\ue000", "\ue001"];
  const variables = parse(text.replaceAll("\\", backslash).replace(/(?<=[^\s"'`])#/g, hash));
  const restored = (value: string) => value.replaceAll(backslash, "\\").replaceAll(hash, "#");
  return Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, restored(value)]));
}

function readSettingsFile(path: string): Variables {
  const text = readText(path, SizeLimit.settings);
  const variables = parseAsTyped(text);
  // dotenv passes over a line that it cannot read, and the run would then be of the recording.
  const lines = text.split(/\r\n?|\n/);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (/^\s*(#|$)/.test(line) && !line.includes("\0")) continue;
    const [name] = line.includes("\0") ? [] : Object.keys(parse(line));
    if (!name || !(name in variables)) throw new UserError(`${path}, line ${index + 1}: ${adviceFor(line)}`);
    // A value in quotes may go on over further lines.
    const value = variables[name] ?? "";
    if (!/=\s*(["'`]).*\1/.test(line)) index += value.split("\n").length - 1;
  }
  return Object.keys(variables).length > 0 ? settingsAmong(variables, path) : EMPTY_FILE;
}

/** The settings of the environment, and then those of `.env`. The first to have one wins. */
export function readLayers(): Variables[] {
  // A link to a file that is gone counts too.
  const hasFile = lstatSync(SETTINGS_FILE, { throwIfNoEntry: false });
  const misnamed = !hasFile && MISNAMED_FILES.find((name) => existsSync(name));
  if (misnamed) throw new UserError(`The settings are read from ${SETTINGS_FILE}, not ${misnamed}. Rename the file.`);
  return [settingsAmong(process.env, "the environment"), hasFile ? readSettingsFile(SETTINGS_FILE) : {}];
}

export function settingIn(layers: readonly Variables[], name: string): string | undefined {
  const value = layers.find((layer) => name in layer)?.[name];
  if (value?.trim() === "") throw new UserError(`${name} is empty. Give it a value, or remove it.`);
  return name.endsWith("_PASSWORD") ? value : value?.trim();
}

/** A setting that takes several values has semicolons between them. */
export const listIn = (layers: readonly Variables[], name: string): string[] =>
  (settingIn(layers, name)?.split(";") ?? []).map((value) => value.trim()).filter(Boolean);

export function switchIn(layers: readonly Variables[], name: string): boolean {
  const value = z.stringbool().safeParse(settingIn(layers, name) ?? "false");
  if (!value.success) throw new UserError(`${name} must be true or false.`);
  return value.data;
}

/** What a fork's own client says differently from the last retail one. */
export function clientIn(layers: readonly Variables[]): Client {
  const [version, skills] = [settingIn(layers, "ACE_CLIENT_VERSION"), settingIn(layers, "ACE_SKILL_COUNT")];
  if (version && !/^[ -~]{1,64}$/.test(version))
    throw new UserError("ACE_CLIENT_VERSION must be ASCII, and at most 64 characters long.");
  if (skills && !/^[1-9]\d{0,2}$/.test(skills)) throw new UserError("ACE_SKILL_COUNT must be a number from 1 to 999.");
  return { clientVersion: version, skillCount: skills ? Number(skills) : undefined };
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

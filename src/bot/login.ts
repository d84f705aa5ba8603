import { lookup } from "node:dns/promises";
import { setTimeout as pause } from "node:timers/promises";
import { CharacterError, hex } from "../protocol/numbers.js";
import type { Body, ServerMessage } from "../protocol/server-messages.js";
import { Bot, waitUntil } from "./bot.js";
import { Connection, type Endpoint, SILENCE_LIMIT_MS } from "./connection.js";
import { ServerLost } from "./link.js";

/** ACE keeps an ending session for 2 s, and each earlier attempt starts those again. */
const RETRY_AFTER_MS = 2300;
const ATTEMPTS = 5;
/** An attempt evicts the session that a killed run left behind, and ACE answers a doubled request as if shutting down. */
const PASSING_FAULTS: LoginFault[] = ["in-use", "shutting-down"];

export type LoginFault =
  "password" | "in-use" | "full" | "no-answer" | "account" | "access" | "shutting-down" | "refused";

export class LoginFailed extends ServerLost {
  override name = "LoginFailed";

  constructor(
    readonly fault: LoginFault,
    message: string,
  ) {
    super(message);
  }
}

export interface Credentials {
  account: string;
  password: string;
}

/** What a fork's own client says differently from the last retail one. */
export interface Client {
  clientVersion?: string;
  skillCount?: number;
}

export interface LoginOptions extends Credentials, Client {
  host: string;
  port: number;
  timeoutScale?: number;
  /** How long to keep trying while nobody answers. */
  patienceMs?: number;
  /** Gives up the login. */
  signal?: AbortSignal;
  /** Hears of what the login did that the user may not expect. */
  notify?(text: string): void;
}

export async function resolveServer(host: string, port: number): Promise<Endpoint> {
  try {
    const { address } = await lookup(host, 4);
    // People copy "all addresses" from ACE's settings, and Windows cannot send there.
    return { address: address === "0.0.0.0" ? "127.0.0.1" : address, port };
  } catch {
    throw new LoginFailed("no-answer", `The host "${host}" has no IPv4 address. Check its spelling.`);
  }
}

/** The reason that comes with a boot reads as the end of a sentence: " because ...". */
export const reasonOfBoot = ({ data }: Body<"AccountBoot">) => /[ -~]+/.exec(data.toString("latin1", 2))?.[0] ?? "";

function bootedAtLogin(reason: string, account: string): LoginFailed {
  if (reason.includes("password"))
    return new LoginFailed(
      "password",
      `Wrong password for the account ${account}. In .env, quote a password that holds a #.`,
    );
  const step = reason.includes("version")
    ? "Set ACE_CLIENT_VERSION to the version that its own client sends. The retail client's is 1802."
    : "Its log may say more.";
  return new LoginFailed("refused", `The server threw the account ${account} out at login${reason}.\n${step}`);
}

function refusalIn({ name, body }: ServerMessage, account: string): LoginFailed | undefined {
  if (name === "AccountBanned") return new LoginFailed("account", `The account ${account} is banned.`);
  if (name === "AccountBoot") return bootedAtLogin(reasonOfBoot(body), account);
  if (name !== "CharacterError") return undefined;
  switch (body.code) {
    case CharacterError.AccountInUse:
      return new LoginFailed("in-use", `The account ${account} is in use. Log it out, or give the bots their own.`);
    case CharacterError.ServerFull:
      return new LoginFailed(
        "full",
        `The server is full, or closed to the account ${account}. Check its session limits.`,
      );
    case CharacterError.NoSuchAccount:
    case CharacterError.BadAccountName:
      return new LoginFailed("account", `The server has no account ${account}. Create it with "accountcreate".`);
    case CharacterError.ShuttingDown:
      return new LoginFailed("shutting-down", "The server is shutting down.");
    default:
      return new LoginFailed("refused", `The server refused the account ${account} with error ${hex(body.code)}.`);
  }
}

/** Gives a bot at the character list, or nothing when the server did not answer. */
async function attempt(server: Endpoint, options: LoginOptions, waitMs: number): Promise<Bot | undefined> {
  const { account, password, timeoutScale = 1, signal } = options;
  signal?.throwIfAborted();
  const connection = new Connection(server, timeoutScale);
  const bot = new Bot(connection, undefined, timeoutScale);
  const refusal = () => bot.received.map(({ message }) => refusalIn(message, account)).find(Boolean);
  const isDecided = () => bot.view.account !== "" || refusal() !== undefined;
  const abandon = () => bot.abandon(signal?.reason);
  signal?.addEventListener("abort", abandon);
  try {
    await connection.open(account, password, options.clientVersion);
    await waitUntil([bot], isDecided, waitMs);
    if (connection.wasAnswered) await waitUntil([bot], isDecided, waitMs);
    if (refusal()) throw refusal();
    // The greeting's last message travels on another queue, and must not turn up in what is played next.
    const isGreeted = () => bot.since(0, "DatInterrogation").length > 0;
    if (isDecided()) await waitUntil([bot], isGreeted, RETRY_AFTER_MS * timeoutScale);
    if (connection.strayAnswerFrom && !connection.wasAnswered) {
      const cause = `The answer to ${server.address}:${server.port} came from ${connection.strayAnswerFrom}.`;
      throw new LoginFailed("no-answer", `${cause}\nForward both of ACE's UDP ports without changing their numbers.`);
    }
    return isDecided() ? bot : undefined;
  } finally {
    signal?.removeEventListener("abort", abandon);
    if (bot.view.account === "" || bot.lost) await connection.close();
  }
}

/** Logs in as far as the character list. Each retry uses a new socket, since ACE ignores a second request on one. */
export async function login(options: LoginOptions): Promise<Bot> {
  const { host, port, account, timeoutScale = 1, patienceMs = SILENCE_LIMIT_MS, signal } = options;
  const server = await resolveServer(host, port);
  let lastHeard = performance.now();
  let wasInUse = false;
  const silentFor = () => performance.now() - lastHeard;
  for (let refusals = 0; silentFor() < patienceMs * timeoutScale; ) {
    try {
      // Attempts that overlap in a slow ACE spoil each other, so the longer the silence, the longer the wait.
      const bot = await attempt(server, options, Math.max(RETRY_AFTER_MS * timeoutScale, silentFor() / 2));
      if (!bot) continue;
      if (wasInUse) options.notify?.(`The account ${account} was in use, and our login has thrown that session out.`);
      return bot;
    } catch (error) {
      if (!(error instanceof LoginFailed) || !PASSING_FAULTS.includes(error.fault) || ++refusals === ATTEMPTS)
        throw error;
      wasInUse ||= error.fault === "in-use";
      await pause(RETRY_AFTER_MS, undefined, { signal });
      lastHeard = performance.now();
    }
  }
  throw new LoginFailed(
    "no-answer",
    `Nobody answers at ${host}:${port}. Check that ACE is running and that UDP ports ${port} and ${port + 1} are open.`,
  );
}

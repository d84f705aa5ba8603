import type { Bot } from "../bot/bot.js";
import { fullNameOf } from "../bot/commands.js";
import type { Move } from "../moves/move.js";
import { type ClientMessage, decodeRequest, encodeRequest, type Request } from "../protocol/client-messages.js";
import { CharacterOption } from "../protocol/numbers.js";
import type { ExpectedLists } from "../record/record.js";
import { wordsOf } from "../targets/births.js";
import { RESTORED } from "../targets/borrowed-character.js";
import { type Custody, namedIn } from "../targets/custody.js";
import { Skipped } from "../targets/target.js";

// What no scenario may do on someone's server. Each rule looks at the requests, so it holds for users' scenarios too.

export const wouldLeave = (what: string) => `it would leave ${what} on the server`;
const UNPROVABLE = "it would put a new object on the ground, where it could not be told from a stranger's";
const NOT_OURS = "it would handle something that the suite cannot prove to be its own";

const BY_REQUEST: Partial<Record<ClientMessage["name"], string>> = {
  Squelch: wouldLeave("a squelch"),
  CastTargeted: "a spell could use up the character's own components",
};
const BY_COMMAND = new Map([
  ...["smite", "die"].map((name) => [name, wouldLeave("a corpse")] as const),
  ...["create", "createnamed", "createliveops", "createcreature"].map((name) => [name, UNPROVABLE] as const),
  ["addspell", wouldLeave("a learnt spell")],
]);
const RESTORED_OPTIONS: number[] = Object.values(CharacterOption);

/** Skips the scenario, if there is an objection. */
export function refuse(objection: string | undefined): void {
  if (objection) throw new Skipped(`${objection}, so it needs --build`, "expected");
}

export const decoded = (request: Request) => decodeRequest(encodeRequest(request, 0));

/** Why these properties may not be set on the object, if they may not. */
export function objectionToSetting(custody: Custody, object: number, properties: string[]): string | undefined {
  if (custody.isOurs(object)) return undefined;
  if (!custody.isPlayer(object)) return NOT_OURS;
  const lasting = properties.find((name) => !RESTORED.some((each) => fullNameOf(each) === name));
  return lasting && wouldLeave(`a character's ${lasting} changed`);
}

/** Deleting a pack or a chest destroys its contents. */
export function objectionToDeleting(custody: Custody, { view }: Bot, object: number): string | undefined {
  const doomed = [object, ...view.contentsOf(object).map(({ guid }) => guid)];
  return doomed.every((guid) => custody.isOurs(guid) || !custody.find(guid)) ? undefined : NOT_OURS;
}

/** A shop takes its price from any stack that it finds. */
export function objectionToPaying(custody: Custody, { view }: Bot, currency: number): string | undefined {
  const own = view.belongings.find(({ guid, classId }) => classId === currency && !custody.isOurs(guid));
  return own && `a shop could take its price from the character's own ${own.name}`;
}

function objectionToRequests(custody: Custody, bot: Bot, requests: readonly Request[]): string | undefined {
  let selected: number | undefined;
  for (const request of requests) {
    const sent = decoded(request);
    if (sent.name === "Identify" || sent.name === "QueryHealth") {
      selected = sent.body.object;
      continue;
    }
    const [command = "", property = ""] = wordsOf(sent);
    const isUnproven = (guid: number) => custody.find(guid) && !custody.isOurs(guid) && !custody.isPlayer(guid);
    const changesSelected = command === "delete" || command === "setproperty";
    const objection =
      BY_REQUEST[sent.name] ||
      BY_COMMAND.get(command) ||
      (sent.name === "SetOption" && !RESTORED_OPTIONS.includes(sent.body.option) && wouldLeave("an option changed")) ||
      (namedIn(encodeRequest(request, 0)).some(isUnproven) && NOT_OURS) ||
      (changesSelected && selected === undefined && NOT_OURS) ||
      (command === "delete" && objectionToDeleting(custody, bot, selected ?? 0)) ||
      (command === "setproperty" && objectionToSetting(custody, selected ?? 0, [property]));
    if (objection) return objection;
  }
  return undefined;
}

/** `outcomes` tell a split to the ground that is meant to be refused from one that is meant to work. */
export async function objectionTo(
  custody: Custody,
  { parts }: Move,
  outcomes: readonly ExpectedLists[],
  currencyOf: (bot: Bot, shop: number) => Promise<number>,
): Promise<string | undefined> {
  for (const { actor, requests } of parts) {
    const { bot, role } = actor;
    const splits = requests.filter(({ name }) => name === "SplitToGround").length;
    const refuses = (lists: ExpectedLists) =>
      (lists[role]?.filter(({ name }) => name === "SaveFailed").length ?? 0) >= requests.length;
    if (splits > 0 && !(outcomes.length > 0 && outcomes.every(refuses))) return UNPROVABLE;
    const objection = objectionToRequests(custody, bot, requests);
    if (objection) return objection;
    for (const { name, body } of requests.map(decoded)) {
      if (name !== "Buy" || !custody.isOurs(body.shop)) continue;
      const payment = objectionToPaying(custody, bot, await currencyOf(bot, body.shop));
      if (payment) return payment;
    }
  }
  return undefined;
}

import { ChatType, ErrorCode, IntProperty, isPlayerGuid, Queue, Trait } from "../../protocol/numbers.js";
import type { Weenie } from "../../protocol/objects.js";
import { isTradeEvent, type MessageName, type ServerMessage } from "../../protocol/server-messages.js";
import type { Entry } from "../../record/transcript.js";
import type { Roles } from "./roles.js";

/** A received message, decoded. */
export interface Arrived extends Omit<Entry, "direction" | "name" | "time" | "packet"> {
  message: ServerMessage;
}

export const queueOf = ({ queue }: Arrived) => (queue === Queue.ui ? "ui" : queue === Queue.world ? "world" : "other");

interface Context {
  entry: Arrived;
  roles: Roles;
  /** The player whose description comes just before it on its queue, with at most that player's gear in between. */
  justShown?: number;
}

interface AmbientRule {
  what: string;
  reason: string;
  covers(message: ServerMessage, context: Context): boolean;
}

const oneOf =
  (...names: MessageName[]) =>
  ({ name }: ServerMessage) =>
    names.includes(name);
const CHANNEL_NOTICES: number[] = [ErrorCode.EnteredChannel, ErrorCode.LeftChannel, ErrorCode.ChatEnabled];
/** The giver may not have come into view yet. */
const REFUSED_GIFT = /^.+ tries to give you /;
const isAFixture = ({ traits, itemCapacity }: Weenie) => (traits & Trait.Stuck) !== 0 && itemCapacity !== undefined;
const isTalk = oneOf("Speech", "RangedSpeech", "Emote", "SoulEmote", "Tell", "ChannelBroadcast", "ChatChannels");
const isMovement = oneOf("UpdatePosition", "UpdateVector", "SetState", "Teleport");

/** Messages that may arrive at any time. They are left out of the steps, and are still in the transcripts. */
export const AMBIENT_RULES: readonly AmbientRule[] = [
  {
    what: "Answers to the bot's barriers",
    reason: "The suite asked for them, to learn that all before them has arrived.",
    covers: (_, { entry }) => entry.isBarrier === true,
  },
  {
    what: "Messages about an object that has no role in the scenario and lies in no container that has one",
    reason: "They are other players, their belongings and the landscape.",
    covers: ({ name, body }, { roles }) =>
      "object" in body && !roles.has(body.object) && !(name === "CreateObject" && roles.has(body.weenie.container)),
  },
  {
    what: "The new size of a stack that none of the scenario's players has held",
    reason: "ACE tells everyone nearby when a stranger's stack changes.",
    covers: ({ name, body }, { roles }) => name === "SetStackSize" && !roles.concernsUs(body.item),
  },
  {
    what: "The character's age and vitals",
    reason: "They are sent on a timer.",
    covers: ({ name, body }) =>
      name === "Vital" || name === "VitalLevel" || (name === "PrivateInt" && body.property === IntProperty.Age),
  },
  {
    what: "Speech, tells, channels, world broadcasts, and notices of what strangers craft, announce, try to give or recall to",
    reason: "Anyone on the server can cause them at any time.",
    covers(message, { roles }) {
      const { name, body } = message;
      if (name === "WeenieError" || name === "WeenieErrorWithText") return CHANNEL_NOTICES.includes(body.code);
      if (name !== "Chat") return isTalk(message);
      if (body.type === ChatType.WorldBroadcast) return true;
      if (roles.isNamedIn(body.text)) return false;
      const isAboutAStranger =
        body.type === ChatType.Broadcast && (roles.isStrangerNamedIn(body.text) || REFUSED_GIFT.test(body.text));
      return isAboutAStranger || body.type === ChatType.Recall || body.type === ChatType.Craft;
    },
  },
  {
    what: "Positions, physics states and teleports, and the motions of anything but a player",
    reason: "The physics tick and a shopkeeper's habits send them when they please.",
    covers: (message) => isMovement(message) || (message.name === "Motion" && !isPlayerGuid(message.body.object)),
  },
  {
    what: "A player coming into view, with what it holds, or going out of view or out of the world",
    reason: "ACE does this on a timer, and sometimes twice after a teleport.",
    covers({ name, body }, { justShown }) {
      if (name === "DeleteObject") return isPlayerGuid(body.object);
      if (name !== "CreateObject") return name === "LoggedOff" || name === "CharacterList" || name === "ServerName";
      return isPlayerGuid(body.object) || (justShown !== undefined && justShown === body.weenie.wielder);
    },
  },
  {
    what: "The scenario's chest, shop or collector coming into view",
    reason: "Set-up makes it, and a fork may show it both at once and again on ACE's timer.",
    covers: ({ name, body }, { roles }) => name === "CreateObject" && roles.has(body.object) && isAFixture(body.weenie),
  },
  {
    what: "A broadcast of nothing but zeros",
    reason:
      "It is a fault of ACE's sending code. The run names it, and plays the scenario again if a message is amiss.",
    covers: oneOf("Zeroed"),
  },
];

/** The only traffic that belongs on a queue other than UI and world. */
export const OTHER_QUEUES: AmbientRule = {
  what: "Global chat on the login queue",
  reason: "Anyone on the server can cause it. Any other message outside the UI and world queues is a divergence.",
  covers: ({ name }, { entry }) => name === "TurbineChat" && entry.queue === Queue.login,
};

/** The rule that covers each entry, where one does. Trade events are judged wherever they turn up. */
export function ambientRulesOf(entries: readonly Arrived[], roles: Roles): (AmbientRule | undefined)[] {
  const shown = new Map<number, number>();
  return entries.map((entry) => {
    const { message, queue } = entry;
    const context = { entry, roles, justShown: shown.get(queue) };
    const described = message.name === "CreateObject" ? message.body : undefined;
    if (described && isPlayerGuid(described.object)) shown.set(queue, described.object);
    else if (described?.weenie.wielder !== context.justShown) shown.delete(queue);
    if (isTradeEvent(message.name)) return undefined;
    return (queueOf(entry) === "other" ? [OTHER_QUEUES] : AMBIENT_RULES).find((rule) => rule.covers(message, context));
  });
}

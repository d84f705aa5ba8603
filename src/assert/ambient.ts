import type { Received } from "../bot/bot.js";
import { ChatType, ErrorCode, IntProperty, isPlayerGuid, Queue } from "../protocol/numbers.js";
import { isTradeEvent, type MessageName, type ServerMessage } from "../protocol/server-messages.js";
import type { Roles } from "./roles.js";

interface Context {
  entry: Received;
  roles: Roles;
  /** The message before it on the same queue. */
  previous?: ServerMessage;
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
const isTalk = oneOf("Speech", "RangedSpeech", "Emote", "SoulEmote", "Tell", "ChannelBroadcast", "ChatChannels");
const isMovement = oneOf("UpdatePosition", "UpdateVector", "SetState", "Teleport");

/** The one filter. What it leaves out is still in the transcripts. */
export const AMBIENT_RULES: readonly AmbientRule[] = [
  {
    what: "Answers to the bot's barriers, and everything outside the UI and world queues",
    reason: "They are the measuring instrument, the login and global chat.",
    covers: (_, { entry }) => entry.isBarrier || (entry.queue !== Queue.ui && entry.queue !== Queue.world),
  },
  {
    what: "Messages about an object that has no role in the scenario and lies in no container that has one",
    reason: "They are other players, their belongings and the landscape.",
    covers: ({ name, body }, { roles }) =>
      "object" in body && !roles.has(body.object) && !(name === "CreateObject" && roles.has(body.weenie.container)),
  },
  {
    what: "The character's age and vitals",
    reason: "They are sent on a timer.",
    covers: ({ name, body }) =>
      name === "Vital" || name === "VitalLevel" || (name === "PrivateInt" && body.property === IntProperty.Age),
  },
  {
    what: "Speech, tells, channels, world broadcasts and the recall notices of strangers",
    reason: "Anyone on the server can cause them at any time.",
    covers(message, { roles }) {
      const { name, body } = message;
      if (name === "WeenieError" || name === "WeenieErrorWithText") return CHANNEL_NOTICES.includes(body.code);
      if (name !== "Chat") return isTalk(message);
      return body.type === ChatType.WorldBroadcast || (body.type === ChatType.Recall && !roles.isNamedIn(body.text));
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
    covers({ name, body }, { previous }) {
      if (name === "DeleteObject") return isPlayerGuid(body.object);
      if (name !== "CreateObject") return name === "LoggedOff" || name === "CharacterList" || name === "ServerName";
      const followsItsHolder = previous?.name === "CreateObject" && previous.body.object === body.weenie.wielder;
      return isPlayerGuid(body.object) || followsItsHolder;
    },
  },
  {
    what: "A broadcast of nothing but zeros",
    reason:
      "It is a fault of ACE's sending code. The run names it, and plays the scenario again if a message is amiss.",
    covers: oneOf("Zeroed"),
  },
];

/** Trade events are judged wherever they turn up. */
export function withoutAmbient(entries: readonly Received[], roles: Roles): Received[] {
  const last = new Map<number, ServerMessage>();
  return entries.filter((entry) => {
    const { message, queue } = entry;
    const context = { entry, roles, previous: last.get(queue) };
    last.set(queue, message);
    return isTradeEvent(message.name) || !AMBIENT_RULES.some((rule) => rule.covers(message, context));
  });
}

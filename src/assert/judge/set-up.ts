import { ErrorCode, IntProperty } from "../../protocol/numbers.js";
import { isTradeEvent, type MessageName, type ServerMessage } from "../../protocol/server-messages.js";

// What set-up may cause without a scenario listing it. Anything else that arrives during set-up is a divergence.

export type Test = MessageName | ((message: ServerMessage) => boolean);
/** A test alone covers one message for each request sent. */
type Allowance = Test | { many: Test[] };

export interface SetUpRule {
  what: string;
  /** The requests, admin commands or named occasions that it applies to. */
  on: string[];
  /** What the sender may receive, and what every player may. */
  sender?: Allowance[];
  anyone?: Allowance[];
  /** It holds in a step as well as in set-up. */
  inSteps?: boolean;
}

const saying =
  (pattern: RegExp): Test =>
  ({ name, body }) =>
    (name === "Chat" || name === "Transient") && pattern.test(body.text);
const error =
  (code: keyof typeof ErrorCode): Test =>
  ({ name, body }) =>
    name === "WeenieError" && body.code === ErrorCode[code];
const own =
  (property: keyof typeof IntProperty): Test =>
  ({ name, body }) =>
    name === "PrivateInt" && body.property === IntProperty[property];
const unnamed =
  (pattern: RegExp): Test =>
  ({ name, body }) =>
    name === "Unknown" && pattern.test(body.id);

const Unnamed = {
  ownProperty: unnamed(/^0x02(CF|D[1-9B])$/),
  killerNotice: unnamed(/^event-0x01AD$/),
  health: unnamed(/^event-0x01C0$/),
  spellOrEnchantment: unnamed(/^event-0x(02C[1-8]|0312)$/),
  /** Titles, friends, allegiance, housing, contracts and the like. */
  anyEvent: unnamed(/^event-0x0[0-3]/),
};
const isPublicProperty: Test = ({ name }) => name.startsWith("Public");
const PROPERTY_REPLY = saying(/\(\w{8}\): Property\w+\.\w+ = |GetLastAppraisedObject|Couldn't find/);
const COUNT_REPLY = /^(CurrentLandblock:|Location:|Physics :|CurCell:|GUID:|Couldn't find )/;

const SEEN_BY_ALL: Test[] = ["CreateObject", "DeleteObject", "PickupEvent", "ParentEvent", "ObjDesc", "Sound"];
const LOAD = [own("Burden"), own("Coins")];
const PLACES: Test[] = ["ContainId", "WieldItem", "ViewContents", "InventoryRemove", "MoveItem"];
const TOLD_TO_THE_HOLDER: Test[] = [...PLACES, "SetStackSize", "PublicGuid", "PublicInt", ...LOAD];
const ITEMS_MOVE = { many: [...SEEN_BY_ALL, ...TOLD_TO_THE_HOLDER] };
const REFUSAL: Test[] = ["SaveFailed", error("TooBusy"), saying(/^Unable to put |(failed|not found|not valid)!$/i)];
const MOTIONS = { many: ["Motion"] as Test[] };

export const Occasion = {
  transfer: "transfer",
  meal: "meal",
  death: "death",
  busyProbe: "busy probe",
  race: "race",
  refusal: "refusal",
  count: "count",
} as const;

export const SET_UP_RULES: readonly SetUpRule[] = [
  {
    what: "Barriers, options, walking and saves, which bring nothing that is not ambient",
    on: ["Ping", "DescribeObject", "LoginComplete", "SetOption", "ReportPosition", "@save-now"],
  },
  {
    what: "A teleport by command, on which a fork may remark, in a step too",
    on: ["@teleloc"],
    sender: [{ many: [saying(/\/tele|^Teleporting /)] }],
    inSteps: true,
  },
  { what: "Selecting an object for a command", on: ["Identify"], sender: ["Appraisal"] },
  { what: "Selecting a creature for a command", on: ["QueryHealth"], sender: [Unnamed.health] },
  { what: "Measuring a distance", on: ["@dist"], sender: [{ many: [saying(/Dist: /)] }] },
  { what: "Putting a spell on an item", on: ["@additemspell"], sender: [saying(/ added to /)] },
  {
    what: "Asking what the holders have",
    on: ["@targetloc", "@getinfo", Occasion.count],
    sender: [{ many: [saying(COUNT_REPLY), error("TooBusy"), "UseDone"] }],
  },
  {
    what: "Having a player described, on which a fork may remark",
    on: ["@config"],
    sender: ["PlayerDescription", "Chat"],
  },
  { what: "Reading a property", on: ["@getproperty"], sender: [PROPERTY_REPLY] },
  {
    what: "Setting a property",
    on: ["@setproperty"],
    sender: [PROPERTY_REPLY, Unnamed.ownProperty],
    anyone: [isPublicProperty],
  },
  { what: "Creating an item", on: ["@ci"], sender: ["CreateObject", "ContainId", "ViewContents", ...LOAD] },
  { what: "Creating a chest or a shop", on: ["@createnamed"], anyone: ["PlayEffect"] },
  {
    what: "Deleting an object, which a fork may ask to have confirmed",
    on: ["@delete", "Confirm"],
    sender: ["ConfirmationRequest", saying(/ confirmation /), "DeleteObject", "PublicGuid", "PublicInt", ...LOAD],
    anyone: ["DeleteObject", "PickupEvent", "ObjDesc", "Sound", "CloseContainer"],
  },
  {
    what: "Learning a spell",
    on: ["@addspell"],
    sender: [saying(/^You learn /), Unnamed.spellOrEnchantment],
    anyone: ["PlayEffect"],
  },
  {
    what: "Asking whether a player is busy, by dropping nothing",
    on: [Occasion.busyProbe],
    sender: [saying(/^Item not found/), error("TooBusy"), "SaveFailed"],
  },
  {
    what: "Moving, equipping, dropping, splitting or merging an item",
    on: ["PutInContainer", "Wield", "Drop", "SplitToContainer", "SplitToGround", "SplitToWield", "Merge"],
    sender: [{ many: TOLD_TO_THE_HOLDER }, own("CombatMode"), ...REFUSAL],
    anyone: [{ many: SEEN_BY_ALL }, MOTIONS],
  },
  { what: "Giving", on: ["Give"], sender: REFUSAL, anyone: [ITEMS_MOVE, MOTIONS, saying(/^You give | gives you /)] },
  {
    what: "Using a shop, a chest or food",
    on: ["Use", "Buy", "Sell", "StopViewing", Occasion.meal],
    anyone: [ITEMS_MOVE, MOTIONS, "UseDone", "Wares", "CloseContainer", saying(/ restores \d+ points /)],
  },
  {
    what: "Changing stance, which closes a trade",
    on: ["ChangeCombatMode"],
    sender: [own("CombatMode")],
    anyone: [MOTIONS, error("NotAtPeace"), "CloseTrade", error("TradeClosed")],
  },
  { what: "Starting a recall", on: ["RecallToMarketplace"], anyone: ["Motion", saying(/ is recalling /)] },
  { what: "Squelching", on: ["Squelch"], sender: ["SquelchList", saying(/ has been squelched/)] },
  {
    what: "A death",
    on: ["@smite", Occasion.death],
    anyone: [
      "PlayerKilled",
      "VictimNotice",
      Unnamed.killerNotice,
      saying(/ smit(ed|ten)\b/),
      saying(/^You have retained all your items|^Your corpse is located|^You've lost /),
      { many: ["Motion", "PlayEffect", "PrivateInt", Unnamed.ownProperty, Unnamed.spellOrEnchantment] },
    ],
  },
  {
    what: "Logging out, which closes a trade",
    on: ["LogOff"],
    sender: ["CloseContainer"],
    anyone: ["Motion", "CloseTrade", error("TradeClosed")],
  },
  {
    what: "Entering the world",
    on: ["EnterWorld"],
    sender: [
      "PlayerCreate",
      "PlayerDescription",
      "CharacterError",
      { many: ["CreateObject", "ViewContents", "SquelchList", "Chat", Unnamed.anyEvent] },
      { many: [isPublicProperty, "PrivateInt", Unnamed.ownProperty] },
    ],
    anyone: [{ many: ["CreateObject", "PlayEffect", "ParentEvent", "Motion"] }],
  },
  { what: "Opening a trade", on: ["OpenTrade"], anyone: ["Motion", "RegisterTrade"] },
  { what: "Offering", on: ["AddToTrade"], anyone: ["AddToTrade", "CreateObject"] },
  { what: "Accepting", on: ["AcceptTrade"], anyone: ["AcceptTrade", saying(/ accepted the offer$/)] },
  { what: "Declining", on: ["DeclineTrade"], anyone: ["DeclineTrade", saying(/^Trade confirmation failed/)] },
  { what: "Resetting", on: ["ResetTrade"], anyone: ["ResetTrade"] },
  { what: "Closing a trade", on: ["CloseTrade"], anyone: ["CloseTrade", error("TradeClosed")] },
  {
    what: "A transfer or its refusal, where the `given` does not list the items",
    on: [Occasion.transfer],
    anyone: [
      ITEMS_MOVE,
      saying(/^The items are being traded|to complete the trade!$/),
      error("TradeComplete"),
      "ResetTrade",
      "ClearTradeAcceptance",
    ],
  },
  {
    what: "The refusal of a move that shows a defect, which a server that has fixed it words as it likes, in a step too",
    on: [Occasion.refusal],
    anyone: [{ many: ["Chat", "Transient", "SaveFailed", "TradeFailure", "WeenieError", "WeenieErrorWithText"] }],
  },
  {
    what: "A race, in which nothing is predicted: any trade event, movement of an item, death, text or refusal",
    on: [Occasion.race],
    anyone: [
      ITEMS_MOVE,
      MOTIONS,
      { many: [({ name }) => isTradeEvent(name), "Chat", "Transient"] },
      { many: ["SaveFailed", "WeenieError", "WeenieErrorWithText", "UseDone", "Wares", "CloseContainer"] },
      { many: ["SalvageResult", "PlayerKilled", "VictimNotice", "PlayEffect"] },
      { many: [isPublicProperty, "PrivateInt", "Unknown"] },
    ],
  },
];

export const NO_RULE: SetUpRule = {
  what: "A request of a user's scenario that has no rule here and no list: anything but a trade event",
  on: [],
  anyone: [{ many: [({ name }) => !isTradeEvent(name)] }],
};

const RULE_BY_CAUSE = new Map(SET_UP_RULES.flatMap((rule) => rule.on.map((cause) => [cause, rule] as const)));
export const ruleFor = (cause: string) => RULE_BY_CAUSE.get(cause) ?? NO_RULE;

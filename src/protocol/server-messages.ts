import { appraisal } from "./appraisal.js";
import { type BodiesOf, Catalogue, type Decoded } from "./catalogue.js";
import {
  align,
  bytes,
  enum32,
  type Field,
  f32,
  guid,
  i32,
  ifBit,
  list,
  repeat,
  struct,
  text,
  u8,
  u16,
  u32,
  u64,
  type ValueOf,
  when,
} from "./codec.js";
import {
  ChatType,
  CloseReason,
  ContentKind,
  CreateResult,
  EquipSlot,
  ErrorCode,
  GuidProperty,
  HoldPoint,
  IntProperty,
  SoundId,
  TradeSide,
} from "./numbers.js";
import { model, motion, objectDescription, positionUpdate, weenie } from "./objects.js";
import { table } from "./tables.js";

const GAME_EVENT = 0xf7b0;
const nothing = struct({});
const unread = struct({ data: bytes() });
const unreadAbout = struct({ object: guid, data: bytes() });
const unreadProperty = struct({ counter: u8, object: guid, data: bytes() });
const counters = (count: number) => repeat(() => count, u16);
const error = enum32(ErrorCode);

const TRADE_EVENTS = {
  RegisterTrade: [0x01fd, struct({ initiator: guid, partner: guid, stamp: u64 })],
  OpenTrade: [0x01fe, struct({ partner: guid })],
  CloseTrade: [0x01ff, struct({ reason: enum32(CloseReason) })],
  AddToTrade: [0x0200, struct({ item: guid, side: enum32(TradeSide), slot: u32 })],
  RemoveFromTrade: [0x0201, struct({ item: guid, mode: u32 })],
  AcceptTrade: [0x0202, struct({ who: guid })],
  DeclineTrade: [0x0203, struct({ who: guid })],
  ResetTrade: [0x0205, struct({ who: guid })],
  TradeFailure: [0x0207, struct({ item: guid, reason: error })],
  ClearTradeAcceptance: [0x0208, nothing],
} as const;

const EVENTS = {
  ...TRADE_EVENTS,
  PlayerDescription: [
    0x0013,
    struct({ flags: u32, type: u32, ints: ifBit(0x1, table(i32, IntProperty)), data: bytes() }),
  ],
  ContainId: [0x0022, struct({ item: guid, container: guid, slot: i32, kind: enum32(ContentKind) })],
  WieldItem: [0x0023, struct({ item: guid, location: enum32(EquipSlot) })],
  CloseContainer: [0x0052, struct({ container: guid })],
  Wares: [
    0x0062,
    struct({
      shop: guid,
      itemTypes: u32,
      minValue: u32,
      maxValue: u32,
      magic: u32,
      buyRate: f32,
      sellRate: f32,
      currency: u32,
      currencyHeld: u32,
      currencyName: text,
      wares: list(struct({ supply: u32, object: guid, weenie })),
      padding: align,
    }),
  ],
  SaveFailed: [0x00a0, struct({ item: guid, reason: error })],
  Appraisal: [0x00c9, appraisal],
  ChannelBroadcast: [0x0147, unread],
  ViewContents: [0x0196, struct({ container: guid, items: list(struct({ item: guid, kind: enum32(ContentKind) })) })],
  MoveItem: [0x019a, struct({ item: guid })],
  VictimNotice: [0x01ac, struct({ text })],
  UseDone: [0x01c7, struct({ code: error })],
  PingResponse: [0x01ea, nothing],
  SquelchList: [0x01f4, unread],
  ConfirmationRequest: [0x0274, struct({ kind: u32, context: u32, text })],
  WeenieError: [0x028a, struct({ code: error })],
  WeenieErrorWithText: [0x028b, struct({ code: error, text })],
  ChatChannels: [0x0295, unread],
  SalvageResult: [0x02b4, struct({ skill: u32, refused: list(guid), yields: list(bytes(() => 16)), bonus: u32 })],
  Tell: [0x02bd, unread],
  Transient: [0x02eb, struct({ text })],
} as const;

const MESSAGES = {
  InventoryRemove: [0x0024, struct({ item: guid })],
  SetStackSize: [0x0197, struct({ counter: u8, item: guid, stack: u32, value: u32 })],
  PlayerKilled: [0x019e, struct({ text, object: guid, killer: guid })],
  Emote: [0x01e0, unread],
  SoulEmote: [0x01e2, unread],
  Speech: [0x02bb, unread],
  RangedSpeech: [0x02bc, unread],
  PrivateInt: [0x02cd, struct({ counter: u8, property: enum32(IntProperty), value: i32 })],
  PublicInt: [0x02ce, struct({ counter: u8, object: guid, property: enum32(IntProperty), value: i32 })],
  PublicInt64: [0x02d0, unreadProperty],
  PublicBool: [0x02d2, unreadProperty],
  PublicFloat: [0x02d4, unreadProperty],
  PublicText: [0x02d6, struct({ counter: u8, property: u32, object: guid, data: bytes() })],
  PublicDataId: [0x02d8, unreadProperty],
  PublicGuid: [0x02da, struct({ counter: u8, object: guid, property: enum32(GuidProperty), value: guid })],
  Vital: [0x02e7, unread],
  VitalLevel: [0x02e9, unread],
  ObjDesc: [0xf625, struct({ object: guid, model, counters: counters(2) })],
  CharacterCreated: [
    0xf643,
    struct({
      result: u32,
      character: when(({ result }) => result === CreateResult.Created, struct({ guid, name: text, unused: u32 })),
    }),
  ],
  LoggedOff: [0xf653, nothing],
  CharacterList: [
    0xf658,
    struct({
      unused: u32,
      characters: list(struct({ guid, name: text, beingDeleted: u32 })),
      unused2: u32,
      slots: u32,
      account: text,
      turbineChat: u32,
      expansion: u32,
    }),
  ],
  CharacterError: [0xf659, struct({ code: u32 })],
  CreateObject: [0xf745, objectDescription],
  PlayerCreate: [0xf746, struct({ object: guid })],
  DeleteObject: [0xf747, struct({ object: guid, counter: u16, padding: align })],
  UpdatePosition: [0xf748, positionUpdate],
  ParentEvent: [
    0xf749,
    struct({ object: guid, item: guid, location: enum32(HoldPoint), placement: u32, counters: counters(2) }),
  ],
  PickupEvent: [0xf74a, struct({ object: guid, counters: counters(2) })],
  SetState: [0xf74b, struct({ object: guid, state: u32, counters: counters(2) })],
  Motion: [0xf74c, motion],
  UpdateVector: [0xf74e, unreadAbout],
  Sound: [0xf750, struct({ object: guid, sound: enum32(SoundId), volume: f32 })],
  Teleport: [0xf751, struct({ counter: u16, padding: align })],
  PlayEffect: [0xf755, struct({ object: guid, effect: u32, speed: f32 })],
  AccountBanned: [0xf7c1, unread],
  UpdateObject: [0xf7db, objectDescription],
  AccountBoot: [0xf7dc, unread],
  TurbineChat: [0xf7de, unread],
  Chat: [0xf7e0, struct({ text, type: enum32(ChatType) })],
  ServerName: [0xf7e1, struct({ online: i32, maximum: i32, world: text })],
  DatInterrogation: [0xf7e5, unread],
} as const;

/** ACE shares one buffer between the threads that send a broadcast, and now and then sends it as all zeros. */
type Zeroed = { Zeroed: { size: number } };
type Bodies = BodiesOf<typeof EVENTS & typeof MESSAGES> & Zeroed;

export type MessageName = keyof Bodies;
export type Body<K extends MessageName> = Bodies[K];
/** The frame that game events have and other messages lack. */
const eventFrame = struct({ recipient: guid, sequence: u32 });
export type ServerMessage = Decoded<Bodies, ValueOf<typeof eventFrame>>;

const CATALOGUE = new Catalogue(MESSAGES, {
  name: "GameEvent",
  noun: "event",
  opcode: GAME_EVENT,
  frame: eventFrame,
  layouts: EVENTS,
});

export const isTradeEvent = (name: string) => Object.hasOwn(TRADE_EVENTS, name);

/** Never throws: bytes that fit no layout come back as `Unknown`, `Malformed` or `Zeroed`. Frame fields are traced as `frame.*`. */
export function decodeServerMessage(data: Buffer, trace?: Field[]): ServerMessage {
  if (data.length > 0 && data.every((byte) => byte === 0)) return { name: "Zeroed", body: { size: data.length } };
  return CATALOGUE.decode(data, trace) as ServerMessage;
}

export function fieldsOf(data: Buffer): Field[] {
  const trace: Field[] = [];
  decodeServerMessage(data, trace);
  return trace;
}

/** The inverse of decoding, for codec tests and for seeding faults into a recording. */
export function encodeServerMessage({ name, body, frame }: ServerMessage): Buffer {
  return CATALOGUE.encode(name, body, frame);
}

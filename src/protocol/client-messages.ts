import { type BodiesOf, Catalogue, type Decoded } from "./catalogue.js";
import {
  bytes,
  type Codec,
  encode,
  enum32,
  type Field,
  f64,
  guid,
  i32,
  ifMore,
  list,
  repeat,
  struct,
  text,
  u16,
  u32,
  type ValueOf,
} from "./codec.js";
import { CharacterOption, ContentKind, hex, TradeStatus } from "./numbers.js";
import { type Position, position } from "./objects.js";

const GAME_ACTION = 0xf7b1;
const nothing = struct({});
const contents = list(struct({ item: guid, kind: enum32(ContentKind) }));
const order = { shop: guid, items: list(struct({ amount: i32, item: guid })) };
const ACCEPT_TRADE = 0x01fa;

const TRADE_ACTIONS = {
  OpenTrade: [0x01f6, struct({ partner: guid })],
  CloseTrade: [0x01f7, nothing],
  AddToTrade: [0x01f8, struct({ item: guid, slot: u32 })],
  /** The gap in the numbering, where a request to withdraw one item would be. */
  RemoveFromTrade: [0x01f9, struct({ item: guid, mode: u32 })],
  /** An accept with any body at all, to test what the server reads of it. */
  RawAcceptTrade: [ACCEPT_TRADE, struct({ data: bytes() })],
  /** The retail client's view of the trade. ACE needs the fields before the lists, and uses none of them. */
  AcceptTrade: [
    ACCEPT_TRADE,
    struct({
      partner: guid,
      stamp: f64,
      status: enum32(TradeStatus),
      /** 1 if the sender opened the trade. The research document has a guid here. */
      initiator: u32,
      accepted: u32,
      partnerAccepted: u32,
      ownItems: ifMore(contents),
      partnerItems: ifMore(contents),
    }),
  ],
  DeclineTrade: [0x01fb, nothing],
  ResetTrade: [0x0204, nothing],
} as const;

const ACTIONS = {
  ...TRADE_ACTIONS,
  SetOption: [0x0005, struct({ option: u32, on: u32 })],
  Talk: [0x0015, struct({ text })],
  PutInContainer: [0x0019, struct({ item: guid, container: guid, slot: i32 })],
  Wield: [0x001a, struct({ item: guid, location: u32 })],
  Drop: [0x001b, struct({ item: guid })],
  UseWithTarget: [0x0035, struct({ item: guid, target: guid })],
  Use: [0x0036, struct({ object: guid })],
  CastTargeted: [0x004a, struct({ target: guid, spell: u32 })],
  ChangeCombatMode: [0x0053, struct({ mode: u32 })],
  Merge: [0x0054, struct({ from: guid, to: guid, amount: i32 })],
  SplitToContainer: [0x0055, struct({ stack: guid, container: guid, slot: i32, amount: i32 })],
  SplitToGround: [0x0056, struct({ stack: guid, amount: i32 })],
  Squelch: [0x0058, struct({ on: u32, player: guid, name: text, chatType: u32 })],
  Buy: [0x005f, struct({ ...order, currency: ifMore(u32) })],
  Sell: [0x0060, struct(order)],
  LoginComplete: [0x00a1, nothing],
  Inscribe: [0x00bf, struct({ item: guid, text })],
  Identify: [0x00c8, struct({ object: guid })],
  Give: [0x00cd, struct({ to: guid, item: guid, amount: i32 })],
  StopViewing: [0x0195, struct({ container: guid })],
  SplitToWield: [0x019b, struct({ stack: guid, location: u32, amount: i32 })],
  QueryHealth: [0x01bf, struct({ object: guid })],
  Ping: [0x01e9, nothing],
  Confirm: [0x0275, struct({ kind: u32, context: u32, isYes: u32 })],
  Salvage: [0x027d, struct({ tool: guid, items: list(guid) })],
  RecallToMarketplace: [0x028d, nothing],
  /** Where a walking player has got to. ACE reads the four counters and uses none. */
  ReportPosition: [0xf753, struct({ position, counters: repeat(() => 4, u16), isGrounded: u32 })],
} as const;

const garment = struct({ style: u32, colour: u32 });

const MESSAGES = {
  LogOff: [0xf653, struct({ character: ifMore(guid) })],
  CreateCharacter: [
    0xf656,
    struct({
      account: text,
      version: u32,
      heritage: u32,
      gender: u32,
      face: repeat(() => 6, u32),
      headgear: garment,
      clothes: repeat(() => 3, garment),
      hues: repeat(() => 6, f64),
      template: i32,
      attributes: repeat(() => 6, u32),
      slot: u32,
      classId: u32,
      skills: list(u32),
      name: text,
      startArea: u32,
      admin: u32,
      sentinel: u32,
    }),
  ],
  EnterWorld: [0xf657, struct({ character: guid, account: text })],
  DescribeObject: [0xf6ea, struct({ object: guid })],
  GetServerVersion: [0xf7cc, nothing],
} as const;

const LAYOUTS = { ...ACTIONS, ...MESSAGES };
type RequestName = keyof typeof LAYOUTS;
type Bodies = BodiesOf<typeof LAYOUTS>;

/** The frame that game actions have and other messages lack. */
const actionFrame = struct({ sequence: u32 });
export type ClientMessage = Decoded<Bodies, ValueOf<typeof actionFrame>>;

/** A message for the server. An action gets its frame, with the sequence number, when it is sent. */
export interface Request {
  name: RequestName | "Raw";
  id: number;
  isAction: boolean;
  body: Buffer;
  /** The action sequence to send in place of the true one. */
  sequence?: number;
}

export function request<K extends RequestName>(name: K, body: Bodies[K]): Request {
  const [id, codec]: readonly [number, Codec<unknown>] = LAYOUTS[name];
  return { name, id, isAction: Object.hasOwn(ACTIONS, name), body: encode(codec, body) };
}

export const setOption = (option: keyof typeof CharacterOption, isOn: boolean) =>
  request("SetOption", { option: CharacterOption[option], on: Number(isOn) });

function raw(id: number, isAction: boolean, body: Uint8Array): Request {
  if (id >>> 0 !== id) throw new RangeError(`An opcode is a whole number up to ${hex(0xffffffff)}, and ${id} is not.`);
  if (!(body instanceof Uint8Array)) throw new TypeError(`The body of ${hex(id)} must be a Buffer.`);
  return { name: "Raw", id, isAction, body: Buffer.from(body) };
}

/** A game action that has no layout here, such as a fork's own. `body` is what follows the action's frame. */
export const rawAction = (opcode: number, body: Uint8Array = Buffer.alloc(0)) => raw(opcode, true, body);
/** The same for a message that is not a game action. `body` is what follows the opcode. */
export const rawMessage = (opcode: number, body: Uint8Array = Buffer.alloc(0)) => raw(opcode, false, body);

const REPORT_KEYS = 0xf61c;
/** A position report that begins with the keys that are held down, of which there are none. */
export const reportNoKeys = (position: Position) =>
  rawAction(REPORT_KEYS, Buffer.concat([encode(u32, 0), reportPosition(position).body]));
export const reportPosition = (position: Position) =>
  request("ReportPosition", { position, counters: [0, 0, 0, 0], isGrounded: 1 });

export function encodeRequest({ id, isAction, body, sequence }: Request, nextSequence: number): Buffer {
  const frame = isAction ? [GAME_ACTION, sequence ?? nextSequence, id] : [id];
  return Buffer.concat([...frame.map((word) => encode(u32, word)), body]);
}

const CATALOGUE = new Catalogue(MESSAGES, {
  name: "GameAction",
  noun: "action",
  opcode: GAME_ACTION,
  frame: actionFrame,
  layouts: ACTIONS,
});

export const isTradeRequest = (name: string) => Object.hasOwn(TRADE_ACTIONS, name);

/** Never throws: bytes that fit no layout come back as `Unknown` or `Malformed`. Frame fields are traced as `frame.*`. */
export const decodeRequest = (data: Buffer, trace?: Field[]) => CATALOGUE.decode(data, trace) as ClientMessage;

/** The name or number that the frame gives, whether or not the body fits it. */
export const nameOfRequest = (data: Buffer): string => CATALOGUE.nameOf(data);

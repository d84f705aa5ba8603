import type { Names } from "./codec.js";

export const Queue = { ui: 9, world: 10 } as const;

export const ErrorCode = {
  None: 0,
  TooBusy: 0x001d,
  Cancelled: 0x0036,
  NotAcceptingGifts: 0x03ef,
  Attuned: 0x0426,
  TargetNotFound: 0x042c,
  IgnoringTrades: 0x044c,
  TooFarToTrade: 0x044e,
  AlreadyTrading: 0x044f,
  TradeClosed: 0x0451,
  ItemOnOffer: 0x0453,
  NotAtPeace: 0x0455,
  MovedTooFar: 0x0498,
  CannotSalvageOnOffer: 0x04c3,
  TradeInProgress: 0x0506,
  EnteredChannel: 0x051b,
  LeftChannel: 0x051c,
  ChatEnabled: 0x051d,
  TradeComplete: 0x0529,
} as const;

export const CloseReason = { Normal: 1, EnteredCombat: 2, Cancelled: 0x51 } as const;
export const TradeSide = { Own: 1, Partner: 2 } as const;
export const TradeStatus = { Open: 2 } as const;
export const ContentKind = { Item: 0, Pack: 1, Focus: 2 } as const;
export const CombatMode = { Peace: 1, Melee: 2, Magic: 8 } as const;
export const CharacterOption = { IgnoreTrades: 3, AllowGifts: 6 } as const;
export const EquipSlot = { Head: 0x1, MeleeWeapon: 0x100000, Ammunition: 0x800000 } as const;
/** A melee, missile or two-handed weapon, a shield or a wand. */
export const IN_THE_HANDS = 0x3700000;
export const HoldPoint = { RightHand: 1 } as const;
export const Placement = { InRightHand: 1 } as const;

export const IntProperty = { Burden: 5, WieldedLocation: 10, Coins: 20, CombatMode: 40, Deaths: 43, Age: 125 } as const;
export const GuidProperty = { Container: 2, Wielder: 3 } as const;

/** The properties in an appraisal that an item could lose on its way. */
export const AppraisedInt = {
  Burden: 5,
  Value: 19,
  Bonded: 33,
  MaxUses: 91,
  Uses: 92,
  Workmanship: 105,
  Mana: 107,
  MaxMana: 108,
  Attuned: 114,
} as const;
export const AppraisedText = { Inscription: 7, Scribe: 8, Use: 14, ShortDescription: 15, LongDescription: 16 } as const;

export const ChatType = { Broadcast: 0, Tell: 3, Magic: 7, WorldBroadcast: 0x14, Recall: 0x17 } as const;
export const SoundId = { Wield: 0x8c, Unwield: 0x8d, Receive: 0x8e, PickUp: 0x8f, Drop: 0x90 } as const;

export const MotionKind = { State: 0, MoveToObject: 6, MoveToPosition: 7, TurnToObject: 8, TurnToHeading: 9 } as const;
export const Stance = { Unarmed: 0x3c, Peace: 0x3d, Sword: 0x3e, Magic: 0x49 } as const;
export const MotionCommand = {
  Ready: 0x03,
  Dead: 0x11,
  PickUp: 0x18,
  LogOut: 0x11e,
  MarketplaceRecall: 0x166,
} as const;

export const SpellId = { Vitae: 666 } as const;
export const PhysicsState = { Hidden: 0x4000 } as const;
export const Heritage = { Aluvian: 1, Olthoi: 12 } as const;

export const CharacterError = {
  AccountInUse: 0x01,
  ShuttingDown: 0x04,
  BadAccountName: 0x09,
  NoSuchAccount: 0x0a,
  NotLoadable: 0x0b,
  StillInWorld: 0x0d,
  NotOwned: 0x0f,
  OlthoiDisabled: 0x14,
  ServerFull: 0x15,
} as const;

export const CreateResult = {
  Created: 1,
  OlthoiDisabled: 2,
  NameInUse: 3,
  NameBanned: 4,
  BadAttributes: 5,
  DatabaseDown: 6,
} as const;

/** Class ids of the stock world's weenies. */
export const ClassId = {
  cap: 118,
  pack: 136,
  chest: 143,
  apple: 258,
  coins: 273,
  arrows: 300,
  dagger: 314,
  shop: 400,
  salvager: 20646,
  petDevice: 48886,
} as const;

export const isPlayerGuid = (guid: number) => guid >>> 28 === 5;

export const hex = (value: number, digits = 4) => `0x${(value >>> 0).toString(16).toUpperCase().padStart(digits, "0")}`;

export const nameOf = (names: Names, value: number) => Object.keys(names).find((name) => names[name] === value);

import type { Names } from "./codec.js";

export const Queue = { login: 4, ui: 9, world: 10 } as const;

export const ErrorCode = {
  None: 0,
  TooBusy: 0x001d,
  TooBusyForGifts: 0x001e,
  Stuck: 0x0029,
  Cancelled: 0x0036,
  NoObject: 0x0038,
  ContainerClosed: 0x03ee,
  NotAcceptingGifts: 0x03ef,
  CannotBeEquipped: 0x03f0,
  LevelTooLow: 0x0420,
  Attuned: 0x0426,
  DifferentStacks: 0x0427,
  TargetNotFound: 0x042c,
  NotAvailable: 0x0439,
  NeedsPeace: 0x043a,
  NeedsQuest: 0x0445,
  IgnoringTrades: 0x044c,
  TooFarToTrade: 0x044e,
  AlreadyTrading: 0x044f,
  TradeClosed: 0x0451,
  ItemOnOffer: 0x0453,
  NotAtPeace: 0x0455,
  SkillTooLow: 0x0468,
  NotWanted: 0x046a,
  MovedTooFar: 0x0498,
  NotYours: 0x04be,
  CannotSalvageOnOffer: 0x04c3,
  TradeInProgress: 0x0506,
  EnteredChannel: 0x051b,
  LeftChannel: 0x051c,
  ChatEnabled: 0x051d,
  TradeComplete: 0x0529,
  InUse: 0x054d,
  NeedsOwnArmor: 0x0585,
  WrongHeritage: 0x0586,
  Cowers: 0x058a,
} as const;

export const CloseReason = { Normal: 1, EnteredCombat: 2, Cancelled: 0x51 } as const;
export const TradeSide = { Own: 1, Partner: 2 } as const;
export const TradeStatus = { Open: 2 } as const;
export const ContentKind = { Item: 0, Pack: 1, Focus: 2 } as const;
export const CombatMode = { Peace: 1, Melee: 2, Missile: 4, Magic: 8 } as const;
export const CharacterOption = { IgnoreTrades: 3, AllowGifts: 6 } as const;
export const EquipSlot = {
  Head: 0x1,
  MeleeWeapon: 0x100000,
  Shield: 0x200000,
  MissileWeapon: 0x400000,
  Ammunition: 0x800000,
  Wand: 0x1000000,
  TwoHanded: 0x2000000,
  BlueSigil: 0x10000000,
} as const;
/** A melee, missile or two-handed weapon, a shield or a wand. */
export const IN_THE_HANDS = 0x3700000;
/** Other players are told of what is in the hands or the quiver. */
export const IN_SIGHT = IN_THE_HANDS | EquipSlot.Ammunition;
export const HoldPoint = { RightHand: 1, LeftHand: 2, Shield: 3, LeftWeapon: 8 } as const;
export const Placement = { InRightHand: 1, AsLeftWeapon: 2, InLeftHand: 3, AsShield: 6 } as const;

export const ItemType = {
  Salvage: 0x40000000,
  Weapon: 0x1,
  Armor: 0x2,
  Clothing: 0x4,
  Creature: 0x10,
  Food: 0x20,
  Money: 0x40,
  Misc: 0x80,
  Missile: 0x100,
  Container: 0x200,
  Caster: 0x8000,
  TradeNote: 0x40000,
  Tool: 0x20000000,
} as const;
export const CombatStyle = { OneHanded: 0x2, TwoHanded: 0x8, Bow: 0x10, Thrown: 0x80, Magic: 0x200 } as const;
export const SkillId = { MeleeDefense: 6, TwoHanded: 41, LightWeapons: 45, MissileWeapons: 47 } as const;
export const AmmoType = { Arrow: 1, Bolt: 2 } as const;
/** ACE calls these palette templates. */
export const Dye = { Blue: 2, Brown: 4, Green: 8, Red: 14, Silver: 20 } as const;
export const Material = { Iron: 0x3d } as const;

export const Attunement = { Attuned: 1, Sticky: 2 } as const;
/** A slippery item is always left on a corpse, and a bonded one never. */
export const Bond = { Slippery: -1, Bonded: 1 } as const;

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
export const AppraisedText = {
  Inscription: 7,
  Scribe: 8,
  Use: 14,
  ShortDescription: 15,
  LongDescription: 16,
  ScribeAccount: 23,
} as const;

export const ChatType = {
  Broadcast: 0,
  Tell: 3,
  System: 5,
  Magic: 7,
  WorldBroadcast: 0x14,
  Recall: 0x17,
  Craft: 0x18,
} as const;
export const SoundId = {
  Eat: 0x40,
  Wield: 0x8c,
  Unwield: 0x8d,
  Receive: 0x8e,
  PickUp: 0x8f,
  Drop: 0x90,
  Locked: 0x94,
} as const;

export const MotionKind = { State: 0, MoveToObject: 6, MoveToPosition: 7, TurnToObject: 8, TurnToHeading: 9 } as const;
export const Stance = {
  Unarmed: 0x3c,
  Peace: 0x3d,
  Sword: 0x3e,
  SwordAndShield: 0x40,
  TwoHanded: 0x44,
  DualWield: 0x46,
  Thrown: 0x47,
  Magic: 0x49,
} as const;
export const MotionCommand = {
  Ready: 0x03,
  Dead: 0x11,
  PickUp: 0x18,
  Eat: 0x1a,
  ClapHands: 0x7e,
  LogOut: 0x11e,
  PickUpLow: 0x136,
  PickUpMiddle: 0x137,
  PickUpHigh: 0x138,
  PickUpOverhead: 0x139,
  MarketplaceRecall: 0x166,
} as const;
export const PICK_UP_GESTURES = ["PickUp", "PickUpLow", "PickUpMiddle", "PickUpHigh", "PickUpOverhead"] as const;

export const TinkeringSkill = { Item: 18, Weapon: 28, Armor: 29, MagicItem: 30 } as const;
export const SpellId = { Vitae: 666 } as const;
export const Trait = { Stuck: 0x4, PlayerKiller: 0x20, NeedsPackSlot: 0x800000, PlayerKillerLite: 0x2000000 } as const;
export const KillerStatus = { Peaceful: 2 } as const;
export const PhysicsState = { Hidden: 0x4000 } as const;
export const Gender = { Male: 1, Female: 2 } as const;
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
  shield: 44,
  cap: 118,
  pack: 136,
  chest: 143,
  apple: 258,
  coins: 273,
  arrows: 300,
  axes: 304,
  bow: 307,
  dagger: 314,
  darts: 316,
  shop: 400,
  wand: 2472,
  salvager: 20646,
  petDevice: 48886,
} as const;

/** Stock classes that no scenario makes by name. */
export const OtherClassId = { corpse: 21, salvage: 20986 } as const;
/** The suite's own weenies, far above the ids of any world database. */
export const OwnClassId = {
  collector: 990_000_001,
  token: 990_000_002,
  whetstone: 990_000_003,
  blade: 990_000_004,
} as const;
export const kindOfClass = (classId: number) => nameOf({ ...ClassId, ...OtherClassId, ...OwnClassId }, classId);

/** Items and all else that is made while the server runs. */
export const isDynamicGuid = (guid: number) => guid >= 0x80000000;
export const isPlayerGuid = (guid: number) => guid >>> 28 === 5;

export const hex = (value: number, digits = 4) => `0x${(value >>> 0).toString(16).toUpperCase().padStart(digits, "0")}`;

export const nameOf = (names: Names, value: number) => Object.keys(names).find((name) => names[name] === value);

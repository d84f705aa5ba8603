import {
  ChatType,
  CloseReason,
  CombatMode,
  ContentKind,
  EquipSlot,
  ErrorCode,
  GuidProperty,
  HoldPoint,
  hex,
  IntProperty,
  MotionCommand,
  MotionKind,
  PICK_UP_GESTURES,
  Placement,
  SoundId,
  Stance,
  TradeSide,
} from "../../protocol/numbers.js";
import type { Fields } from "../../record/message.js";
import type { Item, Named } from "./item.js";
import { type Expected, telling, ui, world } from "./lists.js";
import { named, quoted, signed } from "./notation.js";

const member = <T extends Record<string, number>>(names: T, name: keyof T) => named(names, Number(names[name]));
const anyOf = (who: Named | Named[]) => [who].flat().map(({ role }) => role);
const kindOf = (item: Item) =>
  member(ContentKind, item.sample.isPack ? "Pack" : item.sample.isFocus ? "Focus" : "Item");
type ErrorName = keyof typeof ErrorCode;
type Who = { who: Named };

/** Any message, by the name and fields that the notation shows for it. */
export const Message = (name: string, fields?: Fields, queue: Expected["queue"] = "ui") =>
  (queue === "ui" ? ui : world)(name, fields);
/** A game event that the codec has no name for. `size` is that of its body, in bytes. */
export const RawEvent = (opcode: number, size = 0) => ui("Unknown", { id: `event-${hex(opcode)}`, size });
/** The same for a message that is not a game event. */
export const RawMessage = (opcode: number, size = 0, queue: Expected["queue"] = "ui") =>
  Message("Unknown", { id: hex(opcode), size }, queue);

export const RegisterTrade = ({ initiator, partner }: Record<"initiator" | "partner", Named | Named[]>) =>
  ui("RegisterTrade", { initiator: anyOf(initiator), partner: anyOf(partner), stamp: 0 });
export const CloseTrade = (reason: keyof typeof CloseReason) =>
  ui("CloseTrade", { reason: member(CloseReason, reason) });
export const AddToTrade = ({ item, side }: { item: Item; side: keyof typeof TradeSide }) =>
  ui("AddToTrade", { item: item.role, side: member(TradeSide, side), slot: 0 });
export const AcceptTrade = ({ who }: Who) => ui("AcceptTrade", { who: who.role });
export const DeclineTrade = ({ who }: Who) => ui("DeclineTrade", { who: who.role });
export const ResetTrade = ({ who }: Who) => ui("ResetTrade", { who: who.role });
export const TradeFailure = ({ item, reason }: { item: Item; reason: ErrorName }) =>
  ui("TradeFailure", { item: item.role, reason: member(ErrorCode, reason) });
export const ClearTradeAcceptance = () => ui("ClearTradeAcceptance");

export const Transient = (text: string) => ui("Transient", { text: quoted(text) });
export const Chat = (text: string, type: keyof typeof ChatType = "Broadcast") =>
  ui("Chat", { text: quoted(text), type: member(ChatType, type) });
export const WeenieError = (code: ErrorName) => ui("WeenieError", { code: member(ErrorCode, code) });
export const WeenieErrorWithText = (code: ErrorName, text: string) =>
  ui("WeenieErrorWithText", { code: member(ErrorCode, code), text: quoted(text) });
export const UseDone = (code: ErrorName = "None") => ui("UseDone", { code: member(ErrorCode, code) });
export const SaveFailed = (item: Named, reason: ErrorName = "None") =>
  ui("SaveFailed", { item: item.role, reason: member(ErrorCode, reason) });

const privateInt = (property: keyof typeof IntProperty, fields: Fields) =>
  ui("PrivateInt", { property: member(IntProperty, property), ...fields });
export const Burden = (change: number) => privateInt("Burden", { change: signed(change) });
export const Coins = (change: number) => privateInt("Coins", { change: signed(change) });
export const Mode = (mode: keyof typeof CombatMode) => privateInt("CombatMode", { value: CombatMode[mode] });

const publicGuid = (property: keyof typeof GuidProperty) => (item: Item, holder?: Named) =>
  ui("PublicGuid", { object: item.role, property: member(GuidProperty, property), value: holder?.role ?? 0 });
/** With no holder, the property is cleared. */
export const Container = publicGuid("Container");
export const Wielder = publicGuid("Wielder");
export const WieldedLocation = (item: Item, value = 0) =>
  ui("PublicInt", { object: item.role, property: member(IntProperty, "WieldedLocation"), value });

/** The property Locked, which is 3, set to true. */
export const Locked = (chest: Named) => ui("PublicBool", { object: chest.role, data: "0300000001000000" });

export const ContainId = (item: Item, container: Named, slot = 0) =>
  telling(ui("ContainId", { item: item.role, container: container.role, slot, kind: kindOf(item) }), item, {
    inside: container.role,
  });
export const WieldItem = (item: Item, slot: keyof typeof EquipSlot) =>
  telling(ui("WieldItem", { item: item.role, location: member(EquipSlot, slot) }), item, {
    inside: null,
    slot: EquipSlot[slot],
  });
export const MoveItem = (item: Item) => telling(ui("MoveItem", { item: item.role }), item, { inside: null });
export const InventoryRemove = (item: Item) => ui("InventoryRemove", { item: item.role });
export const SetStackSize = (stack: Item, count = stack.count) =>
  telling(ui("SetStackSize", { item: stack.role, stack: count, value: stack.but({ count }).value }), stack, { count });
export const CloseContainer = (container: Named) => ui("CloseContainer", { container: container.role });

export function ViewContents(container: Named, items: readonly Item[]): Expected {
  const listed = items.flatMap((item, index) => [
    [`items.${index}.item`, item.role],
    [`items.${index}.kind`, kindOf(item)],
  ]);
  return ui("ViewContents", { container: container.role, ...Object.fromEntries(listed) });
}

/** `changes` holds the fields that differ from the first appraisal of the item. */
export const Appraisal = (item: Named, { isFound = true, changes = {} as Fields } = {}) =>
  ui("Appraisal", { item: item.role, success: Number(isFound), flags: isFound ? undefined : 0, ...changes });

const measures = ({ sample, count, value, burden }: Item) => ({
  stack: sample.isStackable ? count : undefined,
  value: value || undefined,
  burden: burden || undefined,
});

export interface ShopTerms extends Named {
  itemTypes: number;
  buyRate: number;
  sellRate: number;
}

/** The shop's own stock, unchanged, and then what players have sold to it. */
export function Wares(shop: ShopTerms, sold: readonly Item[] = [], changes?: Fields): Expected {
  const { role, itemTypes, buyRate, sellRate } = shop;
  const listed = sold.flatMap((item, index) =>
    Object.entries({ object: item.role, container: role, ...measures(item), supply: supplyOf(item.count) }).map(
      ([key, value]) => [`sold.${index}.${key}`, value],
    ),
  );
  return ui("Wares", { shop: role, itemTypes, buyRate, sellRate, ...changes, ...Object.fromEntries(listed) });
}

const DESCRIPTION_FOLLOWS = 0xff000000;
const supplyOf = (count: number) => (DESCRIPTION_FOLLOWS | count) >>> 0;

/** Where on the body an item in the hands hangs, and how it is turned. */
function gripOn({ slot, kind }: Item): [keyof typeof HoldPoint, number] {
  if (kind === "shield") return ["Shield", Placement.AsShield];
  if (kind === "bow") return ["LeftHand", Placement.InLeftHand];
  return slot === EquipSlot.Shield ? ["LeftWeapon", Placement.AsLeftWeapon] : ["RightHand", Placement.InRightHand];
}

/** With no holder, it lies on the ground. */
export function CreateObject(item: Item, holder?: Named): Expected {
  const [[heldAt, turned], { isHeld }] = [gripOn(item), item];
  return world("CreateObject", {
    object: item.role,
    ...(item.slot ? { wielder: holder?.role, location: item.slot } : { container: (item.inside ?? holder)?.role }),
    ...(isHeld && { parent: holder?.role, heldAt: HoldPoint[heldAt] }),
    placement: isHeld ? turned : item.sample.placement,
    ...measures(item),
  });
}

export const DeleteObject = (item: Item) => world("DeleteObject", { object: item.role });
export const PickupEvent = (item: Item) => world("PickupEvent", { object: item.role });
export const ObjDesc = (player: Named) => world("ObjDesc", { object: player.role });
export const Sound = (player: Named, sound: keyof typeof SoundId) =>
  world("Sound", { object: player.role, sound: member(SoundId, sound), volume: 1 });
export const ParentEvent = (player: Named, item: Item) =>
  world("ParentEvent", {
    object: player.role,
    item: item.role,
    location: member(HoldPoint, gripOn(item)[0]),
    placement: gripOn(item)[1],
  });

const motion = (player: Named, kind: keyof typeof MotionKind, stance: keyof typeof Stance, fields?: Fields) =>
  world("Motion", {
    object: player.role,
    autonomous: 0,
    kind: member(MotionKind, kind),
    stance: member(Stance, stance),
    ...fields,
  });
export const Turn = (player: Named, target: Named) => motion(player, "TurnToObject", "Peace", { target: target.role });
export const Walk = (player: Named, target: Named) => motion(player, "MoveToObject", "Peace", { target: target.role });
const AT_REST = { "state.forward": member(MotionCommand, "Ready") };
export const TakeStance = (player: Named, stance: keyof typeof Stance) => motion(player, "State", stance, AT_REST);
export const Gesture = (player: Named, command: keyof typeof MotionCommand) =>
  motion(player, "State", "Peace", { "state.forward": member(MotionCommand, command) });
/** Any gesture of reaching for a thing. ACE picks one by the thing's height, which comes from the DAT files. */
export const Stoop = (player: Named) =>
  motion(player, "State", "Peace", { "state.forward": PICK_UP_GESTURES.map((each) => member(MotionCommand, each)) });
/** A command that is played once, such as the flourish of a recall. */
export const Emote = (player: Named, command: keyof typeof MotionCommand) =>
  motion(player, "State", "Peace", { ...AT_REST, "state.gestures.0.command": member(MotionCommand, command) });

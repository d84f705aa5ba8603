import { decodeServerMessage, encodeServerMessage } from "../../protocol/server-messages.js";
import type { PlayRecord } from "../../record/record.js";
import type { Entry } from "../../record/transcript.js";
import { ACTION_BODY, causeOf, settingIn } from "./requests.js";

// ACE does not describe an item again when a command sets its properties. The next description would be held against
// nothing but itself, so the one that is due is worked out from the item's first.

/** The field that shows a property, and the flag that says that it is there. */
const FIELDS: Record<string, [field: string, flag: number]> = {
  AmmoType: ["ammoType", 0x100],
  EncumbranceVal: ["burden", 0x200000],
  ItemsCapacity: ["itemCapacity", 0x2],
  ItemType: ["itemType", 0],
  ItemWorkmanship: ["workmanship", 0x1000000],
  MaterialType: ["material", 0x80000000],
  MaxStructure: ["maxStructure", 0x800],
  Structure: ["structure", 0x400],
  UseRadius: ["useRadius", 0x20],
  ValidLocations: ["validLocations", 0x10000],
  Value: ["value", 0x8],
};
const TRAITS: Record<string, number> = { Inscribable: 0x2, RequiresBackpackSlot: 0x800000, Retained: 0x1000000 };
const NOT_DESCRIBED = [
  ...["AllowedWielder", "Attuned", "Bonded", "DefaultCombatStyle", "DestroyOnSell", "Inscription", "IsSellable"],
  ...["ItemCurMana", "ItemMaxMana", "LongDesc", "Pet", "QuestRestriction", "ScribeName", "Unique", "WeaponSkill"],
];

/** A command sets a property of whatever its sender appraised last. */
function settingsOf(guid: number, until: number, transcript: readonly Entry[]): [string, string][] {
  let selected = 0;
  return transcript.flatMap(({ direction, order, bytes }) => {
    if (direction !== "sent" || order > until) return [];
    if (causeOf(bytes) === "Identify") selected = bytes.readUInt32LE(ACTION_BODY);
    const setting = selected === guid ? settingIn(bytes) : undefined;
    return setting ? [setting] : [];
  });
}

/** One for each altered item, unless the tables above lack a property, or it was shown both before and after its last change. */
export function descriptionsDue({ players, naming }: PlayRecord): Entry[] {
  return (naming.altered ?? []).flatMap(([guid, until]) => {
    const [first, next, third] = players
      .flatMap(({ transcript }) =>
        transcript.filter(({ name, bytes }) => name === "CreateObject" && bytes.readUInt32LE(4) === guid),
      )
      .sort((one, other) => one.order - other.order);
    const message = first && decodeServerMessage(first.bytes);
    const shownAt = Math.min(until, next?.order ?? until);
    if (!first || first.order > until || (third && shownAt < until) || message?.name !== "CreateObject") return [];
    const { weenie } = message.body;
    for (const [property, value] of players.flatMap(({ transcript }) => settingsOf(guid, shownAt, transcript))) {
      const [[field, flag = 0] = [], trait] = [FIELDS[property], TRAITS[property]];
      if (field && Number(value) > 0)
        Object.assign(weenie, { [field]: Number(value), flags: (weenie.flags | flag) >>> 0 });
      else if (trait) weenie.traits = (value === "true" ? weenie.traits | trait : weenie.traits & ~trait) >>> 0;
      else if (!NOT_DESCRIBED.includes(property)) return [];
    }
    return { ...first, message: undefined, bytes: encodeServerMessage(message) };
  });
}

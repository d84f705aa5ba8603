import { bodiesOf, type Received } from "../bot/bot.js";
import type { View } from "../bot/view.js";
import {
  IN_SIGHT,
  MotionCommand,
  MotionKind,
  PICK_UP_GESTURES,
  Queue,
  SoundId,
  TradeSide,
} from "../protocol/numbers.js";

// No barrier covers work that ACE defers. Each kind has a sign that is sent at once, and a message that ends it.

/** The offerer has heard of an item, and the partner not yet. */
export function isOfferUnderWay(everyones: readonly Received[]): boolean {
  const sides = bodiesOf(everyones, "AddToTrade").map(({ side }) => side);
  const own = sides.filter((side) => side === TradeSide.Own).length;
  return own > sides.length - own;
}

/** After an accept, a second text that no refusal follows announces the transfer, whatever its words. */
export function isTransferUnderWay(entries: readonly Received[]): boolean {
  const events = entries.filter(({ queue, message }) => queue === Queue.ui && message.frame);
  const names = events.map(({ message }) => message.name).join(" ");
  return /AcceptTrade Transient Transient(?! ClearTradeAcceptance)(?!.*ResetTrade)/.test(names);
}

const STOOPS: number[] = PICK_UP_GESTURES.map((name) => MotionCommand[name]);
const stoopsOf = (entries: readonly Received[], player: number) =>
  bodiesOf(entries, "Motion")
    .filter(({ object }) => object === player)
    .map(({ state }) => STOOPS.includes(Number(state?.forward)));

/** A turn ends by itself, with one of these or the sound of a gift. A walk ends only when the client has walked. */
const AFTER_A_TURN = ["RegisterTrade", "WeenieError", "WeenieErrorWithText", "SaveFailed", "UseDone"];

/** The player has begun to turn to someone, and has not heard what came of it. */
export function isTurnUnderWay(entries: readonly Received[], player: number): boolean {
  const targets = bodiesOf(entries, "Motion")
    .filter(({ object, kind }) => object === player && kind === MotionKind.TurnToObject)
    .map(({ target }) => target);
  // Everyone nearby hears a gift, also one between strangers.
  const hasGiven = bodiesOf(entries, "Sound").some(
    ({ object, sound }) => sound === SoundId.Receive && targets.includes(object),
  );
  return targets.length > 0 && !hasGiven && !entries.some(({ message }) => AFTER_A_TURN.includes(message.name));
}

export const hasStooped = (entries: readonly Received[], player: number) => stoopsOf(entries, player).includes(true);

/** The player has bent down to something, and has not straightened up. */
export const isStoopUnderWay = (entries: readonly Received[], player: number) =>
  stoopsOf(entries, player).at(-1) === true;

/** The player has died, and has been neither brought back nor logged in again. */
export function isDeathUnderWay(entries: readonly Received[]): boolean {
  const marks = ["VictimNotice", "Teleport", "PlayerDescription"];
  return entries.findLast(({ message }) => marks.includes(message.name))?.message.name === "VictimNotice";
}

/** The player has begun to turn or walk, and has not heard how that ended. */
export function isApproachUnderWay(entries: readonly Received[], player: number): boolean {
  const hasBegun = bodiesOf(entries, "Motion").some(
    ({ object, kind }) => object === player && kind !== MotionKind.State,
  );
  const hasEnded = entries.some(({ message }) => message.name === "RegisterTrade" || message.name === "WeenieError");
  return hasBegun && !hasEnded;
}

/** What the view shows in that player's hands and quiver, as a text to compare. */
export const gearInSight = (view: View, wielder: number) =>
  view
    .contentsOf(wielder)
    .flatMap(({ guid, location }) => (location & IN_SIGHT ? [guid] : []))
    .sort()
    .join();

/** The wielder has heard of a change in its hands or quiver, and an onlooker not yet. */
export const isGearChangeUnderWay = (wielder: View, onlookers: readonly View[]) =>
  onlookers.some(
    (view) => view.objects.has(wielder.guid) && gearInSight(view, wielder.guid) !== gearInSight(wielder, wielder.guid),
  );

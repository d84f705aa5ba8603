import type { Bot } from "../bot/bot.js";
import type { SeenObject } from "../bot/view.js";
import { decodeRequest } from "../protocol/client-messages.js";
import type { Field } from "../protocol/codec.js";
import { isPlayerGuid, SoundId } from "../protocol/numbers.js";
import type { ServerMessage } from "../protocol/server-messages.js";
import { type Birth, birthsOf, fits, resizingsOf, unexplained, wordsOf } from "./births.js";
import { fixtureName } from "./seating.js";

const HANDLING_SOUNDS: number[] = [SoundId.PickUp, SoundId.Drop, SoundId.Wield];
const risesIn = (changes: number[]) => changes.reduce((total, change) => total + Math.max(change, 0), 0);
const withoutPlus = (name: string) => name.replace(/^\+/, "");

/** An object that the attempt has made. */
interface Made {
  guid: number;
  classId: number;
  units: number;
  isStack?: boolean;
  /** What lies on the ground, or inside a fixture or a loose pack, is within a stranger's reach. */
  place: "player" | "fixture" | "ground" | "inside" | "gone";
}

/** Every guid that a request names. */
export function namedIn(bytes: Buffer): number[] {
  const trace: Field[] = [];
  decodeRequest(bytes, trace);
  return trace.filter(({ kind }) => kind === "guid").map(({ value }) => Number(value));
}

/** What the transcripts have shown since the last review. */
class News {
  /** The objects that our own requests handle. */
  readonly handled = new Set<number>();
  /** Those that were seen to leave the place where they were. */
  readonly lifted = new Set<number>();
  readonly dropped = new Set<number>();
  readonly described = new Set<number>();
  /** For each bot, the sizes that it was told of each stack, in turn. */
  readonly sizes: Map<number, number[]>[] = [];
  hasRefusal = false;

  tellSize(stack: number, units: number): void {
    const told = this.sizes.at(-1);
    told?.set(stack, [...(told.get(stack) ?? []), units]);
  }
}

/**
 * Works out, from one attempt's transcripts, which objects are provably its own. An object is ours if it first appears
 * on our players or in our fixtures in answer to our own request, and until a stranger has taken or added to it.
 */
export class Custody {
  /** What a stranger did, if one has had a hand in the attempt. */
  disturbance?: string;
  private readonly made = new Map<number, Made>();
  /** Objects that were there before, or were first seen elsewhere. */
  private readonly foreign = new Set<number>();
  private readonly players: number[];
  private readonly names: string[];
  private readonly cursors: { sent: number; received: number; contained?: number; selected?: number }[];
  private births: Birth[] = [];
  /** The changes to each stack's size that we have asked for, and have had no answer to. */
  private readonly asked = new Map<number, number[]>();
  /** The merges that we have asked for. */
  private readonly merges: { from: number; to: number; isWhole: boolean }[] = [];
  /** The units that a stranger has added to each stack that was ours. */
  private readonly owed = new Map<number, number>();
  /** What we have had merged away or deleted. */
  private readonly spent = new Set<number>();
  private readonly listedShops = new Set<number>();
  private readonly strangers = { areNear: false, haveStooped: false };
  private news = new News();

  constructor(
    private readonly bots: readonly Bot[],
    /** The bots of the run's other scenarios keep their hands off, so nothing is put down to them. */
    private readonly isABot: (player: number) => boolean,
  ) {
    this.players = bots.map(({ view }) => view.guid);
    this.names = bots.map(({ view }) => withoutPlus(view.name));
    this.cursors = bots.map(({ sent, received }) => ({ sent: sent.length, received: received.length }));
    for (const guid of bots.flatMap(({ view }) => [...view.objects.keys()])) {
      this.foreign.add(guid);
      if (this.isStranger(guid)) this.strangers.areNear = true;
    }
  }

  get objects(): Made[] {
    return [...this.made.values()];
  }

  isOurs(guid: number): boolean {
    return this.made.has(guid);
  }

  isPlayer(guid: number): boolean {
    return this.players.includes(guid);
  }

  /** The object as its holder knows it, or else as anyone does. */
  readonly find = (guid: number): SeenObject | undefined =>
    (this.holderOf(guid) ?? this.bots.find(({ view }) => view.objects.has(guid)))?.view.objects.get(guid);

  holderOf(guid: number): Bot | undefined {
    return this.bots.find(({ view }) => {
      const holder = view.objects.get(guid)?.holder ?? 0;
      return holder === view.guid || view.objects.get(holder)?.holder === view.guid;
    });
  }

  /** Only a part may come after its move is over. Nothing else that comes later can pass for an answer. */
  beginMove(awaitedClasses: readonly number[]): void {
    const awaited = awaitedClasses.map((classId) => ({ classId, isMany: true }));
    this.births = [...this.births.filter(({ from }) => from), ...awaited];
  }

  /** Takes in what has been sent and received since the last review. */
  review(): void {
    this.news = new News();
    for (const [seat, { sent, received }] of this.bots.entries()) {
      const cursor = this.cursors[seat] ?? { sent: 0, received: 0 };
      this.news.sizes.push(new Map());
      for (const { bytes } of sent.slice(cursor.sent)) this.noteRequest(bytes, cursor);
      for (const { message } of received.slice(cursor.received)) this.noteMessage(message, cursor);
      [cursor.sent, cursor.received] = [sent.length, received.length];
    }
    for (const each of this.objects) this.follow(each);
    // A request that was under way when a stranger added to the stack may take the stranger's units along.
    for (const { from, to } of this.merges)
      if (this.isShort(from) && this.news.sizes.some((told) => told.has(to))) this.disown(to);
    this.births = this.births.filter(({ from = 0 }) => !this.isShort(from));
    // A new pack comes before its contents.
    const newborn = new Set<number>();
    for (const guid of this.news.described) this.adopt(guid, newborn);
  }

  private isStranger(guid: number): boolean {
    return isPlayerGuid(guid) && !this.players.includes(guid) && !this.isABot(guid);
  }

  private isShort(stack: number): boolean {
    return (this.find(stack)?.units ?? 0) < (this.owed.get(stack) ?? 0);
  }

  private disturb(what: string): void {
    this.disturbance ??= `a stranger ${what}`;
  }

  private disown(guid: number): void {
    this.made.delete(guid);
    this.foreign.add(guid);
  }

  private noteRequest(bytes: Buffer, cursor: { selected?: number }): void {
    const sent = decodeRequest(bytes);
    if (sent.name === "Identify") cursor.selected = sent.body.object;
    else for (const guid of namedIn(bytes)) this.news.handled.add(guid);
    if (wordsOf(sent)[0] === "delete") this.spent.add(cursor.selected ?? 0);
    this.births.push(...birthsOf(sent, (guid) => this.made.get(guid)));
    if (sent.name === "Merge") {
      const { from, to, amount } = sent.body;
      const taken = (this.asked.get(from) ?? []).reduce((total, change) => total - Math.min(change, 0), amount);
      this.merges.push({ from, to, isWhole: taken >= (this.made.get(from)?.units ?? 0) });
    }
    for (const [stack, change] of resizingsOf(sent)) this.asked.set(stack, [...(this.asked.get(stack) ?? []), change]);
  }

  private noteMessage({ name, body }: ServerMessage, cursor: { contained?: number }): void {
    const { news, strangers } = this;
    const isOfAStranger = "object" in body && this.isStranger(body.object);
    if (isOfAStranger) strangers.areNear = true;
    switch (name) {
      case "CreateObject": {
        const { object, weenie, physics } = body;
        if (this.made.has(object)) news.tellSize(object, weenie.stack ?? 1);
        else if (this.foreign.has(object)) break;
        else if (this.players.some((player) => weenie.name === fixtureName(player)))
          this.made.set(object, { guid: object, classId: weenie.classId, units: 1, place: "fixture" });
        else if (physics.position && !(weenie.container ?? weenie.wielder)) this.foreign.add(object);
        else news.described.add(object);
        break;
      }
      case "Wares":
        // Whatever a new shop offers is its stock. Had a stranger sold to it, we would have seen that one walk up.
        if (!this.made.has(body.shop) || this.listedShops.has(body.shop) || this.disturbance) break;
        this.listedShops.add(body.shop);
        for (const { object: guid, weenie } of body.wares)
          this.made.set(guid, { guid, classId: weenie.classId, units: weenie.stack ?? 1, place: "inside" });
        break;
      case "SetStackSize":
        news.tellSize(body.item, body.stack);
        for (const { from, to, isWhole } of this.merges) if (isWhole && to === body.item) this.spent.add(from);
        break;
      case "SaveFailed":
        // Asking whether a player is busy is refused too, and undoes nothing.
        news.hasRefusal ||= body.item !== 0;
        break;
      case "MoveItem":
        news.dropped.add(body.item);
        break;
      case "PickupEvent":
      case "DeleteObject":
        news.lifted.add(body.object);
        break;
      case "ContainId":
        cursor.contained = body.item;
        break;
      case "Chat":
        if (!this.isFromAStranger(/^(.+?) gives you /.exec(body.text)?.[1])) break;
        this.disown(cursor.contained ?? 0);
        this.disturb("gave one of the bots something");
        break;
      case "RegisterTrade":
        if (strangers.areNear && [body.initiator, body.partner].some((guid) => this.isStranger(guid)))
          this.disturb("opened a trade with one of the bots");
        break;
      case "Sound":
        if (isOfAStranger && HANDLING_SOUNDS.includes(body.sound)) strangers.haveStooped = true;
        break;
      case "Motion":
        if (isOfAStranger && this.made.has(body.target ?? 0)) this.disturb("went for something of the scenario's");
        break;
    }
  }

  private isFromAStranger(giver?: string): boolean {
    if (giver === undefined || !this.strangers.areNear) return false;
    return !this.names.includes(withoutPlus(giver)) && !this.players.some((player) => giver === fixtureName(player));
  }

  private placeOf(guid: number): Made["place"] | undefined {
    if (this.holderOf(guid)) return "player";
    const seen = this.bots.flatMap(({ view }) => (view.hasArrived && view.objects.get(guid)) || []);
    if (seen.some(({ holder }) => this.made.has(holder))) return "inside";
    return seen.some(({ isLoose }) => isLoose) ? "ground" : undefined;
  }

  /** Whatever befalls an object within a stranger's reach must be what our own requests can explain. */
  private follow(made: Made): void {
    const { guid } = made;
    const { handled, lifted, dropped, sizes, hasRefusal } = this.news;
    const asked = this.asked.get(guid) ?? [];
    const isSpent = this.spent.has(guid);
    const wasOnTheGround = made.place === "ground" || dropped.has(guid);
    const wasInReach = wasOnTheGround || made.place === "inside";
    if (lifted.has(guid) && isSpent && !this.placeOf(guid)) made.place = "gone";
    if (made.place === "fixture") return;
    const place = this.placeOf(guid);
    // An onlooker is not told what becomes of a stack in someone's pack.
    const told = sizes.map((each) => each.get(guid) ?? []);
    const units = (place === "player" ? this.find(guid)?.units : told.flat().at(-1)) ?? made.units;
    const odd = told.map((each) => unexplained([made.units, ...each], asked, hasRefusal));
    const isResized = odd.flat().length > 0 && wasInReach;
    const isUnasked = made.place === "ground" && !handled.has(guid) && place !== "player";
    const isTaken = wasOnTheGround && lifted.has(guid) && !isSpent && (!place || isUnasked);
    // What goes wrong under our own hands is the server's doing, unless a stranger has been handling things too.
    const isAStrangers = handled.has(guid) ? this.strangers.haveStooped : this.strangers.areNear;
    if (isAStrangers && (isTaken || isResized)) this.disturb(`${isTaken ? "took" : "changed"} what the bots put down`);
    const added = isResized ? Math.max(...odd.map(risesIn)) : 0;
    if (added > 0) this.owed.set(guid, added);
    if ((isTaken && isAStrangers) || added > 0) this.disown(guid);
    if (hasRefusal || told.flat().some((size) => size !== made.units)) this.asked.delete(guid);
    Object.assign(made, { units, place: place ?? made.place });
  }

  private adopt(guid: number, newborn: Set<number>): void {
    const [object, place] = [this.find(guid), this.placeOf(guid)];
    if (this.foreign.has(guid) || this.made.has(guid) || !object) return;
    // Only a split puts something new into a chest, and the closest fit leaves the other births for their own objects.
    const birth = this.births
      .filter((each) => fits(each, object) && (place === "player" || (place === "inside" && each.from)))
      .sort((a, b) => (a.units ?? Number.MAX_VALUE) - (b.units ?? Number.MAX_VALUE))[0];
    const isPacked = newborn.has(object.holder);
    if (!place || !(birth || isPacked)) return void this.foreign.add(guid);
    if (birth && !birth.isMany && !isPacked) this.births.splice(this.births.indexOf(birth), 1);
    this.made.set(guid, { guid, classId: object.classId, units: object.units, isStack: object.isStack, place });
    newborn.add(guid);
  }
}

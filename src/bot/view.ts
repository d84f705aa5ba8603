import { z } from "zod";
import { CombatMode, GuidProperty, IntProperty, isPlayerGuid, PhysicsState, Trait } from "../protocol/numbers.js";
import type { Position, Weenie } from "../protocol/objects.js";
import type { ServerMessage } from "../protocol/server-messages.js";

const word = z.int().min(0).max(0xffffffff);

const seenObject = z.object({
  guid: word,
  name: z.string(),
  classId: word,
  /** The container or wielder, or 0. */
  holder: word,
  /** Where it is equipped, or 0. */
  location: word,
  isPack: z.boolean(),
  /** The size of the stack, or 1. */
  units: word,
  isStack: z.boolean().optional(),
  /** It takes the slot of a pack without being one. */
  isFocus: z.boolean().optional(),
  /** The last new size that was announced, where a description with another size came after it. */
  orUnits: word.optional(),
  /** It lies on the ground and can be picked up. */
  isLoose: z.boolean(),
  /** Where it lay when it was described. */
  at: z.object({ cell: word, x: z.number(), y: z.number() }).optional(),
});
export type SeenObject = z.infer<typeof seenObject>;

export const takesAPackSlot = ({ isPack, isFocus }: SeenObject) => isPack || isFocus === true;

/** What a bot knows at the start of a transcript, so that the transcript can be replayed without the login. */
export const viewState = z.object({
  account: z.string(),
  guid: word,
  name: z.string(),
  /** An object that the bot keeps and never trades; asking for its looks is the world queue's barrier. */
  marker: word,
  burden: z.int(),
  coins: z.int(),
  eventSequence: word,
  actionSequence: word,
  belongings: z.array(seenObject),
  /** The other players and loose items in view. */
  surroundings: z.array(seenObject),
});
export type ViewState = z.infer<typeof viewState>;

/** How a message differs from what came before it. */
export interface Changes {
  /** The rise in burden or coins. */
  change?: number;
  /** How far the event sequence is from the number after the last one. */
  sequenceError?: number;
}

/** What one bot has been told about itself and the world. */
export class View {
  account = "";
  guid = 0;
  name = "";
  marker = 0;
  burden = 0;
  coins = 0;
  eventSequence = 0;
  actionSequence = 0;
  combatMode: number = CombatMode.Peace;
  /** False outside the world and during a teleport. */
  hasArrived = false;
  isAtCharacterList = false;
  characters: { guid: number; name: string }[] = [];
  readonly objects = new Map<number, SeenObject>();
  /** The size of a stack travels on one queue and its description on the other, and either may come first. */
  private readonly announced = new Map<number, number>();

  static restore({ belongings, surroundings, ...own }: ViewState): View {
    const view = Object.assign(new View(), own, { hasArrived: true });
    for (const object of [...belongings, ...surroundings]) view.objects.set(object.guid, { ...object });
    return view;
  }

  save(): ViewState {
    const surroundings = [...this.objects.values()].filter(({ guid, isLoose }) => isLoose || isPlayerGuid(guid));
    return viewState.parse({ ...this, belongings: this.belongings, surroundings });
  }

  /** What is worn, in the main pack or in a side pack. */
  get belongings(): SeenObject[] {
    return this.contentsOf(this.guid);
  }

  /** What lies in the container, and in the packs inside it. */
  contentsOf(container: number): SeenObject[] {
    return [...this.objects.values()].filter(
      ({ holder }) => holder === container || this.objects.get(holder)?.holder === container,
    );
  }

  /** Forgets the world, as the server does when a character enters it. */
  begin(character: number): void {
    this.guid = character;
    this.eventSequence = 0;
    this.combatMode = CombatMode.Peace;
    this.hasArrived = this.isAtCharacterList = false;
    this.objects.clear();
    this.announced.clear();
  }

  apply(message: ServerMessage): Changes {
    const change = this.learn(message);
    if (!message.frame) return { change };
    const sequenceError = message.frame.sequence - this.eventSequence - 1;
    this.eventSequence = message.frame.sequence;
    return { sequenceError };
  }

  private learn({ name, body }: ServerMessage): number | undefined {
    switch (name) {
      case "CharacterList":
        this.account = body.account;
        this.characters = body.characters.filter(({ beingDeleted }) => !beingDeleted);
        this.isAtCharacterList = true;
        break;
      case "PlayerDescription":
        this.burden = this.coins = 0;
        for (const { key, value } of body.ints?.entries ?? []) this.setOwn(key, value);
        break;
      case "PrivateInt":
        return this.setOwn(body.property, body.value);
      case "PublicInt":
        if (body.object === this.guid) this.setOwn(body.property, body.value);
        break;
      case "CreateObject":
        this.see(body.object, body.weenie, body.physics.position);
        if (body.object === this.guid) this.name = body.weenie.name;
        break;
      case "ContainId":
        this.move(body.item, body.container);
        break;
      case "WieldItem":
        this.move(body.item, this.guid, body.location);
        break;
      case "PublicGuid":
        if (body.property === GuidProperty.Container && body.value === 0) this.move(body.object, 0);
        break;
      case "DeleteObject":
        this.forget(body.object);
        break;
      case "InventoryRemove":
        this.forget(body.item);
        break;
      case "MoveItem":
        this.update(body.item, { holder: 0, location: 0, isLoose: true, at: undefined });
        break;
      case "PickupEvent":
        this.update(body.object, { isLoose: false });
        break;
      case "SetStackSize":
        this.update(body.item, { units: body.stack, orUnits: undefined });
        this.announced.set(body.item, body.stack);
        break;
      case "ViewContents":
        this.keepOnly(
          body.container,
          body.items.map(({ item }) => item),
        );
        break;
      case "Wares":
        this.keepOnly(body.shop, []);
        for (const { object, weenie } of body.wares) this.see(object, { ...weenie, container: body.shop });
        break;
      case "SetState":
        if (body.object === this.guid) this.hasArrived = (body.state & PhysicsState.Hidden) === 0;
        break;
      case "Teleport":
      case "LoggedOff":
        this.hasArrived = false;
        break;
    }
    return undefined;
  }

  private see(guid: number, weenie: Weenie, position?: Position): void {
    const { name, classId, container, wielder, location = 0, itemCapacity, stack: units = 1, traits } = weenie;
    const holder = container ?? wielder ?? 0;
    const isLoose = holder === 0 && position !== undefined && (traits & Trait.Stuck) === 0;
    const at = isLoose ? { cell: position.cell, x: position.x, y: position.y } : undefined;
    this.objects.set(guid, {
      guid,
      name,
      classId,
      holder,
      location,
      isPack: itemCapacity !== undefined,
      units,
      isStack: weenie.stack !== undefined,
      isFocus: (itemCapacity === undefined && (traits & Trait.NeedsPackSlot) !== 0) || undefined,
      orUnits: this.announced.get(guid),
      isLoose,
      at,
    });
  }

  private update(guid: number, news: Partial<SeenObject>): void {
    const object = this.objects.get(guid);
    if (object) Object.assign(object, news);
  }

  private move(guid: number, holder: number, location = 0): void {
    this.update(guid, { holder, location, isLoose: false });
  }

  /** A pack takes its contents with it. */
  private forget(guid: number): void {
    for (const content of this.contentsOf(guid)) this.objects.delete(content.guid);
    this.objects.delete(guid);
  }

  private keepOnly(container: number, listed: readonly number[]): void {
    for (const { guid, holder } of this.contentsOf(container)) {
      if (holder === container && !listed.includes(guid)) this.move(guid, 0);
    }
  }

  private setOwn(property: number, value: number): number | undefined {
    if (property === IntProperty.CombatMode) this.combatMode = value;
    if (property !== IntProperty.Burden && property !== IntProperty.Coins) return undefined;
    const total = property === IntProperty.Burden ? "burden" : "coins";
    const change = value - this[total];
    this[total] = value;
    return change;
  }
}

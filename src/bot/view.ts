import { z } from "zod";
import { CombatMode, GuidProperty, IntProperty, PhysicsState } from "../protocol/numbers.js";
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
});
export type SeenObject = z.infer<typeof seenObject>;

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

  static restore({ belongings, ...own }: ViewState): View {
    const view = Object.assign(new View(), own, { hasArrived: true });
    for (const object of belongings) view.objects.set(object.guid, { ...object });
    return view;
  }

  save(): ViewState {
    return viewState.parse({ ...this, belongings: this.belongings });
  }

  /** What is worn, in the main pack or in a side pack. */
  get belongings(): SeenObject[] {
    const isMine = (holder?: number) => holder === this.guid;
    return [...this.objects.values()].filter(
      ({ holder }) => isMine(holder) || isMine(this.objects.get(holder)?.holder),
    );
  }

  /** Forgets the world, as the server does when a character enters it. */
  begin(character: number): void {
    this.guid = character;
    this.eventSequence = 0;
    this.combatMode = CombatMode.Peace;
    this.hasArrived = this.isAtCharacterList = false;
    this.objects.clear();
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
      case "CreateObject": {
        const { name, classId, container, wielder, location = 0, itemCapacity } = body.weenie;
        const [guid, holder] = [body.object, container ?? wielder ?? 0];
        this.objects.set(guid, { guid, name, classId, holder, location, isPack: itemCapacity !== undefined });
        if (guid === this.guid) this.name = name;
        break;
      }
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
        this.objects.delete(body.object);
        break;
      case "InventoryRemove":
        this.objects.delete(body.item);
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

  private move(guid: number, holder: number, location = 0): void {
    const object = this.objects.get(guid);
    if (object) Object.assign(object, { holder, location });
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

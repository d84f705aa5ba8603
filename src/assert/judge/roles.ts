import { isPlayerGuid } from "../../protocol/numbers.js";
import type { ServerMessage } from "../../protocol/server-messages.js";
import type { PlayRecord } from "../../record/record.js";

const NOBODY = 0;
/** What stands for a guid that the scenario does not know. */
export const NO_ROLE = "unknown";
/** The names that the suite gives its characters: a role or a species, then a number spelt with a z between its digits. */
const BOT_NAME = /\b(?:Alice|Bob|Carol|Tradebot|Tradebug) Q[a-z](?:z[a-z])*\b/;

/** What stands for each guid and name of a scenario, so that two runs read alike, and who is no part of it. */
export class Roles {
  private readonly byGuid: Map<number, string>;
  private readonly byName: Map<string, string>;
  private readonly players: string[];
  private readonly belongings = new Set<number>();
  private readonly strangers = new Set<string>();
  private namePattern?: RegExp;

  constructor(views: PlayRecord["start"]["views"], naming?: PlayRecord["naming"]) {
    this.byGuid = new Map(naming?.guids);
    this.byName = new Map(naming?.names);
    this.players = views.map(({ name }) => name);
    for (const { belongings, surroundings } of views) {
      for (const { guid } of belongings) this.belongings.add(guid);
      for (const { guid, name } of surroundings) this.meet(guid, name);
    }
  }

  get naming(): Omit<PlayRecord["naming"], "items"> {
    return { guids: [...this.byGuid], names: [...this.byName] };
  }

  has(guid: number | undefined): boolean {
    return guid !== undefined && this.byGuid.has(guid);
  }

  give(guid: number, role: string): void {
    this.byGuid.set(guid, role);
  }

  /** This name reads as `{placeholder}` in texts. */
  hide(name: string, placeholder: string): void {
    if (name !== "") this.byName.set(name, placeholder);
    this.namePattern = undefined;
  }

  show(guid: number): string {
    return this.byGuid.get(guid) ?? (guid === NOBODY ? "0" : NO_ROLE);
  }

  /** A brace that the server really sent is doubled, so that no text can pass for a placeholder. */
  mask(text: string): string {
    if (!this.namePattern) {
      const names = [...this.byName.keys()].sort((a, b) => b.length - a.length);
      const words = names.map((name) => `(?<!\\w)${name.replace(/\W/g, "\\$&")}(?!\\w)`);
      this.namePattern = new RegExp([...words, "\\{"].join("|"), "g");
    }
    return text.replace(this.namePattern, (found) => (this.byName.has(found) ? `{${this.byName.get(found)}}` : "{{"));
  }

  /** Learns of strangers, and of objects that come to the scenario's players or fixtures. */
  notice({ name, body }: ServerMessage): void {
    if (name === "ContainId") this.belongings.add(body.item);
    if (name !== "CreateObject") return;
    const holder = body.weenie.container ?? body.weenie.wielder ?? NOBODY;
    if (this.concernsUs(holder)) this.belongings.add(body.object);
    this.meet(body.object, body.weenie.name);
  }

  concernsUs(guid: number): boolean {
    return this.has(guid) || this.belongings.has(guid);
  }

  isNamedIn(text: string): boolean {
    // One bot's name may be the beginning of another's.
    return this.players.some((name) =>
      text
        .split(name)
        .slice(1)
        .some((rest) => !/^\w/.test(rest)),
    );
  }

  isStrangerNamedIn(text: string): boolean {
    // The bots of other scenarios are out of sight, but a fork may announce their deeds to the whole world.
    if (BOT_NAME.test(text)) return true;
    return [...this.strangers].some((name) => ` ${text} `.includes(` ${name} `) || text.includes(`${name}'s `));
  }

  private meet(guid: number, name: string): void {
    if (isPlayerGuid(guid) && name !== "" && !this.players.includes(name)) this.strangers.add(name);
  }
}

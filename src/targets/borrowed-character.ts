import { type Bot, NoAnswer, waitUntil } from "../bot/bot.js";
import {
  askProperties,
  askProperty,
  changeProperties,
  command,
  type PropertyValues,
  teleport,
} from "../bot/commands.js";
import { takesAPackSlot } from "../bot/view.js";
import { request } from "../protocol/client-messages.js";
import { CombatMode, IntProperty, KillerStatus } from "../protocol/numbers.js";
import { labelOf, removeHeld } from "./leftovers.js";
import { parseWord, pending, provenLeftovers, readMarks, Written, wordOf } from "./marks.js";
import {
  hasBeenPlayed,
  inscribedNote,
  KEPT_FREE,
  loginsOf,
  type OriginalState,
  optionRequests,
  originalState,
  RUN_OPTIONS,
  readState,
  readThings,
  reconciled,
} from "./original-state.js";

/** ACE puts off a change of stance until the last one's animation is over, and sends nothing at that moment. */
const STANCE_ANIMATION_MS = 1200;
const EQUIPPING_LIMIT_MS = 5000;
/** What a character is lent for the run, however full or heavy it is. ACE keeps a number of slots in one byte. */
const ROOM = { items: 40, packs: 4, mostSlots: 255, heaviest: 10_000 };

/** What the run changes on a character itself, and puts back. */
export const RESTORED = ["Burden", "ItemSlots", "PackSlots", "RecallsDisabled"] as const;

/** What an earlier run has written on the character that is in the world. */
export async function readNotes(bot: Bot) {
  const self = bot.view.guid;
  const notes = await askProperties(bot, self, Written.original, Written.pending, "Inscription");
  const [original = "", awaited = "", inscription = ""] = notes;
  const inscribed = inscribedNote(inscription, self, await readState(bot));
  const noted = parseWord(originalState, original) ?? inscribed;
  return { noted, awaited: parseWord(pending, awaited), isInscribed: inscribed !== undefined };
}

/** One character of someone's account, from its first login to being put back as it was. */
export class BorrowedCharacter {
  private constructor(
    private original: OriginalState,
    /** What the character weighs and how many packs it may carry, as ACE works them out at login. */
    private readonly atLogin: { burden: number; packSlots: number },
    /** A run before this one did not put it back. */
    readonly wasLeftBehind: boolean,
    private readonly tell: (text: string) => void,
  ) {}

  /** Takes over the character that has just entered the world, and deletes what a killed run has provably left on it. */
  static async borrow(bot: Bot, tell: (text: string) => void): Promise<BorrowedCharacter> {
    const { view } = bot;
    const { noted, awaited, isInscribed } = await readNotes(bot);
    let original = await readState(bot);
    if (noted) {
      const isUntouched = !hasBeenPlayed(noted, original) && !original.options.allowsGifts;
      // What an earlier run let stay is the owner's, whatever mark it still bears.
      const news = view.belongings.filter(({ guid }) => !noted.belongings.includes(guid));
      const proven = provenLeftovers(news, await readMarks(bot, news), isUntouched ? awaited : undefined);
      await removeHeld(bot, (guid) => proven.includes(guid));
      const now = await readState(bot, noted.things);
      original = reconciled(noted, now, awaited?.hasSetOptions);
      nameNewcomers(bot, noted, "since a run was cut short", tell);
    }
    const packSlots = Number(await askProperty(bot, view.guid, "PackSlots"));
    const character = new BorrowedCharacter(original, { burden: view.burden, packSlots }, noted !== undefined, tell);
    await character.note(bot, isInscribed ? { Inscription: null } : {});
    return character;
  }

  get hasOlthoi(): boolean {
    return this.original.hasOlthoi === true;
  }

  async noteOlthoi(bot: Bot, hasOlthoi: boolean): Promise<void> {
    this.original.hasOlthoi = hasOlthoi;
    await this.note(bot);
  }

  /** Deletes what is proven, and makes the character ready for a scenario. */
  async tidy(bot: Bot, isProven: (guid: number) => boolean, { keepsItsStatus = false } = {}): Promise<void> {
    const { view } = bot;
    const changedStance = view.combatMode !== CombatMode.Peace || bot.since(0, "PrivateInt").some(isStanceChange);
    await bot.exchange(request("CloseTrade", {}), request("DeclineTrade", {}), ...optionRequests(RUN_OPTIONS));
    if (view.combatMode !== CombatMode.Peace) {
      bot.send(request("ChangeCombatMode", { mode: CombatMode.Peace }));
      await bot.need("back to peace", () => view.combatMode === CombatMode.Peace);
    }
    await removeHeld(bot, isProven);
    await this.noteChanges(bot);

    const inTheWay = view.belongings.filter(({ location }) => location & KEPT_FREE);
    const carried = view.belongings.filter(({ holder, location }) => holder === view.guid && !location);
    const packs = carried.filter(takesAPackSlot).length;
    const slots = Math.min(carried.length - packs + inTheWay.length + ROOM.items, ROOM.mostSlots);
    const lent = {
      ItemSlots: Math.max(Number(this.original.itemSlots), slots),
      PackSlots: Math.max(this.atLogin.packSlots, packs + ROOM.packs),
      Burden: Math.min(this.atLogin.burden, ROOM.heaviest),
      KillerStatus: this.original.killerStatus && !keepsItsStatus ? KillerStatus.Peaceful : undefined,
    };
    await this.restore(bot, { ...this.ownValues, ...lent, [Written.pending]: null });
    for (const thing of inTheWay) {
      if (!(await place(bot, thing.guid, 0)))
        throw new NoAnswer(`${view.name} could not put away its ${thing.name}. Its main pack may be full.`);
    }
    if (changedStance) await waitUntil([bot], () => false, STANCE_ANIMATION_MS);
    bot.clearTranscript();
  }

  /** Puts a tidied character back. The note goes last, so that a later run can finish what a kill cuts short. */
  async giveBack(bot: Bot): Promise<void> {
    const { things, place: home, options } = this.original;
    for (const { guid, location } of things) {
      const thing = bot.view.objects.get(guid);
      if (thing && location && !(await place(bot, guid, location)))
        this.tell(`${bot.view.name} could not equip its ${labelOf(thing)} again, which lies in its pack.`);
    }
    await this.restore(bot, this.ownValues);
    await teleport(bot, home);
    bot.send(...optionRequests(options));
    await changeProperties(bot, bot.view.guid, { [Written.original]: null });
    await bot.exchange(command("save-now"));
  }

  private get ownValues(): PropertyValues {
    const { itemSlots, recallsDisabled, killerStatus } = this.original;
    const { burden, packSlots } = this.atLogin;
    return {
      ItemSlots: itemSlots || null,
      PackSlots: packSlots,
      Burden: burden,
      RecallsDisabled: recallsDisabled || null,
      KillerStatus: killerStatus,
    };
  }

  private async restore(bot: Bot, own: PropertyValues): Promise<void> {
    const packs = this.original.things.filter(({ guid, itemSlots }) => itemSlots && bot.view.objects.has(guid));
    await Promise.all([
      ...packs.map(({ guid, itemSlots }) => changeProperties(bot, guid, { ItemSlots: itemSlots })),
      changeProperties(bot, bot.view.guid, own),
    ]);
  }

  /** Whatever is still there after the deleting is the character's own from now on. */
  private async noteChanges(bot: Bot): Promise<void> {
    const newcomers = nameNewcomers(bot, this.original, "during this run", this.tell);
    const { logins, belongings, things } = this.original;
    if (newcomers.length === 0 && (loginsOf(bot) ?? logins) === logins) return;
    const packs = (await readThings(bot, newcomers)).filter(({ itemSlots }) => itemSlots);
    this.original = {
      ...this.original,
      logins: loginsOf(bot) ?? logins,
      belongings: [...belongings, ...newcomers.map(({ guid }) => guid)],
      things: [...things, ...packs],
    };
    await this.note(bot);
  }

  /** ACE saves a new item at once but a character only now and then, and the server may be killed in between. */
  private async note(bot: Bot, more: PropertyValues = {}): Promise<void> {
    const written = { [Written.original]: wordOf(this.original), [Written.pending]: null, ...more };
    await changeProperties(bot, bot.view.guid, written);
    await bot.exchange(command("save-now"));
  }
}

function nameNewcomers({ view }: Bot, { belongings }: OriginalState, when: string, tell: (text: string) => void) {
  const newcomers = view.belongings.filter(({ guid }) => !belongings.includes(guid));
  const what = newcomers.map(labelOf).join(", ");
  if (what) tell(`${view.name} keeps what it has got ${when} and is not provably the suite's alone: ${what}.`);
  return newcomers;
}

/** Equips the item there, or with 0 takes it off. False if the server refuses. */
async function place(bot: Bot, item: number, location: number): Promise<boolean> {
  const isThere = () => bot.view.objects.get(item)?.location === location;
  if (isThere()) return true;
  const [container, start] = [bot.view.guid, bot.received.length];
  bot.send(location ? request("Wield", { item, location }) : request("PutInContainer", { item, container, slot: 0 }));
  const isAnswered = () => isThere() || bot.since(start, "SaveFailed").length > 0;
  await waitUntil([bot], isAnswered, EQUIPPING_LIMIT_MS * bot.timeoutScale);
  await bot.exchange();
  return isThere();
}

const isStanceChange = ({ property }: { property: number }) => property === IntProperty.CombatMode;

import { createHash } from "node:crypto";
import { type Bot, waitUntil } from "../bot/bot.js";
import { CreationRefused, createCharacter, enterWorld, leaveWorld } from "../bot/character.js";
import { askProperty, changeProperty, checkAccess, isBusy, remove } from "../bot/commands.js";
import { Connection } from "../bot/connection.js";
import { type LoginOptions, login } from "../bot/login.js";
import { request } from "../protocol/client-messages.js";
import {
  CharacterOption,
  ClassId,
  CombatMode,
  CreateResult,
  Heritage,
  IN_THE_HANDS,
  IntProperty,
  KillerStatus,
} from "../protocol/numbers.js";
import { forgetOriginalState, type OriginalState, rememberOriginalState } from "./original-state.js";
import { fixtureName, lettersFor, replaceConnection } from "./seating.js";
import { Skipped } from "./target.js";

const FIRST_NAMES = { human: "Tradebot", olthoi: "Tradebug" } as const;
type Species = keyof typeof FIRST_NAMES;
const NAME_ATTEMPTS = 5;
/** ACE puts off a change of stance until the last one's animation is over, and sends nothing at that moment. */
const STANCE_ANIMATION_MS = 1200;

/** An account on someone's server. It plays a character of its own, and leaves that as it found it. */
export class BorrowedAccount {
  private session?: Bot;
  private species?: Species;
  /** New belongings of these classes are taken for the scenarios' own, and deleted. */
  private readonly testClasses = new Set<number>(Object.values(ClassId));
  private original?: OriginalState;
  private readonly made: Partial<Record<Species, number>> = {};
  /** What the character weighs and how many packs it may carry, as ACE works them out at login. */
  private atLogin?: { burden: number; packSlots: string };

  constructor(private readonly options: LoginOptions) {}

  get bot(): Bot {
    if (!this.session) throw new Error("The account is not logged in.");
    return this.session;
  }

  /** Logs in and changes character as far as that is needed. */
  async become(species: Species): Promise<Bot> {
    const link = this.session?.link;
    if (!(link instanceof Connection) || link.isClosed) {
      if (this.session?.lost) throw this.session.lost;
      // Later logins meet only the bot's own last session.
      this.session = await login({ ...this.options, notify: this.session ? undefined : this.options.notify });
      this.species = undefined;
    }
    const { bot } = this;
    if (this.species === species && !bot.view.isAtCharacterList) return bot;
    if (!bot.view.isAtCharacterList) await leaveWorld(bot);
    await enterWorld(bot, await this.characterOf(species));
    this.species = species;
    this.atLogin = undefined;
    return bot;
  }

  logInAgain(): Promise<void> {
    return replaceConnection(this.bot, () => login({ ...this.options, notify: undefined }));
  }

  async arrive(): Promise<void> {
    const bot = await this.become("human");
    await checkAccess(bot);
    this.original = await rememberOriginalState(bot);
    await this.tidy(true);
  }

  /** Entering the world again clears what nothing else does: a stuck trade, a recall, an approach. */
  async tidy(wasFinished: boolean, made: readonly number[] = []): Promise<void> {
    for (const classId of made) this.testClasses.add(classId);
    const { bot: last } = this;
    if (this.species === "olthoi" && !last.view.isAtCharacterList) await last.exchange(...defaultOptions());
    const isConnected = last.link instanceof Connection && !last.link.isClosed;
    if (isConnected && !last.view.isAtCharacterList && (!wasFinished || (await isBusy(last)))) await leaveWorld(last);
    const bot = await this.become("human");
    const changedStance = bot.view.combatMode !== CombatMode.Peace || bot.since(0, "PrivateInt").some(isStanceChange);
    await bot.exchange(request("CloseTrade", {}), request("DeclineTrade", {}), ...defaultOptions());
    if (bot.view.combatMode !== CombatMode.Peace) {
      bot.send(request("ChangeCombatMode", { mode: CombatMode.Peace }));
      await bot.need("back to peace", () => bot.view.combatMode === CombatMode.Peace);
    }
    await this.restore(bot);
    if (changedStance) await waitUntil([bot], () => false, STANCE_ANIMATION_MS);
    bot.clearTranscript();
  }

  async leave(): Promise<void> {
    try {
      if (this.original && this.session && !this.session.lost) {
        await this.tidy(true);
        for (const [item, location] of this.original.belongings) await place(this.bot, item, location);
        const { killerStatus } = this.original;
        if (killerStatus) await changeProperty(this.bot, this.bot.view.guid, "KillerStatus", killerStatus);
        await forgetOriginalState(this.bot);
      }
    } finally {
      await this.session?.link.close();
    }
  }

  abandon(reason: Error): void {
    this.session?.abandon(reason);
  }

  private async restore(bot: Bot): Promise<void> {
    const { view } = bot;
    const { belongings = [], itemSlots = [], recallsDisabled = "" } = this.original ?? {};
    const own = new Map(belongings);
    const strays = view.belongings.filter(({ guid, classId }) => !own.has(guid) && this.testClasses.has(classId));
    const fixtures = [...view.objects.values()].filter(({ name }) => name === fixtureName(view.guid));
    // Deleting a pack destroys its contents.
    const sheltered = view.belongings.filter(
      ({ guid, holder }) => own.has(guid) && strays.some((it) => it.guid === holder),
    );
    for (const [pack, slots] of itemSlots) {
      if (view.objects.has(pack)) await changeProperty(bot, pack, "ItemSlots", slots || null);
    }
    await bot.exchange(
      ...sheltered.map(({ guid }) => request("PutInContainer", { item: guid, container: view.guid, slot: 0 })),
    );
    await remove(
      bot,
      strays.map(({ guid }) => guid),
    );
    await remove(
      bot,
      fixtures.map(({ guid }) => guid),
      { areFixtures: true },
    );
    // What a player holds decides its stance, so the hands stay empty for the run.
    for (const [item, location] of belongings) await place(bot, item, location & IN_THE_HANDS ? 0 : location);
    await changeProperty(bot, view.guid, "RecallsDisabled", recallsDisabled || null);
    if (this.original?.killerStatus) await changeProperty(bot, view.guid, "KillerStatus", KillerStatus.Peaceful);
    this.atLogin ??= { burden: view.burden, packSlots: await askProperty(bot, view.guid, "PackSlots") };
    await changeProperty(bot, view.guid, "PackSlots", this.atLogin.packSlots || null);
    if (view.burden !== this.atLogin.burden) await changeProperty(bot, view.guid, "Burden", this.atLogin.burden);
  }

  private async characterOf(species: Species): Promise<number> {
    const firstName = FIRST_NAMES[species];
    const listed = this.bot.view.characters.find(({ name }) => name.replace(/^\+/, "").startsWith(`${firstName} `));
    const known = listed?.guid ?? this.made[species];
    if (known) return known;
    for (let attempt = 1; ; attempt++) {
      const surname = lettersFor(
        createHash("sha256").update(`${this.options.account} ${attempt}`).digest().readUInt16LE(),
      );
      const heritage = species === "olthoi" ? Heritage.Olthoi : Heritage.Aluvian;
      try {
        this.made[species] = await createCharacter(this.bot, {
          name: `${firstName} ${surname}`,
          heritage,
          startArea: 0,
          skillCount: this.options.skillCount,
        });
        return this.made[species];
      } catch (error) {
        if (!(error instanceof CreationRefused)) throw error;
        const isAboutName = error.result === CreateResult.NameInUse || error.result === CreateResult.NameBanned;
        if (isAboutName && attempt < NAME_ATTEMPTS) continue;
        throw species === "olthoi" ? new Skipped(`it needs an Olthoi character. ${error.message}`) : error;
      }
    }
  }
}

/** Equips the item there, or with 0 takes it off. */
async function place(bot: Bot, item: number, location: number): Promise<void> {
  const isThere = () => (bot.view.objects.get(item)?.location ?? location) === location;
  if (isThere()) return;
  const container = bot.view.guid;
  bot.send(location ? request("Wield", { item, location }) : request("PutInContainer", { item, container, slot: 0 }));
  await bot.need(`its own ${bot.view.objects.get(item)?.name} ${location ? "equipped" : "put away"}`, isThere);
}

const isStanceChange = ({ property }: { property: number }) => property === IntProperty.CombatMode;

const defaultOptions = () => [
  request("SetOption", { option: CharacterOption.IgnoreTrades, on: 0 }),
  request("SetOption", { option: CharacterOption.AllowGifts, on: 1 }),
];

import { createHash } from "node:crypto";
import type { Bot } from "../bot/bot.js";
import { CreationRefused, createCharacter, enterWorld, leaveWorld } from "../bot/character.js";
import { checkAccess, isBusy } from "../bot/commands.js";
import { Connection } from "../bot/connection.js";
import { type LoginOptions, login } from "../bot/login.js";
import { CreateResult, Heritage } from "../protocol/numbers.js";
import { BorrowedCharacter } from "./borrowed-character.js";
import { optionRequests, RUN_OPTIONS } from "./original-state.js";
import { lettersFor, replaceConnection } from "./seating.js";
import { Skipped } from "./target.js";

const FIRST_NAMES = { human: "Tradebot", olthoi: "Tradebug" } as const;
type Species = keyof typeof FIRST_NAMES;
const NAME_ATTEMPTS = 5;
const NOTHING = () => false;

/** The character that the suite plays on this account, if it has been made. */
export const listedCharacter = ({ view }: Bot, species: Species = "human") =>
  view.characters.find(({ name }) => name.replace(/^\+/, "").startsWith(`${FIRST_NAMES[species]} `))?.guid;

/** An account on someone's server. It plays a character of its own, and leaves that as it found it. */
export class BorrowedAccount {
  private session?: Bot;
  private species?: Species;
  private readonly guids: Partial<Record<Species, number>> = {};
  private readonly borrowed: Partial<Record<Species, BorrowedCharacter>> = {};
  /** False while the character may hold what a scenario has made. */
  private isTidy = false;

  constructor(
    private readonly options: LoginOptions,
    /** Hears of what stays on the server. */
    private readonly tell: (text: string) => void,
  ) {}

  get bot(): Bot {
    if (!this.session) throw new Error("The account is not logged in.");
    return this.session;
  }

  get characters(): number[] {
    return Object.values(this.guids);
  }

  /** An earlier run did not put its characters back. */
  get wasLeftBehind(): boolean {
    return this.borrowed.human?.wasLeftBehind === true;
  }

  async arrive(): Promise<void> {
    this.session = await login(this.options);
    await this.enterAs("human");
    await checkAccess(this.bot);
    this.borrowed.human = await BorrowedCharacter.borrow(this.bot, this.tell);
    this.isTidy = true;
    if (this.borrowed.human.hasOlthoi && listedCharacter(this.bot, "olthoi")) await this.becomeOlthoi();
    await this.tidy(NOTHING);
  }

  /** For one scenario. Tidying puts the Olthoi back. */
  async becomeOlthoi(): Promise<void> {
    this.isTidy = false;
    await this.borrowed.human?.noteOlthoi(this.bot, true);
    await this.enterAs("olthoi");
    this.borrowed.olthoi = await BorrowedCharacter.borrow(this.bot, this.tell);
    await this.borrowed.olthoi.tidy(this.bot, NOTHING, { keepsItsStatus: true });
  }

  logInAgain(): Promise<void> {
    // Later logins meet only the bot's own last session.
    return replaceConnection(this.bot, () => login({ ...this.options, notify: undefined }));
  }

  /** Entering the world again ends what nothing else does: a stuck trade, a recall, an approach, a gift on its way. */
  async comeToRest(wasFinished: boolean): Promise<void> {
    const { bot } = this;
    this.isTidy = false;
    if (bot.lost) throw bot.lost;
    const character = this.guids[this.species ?? "human"] ?? 0;
    if (!(bot.link instanceof Connection) || bot.link.isClosed) await this.logInAgain();
    else if (!bot.view.isAtCharacterList) {
      bot.send(...optionRequests(RUN_OPTIONS));
      if (wasFinished && !(await isBusy(bot))) return;
      await leaveWorld(bot);
    }
    await enterWorld(bot, character);
    await bot.exchange();
  }

  /** Deletes what is proven, and leaves the human character ready for a scenario. */
  async tidy(isProven: (guid: number) => boolean): Promise<void> {
    const { human, olthoi } = this.borrowed;
    if (olthoi) {
      await olthoi.tidy(this.bot, isProven, { keepsItsStatus: true });
      await olthoi.giveBack(this.bot);
      this.borrowed.olthoi = undefined;
    }
    await this.enterAs("human");
    if (human?.hasOlthoi) await human.noteOlthoi(this.bot, false);
    await human?.tidy(this.bot, isProven);
    this.isTidy = true;
  }

  /** A character that could not be tidied keeps its note, so that the next run finishes the work. */
  async leave(): Promise<void> {
    try {
      if (this.isTidy && !this.bot.lost) {
        this.isTidy = false;
        await this.borrowed.human?.giveBack(this.bot);
      } else if (this.borrowed.human) {
        this.tell(`The character of ${this.options.account} is not yet as it was. The next run puts it back.`);
      }
    } finally {
      this.borrowed.human = undefined;
      await this.session?.link.close();
    }
  }

  private async enterAs(species: Species): Promise<void> {
    const { bot } = this;
    if (this.species === species && !bot.view.isAtCharacterList) return;
    if (!bot.view.isAtCharacterList) await leaveWorld(bot);
    this.guids[species] ??= listedCharacter(bot, species) ?? (await this.create(species));
    await enterWorld(bot, this.guids[species]);
    await bot.exchange();
    this.species = species;
  }

  private async create(species: Species): Promise<number> {
    const { account, skillCount } = this.options;
    const heritage = species === "olthoi" ? Heritage.Olthoi : Heritage.Aluvian;
    for (let attempt = 1; ; attempt++) {
      const surname = lettersFor(createHash("sha256").update(`${account} ${attempt}`).digest().readUInt16LE());
      try {
        const name = `${FIRST_NAMES[species]} ${surname}`;
        return await createCharacter(this.bot, { name, heritage, startArea: 0, skillCount });
      } catch (error) {
        if (!(error instanceof CreationRefused)) throw error;
        const isAboutName = error.result === CreateResult.NameInUse || error.result === CreateResult.NameBanned;
        if (isAboutName && attempt < NAME_ATTEMPTS) continue;
        throw species === "olthoi" ? new Skipped(`it needs an Olthoi character. ${error.message}`) : error;
      }
    }
  }
}

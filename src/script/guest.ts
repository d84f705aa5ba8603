import type { Bot } from "../bot/bot.js";
import { askProperty } from "../bot/commands.js";
import type { Move, Part, Player } from "../moves/move.js";
import { type Request, setOption } from "../protocol/client-messages.js";
import { CharacterOption, ClassId } from "../protocol/numbers.js";
import type { ExpectedLists, PlayedStep } from "../record/record.js";
import { birthsOf, resizingsOf } from "../targets/births.js";
import type { Custody } from "../targets/custody.js";
import { markOf, type Pending, Written, wordOf, writing } from "../targets/marks.js";
import { Disturbed } from "../targets/target.js";
import { decoded, objectionTo } from "./objections.js";

class Standing {
  /** As the scenario has it. The server's option is on only while a player of the scenario is giving. */
  wantsGifts = true;
  isOpen = false;
  hasSetOptions = false;
  /** What the character's note of pending work says. */
  written: string | null = null;
}

/** Runs work as part of the scene's set-up. */
type Arrange = <T>(work: () => Promise<T>) => Promise<T>;

/** What a scenario does besides on someone's server: it keeps strangers' gifts out, and marks what it makes. */
export class Guest {
  private readonly standings: Map<Player, Standing>;
  /** The size at which each object was last marked. */
  private readonly marked = new Map<number, number>();
  /** Each giver whose gift has had no answer, with the place in its transcript. */
  private readonly givers = new Map<Bot, number>();
  /** How many steps were over before a stranger can have had a hand in them. */
  private undisturbed?: number;

  constructor(
    private readonly custody: Custody,
    players: readonly Player[],
    private readonly steps: PlayedStep[],
    private readonly arrange: Arrange,
  ) {
    this.standings = new Map(players.map((player) => [player, new Standing()]));
  }

  /** Throws if a stranger has had a hand in the attempt. */
  check(): void {
    this.custody.review();
    const { disturbance } = this.custody;
    if (!disturbance) return;
    // One bot may have seen the effects a barrier before another saw the stranger, so the last move goes too.
    this.undisturbed ??= Math.max(
      this.steps.findLastIndex(({ kind }) => kind === "step" || kind === "given"),
      0,
    );
    this.steps.length = this.undisturbed;
    throw new Disturbed(disturbance);
  }

  objectionTo(move: Move, outcomes: readonly ExpectedLists[]): Promise<string | undefined> {
    this.check();
    const currencyOf = (bot: Bot, shop: number) =>
      this.arrange(async () => Number(await askProperty(bot, shop, "Currency")) || ClassId.coins);
    return objectionTo(this.custody, move, outcomes, currencyOf);
  }

  /** Lets the gifts of these requests in, and notes on each character what they may bring it. */
  before(parts: readonly Pick<Part, "actor" | "requests">[]): Promise<void> {
    this.check();
    const sent = parts.flatMap(({ actor, requests }) => requests.map((each) => ({ actor, ...decoded(each) })));
    return this.chores((player, standing) => {
      const own = sent.filter(({ actor }) => actor === player);
      const opens = standing.wantsGifts && sent.some(({ name, body }) => name === "Give" && body.to === player.guid);
      standing.isOpen ||= opens;
      standing.hasSetOptions ||= opens || own.some(({ name }) => name === "SetOption");
      for (const { name, body } of own) {
        if (name === "Give") this.givers.set(player.bot, player.bot.received.length);
        if (name !== "SetOption" || body.option !== CharacterOption.AllowGifts) continue;
        standing.wantsGifts = body.on !== 0;
        standing.isOpen ||= standing.wantsGifts;
      }
      return [
        ...this.notePending(player, standing, this.mostAfter(player, own)),
        ...(opens ? [setOption("AllowGifts", true)] : []),
      ];
    });
  }

  /** Marks what is new or has another size, and keeps gifts out again. */
  after(): Promise<void> {
    this.check();
    for (const [bot, start] of this.givers) {
      const isAnswer = ({ message: { name, body } }: Bot["received"][number]) =>
        name === "SaveFailed" || (name === "Chat" && body.text.startsWith("You give "));
      if (bot.received.slice(start).some(isAnswer)) this.givers.delete(bot);
    }
    return this.chores((player, standing) => {
      const closes = standing.isOpen && this.givers.size === 0;
      standing.isOpen &&= !closes;
      return [
        ...(closes ? [setOption("AllowGifts", false)] : []),
        ...this.marks(player),
        ...this.notePending(player, standing, []),
      ];
    });
  }

  private async chores(choresOf: (player: Player, standing: Standing) => Request[]): Promise<void> {
    const present = [...this.standings].filter(([{ presence }]) => presence === "playing");
    const all = present.map(([player, standing]) => [player.bot, choresOf(player, standing)] as const);
    const due = all.filter(([, requests]) => requests.length > 0);
    if (due.length === 0) return;
    const replies = await this.arrange(() => Promise.all(due.map(([bot, requests]) => bot.exchange(...requests))));
    // Selecting appraises, and a scenario's own appraisals must not be held against these.
    for (const reply of replies.flat()) reply.isBarrier ||= reply.message.name === "Appraisal";
  }

  private marks({ bot, guid: player }: Player): Request[] {
    return this.custody.objects.flatMap((made) => {
      const { guid, units, place } = made;
      const holder = bot.view.objects.get(guid)?.holder;
      // A shop's stock goes with the shop. What lies in a chest can be selected only by the player who has that open.
      const isInReach = {
        player: this.custody.holderOf(guid) === bot,
        ground: holder === 0,
        inside: bot.since(0, "ViewContents").at(-1)?.container === holder && holder !== undefined,
        fixture: false,
        gone: false,
      }[place];
      if (!isInReach || this.marked.get(guid) === units) return [];
      this.marked.set(guid, units);
      return writing(guid, Written.mark, markOf(made, player));
    });
  }

  /** For each class that the requests touch, the most units of ours that the player can have after them. */
  private mostAfter({ bot }: Player, own: readonly ReturnType<typeof decoded>[]): Pending["most"] {
    const { custody } = this;
    const most = new Map<number, number>();
    function add(classId: number | undefined, units: number | undefined): void {
      if (classId === undefined || units === undefined) return;
      const held = bot.view.belongings.filter((each) => each.classId === classId && custody.isOurs(each.guid));
      most.set(classId, (most.get(classId) ?? held.reduce((total, each) => total + each.units, 0)) + units);
    }
    for (const sent of own) {
      for (const { classId, units, from } of birthsOf(sent, custody.find)) if (!from) add(classId, units);
      if (sent.name === "Buy") add(ClassId.coins, 0);
      for (const [stack, change] of resizingsOf(sent)) {
        const comesIn = change < 0 && custody.holderOf(stack) !== bot;
        add(custody.find(stack)?.classId, comesIn ? -change : 0);
      }
    }
    return [...most];
  }

  private notePending({ bot, guid }: Player, standing: Standing, most: Pending["most"]): Request[] {
    const isAlike = (classId: number) => most.some(([each]) => each === classId);
    const except = bot.view.belongings
      .filter((each) => isAlike(each.classId) && !this.custody.isOurs(each.guid))
      .map((each) => each.guid);
    const { hasSetOptions, written } = standing;
    standing.written = most.length > 0 || hasSetOptions ? wordOf({ most, except, hasSetOptions }) : null;
    return standing.written === written ? [] : writing(guid, Written.pending, standing.written);
  }
}

import { request } from "../protocol/client-messages.js";
import { CharacterError, ClassId, CreateResult, Gender, hex, nameOf } from "../protocol/numbers.js";
import { type Bot, NoAnswer, waitUntil } from "./bot.js";
import { LoginFailed, reasonOfBoot } from "./login.js";

const RETAIL_SKILL_COUNT = 55;
const RETIRED_SKILLS = new Set([0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 17, 25, 26, 42, 53]);
const SkillState = { Inactive: 0, Untrained: 1 } as const;
const NO_HEADGEAR = 0xffffffff;
const STRONG_AND_QUICK = [100, 100, 10, 100, 10, 10];
/** A character stays in the world for about 6 s after its session has ended, and 20 s more after a fight. */
const STILL_IN_WORLD_ATTEMPTS = 60;
const STILL_IN_WORLD_RETRY_MS = 500;

export class CreationRefused extends NoAnswer {
  override name = "CreationRefused";

  constructor(
    name: string,
    readonly result: number,
  ) {
    super(`The server refused to create the character ${name}: ${nameOf(CreateResult, result) ?? hex(result)}.`);
  }
}

export interface NewCharacter {
  name: string;
  heritage: number;
  gender?: number;
  startArea: number;
  /** How many skills the server knows, if not as many as retail. */
  skillCount?: number;
}

/** Returns the new character's guid. It trains no skill, since trained skills bring starting gear. */
export async function createCharacter(bot: Bot, wanted: NewCharacter): Promise<number> {
  const { name, heritage, gender = Gender.Male, startArea, skillCount = RETAIL_SKILL_COUNT } = wanted;
  // A refusal is sent twice, and its second copy must not be taken for the answer to the next name.
  const start = bot.received.length;
  const refusalsOwed =
    bot.since(0, "CharacterCreated").filter(({ result }) => result === CreateResult.NameInUse).length % 2;
  const garment = { style: 0, colour: 9 };
  bot.send(
    request("CreateCharacter", {
      account: bot.view.account,
      version: 1,
      heritage,
      gender,
      face: Array(6).fill(0),
      headgear: { style: NO_HEADGEAR, colour: 0 },
      clothes: [garment, garment, garment],
      hues: Array(6).fill(0.5),
      template: 0,
      attributes: STRONG_AND_QUICK,
      slot: 0,
      classId: 1,
      skills: Array.from(
        { length: skillCount },
        (_, id) => SkillState[RETIRED_SKILLS.has(id) ? "Inactive" : "Untrained"],
      ),
      name,
      startArea,
      admin: 0,
      sentinel: 0,
    }),
  );
  const answer = () => bot.since(start, "CharacterCreated")[refusalsOwed];
  const boot = () => bot.since(start, "AccountBoot").map(reasonOfBoot)[0];
  await bot.need(`an answer to creating ${name}`, () => answer() !== undefined || boot() !== undefined);
  if (boot() !== undefined) {
    // ACE does this for one fault only.
    const cause = `The server refused a character with ${skillCount} skills, and threw the bot out${boot()}.`;
    throw new LoginFailed(
      "refused",
      `${cause}\nSet ACE_SKILL_COUNT to the number of skills that its own client sends.`,
    );
  }
  const { character, result = 0 } = answer() ?? {};
  if (!character) throw new CreationRefused(name, result);
  return character.guid;
}

export async function enterWorld(bot: Bot, character: number): Promise<void> {
  const { view } = bot;
  for (let attempt = 1; ; attempt++) {
    const start = bot.received.length;
    const refusal = () => bot.since(start, "CharacterError")[0];
    view.begin(character);
    bot.send(request("EnterWorld", { character, account: view.account }));
    await bot.need("into the world", () => view.objects.has(character) || refusal() !== undefined);
    const code = refusal()?.code;
    if (code === undefined) break;
    if (code !== CharacterError.StillInWorld || attempt === STILL_IN_WORLD_ATTEMPTS) {
      throw new NoAnswer(
        `The server kept the character out of the world: ${nameOf(CharacterError, code) ?? hex(code)}.`,
      );
    }
    await waitUntil([bot], () => false, STILL_IN_WORLD_RETRY_MS);
  }
  bot.send(request("LoginComplete", {}));
  await bot.need("out of portal space", () => view.hasArrived);
  chooseMarker(bot);
}

/** With nothing to keep, the bot's own guid must do, which is only safe while its equipment stays the same. */
export function chooseMarker({ view }: Bot, doomed: readonly number[] = []): void {
  const keepsakes = view.belongings
    .filter(({ guid, classId }) => classId !== ClassId.coins && !doomed.includes(guid))
    .map(({ guid }) => guid);
  if (!keepsakes.includes(view.marker)) view.marker = keepsakes.length > 0 ? Math.min(...keepsakes) : view.guid;
}

const LOGOUT_LIMIT_MS = 40_000;

/** Logging out takes 6 s or more. */
export async function untilAtCharacterList(bot: Bot): Promise<void> {
  await bot.need("back to the character list", () => bot.view.isAtCharacterList, LOGOUT_LIMIT_MS);
}

export async function leaveWorld(bot: Bot): Promise<void> {
  bot.send(request("LogOff", {}));
  await untilAtCharacterList(bot);
}

interface UnjudgedFields {
  what: string;
  reason: string;
  /** Tested against `Message.path.of.field`. */
  pattern: RegExp;
}

/** The fields of judged messages that are decoded, but neither compared nor shown. */
export const UNJUDGED_FIELDS: readonly UnjudgedFields[] = [
  {
    what: "Update counters of objects and properties",
    reason: "They count every update since the object was loaded, so they depend on what came before the scenario.",
    pattern: /\.(counter|counters\.\d+)$/,
  },
  {
    what: "The palettes, textures and parts in ObjDesc",
    reason: "A character's looks come from the DAT files and from the clothes that it happens to wear.",
    pattern: /^ObjDesc\.model\./,
  },
  {
    what: "The headings, speeds, path and option bits of a Motion, and how high a player reaches to pick something up",
    reason: "They come from the DAT files, the character's skills and the exact place where it stands.",
    pattern: /^Motion\.(options|bearing|turn\..*|path\..*|state\.(flags|stance|.*[sS]peed))$/,
  },
  {
    what: "The time of an item's last heartbeat, which an older ACE puts in an appraisal",
    reason: "It is a reading of the server's clock.",
    pattern: /^Appraisal\.floats\.2$/,
  },
  {
    what: "The position and movement in CreateObject",
    reason: "A held item is wherever its holder stands, and one that was dropped has been under gravity.",
    pattern: /^CreateObject\.physics\.(position|movement|velocity|acceleration)\./,
  },
];

/** A run asks this of a few hundred paths, each many thousand times. */
const answers = new Map<string, Map<string, boolean>>();

export function isJudged(message: string, path: string): boolean {
  const known = answers.get(message) ?? new Map<string, boolean>();
  let answer = known.get(path);
  if (answer === undefined) {
    answer = !UNJUDGED_FIELDS.some(({ pattern }) => pattern.test(`${message}.${path}`));
    answers.set(message, known.set(path, answer));
  }
  return answer;
}

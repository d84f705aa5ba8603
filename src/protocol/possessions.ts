import { ContentKind, isDynamicGuid } from "./numbers.js";

const WORD = 4;
const [CARRIED_WORDS, WORN_WORDS] = [2, 3];

/**
 * The guids in the two lists that end a PlayerDescription: what is in the main pack, and what is worn. They are read
 * from the end, since what comes before them differs from fork to fork.
 */
export function possessionsIn(data: Buffer): number[] | undefined {
  const wordAt = (offset: number) => (offset >= 0 ? data.readUInt32LE(offset) : -1);
  /** Every list that may end here, longest first: a count, and then that many entries that begin with a guid. */
  function listsEndingAt(end: number, words: number, isEntry: (offset: number) => boolean) {
    const lists: { start: number; guids: number[] }[] = [];
    for (let guids: number[] = [], at = end; at >= WORD; at -= words * WORD) {
      if (wordAt(at - WORD) === guids.length) lists.unshift({ start: at - WORD, guids });
      const entry = at - words * WORD;
      if (!isDynamicGuid(wordAt(entry)) || !isEntry(entry)) break;
      guids = [wordAt(entry), ...guids];
    }
    return lists;
  }
  for (const worn of listsEndingAt(data.length, WORN_WORDS, () => true)) {
    const [carried] = listsEndingAt(worn.start, CARRIED_WORDS, (entry) => wordAt(entry + WORD) <= ContentKind.Focus);
    if (carried) return [...carried.guids, ...worn.guids];
  }
  return undefined;
}

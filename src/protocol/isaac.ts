const SIZE = 256;
const GOLDEN_RATIO = 0x9e3779b9;
/** Positive shifts go left and negative ones right. */
const MIX_SHIFTS = [11, -2, 8, -16, 10, -4, 8, -9];
const ROUND_SHIFTS = [13, -6, 2, -16];

const shift = (value: number, by: number) => (by > 0 ? value << by : value >>> -by);
const at = (words: Uint32Array, index: number) => words[index & (words.length - 1)] ?? 0;

function mix(words: Uint32Array): void {
  MIX_SHIFTS.forEach((by, i) => {
    words[i] = at(words, i) ^ shift(at(words, i + 1), by);
    words[(i + 3) & 7] = at(words, i + 3) + at(words, i);
    words[(i + 1) & 7] = at(words, i + 1) + at(words, i + 2);
  });
}

/** The standard initialisation on an all-zero seed array, which is the same for every connection. */
const INITIAL_MEMORY = (() => {
  const memory = new Uint32Array(SIZE);
  const words = new Uint32Array(8).fill(GOLDEN_RATIO);
  for (let i = 0; i < 4; i++) mix(words);
  for (let start = 0; start < 2 * SIZE; start += 8) {
    for (let i = 0; i < 8; i++) words[i] = at(words, i) + at(memory, start + i);
    mix(words);
    memory.set(words, start % SIZE);
  }
  return memory;
})();

/** The checksum keys of one direction. Unlike textbook ISAAC, the seed goes into the accumulators and results run backwards. */
export class Isaac {
  private readonly memory = INITIAL_MEMORY.slice();
  private readonly results = new Uint32Array(SIZE);
  private unused = 0;
  private a: number;
  private b: number;
  private c: number;

  constructor(seed: number) {
    this.a = this.b = this.c = seed;
  }

  peek(): number {
    if (this.unused === 0) this.round();
    return at(this.results, this.unused - 1);
  }

  next(): number {
    const key = this.peek();
    this.unused--;
    return key;
  }

  private round(): void {
    const { memory, results } = this;
    this.c = (this.c + 1) >>> 0;
    this.b = (this.b + this.c) >>> 0;
    for (let i = 0; i < SIZE; i++) {
      const x = at(memory, i);
      this.a = ((this.a ^ shift(this.a, ROUND_SHIFTS[i & 3] ?? 0)) + at(memory, i + SIZE / 2)) >>> 0;
      memory[i] = at(memory, x >>> 2) + this.a + this.b;
      results[i] = at(memory, at(memory, i) >>> 10) + x;
      this.b = at(results, i);
    }
    this.unused = SIZE;
  }
}

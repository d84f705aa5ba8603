/** Gives as much of the list as it took to fail, or nothing if it did not. */
export type Trial<T> = (list: T[]) => Promise<T[] | undefined>;

/** Pairs, such as an open and its close, are only worth trying once there are few. */
const MOST_FOR_PAIRS = 12;

/** fast-check shrinks one candidate at a time, and a trial takes seconds, so this tries a whole round at once. */
export async function shrink<T>(failing: T[], fails: Trial<T>): Promise<T[]> {
  const places = [...failing.keys()];
  async function round(cuts: number[][]) {
    const worthwhile = cuts.filter((cut) => cut.length < failing.length);
    const results = await Promise.all(
      worthwhile.map((cut) => fails(failing.filter((_, place) => !cut.includes(place)))),
    );
    return worthwhile.flatMap((cut, index) => (results[index] ? [{ cut, list: results[index] }] : []));
  }
  let found = await round(places.map((place) => [place]));
  const spare = found.flatMap(({ cut }) => cut);
  if (spare.length > 1) found.push(...(await round(spare.slice(1).map((_, index) => spare.slice(0, index + 2)))));
  if (found.length === 0) {
    const pairs = places.flatMap((a) => places.slice(a + 1).map((b) => [a, b]));
    const openings = places.slice(3).map((end) => places.slice(0, end));
    found = await round([...openings, ...(failing.length <= MOST_FOR_PAIRS ? pairs : [])]);
  }
  const [shortest] = found.sort((a, b) => a.list.length - b.list.length);
  return shortest ? shrink(shortest.list, fails) : failing;
}

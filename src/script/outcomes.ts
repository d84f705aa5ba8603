import type { ExpectedLists } from "../record/record.js";

/** The names of the messages that each role has received in a step, without the ambient ones. */
type Arrived = (readonly [role: string, names: readonly string[]])[];

const countOf = (name: string, names: readonly string[]) => names.filter((each) => each === name).length;

/** Whether a step has had all that it waits for. The beginning of a long outcome must not pass for a short one. */
export function hasAllOfOne(outcomes: readonly ExpectedLists[], arrived: Arrived): boolean {
  const isFull = (lists: ExpectedLists) => arrived.every(([role, names]) => names.length >= (lists[role]?.length ?? 0));
  const fitting = outcomes.filter((lists) =>
    arrived.every(([role, names]) => {
      const expected = lists[role]?.map(({ name }) => name) ?? [];
      return names.every((name) => countOf(name, names) <= countOf(name, expected));
    }),
  );
  return (fitting.length > 0 ? fitting : outcomes).some(isFull);
}

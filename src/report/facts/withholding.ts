import type { Diff } from "../diff/compare.js";
import type { Cause } from "./causes.js";
import { isExploit } from "./harm-words.js";
import type { Known } from "./known.js";
import type { Account } from "./overview.js";

// Under `--public`, a way for players to double items is named by its effect and id alone.

const WITHHELD = "Its steps are withheld, since a player could use them to double items";

function withoutSteps<T extends Cause>(cause: T): T {
  const { scenario, address } = cause.example;
  const example = { scenario, address, place: "", step: "", lists: [] };
  return { ...cause, title: WITHHELD, claims: [], blocked: [], places: [example], example, folded: [] };
}

/** Any other difference in such a scenario would show its steps too. */
export function exploitScenariosOf({ causes, entries }: Pick<Account, "causes" | "entries">): Set<string> {
  const placesOf = ({ shownIn, coveredIn, restedIn, goneFrom }: Known) =>
    [shownIn, coveredIn, restedIn, goneFrom].flat();
  return new Set([
    ...causes.filter(isExploit).flatMap(({ scenarios }) => scenarios),
    ...entries.filter(isExploit).flatMap(placesOf),
  ]);
}

export function forThePublic(account: Account, secret = exploitScenariosOf(account)): Account {
  const { causes, entries, remarks } = account;
  return {
    causes: causes.map((cause) => (secret.has(cause.example.scenario) ? withoutSteps(cause) : cause)),
    entries: entries.map((entry) => (isExploit(entry) ? { ...entry, title: WITHHELD, claims: [] } : entry)),
    remarks: remarks.map((remark) =>
      remark.scenarios.length > 0 && remark.scenarios.every((each) => secret.has(each))
        ? { ...remark, text: WITHHELD }
        : remark,
    ),
  };
}

export function diffForThePublic(diff: Diff, { causes, entries }: Account): Diff {
  const secret = exploitScenariosOf({ causes: [...causes, ...diff.causes], entries });
  return {
    ...diff,
    causes: diff.causes.map((cause) => (secret.has(cause.example.scenario) ? withoutSteps(cause) : cause)),
  };
}

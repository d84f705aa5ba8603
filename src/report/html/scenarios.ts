import { worstFirst } from "../../record/harm.js";
import type { ScenarioResult } from "../../record/results.js";
import { labelOf, type Run, WHOLE_RUN, withOwnFindings } from "../../record/run.js";
import type { SavedRun } from "../../record/saved-run.js";
import { keywordsOf } from "../facts/harm-words.js";
import { differingListsOf, named } from "../facts/steps.js";
import { Wire } from "../facts/wire.js";
import { isOnlyGone, seconds, verdictNameOf } from "../facts/wording.js";
import { type Markup, markup } from "../markup.js";
import { commandsFor, wordsIn, wordsOf, wordsOfEntry } from "./cards.js";
import { Diagram } from "./diagram.js";
import { badge, claimList, harmBadge } from "./parts.js";
import type { Store } from "./store.js";

/** The run's folder, which holds the bytes that the players sent. */
export type Records = Pick<SavedRun, "path" | "record">;

const needsALook = ({ verdict }: ScenarioResult) => verdict === "new-divergence" || verdict === "not-run";

/** Ids, effects, and the names of messages and of their codes. */
function wordsOfScenario(result: ScenarioResult, { divergences }: Run): string {
  const { claims, stale, steps } = result;
  const messages = steps.flatMap(({ lists }) => lists.flatMap(({ expected, received }) => [...expected, ...received]));
  return wordsOf(
    [labelOf(result), ...claims, ...stale.map(({ id }) => id)],
    divergences.filter(({ id }) => result.divergences.includes(id)).map(wordsOfEntry),
    isOnlyGone(result) ? [] : keywordsOf(result),
    wordsIn(steps.flatMap(differingListsOf)),
    steps.flatMap(({ sent }) => sent.map(({ requests }) => requests)),
    messages.map((each) => [named(each).name, /^\w+(?=\()/.exec(String(each.fields.code ?? each.fields.reason))?.[0]]),
  );
}

function bodyOf(result: ScenarioResult, run: Run, records: Records, store: Store): Markup {
  const { id, claims, reason, steps, retries, stale } = result;
  const remarks = [
    id === WHOLE_RUN ? "What the server's log and database hold that belongs to no scenario." : [],
    reason ?? [],
    stale.map(({ id }) => `${id} is pinned here, and did not occur.`),
    retries.map((why) => `Tried again: ${why}`),
  ].flat();
  const diagram = steps.length > 0 && new Diagram(result, new Wire(result, records.record(result)), store).draw();
  return markup`${claimList(claims)}${remarks.map((remark) => markup`<p class="text">${remark}</p>`)}${diagram}${commandsFor(run, records.path, labelOf(result))}`;
}

/** Those that need a look, and that the page can show without its script. Others wait in the store. */
const MOST_PLAIN = 20;

/** Those that need a look come first, worst first. The rest keep the order in which they are written. */
export function scenarioSections(run: Run, records: Records, store: Store): Markup[] {
  const all = withOwnFindings(run);
  const first = all.filter(needsALook).sort(worstFirst);
  const rest = all.filter(
    (each) => !needsALook(each) && (each.id === WHOLE_RUN ? each.divergences.length > 0 : each.round === 1),
  );
  return [...first, ...rest].map((result, place) => {
    const { verdict, claims, divergences, ms } = result;
    const [label, tone] = [labelOf(result), isOnlyGone(result) ? "fixed" : verdict];
    const heading = markup`${badge(tone, verdictNameOf(result))} <b>${label}</b>`;
    // There can be thousands of these, and they keep no transcript.
    if (result.case && verdict === "conforms") {
      return markup`<p class="scenario" id="${label}" data-verdict="${tone}" data-words="${label}" tabindex="-1">${heading}</p>`;
    }
    const body = bodyOf(result, run, records, store);
    const isPlain = place < Math.min(first.length, MOST_PLAIN);
    if (!isPlain) store.addBody(label, body);
    const harm = tone !== "fixed" && result.effect !== "says" && harmBadge(result);
    return markup`<details class="scenario" id="${label}" data-verdict="${tone}" data-words="${wordsOfScenario(result, run)}">
<summary>${heading} ${harm} <span class="quiet">${[...divergences, ...claims].join(", ")}</span> <span class="time">${seconds(ms)}</span></summary>${isPlain && body}</details>`;
  });
}

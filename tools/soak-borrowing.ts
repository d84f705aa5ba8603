import { ExitCode } from "../src/assert/exit-code.js";
import { hex } from "../src/protocol/numbers.js";
import { countOf } from "../src/record/results.js";
import { SavedRun } from "../src/record/saved-run.js";
import { seconds } from "../src/report/facts/wording.js";
import { startSandbox } from "../src/sandbox/sandbox.js";
import { startBystanders } from "./bystanders.js";
import { accountsFor, runSuite } from "./child-run.js";
import { asOwner, differences, furnish, portraitOf, type Server } from "./owners.js";
import { startRelay } from "./relay.js";
import { type Soak, WEATHER } from "./soak-conditions.js";
import { report } from "./tool.js";

// A whole run on a running server, which must leave everyone's things as they were.

export interface Company {
  accounts: number;
  /** How many of the bots' lanes have a stranger in them. */
  meddlers: number;
  isLossy?: boolean;
}

/** Every character owns and wears things of every class. Some have no coins, so that purchases are played too. */
export async function playAmong(server: Server, out: string, { accounts, meddlers, isLossy }: Company) {
  const numbers = Array.from({ length: accounts }, (_, index) => index + 1);
  const portraits = () => Promise.all(numbers.map((number) => asOwner(server, number, portraitOf)));
  await Promise.all(
    numbers.map((number) =>
      asOwner(server, number, (bot) => furnish(bot, { hasCoins: number % 3 === 2, isFull: number % 4 === 1 })),
    ),
  );
  const before = await portraits();
  const stopBystanders = await startBystanders(server, meddlers);
  const relay = isLossy ? await startRelay(server.port, { ...WEATHER, latencyMs: 0 }) : undefined;
  const { code, output } = await runSuite(
    out,
    ["--host", `${server.host}:${(relay ?? server).port}`],
    accountsFor(accounts),
  );
  relay?.close();
  const { deeds, stakes, outOfSight } = await stopBystanders();
  const after = await portraits();

  const { scenarios, ms } = SavedRun.open(out).run;
  const isNamed = (guid: number) => output.includes(hex(guid, 8));
  // A character that takes gifts may get one after it has been given back, and the run cannot name that.
  const changes = before.flatMap((portrait, index) => {
    const isAGift = (guid: number) => stakes.includes(guid) && (isNamed(guid) || portrait.options.allowsGifts);
    return differences(portrait, after[index] ?? portrait, isAGift);
  });
  const kept = after.flatMap(({ belongings }) => belongings.map(({ guid }) => guid));
  const lost = outOfSight.filter((guid) => !kept.includes(guid));
  for (const change of [...changes, ...lost.map((guid) => `${hex(guid, 8)} is lost`)]) console.log(change);
  const company = Object.entries(deeds).map(([deed, count]) => `${count} ${deed}`);
  const played = scenarios.length - countOf(scenarios, "skipped");
  report(
    code === ExitCode.AsExpected && changes.length === 0 && lost.length === 0 && Number(deeds.drops) > 0,
    `${accounts} accounts${isLossy ? " on a bad network" : ""} among strangers (${company.join(", ")}): exit ${code}, ` +
      `${played} played, ${changes.length} changes to characters, ${lost.length} strangers' things lost, ${seconds(ms)}`,
  );
}

async function onANewServer({ build, folder }: Soak, company: Company): Promise<void> {
  const sandbox = await startSandbox({ build });
  await playAmong(sandbox, folder(), company).finally(() => sandbox.stop());
}

export const BORROWING = {
  async bystanders(soak: Soak): Promise<void> {
    await onANewServer(soak, { accounts: 24, meddlers: 4 });
    await onANewServer(soak, { accounts: 2, meddlers: 1 });
  },

  async "bystanders-and-loss"(soak: Soak): Promise<void> {
    await onANewServer(soak, { accounts: 24, meddlers: 4, isLossy: true });
    await onANewServer(soak, { accounts: 2, meddlers: 1, isLossy: true });
  },
};

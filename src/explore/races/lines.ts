import type { Move, ScenarioOptions } from "../../script/vocabulary.js";
import { by, given, type Line, literal, type Phrase, player } from "../phrases.js";
import type { Act, Deed, Good, Verb } from "./games.js";

// A game of a race, as lines of a scenario.

function moveOf({ by: who, does: verb, other, good, place, amount }: Act): Phrase<Move> {
  const does = by(who);
  const find = (where: "held" | "alsoHeld" | "lying", kind: Good, at: number) =>
    at === 0 ? given(where, player(who), literal(kind)) : given(where, player(who), literal(kind), literal(at));
  const [held, lying] = [find("held", good, place), find("lying", good, place)];
  const [oldest, newer] = [find("held", good, 0), find("alsoHeld", good, place)];
  const [from, into] = place === 1 ? [oldest, newer] : [newer, oldest];
  const part = literal(amount);
  const moves: Record<Verb, Phrase<Move>> = {
    opensWith: does("opensWith", player(other)),
    offers: does("offers", held),
    accepts: does("accepts"),
    declines: does("declines"),
    resets: does("resets"),
    closes: does("closes"),
    logsOut: does("logsOut"),
    splits: does("splits", held, part),
    merges: does("merges", from, into),
    mergesPart: does("merges", from, into, part),
    mergesFromTheGround: does("merges", lying, held),
    gives: does("gives", held, player(other)),
    givesPart: does("gives", held, player(other), part),
    packs: does("moves", held, find("held", "pack", 0)),
    unpacks: does("moves", held),
    drops: does("drops", held),
    dropsPart: does("splits", held, part, literal("ground")),
    picksUp: does("moves", lying),
    picksUpPart: does("splits", lying, part),
  };
  return moves[verb];
}

function phrasesOf(deed: Deed): Line["phrase"][] {
  switch (deed.is) {
    case "deal": {
      const [to, good] = [player(deed.to), literal(deed.good)];
      return [deed.count > 1 ? given("item", to, good, literal({ count: deed.count })) : given("item", to, good)];
    }
    case "squeeze":
      return [given("withoutItemSlots", player(deed.who), literal({ spare: deed.spare }))];
    case "act":
      return [
        deed.headway === "handled" ? given("race", moveOf(deed)) : given("race", moveOf(deed), literal(deed.headway)),
      ];
    case "kill":
      return [deed.after ? given("raceCrashes", by(deed.after)("accepts")) : given("raceCrashes")];
    case "reopen":
      return [given("trade", player(deed.by), player(deed.other)), given("tradesClosed")];
  }
}

const needsOther = ({ does }: Act) => /opensWith|gives/.test(does);

/** Only as many players as the game names, so that a shrunk one is quick to play. */
export function optionsOf(game: readonly Deed[]): ScenarioOptions & { players: 2 | 3 } {
  const named = game.flatMap((deed) => (deed.is === "act" && !needsOther(deed) ? deed.by : Object.values(deed)));
  const players = named.includes("carol") ? 3 : 2;
  return game.some(({ is }) => is === "kill") ? { players, crashes: true } : { players };
}

export function linesOf(game: readonly Deed[]): Line[] {
  const { players, crashes } = optionsOf(game);
  const all = (...kinds: Deed["is"][]) => game.filter(({ is }) => kinds.includes(is)).flatMap(phrasesOf);
  const cast = (["alice", "bob", "carol"] as const).slice(0, players).map(player);
  return [
    ...all("deal", "squeeze"),
    ...(crashes ? [given("saved", ...cast)] : []),
    given("countedByClass"),
    ...all("act", "kill"),
    given("raceEnds"),
    ...all("reopen"),
  ].map((phrase) => ({ phrase }));
}

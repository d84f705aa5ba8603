import { defineScenario, ROLES, type Scenario } from "../harness/scenario.js";
import * as vocabulary from "../harness/vocabulary.js";
import { type Action, BELONGINGS, type Game, GOODS, type Good, type Outcome, type Player } from "./model.js";

// A game in the scenario vocabulary, twice over: to be played, and to be pasted.

type Cast = Record<Player, vocabulary.Actor> & Record<Good, vocabulary.Item>;
interface Phrase<T> {
  source: string;
  value(cast: Cast): T;
}
const phrase = <T>(source: string, value: (cast: Cast) => T): Phrase<T> => ({ source, value });

const { opened, accepted, declined, reset, closed, closedByCombat, notTradable, moved } = vocabulary;
const BY_NAME = { opened, accepted, declined, reset, closed, closedByCombat, notTradable, moved };

const OPTIONS = { cap: { properties: { Attuned: 1 } }, coins: { count: 50 }, arrows: { count: 20 } };
const optionsOf = (item: Good) => (item in OPTIONS ? OPTIONS[item as keyof typeof OPTIONS] : undefined);
const burdenOf = (isOverloaded: boolean) => (isOverloaded ? 5_000_000 : 1000);
const others = (...players: Player[]) => ROLES.filter((player) => !players.includes(player));

function moveOf(action: Exclude<Action, { does: "isOverloaded" | "ignoresRequests" }>): Phrase<vocabulary.Move> {
  const { by } = action;
  switch (action.does) {
    case "opensWith":
      return phrase(`${by}.opensWith(${action.other})`, (cast) => cast[by].opensWith(cast[action.other]));
    case "offers":
      return phrase(`${by}.offers(${action.item})`, (cast) => cast[by].offers(cast[action.item]));
    case "moves": {
      const { item, intoPack } = action;
      return phrase(`${by}.moves(${item}${intoPack ? ", pack" : ""})`, (cast) =>
        cast[by].moves(cast[item], intoPack ? cast.pack : undefined),
      );
    }
    default:
      return phrase(`${by}.${action.does}()`, (cast) => cast[by][action.does]());
  }
}

function listsOf(outcome: Outcome): Phrase<vocabulary.Lists> {
  const { to } = vocabulary;
  if (outcome.is === "traded") {
    const [second, first] = [outcome.second, outcome.first];
    const shown = [second, first].map(([by, items]) => `[${by}, [${items.join(", ")}]]`);
    const hand = (cast: Cast, [by, items]: typeof first) => [cast[by], items.map((item) => cast[item])] as const;
    return phrase(`traded(${shown.join(", ")})`, (cast) => vocabulary.traded(hand(cast, second), hand(cast, first)));
  }
  const { by } = outcome;
  switch (outcome.is) {
    case "acceptedAlone":
      return phrase(`acceptedAlone(${by})`, (cast) => vocabulary.acceptedAlone(cast[by]));
    case "declinedAlone":
      return phrase(`declined(${by})`, (cast) => vocabulary.declined(cast[by]));
    case "turned": {
      const onlookers = others(by, outcome.other);
      return phrase(`to(${onlookers}, Turn(${by}, ${outcome.other}))`, (cast) =>
        to(
          onlookers.map((each) => cast[each]),
          vocabulary.Turn(cast[by], cast[outcome.other]),
        ),
      );
    }
    case "overloaded":
      return phrase(`refused("burden", ${by}, ${outcome.other})`, (cast) =>
        vocabulary.refused("burden", cast[by], cast[outcome.other]),
      );
    case "error":
      return phrase(`to(${by}, WeenieError("${outcome.code}"))`, (cast) =>
        to(cast[by], vocabulary.WeenieError(outcome.code)),
      );
    case "offered":
      return phrase(`offered(${by}, ${outcome.other}, ${outcome.item})`, (cast) =>
        vocabulary.offered(cast[by], cast[outcome.other], cast[outcome.item]),
      );
    case "onOffer":
      return phrase(`to(${by}, SaveFailed(${outcome.item}, "ItemOnOffer"))`, (cast) =>
        to(cast[by], vocabulary.SaveFailed(cast[outcome.item], "ItemOnOffer")),
      );
    case "packed":
      return phrase(`moved(${by}, ${outcome.item}, pack)`, (cast) =>
        vocabulary.moved(cast[by], cast[outcome.item], cast.pack),
      );
    case "unpacked":
      return phrase(`unpacked(${outcome.item})`, (cast) => vocabulary.unpacked(cast[outcome.item]));
    case "notTradable":
    case "moved": {
      const { is, item } = outcome;
      return phrase(`${is}(${by}, ${item})`, (cast) => BY_NAME[is](cast[by], cast[item]));
    }
    case "changedStance":
      return phrase(`changedStance(${by}, "${outcome.mode}", ${others(by).join(", ")})`, (cast) =>
        vocabulary.changedStance(cast[by], outcome.mode, ...others(by).map((each) => cast[each])),
      );
    default: {
      const { is, other } = outcome;
      return phrase(`${is}(${by}, ${other})`, (cast) => BY_NAME[is](cast[by], cast[other]));
    }
  }
}

interface Line {
  source: string;
  play(stage: vocabulary.Stage, cast: Cast): Promise<unknown>;
}

function lineOf({ action, outcomes }: Game["turns"][number]): Line {
  const { by } = action;
  if (action.does === "isOverloaded") {
    const burden = burdenOf(action.on);
    return {
      source: `await given.carrying(${by}, ${burden});`,
      play: ({ given }, cast) => given.carrying(cast[by], burden),
    };
  }
  const move =
    "on" in action
      ? phrase(`${by}.ignoresRequests(${action.on})`, (cast) => cast[by].ignoresRequests(action.on))
      : moveOf(action);
  const parts = outcomes.map(listsOf);
  return {
    source: `await step(${move.source}, inTurn(${["silence", ...parts.map(({ source }) => source)].join(", ")}));`,
    play: ({ step }, cast) =>
      step(
        move.value(cast),
        vocabulary.inTurn({ alice: [], bob: [], carol: [] }, ...parts.map(({ value }) => value(cast))),
      ),
  };
}

function linesOf({ turns, end }: Game): Line[] {
  const played = turns.map(lineOf);
  const used = GOODS.filter((item) => played.some(({ source }) => new RegExp(`\\b${item}\\b`).test(source)));
  const givens = used.map((item): Line => {
    const [owner, options] = [BELONGINGS[item], optionsOf(item)];
    return {
      source: `const ${item} = await given.item(${owner}, "${item}"${options ? `, ${JSON.stringify(options)}` : ""});`,
      play: async ({ given }, cast) => Object.assign(cast, { [item]: await given.item(cast[owner], item, options) }),
    };
  });
  const holdings = ROLES.flatMap((player): Line[] => {
    const held = used.filter((item) => end.owners[item] === player);
    const play: Line["play"] = (_, cast) => cast[player].mustHold(...held.map((item) => cast[item]));
    return held.length > 0 ? [{ source: `await ${player}.mustHold(${held.join(", ")});`, play }] : [];
  });
  return [...givens, ...played, ...holdings];
}

export const scenarioOf = (id: string, game: Game): Scenario =>
  defineScenario(id, [], { players: 3 }, async (stage) => {
    // The items join it as they are given.
    const cast = { alice: stage.alice, bob: stage.bob, carol: stage.carol } as Cast;
    for (const { play } of linesOf(game)) await play(stage, cast);
  });

export function sourceOf(id: string, game: Game): string {
  const body = [
    `scenario("${id}", [], { players: 3 }, async ({ alice, bob, carol, given, step }) => {`,
    "  const silence = { alice: [], bob: [], carol: [] };",
    ...linesOf(game).map(({ source }) => `  ${source}`),
    "});",
  ].join("\n");
  const imports = Object.keys(vocabulary).filter((name) => new RegExp(`(?<![\\w.])${name}\\(`).test(body));
  return `import { ${imports.join(", ")} } from "ace-trade-conformance";\n\n${body}\n`;
}

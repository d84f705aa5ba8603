import { ROLES } from "../assert/judge/placeholders.js";
import type { Lists, Move } from "../script/vocabulary.js";
import { type Action, BELONGINGS, type Game, GOODS, type Good, type Player, type Prediction } from "./model.js";
import { by, given, item, type Line, list, literal, onStage, type Phrase, player, word } from "./phrases.js";

// A game of the model, as lines of a scenario.

export const GAME_OPTIONS = { players: 3 } as const;

const ITEM_OPTIONS: Partial<Record<Good, { properties?: { Attuned: number }; count?: number }>> = {
  cap: { properties: { Attuned: 1 } },
  coins: { count: 50 },
  arrows: { count: 20 },
};
const Burden = { overloaded: 5_000_000, light: 1000 } as const;
const others = (...players: Player[]) => ROLES.filter((each) => !players.includes(each)).map(player);

function moveOf(action: Exclude<Action, { does: "isOverloaded" }>): Phrase<Move> {
  const does = by(action.by);
  switch (action.does) {
    case "opensWith":
      return does("opensWith", player(action.other));
    case "offers":
      return does("offers", item(action.item));
    case "moves":
      return action.intoPack ? does("moves", item(action.item), item("pack")) : does("moves", item(action.item));
    case "ignoresRequests":
      return does("ignoresRequests", literal(action.on));
    default:
      return does(action.does);
  }
}

function listsOf(prediction: Prediction): Phrase<Lists> {
  if (prediction.is === "traded") {
    const hand = ([giver, goods]: typeof prediction.first) => list(player(giver), list(...goods.map(item)));
    return word("traded", hand(prediction.second), hand(prediction.first));
  }
  const who = player(prediction.by);
  switch (prediction.is) {
    case "acceptedAlone":
      return word("acceptedAlone", who);
    case "declinedAlone":
      return word("declined", who);
    case "turned":
      return word("to", list(...others(prediction.by, prediction.other)), word("Turn", who, player(prediction.other)));
    case "overloaded":
      return word("refused", literal("burden"), who, player(prediction.other));
    case "error":
      return word("to", who, word("WeenieError", literal(prediction.code)));
    case "offered":
      return word("offered", who, player(prediction.other), item(prediction.item));
    case "onOffer":
      return word("to", who, word("SaveFailed", item(prediction.item), literal("ItemOnOffer")));
    case "packed":
      return word("moved", who, item(prediction.item), item("pack"));
    case "unpacked":
      return word("unpacked", item(prediction.item));
    case "notTradable":
    case "moved":
      return word(prediction.is, who, item(prediction.item));
    case "changedStance":
      return word("changedStance", who, literal(prediction.mode), ...others(prediction.by));
    default:
      return word(prediction.is, who, player(prediction.other));
  }
}

function lineOf({ action, predictions }: Game["turns"][number]): Line {
  if (action.does === "isOverloaded") {
    return { phrase: given("carrying", player(action.by), literal(action.on ? Burden.overloaded : Burden.light)) };
  }
  const silence = word("to", list(...others()));
  return { phrase: onStage("step", moveOf(action), word("inTurn", silence, ...predictions.map(listsOf))) };
}

export function linesOf({ turns, end }: Game): Line[] {
  const named = turns.flatMap(({ action }) =>
    "item" in action ? [action.item, ...("intoPack" in action ? ["pack"] : [])] : [],
  );
  const used = GOODS.filter((good) => named.includes(good));
  const givens = used.map((good): Line => {
    const [owner, options] = [player(BELONGINGS[good]), ITEM_OPTIONS[good]];
    return {
      name: good,
      phrase: options ? given("item", owner, literal(good), literal(options)) : given("item", owner, literal(good)),
    };
  });
  const holdings = ROLES.flatMap((owner): Line[] => {
    const held = used.filter((good) => end.owners[good] === owner);
    return held.length > 0 ? [{ phrase: by(owner)("mustHold", ...held.map(item)) }] : [];
  });
  return [...givens, ...turns.map(lineOf), ...holdings];
}

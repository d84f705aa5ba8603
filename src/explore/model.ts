import type { ROLES } from "../assert/judge/placeholders.js";

// ACE's rules for trading, divergences included, as a pure function. It predicts, and never plays the server's part.

export type Player = (typeof ROLES)[number];

/** What every game starts with. The cap is attuned. */
export const BELONGINGS = {
  dagger: "alice",
  pack: "alice",
  cap: "alice",
  coins: "bob",
  apple: "bob",
  arrows: "carol",
} as const satisfies Record<string, Player>;
export type Good = keyof typeof BELONGINGS;
export const GOODS = Object.keys(BELONGINGS) as Good[];

export type Action = { by: Player } & (
  | { does: "opensWith"; other: Player }
  | { does: "offers"; item: Good }
  | { does: "moves"; item: Good; intoPack: boolean }
  | { does: "accepts" | "declines" | "resets" | "closes" | "entersCombat" | "leavesCombat" }
  | { does: "ignoresRequests"; on: boolean }
  | { does: "isOverloaded"; on: boolean }
);

type Hand = [Player, Good[]];

/** A run of messages, by the name that scenarios know it under. */
export type Prediction =
  | { is: "opened" | "accepted" | "declined" | "reset" | "closed" | "closedByCombat"; by: Player; other: Player }
  | { is: "acceptedAlone" | "declinedAlone"; by: Player }
  | { is: "turned" | "overloaded"; by: Player; other: Player }
  | { is: "error"; by: Player; code: "IgnoringTrades" | "AlreadyTrading" | "NotAtPeace" }
  | { is: "offered"; by: Player; other: Player; item: Good }
  | { is: "notTradable" | "onOffer" | "moved" | "packed" | "unpacked"; by: Player; item: Good }
  | { is: "changedStance"; by: Player; mode: "Melee" | "Peace" }
  | { is: "traded"; second: Hand; first: Hand };

interface Trader {
  partner?: Player;
  offer: Good[];
  hasAccepted?: boolean;
  ignores?: boolean;
  isInCombat?: boolean;
  isOverloaded?: boolean;
}

export interface World {
  players: Record<Player, Trader>;
  owners: Record<Good, Player>;
  /** The pack takes one thing, since the order in which ACE describes several depends on its history. */
  packed?: Good;
}

export const newWorld = (): World => ({
  players: { alice: { offer: [] }, bob: { offer: [] }, carol: { offer: [] } },
  owners: { ...BELONGINGS },
});

/** Whether the model has a rule for it. */
export function canPredict({ players, owners, packed }: World, action: Action): boolean {
  const { by } = action;
  switch (action.does) {
    case "opensWith":
      return action.other !== by;
    case "moves":
      if (owners[action.item] !== by || action.item === "pack") return false;
      return action.intoPack ? owners.pack === by && packed === undefined : packed === action.item;
    case "entersCombat":
    case "leavesCombat":
      return Boolean(players[by].isInCombat) === (action.does === "leavesCombat");
    default:
      return true;
  }
}

function clear(world: World, ...who: Player[]): void {
  for (const player of who) Object.assign(world.players[player], { offer: [], hasAccepted: false });
}

function close(world: World, ...who: Player[]): void {
  clear(world, ...who);
  for (const player of who) world.players[player].partner = undefined;
}

function open({ players }: World, by: Player, other: Player): Prediction[] {
  const [own, others] = [players[by], players[other]];
  if (others.ignores) return [{ is: "error", by, code: "IgnoringTrades" }];
  if (own.partner || others.partner) return [{ is: "error", by, code: "AlreadyTrading" }];
  if (own.isInCombat || others.isInCombat) return [{ is: "error", by, code: "NotAtPeace" }];
  [own.partner, others.partner] = [other, by];
  return [
    { is: "opened", by, other },
    { is: "turned", by, other },
  ];
}

function offer({ players, owners, packed }: World, by: Player, item: Good): Prediction[] {
  const own = players[by];
  const other = own.partner;
  own.hasAccepted = false;
  if (!other) return [];
  players[other].hasAccepted = false;
  if (owners[item] !== by) return [];
  if (item === "cap" || (item === "pack" && packed === "cap")) return [{ is: "notTradable", by, item }];
  if (!own.offer.includes(item)) own.offer.push(item);
  return [{ is: "offered", by, other, item }];
}

function exchange(world: World, second: Player, first: Player): Prediction[] {
  const { players, owners } = world;
  const unpacked: Prediction[] = [];
  const handOver = (by: Player, other: Player): Hand => {
    const given = players[by].offer.filter((item) => {
      // It has already left, inside the pack.
      if (owners[item] !== by) return false;
      if (item === world.packed) {
        unpacked.push({ is: "unpacked", by, item });
        world.packed = undefined;
      }
      owners[item] = other;
      if (item === "pack" && world.packed) owners[world.packed] = other;
      return true;
    });
    return [by, given];
  };
  const traded: Prediction = { is: "traded", second: handOver(second, first), first: handOver(first, second) };
  return [...unpacked, traded];
}

function accept(world: World, by: Player): Prediction[] {
  const { players } = world;
  const other = players[by].partner;
  players[by].hasAccepted = true;
  if (!other) return [{ is: "acceptedAlone", by }];
  const accepted: Prediction = { is: "accepted", by, other };
  if (!players[other].hasAccepted) return [accepted];
  const refusals = [
    { by, other },
    { by: other, other: by },
  ].filter((side) => players[side.by].isOverloaded && players[side.other].offer.length > 0);
  const predictions: Prediction[] = refusals[0]
    ? [accepted, { is: "overloaded", ...refusals[0] }]
    : exchange(world, by, other);
  clear(world, by, other);
  return predictions;
}

function apply(world: World, action: Action): Prediction[] {
  const { by } = action;
  const own = world.players[by];
  const other = own.partner;
  switch (action.does) {
    case "opensWith":
      return open(world, by, action.other);
    case "offers":
      return offer(world, by, action.item);
    case "accepts":
      return accept(world, by);
    case "declines":
      own.hasAccepted = false;
      return [other ? { is: "declined", by, other } : { is: "declinedAlone", by }];
    case "resets":
    case "closes":
      if (!other) return [];
      (action.does === "resets" ? clear : close)(world, by, other);
      return [{ is: action.does === "resets" ? "reset" : "closed", by, other }];
    case "moves":
      if (own.offer.includes(action.item)) return [{ is: "onOffer", by, item: action.item }];
      world.packed = action.intoPack ? action.item : undefined;
      return [{ is: action.intoPack ? "packed" : "moved", by, item: action.item }];
    case "entersCombat": {
      own.isInCombat = true;
      const stance: Prediction = { is: "changedStance", by, mode: "Melee" };
      if (!other) return [stance];
      close(world, by, other);
      return [{ is: "closedByCombat", by, other }, stance];
    }
    case "leavesCombat":
      own.isInCombat = false;
      return [{ is: "changedStance", by, mode: "Peace" }];
    case "ignoresRequests":
      own.ignores = action.on;
      return [];
    case "isOverloaded":
      own.isOverloaded = action.on;
      return [];
  }
}

export function predict(before: World, action: Action): { world: World; predictions: Prediction[] } {
  const world = structuredClone(before);
  return { world, predictions: apply(world, action) };
}

export interface Game {
  turns: { action: Action; predictions: Prediction[] }[];
  end: World;
}

/** An action that the model has no rule for at that point is left out. */
export function gameOf(actions: readonly Action[]): Game {
  const game: Game = { turns: [], end: newWorld() };
  for (const action of actions) {
    if (!canPredict(game.end, action)) continue;
    const { world, predictions } = predict(game.end, action);
    game.turns.push({ action, predictions });
    game.end = world;
  }
  return game;
}

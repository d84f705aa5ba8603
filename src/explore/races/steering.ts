import type { Pins } from "../../assert/pins/pins.js";
import type { BurstOptions } from "../../cases/burst.js";
import { type CaseMove, portionsOf } from "../../cases/case.js";
import { plansOf } from "../../cases/index.js";
import { isCarried, isOfATrade, nameOfPlace, type Row, strayPlacesOf } from "../../moves/row.js";

const ANY_MOVE = "any move";

const trades = ({ needs }: Row) => needs?.some(isOfATrade);
/** The objects of a burst share one trade and one side pack. */
const concernsAll = (row: Row) => row.touchesAll || trades(row) || row.id.endsWith("-its-pack");
const leavesThePackLying = ({ row, subject }: CaseMove) => [subject.place, row.to].includes("dropped-pack");
const resizes = ({ row, portion }: CaseMove) => portion === "part" || row.converts || row.needs?.includes("twin");

/** The cases play a move by itself in every way, but a pair only in some. So a pinned pair stands for more than itself. */
const alone = ({ row, subject, portion }: CaseMove) => `${row.id} ${nameOfPlace(subject.place)} ${portion}`;
const inAPair = ({ row, subject }: CaseMove) =>
  trades(row) ? "a trade" : concernsAll(row) ? row.id : `${row.id} ${isCarried(subject.place)}`;
const beforeAKill = (move: CaseMove) => `${inAPair(move)} ${move.portion}`;

/** Keeps random games clear of what the table's cases have shown already, so that no finding needs excusing. */
export class Steering {
  /** Each pinned move with the moves that it is pinned with. One that is pinned by itself has none. */
  private readonly pinned: Record<keyof BurstOptions | "always", Map<string, Set<string>>> = {
    always: new Map(),
    oneSlot: new Map(),
    kill: new Map(),
  };

  constructor(
    private readonly table: readonly Row[],
    { stepsIn }: Pins,
  ) {
    const plans = plansOf(table).filter(({ id }) => stepsIn.get(id)?.length);
    for (const { moves, room, endsInAKill: kill, mayBeRefused } of plans) {
      const [first, second] = moves;
      const oneSlot = room === "no slot" || room === "one slot";
      const isStray = strayPlacesOf(first.row).includes(first.subject.place);
      // A burst reaches no other edge, and what fails for a reason that is known by now adds nothing.
      // Before a kill the second move stands for any that saves, so what it would do by itself is no reason.
      const causes = this.guisesIn(kill ? [first] : moves);
      if ((mayBeRefused && !oneSlot && !isStray) || this.failsAlone(causes, { oneSlot, kill })) continue;
      const pinned = this.pinned[kill ? "kill" : oneSlot ? "oneSlot" : "always"];
      const key = (!second ? alone : kill ? beforeAKill : inAPair)(first);
      pinned.set(key, new Set([...(pinned.get(key) ?? []), ...(second ? [kill ? ANY_MOVE : inAPair(second)] : [])]));
    }
  }

  /** Any move can be held up by a third, so their order counts for nothing. */
  avoids(moves: readonly CaseMove[], options: BurstOptions): boolean {
    const guises = this.guisesIn(moves);
    const keys = guises.map((each) => [...new Set(each.flatMap((guise) => [inAPair(guise), beforeAKill(guise)]))]);
    const isAPair = (pinned: Map<string, Set<string>>, one: CaseMove, at: number) =>
      moves.some((other, to) => {
        const meets = one.subject === other.subject || concernsAll(one.row) || concernsAll(other.row);
        if (at === to || !(meets || pinned === this.pinned.oneSlot)) return false;
        return keys[at]?.some((key) => [ANY_MOVE, ...(keys[to] ?? [])].some((each) => pinned.get(key)?.has(each)));
      });
    return (
      this.failsAlone(guises, options) ||
      this.pinnedUnder(options).some((pinned) => moves.some((one, at) => isAPair(pinned, one, at)))
    );
  }

  private pinnedUnder({ oneSlot, kill }: BurstOptions) {
    const { pinned } = this;
    return [pinned.always, ...(oneSlot ? [pinned.oneSlot] : []), ...(kill ? [pinned.kill] : [])];
  }

  private failsAlone(guises: CaseMove[][], options: BurstOptions): boolean {
    return this.pinnedUnder(options).some((pinned) => guises.flat().some((each) => pinned.has(alone(each))));
  }

  /** What each request may turn out to be, once the others have moved its object or changed its size. */
  private guisesIn(moves: readonly CaseMove[]): CaseMove[][] {
    return moves.map((move) => {
      const others = moves.filter((each) => each !== move && (each.subject === move.subject || concernsAll(each.row)));
      const places = [move.subject.place, ...others.map(({ row }) => row.to)];
      const isResized = others.some(resizes);
      // A pack that lies on the ground takes things as a chest does.
      const isIntoTheWorld = move.row.to === "side-pack" && moves.some(leavesThePackLying);
      return this.table
        .filter(({ play, to }) => play === move.row.play || (isIntoTheWorld && to === "chest"))
        .flatMap((row) =>
          portionsOf(row, move.subject.good)
            .filter((portion) => isResized || portion === move.portion)
            .flatMap((portion) =>
              [...row.from, ...strayPlacesOf(row)]
                .filter((place) => places.includes(place))
                .map((place) => ({ row, portion, subject: { ...move.subject, place } })),
            ),
        );
    });
  }
}

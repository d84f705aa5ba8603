import type { Pins } from "../../assert/pins/pins.js";
import type { BurstMove, BurstOptions } from "../../cases/burst.js";
import { type Row, slotOf } from "../../moves/row.js";
import type { Scenario } from "../../script/scenario.js";

type Made = { row: Row; move: BurstMove };

/** Keeps random games clear of what the table's cases have shown already, so that no finding needs excusing. */
export class Steering {
  private readonly pinned = new Set<string>();

  constructor(scenarios: readonly Scenario[], { stepsIn }: Pins) {
    for (const { id, case: generated } of scenarios) {
      if (!generated || !stepsIn.get(id)?.length) continue;
      const { moves, isAtAnEdge, lacksRoom } = generated;
      if (lacksRoom) for (const move of moves) this.pinned.add(`${move} no room`);
      else if (!isAtAnEdge) this.pinned.add(moves.toSorted().join(" "));
    }
  }

  /** How many moves and pairs of moves it keeps out. */
  get size(): number {
    return this.pinned.size;
  }

  failsAtAKill({ id }: Row): boolean {
    return this.has(id, "kill");
  }

  /** A third move can hold either of two up, so a pair is kept apart in both orders. */
  avoids(earlier: readonly Made[], { row, move }: Made, { oneSlot }: BurstOptions): boolean {
    if (this.has(row.id) || (oneSlot && slotOf(row) && this.pinned.has(`${row.id} no room`))) return true;
    const isOnItsObject = (each: Made) => row.touchesAll || (each.move.of === move.of && each.move.from === move.from);
    return earlier.some((each) => isOnItsObject(each) && this.has(each.row.id, row.id));
  }

  private has(...moves: string[]): boolean {
    return this.pinned.has(moves.sort().join(" "));
  }
}

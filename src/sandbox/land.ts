import type { Position } from "../protocol/objects.js";

export const GROUND_HEIGHT = 94;
const CELL_SIZE = 24;
const CELLS_PER_SIDE = 8;
const LANDBLOCK_SIZE = CELL_SIZE * CELLS_PER_SIDE;

/** A point in a landblock, which is 192 m square and numbered 0xXXYY. */
export interface Spot {
  landblock: number;
  x: number;
  y: number;
}

export const Facing = { North: 0, East: 90, South: 180, West: 270 } as const;

export function positionAt({ landblock, x, y }: Spot, heading: number = Facing.North): Position {
  const cell = Math.floor(x / CELL_SIZE) * CELLS_PER_SIDE + Math.floor(y / CELL_SIZE) + 1;
  const half = (-heading * Math.PI) / 360;
  const z = GROUND_HEIGHT + 0.005;
  return { cell: landblock * 0x10000 + cell, x, y, z, qw: Math.cos(half), qx: 0, qy: 0, qz: Math.sin(half) };
}

export const SEATS_APART_METRES = 1;

/** The first two face each other, so that opening needs no turn. All three are within reach of one another. */
const SEATS = [
  { east: 0, north: 0, heading: Facing.North },
  { east: 0, north: SEATS_APART_METRES, heading: Facing.South },
  { east: 0.9, north: 0.5, heading: Facing.West },
];
export const SEAT_COUNT = SEATS.length;

export function seatAt(spot: Spot, seat: number, { north = 0, turnedBy = 0 } = {}): Position {
  const place = SEATS[seat];
  if (!place) throw new Error(`There is no seat ${seat}.`);
  return positionAt({ ...spot, x: spot.x + place.east, y: spot.y + place.north + north }, place.heading + turnedBy);
}

export const LANE_COUNT = 18;

/**
 * Beside ACE's fallback location in Holtburg. A cast steps and spawns to the north and the south, so no two lanes are
 * in line: a neighbour's chest would push a player off its mark.
 */
export const townSpot = (lane: number): Spot => ({ landblock: 0xa9b4, x: 84 + 1.5 * lane, y: 7.1 + 8 * (lane % 2) });

/** Three landblocks south of the town: neither its neighbour nor any patch's. */
export const FAR_SPOT: Spot = { landblock: 0xa9b1, x: 96, y: 96 };

/** Where a recall to the marketplace ends. */
const MARKETPLACE_CELL = 0x016c01bc;
/** No scenario takes a player further from its spot, but for the far one. */
const STRAYING_METRES = 18;

/** Whether a scenario on a running server may have left a player there. */
export function isWhereTheBotsGo({ cell, x, y }: Position): boolean {
  const spots = [FAR_SPOT, ...Array.from({ length: LANE_COUNT }, (_, lane) => townSpot(lane))];
  const isNear = (spot: Spot) => spot.landblock === cell >>> 16 && Math.hypot(spot.x - x, spot.y - y) < STRAYING_METRES;
  return cell === MARKETPLACE_CELL || spots.some(isNear);
}

const PATCHES_PER_SIDE = 15;
export const PATCH_COUNT = PATCHES_PER_SIDE ** 2;
const FIRST_PATCH = 0x20;

/** ACE shows a player nothing further off than 112.5 m, and every landblock that it loads costs queries. */
const PATCH_SPACING = 120;

export function patchSpot(patch: number): Spot {
  const along = (place: number) => {
    const metres = place * PATCH_SPACING + CELL_SIZE / 2;
    return [FIRST_PATCH + Math.floor(metres / LANDBLOCK_SIZE), metres % LANDBLOCK_SIZE] as const;
  };
  const [[column, x], [row, y]] = [along(patch % PATCHES_PER_SIDE), along(Math.floor(patch / PATCHES_PER_SIDE))];
  return { landblock: column * 0x100 + row, x, y };
}

/** The five retail start areas come first, and then one for each seat of each patch. */
export const TOWN_AREAS = ["Holtburg", "Shoushi", "Yaraq", "Sanamar", "OlthoiLair"];
export const startAreaOf = (patch: number, seat: number) => TOWN_AREAS.length + patch * SEAT_COUNT + seat;

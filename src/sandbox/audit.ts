import { GuidProperty } from "../protocol/numbers.js";
import type { StoredRow } from "../record/ledger.js";
import type { Spot } from "./land.js";
import type { Sandbox } from "./sandbox.js";

// What ACE has stored in its shard database.

type Shard = Pick<Sandbox, "query">;

const [STACK_SIZE, LOCATION, FIRST_DYNAMIC_GUID, CELLS] = [12, 1, 0x80000000, 0x10000];
/** The class of a row that only keeps its guid from being given out again. */
const RESERVED = 0;
const NEARBY_METRES = 20;

const HOLDER = "COALESCE(NULLIF(wielder.value, 0), container.value, 0)";
const ROWS = `SELECT biota.id AS guid, biota.weenie_Class_Id AS classId, COALESCE(stack.value, 1) AS units,
    ${HOLDER} AS holder, place.object_Id IS NOT NULL AS isPlaced
  FROM biota
  LEFT JOIN biota_properties_int stack ON stack.object_Id = biota.id AND stack.type = ${STACK_SIZE}
  LEFT JOIN biota_properties_i_i_d container ON container.object_Id = biota.id AND container.type = ${GuidProperty.Container}
  LEFT JOIN biota_properties_i_i_d wielder ON wielder.object_Id = biota.id AND wielder.type = ${GuidProperty.Wielder}
  LEFT JOIN biota_properties_position place ON place.object_Id = biota.id AND place.position_Type = ${LOCATION}
  WHERE biota.id >= ${FIRST_DYNAMIC_GUID} AND biota.weenie_Class_Id <> ${RESERVED}`;

async function rowsWhere(shard: Shard, condition: string, values: unknown[] = []): Promise<StoredRow[]> {
  const rows = await shard.query<Record<keyof StoredRow, unknown>>(
    "shard",
    `${ROWS} AND ${condition} ORDER BY 1`,
    values,
  );
  return rows.map(({ guid, classId, units, holder, isPlaced }) => ({
    guid: Number(guid),
    classId: Number(classId),
    units: Number(units),
    holder: Number(holder),
    isPlaced: Number(isPlaced) === 1 || undefined,
  }));
}

export const isStored = async (shard: Shard, guid: number) =>
  (await shard.query("shard", "SELECT 1 FROM biota WHERE id = ?", [guid])).length > 0;

export const storedUnits = async (shard: Shard, guid: number) =>
  (await rowsWhere(shard, "biota.id = ?", [guid]))[0]?.units;

/** The rows of these objects, and of all that lies in them. */
export async function storedRows(shard: Shard, guids: readonly number[]): Promise<StoredRow[]> {
  const inside = await shard.query<{ guid: number }>(
    "shard",
    "SELECT object_Id AS guid FROM biota_properties_i_i_d WHERE type IN (?) AND value IN (?)",
    [Object.values(GuidProperty), guids],
  );
  return rowsWhere(shard, "biota.id IN (?)", [[...guids, ...inside.map(({ guid }) => guid)]]);
}

/** The rows that lie nowhere, or in a holder that has no row itself. */
export const orphanedRows = (shard: Shard) =>
  rowsWhere(
    shard,
    `(${HOLDER} > 0 OR place.object_Id IS NULL)
      AND NOT EXISTS (SELECT 1 FROM biota top WHERE top.id = ${HOLDER} AND top.weenie_Class_Id <> ${RESERVED})`,
  );

export async function storedOnTheGround(shard: Shard, { landblock, x, y }: Spot): Promise<number[]> {
  const isNear = `place.obj_Cell_Id DIV ${CELLS} = ? AND GREATEST(ABS(place.origin_X - ?), ABS(place.origin_Y - ?)) < ${NEARBY_METRES}`;
  return (await rowsWhere(shard, `${HOLDER} = 0 AND ${isNear}`, [landblock, x, y])).map(({ guid }) => guid);
}

/**
 * After a restart ACE gives out again every guid that has no row. A row that still names such a guid as its container
 * would then belong to some other scenario's new item.
 */
export async function reserveGuids(shard: Shard, guids: readonly number[]): Promise<void> {
  const rows = guids.map((guid) => [guid, RESERVED, RESERVED]);
  if (rows.length > 0)
    await shard.query("shard", "INSERT IGNORE INTO biota (id, weenie_Class_Id, weenie_Type) VALUES ?", [rows]);
}

/** ACE loads every character at start, which takes seconds after a whole run. */
export async function retireCharacters(shard: Shard, guids: readonly number[]): Promise<void> {
  if (guids.length > 0) await shard.query("shard", "UPDATE `character` SET is_Deleted = 1 WHERE id IN (?)", [guids]);
}

import { GuidProperty, isPlayerGuid } from "../protocol/numbers.js";
import type { Evidence } from "../record/record.js";
import type { Sandbox } from "./sandbox.js";

// What ACE has stored in its shard database.

export type StoredObject = Evidence["stored"][number];
type Shard = Pick<Sandbox, "query">;

const [STACK_SIZE, LOCATION, FIRST_DYNAMIC_GUID] = [12, 1, 0x80000000];
/** An item lies in a pack, which lies with a player. */
const DEEPEST_NESTING = 3;

const OBJECTS = `SELECT biota.id AS guid, biota.weenie_Class_Id AS classId, COALESCE(stack.value, 1) AS units,
    COALESCE(NULLIF(wielder.value, 0), container.value, 0) AS holder, place.object_Id IS NOT NULL AS isPlaced
  FROM biota
  LEFT JOIN biota_properties_int stack ON stack.object_Id = biota.id AND stack.type = ${STACK_SIZE}
  LEFT JOIN biota_properties_i_i_d container ON container.object_Id = biota.id AND container.type = ${GuidProperty.Container}
  LEFT JOIN biota_properties_i_i_d wielder ON wielder.object_Id = biota.id AND wielder.type = ${GuidProperty.Wielder}
  LEFT JOIN biota_properties_position place ON place.object_Id = biota.id AND place.position_Type = ${LOCATION}`;

type Row = StoredObject & { isPlaced: number };

export async function storedUnits(shard: Shard, guid: number): Promise<number | undefined> {
  const [row] = await shard.query<Row>("shard", `${OBJECTS} WHERE biota.id = ?`, [guid]);
  return row && Number(row.units);
}

/** Every item that a player holds, and with the holder 0 every item that is nowhere at all. */
export async function storedObjects(shard: Shard): Promise<StoredObject[]> {
  const rows = await shard.query<Row>("shard", `${OBJECTS} WHERE biota.id >= ?`, [FIRST_DYNAMIC_GUID]);
  const byGuid = new Map(rows.map((row) => [Number(row.guid), row]));
  return rows.flatMap((row) => {
    let holder = Number(row.holder);
    for (let depth = 0; depth < DEEPEST_NESTING && byGuid.has(holder); depth++)
      holder = Number(byGuid.get(holder)?.holder);
    const isNowhere = Number(row.holder) === 0 && !Number(row.isPlaced);
    const { guid, classId, units } = row;
    return isPlayerGuid(holder) || isNowhere
      ? [{ guid: Number(guid), classId: Number(classId), units: Number(units), holder }]
      : [];
  });
}

/** ACE loads every character at start, which takes seconds after a whole run. Their items stay for the audit. */
export async function retireCharacters(shard: Shard, guids: readonly number[]): Promise<void> {
  if (guids.length > 0) await shard.query("shard", "UPDATE `character` SET is_Deleted = 1 WHERE id IN (?)", [guids]);
}

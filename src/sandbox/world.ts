import { SpellId } from "../protocol/numbers.js";
import { FAR_SPOT, positionAt } from "./land.js";
import { MARKETPLACE_PORTAL, PROPERTY_IDS, UNLIMITED, WEENIES } from "./weenies.js";

type Row = (string | number)[];
const insert = (table: string, columns: string, rows: Row[]) =>
  `INSERT INTO ${table} (${columns}) VALUES ${rows.map((row) => `(${row.map((value) => JSON.stringify(value))})`)};`;

function propertyRows(ids: Readonly<Record<string, number>>): Row[] {
  return WEENIES.flatMap(({ id, properties }) =>
    Object.entries(properties).flatMap(([name, value]) => (ids[name] === undefined ? [] : [[id, ids[name], value]])),
  );
}

/** The few things that a trade needs, as SQL for an empty world database. */
export function flatWorldSql(): string {
  const { cell, x, y, z, qw, qx, qy, qz } = positionAt(FAR_SPOT);
  const [NAME, DESTINATION, ATTRIBUTES, VITALS] = [1, 2, [1, 2, 3, 4, 5, 6], [1, 3, 5]];
  const [VITAE_EFFECT, FOR_SALE] = [0xa06012, 4];
  const creatures = WEENIES.filter(({ properties }) => properties.creatureType);
  const levels = (types: number[]) => creatures.flatMap(({ id }) => types.map((type) => [id, type, 55]));
  const wares = WEENIES.flatMap(({ id, sells = [] }) =>
    sells.map((ware) => {
      const { dye = 0, shade = 0 } = WEENIES.find((each) => each.id === ware)?.properties ?? {};
      return [id, FOR_SALE, ware, UNLIMITED, dye, shade, 0];
    }),
  );
  return [
    'SET sql_mode = ""; USE ace_world; START TRANSACTION;',
    insert(
      "weenie",
      "class_Id, class_Name, type",
      WEENIES.map(({ id, className, type }) => [id, className, type]),
    ),
    insert(
      "weenie_properties_string",
      "object_Id, type, value",
      WEENIES.map(({ id, name }) => [id, NAME, name]),
    ),
    ...Object.entries(PROPERTY_IDS).map(([table, ids]) =>
      insert(`weenie_properties_${table}`, "object_Id, type, value", propertyRows(ids)),
    ),
    insert("weenie_properties_attribute", "object_Id, type, init_Level", levels(ATTRIBUTES)),
    insert("weenie_properties_attribute_2nd", "object_Id, type, current_Level", levels(VITALS)),
    insert(
      "weenie_properties_create_list",
      "object_Id, destination_Type, weenie_Class_Id, stack_Size, palette, shade, try_To_Bond",
      wares,
    ),
    insert(
      "weenie_properties_position",
      "object_Id, position_Type, obj_Cell_Id, origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z",
      [[MARKETPLACE_PORTAL, DESTINATION, cell, x, y, z, qw, qx, qy, qz]],
    ),
    insert("spell", "id, name, stat_Mod_Type, stat_Mod_Key, stat_Mod_Val", [
      [SpellId.Vitae, "Vitae", VITAE_EFFECT, 0, 1],
    ]),
    insert("version", "id, base_Version, patch_Version", [[1, "flat", "flat"]]),
    "COMMIT;",
  ].join("\n");
}

import { OwnClassId, SpellId } from "../protocol/numbers.js";
import { FAR_SPOT, positionAt } from "./land.js";
import { HAND_IN, OWN_WEENIES, RECIPES } from "./weenies/own.js";
import { PROPERTY_IDS, UNLIMITED, type Weenie } from "./weenies/parts.js";
import { MARKETPLACE_PORTAL, WEENIES } from "./weenies/stock.js";

type Row = (string | number)[];
const insert = (table: string, columns: string, rows: Row[]) =>
  rows.length === 0
    ? ""
    : `INSERT IGNORE INTO ${table} (${columns}) VALUES ${rows.map((row) => `(${row.map((value) => JSON.stringify(value))})`)};`;

function propertyRows(weenies: Weenie[], ids: Readonly<Record<string, number>>): Row[] {
  return weenies.flatMap(({ id, properties }) =>
    Object.entries(properties).flatMap(([name, value]) => (ids[name] === undefined ? [] : [[id, ids[name], value]])),
  );
}

function weenieRows(weenies: Weenie[]): string[] {
  const [NAME, ATTRIBUTES, VITALS] = [1, [1, 2, 3, 4, 5, 6], [1, 3, 5]];
  const creatures = weenies.filter(({ properties }) => properties.creatureType);
  const levels = (types: number[]) => creatures.flatMap(({ id }) => types.map((type) => [id, type, 55]));
  return [
    insert(
      "weenie",
      "class_Id, class_Name, type",
      weenies.map(({ id, className, type }) => [id, className, type]),
    ),
    insert(
      "weenie_properties_string",
      "object_Id, type, value",
      weenies.map(({ id, name }) => [id, NAME, name]),
    ),
    ...Object.entries(PROPERTY_IDS).map(([table, ids]) =>
      insert(`weenie_properties_${table}`, "object_Id, type, value", propertyRows(weenies, ids)),
    ),
    insert("weenie_properties_attribute", "object_Id, type, init_Level", levels(ATTRIBUTES)),
    insert("weenie_properties_attribute_2nd", "object_Id, type, current_Level", levels(VITALS)),
  ];
}

const asScript = (statements: string[]) =>
  ['SET sql_mode = ""; USE ace_world; START TRANSACTION;', ...statements, "COMMIT;"].join("\n");

/** The suite's own weenies, with the collector's trade and the recipes. */
export function ownWorldSql(): string {
  const [ON_A_GIFT, GIVE] = [6, 3];
  const { collector, whetstone } = OwnClassId;
  const recipes = RECIPES.map((recipe, index) => ({ ...recipe, id: whetstone + index }));
  const emotes = HAND_IN.accepts.map((classId, index) => ({ id: collector + index, classId }));
  const { reward } = HAND_IN;
  return asScript([
    ...weenieRows(OWN_WEENIES),
    insert(
      "weenie_properties_emote",
      "id, object_Id, category, weenie_Class_Id",
      emotes.map(({ id, classId }) => [id, collector, ON_A_GIFT, classId]),
    ),
    insert(
      "weenie_properties_emote_action",
      "id, emote_Id, type, delay, weenie_Class_Id, stack_Size",
      emotes.map(({ id }) => [id, id, GIVE, 0, reward.classId, reward.units]),
    ),
    insert(
      "recipe",
      "id, success_W_C_I_D, success_Amount, success_Message, success_Destroy_Source_Chance, success_Destroy_Source_Amount, success_Destroy_Target_Chance, success_Destroy_Target_Amount",
      recipes.map(({ id, product, toolBreaks }) => [
        id,
        product.classId,
        product.units,
        "You grind a blade.",
        toolBreaks,
        1,
        1,
        1,
      ]),
    ),
    insert(
      "cook_book",
      "recipe_Id, source_W_C_I_D, target_W_C_I_D",
      recipes.flatMap(({ id, tool, targets }) => targets.map((target) => [id, tool, target])),
    ),
  ]);
}

/** The few things that a trade needs, as SQL for an empty world database. */
export function flatWorldSql(): string {
  const { cell, x, y, z, qw, qx, qy, qz } = positionAt(FAR_SPOT);
  const [VITAE_EFFECT, FOR_SALE, DESTINATION] = [0xa06012, 4, 2];
  const wares = WEENIES.flatMap(({ id, sells = [] }) =>
    sells.map((ware) => {
      const { dye = 0, shade = 0 } = WEENIES.find((each) => each.id === ware)?.properties ?? {};
      return [id, FOR_SALE, ware, UNLIMITED, dye, shade, 0];
    }),
  );
  return asScript([
    ...weenieRows(WEENIES),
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
  ]);
}

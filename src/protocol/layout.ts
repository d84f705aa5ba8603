import { decodeRequest } from "./client-messages.js";
import type { Field } from "./codec.js";
import { hex, nameOf } from "./numbers.js";
import { decodeServerMessage } from "./server-messages.js";

/** As the client sees it. */
export type Direction = "sent" | "received";

export interface LayoutRow {
  offset: number;
  hex: string;
  name: string;
  /** Text from the wire is in JSON's quotes. It may still hold characters that a terminal or a page must escape. */
  value: string;
}

export const decodeMessage = (bytes: Buffer, direction: Direction, trace?: Field[]) =>
  direction === "sent" ? decodeRequest(bytes, trace) : decodeServerMessage(bytes, trace);

/** Numbers that are read as bits or as an address. */
const READ_IN_HEX = /(^|\.)(flags2?|opcode|type|traits|state|cell)$/;

function textOf({ path, kind, value, names }: Field): string {
  if (kind === "text") return JSON.stringify(value);
  if (typeof value === "string") return kind === "bytes" ? "" : value;
  if (kind === "guid") return hex(value, 8);
  if (kind === "float") return String(Number(value.toPrecision(7)));
  const name = names && nameOf(names, value);
  if (name) return `${name}(${hex(value, 1)})`;
  return kind === "integer" && (names || READ_IN_HEX.test(path)) ? hex(value, 1) : String(value);
}

/** Every byte of a message once, in order, with the name and value of the field that it belongs to. */
export function layoutOf(bytes: Buffer, direction: Direction): LayoutRow[] {
  const trace: Field[] = [];
  const message = decodeMessage(bytes, direction, trace);
  const rows: LayoutRow[] = [];
  let offset = 0;
  const upTo = (end: number, name: string, value = "") => {
    if (end > offset) rows.push({ offset, hex: bytes.toString("hex", offset, end), name, value });
    offset = end;
  };
  for (const field of trace) {
    upTo(field.offset, "padding");
    upTo(field.offset + field.size, field.path, textOf(field));
  }
  if (message.leftover === undefined) {
    upTo(bytes.length, "undecoded", message.name === "Malformed" ? message.body.problem : "");
  } else {
    upTo(bytes.length - message.leftover, "padding");
    upTo(bytes.length, "leftover");
  }
  return rows;
}

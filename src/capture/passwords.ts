import { decodeRequest, encodeRequest, nameOfRequest, request } from "../protocol/client-messages.js";
import type { Field } from "../protocol/codec.js";
import { type Direction, decodeMessage } from "../protocol/layout.js";

/** Finds the words in any case, also in UTF-16, and with the double quotes inside that ACE drops. */
const anyOf = (...words: string[]) => new RegExp(words.map((word) => [...word].join('["\\0]*')).join("|"), "gi");

/** ACE's commands that take a password are passwd, set-accountpassword and accountcreate. */
const STOCK = ["passwd", "accountpassword", "accountcreate"];
const STOCK_NAME = anyOf(...STOCK);
/** In a command, the plain word is taken for the name of a fork's own. */
const ANY_NAME = anyOf(...STOCK, "password");
const STARS = "********";

/**
 * Hides all that follows the name of a command that takes a password, to the end of its text. Every kind of message
 * is searched, since a command that is typed into the wrong channel, or after a space, is said aloud and comes back.
 */
export function withoutPassword(bytes: Buffer, direction: Direction): Buffer {
  const raw = bytes.toString("latin1");
  if (raw.search(ANY_NAME) < 0) return bytes;
  const isCommand = direction === "sent" && nameOfRequest(bytes) === "Talk" && /[@/]/.test(raw);
  const names = isCommand ? ANY_NAME : STOCK_NAME;
  const { name, body, frame } = decodeRequest(bytes);
  const [found] = direction === "sent" && name === "Talk" ? body.text.matchAll(names) : [];
  if (found) {
    const text = `${found.input.slice(0, found.index)}${found[0]} ${STARS}`;
    // A text of the greatest length has no room for the stars.
    return encodeRequest(request("Talk", { text: text.slice(-0xffff) }), frame?.sequence ?? 0);
  }
  const fields: Field[] = [];
  decodeMessage(bytes, direction, fields);
  const hidden = Buffer.from(bytes);
  let hiddenTo = 0;
  for (const { 0: word, index } of raw.matchAll(names)) {
    if (index < hiddenTo) continue;
    const field = fields.find(({ kind, offset, size }) => kind === "text" && index >= offset && index < offset + size);
    hiddenTo = field ? field.offset + field.size : bytes.length;
    hidden.fill(STARS, Math.min(index + word.length, hiddenTo), hiddenTo);
  }
  return hidden;
}

export interface Statement {
  /** Without the comments before it and the delimiter after it. */
  text: string;
  line: number;
}

const CLOSERS: Record<string, RegExp> = {
  "'": /\\.?|'/gs,
  '"': /\\.?|"/gs,
  "`": /`/g,
  "/*": /\*\//g,
  "--": /\n/g,
  "#": /\n/g,
};
/** Blanks and comments, but for those that begin with ! and hold code. */
const FILLER = /(?:[ \t\r\n]+|(?:--(?=\s)|#)[^\n]*\n|\/\*(?!!|M!(?!999999)).*?\*\/)*/sy;
const DELIMITER_LINE = /delimiter[ \t]+(\S+)(?=\s)/iy;

const landmarksFor = (delimiter: string) =>
  new RegExp(`${delimiter.replace(/\W/g, "\\$&")}|['"\`#]|--(?=\\s)|/\\*`, "g");

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Where the next delimiter outside quotes and comments stands, or -1 if the text stops short of it. */
function endOfStatement(text: string, start: number, landmarks: RegExp): number {
  for (let at = start; ; ) {
    const landmark = matchAt(landmarks, text, at);
    if (!landmark) return -1;
    const closer = CLOSERS[landmark[0]];
    if (!closer) return landmark.index;
    let found = matchAt(closer, text, landmarks.lastIndex);
    while (found?.[0].startsWith("\\")) found = closer.exec(text);
    if (!found) return -1;
    at = closer.lastIndex;
  }
}

function linesIn(text: string): number {
  let lines = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

/** Cuts a script into statements as the mysql program does, DELIMITER included. The script may come in any pieces. */
export async function* statementsIn(pieces: AsyncIterable<string> | Iterable<string>): AsyncGenerator<Statement> {
  let [text, line, delimiter] = ["", 1, ";"];
  let landmarks = landmarksFor(delimiter);

  function* complete(isLast: boolean): Generator<Statement> {
    for (;;) {
      const start = matchAt(FILLER, text, 0)?.[0].length ?? 0;
      const change = matchAt(DELIMITER_LINE, text, start);
      // The line that sets a delimiter holds that delimiter, so it must be whole before it is searched.
      if (!change && !text.includes("\n", start) && /^delimiter\s/i.test(text.slice(start, start + 10))) return;
      let end = change ? start : endOfStatement(text, start, landmarks);
      if (end < 0 && isLast && start < text.length) end = text.length;
      if (end < 0) return;
      if (end > start) yield { text: text.slice(start, end), line: line + linesIn(text.slice(0, start)) };
      const next = end + (change?.[0] ?? delimiter).length;
      line += linesIn(text.slice(0, next));
      text = text.slice(next);
      if (change?.[1]) [delimiter, landmarks] = [change[1], landmarksFor(change[1])];
    }
  }

  let searched = 0;
  for await (const piece of pieces) {
    text += piece;
    // A long statement is searched again only when it has doubled, which keeps the work linear.
    if (text.length < 2 * searched) continue;
    yield* complete(false);
    searched = text.length;
  }
  text += "\n";
  yield* complete(true);
}

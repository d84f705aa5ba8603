import mysql, { type Connection, createConnection } from "mysql2";
import { messageOf, UserError } from "../../errors.js";
import { MEGABYTE } from "../../files.js";
import type { Database } from "../database.js";
import type { Statement } from "./statements.js";

export class SqlRefused extends UserError {}

/** To a server older than its version this is an empty statement, which is allowed only on its own. */
const FOR_NEWER_SERVERS = /^\/\*(M!|![^34])/;

/** The connection that runs one script. It sends many statements in a round trip, and still knows which one failed. */
export class SqlSession {
  private readonly connection: Connection;
  private batch: Statement[] = [];
  private size = 0;

  constructor(
    { access }: Database,
    private readonly file: string,
    /** With this, a statement that fails does not stop the next. */
    private readonly tolerate?: (failure: string) => void,
  ) {
    this.connection = createConnection({ ...access, flags: ["-LOCAL_FILES"], multipleStatements: true });
    this.connection.on("error", () => {});
  }

  async run(text: string, line = 1): Promise<void> {
    const isAlone = this.tolerate || FOR_NEWER_SERVERS.test(text);
    if (isAlone) await this.flush();
    this.batch.push({ text, line });
    this.size += text.length;
    if (isAlone || this.size > MEGABYTE) await this.flush();
  }

  async flush(): Promise<void> {
    const { batch, connection } = this;
    if (batch.length === 0) return;
    [this.batch, this.size] = [[], 0];
    // The text is already bytes. The library follows each SET NAMES, and once it has, it must not encode them again.
    await new Promise((caughtUp) => connection.ping(caughtUp));
    connection.config.charsetNumber = mysql.Charsets.BINARY;
    let answered = 0;
    const error = await new Promise((ended) => {
      connection.once("error", ended);
      connection
        .query(batch.map(({ text }) => text).join("\n;"))
        .on("fields", () => answered++)
        .on("error", ended)
        .on("end", () => {
          connection.off("error", ended);
          ended(undefined);
        });
    });
    if (!error) return;
    const cause = Buffer.from(messageOf(error), "latin1").toString().replace(/\s+/g, " ");
    const failure = `The database refused ${this.file}, line ${(batch[answered] ?? batch.at(-1))?.line}: ${cause}`;
    if (!this.tolerate) throw new SqlRefused(failure);
    this.tolerate(failure);
  }

  close(): void {
    this.connection.destroy();
  }
}

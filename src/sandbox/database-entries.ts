import { applyEdits, type JSONPath, modify, parse } from "jsonc-parser";
import { isSection, type Setting, type Surroundings } from "./configuration.js";

// Finds the settings that lead to a database by their look, since each fork and mod has names of its own.

const PARTS = {
  host: /(host_?(name)?|server|address|data_?source)$/i,
  port: /port$/i,
  user: /(user_?(name|id)?|uid|login)$/i,
  password: /(password|passwd|pwd|pass)$/i,
  database: /((database|db|schema|catalog)_?(name)?|name)$/i,
};
type Part = keyof typeof PARTS;
/** The name under which each part is set. */
export type Entry = Partial<Record<Part, string>>;

const OF_A_DATABASE = /sql|maria|database|db|schema|catalog/i;
const SERVER = /(^|;)\s*(server|host|data ?source|address)\s*=\s*[^\s;{>]/i;
const LOGIN = /(^|;)\s*(database|user|user ?id|username|uid|port)\s*=/i;
export const isConnectionString = (text: string) => SERVER.test(text) && LOGIN.test(text);
export const CONNECTION_SETTING = /conn(ection)?_?str(ing)?$|(sql|db|database)_?conn(ection)?$/i;

/** LogDbHost and LogDatabase are of one entry, and so are Host and Database. */
export function entriesAmong(names: string[], section: string): Entry[] {
  const groups = new Map<string, Entry>();
  for (const name of names.some((each) => PARTS.host.test(each)) ? names : []) {
    const [part, ending] = Object.entries(PARTS).find(([, pattern]) => pattern.test(name)) ?? [];
    if (!part || !ending) continue;
    const prefix = name
      .replace(ending, "")
      .replace(/(db|database|mysql|sql|[_.-])+$/i, "")
      .toLowerCase();
    const group = groups.get(prefix) ?? {};
    if (!OF_A_DATABASE.test(group[part as Part] ?? "")) groups.set(prefix, { ...group, [part]: name });
  }
  return [...groups.values()].filter(({ host, port, user, password, database = "" }) => {
    const isNamedSo = OF_A_DATABASE.test(`${host} ${database}`) || (user && OF_A_DATABASE.test(section));
    return host && (port || user || password) && isNamedSo;
  });
}

/** A place in a settings file that leads to a database: an entry's section, or a connection string. */
export interface Place {
  path: JSONPath;
  entry?: Entry;
}

function placesIn(value: Setting | undefined, path: JSONPath): Place[] {
  if (typeof value === "string") return isConnectionString(value) ? [{ path }] : [];
  if (Array.isArray(value)) return value.flatMap((each, index) => placesIn(each, [...path, index]));
  if (!isSection(value)) return [];
  const isPlain = (name: string) => !isSection(value[name]) && typeof value[name] !== "boolean";
  return [
    ...entriesAmong(Object.keys(value).filter(isPlain), path.join(" ")).map((entry) => ({ path, entry })),
    ...Object.entries(value).flatMap(([name, each]) => placesIn(each, [...path, name])),
  ];
}

/** A database keeps its name if it has one that is safe in SQL. Either way it joins those of the sandbox. */
function privateParts({ database, names }: Surroundings, given: unknown, label: string): Record<Part, string | number> {
  const key = label.replace(/\W/g, "") || "Other";
  const name =
    typeof given === "string" && /^[\w$-]+$/.test(given) ? given : (names[key] ?? `ace_${key.toLowerCase()}`);
  if (!Object.values(names).includes(name)) names[key in names ? name : key] = name;
  return { ...database, database: name };
}

function privateConnection(around: Surroundings, old: string, label: string): string {
  const given = /(?:^|;)\s*database\s*=\s*([^;]*)/i.exec(old)?.[1];
  const { host, port, user, password, database } = privateParts(around, given, label);
  return `server=${host};port=${port};user=${user};password=${password};database=${database}`;
}

const valueAt = (settings: unknown, path: JSONPath) =>
  path.reduce((at, step) => (at as Record<string | number, unknown> | null | undefined)?.[step], settings);

/** Points each database of a JSON file at the private one, and those that only the code declares for its top names too. */
export function privateJson(text: string, declaredFor: (names: string[]) => Place[], around: Surroundings): string {
  const settings: Setting = parse(text);
  const declared = declaredFor(isSection(settings) ? Object.keys(settings) : []);
  function set(path: JSONPath, value: unknown): void {
    const holder = path.slice(0, -1);
    // A section that is null would take the code's defaults.
    if (holder.length > 0 && valueAt(parse(text), holder) == null) set(holder, {});
    text = applyEdits(text, modify(text, path, value, {}));
  }
  for (const { path, entry } of [...placesIn(settings, []), ...declared]) {
    const label = String(path.at(-1) ?? "");
    if (!entry) {
      set(path, privateConnection(around, String(valueAt(settings, path)), label));
      continue;
    }
    const parts = privateParts(around, valueAt(parse(text), [...path, entry.database ?? ""]), label);
    // Without a port it would be 3306, where the live database is.
    const named = { port: entry.host?.replace(PARTS.host, "Port"), ...entry };
    for (const [part, name = ""] of Object.entries(named)) {
      const isText = typeof valueAt(settings, [...path, name]) === "string";
      set([...path, name], isText ? String(parts[part as Part]) : parts[part as Part]);
    }
  }
  return text;
}

/** As INI, YAML, TOML and XML write it. */
const NAME_AND_VALUE = /(?<![\w.-])([\w.-]+)((?:"\s+value)?[ \t]*[=:>][ \t]*["']?)([^\s"'<]*)/g;

/** Points each database of any other settings file at the private one. */
export function privateText(text: string, file: string, around: Surroundings): string {
  const names = [...text.matchAll(NAME_AND_VALUE)].flatMap(([, name = "", , value]) => (value ? name : []));
  const parts = entriesAmong(names, `${file} ${text}`).flatMap((entry) => Object.entries(entry));
  const partOf = new Map(parts.map(([part, name]) => [name, part as Part]));
  return text.replace(/[^\r\n]+/g, (line) => {
    const start = line.search(
      /\b(server|host|data ?source|address|database|user|user ?id|username|uid|port)\s*=[^="'<]*;/i,
    );
    const old = /^[^"'<]*/.exec(line.slice(start))?.[0] ?? "";
    if (start >= 0 && isConnectionString(old)) return line.replace(old, () => privateConnection(around, old, ""));
    return line.replace(NAME_AND_VALUE, (whole, name: string, before: string, value: string) => {
      const part = partOf.get(name);
      return part && value
        ? `${name}${before}${privateParts(around, part === "database" ? value : around.names.Shard, "")[part]}`
        : whole;
    });
  });
}

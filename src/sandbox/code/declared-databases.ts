import { basename, dirname, sep } from "node:path";
import { UserError } from "../../errors.js";
import { CONNECTION_SETTING, entriesAmong, isConnectionString, type Place } from "../database-entries.js";
import type { Assembly, DeclaredType, Method, Setter } from "./assembly.js";

const ADDRESS = /^(localhost|\d+(\.\d+){3})$/i;
const BUILDER = "ConnectionStringBuilder";
const shortName = (type: string) => type.replace(/.*\./, "");
const namesOf = (members: { name: string }[]) => members.map(({ name }) => name);

/** The databases in a build's settings classes. One that its file omits has the code's default, which is a live one. */
export class DeclaredDatabases {
  private readonly types: Map<string, DeclaredType>;
  /** The classes whose databases a settings file now sets, and those of them that stand for a whole file. */
  private readonly covered = new Set<string>();
  private readonly roots = new Set<string>();
  /** The classes that have the parts of an entry, and those that lead to a database in any way. */
  private readonly entries: Set<string>;
  private readonly leading: Set<string>;
  /** The classes that have those parts, but not as properties that can be set. */
  private readonly fixed: Set<string>;

  /** `libraries` are those from which the build's own code takes settings classes. */
  constructor(
    private readonly assemblies: Assembly[],
    libraries: Assembly[],
  ) {
    this.types = new Map([...assemblies, ...libraries].flatMap(({ types }) => types.map((type) => [type.name, type])));
    const all = [...this.types.keys()];
    this.leading = new Set(all.filter((type) => this.ownPlaces(type).length > 0));
    this.entries = new Set([...this.leading].filter((type) => this.ownPlaces(type).some(({ entry }) => entry)));
    const isFixed = ({ name, base, fields }: DeclaredType) =>
      !this.entries.has(name) &&
      !name.includes("<") &&
      !base.endsWith("System.Enum") &&
      entriesAmong(namesOf(fields()), shortName(name)).length > 0;
    this.fixed = new Set(assemblies.flatMap(({ types }) => namesOf(types.filter(isFixed))));
    for (let size = 0; size < this.leading.size; ) {
      size = this.leading.size;
      for (const type of all)
        if (this.settersOf(type).some((setter) => this.leading.has(setter.type))) this.leading.add(type);
    }
  }

  /** The places of a file with these names at its top. The class that has most of the names is the one that reads it. */
  placesFor(file: string, names: string[]): Place[] {
    const near = this.assemblies.filter(({ path }) => file.startsWith(dirname(path) + sep));
    const wanted = new Set(names.map((name) => name.toLowerCase()));
    const fit = (type: string) => this.settersOf(type).filter(({ name }) => wanted.has(name.toLowerCase())).length;
    const [root] = near
      .flatMap(({ types }) => namesOf(types).filter((name) => this.leading.has(name)))
      .filter((type) => this.roots.has(type) || !this.covered.has(type))
      .filter((type) => fit(type) * 2 > Math.min(wanted.size, this.settersOf(type).length))
      .sort((a, b) => fit(b) - fit(a));
    if (!root) return [];
    this.roots.add(root);
    return this.placesIn(root, []);
  }

  /** Refuses code that would go to a database whatever the settings files say. */
  checkAllAreCovered(): void {
    const isOfNote = (type: string) => this.entries.has(type) || this.fixed.has(type) || type.endsWith(BUILDER);
    const mayHaveOne = (assembly: Assembly) =>
      [...namesOf(assembly.types), ...assembly.typesCalledWith(".ctor")].some(isOfNote) ||
      assembly.texts().some(isConnectionString);
    for (const assembly of this.assemblies.filter(mayHaveOne)) {
      for (const method of assembly.methods()) {
        if (!this.isHardWired(method)) continue;
        throw new UserError(
          `${basename(assembly.path)} has a database in its code, in ${shortName(method.owner)}, that no settings file sets. It could be your live one, so ACE was not started.
Have the code take it from Config.js, or give the mod a settings file that lists it. Or test a running copy with --host.`,
        );
      }
    }
  }

  private lineOf(name: string): DeclaredType[] {
    const type = this.types.get(name);
    return type ? [type, ...this.lineOf(type.base)] : [];
  }

  private settersOf(type: string): Setter[] {
    return this.lineOf(type).flatMap(({ setters }) => setters);
  }

  private ownPlaces(type: string): Place[] {
    const plain = this.settersOf(type).filter((setter) => setter.type === "text" || setter.type === "number");
    const entries = entriesAmong(namesOf(plain), shortName(type));
    const connections = plain.filter(({ name, type }) => type === "text" && CONNECTION_SETTING.test(name));
    return [...entries.map((entry) => ({ path: [], entry })), ...connections.map(({ name }) => ({ path: [name] }))];
  }

  private placesIn(type: string, within: string[]): Place[] {
    if (!this.leading.has(type) || within.includes(type)) return [];
    const own = this.ownPlaces(type);
    if (own.every(({ entry }) => !entry || entry.port))
      for (const { name } of this.lineOf(type)) this.covered.add(name);
    const deeper = this.settersOf(type).flatMap(({ name, type: held }) =>
      this.placesIn(held, [...within, type]).map((place) => ({ ...place, path: [name, ...place.path] })),
    );
    return [...own, ...deeper];
  }

  /** Whether a file sets each entry that the class holds: none is in a list, read-only or static. */
  private isAllSet(name: string): boolean {
    const type = this.covered.has(name) && this.types.get(name);
    if (!type) return false;
    const held = type.fields().filter(({ types }) => types.some((each) => this.entries.has(each)));
    return held.length <= type.setters.filter((setter) => this.entries.has(setter.type)).length;
  }

  private isHardWired({ owner, name, steps }: Method): boolean {
    const hasAddress = () => steps.some(({ text }) => text && ADDRESS.test(text));
    const usesTheSettings = () =>
      steps.some(
        ({ type = "", method = "" }) => /^[gs]et_/.test(method) && this.covered.has(type) && !this.entries.has(type),
      );
    const isUnset = this.fixed.has(owner) || (this.entries.has(owner) && !this.covered.has(owner));
    if (isUnset && /^\.c?ctor$/.test(name) && hasAddress()) return true;
    return steps.some(({ text, type = "", method }) => {
      if (text)
        return (
          isConnectionString(text) && !(this.covered.has(owner) && this.ownPlaces(owner).some(({ entry }) => !entry))
        );
      if (method !== "new") return false;
      if (type.endsWith(BUILDER) || this.fixed.has(type)) return hasAddress();
      if (!this.entries.has(type) || this.roots.has(type)) return false;
      return !(this.covered.has(type) && (this.isAllSet(owner) || usesTheSettings()));
    });
  }
}

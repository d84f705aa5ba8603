import { readFileSync } from "node:fs";
import { compressedAt, Metadata, rowOf, type Table, tableOf, typeToken } from "./metadata.js";

// What a .NET assembly declares and calls. It is read, and never run.

/** A property that a settings file can set. `type` is "text", "number", "other" or the full name of a type. */
export interface Setter {
  name: string;
  type: string;
}

export interface DeclaredType {
  /** With its assembly, as in "ACE.Common:ACE.Common.MasterConfiguration". */
  name: string;
  base: string;
  setters: Setter[];
  /** Each with the types that it names, those in a list included. A property's field has the property's name. */
  fields(): { name: string; types: string[] }[];
}

/** Code loads a text, or calls a method of a type. Making an object is a call of "new". */
interface Step {
  text?: string;
  type?: string;
  method?: string;
}

export interface Method {
  owner: string;
  name: string;
  steps: Step[];
}

const Opcode = { call: 0x28, callVirtual: 0x6f, loadText: 0x72, makeObject: 0x73 };
const Element = { firstNumber: 0x06, lastNumber: 0x0b, text: 0x0e, array: 0x1d, generic: 0x15 };
/** A struct, a class, and the two modifiers. The token of a type follows each. */
const NAMING_ELEMENTS = [0x11, 0x12, 0x1f, 0x20];
const [ACCESS_AND_STATIC, PUBLIC, LITERALS, TINY_BODY] = [0x17, 0x06, 0x70, 2];
const RENAMES = /\.JsonProperty(Name)?Attribute$/;

export class Assembly {
  readonly types: DeclaredType[];
  private readonly metadata: Metadata;
  private readonly enclosing: Map<number, number>;
  private readonly owners = new Map<number, string>();

  constructor(readonly path: string) {
    const metadata = new Metadata(readFileSync(path));
    this.metadata = metadata;
    this.enclosing = new Map(metadata.rows("NestedClass").map((row) => [metadata.cell(row, 0), metadata.cell(row, 1)]));
    const renamed = this.namesInFiles();
    this.types = metadata.rows("TypeDef").map((type) => {
      const [name, methods] = [this.typeName(type), this.membersOf(type, "MethodDef", 5)];
      for (const method of methods) this.owners.set(method, name);
      const setters = methods.flatMap((method) => {
        const isOpen = (metadata.cell(method, 2) & ACCESS_AND_STATIC) === PUBLIC;
        const property = isOpen && /^set_(.+)/.exec(metadata.name(method, 3))?.[1];
        if (!property) return [];
        const type = this.setterType(metadata.blob(method, 4));
        return [property, ...(renamed.get(property) ?? [])].map((each) => ({ name: each, type }));
      });
      const fields = () =>
        this.membersOf(type, "Field", 4).map((field) => ({
          name: metadata.name(field, 1).replace(/^<(.+)>k__BackingField$/, "$1"),
          types: this.typesIn(metadata.blob(field, 2), 1),
        }));
      return { name, base: this.typeName(metadata.cell(type, 3)), setters, fields };
    });
  }

  /** The types of other assemblies on which it calls a method of this name. */
  typesCalledWith(method: string): string[] {
    const calls = this.metadata.rows("MemberRef").filter((row) => this.metadata.name(row, 1) === method);
    return calls.map((row) => this.typeName(this.metadata.cell(row, 0)));
  }

  /** All the texts in its code. */
  texts(): string[] {
    return this.metadata.literals();
  }

  *methods(): Generator<Method> {
    const { metadata } = this;
    const known = new Map<number, Step | undefined>();
    for (const [method, owner] of this.owners) {
      const address = metadata.cell(method, 0);
      if (address === 0) continue;
      const body = metadata.bytesAt(address);
      const isTiny = (body.readUInt8(0) & 3) === TINY_BODY;
      const [start, size] = isTiny ? [1, body.readUInt8(0) >> 2] : [(body.readUInt8(1) >> 4) * 4, body.readUInt32LE(4)];
      const steps: Step[] = [];
      // An opcode and a token that fit each other are taken as such, which spares a table of all the other opcodes.
      for (let at = start; at + 5 <= start + size; at++) {
        const opcode = body[at];
        const isCall = opcode === Opcode.call || opcode === Opcode.callVirtual || opcode === Opcode.makeObject;
        if (!isCall && opcode !== Opcode.loadText) continue;
        const token = body.readInt32LE(at + 1);
        if (isCall === (token >>> 24 === LITERALS)) continue;
        if (!known.has(token)) known.set(token, isCall ? this.callOf(token) : { text: metadata.literal(rowOf(token)) });
        const step = known.get(token);
        if (!step) continue;
        steps.push(opcode === Opcode.makeObject ? { type: step.type, method: "new" } : step);
        at += 4;
      }
      yield { owner, name: metadata.name(method, 3), steps };
    }
  }

  private callOf(token: number): Step | undefined {
    const { metadata } = this;
    const table = metadata.has(token) && tableOf(token);
    if (table === "MethodSpec") return this.callOf(metadata.cell(token, 0));
    if (table === "MethodDef") return { type: this.owners.get(token), method: metadata.name(token, 3) };
    if (table !== "MemberRef") return undefined;
    return { type: this.typeName(metadata.cell(token, 0)), method: metadata.name(token, 1) };
  }

  private typeName(token: number): string {
    const { metadata } = this;
    const table = tableOf(token);
    if (table === "Module") return token ? `${metadata.name(metadata.rows("Assembly")[0] ?? 0, 7)}:` : "";
    if (table === "AssemblyRef") return `${metadata.name(token, 6)}:`;
    if (table !== "TypeDef" && table !== "TypeRef") return "";
    const [module = 0] = metadata.rows("Module");
    const scope = table === "TypeRef" ? metadata.cell(token, 0) : (this.enclosing.get(token) ?? module);
    return `${this.typeName(scope)}${metadata.name(token, 2)}.${metadata.name(token, 1)}`;
  }

  /** A type's members run up to the first of the next type. */
  private membersOf(type: number, table: Table, column: number): number[] {
    const { metadata } = this;
    const until = metadata.has(type + 1) ? rowOf(metadata.cell(type + 1, column)) : undefined;
    return metadata.rows(table, rowOf(metadata.cell(type, column)), until);
  }

  private typesIn(signature: Buffer, from: number): string[] {
    const types: string[] = [];
    for (let at = from; at < signature.length; ) {
      const element = signature.readUInt8(at++);
      if (NAMING_ELEMENTS.includes(element) && at < signature.length) {
        const [coded, next] = compressedAt(signature, at);
        if (this.metadata.has(typeToken(coded))) types.push(this.typeName(typeToken(coded)));
        at = next;
      } else if (element === Element.text) types.push("text");
      else if (element >= Element.firstNumber && element <= Element.lastNumber) types.push("number");
      else if (element === Element.array || element === Element.generic) types.push("many");
    }
    return types;
  }

  private setterType(signature: Buffer): string {
    const types = this.typesIn(signature, 2);
    const isPlain = !types.includes("many") || types.some((type) => type.endsWith("System.Nullable`1"));
    return (isPlain && types.at(-1)) || "other";
  }

  /** An attribute can give a property another name in JSON. */
  private namesInFiles(): Map<string, string[]> {
    const { metadata } = this;
    const names = new Map<string, string[]>();
    for (const attribute of metadata.rows("CustomAttribute")) {
      const target = metadata.cell(attribute, 0);
      if (tableOf(target) !== "Property" || !RENAMES.test(this.callOf(metadata.cell(attribute, 1))?.type ?? ""))
        continue;
      // The name is given as PropertyName, or as the first argument.
      const texts = metadata.blob(attribute, 2).toString("latin1");
      const [, name] = /PropertyName.([!-~]+)/s.exec(texts) ?? /^..[^\0]([!-~]+)/s.exec(texts) ?? [];
      const property = metadata.name(target, 1);
      if (name) names.set(property, [...(names.get(property) ?? []), name]);
    }
    return names;
  }
}

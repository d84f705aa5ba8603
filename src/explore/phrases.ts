import { ROLES } from "../assert/judge/placeholders.js";
import { type Scenario, scenario } from "../script/scenario.js";
import * as vocabulary from "../script/vocabulary.js";

// A phrase of the scenario vocabulary that can be both played and printed, so that the two cannot disagree.

type Player = (typeof ROLES)[number];
/** The stage, and the items under the names that the printed scenario gives them. */
type Scope = vocabulary.Stage & { items: Map<string, vocabulary.Item> };

export interface Phrase<T> {
  source: string;
  /** The words of the vocabulary that it needs imported. */
  imports: string[];
  value(scope: Scope): T;
}

type Phrases<A extends readonly unknown[]> = { [K in keyof A]: Phrase<A[K]> };
type Callable = (...args: never[]) => unknown;
type MethodsOf<T> = { [K in keyof T as T[K] extends Callable ? K : never]: Extract<T[K], Callable> };

export const player = (name: Player): Phrase<vocabulary.Actor> => ({
  source: name,
  imports: [],
  value: (scope) => scope[name],
});
export const item = (name: string): Phrase<vocabulary.Item> => ({
  source: name,
  imports: [],
  value: ({ items }) => items.get(name) as vocabulary.Item,
});
export const literal = <const T>(value: T): Phrase<T> => ({
  source: JSON.stringify(value),
  imports: [],
  value: () => value,
});

const sourcesOf = (parts: readonly Phrase<unknown>[]) => parts.map(({ source }) => source).join(", ");
const importsOf = (parts: readonly Phrase<unknown>[]) => parts.flatMap(({ imports }) => imports);

export const list = <A extends unknown[]>(...parts: Phrases<A>): Phrase<A> => ({
  source: `[${sourcesOf(parts)}]`,
  imports: importsOf(parts),
  value: (scope) => parts.map((part) => part.value(scope)) as A,
});

/** Calls on an object of the scope. With no `prefix`, the methods are functions of their own. */
function callsOn<T extends object>(objectOf: (scope: Scope) => T, prefix: string, areImported = false) {
  return <K extends keyof MethodsOf<T> & string>(
    name: K,
    ...args: Phrases<Parameters<MethodsOf<T>[K]>>
  ): Phrase<ReturnType<MethodsOf<T>[K]>> => {
    const parts = args as Phrase<unknown>[];
    return {
      source: `${prefix}${name}(${sourcesOf(parts)})`,
      imports: [...(areImported ? [name] : []), ...importsOf(parts)],
      value(scope) {
        const object = objectOf(scope);
        return Reflect.apply(
          Reflect.get(object, name) as Callable,
          object,
          parts.map((part) => part.value(scope)),
        );
      },
    };
  };
}

export const word = callsOn(() => vocabulary, "", true);
export const given = callsOn((scope) => scope.given, "given.");
export const onStage = callsOn((scope): Pick<Scope, "step"> => scope, "");
export const by = (name: Player) => callsOn((scope) => scope[name], `${name}.`);

/** One statement. With a name, it keeps the item that it gives. */
export interface Line {
  name?: string;
  phrase: Phrase<Promise<unknown>>;
}

export const scenarioOf = (id: string, options: vocabulary.ScenarioOptions, lines: readonly Line[]): Scenario =>
  scenario(id, [], options, async (stage) => {
    const scope: Scope = Object.assign(Object.create(stage), { items: new Map() });
    for (const { name, phrase } of lines) {
      const value = await phrase.value(scope);
      if (name) scope.items.set(name, value as vocabulary.Item);
    }
  });

export function sourceOf(id: string, options: vocabulary.ScenarioOptions, lines: readonly Line[]): string {
  const imports = [...new Set(["scenario", ...importsOf(lines.map(({ phrase }) => phrase))])].sort();
  const players = ROLES.slice(0, options.players ?? 2).join(", ");
  return [
    `import { ${imports.join(", ")} } from "ace-trade-conformance";`,
    "",
    `export default scenario("${id}", [], ${JSON.stringify(options)}, async ({ ${players}, given, step }) => {`,
    ...lines.map(({ name, phrase }) => `  ${name ? `const ${name} = ` : ""}await ${phrase.source};`),
    "});",
    "",
  ].join("\n");
}

// The objects of options that callers pass. A mistake in one is an error, never a default.
import { oneOf, refuse, shown } from "./error.js";

/** Names each option of an interface, so that the compiler keeps the two in step. */
export type Known<Options> = Record<keyof Options, true>;

/** The type of a parameter from which `Given` is inferred. TypeScript lets an inferred type have any
 * further members, so a misspelt one would pass. */
export type Only<Given, Allowed> = Given & {
  [Name in Exclude<keyof Given, keyof Allowed>]: "is not an option";
};

export function requireObject(name: string, value: unknown): asserts value is object {
  // By its tag, since functions, arrays, maps and promises are objects too.
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    refuse(`${name} must be an object of named values, not ${shown(value)}`);
  }
}

/** A plain copy of the members that are set, inherited ones too. Any other name is refused. */
export function readMembers(what: string, given: unknown, names: readonly string[]) {
  requireObject(what, given);
  const members = given as Record<string, unknown>;
  for (const name in members) {
    if (members[name] !== undefined) oneOf(`a name in ${what}`, name, names);
  }
  const entries = names.map((name) => [name, members[name]] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Options may be left out altogether. */
export function readOptions<Options extends object>(
  given: Options | undefined,
  known: Known<NoInfer<Options>>,
): Options {
  return readMembers(
    "the options",
    given === undefined ? {} : given,
    Object.keys(known),
  ) as Options;
}

export function readFlag(name: string, value: unknown = false): boolean {
  return typeof value === "boolean"
    ? value
    : refuse(`${name} must be true or false, not ${shown(value)}`);
}

export function readList<Item>(name: string, value: readonly Item[] = []): readonly Item[] {
  return Array.isArray(value) ? value : refuse(`${name} must be a list, not ${shown(value)}`);
}

/** Lists members by role, so that `extra: [a]` gives "extra[0]". */
export function byRole({ extra, ...others }: { extra?: unknown }): [string, unknown][] {
  const extras = readList("extra", extra as unknown[]).map((item, i) => [`extra[${i}]`, item]);
  const members = [...Object.entries(others), ...extras] as [string, unknown][];
  return members.filter(([, value]) => value !== undefined);
}

/** Equal only for objects whose members are equal in type too, as JSON's text would not be. */
export const keyOf = (options: object) =>
  JSON.stringify(
    Object.entries(options).map(([name, value]) => [name, typeof value, shown(value)]),
  );

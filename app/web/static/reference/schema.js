/** Says in a few words what a JSON Schema allows. */

import { h } from "../lib/dom.js";

const BOUNDS = {
  minimum: (n) => `at least ${n}`,
  exclusiveMinimum: (n) => `over ${n}`,
  maximum: (n) => `at most ${n}`,
  maxLength: (n) => `up to ${n} characters`,
  maxItems: (n) => `up to ${n} items`,
};

export const nameOf = (reference) => reference.$ref.split("/").at(-1);

/** Null only ever means that a field is left out. */
export const choices = (schema) => (schema.anyOf ?? [schema]).filter(({ type }) => type !== "null");

/** @returns {import("../lib/dom.js").Child} */
export function typeOf(schema) {
  return choices(schema).map((choice, place) => [place > 0 && " or ", oneType(choice)]);
}

function oneType(schema) {
  if (schema.$ref) return h("a", { href: `#type-${nameOf(schema)}` }, nameOf(schema));
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  return schema.type === "array" ? ["array of ", typeOf(schema.items)] : (schema.type ?? "any");
}

export function limitsOf(schema) {
  const limits = choices(schema).flatMap((choice) =>
    Object.entries(BOUNDS)
      .filter(([bound]) => bound in choice)
      .map(([bound, words]) => words(choice[bound].toLocaleString("en"))),
  );
  if ((schema.default ?? "") !== "") limits.push(`${JSON.stringify(schema.default)} by default`);
  const sentence = limits.join(", ");
  return sentence && `${sentence[0].toUpperCase()}${sentence.slice(1)}.`;
}

/** The names of the types that `schema` uses, at any depth. */
export function typesWithin(schema, schemas, found = new Set()) {
  for (const part of Object.values(schema)) {
    if (part?.$ref && !found.has(nameOf(part))) {
      typesWithin(schemas[nameOf(part)], schemas, found.add(nameOf(part)));
    } else if (part && typeof part === "object") {
      typesWithin(part, schemas, found);
    }
  }
  return found;
}

/** Draws the OpenAPI document as a page to read. */

import { h, patch } from "../lib/dom.js";
import { remoteRegion } from "../lib/states.js";
import { operationExample, routeExample } from "./examples.js";
import { limitsOf, nameOf, typeOf, typesWithin } from "./schema.js";

/**
 * @typedef {import("../lib/dom.js").Child} Child
 * @typedef {{id: string, name: string, title: Child, body: Child}} Entry
 */

const withCode = (text = "") =>
  text.split("`").map((part, place) => (place % 2 ? h("code", {}, part) : part));

const example = (command) => h("pre", { tabindex: 0 }, h("code", {}, command));

function fieldTable(heading, fields) {
  if (!fields.length) return null;
  const row = ({ name, required, schema }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("code", {}, name), " ", required && h("small", {}, "required")),
      h("td", {}, typeOf(schema)),
      h("td", {}, withCode(schema.description), " ", limitsOf(schema)),
    );
  const columns = [heading, "Type", "Notes"].map((name) => h("th", { scope: "col" }, name));
  const table = h(
    "table.data",
    {},
    h("thead", {}, h("tr", {}, columns)),
    h("tbody", {}, fields.map(row)),
  );
  return h("div.scroller", {}, table);
}

const fieldsOf = ({ properties = {}, required = [] }) =>
  Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
  }));

/** @returns {Entry[]} */
function routes({ paths, components: { schemas } }) {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => ({
      id: route.operationId,
      name: route.summary,
      title: [h("span.badge.good", {}, method.toUpperCase()), " ", h("code", {}, path)],
      body: [
        h("p", {}, h("strong", {}, `${route.summary}. `), withCode(route.description)),
        fieldTable("Parameter", route.parameters ?? []),
        example(routeExample(path, route, schemas)),
      ],
    })),
  );
}

const inputOf = (operation, schemas) => schemas[nameOf(operation.properties.input)];

/** @returns {Entry[]} */
function operations({ components: { schemas } }) {
  return schemas.Request.oneOf.map((operation) => ({
    id: operation.title,
    name: operation.title,
    title: h("code", {}, operation.title),
    body: [
      h("p", {}, withCode(operation.description)),
      fieldTable("Input field", fieldsOf(inputOf(operation, schemas))),
      example(operationExample(operation, schemas)),
    ],
  }));
}

/** @returns {Entry[]} */
function types({ components: { schemas } }) {
  const inputs = schemas.Request.oneOf.map((operation) => inputOf(operation, schemas));
  return [...typesWithin(inputs, schemas)].sort().map((name) => ({
    id: `type-${name}`,
    name,
    title: h("code", {}, name),
    body: [fieldTable("Field", fieldsOf(schemas[name]))],
  }));
}

function draw(api) {
  const parts = Object.entries({
    Routes: routes(api),
    Operations: operations(api),
    Types: types(api),
  });
  const link = ({ id, name }) => h("li", {}, h("a", { href: `#${id}` }, name));
  const section = ({ id, title, body }) => h("section.card", { id }, h("h3", {}, title), body);
  patch(
    document.getElementById("contents"),
    parts.map(([title, entries]) => [h("p.eyebrow", {}, title), h("ul", {}, entries.map(link))]),
  );
  return parts.map(([title, entries]) => [h("h2", {}, title), entries.map(section)]);
}

async function load() {
  const response = await fetch("/openapi.json");
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  return response.json();
}

// The browser looked for the anchor before it was there.
const showAnchor = () => document.getElementById(location.hash.slice(1) || "top")?.scrollIntoView();

const { element, refresh } = remoteRegion("the OpenAPI document", load, draw, showAnchor);
document.getElementById("entries").append(element);
refresh();

/** A curl command for each route and operation. */

import { choices, nameOf } from "./schema.js";

const SAMPLES = {
  add: ["Resale value"],
  body: "How we release a new version.",
  extracted_text: "The battery lasted 62 km on a hilly route.",
  goal_slug: "choose-an-e-bike",
  goal_text: "Choose an e-bike",
  page_probe: { title: "A review" },
  q: "battery",
  query: "battery",
  question: "Which has the longest range?",
  root: "/path/to/repository",
  server: "ollama",
  slug: "choose-an-e-bike",
  url: "https://example.org/review",
  wiki: "/path/to/wiki",
};

/** Fields that an example needs, though the schema cannot call them required. */
const ALSO = {
  correct: { note: "Ask about spare parts." },
  create_wrap_up: { draft: true },
  read_sources: { sources: [SAMPLES.url] },
  update_criteria: { add: SAMPLES.add },
  update_goal: { constraints: ["under 2000 euro"] },
};

function curl(path, ...options) {
  const address = `curl '${location.origin}${path}'`;
  return [address, '-H "Authorization: Bearer $TOKEN"', ...options].join(" \\\n  ");
}

function sample(name, schema, schemas) {
  const [choice] = choices(schema);
  if (!choice.$ref) return SAMPLES[name] ?? name.toUpperCase();
  const { required = [], properties } = schemas[nameOf(choice)];
  return Object.fromEntries(required.map((key) => [key, sample(key, properties[key], schemas)]));
}

export function operationExample({ title, properties }, schemas) {
  const input = { ...sample(title, properties.input, schemas), ...ALSO[title] };
  return curl("/api/run", `--json '${JSON.stringify({ operation: title, input })}'`);
}

export function routeExample(
  path,
  { parameters = [], requestBody, responses, operationId },
  schemas,
) {
  const body = requestBody?.content ?? {};
  if (path === "/api/run") return operationExample(schemas.Request.oneOf[0], schemas);
  const address = path.replace(/{(\w+)}/g, (_, name) => SAMPLES[name]);
  if ("application/json" in body) {
    const input = sample(path, body["application/json"].schema, schemas);
    return curl(address, `--json '${JSON.stringify(input)}'`);
  }
  if (requestBody) return curl(`${address}?name=review.html`, "--data-binary @review.html");
  const query = parameters
    .filter((parameter) => parameter.in === "query" && parameter.required)
    .map(({ name }) => [name, SAMPLES[name] ?? name.toUpperCase()]);
  const isStream = "text/event-stream" in (responses[200].content ?? {});
  const search = query.length ? `?${new URLSearchParams(query)}` : "";
  if (operationId.endsWith("_post")) return curl(address + search, "-X POST");
  return curl(address + search, ...(isStream ? ["--no-buffer"] : []));
}

/** Searches the findings and pages of one goal, or of all. */

import { ask } from "../lib/api.js";
import { badge, field } from "../lib/controls.js";
import { h, isolated, patch } from "../lib/dom.js";
import { pageName, sourceName } from "../lib/links.js";
import { goalAddress, readerAddress, searchAddress, setTitle } from "../lib/routes.js";
import { empty, remoteRegion } from "../lib/states.js";
import { counted } from "../lib/words.js";

const MOST_HITS = 50;

/** @returns {import("./shell.js").View} */
export function searchView(app) {
  let asked = { q: "", goal: "" };
  const words = h("input", { type: "search", dir: "auto", required: true });
  const scope = h("select");
  const results = remoteRegion("the results", load, draw);

  async function load() {
    const { q, goal } = asked;
    if (!q) return { q };
    const query = new URLSearchParams({ q, goal, limit: MOST_HITS });
    return { q, ...(await ask(`/api/search?${query}`)) };
  }

  function draw({ q, hits }) {
    if (!q) return empty("Find it again", "Search the quotes and the full text of your pages.");
    const count =
      hits.length === MOST_HITS ? `The best ${MOST_HITS}` : counted(hits.length, "result");
    return [
      h("p.count.hint", { role: "status" }, count, " for “", isolated(q), "”"),
      hits.length
        ? h(
            "ul.card.rows",
            {},
            hits.map((hit) => row(hit, q, app.goals)),
          )
        : empty("Nothing found", "Every word must occur. Try fewer words, or all goals."),
    ];
  }

  function onsubmit(event) {
    event.preventDefault();
    const address = searchAddress({ q: words.value.trim(), goal: scope.value });
    if (location.hash === address) results.reload();
    location.hash = address;
  }

  function drawScope(chosen) {
    const option = (value, label) => h("option", { value, "data-key": value }, label);
    const goals = (app.goals ?? []).map((goal) => option(goal.goal_slug, goal.goal_text));
    patch(scope, option("", "All goals"), goals);
    scope.value = chosen;
    if (scope.selectedIndex < 0) scope.value = "";
  }

  function open({ query }) {
    asked = { q: query.get("q") ?? "", goal: query.get("goal") ?? "" };
    words.value = asked.q;
    drawScope(asked.goal);
    setTitle("Search");
    if (!asked.q) words.focus();
    results.reload();
  }

  const element = h(
    "div.narrow",
    {},
    h("h1", {}, "Search"),
    h(
      "form.search",
      { role: "search", onsubmit },
      field("Words", words),
      field("In", scope),
      h("button.primary", {}, "Search"),
    ),
    results.element,
  );
  const goalsChanged = () => drawScope(scope.length > 1 ? scope.value : asked.goal);
  return { element, open, refresh: results.refresh, goalsChanged };
}

function row({ kind, goal_slug, url, title, text }, query, goals) {
  const isFinding = kind === "finding";
  const goal = goals?.find((candidate) => candidate.goal_slug === goal_slug);
  const href = readerAddress(goal_slug, { source_url: url, quote: text });
  return h(
    "li.hit",
    { "data-key": `${goal_slug} ${url} ${text}` },
    h("h2", {}, h("a", { href, dir: "auto" }, pageName({ title, url }))),
    h("p", { dir: "auto" }, marked(text, query)),
    h(
      "p.source",
      {},
      badge("plain", isFinding ? "Finding" : "Page"),
      isolated(sourceName(url)),
      h("a.clamped", { href: goalAddress(goal_slug), dir: "auto" }, goal?.goal_text ?? goal_slug),
    ),
  );
}

function marked(text, query) {
  // Letters and digits alone, so nothing needs escaping.
  const words = query.match(/[\p{L}\p{M}\p{N}]+/gu);
  if (!words) return text;
  const parts = text.split(new RegExp(`(${words.join("|")})`, "iu"));
  return parts.map((part, place) => (place % 2 ? h("mark", {}, part) : part));
}

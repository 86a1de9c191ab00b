/** The checklist, with a bar for each criterion's best score. */

import { isFinished } from "../lib/api.js";
import { card } from "../lib/controls.js";
import { h, isolated, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { counted, percent } from "../lib/words.js";
import { editChecklist } from "./checklist-editor.js";

export function coverage(app) {
  const edit = h("button.small", {}, "Edit checklist");
  const list = h("ul.coverage", { "aria-label": "Checklist" });
  const key = h(
    "p.hint",
    {},
    "A bar is the best score so far. It takes 70% to cover a criterion, ",
    "and one page covers three at most.",
  );

  /** @param {import("../lib/api.js").Goal} goal */
  function show(goal) {
    edit.hidden = isFinished(goal);
    edit.onclick = () => editChecklist(app, goal);
    patch(list, goal.criteria.map(row));
  }

  return { element: card("Checklist", edit, list, key), show };
}

function row({ text, covered, best_relevance, sources }) {
  return h(
    "li",
    { "data-key": text, "data-covered": covered },
    h(
      "span.tick",
      { role: "img", "aria-label": covered ? "Covered" : "Open" },
      covered && icon("check"),
    ),
    h("span.criterion", {}, isolated(text)),
    h("span.bar", { "aria-hidden": "true" }, h("progress", { value: best_relevance })),
    h("span.score", {}, percent(best_relevance)),
    h("span.sources", {}, counted(sources, "source")),
  );
}

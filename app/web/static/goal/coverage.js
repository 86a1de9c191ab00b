/** The checklist, with a bar for each criterion's best score. */

import { isFinished } from "../lib/api.js";
import { action, card, yours } from "../lib/controls.js";
import { h, isolated, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { counted, percent } from "../lib/words.js";
import { correct } from "../revise/change.js";
import { editChecklist, weighCriterion } from "../revise/checklist.js";

/** @param {import("../revise/change.js").Desk} desk */
export function coverage(desk) {
  const edit = h("button.small", { onclick: () => editChecklist(desk) }, "Edit checklist");
  const list = h("ul.coverage", { "aria-label": "Checklist" });
  const howTo = h("span", {}, " Set a tick yourself, or open a criterion to weight or move it.");
  const key = h(
    "p.hint",
    {},
    "A bar is the best score so far. It takes 70% to cover a criterion, ",
    "and one page covers three at most.",
    howTo,
  );

  /** @param {import("../lib/api.js").Goal} goal */
  function show(goal) {
    edit.hidden = howTo.hidden = isFinished(goal);
    patch(
      list,
      goal.criteria.map((criterion) => row(desk, criterion)),
    );
  }

  return { element: card("Checklist", edit, list, key), show };
}

function row(desk, criterion) {
  const { text, covered, best_relevance, sources, by_person } = criterion;
  const toggle = () =>
    correct(desk, { criterion: text, covered: !covered }, covered ? "Unticked." : "Ticked.");
  return h(
    "li",
    { "data-key": text, "data-covered": covered },
    h(
      "button.tick",
      {
        role: "checkbox",
        "aria-checked": String(covered),
        "aria-label": `Covered: ${text}`,
        disabled: isFinished(desk.goal),
        onclick: action(toggle),
      },
      covered && icon("check"),
    ),
    h(
      "span.name",
      {},
      criterionName(desk, criterion),
      by_person && yours(covered ? "Ticked by you" : "Unticked by you"),
    ),
    h("span.bar", { "aria-hidden": "true" }, h("progress", { value: best_relevance })),
    h("span.score", {}, percent(best_relevance)),
    h("span.sources", {}, counted(sources, "source")),
  );
}

/** Its text, which opens its weight and place. */
export function criterionName(desk, { text, weight }) {
  const opener = { title: "Weight or move it", onclick: () => weighCriterion(desk, text) };
  return h(
    "span.named",
    {},
    isFinished(desk.goal)
      ? h("span.criterion", {}, isolated(text))
      : h("button.criterion", opener, isolated(text)),
    weight !== undefined && yours(`Your weight ×${weight}`),
  );
}

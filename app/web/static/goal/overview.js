/** The first tab: what is covered, where pages come in, and what each gave. */

import { isFinished } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { addPages } from "./add-pages.js";
import { coverage } from "./coverage.js";
import { heatMap } from "./heat-map.js";

/** @returns {import("./view.js").Tab} */
export function overviewTab(desk) {
  const checklist = coverage(desk);
  const adder = addPages(desk.app, desk.slug);
  const pages = heatMap(desk);
  const element = h(
    "div.stack",
    {},
    h("div.pair", {}, checklist.element, adder.element),
    pages.element,
  );
  adder.takeDropsOn(element);

  function show(goal, query) {
    checklist.show(goal);
    adder.element.hidden = isFinished(goal);
    return pages.show(goal, query);
  }

  return { element, show };
}

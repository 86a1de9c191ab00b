/** The candidates side by side, how each meets the constraints, and where sources disagree. */

import { ask, privatePath } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { empty, remoteRegion } from "../lib/states.js";
import { reportCards } from "./report.js";

const CONFLICTS = "Unresolved conflicts";

/** @returns {import("./view.js").Tab} */
export function compareTab(_app, slug) {
  const load = () => ask(`${privatePath(slug)}/comparison`);
  const { element, refresh } = remoteRegion("the comparison", load, draw);
  return { element, show: refresh };
}

function draw({ sections }) {
  if (!sections.length) {
    const advice = "When pages name options, such as products or places, they line up here.";
    return h("div.card", {}, empty("Nothing to compare yet", advice));
  }
  const shown = [...sections];
  if (!shown.some(({ heading }) => heading === CONFLICTS)) {
    const none = {
      heading: CONFLICTS,
      children: ["None was found between the pages read so far."],
    };
    shown.splice(shown.at(-1).heading === "Sources" ? -1 : shown.length, 0, none);
  }
  return h("div.stack", {}, reportCards(shown));
}

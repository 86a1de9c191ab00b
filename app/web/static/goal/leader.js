/** The option that leads, and what would change that. It needs no judge, so it is never stale. */

import { yours } from "../lib/controls.js";
import { h, isolated } from "../lib/dom.js";
import { SETTINGS } from "../lib/routes.js";
import { counted } from "../lib/words.js";

const DOUBTS = {
  one_source: "It rests on one source.",
  no_lead: "It has no clear lead yet.",
  disliked: "The sources speak mostly against it.",
  no_case: "No page makes a case for it.",
  unchecked: "A constraint is unsettled.",
};

/** @param {import("../lib/api.js").Goal} goal */
export function leader(goal) {
  const { leading, obstacle, corrections, chat_model } = goal;
  if (obstacle === "all_ruled_out") {
    const advice = "Relax one, overrule a cell in Compare, or look for other options.";
    return h("p.callout", {}, h("strong", {}, "Every option breaks a constraint."), advice);
  }
  if (!leading) return null;
  const { candidate, conditions, by_person } = leading;
  const note = by_person ? corrections.choice.note : (DOUBTS[obstacle] ?? grounds(goal));
  const advice = [" ", h("a", { href: SETTINGS }, "A chat model"), " would read more closely."];
  return h(
    "section.leader",
    { "aria-label": "The leading option", "data-sure": !obstacle },
    h(
      "div",
      {},
      by_person ? yours("Your choice") : h("h2.eyebrow", {}, obstacle ? "Best so far" : "Leading"),
      h("p.name", {}, isolated(candidate)),
    ),
    h(
      "div",
      {},
      note && h("p.lead", { dir: "auto" }, note, obstacle && !chat_model && advice),
      conditions.length > 0 &&
        h(
          "ul",
          { "aria-label": "Conditions" },
          conditions.map((text) => h("li", { dir: "auto" }, text)),
        ),
    ),
  );
}

function grounds({ leading, options, rulings }) {
  const { sources } = options.find(({ name }) => name === leading.candidate);
  const own = rulings.filter(({ candidate }) => candidate === leading.candidate);
  const meetsAll = own.length > 0 && own.every(({ status }) => status === "met");
  const out = options.filter(({ is_ruled_out }) => is_ruled_out).length;
  return [
    `It ${meetsAll ? "meets every constraint, and " : ""}rests on ${counted(sources, "source")}.`,
    out > 0 && ` ${counted(out, "other option")} ${out === 1 ? "is" : "are"} ruled out.`,
  ];
}

/** One cell of the matrix: all that the pages say there, and the person's own ruling or note. */

import { ask, isFinished, privatePath } from "../lib/api.js";
import { switcher, yours } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h, isolated } from "../lib/dom.js";
import { correct } from "../revise/change.js";
import { noteForm } from "../revise/options.js";
import { claimList, sourceLinks } from "./claims.js";
import { STATUSES, markBadge } from "./marks.js";

export const REMARKS = {
  disputed: "Sources disagree:",
  outdated: "Out of date:",
  incomparable: "In another unit:",
  with_fees: "With its fees:",
};

/** The words that the cell shows are cited, unless the ruling goes against them. */
export function rule(desk, ruling, chosen) {
  const { candidate, constraint, quote, source_url, start, status, remark, by_person } = ruling;
  // What another program stored may have no text in which to find them.
  const isInThePage = quote && (start !== undefined || by_person);
  const bearsItOut = remark !== "disputed" && ["unknown", chosen].includes(status);
  const cited = isInThePage && bearsItOut ? { quote, source_url } : {};
  return correct(desk, { candidate, constraint, status: chosen, ...cited }, `Ruled ${chosen}.`);
}

/**
 * @param {import("../revise/change.js").Desk} desk
 * @param {object} place `candidate`, and one of `constraint`, `criterion`, `attribute` and `other`.
 */
export async function showCell(desk, { candidate, ...row }) {
  const [[kind, subject]] = Object.entries(row);
  const query = new URLSearchParams({ option: candidate });
  const { claims } = await ask(`${privatePath(desk.slug)}/claims?${query}`);
  const isOther = kind === "other";
  const here = claims.filter((claim) => (isOther ? claim.is_other : claim[kind] === subject));
  const withStances = isOther || kind === "criterion";
  const cellOf = () => (isOther ? {} : row);
  const isOpen = !isFinished(desk.goal);
  const topic = kind === "attribute" ? subject.replaceAll("_", " ") : subject;
  openDialog([isolated(candidate), ": ", isolated(topic)], (close) => [
    kind === "constraint" && ruling(desk, candidate, subject, close),
    here.length
      ? claimList(desk, here, { withStances, cellOf, onChanged: close })
      : h("p.lead", {}, "No quote is filed here. You can pin one from a page, or from an answer."),
    isOpen && kind === "criterion" && noteForm(desk, { candidate, criterion: subject }, close),
  ]);
}

function ruling(desk, candidate, constraint, close) {
  const now = desk.goal.rulings.find(
    (r) => r.candidate === candidate && r.constraint === constraint,
  );
  const choose = (status) => rule(desk, now, status).then(close);
  return [
    h(
      "div.facts",
      {},
      isFinished(desk.goal)
        ? markBadge(now.status)
        : switcher("Ruling", STATUSES, now.status, choose),
      now.by_person && yours(),
    ),
    now.by_person &&
      now.quote &&
      h(
        "p.source",
        {},
        ["You settled it by “", now.shown, "”"].join(""),
        sourceLinks(desk.slug, now),
      ),
  ];
}

/** Pins a page's words into a cell of the matrix. */

import { field, form, select } from "../lib/controls.js";
import { cancelButton, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { fold } from "../lib/words.js";
import { STANCES, STATUSES } from "../goal/marks.js";
import { correct } from "./change.js";

/**
 * @param {import("./change.js").Desk} desk
 * @param {{source_url: string, quote: string, option?: string}} passage
 */
export function pinQuote(desk, { source_url, quote, option }) {
  const { options, criteria, rulings } = desk.goal;
  const names = options.map(({ name }) => name);
  const named = option ?? names.find((name) => fold(quote).includes(fold(name)));
  const rows = [
    ...criteria.map(({ text }) => ({ criterion: text })),
    ...[...new Set(rulings.map((r) => r.constraint))].map((constraint) => ({ constraint })),
  ];
  const label = ({ criterion, constraint }) => criterion ?? `Constraint: ${constraint}`;

  const words = h("textarea", { rows: 5, required: true, dir: "auto" }, quote);
  const candidate = select(
    [...names.map((name) => [name, name]), ["", "No one option"]],
    named ?? "",
  );
  const row = select(rows.map((each, place) => [String(place), label(each)]));
  const verdict = h("select");

  function offerVerdicts() {
    const isConstraint = "constraint" in rows[row.value];
    candidate.required = isConstraint;
    verdict.replaceChildren(...select(Object.entries(isConstraint ? STATUSES : STANCES)).children);
    verdict.selectedIndex = 0;
  }
  row.onchange = offerVerdicts;
  offerVerdicts();

  async function pin(close) {
    const place = rows[row.value];
    const said = { [place.constraint ? "status" : "stance"]: verdict.value };
    const cited = { source_url, quote: words.value, candidate: candidate.value || null };
    await correct(desk, { ...cited, ...place, ...said }, "Pinned.");
    close();
  }

  openDialog("Pin into the matrix", (close) =>
    form(
      { label: "Pin", submit: () => pin(close), beside: cancelButton(close) },
      field("The page’s words", words, "You can shorten them, but not change them."),
      field("Option", candidate),
      field("Row", row),
      field("They count as", verdict),
    ),
  );
}

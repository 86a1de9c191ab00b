/** The options against the constraints, their figures and the criteria. */

import { isFinished } from "../lib/api.js";
import { action, badge, card, yours } from "../lib/controls.js";
import { h, patch } from "../lib/dom.js";
import { gridKeys, rovingTabStop } from "../lib/grid.js";
import { icon } from "../lib/icons.js";
import { empty } from "../lib/states.js";
import { capitalised, counted } from "../lib/words.js";
import { addOption, reviseOption } from "../revise/options.js";
import { REMARKS, rule, showCell } from "./cell.js";
import { criterionName } from "./coverage.js";
import { STATUSES, markBadge } from "./marks.js";

const FIRST_OPTIONS = 8;
const OTHER = "Other remarks";

/** @param {import("../revise/change.js").Desk} desk */
export function matrix(desk) {
  let showsAll = false;
  const adder = h(
    "button.small",
    { onclick: () => addOption(desk) },
    icon("plus"),
    "Add an option",
  );
  const count = h("p.hint");
  const region = h("div.region");
  const settleTabStop = rovingTabStop(region);

  function showAll() {
    showsAll = true;
    show();
  }

  function show() {
    const { options } = desk.goal;
    const shown = showsAll ? options : options.slice(0, FIRST_OPTIONS);
    const advice = "When pages name options, such as products or places, they line up here.";
    adder.hidden = isFinished(desk.goal);
    count.textContent = options.length > 1 ? `${options.length} options, best first` : "";
    patch(
      region,
      shown.length ? h("div.scroller", {}, table(desk, shown)) : empty("No options yet", advice),
      shown.length < options.length &&
        h("button.small", { onclick: showAll }, `Show all ${options.length} options`),
    );
    settleTabStop();
  }

  return { element: card("Matrix", h("div.source", {}, count, adder), region), show };
}

function table(desk, options) {
  const { rulings, matrix: cells, criteria } = desk.goal;
  const distinct = (items) => [...new Set(items)];

  const row = (key, heading, cellOf) =>
    h(
      "tr",
      { "data-key": key },
      h("th", { scope: "row", dir: "auto" }, heading),
      options.map((option) => h("td", { "data-key": option.name }, cellOf(option))),
    );
  const constraintRow = (constraint) =>
    row(constraint, capitalised(constraint), ({ name }) =>
      rulingCell(
        desk,
        rulings.find((r) => r.candidate === name && r.constraint === constraint),
      ),
    );
  const figureRow = (attribute) =>
    row(attribute, capitalised(attribute.replaceAll("_", " ")), ({ name, values }) => {
      const said = Object.hasOwn(values, attribute) ? values[attribute] : [];
      const words = said.map(({ value }) => value).join("; ");
      return cellButton(desk, { candidate: name, attribute }, null, words && quoted(words));
    });
  const criterionRow = (criterion) =>
    row(criterion.text, criterionName(desk, criterion), ({ name }) => {
      const place = { candidate: name, criterion: criterion.text };
      const cell = cells.find((c) => c.candidate === name && c.criterion === criterion.text);
      const content = cell && [
        marks(cell, cell.stance),
        cell.also && h("small", {}, "For and against:"),
        [cell, ...(cell.also ?? [])].map(words),
      ];
      return cellButton(desk, place, cell?.stance, content);
    });
  const otherRow = () =>
    row(OTHER, OTHER, ({ name, other }) => {
      const content = other && [marks(other, other.stance), words(other)];
      return cellButton(desk, { candidate: name, other: OTHER }, other?.stance, content);
    });
  const group = (title, rows) =>
    rows.length > 0 &&
    h(
      "tbody",
      { "data-key": title },
      h(
        "tr",
        {},
        h("th.eyebrow", { scope: "rowgroup" }, title),
        h("td", { colspan: options.length }),
      ),
      rows,
    );

  return h(
    "table.matrix",
    { role: "grid", "aria-label": "Options against constraints and criteria", ...gridKeys },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        options.map((option) => optionHeading(desk, option)),
      ),
    ),
    group("Constraints", distinct(rulings.map(({ constraint }) => constraint)).map(constraintRow)),
    group("Facts", distinct(options.flatMap(({ values }) => Object.keys(values))).map(figureRow)),
    group("Criteria", criteria.map(criterionRow)),
    group("Besides", options.some(({ other }) => other) ? [otherRow()] : []),
  );
}

function optionHeading(desk, option) {
  const { name, sources, by_person, is_ruled_out } = option;
  const { leading } = desk.goal;
  const leads = leading?.candidate === name;
  const editor = { "aria-label": `Revise ${name}`, onclick: () => reviseOption(desk, option) };
  return h(
    "th",
    { scope: "col", "data-key": name, "data-leads": leads },
    h(
      "div.option",
      {},
      h("span", { dir: "auto" }, name),
      !isFinished(desk.goal) && h("button.quiet.small.square", editor, icon("edit")),
    ),
    h(
      "p.source",
      {},
      leads && (leading.by_person ? yours("Your choice") : badge("good", "Leads")),
      is_ruled_out && badge("bad", "Ruled out"),
      by_person && yours("Added by you"),
      counted(sources, "source"),
    ),
  );
}

function rulingCell(desk, ruling) {
  const { candidate, constraint, status, quote, remark, also = [], by_person } = ruling;
  const isNear = status === "unknown" && quote && !by_person;
  const why = REMARKS[remark] ?? (isNear && "The nearest words:");
  const settler = (chosen) =>
    h(
      "button.small",
      {
        "aria-label": `${STATUSES[chosen]}: ${candidate}, ${constraint}`,
        onclick: action(() => rule(desk, ruling, chosen)),
      },
      STATUSES[chosen],
    );
  return [
    cellButton(desk, { candidate, constraint }, status, [
      marks(ruling, status),
      why && h("small", {}, why),
      [ruling, ...also].map(words),
    ]),
    isNear && !isFinished(desk.goal) && h("div.settle", {}, ["met", "broken"].map(settler)),
  ];
}

const cellButton = (desk, place, mark, content) =>
  h(
    "button.entry-cell",
    { tabindex: -1, "data-mark": mark, onclick: action(() => showCell(desk, place)) },
    content || [
      h("span.lead", { "aria-hidden": "true" }, "–"),
      h("span.unseen", {}, "Nothing yet"),
    ],
  );

const marks = ({ by_person, sources, is_faint }, mark) =>
  h(
    "span.marks",
    {},
    markBadge(mark),
    by_person && yours(),
    is_faint && h("small", {}, "unsure"),
    sources > 1 && h("small", {}, `${sources} sources`),
  );

const quoted = (text) => h("span.clamped", { dir: "auto" }, text);

/** Of a table's row, only the part that is meant. */
function words({ gist, shown, text }) {
  const said = gist || shown || text;
  return said && quoted(said);
}

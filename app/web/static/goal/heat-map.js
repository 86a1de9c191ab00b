/** Pages against criteria. A cell gives the score, and opens the quotes behind it. */

import { ask, isFinished, privatePath } from "../lib/api.js";
import { card } from "../lib/controls.js";
import { h, isolated } from "../lib/dom.js";
import { gridKeys, rovingTabStop } from "../lib/grid.js";
import { pageName, sourceName } from "../lib/links.js";
import { goalAddress } from "../lib/routes.js";
import { empty, remoteRegion } from "../lib/states.js";
import { fold, percent } from "../lib/words.js";
import { showQuotes } from "./quotes.js";
import { checkSources } from "./refresh.js";

const ROWS = 25;

/** The least score of each shade. The rubric's steps are 0.3 and 0.7. */
const DEPTHS = [
  { from: 0, name: "Absent" },
  { from: 0.005, name: "Hinted" },
  { from: 0.3, name: "Mentioned" },
  { from: 0.5, name: "Discussed" },
  { from: 0.7, name: "In depth" },
];

/** @param {import("../revise/change.js").Desk} desk */
export function heatMap(desk) {
  const { slug } = desk;
  let goal;
  let sheet = 1;
  const region = remoteRegion("the pages", load, draw, () => settleTabStop());
  const settleTabStop = rovingTabStop(region.element);

  async function load() {
    const offset = (sheet - 1) * ROWS;
    return { offset, ...(await ask(`${privatePath(slug)}/pages?offset=${offset}`)) };
  }

  function draw({ offset, total, pages }) {
    if (!total) {
      const advice = isFinished(goal)
        ? "This goal was finished without any."
        : "Add one above, or judge one with the extension. Its scores will show here.";
      return empty("No pages yet", advice);
    }
    return [
      h("div.scroller", { "data-key": offset }, table(desk, pages)),
      h("div.map-footer", {}, legend(), total > ROWS && pager(slug, offset, total)),
    ];
  }

  function show(latest, query) {
    goal = latest;
    aside.hidden = !goal.pages_evaluated;
    const last = Math.max(1, Math.ceil(goal.pages_evaluated / ROWS));
    sheet = Math.min(last, Math.max(1, Number.parseInt(query.get("page"), 10) || 1));
    return region.refresh();
  }

  const hint = h("p.hint", { id: "map-hint" }, "Open a cell for its quotes. Arrow keys move.");
  const checker = h("button.small", { onclick: () => checkSources(desk) }, "Check for changes");
  const aside = h("div.source", {}, hint, checker);
  return { element: card("Pages", aside, region.element), show };
}

function table(desk, pages) {
  const { criteria } = desk.goal;
  const column = ({ text }) =>
    h(
      "th",
      { scope: "col", title: text, "data-key": text },
      h("span.clamped", { dir: "auto" }, text),
    );
  return h(
    "table.heat-map",
    {
      role: "grid",
      "aria-label": "Pages against criteria",
      "aria-describedby": "map-hint",
      ...gridKeys,
    },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Latest first"), criteria.map(column))),
    h(
      "tbody",
      {},
      pages.map((page) => row(desk, page)),
    ),
  );
}

/** @param {import("../lib/api.js").Page} page */
function row(desk, page) {
  const scores = new Map(page.criteria_relevance.map((s) => [fold(s.criterion), s.relevance]));
  return h(
    "tr",
    { "data-key": page.url, "data-relevance": page.relevance },
    h(
      "th",
      { scope: "row" },
      h(
        "button.page",
        { tabindex: -1, title: pageName(page), onclick: () => showQuotes(desk, page) },
        h("span.clamped", { dir: "auto" }, pageName(page)),
        h(
          "small.clamped",
          {},
          `${page.relevance} relevance · `,
          page.by_ocr && "OCR · ",
          isolated(sourceName(page.url)),
        ),
      ),
    ),
    desk.goal.criteria.map(({ text }) => cell(desk, page, text, scores.get(fold(text)))),
  );
}

/** @param {number | undefined} score There is none for a criterion that came after the page. */
function cell(desk, page, criterion, score) {
  const isJudged = score !== undefined;
  const quotes = page.claims.filter((claim) => fold(claim.criterion ?? "") === fold(criterion));
  return h(
    "td",
    { "data-key": criterion },
    h(
      "button.cell",
      {
        tabindex: -1,
        "data-depth": isJudged ? DEPTHS.findLastIndex(({ from }) => score >= from) : "none",
        "data-quoted": quotes.length > 0,
        onclick: () => showQuotes(desk, page, { criterion, score, quotes }),
      },
      isJudged ? percent(score) : "not judged",
      quotes.length > 0 && h("span.unseen", {}, ", quoted"),
    ),
  );
}

function legend() {
  return h(
    "ul.legend",
    { "aria-label": "Key" },
    DEPTHS.map(({ name }, depth) => h("li", {}, h("span.swatch", { "data-depth": depth }), name)),
    h("li", {}, h("span.swatch", { "data-depth": 0, "data-quoted": true }), "Has quotes"),
  );
}

function pager(slug, offset, total) {
  const sheet = offset / ROWS + 1;
  const end = Math.min(offset + ROWS, total);
  const step = (label, to, isPossible) =>
    h(
      "button.small",
      {
        "aria-disabled": !isPossible && "true",
        onclick: () => isPossible && (location.hash = `${goalAddress(slug)}?page=${to}`),
      },
      label,
    );
  return h(
    "nav.pager",
    { "aria-label": "More pages" },
    h("span.hint", { role: "status" }, `${offset + 1}–${end} of ${total}`),
    step("Newer", sheet - 1, offset > 0),
    step("Older", sheet + 1, end < total),
  );
}

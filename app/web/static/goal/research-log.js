/** What a run of research has done, round by round. */

import { badge } from "../lib/controls.js";
import { h, isolated } from "../lib/dom.js";
import { outLink, pageName, sourceName } from "../lib/links.js";
import { readerAddress } from "../lib/routes.js";
import { counted } from "../lib/words.js";
import { suggestion } from "./rows.js";

const UNDER_WAY = { chosen: "Chosen", judged: "Weighing" };

export const pageLink = (page) =>
  h(
    "span",
    {},
    outLink(page.url, pageName(page)),
    h("span.hint", {}, " · ", isolated(sourceName(page.url))),
  );

/** Latest first. */
export function rounds(slug, events, isOver) {
  const draw = ({ number, searches, pages, passed }) =>
    h(
      "section.round",
      { "data-key": number },
      h("h3.eyebrow", {}, `Round ${number}`),
      h("ul.chips", { "aria-label": "Searches" }, [...searches].map(searchChip)),
      h(
        "ul.rows",
        {},
        pages.map((page) => pageRow(slug, page, isOver)),
      ),
      passed.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, `${counted(passed.length, "result")} not fetched`),
          h(
            "ul.rows",
            {},
            passed.map((page) => suggestion(page.url, pageLink(page), isolated(page.reason))),
          ),
        ),
    );
  return byRound(events)
    .filter(({ searches, pages }) => searches.size || pages.length)
    .reverse()
    .map(draw);
}

function byRound(events) {
  const [all, pages] = [[], new Map()];
  // After a restart, a run's events begin in the middle of a round.
  const begin = (number, queries = []) =>
    all.push({
      number,
      searches: new Map(queries.map((query) => [query, []])),
      pages: [],
      passed: [],
    });
  const current = () => all.at(-1) ?? all[begin("under way") - 1];
  function note(page) {
    if (pages.has(page.url)) return Object.assign(pages.get(page.url), page);
    pages.set(page.url, { ...page });
    current().pages.push(pages.get(page.url));
  }
  for (const said of events) {
    if (said.event === "round") begin(said.round, said.searches);
    if (said.event === "search") {
      // A first round names only the goal's own search, since its hits shape the others.
      const { searches } = current();
      searches.set(said.query, [...(searches.get(said.query) ?? []), said]);
    }
    if (said.event === "page") note(said);
    if (said.event === "choice") {
      for (const page of said.chosen) note({ ...page, status: "chosen" });
      current().passed.push(...said.passed);
    }
  }
  return all;
}

function searchChip([query, answers]) {
  const hits = answers.reduce((sum, answer) => sum + answer.hits, 0);
  const found = answers.every(({ failure }) => failure) ? "failed" : counted(hits, "hit");
  return h(
    "li",
    { "data-key": query },
    isolated(query),
    answers.length > 0 && h("small", {}, ` · ${found}`),
  );
}

function pageRow(slug, page, isOver) {
  const { url, status, reason, relevance } = page;
  if (status === "added") {
    const link = h(
      "a",
      { href: readerAddress(slug, { source_url: url }), dir: "auto" },
      pageName(page),
    );
    return suggestion(
      url,
      link,
      [`${relevance} relevance · `, isolated(sourceName(url))],
      badge("good", "Added"),
    );
  }
  const label = (!isOver && UNDER_WAY[status]) || (status === "failed" ? "Failed" : "Passed over");
  return suggestion(
    url,
    pageLink(page),
    isolated(reason),
    badge(status === "failed" ? "bad" : "plain", label),
  );
}

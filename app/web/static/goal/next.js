/** What to read next: searches, unread links, and sharper criteria. */

import { isFinished, run } from "../lib/api.js";
import { action, badge, card } from "../lib/controls.js";
import { h, isolated, patch } from "../lib/dom.js";
import { copy } from "../lib/handover.js";
import { outcome } from "../lib/intake.js";
import { isLive, outLink, sourceName } from "../lib/links.js";
import { goalAddress, researchAddress } from "../lib/routes.js";
import { empty, remoteRegion, spinner } from "../lib/states.js";
import { counted, fold } from "../lib/words.js";
import { changeAndJudge } from "../revise/change.js";
import { MOST_CRITERIA } from "../revise/checklist.js";
import { rowButton, suggestion } from "./rows.js";

const FIRST_QUERIES = 6;
const PURPOSES = {
  constraint: "To settle",
  conflict: "Sources disagree on",
  source: "For another source on",
  case_against: "For the case against",
};

/** @returns {import("./view.js").Tab} */
export function nextTab(desk) {
  const { app, slug } = desk;
  let advice;
  /** The goal's revision when advice was last asked for. */
  let askedAt;
  const { element, refresh } = remoteRegion("the suggestions", load, draw);
  const redraw = () => advice && patch(element, draw(advice));
  app.intake.addEventListener("change", redraw);

  async function load() {
    if (isFinished(desk.goal)) return (askedAt = null);
    askedAt = desk.goal.revision;
    return run("suggest_next", { goal_slug: slug });
  }

  function draw(latest) {
    advice = latest;
    const wrapUp = h("a", { href: goalAddress(slug, "wrap-up") }, "See the wrap-up");
    if (!advice) return h("div.card", {}, empty("This goal is finished", wrapUp, "."));
    const queries = advice.queries.map((query) => queryRow(slug, query));
    const [first, rest] = [queries.slice(0, FIRST_QUERIES), queries.slice(FIRST_QUERIES)];
    const themes = advice.new_criteria.filter(({ text }) => !isListed(text)).map(themeRow);
    const sharper = section(
      "Sharper criteria",
      themes,
      "One will show here when several pages raise what the checklist lacks.",
    );
    return h(
      "div.stack",
      {},
      desk.goal.chat_model &&
        askedAt !== desk.goal.revision &&
        h(
          "div.callout",
          { role: "status" },
          h("p", {}, "The goal has changed since. New suggestions take one call to the model."),
          h("button.small", { onclick: action(refresh) }, "Suggest again"),
        ),
      themes.length > 0 && sharper,
      section(
        "Searches to try",
        first,
        ["Nothing is left open. ", wrapUp, "."],
        rest.length > 0 &&
          h("details", {}, h("summary", {}, `${rest.length} more`), h("ul.rows", {}, rest)),
      ),
      section(
        "Unread links",
        advice.links.map(linkRow),
        "Links on your pages will show here when they match an open criterion.",
      ),
      !themes.length && sharper,
    );
  }

  const isListed = (text) => desk.goal.criteria.some((each) => fold(each.text) === fold(text));

  function linkRow({ url, text, criterion }) {
    const item = app.intake.of(slug).findLast(({ source }) => source === url);
    const result = item?.state === "done" && outcome(item.reply);
    const add = () => app.intake.add(slug, [url]);
    return suggestion(
      url,
      outLink(url, text || url),
      result
        ? isolated(result.detail)
        : [isolated(sourceName(url)), " · for “", isolated(criterion), "”"],
      result && badge(result.tone, result.label),
      item && !result
        ? badge("plain", spinner(), "Reading")
        : isLive(url) && rowButton("Add", `the page ${text || url}`, add),
    );
  }

  function themeRow({ text, pages, replaces }) {
    const { criteria, spare_criterion } = desk.goal;
    const isFull = criteria.length >= MOST_CRITERIA;
    const old = replaces && isListed(replaces) ? replaces : isFull && spare_criterion;
    const edit = old ? { replace: [{ old, new: text }] } : { add: [text] };
    const accept = () => changeAndJudge(desk, "update_criteria", edit, "It is on the checklist.");
    return suggestion(
      text,
      isolated(text),
      [`Raised by ${counted(pages, "page")}`, old && [" · in place of “", isolated(old), "”"]],
      rowButton(old ? "Swap in" : "Add", `the criterion ${text}`, action(accept)),
    );
  }

  function show(goal) {
    if (!askedAt || isFinished(goal) || (!goal.chat_model && askedAt !== goal.revision)) {
      // Not awaited: live updates must not wait for a model.
      refresh();
    } else redraw();
  }

  return { element, show };
}

function queryRow(slug, { criterion, query, purpose, candidate }) {
  const subject = [candidate, criterion].filter(Boolean).join(": ");
  const take = () => copy(query, "Copied. Paste it into a search engine.");
  const detail = [PURPOSES[purpose] ?? "For", " “", isolated(subject), "”"];
  const research = { href: researchAddress(slug, query), "aria-label": `Research ${query}` };
  const controls = [h("a.button.small", research, "Research"), rowButton("Copy", query, take)];
  return suggestion(query, isolated(query), detail, controls);
}

const section = (title, rows, otherwise, more) =>
  card(title, null, rows.length ? h("ul.rows", {}, rows) : h("p.lead", {}, otherwise), more);

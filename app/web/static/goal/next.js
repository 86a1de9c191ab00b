/** What to read next: searches, unread links, and themes that the checklist lacks. */

import { isFinished, run } from "../lib/api.js";
import { action, badge, card } from "../lib/controls.js";
import { h, isolated, patch } from "../lib/dom.js";
import { copy } from "../lib/handover.js";
import { outcome } from "../lib/intake.js";
import { isLive, outLink, sourceName } from "../lib/links.js";
import { toast } from "../lib/notices.js";
import { goalAddress } from "../lib/routes.js";
import { empty, remoteRegion, spinner } from "../lib/states.js";
import { counted } from "../lib/words.js";

/** @returns {import("./view.js").Tab} */
export function nextTab(app, slug) {
  let goal, advice;
  const load = async () => (isFinished(goal) ? null : run("suggest_next", { goal_slug: slug }));
  const { element, refresh } = remoteRegion("the suggestions", load, draw);
  app.intake.addEventListener("change", () => advice && patch(element, draw(advice)));

  function draw(latest) {
    advice = latest;
    const wrapUp = h("a", { href: goalAddress(slug, "wrap-up") }, "See the wrap-up");
    if (!advice) return h("div.card", {}, empty("This goal is finished", wrapUp, "."));
    return h(
      "div.stack",
      {},
      section("Searches to try", advice.queries.map(queryRow), [
        "Every criterion is covered. ",
        wrapUp,
        ".",
      ]),
      section(
        "Unread links",
        advice.links.map(linkRow),
        "Links on your pages will show here when they match an open criterion.",
      ),
      section(
        "Themes that the checklist lacks",
        advice.new_criteria.map(themeRow),
        "A theme will show here when two pages raise it.",
      ),
    );
  }

  function linkRow({ url, text, criterion }) {
    const item = app.intake.of(slug).findLast(({ source }) => source === url);
    const result = item?.state === "done" && outcome(item.reply);
    const add = () => app.intake.add(slug, [url]);
    return row(
      url,
      outLink(url, text || url),
      result
        ? isolated(result.detail)
        : [isolated(sourceName(url)), " · for “", isolated(criterion), "”"],
      result && badge(result.tone, result.label),
      item && !result
        ? badge("plain", spinner(), "Reading")
        : isLive(url) && button("Add", `the page ${text || url}`, add),
    );
  }

  function themeRow({ text, pages }) {
    async function add() {
      const { warnings } = await run("update_criteria", { goal_slug: slug, add: [text] });
      if (!warnings?.length) toast("Added. You can reword it in the checklist.");
      await app.refresh();
    }
    const control = button("Add", `the criterion ${text}`, action(add));
    return row(text, isolated(text), `Raised by ${counted(pages, "page")}`, control);
  }

  function show(latest) {
    goal = latest;
    return refresh();
  }

  return { element, show };
}

function queryRow({ criterion, query }) {
  const control = button("Copy", query, () =>
    copy(query, "Copied. Paste it into a search engine."),
  );
  return row(criterion, isolated(query), ["For “", isolated(criterion), "”"], control);
}

const button = (verb, object, onclick) =>
  h("button.small", { "aria-label": `${verb} ${object}`, onclick }, verb);

const row = (key, title, detail, ...controls) =>
  h("li.suggestion", { "data-key": key }, h("div", {}, title, h("p.hint", {}, detail)), controls);

const section = (title, rows, otherwise) =>
  card(title, null, rows.length ? h("ul.rows", {}, rows) : h("p.lead", {}, otherwise));

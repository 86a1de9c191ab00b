/** Starts research, and shows it at work: its searches, its pages and the matrix filling in. */

import { ask, goalPath, isFinished } from "../lib/api.js";
import { action, badge, card, field, form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { warnOnce } from "../lib/notices.js";
import { goalAddress } from "../lib/routes.js";
import { remoteRegion, spinner } from "../lib/states.js";
import { counted, lines } from "../lib/words.js";
import { undo } from "../revise/change.js";
import { matrix } from "./matrix.js";
import { pageLink, rounds } from "./research-log.js";

const STOPS = {
  settled: "More reading would not change the answer.",
  budget: "The budget is spent.",
  nothing_new: "The searches find nothing new.",
  cancelled: "Stopped, as you asked.",
};

/** @returns {import("./view.js").Tab} */
export function researchTab(desk) {
  const path = `${goalPath(desk.slug)}/research`;
  const table = matrix(desk);
  const starter = startCard(path, post);
  const reviewer = h("div.region");
  const run = remoteRegion("the research", () => ask(path), draw);
  const element = h(
    "div.stack.research",
    {},
    starter.element,
    reviewer,
    run.element,
    table.element,
  );

  async function post(route, json = {}) {
    await ask(path + route, { json });
    await run.refresh();
  }

  function draw({ state, events, review, reply }) {
    starter.element.hidden = isFinished(desk.goal) || !["none", "done"].includes(state);
    // It is drawn once for each question, so that no update clears what is ticked or typed.
    const asked = JSON.stringify(review);
    if (reviewer.dataset.asked !== asked)
      reviewer.replaceChildren(...(review ? [reviewCard(review, post)] : []));
    reviewer.dataset.asked = asked;
    reply?.warnings?.forEach(warnOnce);
    if (state === "none") return null;
    const status = h(
      "div.toolbar",
      { role: "status" },
      reply ? ending(reply, events) : underWay(state),
    );
    return h(
      "section.card",
      { "aria-label": "The latest run" },
      status,
      rounds(desk.slug, events, Boolean(reply)),
    );
  }

  function underWay(state) {
    const words = {
      running: "Researching…",
      review: "Waiting for your review.",
      stopping: "Stopping…",
    };
    return [
      state !== "review" && spinner(),
      h("p", {}, h("strong", {}, words[state])),
      state !== "stopping" &&
        h("button", { "data-key": "stop", onclick: action(() => post("/stop")) }, "Stop"),
    ];
  }

  function ending({ error, pages, stopped, every_search_failed }, events) {
    const { goal, slug } = desk;
    const group = events.find(({ event }) => event === "notice")?.run;
    const isLastChange = group && group === goal.last_group;
    if (group && pages?.length && !goal.standing_groups.includes(group)) {
      return h("p", {}, h("strong", {}, "This run was undone. "), "Its pages are not in the goal.");
    }
    const why = every_search_failed ? "Every search failed." : STOPS[stopped];
    return [
      error
        ? h("p.problem", { dir: "auto" }, error.message)
        : h("p", {}, h("strong", {}, `${counted(pages.length, "page")} added. `), why),
      isLastChange &&
        h("button", { onclick: action(() => undo(desk, goal.revision)) }, "Undo this run"),
      goal.pages_evaluated > 0 &&
        h("a.button", { href: goalAddress(slug, "wrap-up") }, "See the draft"),
    ];
  }

  function show(_goal, query) {
    starter.suggest(query.get("search"));
    table.show();
    return run.refresh();
  }

  return { element, show, arrive: starter.refresh };
}

function startCard(path, post) {
  let suggested;
  const most = h("input", { type: "number", min: 1, max: 500, value: 10, required: true });
  const search = h("input", { dir: "auto", maxlength: 300, placeholder: "Optional" });
  const review = h("input", { type: "checkbox" });
  const notice = remoteRegion(
    "what research would send",
    () => ask(`${path}/notice`),
    (said) => [
      h(
        "p.lead",
        {},
        "It searches for what is still open, and reads the best pages. ",
        said.notice,
      ),
      said.warnings.map((warning) => h("p.caution-note", {}, warning)),
    ],
  );

  async function submit() {
    await post("", {
      max_pages: most.valueAsNumber,
      review: review.checked,
      search: lines(search.value),
    });
    search.value = "";
  }

  function suggest(words) {
    if (words && words !== suggested) search.value = words.slice(0, search.maxLength);
    suggested = words;
  }

  const element = card(
    "Research",
    null,
    notice.element,
    form(
      { label: "Start research", submit },
      h("div.fields", {}, field("Search for this first", search), field("Pages, at most", most)),
      h("label.check", {}, review, "Ask me before each round of reading"),
    ),
  );
  element.hidden = true;
  return { element, suggest, refresh: notice.refresh };
}

function reviewCard({ round, pages, problem }, post) {
  const boxes = pages.map(({ url }) => h("input", { type: "checkbox", checked: true, value: url }));
  const search = h("input", { dir: "auto", maxlength: 300, placeholder: "Optional" });
  const submit = () =>
    post("/review", {
      pages: boxes.filter((box) => box.checked).map((box) => box.value),
      search: lines(search.value),
    });
  return card(
    "Read these pages?",
    badge("plain", `Round ${round}`),
    form(
      { label: "Read the ticked pages", submit, problem },
      pages.map((page, place) => h("label.check", {}, boxes[place], pageLink(page))),
      field("Search for this next", search),
    ),
  );
}

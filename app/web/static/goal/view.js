/** One goal: its heading, the leading option, and the tab that the address names. */

import { ask, privatePath } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { goalAddress, setTitle } from "../lib/routes.js";
import { empty, failed, loading } from "../lib/states.js";
import { newestOnly } from "../lib/timing.js";
import { askTab } from "./ask.js";
import { compareTab } from "./compare.js";
import { heading, summary, unfinishedJudging } from "./heading.js";
import { leader } from "./leader.js";
import { nextTab } from "./next.js";
import { overviewTab } from "./overview.js";
import { readerTab } from "./reader.js";
import { researchTab } from "./research.js";
import { wrapUpTab } from "./wrap-up.js";

const TABS = new Map([
  ["", { label: "Overview", make: overviewTab }],
  ["compare", { label: "Compare", make: compareTab }],
  ["ask", { label: "Ask", make: askTab }],
  ["research", { label: "Research", make: researchTab }],
  ["next", { label: "Read next", make: nextTab }],
  ["wrap-up", { label: "Wrap-up", make: wrapUpTab }],
  ["page", { make: readerTab }],
]);

/**
 * @typedef {object} Tab
 * @property {HTMLElement} element
 * @property {(goal: import("../lib/api.js").Goal, query: URLSearchParams) => unknown} show
 *   Called when the tab opens, and whenever the goal may have changed.
 * @property {() => void} [arrive] Called before that, when the person comes to the tab.
 */

/** @returns {import("../views/shell.js").View} */
export function goalView(app, slug) {
  /** @type {import("../revise/change.js").Desk} */
  const desk = { app, slug, goal: undefined };
  let tabName, query;
  /** Where the person was when they followed a citation. */
  let left = {};
  /** @type {Map<string, Tab>} */
  const tabs = new Map();
  const state = h("div.region", {}, loading());
  const top = h("div.goal-heading.region");
  const standing = h("div.standing.region");
  const tabBar = h("nav.tabs", { "aria-label": "Views of this goal" });
  const panel = h("div");
  const body = h("div", { hidden: true }, top, standing, tabBar, panel);
  const element = h("div", {}, state, body);

  const refresh = newestOnly(
    () => ask(privatePath(slug)),
    (latest) => {
      if (desk.goal && news(desk.goal) !== news(latest)) announce(news(latest));
      desk.goal = latest;
      patch(state);
      body.hidden = false;
      // Out of sight, a tab must not start work that may cost a model call.
      return element.isConnected && draw();
    },
    (error) => {
      if (!body.hidden && error.code === "unreachable") return;
      body.hidden = true;
      if (element.isConnected) setTitle("Could not open the goal");
      const advice = "The workspace has no goal at this address. Choose another, or start one.";
      patch(
        state,
        error.code === "goal_not_found"
          ? empty("No such goal", advice)
          : failed("Could not open this goal", error, refresh),
      );
    },
  );

  const drawHeading = () => desk.goal && patch(top, heading(desk));

  function draw() {
    setTitle(desk.goal.goal_text);
    drawHeading();
    patch(standing, leader(desk.goal), unfinishedJudging(desk));
    const link = ([name, { label }]) =>
      label &&
      h("a", { href: goalAddress(slug, name), "aria-current": name === tabName && "page" }, label);
    patch(tabBar, [...TABS].map(link));
    if (!tabs.has(tabName)) tabs.set(tabName, TABS.get(tabName).make(desk));
    const tab = tabs.get(tabName);
    if (panel.firstChild !== tab.element) {
      panel.replaceChildren(tab.element);
      tab.arrive?.();
    }
    return tab.show(desk.goal, query);
  }

  function open(route) {
    const from = tabName;
    tabName = TABS.has(route.tab) ? route.tab : "";
    query = route.query;
    if (tabName === "page" && from !== "page") left = { tabName: from, scrollY };
    if (desk.goal) draw();
    if (from === "page" && tabName === left.tabName) scrollTo(0, left.scrollY);
    refresh();
  }

  return { element, open, refresh, goalsChanged: drawHeading };
}

const news = (goal) => summary(goal) + (goal.leading ? `. ${goal.leading.candidate} leads` : "");

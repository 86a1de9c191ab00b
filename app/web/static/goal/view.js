/** One goal: its heading, and the tab that the address names. */

import { ask, goalPath, isFinished, run } from "../lib/api.js";
import { action, badge } from "../lib/controls.js";
import { h, isolated, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { announce, toast } from "../lib/notices.js";
import { goalAddress, searchAddress, setTitle } from "../lib/routes.js";
import { empty, failed, loading } from "../lib/states.js";
import { newestOnly } from "../lib/timing.js";
import { counted } from "../lib/words.js";
import { compareTab } from "./compare.js";
import { nextTab } from "./next.js";
import { overviewTab } from "./overview.js";
import { wrapUpTab } from "./wrap-up.js";

const LONG_TITLE = 140;

const TABS = new Map([
  ["", { label: "Overview", make: overviewTab }],
  ["compare", { label: "Compare", make: compareTab }],
  ["next", { label: "Read next", make: nextTab }],
  ["wrap-up", { label: "Wrap-up", make: wrapUpTab }],
]);

/**
 * @typedef {object} Tab
 * @property {HTMLElement} element
 * @property {(goal: import("../lib/api.js").Goal, query: URLSearchParams) => unknown} show
 *   Called when the tab opens, and whenever the goal may have changed.
 */

/** @returns {import("../views/shell.js").View} */
export function goalView(app, slug) {
  let goal, tabName, query;
  /** @type {Map<string, Tab>} */
  const tabs = new Map();
  const state = h("div.region", {}, loading());
  const heading = h("div.goal-heading");
  const tabBar = h("nav.tabs", { "aria-label": "Views of this goal" });
  const panel = h("div");
  const body = h("div", { hidden: true }, heading, tabBar, panel);
  const element = h("div", {}, state, body);

  const refresh = newestOnly(
    () => ask(goalPath(slug)),
    (latest) => {
      if (goal && summary(goal) !== summary(latest)) announce(summary(latest));
      goal = latest;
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

  async function activate() {
    await run("resume_goal", { goal_slug: slug });
    toast("The extension and the command line now use this goal.");
    await app.refresh();
  }

  function drawHeading() {
    if (!goal) return;
    const row = app.goals?.find(({ goal_slug }) => goal_slug === slug);
    const canActivate = row && !row.active && !isFinished(goal);
    patch(
      heading,
      h(goal.goal_text.length > LONG_TITLE ? "h1.long" : "h1", {}, isolated(goal.goal_text)),
      h(
        "div.actions",
        {},
        canActivate && h("button", { onclick: action(activate) }, "Make active"),
        h("a.button", { href: searchAddress({ goal: slug }) }, icon("search"), "Search this goal"),
      ),
      h(
        "div.facts",
        {},
        isFinished(goal) ? badge("plain", "Finished") : row?.active && badge("good", "Active"),
        h("span.summary", {}, summary(goal)),
        goal.constraints.length > 0 &&
          h(
            "ul.chips",
            { "aria-label": "Constraints" },
            goal.constraints.map((text) => h("li", { dir: "auto" }, text)),
          ),
      ),
    );
  }

  function draw() {
    setTitle(goal.goal_text);
    drawHeading();
    const link = ([name, { label }]) =>
      h("a", { href: goalAddress(slug, name), "aria-current": name === tabName && "page" }, label);
    patch(tabBar, [...TABS].map(link));
    if (!tabs.has(tabName)) tabs.set(tabName, TABS.get(tabName).make(app, slug));
    const tab = tabs.get(tabName);
    if (panel.firstChild !== tab.element) panel.replaceChildren(tab.element);
    return tab.show(goal, query);
  }

  function open(route) {
    tabName = TABS.has(route.tab) ? route.tab : "";
    query = route.query;
    if (goal) draw();
    refresh();
  }

  return { element, open, refresh, goalsChanged: drawHeading };
}

function summary({ criteria, pages_evaluated, findings_count }) {
  const covered = criteria.filter((criterion) => criterion.covered).length;
  return [
    `${covered} of ${criteria.length} covered`,
    counted(pages_evaluated, "page"),
    counted(findings_count, "finding"),
  ].join(" · ");
}

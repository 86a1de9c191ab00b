/** The frame around the views. It follows the address, and the server's changes. */

import { goalView } from "../goal/view.js";
import { ask } from "../lib/api.js";
import { followChanges } from "../lib/changes.js";
import { h, patch } from "../lib/dom.js";
import { Intake } from "../lib/intake.js";
import { warnOnce } from "../lib/notices.js";
import { NEW_GOAL, currentRoute, goalAddress } from "../lib/routes.js";
import { failed, loading } from "../lib/states.js";
import { coalesced, newestOnly } from "../lib/timing.js";
import { newGoalView } from "./new-goal.js";
import { searchView } from "./search.js";
import { settingsView } from "./settings.js";
import { sidebar } from "./sidebar.js";

/**
 * @typedef {object} App What the views share.
 * @property {?object[]} goals The rows of /api/goals, once they have come.
 * @property {Intake} intake
 * @property {() => Promise<void>} refresh Call it after making a change.
 *
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(route: import("../lib/routes.js").Route) => void} open
 * @property {() => unknown} [refresh] Loads again what it shows.
 * @property {() => void} [goalsChanged]
 */

export function shell() {
  const closing = new AbortController();
  const { signal } = closing;
  /** @type {App} */
  const app = { goals: null, intake: new Intake(), refresh };
  /** @type {Map<string, View>} Kept, so that typed text and drafts outlast a look elsewhere. */
  const views = new Map();
  /** @type {View | undefined} */
  let view;

  const side = sidebar(app);
  const banner = h("div.banner", { role: "alert" });
  const waiting = h("div.region", {}, loading());
  const main = h("main", { tabindex: -1 }, waiting);
  const skip = h("button.skip", { onclick: () => main.focus() }, "Skip to the content");
  const element = h("div.shell", {}, skip, side.element, h("div.content", {}, banner, main));

  const refreshGoals = newestOnly(
    () => ask("/api/goals"),
    ({ goals, warnings }) => {
      if (signal.aborted) return;
      app.goals = goals;
      warnings.forEach(warnOnce);
      side.draw();
      if (view) view.goalsChanged?.();
      else navigate();
    },
    (error) => patch(waiting, failed("Could not load your goals", error, refreshGoals)),
  );

  async function refresh() {
    if (!signal.aborted) await Promise.all([refreshGoals(), view?.refresh?.()]);
  }

  function viewFor({ view: name, slug }) {
    const make = new Map([
      ["new", newGoalView],
      ["search", searchView],
      ["settings", settingsView],
      ["goals", slug && goalView],
    ]).get(name);
    const key = `${name}/${slug}`;
    if (make && !views.has(key)) views.set(key, make(app, slug));
    return views.get(key);
  }

  function navigate() {
    if (app.goals && !viewFor(currentRoute())) {
      const home = app.goals.find((goal) => goal.active) ?? app.goals[0];
      history.replaceState(null, "", home ? goalAddress(home.goal_slug) : NEW_GOAL);
    }
    const route = currentRoute();
    const previous = view;
    view = viewFor(route);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (view !== previous) {
      main.replaceChildren(view?.element ?? waiting);
      if (previous) main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    side.fold();
    side.draw();
    view?.open(route);
  }

  function showConnection(isUp) {
    side.showConnection(isUp);
    patch(
      banner,
      !isUp && [
        h("p", {}, h("strong", {}, "The server is down. "), "Start it with goalgraph serve."),
        h("button.small", { onclick: () => reconnect() }, "Try now"),
      ],
    );
  }

  const refreshAll = coalesced(refresh);
  const refreshList = coalesced(refreshGoals);
  const reconnect = followChanges(
    {
      onReady() {
        showConnection(true);
        refreshAll();
        app.intake.refresh();
      },
      onChange(slug) {
        const shown = currentRoute().slug;
        (!shown || shown === slug ? refreshAll : refreshList)();
      },
      onQueue: (slug) => app.intake.refresh(slug),
      onResearch: (slug) => currentRoute().slug === slug && refreshAll(),
      onDown: () => showConnection(false),
    },
    signal,
  );

  addEventListener("beforeunload", (event) => app.intake.isBusy && event.preventDefault(), {
    signal,
  });
  refreshGoals();

  return { element, navigate, close: () => closing.abort() };
}

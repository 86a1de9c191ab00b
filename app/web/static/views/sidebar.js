/** The list of goals, and what concerns the whole workspace. On a phone it folds into a menu. */

import { isFinished } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { copy } from "../lib/handover.js";
import { icon } from "../lib/icons.js";
import { NEW_GOAL, SETTINGS, currentRoute, goalAddress, searchAddress } from "../lib/routes.js";
import { pairingLink } from "../lib/sign-in.js";
import { forgetToken } from "../lib/token.js";
import { counted, percent } from "../lib/words.js";

/** @param {import("./shell.js").App} app */
export function sidebar(app) {
  const links = h("nav", { "aria-label": "Goals" });
  const connection = h("span.connection", {}, "Connecting");
  const toggle = h(
    "button.menu.quiet",
    { "aria-controls": "menu", onclick: () => unfold(toggle.ariaExpanded !== "true") },
    icon("menu"),
    "Menu",
  );
  const pair = () => copy(pairingLink(), "Copied. Paste it into the extension’s side panel.");
  const element = h(
    "header.sidebar",
    {},
    h(
      "div.masthead",
      {},
      h("a.brand", { href: "#/" }, h("img", { src: "/static/icon.svg", alt: "" }), "goalgraph"),
      connection,
      toggle,
    ),
    h(
      "div.drawer",
      { id: "menu" },
      links,
      h(
        "div.tools",
        {},
        h("button.entry", { onclick: pair }, icon("plug"), "Pair the extension"),
        h("a.entry", { href: "/docs" }, icon("code"), "HTTP API"),
        h("button.entry", { onclick: () => forgetToken() }, icon("leave"), "Sign out"),
      ),
    ),
  );

  function unfold(isOpen) {
    toggle.ariaExpanded = String(isOpen);
  }

  function draw() {
    const { view, slug } = currentRoute();
    const goals = app.goals ?? [];
    const entry = (href, isCurrent, ...label) =>
      h("a.entry", { href, "aria-current": isCurrent && "page" }, label);
    patch(
      links,
      entry(NEW_GOAL, view === "new", icon("plus"), "New goal"),
      entry(searchAddress(), view === "search", icon("search"), "Search"),
      entry(SETTINGS, view === "settings", icon("sliders"), "Model"),
      group(
        "Open",
        goals.filter((goal) => !isFinished(goal)),
        slug,
      ),
      group("Finished", goals.filter(isFinished), slug),
    );
  }

  function showConnection(isUp) {
    connection.dataset.state = isUp ? "up" : "down";
    connection.textContent = isUp ? "Live" : "Offline";
  }

  return { element, draw, showConnection, fold: () => unfold(false) };
}

function group(title, goals, shownSlug) {
  if (!goals.length) return null;
  const rows = goals.map((goal) => row(goal, goal.goal_slug === shownSlug));
  return h("div.group", { "data-key": title }, h("h2.eyebrow", {}, title), h("ul", {}, rows));
}

function row(goal, isCurrent) {
  return h(
    "li",
    { "data-key": goal.goal_slug },
    h(
      "a.goal-entry",
      { href: goalAddress(goal.goal_slug), "aria-current": isCurrent && "page" },
      h("span.clamped", { dir: "auto" }, goal.goal_text),
      h(
        "small",
        {},
        goal.active && [h("strong", {}, "Active"), " · "],
        `${percent(goal.progress)} · ${counted(goal.pages_evaluated, "page")}`,
      ),
    ),
  );
}

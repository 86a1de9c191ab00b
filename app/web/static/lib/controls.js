/** Fields, forms and buttons that wait for the server. */

import { h } from "./dom.js";
import { reportFailure } from "./notices.js";
import { spinner } from "./states.js";

let fieldCount = 0;

export function field(label, control, hint) {
  control.id = `field-${++fieldCount}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div.field",
    {},
    h("label", { for: control.id }, label),
    control,
    hint && h("p.hint", { id: `${control.id}-hint` }, hint),
  );
}

/**
 * A form that is sent once at a time. If `submit` throws, it says why and keeps what was typed.
 * @param {object} options
 * @param {string} options.label
 * @param {string} [options.busyLabel]
 * @param {() => unknown} options.submit
 * @param {Element} [options.beside] Another button.
 * @param {string} [options.problem] To show from the start.
 * @param {boolean} [options.isPrimary] False for one of several forms in view.
 */
export function form(options, ...fields) {
  const { label, busyLabel = label, submit, beside, problem, isPrimary = true } = options;
  const alert = h("p.problem", { role: "alert", dir: "auto" }, problem);
  const button = h(isPrimary ? "button.primary" : "button", { type: "submit" }, label);

  async function onsubmit(event) {
    event.preventDefault();
    if (button.ariaDisabled) return;
    // Not `disabled`, which would drop the focus.
    button.ariaDisabled = "true";
    button.replaceChildren(spinner(), busyLabel);
    alert.textContent = "";
    try {
      await submit();
    } catch (error) {
      // The user may have closed the dialog, or gone elsewhere.
      if (alert.isConnected) alert.textContent = error.message;
      else reportFailure(error);
    } finally {
      button.ariaDisabled = null;
      button.replaceChildren(label);
    }
  }

  return h("form", { onsubmit }, fields, alert, h("div.actions", {}, button, beside));
}

const working = new WeakSet();

/** A click handler that ignores a second click while it works, and reports a failure. */
export const action = (work) => async (event) => {
  const button = event.currentTarget;
  if (working.has(button)) return;
  working.add(button);
  button.ariaDisabled = "true";
  try {
    await work();
  } catch (error) {
    reportFailure(error);
  } finally {
    working.delete(button);
    button.ariaDisabled = null;
  }
};

/** @param {"good" | "bad" | "caution" | "plain"} tone */
export const badge = (tone, ...label) => h(`span.badge.${tone}`, {}, label);

/** Marks what the person said, as against a judge. */
export const yours = (label = "Yours") => h("span.badge.own", {}, label);

/** @param {[value: string, label: string][]} choices */
export function select(choices, chosen) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", { dir: "auto" }, choices.map(option));
}

/**
 * Buttons of which one holds, and each acts at a click.
 * @param {Record<string, string>} choices Their labels, by value.
 */
export function switcher(label, choices, current, choose) {
  const button = ([value, words]) =>
    h(
      "button.small",
      { "aria-pressed": String(value === current), onclick: action(() => choose(value)) },
      words,
    );
  return h(
    "div.switcher",
    { role: "group", "aria-label": label },
    Object.entries(choices).map(button),
  );
}

export const card = (title, aside, ...body) =>
  h("section.card", {}, h("header", {}, h("h2", {}, title), aside), body);

/** Starts a goal. */

import { run } from "../lib/api.js";
import { field, form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { goalAddress, setTitle } from "../lib/routes.js";
import { lines } from "../lib/words.js";

const STEPS = [
  ["Get a checklist", "Your goal becomes a short list of things to find out."],
  ["Add what you read", "Each page is judged against it, and its best quotes are kept."],
  ["Wrap up", "End with a conclusion that cites its sources."],
];

/** @returns {import("./shell.js").View} */
export function newGoalView(app) {
  const text = h("input", {
    required: true,
    dir: "auto",
    autocomplete: "off",
    placeholder: "Choose a folding e-bike for my hilly commute",
  });
  const constraints = h("textarea", { rows: 3, dir: "auto", placeholder: "under 2000 euro" });
  const criteria = h("textarea", { rows: 5, dir: "auto" });

  async function submit() {
    const own = lines(criteria.value);
    const { goal_slug } = await run("generate_criteria", {
      goal_text: text.value.trim(),
      constraints: lines(constraints.value),
      criteria: own.length ? own : null,
    });
    text.form.reset();
    if (element.isConnected) location.hash = goalAddress(goal_slug);
    app.refresh();
  }

  const element = h(
    "div.narrow",
    {},
    h("h1", {}, "Start a goal"),
    h("p.lead", {}, "Say what you want to decide or to learn."),
    h(
      "div.card",
      {},
      form(
        { label: "Start the goal", busyLabel: "Writing the checklist…", submit },
        field("Goal", text),
        field("Constraints", constraints, "Optional, one a line. Each candidate is held to them."),
        h(
          "details",
          {},
          h("summary", {}, "Write my own checklist"),
          field("Criteria", criteria, "4 to 10, one a line. Leave it empty to have them written."),
        ),
      ),
    ),
    h(
      "ol.steps",
      {},
      STEPS.map(([title, words]) => h("li", {}, h("strong", {}, title), h("p", {}, words))),
    ),
  );

  function open() {
    setTitle("Start a goal");
    text.focus();
  }

  return { element, open };
}

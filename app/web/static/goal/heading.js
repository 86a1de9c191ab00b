/** A goal's title and facts, and what can be done to it as a whole. */

import { isFinished, run } from "../lib/api.js";
import { action, badge } from "../lib/controls.js";
import { h, isolated } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { toast } from "../lib/notices.js";
import { searchAddress } from "../lib/routes.js";
import { counted } from "../lib/words.js";
import { undo } from "../revise/change.js";
import { deleteButton, editGoal, judgeAgain, reopen } from "../revise/goal.js";

const LONG_TITLE = 140;

/** @param {import("../revise/change.js").Desk} desk */
export function heading(desk) {
  const { app, goal, slug } = desk;
  const row = app.goals?.find(({ goal_slug }) => goal_slug === slug);
  return [
    h(goal.goal_text.length > LONG_TITLE ? "h1.long" : "h1", {}, isolated(goal.goal_text)),
    h(
      "div.actions",
      {},
      isFinished(goal) ? finishedActions(desk) : openActions(desk, row),
      h(
        "a.button.small",
        { href: searchAddress({ goal: slug }), "aria-label": "Search this goal" },
        icon("search"),
        "Search",
      ),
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
  ];
}

const button = (key, attributes, ...label) =>
  h("button.small", { "data-key": key, ...attributes }, label);

function openActions(desk, row) {
  const { app, goal, slug } = desk;
  async function activate() {
    await run("resume_goal", { goal_slug: slug });
    toast("The extension and the command line now use this goal.");
    await app.refresh();
  }
  const title = goal.undo && `Undo ${goal.undo.description}`;
  const undoer = { title, "aria-label": title, onclick: action(() => undo(desk, goal.revision)) };
  return [
    row && !row.active && button("activate", { onclick: action(activate) }, "Make active"),
    goal.undo && button("undo", undoer, icon("undo"), "Undo"),
    button("edit", { onclick: () => editGoal(desk) }, icon("edit"), "Edit goal"),
  ];
}

const finishedActions = (desk) => [
  button("reopen", { onclick: action(() => reopen(desk)) }, "Reopen"),
  deleteButton(desk),
];

export function unfinishedJudging(desk) {
  const { pages_to_judge } = desk.goal;
  if (!pages_to_judge || isFinished(desk.goal)) return null;
  return h(
    "div.callout",
    { role: "status" },
    h("p", {}, `Still to be judged again: ${counted(pages_to_judge, "page")}.`),
    h("button.small", { onclick: action(() => judgeAgain(desk, { unfinished: true })) }, "Go on"),
  );
}

export function summary({ criteria, pages_evaluated, findings_count }) {
  const covered = criteria.filter((criterion) => criterion.covered).length;
  return [
    `${covered} of ${criteria.length} covered`,
    counted(pages_evaluated, "page"),
    counted(findings_count, "finding"),
  ].join(" · ");
}

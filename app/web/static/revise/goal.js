/** Rewords a goal, changes its constraints, reopens it and deletes it. */

import { run } from "../lib/api.js";
import { action, field, form } from "../lib/controls.js";
import { cancelButton, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { goalAddress } from "../lib/routes.js";
import { lines } from "../lib/words.js";
import { change, changeAndJudge, undo } from "./change.js";

/** @param {import("./change.js").Desk} desk */
export function editGoal(desk) {
  const { goal } = desk;
  const text = h("textarea", { rows: 2, required: true, dir: "auto" }, goal.goal_text);
  const limits = h("textarea", { rows: 4, dir: "auto" }, goal.constraints.join("\n"));
  const isEdited = (input) => input.value.trim() !== input.defaultValue.trim();

  async function save(close) {
    const input = {
      goal_text: isEdited(text) ? text.value.trim() : null,
      constraints: isEdited(limits) ? lines(limits.value) : null,
    };
    const isSame = ![text, limits].some(isEdited);
    if (isSame || (await changeAndJudge(desk, "update_goal", input, "Goal saved."))) close();
  }

  openDialog("Edit the goal", (close) => [
    form(
      {
        label: "Save",
        busyLabel: "Judging…",
        submit: () => save(close),
        beside: cancelButton(close),
      },
      field("Goal", text),
      field("Constraints", limits, "One a line. New words have your pages judged again."),
    ),
    h(
      "div.more",
      {},
      goal.pages_evaluated > 0 &&
        h(
          "button.small",
          { onclick: action(async () => (await judgeAgain(desk, {})) && close()) },
          "Judge all pages again",
        ),
      deleteButton(desk),
    ),
  ]);
  text.focus();
}

export const judgeAgain = (desk, which) => changeAndJudge(desk, "rejudge", which, "Judged again.");

export const reopen = (desk) => change(desk, "reopen_goal", {}, "Reopened.");

export function deleteButton(desk) {
  const { app, slug } = desk;

  async function restore() {
    await undo(desk);
    location.hash = goalAddress(slug);
  }

  async function remove() {
    const { deleted } = await run("delete_goal", { goal_slug: slug });
    if (!deleted) return;
    app.goals = app.goals.filter(({ goal_slug }) => goal_slug !== slug);
    location.hash = "#/";
    toast("The goal is in the workspace’s bin.", restore);
  }

  return h("button.small.danger", { onclick: action(remove) }, "Delete the goal");
}

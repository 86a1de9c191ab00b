/** Makes a change to a goal, and offers to take it back. */

import { run } from "../lib/api.js";
import { cancelButton, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { counted } from "../lib/words.js";

/**
 * @typedef {object} Desk What each part of a goal's view is given.
 * @property {import("../views/shell.js").App} app
 * @property {string} slug
 * @property {import("../lib/api.js").Goal} goal As it stands now.
 */

/**
 * @param {Desk} desk
 * @param {string} done What the person is told, as in "Ticked."
 */
export async function change(desk, operation, input, done) {
  const { revision } = await run(operation, { goal_slug: desk.slug, ...input });
  await desk.app.refresh();
  toast(done, () => undo(desk, revision));
}

export const correct = (desk, correction, done) => change(desk, "correct", correction, done);

/** With `revision`, it cannot take back a change that another door has made since. */
export async function undo({ app, slug }, revision) {
  const { undone } = await run("undo", { goal_slug: slug, revision });
  await app.refresh();
  toast(
    undone.for_good
      ? "An erased page cannot come back. Undo again to take back the change before."
      : `Undid ${undone.description}.`,
  );
}

/**
 * A change for which the stored pages are judged again. A chat model's calls are agreed to first.
 * @returns {Promise<boolean>} False if the person backed out.
 */
export async function changeAndJudge(desk, operation, input, done) {
  const asked = { goal_slug: desk.slug, ...input, rejudge: true };
  const cost = await run(operation, { ...asked, dry_run: true });
  const rejudge = !cost.model_calls || (await agreeTo(cost, operation !== "rejudge"));
  if (rejudge === null) return false;
  await change(desk, operation, { ...asked, rejudge }, done);
  return true;
}

/** @returns {Promise<?boolean>} Whether to judge, or null to change nothing. */
function agreeTo({ judge, pages, model_calls }, isOptional) {
  const { promise, resolve } = Promise.withResolvers();
  const calls = counted(model_calls, "call");
  const dialog = openDialog("Judge the pages again?", (close) => {
    const answer = (rejudge) => ({ onclick: () => (resolve(rejudge), close()) });
    return [
      h("p", {}, `Judging ${counted(pages, "page")} again takes ${calls} to ${judge}.`),
      h(
        "div.actions",
        {},
        h("button.primary", answer(true), `Make ${calls}`),
        isOptional && h("button", answer(false), "Save without judging"),
        cancelButton(close),
      ),
    ];
  });
  dialog.addEventListener("close", () => resolve(null));
  return promise;
}

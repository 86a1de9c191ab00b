/** The wrap-up. A draft may cost a model call, so only the first is written unasked. */

import { ask, isFinished, privatePath, run, send } from "../lib/api.js";
import { action, form } from "../lib/controls.js";
import { cancelButton, openDialog } from "../lib/dialog.js";
import { h, patch } from "../lib/dom.js";
import { download } from "../lib/handover.js";
import { icon } from "../lib/icons.js";
import { announce, toast, warn } from "../lib/notices.js";
import { goalAddress } from "../lib/routes.js";
import { empty, failed, loading, spinner } from "../lib/states.js";
import { newestOnly } from "../lib/timing.js";
import { undo } from "../revise/change.js";
import { reportCards } from "./report.js";

/** What a wrap-up depends on. */
const basisOf = ({ revision, chat_model }) => `${revision} ${chat_model}`;

/** @returns {import("./view.js").Tab} */
export function wrapUpTab(desk) {
  const { app, slug } = desk;
  const element = h("div.stack.region");
  let goal, written, error;
  let pending = 0;
  let wasNotFinished = false;
  /** The goal's status when a wrap-up was last asked for. */
  let askedWhile;

  const reportPath = (format) => `${privatePath(slug)}/report?form=${format}`;

  const fetchLatest = newestOnly(
    async () => {
      const basis = basisOf(await ask(privatePath(slug)));
      // For a finished goal this gives the stored wrap-up, and asks no model.
      const { warnings: _, ...wrapUp } = await run("create_wrap_up", {
        goal_slug: slug,
        draft: true,
      });
      return { basis, wrapUp, view: await ask(reportPath("view"), { json: wrapUp }) };
    },
    (latest) => {
      [written, error] = [latest, null];
      announce("The wrap-up is ready.");
    },
    (failure) => (error = failure),
  );

  async function write() {
    [askedWhile, error, wasNotFinished] = [goal.status, null, false];
    pending += 1;
    draw();
    await fetchLatest();
    pending -= 1;
    draw();
  }

  async function save(format) {
    const response = await send(reportPath(format), { json: written.wrapUp });
    download(await response.blob(), `${slug}.${format}`);
  }

  const isStale = () => written && written.basis !== basisOf(desk.goal);

  function showNewDraft() {
    write();
    wasNotFinished = true;
  }

  function confirmFinish() {
    if (isStale()) return showNewDraft();
    const { revision } = goal;
    async function finish(close) {
      try {
        const { answer } = await run("create_wrap_up", { goal_slug: slug, revision });
        if (written && answer !== written.wrapUp.answer) {
          warn(
            "Another draft was stored than the one that you read. Reopen the goal if it is wrong.",
          );
        }
      } catch (failure) {
        await app.refresh();
        if (goal.revision === revision) throw failure;
        close();
        return showNewDraft();
      }
      close();
      await app.refresh();
      const finished = desk.goal.revision;
      toast("Finished.", () => undo(desk, finished));
    }
    const open = goal.criteria.filter(({ covered }) => !covered).length;
    openDialog("Finish this goal?", (close) => [
      h("p", {}, written ? "The draft that you see is stored as the wrap-up." : "It has no pages."),
      h("p", {}, "A finished goal takes no more pages or edits until you reopen it."),
      open > 0 && h("p.lead", {}, `Still open: ${open} of ${goal.criteria.length} criteria.`),
      form({
        label: "Finish the goal",
        busyLabel: "Finishing…",
        submit: () => finish(close),
        beside: cancelButton(close),
      }),
    ]);
  }

  function toolbar() {
    const exporter = (format, label) =>
      h(
        "button",
        { "aria-label": `Export ${label}`, onclick: action(() => save(format)) },
        icon("download"),
        label,
      );
    return h(
      "div.toolbar",
      {},
      h("p.lead", {}, written?.view.facts),
      h(
        "div.actions",
        {},
        written && [exporter("md", "Markdown"), exporter("html", "HTML")],
        !isFinished(goal) &&
          (written || !goal.pages_evaluated) &&
          h(
            "button.primary",
            { "aria-disabled": pending > 0 && "true", onclick: () => pending || confirmFinish() },
            "Finish…",
          ),
      ),
    );
  }

  function staleness() {
    if (pending)
      return h("div.callout", { role: "status" }, spinner(), h("p", {}, "Writing it anew…"));
    if (error) return null;
    if (!isStale()) {
      const advice = "The goal had changed, so this is a new draft. Read it, and then finish.";
      return (
        wasNotFinished &&
        h("div.callout", { role: "status" }, h("p", {}, h("strong", {}, "Not finished. "), advice))
      );
    }
    return h(
      "div.callout",
      { role: "status" },
      h(
        "p",
        {},
        h("strong", {}, "This draft is out of date. "),
        "The goal or its judge has changed since.",
      ),
      h("button.small", { onclick: write }, "Update the draft"),
    );
  }

  function draw() {
    const overview = h("a", { href: goalAddress(slug) }, "Add a page");
    const nothingYet = empty(
      "Nothing to wrap up yet",
      overview,
      ", and a draft will be written here.",
    );
    patch(
      element,
      (written || !pending) && toolbar(),
      error && h("div.card", {}, failed("Could not write the wrap-up", error, write)),
      written && [staleness(), reportCards(slug, written.view)],
      !written &&
        !error &&
        h("div.card", {}, pending ? loading("Weighing the evidence…") : nothingYet),
    );
  }

  function show(latest) {
    goal = latest;
    const hasMatter = goal.pages_evaluated > 0 || isFinished(goal);
    // Not awaited: live updates must not wait for a model.
    if (hasMatter && askedWhile !== goal.status) write();
    else draw();
  }

  /** The local judge's draft costs nothing, but must not change under the reader's eyes. */
  function arrive() {
    if (isStale() && !desk.goal.chat_model) askedWhile = null;
  }

  return { element, show, arrive };
}

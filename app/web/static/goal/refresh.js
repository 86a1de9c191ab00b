/** Fetches the goal's web pages again, and says what has changed and whether the decision stands. */

import { isFinished, run } from "../lib/api.js";
import { action, badge, form } from "../lib/controls.js";
import { cancelButton, openDialog } from "../lib/dialog.js";
import { h, isolated, patch } from "../lib/dom.js";
import { outLink, pageName } from "../lib/links.js";
import { counted } from "../lib/words.js";
import { readAgain, removePage } from "../revise/pages.js";

/** @param {import("../revise/change.js").Desk} desk */
export function checkSources(desk) {
  const { chat_model } = desk.goal;
  const body = h("div.stack.region");
  /** What the person has done about each changed page. */
  const outcomes = new Map();

  async function check() {
    const reply = await run("refresh", { goal_slug: desk.slug });
    const draw = () => patch(body, findings(reply, control));
    function control({ url, status }) {
      if (outcomes.has(url)) return badge("good", outcomes.get(url));
      const [label, done, work] =
        status === "dead"
          ? ["Remove the page", "Removed", removePage]
          : ["Take the change in", "Taken in", readAgain];
      const onclick = action(async () => {
        await work(desk, url);
        outcomes.set(url, done);
        draw();
      });
      return !isFinished(desk.goal) && h("button.small", { onclick }, label);
    }
    draw();
  }

  openDialog("Have the sources changed?", (close) => {
    body.append(
      h(
        "p.lead",
        {},
        "This fetches the goal’s relevant web pages again, and stores nothing.",
        chat_model && ` Each that has changed takes one call to ${chat_model}.`,
      ),
      form({ label: "Check", busyLabel: "Checking…", submit: check, beside: cancelButton(close) }),
    );
    return body;
  });
}

function findings(reply, control) {
  const { changes, rulings, unchecked } = reply;
  const isWell = reply.checked > 0 && reply.decision_stands;
  const ruling = ({ candidate, constraint, was, now }) =>
    h("p", {}, isolated(candidate), ", “", isolated(constraint), `”: was ${was}, now ${now}.`);
  const page = (change) =>
    h(
      "li",
      { "data-key": change.url },
      h("p.source", {}, outLink(change.url, pageName(change)), control(change)),
      change.status === "dead" ? h("p", {}, "The page is gone.") : differences(change),
    );
  return [
    h(isWell ? "p.success" : "p.problem", { role: "status" }, verdict(reply)),
    rulings.length > 0 && h("div", {}, rulings.map(ruling)),
    changes.length > 0 && h("ul.quotes", {}, changes.map(page)),
    unchecked.map(({ reason }) => h("p.caution-note", {}, "Not checked: ", isolated(reason))),
  ];
}

function differences({ quotes, new_quotes }) {
  const line = (tag, words) => words && h("blockquote", { dir: "auto" }, h(tag, {}, words));
  return [
    quotes.map(({ was, now }) => [line("del", was), line("ins", now)]),
    new_quotes.map((words) => line("ins", words)),
  ];
}

function verdict({ checked, changes, decision_stands, leading }) {
  if (!checked) return "No web page could be checked.";
  if (!changes.length) return `No change that matters in ${counted(checked, "web page")}.`;
  if (decision_stands) return "The decision stands.";
  const [was, now] = [leading.was ?? "no option", leading.now ?? "no option"];
  return was === now
    ? `The decision is in doubt: the case for ${was} has changed.`
    : `The decision would change: ${now} leads, where ${was} did.`;
}

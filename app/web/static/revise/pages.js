/** What can be done to a stored page: judging it again, removing it and erasing it. */

import { isFinished, run } from "../lib/api.js";
import { action, form } from "../lib/controls.js";
import { cancelButton, openDialog } from "../lib/dialog.js";
import { h, isolated } from "../lib/dom.js";
import { pageName } from "../lib/links.js";
import { toast } from "../lib/notices.js";
import { change } from "./change.js";
import { judgeAgain } from "./goal.js";

/**
 * @param {import("./change.js").Desk} desk
 * @param {import("../lib/api.js").Page} page
 * @param {() => void} [onDone]
 */
export function pageActions(desk, page, onDone = () => {}) {
  const { url } = page;
  const judge = async () => (await judgeAgain(desk, { urls: [url] })) && onDone();
  const remove = () => change(desk, "remove_page", { url }, "Page removed.").then(onDone);
  return [
    !isFinished(desk.goal) && [
      h("button.small", { onclick: action(judge) }, "Judge again"),
      h("button.small", { onclick: action(remove) }, "Remove the page"),
    ],
    h("button.small.danger", { onclick: () => confirmErasing(desk, page, onDone) }, "Erase…"),
  ];
}

function confirmErasing({ app, slug }, page, onDone) {
  async function erase(close) {
    await run("remove_page", { goal_slug: slug, url: page.url, forget: true });
    await app.refresh();
    close();
    onDone();
    toast("The page is erased.");
  }
  openDialog("Erase this page?", (close) => [
    h(
      "p",
      {},
      ["The text and the quotes of “", isolated(pageName(page)), "” "],
      "are erased from every file and index. This cannot be undone.",
    ),
    form({ label: "Erase for good", submit: () => erase(close), beside: cancelButton(close) }),
  ]);
}

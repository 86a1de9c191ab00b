/** What can be done to a stored page: reading or judging it again, removing it and erasing it. */

import { ask, goalPath, isFinished, run } from "../lib/api.js";
import { action, form } from "../lib/controls.js";
import { cancelButton, openDialog } from "../lib/dialog.js";
import { h, isolated } from "../lib/dom.js";
import { contentOf, outcome } from "../lib/intake.js";
import { isLive, pageName } from "../lib/links.js";
import { toast, warn } from "../lib/notices.js";
import { change, undo } from "./change.js";
import { judgeAgain } from "./goal.js";

/**
 * @param {import("./change.js").Desk} desk
 * @param {import("../lib/api.js").Page} page
 * @param {() => void} [onDone]
 */
export function pageActions(desk, page, onDone = () => {}) {
  const { url } = page;
  const judge = async () => (await judgeAgain(desk, { urls: [url] })) && onDone();
  const remove = () => removePage(desk, url).then(onDone);
  const fetchAgain = () => readAgain(desk, url).then(onDone);
  async function replace() {
    const file = await chosenFile();
    if (file) await readAgain(desk, url, file).then(onDone);
  }
  return [
    !isFinished(desk.goal) && [
      h("button.small", { onclick: action(judge) }, "Judge again"),
      isLive(url)
        ? h("button.small", { onclick: action(fetchAgain) }, "Fetch again")
        : h("button.small", { onclick: action(replace) }, "Replace the file…"),
      h("button.small", { onclick: action(remove) }, "Remove the page"),
    ],
    h("button.small.danger", { onclick: () => confirmErasing(desk, page, onDone) }, "Erase…"),
  ];
}

export const removePage = (desk, url) => change(desk, "remove_page", { url }, "Page removed.");

/** From the web, or from `file`. If its text has changed, it takes the stored page's place. */
export async function readAgain(desk, url, file) {
  const query = new URLSearchParams(file ? { name: file.name, as: url } : { url });
  const body = file ? await contentOf(file) : "";
  const { results } = await ask(`${goalPath(desk.slug)}/pages?again=true&${query}`, { body });
  const [{ reply }] = results;
  for (const warning of reply.warnings ?? []) warn(warning);
  const { detail } = outcome(reply, true);
  if (reply.reason === "duplicate") return toast(detail);
  if (reply.error || reply.skipped) throw new Error(detail);
  await desk.app.refresh();
  const { revision } = desk.goal;
  toast("The page is replaced.", () => undo(desk, revision));
}

/** @returns {Promise<File | undefined>} */
function chosenFile() {
  const { promise, resolve } = Promise.withResolvers();
  const chooser = h("input", { type: "file" });
  chooser.onchange = chooser.oncancel = () => resolve(chooser.files[0]);
  chooser.click();
  return promise;
}

function confirmErasing({ app, slug }, page, onDone) {
  async function erase(close) {
    await run("remove_page", { goal_slug: slug, url: page.url, forget: true });
    await app.intake.clear(slug); // its outcome there holds its title and the judge's words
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

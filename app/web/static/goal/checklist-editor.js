/** Edits a checklist. Only the differences are sent, so another door's changes are kept. */

import { run } from "../lib/api.js";
import { form } from "../lib/controls.js";
import { cancelButton, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { toast } from "../lib/notices.js";
import { percent } from "../lib/words.js";

const MAX_CRITERION_CHARS = 119;

/** @param {import("../lib/api.js").Goal} goal */
export function editChecklist(app, goal) {
  /** @type {{old?: string, input: HTMLInputElement}[]} A removed one stays here, emptied. */
  const entries = [];
  const list = h("ul.editor");
  const adder = h(
    "button.small",
    { type: "button", onclick: () => addRow().focus() },
    icon("plus"),
    "Add a criterion",
  );

  /** @param {import("../lib/api.js").Criterion} [criterion] */
  function addRow(criterion) {
    const name = `criterion ${entries.length + 1}`;
    const note = h("p.caution-note", { role: "status" });
    const input = h("input", {
      value: criterion?.text,
      maxlength: MAX_CRITERION_CHARS,
      dir: "auto",
      "aria-label": `Text of ${name}`,
      oninput: () =>
        (note.textContent = criterion ? consequence(criterion, input.value.trim()) : ""),
    });
    function remove() {
      input.value = "";
      (row.nextElementSibling?.querySelector("input") ?? adder).focus();
      row.remove();
    }
    const remover = { type: "button", "aria-label": `Remove ${name}`, onclick: remove };
    const row = h("li", {}, input, h("button.quiet.square", remover, icon("close")), note);
    entries.push({ old: criterion?.text, input });
    list.append(row);
    return input;
  }

  async function save(close) {
    const changes = differences(entries);
    if (Object.values(changes).some((some) => some.length)) {
      const { warnings } = await run("update_criteria", { goal_slug: goal.goal_slug, ...changes });
      if (!warnings?.length) toast("The checklist is saved.");
      app.refresh();
    }
    close();
  }

  const [first] = goal.criteria.map(addRow);
  openDialog("Edit the checklist", (close) => [
    h("p.lead", {}, "It holds 4 to 10 criteria. Pages that were read are not judged again."),
    form(
      { label: "Save", submit: () => save(close), beside: cancelButton(close) },
      list,
      h("div", {}, adder),
    ),
  ]);
  first?.focus();
}

/** A field drops line breaks, which must not count as an edit. */
const asTyped = (text) => text.replace(/[\r\n]/g, "").trim();

function consequence({ text, best_relevance }, typed) {
  if (typed === asTyped(text)) return "";
  if (!typed) return "An empty criterion is removed.";
  const loss = best_relevance ? `, and loses its ${percent(best_relevance)}` : "";
  return `A replaced criterion starts from zero${loss}.`;
}

function differences(entries) {
  const changes = { remove: [], replace: [], add: [] };
  for (const { old, input } of entries) {
    const typed = input.value.trim();
    if (typed === asTyped(old ?? "")) continue;
    if (old === undefined) changes.add.push(typed);
    else if (typed) changes.replace.push({ old, new: typed });
    else changes.remove.push(old);
  }
  return changes;
}

/** Edits a checklist. Only the differences are sent, so another door's changes are kept. */

import { field, form, select } from "../lib/controls.js";
import { cancelButton, openDialog } from "../lib/dialog.js";
import { h, isolated, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { changeAndJudge, correct } from "./change.js";

const MAX_CRITERION_CHARS = 119;
export const MOST_CRITERIA = 10;
const WEIGHTS = { 0: "Not at all", 0.5: "Half", 1: "As usual", 2: "Twice", 3: "Three times" };

/** @param {import("./change.js").Desk} desk */
export function editChecklist(desk) {
  const { criteria, spare_criterion, pages_evaluated } = desk.goal;
  /** @type {{old?: string, input: HTMLInputElement}[]} A removed one stays here, emptied. */
  const entries = [];
  const list = h("ul.editor");
  const swap = h("div", { role: "status" });
  const adder = h(
    "button.small",
    { type: "button", onclick: add },
    icon("plus"),
    "Add a criterion",
  );

  function add() {
    if (list.children.length < MOST_CRITERIA) return addRow().focus();
    const kept = entries.filter(({ input }) => input.isConnected);
    const { input } = kept.find(({ old }) => old === spare_criterion) ?? kept.at(-1);
    function onclick() {
      remove(input);
      addRow().focus();
    }
    const words = ["The checklist is full. “", isolated(input.value), "” would be missed least."];
    const offer = h("button.small", { type: "button", onclick }, "Swap it out");
    patch(swap, h("div.callout", {}, h("p", {}, words), offer));
  }

  function remove(input) {
    const row = input.parentElement;
    input.value = "";
    (row.nextElementSibling?.querySelector("input") ?? adder).focus();
    row.remove();
    patch(swap);
  }

  /** @param {import("../lib/api.js").Criterion} [criterion] */
  function addRow(criterion) {
    const name = `criterion ${entries.length + 1}`;
    const input = h("input", {
      value: criterion?.text,
      maxlength: MAX_CRITERION_CHARS,
      dir: "auto",
      "aria-label": `Text of ${name}`,
    });
    const remover = {
      type: "button",
      "aria-label": `Remove ${name}`,
      onclick: () => remove(input),
    };
    entries.push({ old: criterion?.text, input });
    list.append(h("li", {}, input, h("button.quiet.square", remover, icon("close"))));
    return input;
  }

  async function save(close) {
    const changes = differences(entries);
    const isSame = Object.values(changes).every((some) => !some.length);
    if (isSame || (await changeAndJudge(desk, "update_criteria", changes, "Checklist saved."))) {
      close();
    }
  }

  const [first] = criteria.map(addRow);
  openDialog("Edit the checklist", (close) => [
    h(
      "p.lead",
      {},
      `It holds 4 to ${MOST_CRITERIA} criteria.`,
      pages_evaluated > 0 && " Your pages are scored for each that is new or reworded.",
    ),
    form(
      {
        label: "Save",
        busyLabel: "Scoring…",
        submit: () => save(close),
        beside: cancelButton(close),
      },
      list,
      h("div", {}, adder, swap),
    ),
  ]);
  first?.focus();
}

/** A field drops line breaks, which must not count as an edit. */
const asTyped = (text) => text.replace(/[\r\n]/g, "").trim();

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

/** How much one criterion counts, and where it stands. */
export function weighCriterion(desk, criterion) {
  const { criteria } = desk.goal;
  const index = criteria.findIndex(({ text }) => text === criterion);
  const was = { weight: criteria[index].weight ?? 1, place: index + 1 };
  const weights = Object.entries({ [was.weight]: `${was.weight} times`, ...WEIGHTS });
  const others = criteria.toSpliced(index, 1);
  const places = ["1. First", ...others.map(({ text }, at) => `${at + 2}. After “${text}”`)];
  const fields = {
    weight: select(
      weights.sort(([a], [b]) => a - b),
      String(was.weight),
    ),
    place: select(
      places.map((label, at) => [String(at + 1), label]),
      String(was.place),
    ),
  };

  async function save(close) {
    const chosen = Object.entries(fields).map(([name, { value }]) => [name, Number(value)]);
    const changed = Object.fromEntries(chosen.filter(([name, value]) => value !== was[name]));
    if (Object.keys(changed).length) {
      await correct(desk, { criterion, ...changed }, "weight" in changed ? "Weighted." : "Moved.");
    }
    close();
  }

  openDialog(isolated(criterion), (close) =>
    form(
      { label: "Save", submit: () => save(close), beside: cancelButton(close) },
      field("It counts", fields.weight, "The options are ranked again at once."),
      field("Place", fields.place, "A higher place tips a close call."),
    ),
  );
  fields.weight.focus();
}

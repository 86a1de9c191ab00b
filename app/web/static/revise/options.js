/** The person's word on an option: adding, choosing, renaming, merging and dismissing it. */

import { action, field, form, select } from "../lib/controls.js";
import { cancelButton, openDialog } from "../lib/dialog.js";
import { h, isolated } from "../lib/dom.js";
import { fold } from "../lib/words.js";
import { changeAndJudge, correct } from "./change.js";

const nameInput = (value) => h("input", { value, required: true, maxlength: 200, dir: "auto" });

export const restoreOption = (desk, candidate) =>
  correct(desk, { candidate, add: true }, "It is an option again.");

/** @param {import("./change.js").Desk} desk */
export function addOption(desk) {
  const name = nameInput();
  async function add(close) {
    const input = { candidate: name.value.trim(), add: true };
    const isTyped = (known) => fold(known) === fold(input.candidate);
    const same = desk.goal.options.find((o) => [o.name, ...(o.aliases ?? [])].some(isTyped));
    const done = same ? `${same.name} was listed already, and is now marked as yours.` : null;
    if (await changeAndJudge(desk, "correct", input, done ?? "Option added.")) close();
  }
  openDialog("Add an option", (close) =>
    form(
      {
        label: "Add",
        busyLabel: "Reading…",
        submit: () => add(close),
        beside: cancelButton(close),
      },
      field("Name", name, "Stored pages that name it are read again for it."),
    ),
  );
  name.focus();
}

export function reviseOption(desk, { name: candidate, aliases = [] }) {
  const { options, corrections } = desk.goal;
  const isChosen = corrections?.choice?.candidate === candidate;
  const others = options.map(({ name }) => [name, name]).filter(([name]) => name !== candidate);
  const reason = h("input", { dir: "auto", placeholder: "Optional" });
  const [name, target] = [nameInput(candidate), select([["", ""], ...others])];
  target.required = true;

  openDialog(isolated(candidate), (close) => {
    const say = (correction, done) => correct(desk, { candidate, ...correction }, done).then(close);
    const choose = () => say({ choose: true, note: reason.value.trim() || null }, "Chosen.");
    const withdraw = () => say({ choose: false }, "Choice withdrawn.");
    const rename = async () =>
      name.value.trim() === candidate ? close() : say({ rename: name.value }, "Renamed.");
    const merge = () => say({ merge_into: target.value }, "Merged.");
    const dismiss = () => say({ dismiss: true }, "Dismissed.");
    return [
      aliases.length > 0 && h("p.lead", {}, "Also called ", isolated(aliases.join(", "))),
      isChosen
        ? h("div", {}, h("button", { onclick: action(withdraw) }, "Withdraw my choice"))
        : oneLine("Choose", choose, field("Choose it, because", reason), true),
      oneLine("Rename", rename, field("Name", name)),
      others.length > 0 && oneLine("Merge", merge, field("It is the same as", target)),
      noteForm(desk, { candidate }, close),
      h(
        "div.more",
        {},
        h("button.small.danger", { onclick: action(dismiss) }, "Dismiss this option"),
      ),
    ];
  });
}

/** @param {{candidate?: string, criterion?: string}} subject */
export function noteForm(desk, subject, onAdded) {
  const note = h("input", { required: true, dir: "auto" });
  async function add() {
    await correct(desk, { ...subject, note: note.value.trim() }, "Note added.");
    note.value = "";
    onAdded?.();
  }
  return oneLine("Add the note", add, field("A note of your own", note));
}

function oneLine(label, submit, control, isPrimary = false) {
  const element = form({ label, submit, isPrimary }, control);
  element.classList.add("one-line");
  return element;
}

/** The matrix, where sources disagree, and what the person has noted or dismissed. */

import { isFinished } from "../lib/api.js";
import { action, card, yours } from "../lib/controls.js";
import { h, isolated, patch } from "../lib/dom.js";
import { correct } from "../revise/change.js";
import { noteForm, restoreOption } from "../revise/options.js";
import { claimList } from "./claims.js";
import { matrix } from "./matrix.js";
import { rowButton, suggestion } from "./rows.js";

/** @returns {import("./view.js").Tab} */
export function compareTab(desk) {
  const table = matrix(desk);
  const [conflicts, own] = [h("div.region"), h("ul.rows.region")];
  const writer = noteForm(desk, {});
  const ownCard = card("Your notes", null, own, writer);

  function show({ conflicts: found, corrections = {} }) {
    const { notes = [], dismissed = [] } = corrections;
    const isOpen = !isFinished(desk.goal);
    table.show();
    patch(
      conflicts,
      found.length
        ? h("ul.rows", {}, found.map(conflictRow))
        : h("p.lead", {}, "None was found between the pages read so far."),
    );
    patch(
      own,
      notes.map((note) => noteRow(note, isOpen)),
      dismissed.map((name) => dismissedRow(name, isOpen)),
    );
    writer.hidden = !isOpen;
    ownCard.hidden = !isOpen && !own.children.length;
  }

  const conflictRow = ({ candidate, topic, claims }) =>
    h(
      "li.conflict",
      { "data-key": `${candidate} ${topic}` },
      h("h3", {}, isolated(candidate), ": ", isolated(topic.replaceAll("_", " "))),
      claimList(desk, claims, {
        withStances: false,
        cellOf: ({ attribute }) => (attribute === topic ? { attribute } : { constraint: topic }),
      }),
    );

  function noteRow({ text, candidate, criterion }, isOpen) {
    const strike = () =>
      correct(desk, { note: text, candidate, criterion, strike: true }, "Note struck.");
    const subject = [candidate, criterion].filter(Boolean).join(" · ");
    const control = isOpen && rowButton("Strike", `the note ${text}`, action(strike));
    return suggestion(`${subject} ${text}`, isolated(text), isolated(subject), control);
  }

  function dismissedRow(name, isOpen) {
    const control =
      isOpen &&
      rowButton(
        "Bring back",
        name,
        action(() => restoreOption(desk, name)),
      );
    return suggestion(name, [isolated(name), " ", yours("Dismissed by you")], null, control);
  }

  const element = h("div.stack", {}, table.element, card("Conflicts", null, conflicts), ownCard);
  return { element, show };
}

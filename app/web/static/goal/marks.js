/** Stances and statuses. Each has a sign and a word, so that none rests on its colour. */

import { badge } from "../lib/controls.js";
import { h } from "../lib/dom.js";

export const STANCES = { for: "For", neutral: "Neutral", against: "Against" };
export const STATUSES = { met: "Met", broken: "Broken", unknown: "Unknown" };

const SIGNS = { for: "+", neutral: "·", against: "−", met: "✓", broken: "✗", unknown: "?" };
const TONES = { for: "good", met: "good", against: "bad", broken: "bad", unknown: "caution" };

export const toneOf = (mark) => TONES[mark] ?? "plain";

export const markBadge = (mark) =>
  badge(
    toneOf(mark),
    h("span", { "aria-hidden": "true" }, SIGNS[mark]),
    STANCES[mark] ?? STATUSES[mark],
  );

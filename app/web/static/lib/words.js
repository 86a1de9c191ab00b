/** Small rules for text. */

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const percent = (fraction) => `${Math.round(fraction * 100)}%`;

export const lines = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Criteria are the same whatever their case and spacing, as they are to the server. */
export const fold = (text) => text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

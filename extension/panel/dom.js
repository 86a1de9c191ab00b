// Strings become text nodes here, so nothing from a page is ever parsed as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const drawn = new WeakMap();

/** Redraws only when `data` differs, which keeps the focus and spares screen readers. */
export function draw(parent, data, children) {
  const key = JSON.stringify(data ?? null);
  if (drawn.get(parent) === key) return;
  drawn.set(parent, key);
  parent.replaceChildren(...children(data).filter(Boolean));
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A stored quote may be a table's row as it stands. */
export const readable = (text) =>
  text.replace(/^\| (.*) \|$/, (_, row) => row.replaceAll(" | ", " · "));

/** The buttons that fill a table's cells are one tab stop, and arrow keys move among them. */

const PAGE_ROWS = 10;
const STOP = "tbody :is(td, th) > button";

/** Handlers for the table. */
export const gridKeys = {
  onkeydown(event) {
    if (!event.target.matches(STOP) || event.altKey || event.metaKey) return;
    const stops = event.currentTarget.querySelectorAll(STOP);
    const rows = [...Map.groupBy(stops, (stop) => stop.closest("tr")).values()];
    const row = rows.findIndex((buttons) => buttons.includes(event.target));
    const column = rows[row].indexOf(event.target);
    const target = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - PAGE_ROWS, column],
      PageDown: [row + PAGE_ROWS, column],
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? Infinity : row, Infinity],
    }[event.key];
    if (!target) return;
    event.preventDefault();
    const button = nearest(nearest(rows, target[0]), target[1]);
    button.focus({ preventScroll: true });
    button.scrollIntoView({ block: "nearest", inline: "nearest" });
  },
};

const nearest = (list, place) => list[Math.max(0, Math.min(place, list.length - 1))];

/**
 * Makes the cell that had the focus last the tab stop of the grid in `region`, or else the first.
 * @param {HTMLElement} region
 * @returns {() => void} Call it after the grid is drawn.
 */
export function rovingTabStop(region) {
  let stop = null;
  function settle() {
    if (!region.contains(stop)) stop = region.querySelector(STOP);
    if (stop) stop.tabIndex = 0;
  }
  region.addEventListener("focusin", ({ target }) => {
    if (!target.matches(STOP)) return;
    if (stop) stop.tabIndex = -1;
    stop = target;
    settle();
  });
  return settle;
}

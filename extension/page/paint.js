/**
 * Highlights spans of the nodes that `capturePage` left, and scrolls to the quote at `chosen`.
 * It changes no node. It is injected as text, so it may use nothing outside itself.
 */
export function paintQuotes(quotes, chosen) {
  function rangeOf({ piece, start, end }) {
    const [node, range] = [globalThis.capturedNodes[piece], new Range()];
    range.setStart(node, Math.min(start, node.length));
    range.setEnd(node, Math.min(end, node.length));
    return range;
  }

  // scrollIntoView takes only elements, and one of those may be many screens long.
  function centre(range) {
    const outerOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
    const offset = (top, height) => range.getBoundingClientRect().top - top - height / 3;
    for (let box = outerOf(range.startContainer); box; box = outerOf(box)) {
      if (
        box !== document.scrollingElement &&
        /auto|scroll/.test(getComputedStyle(box).overflowY)
      ) {
        const top = offset(box.getBoundingClientRect().top, box.clientHeight);
        box.scrollBy({ top, behavior: "instant" });
      }
    }
    scrollBy({ top: offset(0, innerHeight), behavior: "instant" });
  }

  const ranges = quotes.map((spans) => spans.map(rangeOf));
  const current = ranges[chosen] ?? [];
  CSS.highlights.set("goalgraph-quote", new Highlight(...ranges.flat()));
  CSS.highlights.set("goalgraph-chosen", Object.assign(new Highlight(...current), { priority: 1 }));
  if (current.length) centre(current[0]);
}

export function clearQuotes() {
  CSS.highlights.delete("goalgraph-quote");
  CSS.highlights.delete("goalgraph-chosen");
}

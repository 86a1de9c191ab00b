/**
 * Copies what the page shows, from allow-lists. It is injected as text, so it may use nothing
 * outside itself.
 *
 * Gives `html` for the server, and `pieces`, the text nodes in it. The nodes themselves stay
 * behind for `paintQuotes`, where the page's own scripts cannot see them.
 */
export function capturePage(secretParameter) {
  const words = (text) => new Set(text.trim().split(/\s+/));
  const KEPT = words(`
    a abbr address article aside b blockquote body br button caption cite code dd del details dfn
    dialog div dl dt em fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr i ins
    kbd label legend li main mark nav ol p pre q s samp section small span strong sub summary sup
    table tbody td tfoot th thead time tr u ul var`);
  const EMPTIED = words("input textarea select output iframe embed object canvas video audio");
  const DROPPED = words("script style template noscript svg img option optgroup datalist rt rp");
  const VOID = words("br hr input embed");
  const ATTRIBUTES = words("id class role lang itemprop rel colspan rowspan open");
  const FIELD_ROLES = words("textbox searchbox combobox listbox spinbutton slider");
  const MARGINS = words("nav aside footer");
  const SECRET = new RegExp(secretParameter, "i");

  const [html, pieces, nodes] = [[], [], []];
  const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  // A form's fields hide its own properties: with <input name="id">, form.id is that input.
  const own = (element, name) => Reflect.get(HTMLElement.prototype, name, element);
  const attribute = (element, name) => Element.prototype.getAttribute.call(element, name);

  function isRendered(element, style) {
    if (style.display === "contents") return true;
    if (!Element.prototype.checkVisibility.call(element)) return false;
    const isClipped = style.position === "absolute" && style.overflow === "hidden";
    return !(isClipped && element.clientWidth <= 1 && element.clientHeight <= 1);
  }

  function isField(element) {
    const isEditable = element instanceof HTMLElement && own(element, "isContentEditable");
    return isEditable || FIELD_ROLES.has(attribute(element, "role"));
  }

  function webAddress(reference, { withQuery }) {
    const url = reference === null ? null : URL.parse(reference, document.baseURI);
    if (!/^https?:$/.test(url?.protocol)) return null;
    const address = url.origin + url.pathname + (withQuery ? url.search + url.hash : "");
    return SECRET.test(address) ? null : address;
  }

  function attributesOf(element, name) {
    const kept = [...ATTRIBUTES].map((key) => [key, attribute(element, key)]);
    if (name === "a") {
      kept.push(["href", webAddress(attribute(element, "href"), { withQuery: true })]);
    } else if (name === "input") {
      // Enough to know a login by.
      kept.push(["type", element.type]);
      if (element.autocomplete === "one-time-code") kept.push(["autocomplete", "one-time-code"]);
    } else if (["iframe", "embed", "object"].includes(name)) {
      const key = name === "object" ? "data" : "src";
      kept.push([key, webAddress(attribute(element, key), { withQuery: false })]);
    }
    return kept
      .map(([key, value]) => (value === null ? "" : ` ${key}="${escaped(value)}"`))
      .join("");
  }

  function shownChildren(element, name, style) {
    if (EMPTIED.has(name) || isField(element) || style.contentVisibility === "hidden") return [];
    if (name === "details" && !element.open) return element.querySelectorAll(":scope > summary");
    if (element instanceof HTMLSlotElement && element.assignedNodes().length) {
      return element.assignedNodes();
    }
    return own(element, "shadowRoot")?.childNodes ?? own(element, "childNodes");
  }

  function copyText(node, { style, isMargin, isPre }) {
    if (style.visibility !== "visible") return;
    const showsBreaks = !isPre && style.whiteSpaceCollapse !== "collapse";
    html.push(showsBreaks ? escaped(node.data).replaceAll("\n", "<br>") : escaped(node.data));
    if (node.data.trim()) {
      nodes.push(node);
      pieces.push({ text: node.data, isMargin });
    }
  }

  function copyElement(element, outer) {
    const name = own(element, "localName");
    if (DROPPED.has(name)) return;
    const style = getComputedStyle(element);
    if (!isRendered(element, style)) return;
    if (EMPTIED.has(name) && style.visibility !== "visible") return;

    const isInline = /^(inline|contents|ruby|math)/.test(style.display);
    const tag = KEPT.has(name) || EMPTIED.has(name) ? name : isInline ? "span" : "div";
    // Styles alone may set two words apart. A floating initial is part of its word, though.
    const gap = isInline || style.float !== "none" ? "" : " ";
    const isMargin = outer.isMargin || MARGINS.has(name);
    const context = { style, isMargin, isPre: outer.isPre || name === "pre" };
    html.push(`${gap}<${tag}${attributesOf(element, name)}>`);
    for (const child of shownChildren(element, name, style)) {
      if (child instanceof Text) copyText(child, context);
      else if (child instanceof Element) copyElement(child, context);
    }
    if (!VOID.has(tag)) html.push(`</${tag}>${gap}`);
  }

  function linkedData(script) {
    // Left as written, since the server can mend broken JSON. No "<" remains to end the element.
    const text = script.text.replace(/<!\[CDATA\[|\]\]>|<!--|-->/g, "").replaceAll("<", "\\u003c");
    return `<script type="application/ld+json">${text}</script>`;
  }

  if (document.body) copyElement(document.body, { isMargin: false, isPre: false });
  globalThis.capturedNodes = nodes;
  const scripts = [...document.querySelectorAll('script[type="application/ld+json" i]')];
  const head = `<title>${escaped(document.title)}</title>${scripts.map(linkedData).join("")}`;
  return {
    url: location.href,
    contentType: document.contentType,
    status: performance.getEntriesByType("navigation")[0]?.responseStatus,
    html: `<!doctype html><html><head>${head}</head>${html.join("")}</html>`,
    pieces,
  };
}

/**
 * Copies what the page shows, and the tabs that a reader can open, from allow-lists. It is injected
 * as text, so it may use nothing outside itself.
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
  const ATTRIBUTES = words("id lang itemprop itemtype rel colspan rowspan open");
  const FIELD_ROLES = words("textbox searchbox combobox listbox spinbutton slider");
  const MARGINS = words("nav aside footer");
  const CELLS = words("td th dd cell gridcell");
  const POINTERS = ["href", "aria-controls", "data-target", "data-bs-target", "data-tab"];
  const READ_MORE =
    /^\W*((read|show|see) more|mehr (lesen|anzeigen)|(lire|voir) (la suite|plus)|(leer|ver) más|もっと見る)\W*$/i;
  const PANEL = /(^|[\s_-])(tabs?|tab-?(panel|pane|content)|accordion|collaps\w+|faq|spoiler)($|[\s\d_-])/i;
  const POP_UP = /modal|dialog|popup|overlay|drawer|menu|dropdown|tooltip/i;
  const HIDING_CLASS = /(?<!\S)(hidden|hide|invisible|d-none)(?!\S)/g;
  const [CLEAR, WHITE] = ["rgba(0, 0, 0, 0)", "rgb(255, 255, 255)"];
  const FAR_PIXELS = 999;
  const MOST_UNSEEN_DIFFERENCE = 8;
  const SECRET = new RegExp(secretParameter, "i");

  const [html, pieces, nodes] = [[], [], []];
  const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  // A form's fields hide its own properties: with <input name="id">, form.id is that input.
  const own = (element, name) => Reflect.get(HTMLElement.prototype, name, element);
  const attribute = (element, name) => Element.prototype.getAttribute.call(element, name);

  const classOf = (element) => attribute(element, "class") ?? "";
  const namesOf = (element) =>
    `${classOf(element)} ${attribute(element, "id") ?? ""} ${attribute(element, "role") ?? ""}`;
  const controls = document.querySelectorAll(
    'a[href^="#"], [aria-controls], [data-target], [data-bs-target], [data-tab], [onclick]',
  );
  const pointedAt = new Set(
    [...controls]
      .flatMap((control) => [
        ...POINTERS.map((name) => attribute(control, name) ?? ""),
        ...(attribute(control, "onclick")?.match(/(?<=['"]#?)[\w-]+(?=['"])/g) ?? []),
      ])
      .flatMap((ids) => ids.replaceAll("#", "").split(" ").filter(Boolean)),
  );

  const isSwitch = (element) =>
    attribute(element, "aria-expanded") === "false" ||
    /= ?!/.test(attribute(element, "@click") ?? attribute(element, "x-on:click") ?? "") ||
    (element instanceof HTMLLabelElement && /^(checkbox|radio)$/.test(element.control?.type) &&
      !element.control.form) ||
    (element instanceof HTMLButtonElement && PANEL.test(namesOf(element)));

  const isReadMore = (element) =>
    element !== null &&
    Element.prototype.matches.call(element, 'button, a[href^="#"], a:not([href])') &&
    READ_MORE.test(element.textContent);

  /** A tab or an accordion's fold, which a reader can open. Menus and dialogs are none. */
  function isPanel(element, outer) {
    if (outer.isMargin || outer.isHeader || POP_UP.test(namesOf(element))) return false;
    const before = own(element, "previousElementSibling");
    const switches = before ? [before, own(before, "firstElementChild") ?? before] : [];
    const parent = /^(p|span)$/.test(element.localName) ? null : own(element, "parentElement");
    return (
      attribute(element, "hidden") === "until-found" ||
      pointedAt.has(attribute(element, "id")) ||
      switches.some(isSwitch) ||
      [element, element.localName === "span" ? (element.parentElement ?? element) : element].some(
        (one) => isReadMore(own(one, "nextElementSibling")),
      ) ||
      [element, parent ?? element].some((one) => PANEL.test(namesOf(one)))
    );
  }

  function isClosed(style, outer) {
    const isCropped = /hidden|clip/.test(style.overflowY) && style.paddingBottom === "0px";
    const isFlat = [style.height, style.width, style.maxHeight].some((size) => parseFloat(size) <= 1);
    const fadesIn =
      style.transitionDuration !== "0s" || style.animationName !== "none" || style.transform !== "none";
    return (
      style.display === "none" ||
      style.contentVisibility === "hidden" ||
      (isCropped && isFlat) ||
      (Number(style.opacity) <= 0.02 && !fadesIn && outer.style !== undefined)
    );
  }

  function isOutOfSight(style) {
    const offsets = [style.left, style.top, style.textIndent, style.marginLeft, style.marginTop];
    return (
      (/^-?100%$/.test(style.textIndent) && style.overflowX === "hidden") ||
      style.filter === "opacity(0)" ||
      offsets.some((offset) => parseFloat(offset) <= -FAR_PIXELS) ||
      /^rect\(([01]px,? ?){4}\)/.test(style.clip) ||
      /^(inset\((50|100)%|circle\(0|polygon\([0px%, ]*\))/.test(style.clipPath) ||
      style.transform.startsWith("matrix(0, 0, 0, 0")
    );
  }

  /** The colour behind an element's text. Null where a picture or another box may be there. */
  function backdropOf(style, outer) {
    if (style.backgroundImage !== "none") return null;
    if (style.backgroundColor !== CLEAR) return style.backgroundColor;
    return style.position === "static" ? outer.backdrop : null;
  }

  function lookAlike(one, other) {
    if (!one.startsWith("rgb(") || !other.startsWith("rgb(")) return one === other;
    const [first, second] = [one, other].map((colour) => colour.match(/[\d.]+/g));
    return first.every((part, at) => Math.abs(part - second[at]) <= MOST_UNSEEN_DIFFERENCE);
  }

  function isLegible({ style, backdrop, isOpened }) {
    const blendsIn = backdrop !== null && (style.color === CLEAR || lookAlike(style.color, backdrop));
    const isShown = isOpened || style.visibility === "visible";
    return isShown && !blendsIn && parseFloat(style.fontSize) > 2;
  }

  /** What a picture in a table's cell stands for, since it may be all that says yes or no. */
  function icon(element) {
    const select = (selector) => Element.prototype.querySelector.call(element, selector);
    const source = attribute(element, "data-src") ?? attribute(element, "src");
    const file = source ?? select("use")?.href.baseVal ?? "";
    const stem = file.startsWith("data:") ? "" : (/([\w-]+)(\.\w+)?(\?.*)?$/.exec(file)?.[1] ?? "");
    const said = attribute(element, "alt") ?? attribute(element, "aria-label") ?? element.textContent;
    const given = ["data-icon", "data-testid", "name", "icon"].map((key) => attribute(element, key));
    const names = [classOf(element), stem, ...given].filter(Boolean).join(" ");
    return `<span class="${escaped(names)}" aria-label="${escaped(said.trim().slice(0, 80))}"></span>`;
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

  function attributesOf(element, name, { isCell }, isOpened) {
    const kept = [...ATTRIBUTES].map((key) => [key, attribute(element, key)]);
    // A site's own tag, such as <forum-comment>, says as much as a class.
    const classes = `${classOf(element).replace(HIDING_CLASS, "")} ${name.includes("-") ? name : ""}`;
    kept.push(["class", classes.trim() || null]);
    kept.push(["role", isOpened ? "tabpanel" : attribute(element, "role")]);
    if (isCell && !EMPTIED.has(name)) kept.push(["aria-label", attribute(element, "aria-label")]);
    if (name === "a") {
      const href = attribute(element, "href");
      kept.push(["href", /^#[\w:-]*$/.test(href) ? "#" : webAddress(href, { withQuery: true })]);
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

  function shownChildren(element, name) {
    if (EMPTIED.has(name) || isField(element)) return [];
    if (element instanceof HTMLSlotElement && element.assignedNodes().length) {
      return element.assignedNodes();
    }
    return own(element, "shadowRoot")?.childNodes ?? own(element, "childNodes");
  }

  function copyText(node, context) {
    const { style, isMargin, isPre } = context;
    if (node.data.trim() && !isLegible(context)) return;
    const showsBreaks = !isPre && style.whiteSpaceCollapse !== "collapse";
    html.push(showsBreaks ? escaped(node.data).replaceAll("\n", "<br>") : escaped(node.data));
    if (node.data.trim()) {
      nodes.push(node);
      pieces.push({ text: node.data, isMargin });
    }
  }

  /** The server sees no styles, so a struck or raised figure gets the tag that says so. */
  function tagOf(name, style, isInline) {
    if (EMPTIED.has(name)) return name;
    if (style.textDecorationLine.includes("line-through") && !/^t[dhr]$/.test(name)) return "s";
    if (name === "span" && style.verticalAlign === "super") return "sup";
    return KEPT.has(name) ? name : isInline ? "span" : "div";
  }

  function copyElement(element, outer) {
    const name = own(element, "localName");
    const isPicture = outer.isCell && /^(img|svg|\w+-icon)$/.test(name) && name !== "mat-icon";
    if (DROPPED.has(name) && !isPicture) return;
    const style = getComputedStyle(element);
    const isShut = isClosed(style, outer);
    const isOpened = (isShut || style.visibility !== "visible") && !outer.isOpened && isPanel(element, outer);
    const isForScreenReaders = style.position === "absolute" && (isShut || isOutOfSight(style));
    if (outer.isCell && style.display !== "none" && (isPicture || isForScreenReaders)) {
      const isLabel = name === "span" && !element.childElementCount && !isField(element);
      if (isPicture || isLabel) html.push(icon(element));
      return;
    }
    if (isPicture || (isShut && !isOpened) || isOutOfSight(style)) return;
    if (EMPTIED.has(name) && (style.visibility !== "visible" || outer.isOpened)) return;

    const isInline = /^(inline|contents|ruby|math)/.test(style.display);
    const tag = tagOf(name, style, isInline);
    // Styles alone may set two words apart. A floating initial is part of its word, though.
    const gap = isInline || style.float !== "none" ? "" : " ";
    const context = {
      style,
      backdrop: backdropOf(style, outer),
      isMargin: outer.isMargin || MARGINS.has(name),
      isHeader: outer.isHeader || name === "header",
      isPre: outer.isPre || name === "pre",
      isCell: outer.isCell || CELLS.has(name) || CELLS.has(attribute(element, "role")),
      isOpened: outer.isOpened || isOpened,
    };
    html.push(`${gap}<${tag}${attributesOf(element, name, context, isOpened)}>`);
    const isStruckCell = tag === "td" && style.textDecorationLine.includes("line-through");
    for (const child of isStruckCell ? [] : shownChildren(element, name)) {
      if (child instanceof Text) copyText(child, context);
      else if (child instanceof Element) copyElement(child, context);
    }
    if (!VOID.has(tag)) html.push(`</${tag}>${gap}`);
  }

  function headLink(link) {
    const address = webAddress(attribute(link, "href"), { withQuery: true });
    return address ? `<link rel="${escaped(link.rel)}" href="${escaped(address)}">` : "";
  }

  function linkedData(script) {
    // Left as written, since the server can mend broken JSON. No "<" remains to end the element.
    const text = script.text.replace(/<!\[CDATA\[|\]\]>|<!--|-->/g, "").replaceAll("<", "\\u003c");
    return `<script type="application/ld+json">${text}</script>`;
  }

  const root = getComputedStyle(document.documentElement);
  const canvas = { backdrop: root.colorScheme.includes("dark") ? null : WHITE };
  const top = { isMargin: false, backdrop: backdropOf(root, canvas) };
  if (document.body) copyElement(document.body, top);
  globalThis.capturedNodes = nodes;
  const scripts = [...document.querySelectorAll('script[type="application/ld+json" i]')];
  const links = [...document.querySelectorAll('link[rel="next"], link[rel="canonical"]')];
  const facts = [...links.map(headLink), ...scripts.map(linkedData)];
  const head = `<title>${escaped(document.title)}</title>${facts.join("")}`;
  const isAmp = ["amp", "⚡"].some((name) => attribute(document.documentElement, name) !== null);
  return {
    url: location.href,
    contentType: document.contentType,
    status: performance.getEntriesByType("navigation")[0]?.responseStatus,
    html: `<!doctype html><html${isAmp ? " amp" : ""}><head>${head}</head>${html.join("")}</html>`,
    pieces,
  };
}

/** Builds and updates elements. A string is always text, and never markup. */

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */

/** @type {WeakMap<Element, string[]>} */
const handlerNames = new WeakMap();

/**
 * @param {string} selector A tag and its classes, such as "p.hint".
 * @param {Record<string, unknown>} [attributes] A function is a handler, such as `onclick`.
 * @param {...Child} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const handlers = [];
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element[name] = value;
      handlers.push(name);
    } else if (isShown(value)) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  handlerNames.set(element, handlers);
  element.append(...nodes(children));
  return element;
}

/** Other people's words, whose direction must not spill into ours. */
export const isolated = (text) => h("bdi", {}, text);

/**
 * Makes `region` hold `children`, but keeps each element that it has already, and so its focus,
 * scroll and selection. Siblings that can move need a `data-key`. The new elements may be thrown
 * away, so a handler must find its own through the event.
 * @param {HTMLElement} region
 * @param {...Child} children
 */
export function patch(region, ...children) {
  const focused = region.contains(document.activeElement) && document.activeElement;
  reconcile(region, nodes(children));
  if (!focused || focused === document.activeElement) return;
  if (focused.isConnected) focused.focus({ preventScroll: true });
  else focusRegion(region);
}

/** Keeps a keyboard user's place when the element that had the focus is gone. */
export function focusRegion(region) {
  region.tabIndex = -1;
  region.focus({ preventScroll: true });
}

const isShown = (value) => value !== false && value !== null && value !== undefined;

const nodes = (children) =>
  children
    .flat(Infinity)
    .filter(isShown)
    .map((child) => (child instanceof Node ? child : new Text(child)));

const identity = (node) => `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.key}`;

function reconcile(parent, wanted) {
  const spare = Map.groupBy(parent.childNodes, identity);
  const kept = wanted.map((node) => {
    const twin = spare.get(identity(node))?.shift();
    return twin ? become(twin, node) : node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  kept.forEach((node, place) => {
    const occupant = parent.childNodes[place] ?? null;
    if (occupant !== node) parent.insertBefore(node, occupant);
  });
}

function become(node, model) {
  if (node instanceof Text) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  for (const name of handlerNames.get(node) ?? []) node[name] = null;
  for (const name of handlerNames.get(model) ?? []) node[name] = model[name];
  handlerNames.set(node, handlerNames.get(model));
  reconcile(node, [...model.childNodes]);
  return node;
}

// Small things that all the scripts use.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Strings become text nodes, never markup.
 * @type {(tag: string, classes: string, ...children: (Node | string)[]) => HTMLElement}
 */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => Element} */
function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS(byId("arrows").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * A button that changes the view of the current step.
 * @type {(classes: string, label: string, action: () => void) => HTMLElement}
 */
function makeButton(classes, label, action) {
  const button = make("button", classes, label);
  button.addEventListener("click", (event) => {
    event.stopPropagation();
    action();
    redraw();
  });
  return button;
}

/** @type {(text: string, address: string) => HTMLElement} */
function makeLink(text, address) {
  return Object.assign(make("a", "", text), { href: address });
}

/**
 * Makes an element lead to another step. There are too many for the Tab key, so the up and down arrows go through them.
 * @type {(element: HTMLElement, go: (event: MouseEvent) => void) => void}
 */
function makeShortcut(element, go) {
  element.classList.add("shortcut");
  element.tabIndex = -1;
  element.addEventListener("click", (event) => {
    const hasSelectedText =
      event.detail > 0 &&
      !event.shiftKey &&
      element.contains(getSelection()?.anchorNode ?? null) &&
      !getSelection()?.isCollapsed;
    if (!hasSelectedText) go(event);
  });
}

/** @param {Record<string, unknown>} conditions Those of the names whose condition holds, for a `class` attribute. */
function classNames(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/**
 * Scrolls a panel, but not the page, as little as it takes to show an element.
 * @type {(panel: HTMLElement, element: Element | null | undefined, margin?: number) => void}
 */
function reveal(panel, element, margin = 24) {
  if (!element) return;
  const inner = element.getBoundingClientRect();
  const outer = panel.getBoundingClientRect();
  panel.scrollTop += Math.min(inner.top - outer.top - margin, Math.max(0, inner.bottom - outer.bottom + margin));
  panel.scrollLeft += Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right));
}

/**
 * How many of the first `length` indices pass a test that only a prefix of them does. It is a binary search.
 * @type {(length: number, passes: (index: number) => boolean) => number}
 */
function countWhile(length, passes) {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @type {(sorted: ArrayLike<number>, limit: number) => number} */
function countBelow(sorted, limit) {
  return countWhile(sorted.length, (index) => sorted[index] < limit);
}

/** @type {(length: number, start?: number) => number[]} */
function range(length, start = 0) {
  const numbers = [];
  for (let index = 0; index < length; index++) numbers.push(start + index);
  return numbers;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** @type {<K, V>(lists: Map<K, V[]>, key: K, value: V) => void} */
function addTo(lists, key, value) {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** @type {(text: string, length: number) => string} */
function shorten(text, length) {
  if (text.length <= length) return text;
  const characters = [...text.slice(0, 2 * length + 1)];
  return characters.length <= length ? text : `${characters.slice(0, length - 1).join("")}…`;
}

/** @typedef {{start: number, count: number}} Part Of a row of things: one that is drawn, or several that are folded. */

/**
 * Which of `count` things to draw, if about `limit` have room: the `preferred`, and then the first.
 * @type {(count: number, fold: string, limit: number, preferred: number[]) => Part[]}
 */
function choose(count, fold, limit, preferred) {
  const room = limit * 16 ** timesOpened(fold);
  if (count <= room) return range(count).map((start) => ({ start, count: 1 }));
  const chosen = new Set();
  for (const index of [...preferred, ...range(room)]) {
    if (chosen.size < room - 1 && index >= 0 && index < count) chosen.add(index);
  }
  const parts = [];
  let next = 0;
  for (const index of [...chosen].sort((one, other) => one - other)) {
    if (index > next) parts.push({ start: next, count: index - next });
    parts.push({ start: index, count: 1 });
    next = index + 1;
  }
  if (next < count) parts.push({ start: next, count: count - next });
  return parts;
}

/** @param {Part[]} parts The indices of those that are drawn. */
function drawnOf(parts) {
  return parts.filter((part) => part.count === 1).map((part) => part.start);
}

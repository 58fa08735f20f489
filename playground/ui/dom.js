// Small things that all parts of the page use.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id Of an element that has a value. */
export function fieldById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Strings become text nodes, never markup.
 * @type {(tag: string, classes: string, ...children: (Node | string)[]) => HTMLElement}
 */
export function make(tag, classes, ...children) {
  const element = Object.assign(document.createElement(tag), { className: classes });
  element.append(...children);
  return element;
}

/** @type {(id: string, action: () => unknown) => void} */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

"use strict";
// The recorded run, as mod.rs and picture.rs write it, and the helpers that all the scripts share.

/** @typedef {[name: string, value: string, target: number | null]} Cell */
/** @typedef {{name: string, line: number | null, cells: Cell[], operands: Cell[]}} Frame */
/** @typedef {{key: number, name: string, frames: number[], omitted: number}} ThreadPart */
/** @typedef {{key: number, name: string, cells: Cell[], omitted: number}} HeapObject */
/** @typedef {HeapObject & {mirror: number | null}} ClassEntry */
/** @typedef {{tone: string, label: string, subject: string, text: string[]}} Caption */
/** @typedef {{path: string[], owner: string}} LoadRequest */
/** @typedef {[method: number, pc: number, line: number | null]} Place */
/** @typedef {{name: string, file: string | null, source: number | null, code: [number, string][]}} Method */
/** @typedef {{key: number, name: string, loader: string, stages: Record<string, number | undefined>}} Lane */
/**
 * The grain is 0 for an event, 1 for the first instruction of a line and 2 for any other.
 * @typedef {[grain: number, thread: string, at: Place | null, picture: number, Caption[], LoadRequest | null]} StepRow
 */
/**
 * @typedef {object} Run
 * @property {"en" | "zh"} language
 * @property {string | null} title
 * @property {number | null} stepLimit Set if recording stopped early.
 * @property {boolean} isOutputCut
 * @property {StepRow[]} steps
 * @property {unknown[]} parts What steps have in common. Others refer to them by index.
 * @property {Method[]} methods
 * @property {string[][]} sources
 * @property {Lane[]} lanes
 * @property {[name: string, parent: string | null][]} loaders
 * @property {[step: number, stream: string, text: string][]} output
 */

/** @type {Run} */
const run = JSON.parse(byId("run").textContent ?? "");

const steps = run.steps.map(([grain, thread, at, picture, captions, request], index) => ({
  index, grain, thread, at, picture, captions, request,
}));

/** @typedef {(typeof steps)[number]} Step */

/** @param {Step} step */
function stateAt(step) {
  const { lists, omitted } = /** @type {{lists: number[], omitted: number[]}} */ (run.parts[step.picture]);
  const [threads, objects, classes] = lists.map((list) =>
    /** @type {number[]} */ (run.parts[list]).map((part) => run.parts[part]));
  return {
    threads: /** @type {ThreadPart[]} */ (threads),
    objects: /** @type {HeapObject[]} */ (objects),
    classes: /** @type {ClassEntry[]} */ (classes),
    omitted,
  };
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Strings become text nodes, never markup.
 * @param {string} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children);
  return element;
}

/**
 * Scrolls a panel, but not the page, so that an element shows.
 * @param {HTMLElement} panel
 * @param {Element | null | undefined} element
 */
function reveal(panel, element) {
  const inner = element?.getBoundingClientRect();
  const outer = panel.getBoundingClientRect();
  if (inner && (inner.top < outer.top + 20 || inner.bottom > outer.bottom - 10)) {
    panel.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}

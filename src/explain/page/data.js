"use strict";
// The recorded run, as mod.rs and catalog.rs write it, and the helpers that all the scripts share.

/** @typedef {{tone: string, label: string, subject: string, text: string[]}} Caption */
/** @typedef {{path: string[], owner: string | null}} LoadRequest */
/**
 * @typedef {object} Note A step that is no instruction.
 * @property {"event" | "collection" | "throw" | "leave" | "stop"} kind
 * @property {Caption[]} [captions]
 * @property {[method: number, pc: number] | null} [at]
 * @property {string | null} [exception]
 * @property {LoadRequest} [request]
 */
/**
 * @typedef {object} Life A class. Its stages and its resolved constants each have their step.
 * @property {number} key
 * @property {string} name
 * @property {string} loader
 * @property {number} [file]
 * @property {Record<string, number | undefined>} stages
 * @property {Record<number, number | undefined>} resolved
 */
/**
 * @typedef {object} ClassFile
 * @property {[major: number, minor: number]} version
 * @property {string | null} superclass
 * @property {string[]} interfaces
 * @property {[name: string, descriptor: string][]} fields
 * @property {[name: string, descriptor: string][]} methods
 * @property {[index: number, tag: string, text: string][]} pool
 */
/**
 * @typedef {object} MethodBody
 * @property {string} name
 * @property {string} className
 * @property {string} descriptor
 * @property {boolean} isStatic
 * @property {string | null} file
 * @property {number | null} source
 * @property {string | null} doubt Why the source may be the wrong one.
 * @property {number} locals
 * @property {number} operands
 * @property {[pc: number, text: string, line: number | null, constant: number | null, parameters: number][]} code
 * @property {{slot: number, start: number, end: number, name: string, type: string}[]} variables
 * @property {[pc: number, catchesAll: boolean][]} handlers
 */
/**
 * @typedef {object} Shape What the objects of a class have in common, or what its static fields are.
 * @property {number} key
 * @property {string} name
 * @property {string} loader
 * @property {boolean} isLibrary
 * @property {string[]} libraryClasses
 * @property {string | null} element
 * @property {{name: string, declaringClass: string, kind: string, isLibrary: boolean, isLink: boolean}[]} fields
 */
/**
 * @typedef {object} Run
 * @property {"en" | "zh"} language
 * @property {string | null} title
 * @property {number} steps
 * @property {string} log
 * @property {Life[]} classes
 * @property {ClassFile[]} files
 * @property {{key: number, body: number}[]} methods
 * @property {MethodBody[]} bodies
 * @property {{path: string, isGarbled: boolean, lines: string[]}[]} sources
 * @property {Shape[]} shapes
 * @property {Record<string, [string, string] | undefined>} selections By the caller's class, its constant and the receiver's class.
 * @property {{name: string, parent: string | null, since?: number, freed?: number}[]} loaders
 */

/** @type {Run} */
const run = JSON.parse(byId("run").textContent ?? "");
const simpleName = (/** @type {string} */ name) => name.split("/0x")[0].split(".").at(-1) ?? "";
for (const body of run.bodies) body.name = `${simpleName(body.className)}.${body.name}`;
for (const shape of run.shapes) {
  shape.name = simpleName(shape.name);
  shape.fields.forEach((field, index) => {
    const isHidden = !field.isLibrary && shape.fields.findLastIndex((it) => it.name === field.name) > index;
    if (isHidden) field.name = `${field.declaringClass.split(/[.$]/).at(-1)}.${field.name}`;
  });
}
const lives = new Map(run.classes.map((life) => [life.key, life]));

/** What the reader has chosen. */
const view = {
  /** 0 to step by event, 1 by line and 2 by instruction. */
  grain: 1,
  showsStrings: false,
  showsLinks: false,
  predicts: false,
  /** The step's changes wait for a key. */
  isConcealed: false,
  /** @type {Map<string, number>} How often each fold or box has been opened. */
  opened: new Map(),
};

/** @param {string} fold Each time, it shows more. */
function unfold(fold) {
  view.opened.set(fold, (view.opened.get(fold) ?? 0) + 1);
}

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

/** @type {(classes: string, label: string, action: () => void) => HTMLElement} */
function makeButton(classes, label, action) {
  const button = make("button", classes, label);
  button.addEventListener("click", () => {
    action();
    redraw();
  });
  return button;
}

/**
 * Scrolls a panel, but not the page, as little as it takes to show an element.
 * @type {(panel: HTMLElement, element: Element | null | undefined, margin?: number) => void}
 */
function reveal(panel, element, margin = 24) {
  if (!element) return;
  const [inner, outer] = [element.getBoundingClientRect(), panel.getBoundingClientRect()];
  panel.scrollTop += Math.min(inner.top - outer.top - margin, Math.max(0, inner.bottom - outer.bottom + margin));
  panel.scrollLeft += Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right));
}

/**
 * How many of the first `length` indices pass a test that only a prefix of them does.
 * @type {(length: number, passes: (index: number) => boolean) => number}
 */
function countWhile(length, passes) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = passes(middle) ? [middle + 1, high] : [low, middle];
  }
  return low;
}

/** @type {(length: number, start?: number) => number[]} */
function range(length, start = 0) {
  return Array.from({ length }, (_, index) => start + index);
}

"use strict";
// The recorded run, as mod.rs, catalog.rs and class_file.rs write it, and what the reader has chosen to see of it.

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
 * @property {boolean} [isFromJar]
 * @property {number} [file] Absent for a class of the library.
 * @property {Record<string, number | undefined>} stages
 * @property {Record<number, number | undefined>} resolved
 */
/**
 * @typedef {object} ClassFile
 * @property {[major: number, minor: number]} version
 * @property {boolean} isInterface
 * @property {boolean} isSynthetic
 * @property {string | null} superclass
 * @property {string[]} interfaces
 * @property {[name: string, descriptor: string][]} fields
 * @property {[name: string, descriptor: string][]} methods
 * @property {[index: number, tag: string, text: string][]} pool
 */
/** @typedef {{slot: number, start: number, end: number, name: string, type: string}} Variable */
/**
 * @typedef {object} MethodBody
 * @property {string} name
 * @property {string} className
 * @property {string} descriptor
 * @property {boolean} isStatic
 * @property {boolean} isSynthetic
 * @property {string | null} file
 * @property {number | null} source
 * @property {string | null} doubt Why the source may be the wrong one.
 * @property {number} locals
 * @property {number} operands
 * @property {[pc: number, text: string, line: number | null, constant: number | null, parameters: number][]} code
 * @property {Variable[]} variables
 * @property {[pc: number, catchesAll: boolean][]} handlers
 */
/** @typedef {{name: string, declaringClass: string, kind: string, isLibrary: boolean, isLink: boolean}} Field */
/**
 * @typedef {object} Shape What the objects of a class have in common, or what its static fields are.
 * @property {number} key
 * @property {string} name
 * @property {boolean} isLibrary
 * @property {string[]} libraryClasses
 * @property {string | null} element
 * @property {Field[]} fields
 * @property {{interface: string, line: number | null, parameters: string[]} | null} lambda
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
 * @property {Record<string, [className: string, method: string] | undefined>} selections By the caller's class, its
 *   constant and the receiver's class.
 * @property {{name: string, parent: string | null, since?: number, freed?: number}[]} loaders
 */

/** @type {Run} */
const run = JSON.parse(byId("run").textContent ?? "");
const lives = new Map(run.classes.map((life) => [life.key, life]));

// The sizes of a step. Each stops wherever the one before it does.
const BY_EVENT = 0;
const BY_LINE = 1;
const BY_INSTRUCTION = 2;

const view = {
  stepSize: BY_LINE,
  showsStrings: false,
  showsLinks: false,
  predicts: false,
  /** @type {Question | undefined} What the next step is about to answer. */
  question: undefined,
  /** @type {Watch | undefined} The place whose writes the reader follows. */
  watch: undefined,
  /** @type {Life | undefined} */
  openClass: undefined,
  /** @type {Map<string, number>} How often each fold or box has been opened. */
  opened: new Map(),
  /** Above 1 it magnifies the picture, and below 1 it makes room for more. */
  zoom: 1,
};

/** @param {string} fold Each time, it shows more. */
function unfold(fold) {
  view.opened.set(fold, timesOpened(fold) + 1);
}

/** @param {string} fold */
function toggle(fold) {
  if (!view.opened.delete(fold)) unfold(fold);
}

/** @param {string} fold */
function timesOpened(fold) {
  return view.opened.get(fold) ?? 0;
}

/** Whether the reader has opened anything in the picture, as opposed to the panels around it. */
function isPictureOpened() {
  return [...view.opened.keys()].some((fold) => !/^(caption|output|pool|stages|loaders)\b/.test(fold));
}

/** @type {(life: Life, stage: string, step: number) => boolean} */
function hasReached(life, stage, step) {
  return (life.stages[stage] ?? Infinity) <= step;
}

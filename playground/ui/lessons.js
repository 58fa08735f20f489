// The lessons, which `build/lessons.js` packs into the page.

import { byId } from "./dom.js";

/** @import { Program, SourceFile } from "./program.js" */

/**
 * @typedef {object} Command A command line of the lesson's README.
 * @property {string[]} options
 * @property {string[]} classPath The entries after the lesson's own folder, relative to it.
 * @property {string} mainClass
 * @property {string} args
 * @property {string} seed
 */

/** @typedef {{name: string, base64: string}} PackedFile */

/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {{en: string, zh: string}} question
 * @property {string} answer
 * @property {Command[]} commands
 * @property {SourceFile[]} files
 * @property {PackedFile[]} classes What `files` compile to.
 * @property {PackedFile[]} resources What else the program reads: jars, and classes that are not on the class path.
 * @property {SourceFile[]} fixedFiles The sources of the resources.
 * @property {string[]} compilePath The resources that javac needs.
 */

/** @type {Lesson[]} */
export const LESSONS = JSON.parse(byId("lessons").textContent ?? "");

/** @param {string} name */
export function lessonNamed(name) {
  return LESSONS.find((lesson) => lesson.name === name);
}

/** @param {Program} program One that has none of its lesson's files left is about something else. */
export function lessonOf(program) {
  const lesson = lessonNamed(program.lesson);
  const names = program.files.map((file) => file.name);
  return lesson?.files.some((file) => names.includes(file.name)) ? lesson : undefined;
}

/** @type {(lesson: Lesson, command?: number) => Program} */
export function programOf(lesson, command = 0) {
  const { args, seed } = lesson.commands[command];
  return { files: lesson.files, stdin: "", args, seed, lesson: lesson.name, command };
}

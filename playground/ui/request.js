// Turns a program into what the engine is asked to run.

import { lessonNamed, lessonOf } from "./lessons.js";
import { isSame, USUAL_OPTIONS } from "./program.js";
import { Complaint, language } from "./words.js";

/** @import { Request } from "../engine/messages.js" */
/** @import { PackedFile } from "./lessons.js" */
/** @import { Program } from "./program.js" */

/** @type {(program: Program) => Request} */
export function requestFor(program) {
  /** @type {Request} */
  const request = {
    files: program.files,
    options: USUAL_OPTIONS,
    args: splitArguments(program.args),
    stdin: program.stdin,
    seed: parseSeed(program.seed),
    language: language(),
  };
  const lesson = lessonNamed(program.lesson);
  const command = lesson?.commands[program.command];
  if (!lesson || !command) return request;

  // An option such as `--no-jdk` would harm a program that has taken the lesson's place. The lesson's jars do not.
  if (lessonOf(program)) request.options = command.options;
  request.classPath = command.classPath;
  request.compilePath = lesson.compilePath;
  request.resources = lesson.resources.map(unpack);
  if (isSame(program.files, lesson.files)) {
    request.classes = lesson.classes.map(unpack);
    request.mainClass = command.mainClass;
  }
  return request;
}

/** @param {PackedFile} file */
function unpack({ name, base64 }) {
  return { name, bytes: Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)) };
}

/** @param {string} line As in a shell, spaces separate, except between quotation marks. */
function splitArguments(line) {
  const quoted = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(line.replace(quoted, ""))) throw new Complaint("badArgs");
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(quoted, "$1$2"));
}

/** @param {string} text A Chinese keyboard may type full-width digits. */
function parseSeed(text) {
  const digits = text.normalize("NFKC").trim();
  if (digits === "") return undefined;
  if (!/^\d{1,15}$/.test(digits)) throw new Complaint("badSeed");
  return Number(digits);
}

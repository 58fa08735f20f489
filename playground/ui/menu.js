// The menu of lessons and drafts, and the open lesson's question and commands.

import { byId, fieldById, make } from "./dom.js";
import { allDrafts } from "./drafts.js";
import { LESSONS, lessonOf } from "./lessons.js";
import { isSame, USUAL_OPTIONS } from "./program.js";
import { language, word } from "./words.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Command } from "./lessons.js" */
/** @import { Program } from "./program.js" */

/** The menu's values are these, the names of lessons, and the ids of drafts. */
export const NEW_PROGRAM = "+new";
export const SHARED_PROGRAM = "+shared";

/** @type {(label: string, options: HTMLOptionElement[]) => HTMLElement} */
function makeGroup(label, options) {
  return Object.assign(make("optgroup", "", ...options), { label, hidden: options.length === 0 });
}

/** @param {Draft} draft */
function titleOf({ program, savedAt }) {
  const time = new Date(savedAt).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const name = lessonOf(program)?.name ?? program.files[0].name;
  return `${word("draftOf", name)} · ${time}`;
}

/** @param {string} chosen */
export function drawMenu(chosen) {
  const drafts = allDrafts().map((draft) => new Option(titleOf(draft), draft.id));
  const lessons = LESSONS.map((lesson) => new Option(lesson.question[language()].replaceAll("`", ""), lesson.name));
  const menu = fieldById("menu");
  menu.replaceChildren(new Option(word("newProgram"), NEW_PROGRAM));
  if (chosen === SHARED_PROGRAM) menu.append(new Option(word("sharedProgram"), SHARED_PROGRAM));
  menu.append(makeGroup(word("drafts"), drafts), makeGroup(word("lessons"), lessons));
  menu.value = chosen;
}

/** @param {string} markdown The lessons use only `code` and *emphasis*. */
function drawMarkdown(markdown) {
  return markdown.split(/(`[^`]+`|\*[^*`]+\*)/).map((part, index) => {
    const isPlain = index % 2 === 0;
    return isPlain ? part : make(part.startsWith("`") ? "code" : "em", "", part.slice(1, -1));
  });
}

/** @param {Command} command */
function commandLine({ options, classPath, mainClass, args, seed }) {
  const seedOption = seed && `--seed ${seed}`;
  const pathOption = classPath.length > 0 && `-cp .:${classPath.join(":")}`;
  return ["cortado", ...options, seedOption, pathOption, mainClass, args].filter(Boolean).join(" ");
}

/** @param {Program} program */
export function drawLesson(program) {
  const lesson = lessonOf(program);
  byId("lesson").hidden = !lesson;
  const isUsual = lesson?.commands.length === 1 && isSame(lesson.commands[0].options, USUAL_OPTIONS);
  byId("command").hidden = !lesson || isUsual;
  if (!lesson) return;
  byId("question").replaceChildren(...drawMarkdown(lesson.question[language()]));
  byId("answer-text").replaceChildren(...drawMarkdown(lesson.answer));
  byId("command").replaceChildren(...lesson.commands.map((it, index) => new Option(commandLine(it), String(index))));
  fieldById("command").value = String(program.command);
}

// The open program: where it came from, and its draft.
//
// Each entry of the tab's history names a program, so a reload and the Back button find it again. A lesson or a link's
// program is in the fragment. A draft's id is in the entry's state, since it would mean nothing in another browser.

import { byId, fieldById } from "./dom.js";
import { allDrafts, deleteDraft, findDraft, isSaved, saveDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { LESSONS, lessonNamed, programOf } from "./lessons.js";
import { lessonFragment, readLink } from "./link.js";
import { drawLesson, drawMenu, NEW_PROGRAM, SHARED_PROGRAM } from "./menu.js";
import { newProgram } from "./program.js";
import { Runner } from "./runner.js";
import { hideNotice, showNotice, showStatus } from "./status.js";
import { Steps } from "./steps.js";
import { currentView, showView } from "./views.js";
import { Complaint, word } from "./words.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Link } from "./link.js" */
/** @import { Program } from "./program.js" */

export const INPUTS = /** @type {const} */ (["stdin", "args", "seed"]);

export class Workspace {
  editor = new Editor(() => this.save());
  steps = new Steps();
  runner = new Runner(this.editor, this.steps);
  program = newProgram();
  /** @type {Draft | undefined} There is none before the first edit. */
  #draft;
  /** The program's value in the menu. */
  #choice = NEW_PROGRAM;

  run() {
    hideNotice();
    this.draw();
    this.runner.run(this.program);
    this.#warnIfNotSaved();
  }

  /** @returns {Link} */
  link() {
    return { program: this.program, view: currentView(), step: this.steps.step };
  }

  async followAddress() {
    const fragment = location.hash;
    if (!fragment) return this.#openChoice(history.state ?? allDrafts()[0]?.id);
    try {
      const { program, view, step } = await readLink(fragment);
      if (location.hash !== fragment) return;
      showView(view);
      this.#open(program, lessonFragment(program) ? program.lesson : SHARED_PROGRAM);
      this.steps.step = step;
    } catch (error) {
      if (!(error instanceof Complaint)) throw error;
      this.#openChoice(this.#draft?.id ?? allDrafts()[0]?.id);
      showNotice(error.key);
    }
  }

  /** @param {string} choice A value of the menu. */
  choose(choice) {
    history.pushState(null, "");
    this.#openChoice(choice);
  }

  /** @param {number} command Of the lesson. */
  chooseCommand(command) {
    const lesson = lessonNamed(this.program.lesson);
    if (!lesson) return;
    const { args, seed } = lesson.commands[command];
    this.program = { ...this.program, command, args, seed };
    this.#drawInputs();
    if (this.#choice === lesson.name) this.#writeAddress();
    else this.save();
    this.run();
  }

  /** Takes the program from the editor and the inputs. */
  save() {
    this.program = { ...this.program, files: this.editor.files() };
    for (const input of INPUTS) this.program[input] = fieldById(input).value;
    const earlier = this.#draft;
    this.#draft = saveDraft(this.program, earlier);
    if (this.#draft.id !== earlier?.id) {
      this.#choice = this.#draft.id;
      this.#writeAddress();
      this.draw();
      if (earlier) showNotice("forked");
    }
    this.#warnIfNotSaved();
    if (!this.runner.isRunning) showStatus("edited");
  }

  deleteDraft() {
    if (!this.#draft || !confirm(word("confirmDeleteDraft"))) return;
    deleteDraft(this.#draft);
    this.#openChoice(this.program.lesson || NEW_PROGRAM);
  }

  draw() {
    drawMenu(this.#choice);
    drawLesson(this.program);
    byId("delete-draft").hidden = !this.#draft;
  }

  /** @param {string | undefined} choice If there is no such thing, the first lesson opens. */
  #openChoice(choice) {
    const draft = findDraft(choice);
    const lesson = lessonNamed(choice ?? "") ?? LESSONS[0];
    if (draft) this.#open(draft.program, draft.id, draft);
    else if (choice === NEW_PROGRAM) this.#open(newProgram(), NEW_PROGRAM);
    else this.#open(programOf(lesson), lesson.name);
    this.#writeAddress();
  }

  /** @param {Program} program @param {string} choice @param {Draft} [draft] */
  #open(program, choice, draft) {
    this.program = program;
    this.#choice = choice;
    this.#draft = draft;
    this.editor.open(program.files, lessonNamed(program.lesson)?.fixedFiles ?? []);
    byId("answer").removeAttribute("open");
    this.#drawInputs();
    this.runner.reset();
    this.steps.step = "";
    this.run();
  }

  #drawInputs() {
    for (const input of INPUTS) fieldById(input).value = this.program[input];
    byId("inputs").toggleAttribute("open", INPUTS.some((input) => this.program[input]));
  }

  #writeAddress() {
    const fragment = this.#draft ? undefined : lessonFragment(this.program);
    history.replaceState(this.#choice, "", location.href.split("#")[0] + (fragment ?? ""));
  }

  #warnIfNotSaved() {
    if (this.#draft && !isSaved(this.#draft)) showNotice("notSaved");
  }
}
